import json

import pytest
from click.testing import CliRunner

from rlprob.cli.main import cli
from rlprob.errors import RlprobError
from rlprob.history.store import History
from tests.review.script import Script, store


@pytest.mark.parametrize("command", ["history", "review last", "report", "rating"])
def test_a_command_says_when_the_latest_matches_could_not_be_stored(home, monkeypatch, command):
    def refuse(_):
        raise RlprobError("The disk is full.")

    store(home, [Script().goals("0").end()])
    monkeypatch.setattr(History, "store_journal", refuse)
    result = CliRunner().invoke(cli, [*command.split(), "--json"], catch_exceptions=False)
    assert "the latest matches are missing. The disk is full." in result.stderr
    assert json.loads(result.stdout)
