import asyncio
import json

import msgspec
import pytest
from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from rlprob.forecast.why import LABELS
from rlprob.match.events import Club
from rlprob.pipeline.recap import Recap, RecapShot, TurningPoint
from rlprob.pipeline.snapshot import CONNECTED, Casting, Override, SeriesScore, Snapshot
from rlprob.stream import scene_feed
from rlprob.stream.scene import View, session_part
from rlprob.stream.scene_curve import curve_part
from rlprob.stream.scene_feed import ON_AIR, SceneFeed
from rlprob.stream.scene_final import final_part
from rlprob.stream.scene_match import match_part
from rlprob.stream.stage import Stage
from rlprob.text import Text
from tests.support.snapshots import SESSION, kickoff, lobby, moment, podium

VIEW = View()
TURN = TurningPoint(
    goal=0,
    team=1,
    clock=12,
    overtime=True,
    score=(0, 1),
    swing=-47.4,
    after=0.0,
    how=Text("an aerial"),
    scorer=2,
)
SHOTS = (
    RecapShot(team=0, x=500, y=4000, xg=0.2, result="saved"),
    RecapShot(team=1, x=0, y=-4000, xg=0.6, result="goal"),
)
RECAP = Recap(expected_goals=(0.2, 0.6), shots=SHOTS, turning_point=TURN)


def staged(*snapshots):
    stage = Stage()
    for snapshot in snapshots:
        stage.follow(snapshot)
    return stage


def all_sent(*snapshots):
    stage = staged(*snapshots)
    return msgspec.json.encode([part(stage, VIEW) for part in ON_AIR.values()]).decode()


def in_the_break(ended, **changes):
    kept = {"teams": ended.teams, "series": ended.series, "last_result": ended.last_result}
    return Snapshot(status=CONNECTED, **kept | changes)


def names(match):
    return [side.team.name for side in match.sides]


def test_nothing_for_the_operator_and_no_name_is_sent_unless_names_are_on():
    rows = tuple(replace(row, note="fakes every kickoff") for row in lobby())
    labels = ("assumes_standard_rules", "late_join", "no_lookups", "idle_teammate")
    common = {"rows": rows, "labels": labels, "notices": (Text("The disk is full"),)}
    ended = replace(podium(1, **common), recap=RECAP)
    ended = replace(ended, info=replace(ended.info, players=tuple(row.player for row in rows)))
    private = ["fakes", "disk", "Epic|", "Champion", *(str(LABELS[label]) for label in labels)]
    players = [row.player.name for row in rows]
    sent = all_sent(kickoff(**common)) + all_sent(moment(**common)) + all_sent(ended)
    assert "An aerial" in sent and [word for word in private + players if word in sent] == []

    named = replace(ended, casting=Casting(show_names=True))
    assert [word for word in private + players if word in all_sent(named)] == players
    for later in (in_the_break(ended), kickoff()):  # turning them off works on a finished game
        assert not any(name in all_sent(named, later) for name in players)


def test_a_casters_own_record_is_not_sent_in_a_game_or_after_it():
    own = podium()
    info = replace(own.info, spectating=True)
    watched = replace(own, info=info, last_result=(info, own.result))
    assert session_part(staged(in_the_break(own, session=SESSION)), VIEW)["record"] == "5 W – 2 L"
    unsure = replace(SESSION, unsure_mmr={"earlier": "2v2"})
    assert session_part(staged(in_the_break(own, session=unsure)), VIEW)["mmr"] == "MMR 2v2 ≈ +27"
    assert session_part(staged(watched), VIEW) is None
    assert session_part(staged(in_the_break(watched, session=SESSION)), VIEW) is None
    assert session_part(staged(Snapshot(session=SESSION, casting=Casting(best_of=5))), VIEW) is None


@pytest.mark.parametrize("win", [0, 0.005, 0.125, 0.495, 0.505, 0.995, 1])
def test_the_sides_add_up_to_100_and_neither_is_certain(win):
    first, second = match_part(staged(moment(win=win)), VIEW).sides
    assert first.percent + second.percent == 100 and 1 <= first.percent <= 99


def test_a_forecast_that_is_no_number_leaves_the_last_on_air():
    stage = staged(moment(), moment(win=float("nan")))
    assert match_part(stage, VIEW).sides[0].percent == 76


def test_the_panel_lasts_from_the_result_to_the_next_kickoff_and_takes_a_late_review():
    ended = replace(podium(1), teams=(Club("Owls", "#7b2ff7"), Club("Comets", "#e8283c")))
    assert final_part(staged(ended), VIEW).recap is None
    swapped = replace(kickoff(), teams=ended.teams[::-1], last_result=ended.last_result)
    stage = staged(ended, in_the_break(ended), replace(swapped, recap=RECAP))
    final = final_part(stage, VIEW)
    assert names(final.match) == ["Owls", "Comets"] == names(match_part(stage, VIEW))[::-1]
    assert (final.turn.clock, final.turn.before, final.turn.after) == ("+0:12", "53%", "100%")
    assert [(shot.side, shot.x) for shot in final.recap.shots] == [(0, -4000), (1, 4000)]
    stage.follow(replace(swapped, phase="live"))
    assert final_part(stage, VIEW) is None
    assert final_part(staged(podium(None, "void")), VIEW) is None


def test_in_a_break_the_score_stays_up_and_takes_the_casters_corrections():
    ended = replace(podium(), series=SeriesScore(5, (1, 0), 0.7))
    casting = Casting(teams=(Override("Owls"), Override()))
    stage = staged(ended, in_the_break(ended, casting=casting, series=SeriesScore(5, (1, 1), 0.5)))
    stage.fresh_result = None
    match = match_part(stage, VIEW)
    assert (names(match), match.series.games) == (["Owls", "Orange"], (1, 1))


def test_a_break_with_no_last_game_shows_the_games_won():
    clubs = Club("Owls", "#7b2ff7"), Club("Comets", "#e8283c")
    restarted = Snapshot(teams=clubs, series=SeriesScore(5, (2, 1), 0.25, team=1))
    match = match_part(staged(restarted), VIEW)
    assert (names(match), [side.goals for side in match.sides]) == (["Comets", "Owls"], [1, 2])
    assert (match.caption, match.series.chances) == ("Games won", ("25%", "75%"))
    for series in (None, SeriesScore(5, (0, 0), 0.5), SeriesScore(5, (3, 1), 1, winner=0)):
        assert match_part(staged(replace(restarted, series=series)), VIEW) is None
    assert match_part(staged(replace(restarted, phase="live")), VIEW) is None


def test_a_goal_keeps_its_swing_when_an_earlier_one_is_taken_off():
    first = replace(moment("goal", score=(0, 1), swing=-20), goals=((48, 1),))
    second = replace(moment("goal", score=(1, 1), swing=22), goals=((48, 1), (111, 0)))
    edited = replace(moment(score=(1, 0)), goals=((111, 0),))
    [goal] = curve_part(staged(first, second, edited), VIEW).goals
    assert (goal.score, goal.swing) == ("1–0", "+22")


def test_names_typed_for_the_next_series_do_not_rename_the_last_ones_winners():
    ended = replace(podium(), series=SeriesScore(3, (2, 0), 1, winner=0))
    stage = staged(ended, in_the_break(ended, casting=Casting(teams=(Override("Next"),) * 2)))
    assert names(final_part(stage, VIEW).match) == ["Blue", "Orange"]
    stage.fresh_result = None
    assert match_part(stage, VIEW) is None


def test_the_same_club_changes_kit_on_either_side():
    clubs = Club("Owls", "#d01c2c"), Club("Comets", "#e8283c")
    kits = [
        {side.team.name: side.team.colour for side in match_part(staged(now), VIEW).sides}
        for now in (replace(moment(), teams=clubs), replace(moment(), teams=clubs[::-1]))
    ]
    assert kits == [{"Comets": "#e8283c", "Owls": "#ffffff"}] * 2


def test_goals_after_a_late_join_have_the_right_scores_and_overtime_has_room():
    now = moment("goal", score=(4, 3), swing=24.4, overtime=True)
    now = replace(now, curve=(*now.curve, replace(now.curve[-1], played=375)))
    curve = curve_part(staged(now), VIEW)
    assert [(goal.score, goal.swing) for goal in curve.goals] == [
        ("2–3", ""),
        ("3–3", ""),
        ("4–3", "+24"),
    ]
    assert (curve.span, curve.ticks[-2:]) == (390, ((300, "OT"), (360, "+1:00")))


def test_a_page_gets_its_parts_whole_and_then_only_what_changes(server):
    server.show(now := replace(moment(), session=SESSION))
    with connect(f"ws{server.url[4:]}scene?parts=match,session&lang=fr-CA", proxy=None) as page:
        first = json.loads(page.recv(30))
        assert (first.keys(), first["language"]) == ({"match", "session", "language"}, "fr")
        server.show(replace(now, notices=(Text("The disk is full"),)))
        server.show(replace(moment(win=0.2), session=SESSION))
        assert json.loads(page.recv(30)).keys() == {"match"}


def test_no_scene_is_made_while_no_page_is_open(monkeypatch):
    made = []
    for name in ON_AIR:
        monkeypatch.setitem(scene_feed.ON_AIR, name, lambda *_: made.append(1))

    async def play():
        feed = SceneFeed()
        for now in (kickoff(), moment(), podium()):
            feed.show(now)
            await asyncio.sleep(0)

    asyncio.run(play())
    assert made == []


def test_the_last_game_keeps_its_sides_if_the_game_is_lost_as_the_next_one_opens():
    ended = replace(podium(), series=SeriesScore(5, (1, 0), 0.7))
    turned = {"casting": Casting(swapped=True), "series": SeriesScore(5, (0, 1), 0.3)}
    stage = staged(ended, replace(kickoff(), **turned), in_the_break(ended, **turned))
    assert match_part(stage, VIEW).series.games == (1, 0)


def test_hiding_names_reaches_a_finished_series():
    clubs = Club("Owls", "#7b2ff7"), Club("Comets", "#e8283c")
    ended = replace(podium(), teams=clubs, series=SeriesScore(3, (2, 0), 1, winner=0))
    assert "Owls" not in all_sent(ended, in_the_break(ended, casting=Casting(hide_names=True)))


def test_a_players_record_goes_off_air_from_setting_up_a_cast_until_they_play_again():
    own = replace(podium(), session=SESSION)
    cast = {"session": SESSION, "casting": Casting(best_of=5)}
    stage = staged(own, in_the_break(own, session=SESSION), in_the_break(own, **cast))
    assert session_part(stage, VIEW) is None
    assert session_part(stage, View.of({"session": "1"}))
    stage.follow(replace(kickoff(), **cast))  # a half-empty lobby does not show who spectates
    assert session_part(stage, VIEW) is None
    for now in (replace(moment(), **cast), replace(own, **cast), in_the_break(own, **cast)):
        stage.follow(now)
        assert session_part(stage, VIEW)


def test_a_scene_that_cannot_be_made_is_logged_once(server, monkeypatch, caplog):
    monkeypatch.setitem(scene_feed.ON_AIR, "match", lambda *_: 1 / 0)
    for _ in range(2):
        with (
            connect(f"ws{server.url[4:]}scene", proxy=None) as page,
            pytest.raises(ConnectionClosed),
        ):
            page.recv(30)
    assert caplog.text.count("ZeroDivisionError") == 1


def test_expected_goals_that_could_not_be_judged_are_left_off_the_panel():
    ended = replace(podium(1), recap=replace(RECAP, expected_goals=(0.0, 0.0)))
    assert final_part(staged(ended), VIEW).recap.rows[0].caption == "Shots"
