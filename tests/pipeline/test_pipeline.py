import pytest

from rlprob.forecast.live import LiveForecaster
from rlprob.forecast.live_model import LiveModel
from rlprob.match import events as ev
from rlprob.match.lobby import Lobby, PlayerStats, PlaylistStats
from rlprob.pipeline.pipeline import Pipeline, records_from
from rlprob.simulator.matches import simulate_match
from tests.support.corpus import corpus_matches, corpus_messages, recording_tool
from tests.support.story import Story
from tests.support.wire import decode, read_recording

START = 1.79e9


def new_pipeline(began=START, **options):
    return Pipeline("live", "RUN", lambda t: began + t, lambda match: None, **options)


def run(pipeline, sent):
    return [output for message in decode(sent) for output in pipeline.feed(message)]


def count(record, kind):
    return sum(isinstance(event, kind) for event in record.events)


def test_a_forecast_follows_every_message_that_brings_news():
    story = Story().start().run_to(298)
    story.feed("Shot", story.blue[0])
    story.feed("Save", story.orange[0])
    story.feed("Demolish", story.orange[0], story.blue[0])
    story.goal(story.blue[0])
    news = {"ClockUpdatedSeconds", "RoundStarted", "BallHit"}
    wanted = {t for t, event, data in story.sent if event in news or "Main" in str(data)}
    goal_feed, goal_state = story.sent[-3][0], story.sent[-2][0]
    times = {now.forecast.t for now in run(new_pipeline(), story.sent)}
    assert times >= wanted - {goal_feed} | {story.sent[1][0], goal_state}


def test_the_swing_is_what_the_goal_was_worth_until_the_next_kickoff():
    story, pipeline = Story(side=1).start().run_to(200), new_pipeline()
    before = run(pipeline, story.sent)[-1]
    story.sent = []
    story.goal(story.blue[0])
    after = run(pipeline, story.sent)[-1]
    assert after.swing == pytest.approx(
        100 * (after.forecast.win - before.forecast.calm_win), abs=0.02
    )
    assert after.swing < -10
    assert after.goals == ((100, 0),)
    story.sent = []
    story.countdown()
    assert run(pipeline, story.sent)[-1].swing == after.swing
    story.sent = []
    assert run(pipeline, story.kick_off().sent)[0].swing is None


def test_a_record_comes_before_the_snapshot_that_announces_it():
    story = Story().start().run_to(200)
    story.destroy()
    *_, playing, record, gone = run(new_pipeline(), story.sent)
    assert (playing.last_result, gone.last_result) == (None, (record.info, record.result))
    assert (record.result.ending, gone.phase, gone.status.code) == ("left", None, "connected")


def test_sampled_states_reach_the_forecaster(monkeypatch):
    seen, apply = [], LiveForecaster.apply

    def note(self, event):
        apply(self, event)
        if isinstance(event, ev.Sample):
            seen.append(event)

    monkeypatch.setattr(LiveForecaster, "apply", note)
    sent = simulate_match(1, states_per_second=10)
    (record,) = records_from(decode(sent), started_at=START)
    assert len(record.samples) > 500
    assert tuple(seen) == record.samples


def test_a_state_with_no_news_shows_nothing_new():
    story, pipeline = Story().start(), new_pipeline()
    run(pipeline, story.sent)
    before, story.sent = len(pipeline.checkpoint().samples), []
    story.t += 0.5
    story.state()
    assert run(pipeline, story.sent) == []
    assert len(pipeline.checkpoint().samples) == before + 1


def test_the_curve_is_from_our_side_even_before_we_knew_which_it_was():
    story = Story(side=1)
    me, story.me = story.me, None
    story.score, story.clock = [3, 0], 100
    story.state(bReplay=True)
    story.me = me
    story.state()
    (record,) = records_from(decode(story.finish(0).sent), started_at=START)
    assert record.info.team == 1
    assert all(point.win < 0.2 for point in record.curve)


def test_a_change_of_sides_after_kickoff_does_not_rewrite_the_prematch():
    story = Story(playlist=6).start()
    story.blue[1].team, story.orange[1].team = 1, 0
    story.state()
    rated = {
        seat: PlayerStats(status="found", fetched_at=START, playlists={11: PlaylistStats(mmr=mmr)})
        for seat, mmr in enumerate((1100, 1100, 1000, 1000))
    }
    lobby = Lobby(started_at=START, stats=rated)
    (record,) = records_from(decode(story.finish(0).sent), started_at=START, lobby=lobby)
    assert record.prematch.win == pytest.approx(0.673, abs=0.002)


def test_a_rejoin_makes_one_record_of_the_whole_match():
    story = Story().start().score_for(0).run_to(200)
    story.destroy()
    story.create()
    left, whole = records_from(decode(story.score_for(0).finish(0).sent), started_at=START)
    assert (left.result.ending, whole.result.winner) == ("left", 0)
    assert (count(whole, ev.Goal), count(whole, ev.Touch), count(whole, ev.Ended)) == (2, 3, 1)
    assert whole.lobby.started_at == left.lobby.started_at


def test_a_restart_carries_on_from_a_checkpoint_on_a_new_clock():
    story, first = Story().start().score_for(1).run_to(200), new_pipeline()
    run(first, story.sent)
    checkpoint = first.checkpoint()
    second = new_pipeline(began=checkpoint.ended_at + 20, unfinished=checkpoint)
    story.sent, story.t, story.clock = [], 0, 180
    story.state()
    *shown, record, _, _ = run(second, story.run_to(0).finish(1).sent)
    assert all("late_join" not in now.forecast.labels for now in shown)
    assert len(record.samples) > len(checkpoint.samples) > 0
    assert list(record.samples) == sorted(record.samples, key=lambda sample: sample.t)
    assert (count(record, ev.Goal), count(record, ev.Touch)) == (1, 2)
    times = [event.t for event in record.events]
    assert times == sorted(times)
    assert record.curve[0].played == 0


@pytest.mark.parametrize("part", range(8))
def test_every_corpus_match_gives_one_result_with_its_score_and_winner(shared, part, monkeypatch):
    monkeypatch.setattr("rlprob.forecast.live.shipped_model", LiveModel)  # far quicker
    tool = recording_tool(shared)
    for match in corpus_matches(shared)[part::8]:
        (record,) = records_from(corpus_messages(shared, match), started_at=START)
        found = (list(record.result.score), record.result.winner, record.info.team)
        assert found == (match["final"], tool.winner(match), tool.viewer(match)["team"]), match[
            "id"
        ]
        assert record.result.ending == "played" or not match["complete"], match["id"]


@pytest.mark.parametrize("form", ["bin", "jsonl"])
def test_the_real_players_capture(shared, form):
    messages = read_recording(shared / "data" / "captures" / f"player.{form}")
    (record,) = records_from(messages, started_at=START)
    info = record.info
    assert (info.mode, info.team, info.local_seat, info.spectating) == ("1v1", 0, 0, False)
    assert (record.result.score, record.curve[-1].played) == ((0, 1), 300 - 74)
    assert (count(record, ev.Goal), count(record, ev.Touch)) == (0, 2)


@pytest.mark.parametrize("form", ["bin", "jsonl"])
def test_the_real_spectators_capture(shared, form):
    messages = read_recording(shared / "data" / "captures" / f"spectator.{form}")
    (record,) = records_from(messages, started_at=START)
    assert (record.info.spectating, record.info.team) == (True, 0)
    assert (record.result.score, record.curve[-1].played) == ((1, 0), 300 - 164)
    assert (count(record, ev.Goal), count(record, ev.Touch), count(record, ev.Stat)) == (1, 7, 2)


def edited(story, score):
    story.score = list(score)
    story.state()
    return story


def goals_shown(story):
    return [team for _, team in run(new_pipeline(), story.sent)[-1].goals]


def test_a_goal_that_an_admin_takes_off_goes_with_its_swing_and_its_story():
    story = Story(playlist=6).start().score_for(0).score_for(1)
    story.goal(story.blue[0])
    assert run(new_pipeline(), story.sent)[-1].swing > 0
    now = run(new_pipeline(), edited(story, (1, 1)).sent)[-1]
    assert ([team for _, team in now.goals], now.swing, now.story) == ([0, 1], None, None)
    story.countdown()
    assert goals_shown(story.kick_off().score_for(0)) == [0, 1, 0]


def test_an_edit_takes_off_only_what_it_lowers_and_can_be_undone():
    story = Story(playlist=6).join_late(200, (2, 1)).run_to(190).score_for(1).score_for(0)
    assert goals_shown(edited(story, (5, 2))) == [1, 0]
    assert goals_shown(edited(story, (3, 1))) == [0]
    assert goals_shown(edited(story, (0, 0))) == []
    assert goals_shown(edited(story, (3, 2))) == [1, 0]
