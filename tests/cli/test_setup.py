import pytest
from click.testing import CliRunner

from rlprob.cli.main import cli
from rlprob.setup.ini import read_stats_api
from tests.support.installs import SHIPPED_INI, install_game, pretend_pc, write


@pytest.fixture(autouse=True)
def user(tmp_path, monkeypatch):
    return pretend_pc(tmp_path, monkeypatch)


def setup(*arguments, answer=None):
    return CliRunner().invoke(cli, ["setup", *map(str, arguments)], input=answer)


def test_it_finds_the_game_asks_and_says_what_to_do_next(user):
    ini = install_game(user, fullscreen=True)
    display = ini.with_name("TASystemSettings.ini").read_bytes()
    result = setup(answer="y\n")
    assert result.exit_code == 0
    assert read_stats_api(ini).rate == 10 and read_stats_api(ini).on
    assert all(words in result.stdout for words in ("Restart", ".bak", "Borderless"))
    assert ini.with_name("TASystemSettings.ini").read_bytes() == display
    assert "already on" in setup().stdout


@pytest.mark.parametrize("answer", ["n\n", "\n", ""])
def test_without_consent_nothing_is_written(user, answer):
    ini = install_game(user)
    result = setup(answer=answer)
    assert result.exit_code == 1 and "--yes" in result.stderr
    assert ini.read_bytes() == SHIPPED_INI.encode()


def test_a_named_ini_is_the_only_one_edited(user, tmp_path):
    found, named = install_game(user), write(tmp_path / "mine.ini", SHIPPED_INI)
    assert setup("--ini", named, "--yes").exit_code == 0
    assert read_stats_api(named).on and not read_stats_api(found).on
    assert f"already on in {named}" in setup("--yes").stdout


def test_no_game_or_no_file_gets_a_sentence(tmp_path):
    result = setup("--yes")
    assert result.exit_code == 1 and "--ini PATH" in result.stderr
    result = setup("--yes", "--ini", tmp_path / "none.ini")
    assert result.exit_code == 1 and "none.ini could not be read" in result.stderr
