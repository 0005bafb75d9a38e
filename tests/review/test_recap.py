from rlprob.review.match_review import review_match
from rlprob.review.recap import recap_of
from tests.support.story import Story


def turning_point(story, winner):
    [record] = story.finish(winner).records()
    return recap_of(review_match(record), record).turning_point


def after_an_edit_to(score):
    story = Story(playlist=6).start().score_for(1)
    story.score = score
    story.state()
    return story


def test_the_turning_point_is_counted_among_the_goals_that_stand():
    turn = turning_point(after_an_edit_to([0, 0]).run_to(250).score_for(0), winner=0)
    assert (turn.goal, turn.score) == (0, (1, 0))


def test_a_goal_that_was_taken_off_is_no_turning_point():
    assert turning_point(after_an_edit_to([0, 0]), winner=1) is None
