import pytest

from rlprob.files import read_json, replacing, write_json


def test_a_write_that_fails_leaves_the_old_file_and_no_draft(tmp_path):
    write_json(path := tmp_path / "new folder" / "a.json", [1])
    with pytest.raises(KeyboardInterrupt), replacing(path) as draft:
        draft.write_text("[2")
        raise KeyboardInterrupt
    assert (read_json(path, list[int]), list(path.parent.iterdir())) == ([1], [path])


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
