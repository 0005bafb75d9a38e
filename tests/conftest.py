import os
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from rlprob.home import Home
from rlprob.stream.phone.networks import Network

os.environ["QT_QPA_PLATFORM"] = "offscreen"
if sys.platform == "win32":  # offscreen, Qt finds no fonts there by itself
    os.environ.setdefault("QT_QPA_FONTDIR", os.path.expandvars(r"%WINDIR%\Fonts"))
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # each core has a worker of its own

# Under `nohup` or `&` these are ignored, and so would be in every rlprob that a test starts.
for number in signal.Signals:
    if number.name in ("SIGINT", "SIGHUP") and signal.getsignal(number) == signal.SIG_IGN:
        signal.signal(number, lambda *_: None)

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "shared" in item.fixturenames:
            item.add_marker(pytest.mark.slow)


def pytest_make_parametrize_id(val, argname):
    """pytest puts a test's id in the environment, where Windows allows 32,767 characters."""
    return f"long_{argname}" if isinstance(val, str | bytes) and len(val) > 1000 else None


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real home."""
    monkeypatch.setenv("RLPROB_HOME", str(tmp_path / "home"))
    return Home(tmp_path / "home")


@pytest.fixture(autouse=True)
def networks(monkeypatch):
    """No test may listen beyond loopback, so a second loopback address stands for the home's."""
    found = [Network("Wi-Fi", "127.0.0.2")]
    monkeypatch.setattr("rlprob.stream.phone.networks.local_networks", found.copy)
    return found


@pytest.fixture(scope="session")
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data" / "matches.jsonl").exists():
        pytest.skip("needs the real data in ../shared")
    return folder
