import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rlprob.forecast.types import Prematch, Reason, Standout
from rlprob.forecast.why import FACTOR_NAMES
from rlprob.match.events import MatchInfo
from rlprob.match.playlists import NO_NUMBER
from rlprob.pipeline.snapshot import PodiumCard, Snapshot, Status
from rlprob.scene.compose import Attention, compose
from rlprob.scene.types import Graph, Hints, Players, Scene, Summary, TextCard, Why
from rlprob.settings import Settings
from rlprob.text import Text, say
from rlprob.ui.i18n import set_language
from rlprob.ui.overlay.sample import SAMPLE
from tests.support.snapshots import SESSION, kickoff, lobby, moment, podium


def scene(snapshot, why=None, announcing=False, pressure=0, **settings):
    now = Attention(why=why, announcing=announcing, pressure=pressure)
    return compose(snapshot, Settings(**settings), now)


def kinds(shown):
    return [type(card) for card in shown.cards]


def test_while_the_ball_is_live_there_is_only_the_number_and_the_bar():
    shown = scene(moment(notices=(Text("Disk full"),)), announcing=True)
    assert (shown.headline.percent, shown.headline.swing, shown.cards) == (76, None, ())


@pytest.mark.parametrize("phase", ["goal", "replay", "countdown"])
def test_a_goal_adds_its_swing_and_the_graph(phase):
    shown = scene(moment(phase, swing=-21.6))
    assert shown.headline.swing == -22
    (graph,) = shown.cards
    assert graph.detail == "2–1"
    assert graph.goals == ((48, False), (111, True), (172, True))


def test_orange_sees_the_score_and_goals_from_its_own_side():
    (graph,) = scene(moment("goal", team=1)).cards
    assert graph.detail == "1–2"
    assert graph.goals == ((48, True), (111, False), (172, False))


def test_before_kickoff_it_gives_the_interval_the_reasons_and_the_lobby():
    why, _, roster = scene(kickoff()).cards
    assert why.title == "Why 57% (52–62)"
    assert why.reasons == (("MMR gap", 5), ("Recent form", 3), ("Their best player", -1))
    assert [
        (heading, [(row.name, row.rank, row.mmr, row.facts) for row in rows])
        for heading, rows in roster.sides
    ] == [
        (
            "Your team",
            [
                ("Nova", "Champion I", "1180", ""),
                ("Kestrel", "Champion I", "1157", "together 12–7"),
            ],
        ),
        (
            "Opponents",
            [
                ("Drift", "Diamond III", "1134", ""),
                ("Halcyon", "Diamond III", "1111", "against 1–2 · few games"),
            ],
        ),
    ]


@given(st.lists(st.floats(-2.9, 2.9), min_size=1, max_size=len(FACTOR_NAMES)))
def test_the_reasons_as_shown_add_up_to_the_number_as_shown(points):
    why = tuple(map(Reason, FACTOR_NAMES, points))
    shown = scene(moment(win=0.5 + sum(points) / 100, why=why), why=True)
    reasons = shown.cards[0].reasons
    assert 50 + sum(points for _, points in reasons) == shown.headline.percent
    assert len(reasons) <= 6


@pytest.mark.parametrize(("win", "shown"), [(0, 1), (0.004, 1), (0.996, 99), (1, 99)])
def test_no_match_is_decided_before_it_ends(win, shown):
    expanded = scene(moment(win=win), why=True)
    assert expanded.headline.percent == shown
    assert expanded.headline.caption == "Win chance"
    assert expanded.cards[0].title in ("Why 1% (1–5)", "Why 99% (95–99)")


def test_calm_keeps_the_touches_off_the_number_the_cue_the_reasons_and_the_graph():
    why = (Reason("score_and_clock", 10), Reason("chances", 20))
    shot = moment(win=0.8, calm_win=0.6, why=why, words={"score_and_clock": Text("up 1–0")})
    calm = scene(shot, why=True, pressure=3, calm=True)
    assert (calm.headline.percent, calm.headline.pressure) == (60, 0)
    assert calm.cards[0].reasons == (("Up 1–0", 10),)
    assert calm.cards[0].title == "Why 60% (55–65)"
    (graph,) = scene(shot, calm=True, layout="full").cards
    assert {percent for played, percent in graph.points if played < 48} == {57}


@pytest.mark.parametrize(("pressure", "word"), [(2, "Attacking"), (-1, "Defending"), (0, "")])
def test_pressure_has_a_word_as_well_as_a_colour(pressure, word):
    headline = scene(moment(), pressure=pressure).headline
    assert (headline.pressure, headline.note) == (pressure, word)


@pytest.mark.parametrize("layout", ["number", "bar", "full"])
def test_a_short_handed_team_is_labelled_during_play(layout):
    headline = scene(moment(labels=("no_lookups", "short_handed")), layout=layout).headline
    assert (headline.note, headline.caveat) == ("Short-handed", True)


def test_other_labels_wait_for_a_stoppage_and_are_all_listed_under_why():
    labels = ("no_lookups", "late_join")
    assert scene(moment(labels=labels)).headline.note == ""
    assert scene(moment("goal", labels=labels)).headline.note == "Joined late"
    why = scene(kickoff(labels=labels)).cards[0]
    assert (why.footnote, why.aside) == ("Joined late", "No player look-ups")


@pytest.mark.parametrize("phase", ["goal", "replay", "countdown"])
def test_that_there_are_no_look_ups_is_said_at_kickoff_and_on_request_but_not_at_goals(phase):
    goal = moment(phase, labels=("no_lookups",))
    assert "look-ups" not in repr(scene(goal, why_in_replays=True))
    assert scene(goal, why=True).cards[0].aside == "No player look-ups"


def unknown_kickoff(playlist=11, **changes):
    rows = [replace(row, rank=None, mmr=1147 if row.local else None) for row in lobby()]
    rows[-1] = replace(rows[-1], facts=(), note="Ask <b>Drift</b>: fakes\nkickoffs")
    even = {"win": 0.5, "why": (Reason("mmr_gap", 0), Reason("score_and_clock", 0))}
    now = moment("prematch", labels=("no_lookups",), rows=tuple(rows), **even | changes)
    return replace(now, info=MatchInfo("m", "2v2", playlist), session=SESSION)


def test_with_nothing_looked_up_the_kickoff_gives_the_rank_tonight_and_the_players_met():
    why, rank, tonight, met = scene(unknown_kickoff()).cards
    assert (why.verdict, why.reasons) == ("Matchmaking made it even", ())
    assert (rank.title, rank.figure, rank.progress) == ("Champion I, Div. III", "1147", 0.6)
    assert rank.lines == ("Champion II in 48 MMR: about 6 wins",)
    assert (tonight.figure, tonight.lines) == (
        "5 W – 2 L",
        ("3 wins in a row · +27 MMR in 2v2 so far",),
    )
    assert [(row.name, row.facts, row.note) for _, rows in met.sides for row in rows] == [
        ("Kestrel", "together 12–7", ""),
        ("Halcyon", "against 1–2", "Ask <b>Drift</b>: fakes kickoffs"),
    ]


def test_a_private_match_was_not_matchmade_and_only_ranked_has_a_rank():
    why, tonight, _ = scene(unknown_kickoff(playlist=6, ranked=False)).cards
    assert (why.verdict, tonight.title) == ("Even, until the play says otherwise", "Tonight")


def test_a_rank_from_the_site_is_never_contradicted():
    rows = tuple(replace(row, rank="Diamond III") for row in lobby())
    assert kinds(scene(kickoff(rows=rows))) == [Why, Players]


def test_look_ups_that_are_under_way_are_not_called_off():
    assert (
        scene(replace(unknown_kickoff(), looking_up=True)).cards[0].aside == "Looking players up…"
    )


def test_what_stands_out_unproved_has_its_values_and_no_points():
    standouts = (Standout("form", 0.4, -0.2), Standout("goals", 1.44, 0.8))
    why = scene(replace(kickoff(), prematch=Prematch(0.57, (0, 1), unproved=standouts))).cards[0]
    assert why.unproved[1:] == (("Wins, last 10", "7", "4"), ("Goals per game", "1.4", "0.8"))
    assert why.reasons == scene(kickoff()).cards[0].reasons


def test_during_play_a_touch_moves_only_the_last_row():
    def rows(chances):
        steady = (Reason("mmr_gap", 2.4), Reason("score_and_clock", 0), Reason("match_stats", 1.4))
        now = moment(
            win=0.538 + chances / 100, calm_win=0.538, why=(*steady, Reason("chances", chances))
        )
        return scene(now, why=True).cards[0].reasons

    seen = [rows(tenths / 10) for tenths in range(-200, 200, 3)]
    assert len({each[:-1] for each in seen}) == 1
    assert {len(each) for each in seen} == {4}


def test_the_sample_has_words_for_all_its_reasons():
    assert scene(SAMPLE, why=True).cards[1].reasons == (("MMR gap", 4), ("Up 2–1, 2:08 left", 22))


@pytest.mark.parametrize(
    ("layout", "cards"),
    [
        ("number", [[], [], []]),
        ("bar", [[Why, Summary, Players], [], [Graph]]),
        ("full", [[Why, Summary, Players], [Graph], [Graph]]),
    ],
)
def test_layouts(layout, cards):
    moments = (kickoff(), moment(), moment("goal"))
    assert [kinds(scene(each, layout=layout)) for each in moments] == cards


def test_during_play_the_graph_changes_with_the_clock_and_not_with_every_touch():
    assert scene(moment(win=0.6), layout="full").cards == scene(moment(), layout="full").cards
    assert scene(moment("goal", 0.6)).cards != scene(moment("goal")).cards


@pytest.mark.parametrize(
    ("show", "visible"),
    [("always", [1, 1, 1, 1]), ("stoppages", [1, 0, 1, 1]), ("after", [0, 0, 0, 1])],
)
def test_when_it_shows(show, visible):
    moments = (kickoff(), moment(), moment("replay"), podium())
    assert [scene(each, show=show, why_in_replays=True) != Scene() for each in moments] == visible
    assert Why in kinds(scene(moment(), why=True, show=show))


def test_why_can_open_by_itself_in_goal_replays():
    assert Why in kinds(scene(moment("replay"), why_in_replays=True))
    assert Why not in kinds(scene(moment("replay")))
    assert Why not in kinds(scene(moment("countdown"), why_in_replays=True))


def test_far_behind_it_can_show_what_the_next_goal_would_make_it():
    behind = moment("goal", 0.06, score=(0, 2), win_after_goal=0.24, swing=-15)
    headline = scene(behind, next_goal_when_behind=True).headline
    assert (headline.percent, headline.caption, headline.swing) == (24, "If you score next", None)
    compact = scene(behind, next_goal_when_behind=True, layout="number").headline
    assert (compact.note, compact.caveat) == ("If you score next", True)
    assert scene(behind).headline.percent == 6


@pytest.mark.parametrize("forecast", [{"score": (1, 1)}, {"score": (0, 1), "calm_win": 0.3}])
def test_neither_an_underdog_at_a_tie_nor_one_shot_against_is_far_behind(forecast):
    assert scene(moment(win=0.1, **forecast), next_goal_when_behind=True).headline.percent == 10


def test_hidden_names_are_nowhere_in_the_scene():
    shown = scene(kickoff(), hide_names=True)
    both = repr((shown, scene(unknown_kickoff(), hide_names=True)))
    assert not any(row.player.name in both for row in lobby())
    assert "fakes" not in both
    assert [row.name for row in shown.cards[-1].sides[0][1]] == ["You", "Player 2"]


def test_a_name_keeps_its_markup_as_text_and_loses_its_line_breaks():
    names = ("<b>x</b>", "{0} %s", "a\nb\u202ec", "ロケット")
    sides = scene(kickoff(rows=lobby(names))).cards[-1].sides
    assert [row.name for _, rows in sides for row in rows] == [*names[:2], "a bc", names[3]]


@pytest.mark.parametrize(
    ("ending", "caption", "note"),
    [
        ({}, "Victory", "54% at kickoff"),
        ({"winner": 1, "ending": "forfeit"}, "Defeat", "By forfeit"),
        ({"winner": None, "ending": "left", "ranked": False}, "You left", "54% at kickoff"),
        ({"winner": None, "ending": "left", "ranked": True}, "You left", "Counts as a loss"),
        ({"winner": None, "ending": "void"}, "No result", "54% at kickoff"),
        ({"winner": 1, "labels": ("spectating",)}, "Orange wins", "46% at kickoff"),
    ],
)
def test_the_result_takes_the_place_of_the_number(ending, caption, note):
    headline = scene(podium(**ending)).headline
    assert (headline.score, headline.caption, headline.note) == ("2–1", caption, note)


def test_the_podium_has_the_card_and_the_session():
    _, session, card, _ = scene(podium()).cards
    assert (card.figure, card.lines) == ("87%", ("Best moment: Your goal at 2:08 (+24%)",))
    assert session.figure == "5 W – 2 L"
    assert session.lines == (
        "Won 5, expected 3.8",
        "3 wins in a row",
        "+27 MMR in 2v2 before this match",
    )


def test_a_matchs_own_mmr_comes_with_the_next_queue():
    known = replace(SESSION, mmr_change={"2v2": 18.0}, match_mmr_changes={"sample": -9.0})
    shown = scene(replace(podium(winner=1), session=known))
    assert (shown.headline.caption, shown.headline.note) == ("Defeat", "−9 MMR this match")
    assert shown.cards[1].lines[-1] == "+18 MMR in 2v2 so far"


def test_an_unsure_mmr_change_is_marked_and_so_is_its_modes_total():
    changes = {"mmr_change": {"1v1": 8, "2v2": 18}, "match_mmr_changes": {"sample": -9.0}}
    session = replace(SESSION, **changes, unsure_mmr={"sample": "2v2"})
    shown = scene(replace(podium(winner=1), session=session))
    assert shown.headline.note == "≈ −9 MMR this match"
    assert shown.cards[1].lines[-1] == "+8 MMR in 1v1 so far · ≈ +18 MMR in 2v2 so far"


def test_tonights_record_waits_until_it_holds_this_match():
    stale = replace(podium(), session=replace(SESSION, match_mmr_changes={"earlier": 9.0}))
    assert "Tonight" not in repr(scene(stale))


def test_the_podium_gives_the_reviews_reason():
    card = PodiumCard(accuracy=None, best_moment=None, reason=Text("Their chances were better"))
    assert TextCard("Their chances were better") in scene(replace(podium(), card=card)).cards


def test_the_podium_card_can_be_turned_off_and_is_left_out_when_empty():
    assert kinds(scene(podium(), podium_card=False)) == [Graph, Summary]
    empty = replace(podium(), card=PodiumCard(accuracy=None, best_moment=None))
    assert kinds(scene(empty)) == [Graph, Summary, Hints]


@pytest.mark.parametrize("reason", NO_NUMBER.values())
def test_with_no_number_it_names_the_reason(reason):
    snapshot = Snapshot(status=Status("no_number", reason))
    assert scene(snapshot, announcing=True) == Scene(None, (TextCard(str(reason)),))
    assert scene(snapshot) == Scene()


def test_in_french():
    set_language("fr")
    why, _, roster = scene(kickoff()).cards
    assert why.title == "Pourquoi 57\u00a0% (52–62)"
    assert roster.sides[1][1][0].rank == "Diamant III"
    assert scene(podium()).cards[1].lines[0].endswith("3,8")


def test_the_note_says_what_is_behind_the_pressure():
    def note(happening):
        return compose(
            moment(), Settings(), Attention(pressure=2, happening=happening)
        ).headline.note

    assert (note(say("shot on target")), note(None)) == ("Shot on target", "Attacking")


def test_a_goal_is_told_in_one_line_except_in_the_smallest_layout():
    goal = replace(moment(phase="goal"), story=say("Your goal: {how}", how=say("an aerial")))
    assert scene(goal).cards[0].text == "Your goal: an aerial"
    assert scene(goal, layout="number").cards == ()


def test_a_parked_teammate_is_named_under_the_number():
    shown = scene(moment(labels=("short_handed", "idle_teammate"))).headline
    assert (shown.note, shown.caveat) == ("Teammate not moving", True)
