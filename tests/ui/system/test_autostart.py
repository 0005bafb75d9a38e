import contextlib
import sys
import types

import pytest

from rlprob.errors import RlprobError
from rlprob.ui.system.autostart import set_autostart
from tests.support.installs import write

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="XDG autostart")


@linux_only
def test_a_desktop_entry_comes_and_goes(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/my apps/100%/$v/python")
    entry = tmp_path / "autostart" / "rlprob.desktop"
    set_autostart(True)
    assert r'Exec="/my apps/100%%/\\$v/python" -P -m rlprob' in entry.read_text().splitlines()
    set_autostart(False)
    set_autostart(False)
    assert not entry.exists()


@linux_only
def test_a_folder_that_cannot_be_written_is_named(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(write(tmp_path / "a file")))
    with pytest.raises(RlprobError, match="could not be changed"):
        set_autostart(True)


def test_windows_starts_it_without_a_console(tmp_path, monkeypatch):
    values = {}
    registry = types.SimpleNamespace(
        HKEY_CURRENT_USER="HKCU",
        REG_SZ=1,
        CreateKey=lambda root, path: contextlib.nullcontext(f"{root}\\{path}"),
        SetValueEx=lambda key, name, _, kind, value: values.update({(key, name): value}),
        DeleteValue=lambda key, name: values.pop((key, name)),
    )
    windowless = write(tmp_path / "My Apps" / "pythonw.exe")
    monkeypatch.setitem(sys.modules, "winreg", registry)
    windows = types.SimpleNamespace(platform="win32", executable=windowless.with_name("python.exe"))
    monkeypatch.setattr("rlprob.ui.system.autostart.sys", windows)
    set_autostart(True)
    run_key = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run"
    assert values == {(run_key, "rlprob"): f'"{windowless}" -P -m rlprob'}
    launcher = write(tmp_path / "Programs" / "rlprob.exe")
    windows.executable = launcher.parent / "runtime" / "python.exe"
    set_autostart(True)
    assert values == {(run_key, "rlprob"): f'"{launcher}"'}
    set_autostart(False)
    assert not values
