import codecs
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlprob.errors import RlprobError
from rlprob.setup import ini
from rlprob.setup.ini import is_fullscreen, read_stats_api, turn_on
from rlprob.setup.ini_text import IniText
from tests.support.installs import SECTION, SHIPPED_INI, write

ENCODINGS = [
    (b"", "utf-8"),
    (b"", "cp1252"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "Config" / "TAStatsAPI.ini"


@pytest.mark.parametrize("newline", ["\r\n", "\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(("bom", "codec"), ENCODINGS)
def test_only_the_rate_changes_whatever_the_encoding(path, bom, codec, newline):
    text = ("; Réglé… Å\r\n" + SHIPPED_INI).replace("\r\n", newline)
    write(path, bom + text.encode(codec))
    backup = turn_on(path)
    assert path.read_bytes() == bom + text.replace("Rate=0", "Rate=10").encode(codec)
    assert backup.read_bytes() == bom + text.encode(codec)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Port=5000\rPacketSendRate=0", "Port=5000\rPacketSendRate=10"),
        ("port = 5000\n packetsendrate = 0.0 ; off\n", "port = 5000\n packetsendrate = 10 ; off\n"),
        ("Port=5000", "Port=5000\nPacketSendRate=10\n"),
        (";PacketSendRate=30\n", "PacketSendRate=10\nPort=49123\n;PacketSendRate=30\n"),
        ("Port=1\nPacketSendRate=\n", "Port=1\nPacketSendRate=10\n"),
        ("Port=1\nPacketSendRate=-5\n", "Port=1\nPacketSendRate=10\n"),
        ("Port=1\nPacketSendRate=0\u00a0\n", "Port=1\nPacketSendRate=10\n"),
        ("Port=1\nPacketSendRate=nan\n", "Port=1\nPacketSendRate=10\n"),
        ("Port=1\nPacketSendRate=60\nPacketSendRate=0", "Port=1" + 2 * "\nPacketSendRate=60"),
        ("PacketSendRate=30\nPort=0\nWebPort=0\n", "PacketSendRate=30\nPort=49123\nWebPort=0\n"),
        ("PacketSendRate=30\nPort=7\nWebPort=7\n", "PacketSendRate=30\nPort=7\nWebPort=49124\n"),
        ("PacketSendRate=30\nPort=49124\n", "PacketSendRate=30\nPort=49124\nWebPort=49125\n"),
        ("PacketSendRate=30\nPort=70000\n", "PacketSendRate=30\nPort=49123\n"),
        ("Port=1\n[B]\nPacketSendRate=0\n", "Port=1\nPacketSendRate=10\n[B]\nPacketSendRate=0\n"),
    ],
)
def test_what_does_not_work_is_mended_and_the_rest_kept(path, before, after):
    write(path, f"{SECTION}\n{before}")
    turn_on(path)
    assert path.read_bytes().decode() == f"{SECTION}\n{after}"
    assert turn_on(path) is None


@pytest.mark.parametrize(
    ("entries", "values"),
    [
        ("PacketSendRate=120\nPort=5000\nWebPort=5001", (120, 5000, 5001)),
        ("PacketSendRate=0.5\nPort=0", (0.5, 0, 49124)),
        ('PACKETSENDRATE="30.0f"\nWebPort=0', (30, 49123, 0)),
    ],
)
def test_another_tools_working_choice_is_left_alone(path, entries, values):
    text = f"{SECTION.lower()}\n{entries}"
    assert turn_on(write(path, text)) is None
    api = read_stats_api(path)
    assert (api.rate, api.port, api.web_port) == values
    assert path.read_text() == text
    assert os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize("before", ["", "[IniVersion]\r\n0=17\r\n"])
def test_a_missing_section_is_added(path, before):
    turn_on(write(path, before))
    assert path.read_bytes().decode() == f"{before}{SECTION}\r\nPacketSendRate=10\r\nPort=49123\r\n"


def test_no_backup_is_ever_replaced_or_repeated(path):
    first = turn_on(write(path, SHIPPED_INI))
    assert turn_on(write(path, SHIPPED_INI)) == first
    second = turn_on(write(path, SHIPPED_INI + "\r\n; updated"))
    assert first.read_bytes() == SHIPPED_INI.encode()
    assert second.read_bytes().endswith(b"; updated")


def test_a_linked_file_is_edited_where_it_is(path, tmp_path):
    os.link(write(path, SHIPPED_INI), tmp_path / "other.ini")
    turn_on(path)
    assert read_stats_api(tmp_path / "other.ini").on


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ini", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        ("a.ini", SHIPPED_INI.encode("utf-16-le"), "save it as UTF-8"),
        ("a.ini", SHIPPED_INI.encode("utf-32"), "save it as UTF-8"),
        ("a.ini", b'{"scale": 100}', "not the game's Stats API ini"),
        ("notes.txt", b"", "not the game's Stats API ini"),
        ("TASystemSettings.ini", b"[SystemSettings]\nFullscreen=True\n", "not the game's"),
        ("a.ini", SHIPPED_INI.encode() + b"\n" * 300_000, "too large"),
    ],
    ids=["picture", "unmarked UTF-16", "UTF-32", "json", "text", "other ini", "huge"],
)
def test_a_foreign_file_is_refused_untouched(tmp_path, name, content, cause):
    with pytest.raises(RlprobError, match=cause):
        turn_on(write(tmp_path / name, content))
    assert (tmp_path / name).read_bytes() == content
    assert os.listdir(tmp_path) == [name]


def test_a_missing_file_or_a_folder_is_named(path, tmp_path):
    with pytest.raises(RlprobError, match="could not be read"):
        turn_on(path)
    with pytest.raises(RlprobError, match="not a text file"):
        turn_on(tmp_path)


def test_a_read_only_file_is_refused(path):
    write(path, SHIPPED_INI).chmod(0o444)
    with pytest.raises(RlprobError, match="read-only"):
        turn_on(path)
    assert not read_stats_api(path).on


def test_without_a_backup_there_is_no_edit(path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(ini, "write_atomically", full)
    with pytest.raises(RlprobError, match="No space left"):
        turn_on(write(path, SHIPPED_INI))
    assert path.read_bytes() == SHIPPED_INI.encode()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[SystemSettings]\nFullscreen=True\nBorderless=False", True),
        ("[systemsettings]\nfullscreen = true", True),
        ("[SystemSettings]\nFullscreen=True\nBorderless=True", False),
        ("[SystemSettings]\nFullscreen=False\n[SystemSettingsMobile]\nFullscreen=True", False),
        ("[SystemSettings]\n", None),
    ],
)
def test_fullscreen_is_read_from_its_own_section(path, text, expected):
    assert is_fullscreen(write(path, text)) is expected


LINES = st.one_of(
    st.sampled_from([SECTION, SECTION.upper(), "[Other]", "", "; note", "[", "="]),
    st.builds(
        "{}={}".format,
        st.sampled_from(["Port", "webport ", "PacketSendRate", "Other"]),
        st.sampled_from(["0", "49123", "49124", "-1", "1e999", "0.1234567890123456789", " ;", '"']),
    ),
    st.text("aé=;[] \t\x85", max_size=8),
)


@given(
    st.lists(st.tuples(LINES, st.sampled_from(["\r\n", "\n", "\r", ""])), max_size=12),
    st.sampled_from([pair for pair in ENCODINGS if pair[1] != "cp1252"]),
)
def test_any_ini_ends_up_on_with_its_other_lines_kept(tmp_path_factory, lines, encoding):
    bom, codec = encoding
    text = f"{SECTION}\n" + "".join(line + end for line, end in lines)
    path = write(tmp_path_factory.mktemp("ini") / "a.ini", bom + text.encode(codec))
    turn_on(path)
    api = read_stats_api(path)
    assert api.on and api.rate > 0 and api.port != api.web_port

    def others(text):
        ours = ("port", "webport", "packetsendrate")
        lines = text.replace("\r", "\n").split("\n")
        return [line for line in lines if line and not line.strip().lower().startswith(ours)]

    assert others(path.read_bytes()[len(bom) :].decode(codec)) == others(text)


@given(st.sampled_from([bom for bom, _ in ENCODINGS]), st.binary(max_size=60))
def test_any_bytes_are_refused_or_come_back_unchanged(bom, content):
    try:
        text = IniText(bom + content)
    except ValueError:
        return
    assert bytes(text) == bom + content
