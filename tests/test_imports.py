import hashlib
import subprocess
import sys
from importlib.util import find_spec

import pytest

from rlprob.imports import hidden

_HASH = """
import sys
from rlprob.cli.main import travel_light
travel_light()
import hashlib, secrets, rlprob.cli.run, rlprob.history.store
print(hashlib.sha256(b"a match").hexdigest(), "_hashlib" in sys.modules)
print(secrets.compare_digest(b"key", b"key"), secrets.compare_digest(b"key", b"kex"))
"""


@pytest.mark.skipif(not find_spec("_sha1"), reason="this Python has no hashes of its own")
def test_the_app_names_its_files_as_before_without_openssl():
    run = subprocess.run([sys.executable, "-c", _HASH], capture_output=True, text=True)
    assert run.stderr == ""
    assert run.stdout.split() == [hashlib.sha256(b"a match").hexdigest(), "False", "True", "False"]


def test_a_module_is_hidden_only_meanwhile_and_only_if_not_loaded(monkeypatch):
    monkeypatch.delitem(sys.modules, "colorsys", raising=False)
    with hidden("colorsys"), pytest.raises(ImportError):
        __import__("colorsys")
    loaded = __import__("colorsys")
    with hidden("colorsys"):
        assert __import__("colorsys") is loaded
