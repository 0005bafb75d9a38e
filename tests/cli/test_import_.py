import json
import shutil

import pytest
from click.testing import CliRunner

from rlprob.cli.main import cli
from rlprob.history.backup import write_backup
from rlprob.history.store import History
from rlprob.learning.prematch_store import stale_modes
from tests.review.script import ME, Script, store

DUEL, DUEL_GUID = "2d3bf3e43486.replay", "414F048211EDB940688E56A2EA6BEC4F"


def run(*arguments):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def replays(shared):
    return shared / "data" / "replays"


def test_a_folder_gives_reviews_and_names_what_it_skips(replays, tmp_path):
    (folder := tmp_path / "Démos").mkdir()
    for name in (DUEL, "heatseeker.replay"):
        shutil.copyfile(replays / name, folder / name)
    shutil.copyfile(replays / DUEL, folder / "copy.REPLAY")
    (folder / "cut.replay").write_bytes((replays / DUEL).read_bytes()[:99_999])
    result = run("import", folder)
    assert result.exit_code == 0
    assert result.stdout == "Matches added: 1. Already stored: 1. Files skipped: 2.\n"
    assert "Skipped heatseeker.replay: No forecast for Heatseeker." in result.stderr
    assert "Skipped cut.replay: The file is damaged" in result.stderr
    assert "Read 4 of 4" in result.stderr
    review = json.loads(run("review", "last", "--json").stdout)
    assert (review["match"], review["score"]) == (DUEL_GUID, [5, 0])
    assert json.loads(run("report", "--json").stdout)["matches"] == 1
    assert json.loads(run("rating", "--json").stdout) == {}


def test_a_match_that_was_followed_live_is_not_added_again(home, replays):
    store(home, [Script(match=DUEL_GUID).goals("0").end()])
    assert "added: 0. Already stored: 1" in run("import", replays / DUEL).stdout
    with History(home) as history:
        assert history.get(DUEL_GUID).source == "live"


def test_a_backup_is_imported(home, tmp_path):
    store(home, [Script().goals("0").end()])
    with History(home) as history:
        write_backup(history, tmp_path / "backup")
        history.delete(["A1"])
    assert "added: 1" in run("import", tmp_path / "backup").stdout
    assert "Already stored: 1" in run("import", tmp_path / "backup").stdout
    with History(home) as history:
        assert stale_modes(history, ME) == []


def test_a_cut_backup_counts_what_was_rescued_and_fails(home, tmp_path):
    store(home, [Script(match=name, ranked=False).goals("0").end() for name in "AB"])
    with History(home) as history:
        write_backup(history, backup := tmp_path / "backup")
        history.delete(["A", "B"])
    backup.write_bytes(backup.read_bytes()[:-50])
    result = run("import", backup)
    assert (result.exit_code, "added: 1" in result.stdout) == (1, True)
    assert "Nothing was imported" not in result.stderr


@pytest.mark.parametrize("name", ["missing.replay", "notes.txt", "empty"])
def test_nothing_usable_is_an_error(tmp_path, name):
    (tmp_path / "notes.txt").write_text("hello")
    (tmp_path / "empty").mkdir()
    result = run("import", tmp_path / name)
    assert result.exit_code == 1
    assert f"Skipped {name}: " in result.stderr
