import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rlprob.setup.log import GameLog
from tests.support.installs import pretend_pc, write

ME, FRIEND = "Epic|" + "a" * 32 + "|0", "Steam|76561190000000001|0"
FIRST, SECOND = "A" * 32, "B" * 32
CREATED = "[0020.00] Party: OnPartyCreated bWasSuccessful=(True) InPartyId:'mine'\r\n"


def login(account=ME, name="Some One", status="LS_LoggedIn", primary=True):
    return (
        f"[0009.10] Party: HandleLocalPlayerLoginStatusChanged PlayerName={name} "
        f"PlayerID={account} LoginStatus={status} IsPrimary={primary} IsInParty=False\r\n"
    )


def queue(mu=50.0, playlists="11", party=1, at=100):
    lines = (
        f"Pre-divide PartyLeaderMMR: {mu * party}",
        f"Post-divide PartyLeaderMMR: {mu}",
        "PartyLeaderTier=(15)",
        f"StartMatchmaking at 2026-01-02 20:00:00 in EU1,EU3 for playlists {playlists} "
        "on game server ",
        "PreferredRegions.Length=(2) PreferredPlaylists.Length=(1) "
        f"Party.GetOrderedPartyMemberIDs().Length=({party})",
    )
    return "".join(f"[{at:07.2f}] Matchmaking: {line}\r\n" for line in lines)


def server(guid=FIRST, at=130):
    return (
        f"[{at:07.2f}] DevNet: Welcomed by server (Level: Park_P, Game: TAGame.GameInfo_Soccar_TA)"
        f"\r\n[{at:07.2f}] ScriptLog: MatchGUID: {guid}\r\n"
    )


def joined(party):
    return f"[0021.00] Party: HandleJoinLobby bWasSuccessful=(True) LobbyUID:'{party}'\r\n"


def leader(account):
    return f"[0022.00] Party: OnPartyLeaderChanged NewLeader={account}\r\n"


@pytest.fixture
def read(tmp_path):
    return lambda *parts: GameLog(write(tmp_path / "Launch.log", "".join(parts))).read()


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_solo_queue_gives_the_account_and_its_mmr(tmp_path, codec):
    text = login(name="Zoé") + queue(52.5) + server()
    facts = GameLog(write(tmp_path / "Launch.log", text.encode(codec))).read()
    assert (facts.account, facts.party_size, facts.own_mmr(11)) == (ME, 1, 1150)


def test_the_account_is_the_last_primary_login(read):
    assert read(login(FRIEND), login(), login(FRIEND, primary=False)).account == ME
    assert read(login(), login(status="LS_NotLoggedIn")).account == ""


def test_a_name_cannot_pass_for_the_account(read):
    name = f"x PlayerID={FRIEND} LoginStatus=LS_LoggedIn IsPrimary=True"
    assert read(login(name=name), "[0010.00] Chat: " + login(FRIEND)).account == ME


@pytest.mark.parametrize(
    ("party_lines", "mmr"),
    [
        ("", None),
        (CREATED + joined("mine"), 1100),
        (CREATED + joined("theirs"), None),
        (CREATED + leader(FRIEND), None),
        (joined("theirs") + leader(ME), 1100),
        (CREATED + "[0030.00] Party: HandleLobbyDestroyed\r\n", None),
    ],
)
def test_in_a_party_the_mmr_is_used_only_when_leading(read, party_lines, mmr):
    facts = read(login(), party_lines, queue(party=2))
    assert (facts.party_size, facts.own_mmr(11)) == (2, mmr)


def test_taking_the_lead_later_does_not_claim_the_old_leaders_mmr(read):
    assert read(login(), queue(party=2), leader(ME)).own_mmr(11) is None


def test_the_mmr_is_for_one_playlist_only(read):
    assert read(queue()).own_mmr(13) is None
    assert read(queue(playlists="11,13")).own_mmr(11) is None


@pytest.mark.parametrize(
    "later",
    [
        server() + server(SECOND, at=600),
        server(at=5000),
        login(FRIEND),
        joined("theirs"),
        queue(60, at=200).split("\n", 2)[2],
        queue(60, at=200).rsplit("[", 1)[0],
    ],
    ids=["second match", "long ago", "alt", "party", "no rating line", "no party line"],
)
def test_an_earlier_queues_mmr_is_never_used(read, later):
    assert read(login(), queue(), later).own_mmr(11) is None


def test_a_log_that_lags_behind_the_match_gives_nothing(read):
    facts = read(queue(), server())
    assert facts.for_match(FIRST).own_mmr(11) == 1100
    assert facts.for_match(SECOND).own_mmr(11) is None
    assert facts.for_match(SECOND).party_size is None


def test_a_rejoin_keeps_its_queue(read):
    assert read(queue(), server(), server(at=300)).for_match(FIRST).own_mmr(11) == 1100


def test_a_flush_at_any_byte_gives_no_wrong_value(tmp_path):
    path = write(tmp_path / "Launch.log")
    log, seen = GameLog(path), set()
    with path.open("ab", buffering=0) as file:
        for byte in (login() + queue(52.5)).encode():
            file.write(bytes([byte]))
            seen.add(log.read().own_mmr(11))
    assert seen == {None, 1150}


@pytest.mark.parametrize("padding", ["", "[0001.00] Log: more\r\n" * 99])
def test_a_replaced_log_is_read_from_its_start(tmp_path, padding):
    log = GameLog(write(tmp_path / "Launch.log", login() + queue()))
    assert log.read().own_mmr(11) == 1100
    write(tmp_path / "Launch.log", login(FRIEND) + padding)
    assert (log.read().account, log.read().own_mmr(11)) == (FRIEND, None)


def test_the_log_is_found_and_may_come_and_go(tmp_path, monkeypatch):
    user = pretend_pc(tmp_path, monkeypatch)
    user.mkdir(parents=True)
    log = GameLog()
    assert log.read().account == ""
    path = write(user / "Logs" / "Launch.log", "x" * 100_000 + "\r\n" + login() + queue())
    assert log.read().own_mmr(11) == 1100
    path.unlink()
    assert (log.read().account, log.read().own_mmr(11)) == (ME, None)


def test_nothing_of_the_logs_text_is_kept_or_logged(tmp_path, caplog):
    caplog.set_level(0)
    code = "[0000.00] Init: Command line: -AUTH_PASSWORD=SECRET"
    log = GameLog(write(tmp_path / "Launch.log", f"{code}\r\n{login(name='SECRET')}{code}"))
    assert log.read().account == ME
    assert b"SECRET" not in pickle.dumps(log)
    assert not caplog.text


PIECES = (login() + CREATED + queue() + server()).encode().splitlines(keepends=True)


@given(st.lists(st.sampled_from(PIECES) | st.binary(max_size=20), max_size=30), st.integers(0, 999))
def test_any_log_reads_the_same_in_two_parts_as_in_one(tmp_path_factory, pieces, cut):
    content = b"".join(pieces)
    path = write(tmp_path_factory.mktemp("log") / "Launch.log", content[:cut])
    log = GameLog(path)
    log.read()
    write(path, content)
    assert log.read() == GameLog(path).read()
    assert log.read().own_mmr(11) in (None, 1100)
