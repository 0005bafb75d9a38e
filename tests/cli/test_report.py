import json

from click.testing import CliRunner

from rlprob.cli.main import cli
from tests.review.script import Script, store


def run(*arguments):
    return CliRunner().invoke(cli, ["report", *arguments], catch_exceptions=False)


def test_the_default_account_played_last_and_another_can_be_named(home):
    main = [Script(match=f"M{n}", names=["Main"]).rally(30).goals("0").end() for n in range(2)]
    alt = Script(match="ALT", names=["Alt"], account="Steam|2|0").rally(30).goals("0").end(at=1.8e9)
    store(home, [*main, alt])
    assert json.loads(run("--json").stdout)["matches"] == 1
    text = run("--account", "main").stdout
    assert all(part in text for part in ("Matches: 2", "Over time", "2v2", "Midfield", "rotation"))
    assert "No account is called 'nobody'" in run("--account", "nobody").stderr


def test_an_empty_history_is_no_error():
    assert "rlprob import" in run().stdout
    assert json.loads(run("--json").stdout)["matches"] == 0
