import errno
import os
import subprocess
import sys
import tempfile
import time

import pytest

from rlprob.errors import RlprobError, saving
from rlprob.files import read_json, replacing, scratch_folder, sweep_drafts, write_json
from rlprob.text import say


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    write_json(path := tmp_path / "new folder" / "a.json", [1])
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("[2")
        raise KeyboardInterrupt
    assert (read_json(path, list[int]), list(path.parent.iterdir())) == ([1], [path])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_may_be_saved_by_an_editor(tmp_path, encoding):
    (path := tmp_path / "a.json").write_text('[\n"Zoé"\n]\n', encoding, newline="\r\n")
    assert read_json(path, list[str]) == ["Zoé"]


def test_a_missing_file_is_no_fault(tmp_path, caplog):
    (tmp_path / "file").touch()
    assert read_json(tmp_path / "a.json", int) is None
    assert read_json(tmp_path / "file" / "a.json", int) is None
    assert caplog.text == ""


@pytest.mark.parametrize(
    "content",
    [b"", b"[1", b"{}", b'["\xff"]', b"[" * 100_000, b"[" + b"1," * (4 << 20) + b"1]"],
    ids=["empty", "cut", "mistyped", "code page", "nested", "huge"],
)
def test_an_unusable_file_is_named_in_the_log(tmp_path, caplog, content):
    (path := tmp_path / "a.json").write_bytes(content)
    assert read_json(path, list) is None
    assert str(path) in caplog.text


@pytest.fixture
def held(monkeypatch):
    """`held(n)` fails the next n renames, as Windows does while a scanner has the file."""
    monkeypatch.setattr(time, "sleep", lambda _: None)
    real, left = os.replace, []

    def replace(source, target):
        if left:
            raise left.pop()
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    return lambda times: left.extend([PermissionError(errno.EACCES, "Access is denied")] * times)


def test_a_file_that_is_held_for_a_moment_is_replaced(tmp_path, held):
    held(3)
    write_json(tmp_path / "a.json", 1)
    assert read_json(tmp_path / "a.json", int) == 1


def test_a_file_that_stays_held_is_not_blamed_on_the_disk(tmp_path, held):
    write_json(path := tmp_path / "a.json", 1)
    held(100)
    with pytest.raises(RlprobError) as raised, saving(say("It"), tmp_path):
        write_json(path, 2)
    assert str(raised.value).startswith(f"{path} is in use by another program")
    assert (read_json(path, int), list(tmp_path.iterdir())) == (1, [path])


def test_a_sharing_violation_is_known_by_its_windows_number(tmp_path):
    error = PermissionError(errno.EACCES, "Permission denied", "a.json")
    error.winerror = 32
    with pytest.raises(RlprobError, match="in use by another"), saving(say("It"), tmp_path):
        raise error


def test_only_drafts_that_nobody_is_writing_are_swept(tmp_path):
    with subprocess.Popen([sys.executable, "-c", ""]) as ended:
        pass
    for name in (f"ab-{ended.pid}", "old", "recent"):
        (tmp_path / f".rlprob-{name}.tmp").touch()
    os.utime(tmp_path / ".rlprob-old.tmp", (0, 0))
    with replacing(tmp_path / "a") as draft:
        draft.touch()
        assert sweep_drafts(tmp_path) == 2
    assert {path.name for path in tmp_path.iterdir()} == {"a", ".rlprob-recent.tmp"}


def test_a_scratch_folder_that_a_kill_left_goes_with_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    dying = "import os, rlprob.files\nwith rlprob.files.scratch_folder() as made:\n"
    dying += "    (made / 'a').touch(); os._exit(0)"
    subprocess.run([sys.executable, "-c", dying], env=os.environ | {"TMPDIR": str(tmp_path)})
    assert len(list(tmp_path.glob("*/a"))) == 1
    with scratch_folder() as folder:
        assert list(tmp_path.iterdir()) == [folder]
    assert list(tmp_path.iterdir()) == []


def test_a_file_that_is_held_open_is_all_that_a_scratch_folder_leaves(tmp_path, monkeypatch):
    unlink, refused = os.unlink, []

    def refuse_the_first(path, **how):
        if not refused:
            refused.append(os.path.basename(path))
            raise PermissionError(errno.EACCES, "In use", path)
        unlink(path, **how)

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with scratch_folder() as folder:
        for name in "abc":
            (folder / name).touch()
        monkeypatch.setattr(os, "unlink", refuse_the_first)
    assert [path.name for path in folder.iterdir()] == refused
