"""The Why list and the labels in plain words."""

from rlprob.forecast.types import Label, Reason
from rlprob.text import Text, say

FACTOR_NAMES: dict[str, Text] = {
    "mmr_gap": say("MMR gap"),
    "peak_distance": say("distance from peak"),
    "games_played": say("games this season"),
    "goals": say("goals per game"),
    "saves": say("saves per game"),
    "shot_accuracy": say("shot accuracy"),
    "form": say("recent form"),
    "mmr_trend": say("MMR trend"),
    "fatigue": say("fatigue"),
    "best_player": say("best player"),
    "team_spread": say("skill spread"),
    "personal_bias": say("your track record"),
    "time_of_day": say("time of day"),
    "score_and_clock": say("score and clock"),
    "short_handed": say("missing player"),
    "match_stats": say("match so far"),
    "chances": say("goal chances"),
}

# The most pressing first.
LABELS: dict[Label, Text] = {
    "short_handed": say("Short-handed"),
    "opponents_short_handed": say("Opponents short-handed"),
    "late_join": say("Joined late"),
    "spectating": say("Spectating"),
    "assumes_standard_rules": say("Assumes standard rules"),
    "unknown_players": say("Some players unknown"),
    "no_lookups": say("No player look-ups"),
}

# (when it helps us, when it helps them)
_BY_SIDE: dict[str, tuple[Text, Text]] = {
    "best_player": (say("your best player"), say("their best player")),
    "short_handed": (say("they are a player short"), say("you are a player short")),
    "chances": (say("your chances"), say("their chances")),
}


def factor_text(reason: Reason) -> Text:
    """The words to show beside a reason's points."""
    if reason.factor in _BY_SIDE and reason.points:
        return _BY_SIDE[reason.factor][reason.points < 0]
    # A match stored by a later version may name a factor that this one lacks.
    return FACTOR_NAMES.get(reason.factor, say("other factors"))
