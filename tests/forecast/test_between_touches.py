"""The forecast as the states move it, and the words that it gives for that."""

import numpy as np
import pytest
from msgspec.structs import replace

from rlprob.forecast.features import feature_names
from rlprob.forecast.live import LiveForecaster
from rlprob.forecast.live_model import shipped_model
from rlprob.forecast.match_words import stats_words
from rlprob.forecast.refine import STAT_SPREADS, MatchStats, Refinement
from rlprob.forecast.why import reason_text
from rlprob.match import events as ev
from tests.forecast.plays import EVEN, after, flown, forecasts, lineup, swap_colours, touch

LEVEL = [ev.Board(0.0, (0, 0), 60, False), ev.Resumed(0.0), touch(0.5, 2, 1500, 1000, after=1200)]


def shot(rise, seconds, cars=()):
    """Blue strikes from 2,700 uu out, which the game credits, and the ball flies on."""
    hit, *states = flown(2.0, 0, (200, 2400, 120), (-80, 2500, rise), seconds, cars)
    return [*LEVEL, hit, ev.Stat(2.01, "shot", 0, 0), *states]


def words(forecast, factor="chances"):
    return next(str(reason_text(forecast, r)) for r in forecast.why if r.factor == factor)


def test_the_model_file_names_the_features_that_it_is_given():
    assert shipped_model().chances.features == feature_names()


def test_a_shot_that_is_still_flying_keeps_the_number_up():
    shown = forecasts(shot(500, 1.0), lineup())[-8:]
    assert min(each.win - each.calm_win for each in shown) > 0.1
    assert shown[-1].chance_3s[0] > shown[0].chance_3s[0]
    assert {words(each) for each in shown} == {"shot on target"}


def test_a_shot_that_hits_the_backboard_drops_it_at_once():
    # With no credit, as the game gives none to a ball that is going over.
    events = [*LEVEL, *flown(2.0, 0, (200, 2400, 120), (-80, 2500, 1150), 1.3)]
    off_the_wall, on_target = after(events), after(shot(500, 1.05))
    assert off_the_wall.chance_3s[0] < on_target.chance_3s[0] / 2
    assert off_the_wall.win < on_target.win - 0.08
    assert words(off_the_wall) == "off their backboard"


@pytest.mark.parametrize("with_states", [True, False])
def test_the_crossbar_ends_a_shot(with_states):
    def until(t, events):
        kept = [e for e in events if e.t <= t and (with_states or not isinstance(e, ev.Sample))]
        return after([*sorted(kept, key=lambda e: e.t), ev.Clock(t, 59, False)])

    bar = ev.Stat(3.08, "crossbar", 0, 0, place=(115, 5030, 640))
    flying, stopped = until(3.05, shot(600, 1.05)), until(3.25, [*shot(840, 1.25), bar])
    assert stopped.chance_3s[0] < flying.chance_3s[0] - 0.15
    assert words(stopped) == "off the crossbar"


@pytest.mark.parametrize(
    ("viewer", "said"),
    [
        (lineup(team=1), "their shot is on target"),
        (lineup(spectating=True), "Blue shot on target"),
    ],
)
def test_the_words_are_from_the_viewers_side(viewer, said):
    assert words(after(shot(500, 0.8), viewer)) == said


def defending(boost):
    """Orange, whose cars are sent, waits for a slow ball in its own half."""
    cars = ((1, boost, 1100), (3, boost, 1100))
    return [*LEVEL, *flown(2.0, 0, (2500, 1200, 120), (-200, 700, 600), 1.5, cars)]


def test_empty_boost_counts_and_is_named_only_when_it_does():
    dry, full = (after(defending(boost), lineup(team=1)) for boost in (0, 90))
    assert dry.win < full.win - 0.01
    assert words(dry) == "both of you are out of boost"
    assert "boost" not in words(full)
    net = shipped_model().chances
    deaf = np.where(np.char.startswith(net.features, "their_cars"), np.float32(1e9), net.scale)
    model = replace(shipped_model(), chances=replace(net, scale=deaf))
    assert "boost" not in words(after(defending(0), lineup(team=1), model=model))


def test_a_long_spell_in_one_half_is_timed():
    siege = [touch(2.0 * n, 2 * (n % 2), 3000, 2500, after=900) for n in range(1, 9)]
    assert words(after([*LEVEL[:2], *siege], lineup(team=1))) == "pinned in your half for 14 s"


def test_a_demolition_is_named():
    events = [*LEVEL, touch(2.0, 0, 1500, 1500, after=1200), ev.Stat(2.3, "demo", 0, 0, victim=1)]
    assert words(after(events, lineup("1v1", team=1))) == "you were demolished"


@pytest.mark.parametrize(
    ("viewer", "victim", "said"),
    [
        (lineup("1v1", team=1), None, "you were demolished"),
        (lineup(team=1), 3, "your teammate was demolished"),
        (lineup(team=1), None, "Orange player demolished"),
        (replace(lineup(team=1), local_seat=None), 3, "Orange player demolished"),
    ],
)
def test_a_demolitions_victim_is_not_guessed(viewer, victim, said):
    demolition = ev.Stat(2.3, "demo", 0, 0, victim=victim)
    assert words(after([*LEVEL, touch(2.0, 0, 1500, 1500, after=1200), demolition], viewer)) == said


@pytest.mark.parametrize(
    "missed", [ev.Board(0.0, (0, 0), 271, False), ev.Clock(0.0, 271, False)], ids=["join", "gap"]
)
def test_a_count_that_missed_some_play_does_not_pass_for_the_scoreboards(missed):
    shots = [ev.Stat(1.0 + n, "shot", 0, 0) for n in range(3)]
    events = [missed, ev.Resumed(0.0), *shots, ev.Clock(5.0, 270, False)]
    assert words(after(events), "match_stats") == "outshooting them 3–0 lately"


def test_two_missing_players_are_not_called_one():
    alone = after([ev.Resumed(0.0)], lineup("3v3", absent=(2, 4)))
    assert words(alone, "short_handed") == "you are two players short"


def test_the_match_so_far_names_the_stat_that_counts_most():
    shots = [ev.Stat(1.0 + n, "shot", n < 2, int(n < 2)) for n in range(9)]
    events = [ev.Kickoff(0.0), *shots, ev.Clock(10.0, 299, False)]
    assert words(after(events), "match_stats") == "outshooting them 7–2"
    assert words(after(events, lineup(team=1)), "match_stats") == "outshot 2–7"


def test_a_stat_with_a_negative_weight_is_never_named_as_a_merit():
    weights = tuple(-0.1 * (stat == "hit_speed") for stat in STAT_SPREADS)
    refinement = Refinement({"2v2": weights}, {"2v2": weights}, trust=1)
    harder = MatchStats(tuple(float(stat == "hit_speed") for stat in STAT_SPREADS), {})
    assert str(stats_words(lineup(), harder, refinement)) == "the run of play"


def test_the_score_is_told_with_the_time_left():
    board = [ev.Board(0.0, (1, 2), 45, False)]
    assert words(after(board), "score_and_clock") == "down 1–2, 0:45 left"
    assert words(after(board, lineup(team=1)), "score_and_clock") == "up 2–1, 0:45 left"


def parked(seat, seconds, since=0.0):
    times = (since + n / 10 for n in range(round(10 * seconds)))
    return [ev.Sample(t, 0, tuple((s, 33, 1000 * (s != seat)) for s in (0, 2))) for t in times]


def test_a_teammate_who_has_not_moved_for_20_s_is_missing_until_they_do():
    start = [ev.Board(0.0, (0, 0), 200, False), ev.Resumed(0.0)]
    assert after([*start, *parked(2, 19.5)]).labels == ()
    away = after([*start, *parked(2, 20.5)])
    assert away.labels == ("short_handed", "idle_teammate")
    assert (away.win < 0.3, words(away, "short_handed")) == (True, "teammate not moving")
    back = after([*start, *parked(2, 20.5), *parked(None, 0.1, since=20.5)])
    assert (back.labels, back.win) == ((), pytest.approx(0.5))


def test_stoppages_and_gaps_are_no_time_parked_and_a_goal_does_not_wipe_it():
    first = [ev.Kickoff(0.0), *parked(2, 12), ev.Goal(12.0, 1, (0, 1)), ev.Kickoff(30.0)]
    assert after([*first, *parked(2, 7, since=30.0)]).labels == ()
    assert "idle_teammate" in after([*first, *parked(2, 9, since=30.0)]).labels


def driven(*speeds, since):
    """States in which the teammate has these speeds, or no car."""
    return [
        ev.Sample(since + n / 10, 0, ((0, 33, 1000), *(((2, 33, speed),) * (speed is not None))))
        for n, speed in enumerate(speeds)
    ]


@pytest.mark.parametrize(
    ("speeds", "idle"),
    [
        ([*[None] * 30, 0, 110], True),  # demolished, then dropped on the floor
        ([550, 390, 190, 90, 20], True),  # shoved
        ([200, 400, 600, 800, 900, 400, 0], False),  # driven
        ([*[900] * 40, 0], False),
    ],
)
def test_only_its_driver_ends_a_cars_time_parked(speeds, idle):
    events = [ev.Resumed(0.0), *parked(2, 21), *driven(*speeds, since=21.0)]
    assert ("idle_teammate" in after(events).labels) is idle


def test_a_teammate_is_still_parked_while_the_player_is_demolished():
    alone = ev.Sample(21.0, 0, ((2, 33, 0),))
    assert "idle_teammate" in after([ev.Resumed(0.0), *parked(2, 21), alone]).labels


def test_a_side_that_waits_together_is_not_short_handed():
    waiting = (replace(s, cars=((0, 33, 0), (2, 33, 0))) for s in parked(None, 25))
    assert after([ev.Resumed(0.0), *waiting]).labels == ()


def test_the_ball_bouncing_off_a_parked_car_is_no_sign_of_its_driver():
    events = [ev.Resumed(0.0), *parked(2, 21), touch(21.0, 2, 0, -4600), *parked(2, 1, since=21.0)]
    assert "idle_teammate" in after(events).labels


def test_a_car_that_is_no_longer_sent_is_not_held_to_be_parked():
    events = [ev.Resumed(0.0), *parked(2, 21), *driven(*[None] * 60, since=21.0)]
    assert after(events).labels == ()


def test_cars_whose_fields_are_not_sent_are_neither_parked_nor_out_of_boost():
    blank = [replace(s, cars=((0, 0, 0), (2, 0, 0))) for s in parked(None, 25)]
    hits = [touch(2.0 * n + 0.05, n % 2, 2500, -1200, after=900) for n in range(12)]
    shown = forecasts([ev.Resumed(0.0), *ev.in_order(hits, blank)], lineup())
    assert {each.labels for each in shown} == {()}
    assert not any("boost" in str(each.words.get("chances")) for each in shown[20:])


@pytest.mark.parametrize("car", [(-50, 900), (9000, 900), (33, -900), (33, 250_000)])
def test_a_car_with_an_impossible_boost_or_speed_is_as_good_as_unsent(car):
    assert after(shot(500, 0.5, cars=((0, *car), (2, *car)))) == after(shot(500, 0.5))


def test_a_spectator_sees_either_side_short_handed():
    events = [
        ev.Resumed(0.0),
        *(replace(s, cars=((0, 0, 900), (1, 0, 0))) for s in parked(None, 21)),
    ]
    shown = after(events, replace(lineup(spectating=True), local_seat=None))
    assert shown.labels == ("spectating", "opponents_short_handed")
    assert words(shown, "short_handed") == "Orange player not moving"


def test_states_do_not_make_the_colours_matter():
    events = [ev.Lineup(0.0, lineup()), *shot(840, 2.0, cars=((0, 20, 1500), (2, 70, 900)))]
    swapped = swap_colours(events)
    for blue, orange in zip(
        forecasts(events, events[0].info), forecasts(swapped, swapped[0].info), strict=True
    ):
        assert (orange.win, orange.chance_3s[::-1]) == (blue.win, blue.chance_3s)


def test_asking_between_states_changes_no_later_forecast():
    events, quiet = shot(840, 2.0), LiveForecaster(lineup(), EVEN)
    for event in events:
        quiet.apply(event)
    assert quiet.forecast(events[-1].t) == forecasts(events, lineup())[-1]


def test_models_asked_about_one_moment_each_answer_as_they_would_alone():
    shipped = shipped_model()
    models = (shipped, replace(shipped, heading=None), replace(shipped, refinement=None))
    shared = LiveForecaster(lineup(), EVEN)
    alone = [LiveForecaster(lineup(), EVEN, model=model) for model in models]
    for event in shot(500, 1.0):
        for each in (shared, *alone):
            each.apply(replace(event, t=round(event.t, 1)))  # so that some share a moment
        for model, own in zip(models, alone, strict=True):
            shared.model = model
            assert shared.forecast(round(event.t, 1)) == own.forecast(round(event.t, 1))


def test_an_event_at_the_moment_of_the_last_forecast_counts():
    forecaster = LiveForecaster(lineup(), EVEN)
    *earlier, credit = shot(500, 1.0)[: len(LEVEL) + 2]
    for event in earlier:
        forecaster.apply(event)
    before = forecaster.forecast(credit.t)
    forecaster.apply(credit)
    assert forecaster.forecast(credit.t).chance_3s[0] > before.chance_3s[0]
