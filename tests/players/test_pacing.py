import math

from rlprob.players.pacing import BLOCKED, RATE_LIMITED, SITE_FAULT, Pacing, Timing


def test_faults_double_the_wait_up_to_a_ceiling_until_an_answer():
    pacing, waits = Pacing(Timing()), []
    for _ in range(10):
        pacing.failed("profile", 0)
        waits.append(pacing.opens_at("profile"))
    assert waits == [1, 2, 4, 8, 16, 32, 64, 128, 180, 180]
    assert (pacing.opens_at("history"), pacing.notice(0)) == (180, SITE_FAULT)
    pacing.answered("profile")
    assert (pacing.opens_at("profile"), pacing.notice(0)) == (-math.inf, None)


def test_failing_sessions_do_not_delay_profiles():
    pacing = Pacing(Timing())
    pacing.failed("sessions", 0)
    assert (pacing.opens_at("sessions"), pacing.opens_at("profile")) == (1, -math.inf)


def test_the_player_can_lift_a_block_but_not_a_pause():
    pacing = Pacing(Timing())
    pacing.pause(60)
    pacing.pause(30)
    pacing.blocked = True
    assert (pacing.opens_at("profile"), pacing.notice(0)) == (math.inf, BLOCKED)
    pacing.forgive()
    assert (pacing.opens_at("profile"), pacing.notice(0)) == (60, RATE_LIMITED)
    assert pacing.notice(60) is None
