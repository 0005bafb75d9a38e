import pytest

from rlprob.match import events as ev
from rlprob.match.roster import MAX_SEATS
from rlprob.match.router import MatchRouter
from rlprob.simulator.wire import Driver
from tests.support.story import Story


@pytest.mark.parametrize("side", [0, 1])
def test_the_camera_gives_the_local_player(side):
    info = Story(side=side).start().info()
    assert (info.team, info.local_seat, info.spectating) == (side, 2 * side, False)


def test_car_fields_give_the_side_when_the_camera_says_nothing():
    story = Story(side=1)
    story.state(Target=None)
    assert (story.info().team, story.info().local_seat) == (1, None)


def test_the_camera_in_a_replay_or_for_a_moment_does_not_change_the_player():
    story = Story().start().run_to(295)
    story.state(Target=story.blue[1].ref)
    story.goal(story.orange[0])
    story.replay = True
    for _ in range(50):
        story.state(Target=story.orange[0].ref)
    assert {lineup.info.local_seat for lineup in story.of(ev.Lineup)} == {0}


def test_the_logs_account_beats_the_camera():
    router = MatchRouter(account=lambda: "Steam|11|0")
    assert Story().start().follow(router)[0].info.local_seat == 1


def test_a_spectator_has_no_seat_even_when_following_a_car():
    story = Story(side=None)
    story.state(Target=story.orange[0].ref)
    info = story.info()
    assert (info.spectating, info.team, info.account) == (True, 0, "")


def test_two_players_with_one_name_are_told_apart():
    story = Story(side=1)
    for driver in story.drivers:
        driver.name = "Twin"
    story.start()
    for driver in story.drivers:
        story.hit(driver)
    assert [touch.seat for touch in story.of(ev.Touch)] == [0, 0, 1, 2, 3]
    assert story.info().account == "Epic|20|0"


def test_players_keep_their_seats_when_shortcuts_change_or_clash():
    story = Story().start()
    story.blue[1].shortcut = story.blue[0].shortcut
    story.drivers.reverse()
    story.state()
    story.hit(story.blue[1])
    assert story.of(ev.Touch)[-1].seat == 1


def test_bots_share_an_id_and_replace_leavers():
    story = Story(playlist=2).start()
    for n, leaver in enumerate(story.orange):
        story.leave(leaver)
        story.drivers.append(Driver(f"Bot {n}", "Unknown|0|0", 1, 5 + n))
        story.state()
    story.hit(story.drivers[-1])
    info = story.info()
    assert [(p.bot, p.present) for p in info.players[2:]] == [(False, False)] * 2 + [
        (True, True)
    ] * 2
    assert info.headcount(1) == 2
    assert story.of(ev.Touch)[-1].seat == 5


def test_a_leaver_leaves_the_side_short_but_not_the_mode():
    story = Story(playlist=6).start()
    story.leave(story.blue[1])
    story.leave(story.orange[1])
    info = story.info()
    assert (info.mode, info.headcount(0), len(info.starters(0))) == ("2v2", 1, 2)


def test_a_split_screen_guest_has_a_seat_of_their_own():
    story = Story()
    story.blue[1].id = "Steam|10|1"
    assert len(story.start().info().players) == 4


def test_someone_who_leaves_before_kickoff_is_forgotten():
    story = Story(playlist=6)
    story.create()
    story.leave(story.blue[1])
    story.leave(story.orange[1])
    story.initialise()
    info = story.kick_off().info()
    assert (info.mode, [player.seat for player in info.players]) == ("1v1", [0, 1])


def test_a_late_join_is_built_from_states_as_the_roster_fills():
    story = Story(playlist=2, side=1)
    everyone, story.drivers, guid = story.drivers, [], story.guid
    story.guid = ""
    story.release()
    story.send("ClockUpdatedSeconds", TimeSeconds=300, bOvertime=False)
    story.guid, story.score, story.ball_team = guid, [2, 1], 0
    story.tick(143)
    story.send("MatchCreated")
    story.me.team = 0
    story.drivers = [story.me]
    story.state()
    story.me.team, story.drivers = 1, everyone
    story.state()
    story.hit(story.blue[0])
    info = story.info()
    assert (info.late_join, info.team, info.headcount(0), info.headcount(1)) == (True, 1, 2, 2)
    assert [(board.score, board.clock) for board in story.of(ev.Board)] == [((2, 1), 143)]
    assert (story.of(ev.Goal), len(story.of(ev.Touch))) == ([], 1)


def test_endless_new_players_do_not_grow_the_roster():
    story = Story().start()
    for n in range(200):
        story.drivers[-1] = Driver("New", f"Steam|9{n}|0", 1)
        story.state()
    assert len(story.info().players) == MAX_SEATS


def test_a_bot_that_overlaps_with_a_leaver_does_not_change_the_mode():
    story = Story(playlist=None).start()
    story.drivers.append(Driver("Bot", "Unknown|0|0", 1, 7))
    story.state()
    story.hit(story.blue[0])
    assert story.info().mode == "2v2"


def test_a_leaver_is_remembered_although_no_touch_was_seen():
    story = Story(side=1)
    story.clock = 200
    story.state()
    story.leave(story.me)
    assert (story.info().team, len(story.info().players)) == (1, 4)


def test_car_fields_outvote_a_camera_that_began_on_an_opponent():
    story = Story(1, side=1)
    story.state(Target=story.blue[0].ref)
    for row in story.sent[-1][2]["Players"]:
        row.pop("bHasCar", None)
    for _ in range(3):
        story.state(Target=None)
    assert [lineup.info.team for lineup in story.of(ev.Lineup)] == [0, 1]
