import json

import pytest
from click.testing import CliRunner
from scipy.stats import skellam

from rlprob.cli.main import cli


def run(*arguments):
    return CliRunner().invoke(cli, ["odds", *arguments])


def win(*arguments):
    return json.loads(run(*arguments, "--json").stdout)["win"]


@pytest.mark.parametrize(("mode", "goals"), [("1v1", 10.3), ("2v2", 6.8), ("3v3", 4.7)])
@pytest.mark.parametrize(("lead", "clock"), [(1, 90), (2, 240), (3, 150)])
def test_it_agrees_with_the_skellam_distribution(mode, goals, lead, clock):
    mean = goals / 2 * (clock + 3) / 300
    expected = skellam.sf(-lead, mean, mean) + skellam.pmf(-lead, mean, mean) / 2
    asked = ("--mode", mode, "--clock", str(clock))
    assert win(*asked, "--score", f"{lead}-0") == pytest.approx(expected, abs=0.001)
    assert win(*asked, "--score", f"0-{lead}") == pytest.approx(1 - expected, abs=0.001)


@pytest.mark.parametrize("sensitivity", ["cautious", "normal", "volatile"])
@pytest.mark.parametrize("prematch", [0.03, 0.5, 0.62])
def test_kickoff_gives_back_the_prematch_chance(sensitivity, prematch):
    given = win("--prematch", str(prematch), "--sensitivity", sensitivity)
    assert given == pytest.approx(prematch, abs=1e-9)


def test_a_lead_counts_for_more_when_volatile():
    lead = ("--score", "1-0", "--clock", "1:30", "--sensitivity")
    assert win(*lead, "cautious") < win(*lead, "normal") < win(*lead, "volatile")


def test_the_ball_is_live_at_zero_and_nothing_is_certain():
    assert 0.95 < win("--score", "1-0", "--clock", "0") < 0.999
    assert 0 < win("--score", "0-9", "--clock", "0") < 0.001


def test_in_overtime_the_favourite_has_only_the_next_goals_edge():
    assert 0.5 < win("--overtime", "--score", "2-2", "--prematch", "0.7") < 0.65


@pytest.mark.parametrize(
    "bad",
    [
        "--score 1",
        "--clock -5",
        "--clock 1:75",
        "--prematch 55",
        "--prematch nan",
        "--mode 4v4",
        "--overtime --score 1-0",
    ],
)
def test_nonsense_is_refused_in_words(bad):
    result = run(*bad.split())
    assert result.exit_code != 0
    assert (result.stdout, "Error:" in result.stderr) == ("", True)
