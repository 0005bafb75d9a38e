"""A review in brief, for the end-of-game panel on a stream."""

from rlprob.match.events import Goal
from rlprob.match.state import standing
from rlprob.pipeline.recap import Recap, RecapShot, TurningPoint
from rlprob.pipeline.record import MatchRecord
from rlprob.review.privacy import discreet
from rlprob.review.shots import shots_of
from rlprob.review.story import CurveStory
from rlprob.review.telling import Telling, tell_match
from rlprob.review.types import Review


def recap_of(review: Review, record: MatchRecord) -> Recap:
    telling = tell_match(record, review if record.info.spectating else discreet(review))
    return Recap(
        expected_goals=review.expected_goals,
        shots=tuple(
            RecapShot(team=shot.team, x=shot.x, y=shot.y, xg=shot.xg, result=shot.result)
            for shot in shots_of(review, telling.stories)
        ),
        turning_point=_turning_point(record, telling),
        unsure=review.unsure,
    )


def _turning_point(record: MatchRecord, telling: Telling) -> TurningPoint | None:
    story = telling.turning_goal
    if not (story and record.curve and record.result):
        return None
    goals = [event for event in record.events if isinstance(event, Goal)]
    goal, shown = goals[telling.stories.index(story)], standing(goals, record.result.score)
    if goal not in shown:
        return None
    return TurningPoint(
        goal=shown.index(goal),
        team=story.team,
        clock=story.clock,
        overtime=story.overtime,
        score=story.score,
        swing=story.swing,
        after=record.curve[CurveStory(record).index_at(story.t)].win,
        how=story.how,
        scorer=story.scorer,
    )
