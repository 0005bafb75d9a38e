"""Fitting "played like", and checking it on sources that the fit never saw.

Nobody knows the rank that a player truly played at. An estimate of it should at least say more than
the MMR about what happens next, so one from a match's first half is fitted to, and tried on, who
scores each goal of the second.
"""

import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import click
import msgspec
import numpy as np
from scipy.special import expit, logit

from rlprob.arrays import Array
from rlprob.files import write_atomically
from rlprob.fitting.corpus import CorpusMatch
from rlprob.forecast import score_clock
from rlprob.forecast.factors import RATING_NOISE
from rlprob.forecast.prematch import MMR_SLOPE
from rlprob.learning.logistic import fit_logistic, log_losses
from rlprob.match import events as ev
from rlprob.match.pitch import attack_sign
from rlprob.review.estimate import (
    LEAST_SECONDS,
    MODEL_FILE,
    Driving,
    PlayedLikeModel,
    Trait,
    driving_of,
)

_EVERY = 5  # of the track's moments: means need no more
_FOLDS = 5
_LEAST_SOURCES, _LEAST_RATED, _LEAST_GOALS = 3, 50, 300
_PRIOR_SHARE = 0.2  # of the way from the known MMR to the one that the driving alone suggests
_NINETY = 1.645
_SMALL_GAP = 50.0


class Driver(NamedTuple):
    team: int
    mmr: float | None
    first_half: Driving
    second_half: Driving


class Halved(NamedTuple):
    """A match in halves. `later_goals` are the teams that scored in the second, if it is fair."""

    source: str
    mode: ev.Mode
    drivers: tuple[Driver, ...]
    later_goals: tuple[int, ...]


class EstimateCheck(NamedTuple):
    """`gain` is the log loss saved on a goal, over the known MMR alone. `error` is by match."""

    goals: int
    gain: float
    error: float


def refit_estimate(corpus: Sequence[CorpusMatch], folder: Path) -> None:
    """Write the model into `folder`. With too few MMRs, the file that is there stays."""
    matches = [each for match in corpus if (each := halved(match))]
    if not _enough(matches):
        click.echo(
            f"Played like: not refitted. It needs {_LEAST_RATED} players with an MMR from "
            f"{_LEAST_SOURCES} sources, and {_LEAST_GOALS} goals."
        )
        return
    model = fit_estimate(matches)
    write_atomically(folder / MODEL_FILE, msgspec.json.format(msgspec.json.encode(model)) + b"\n")
    for modes, check in check_estimate(matches).items():
        click.echo(
            f"Played like, {modes}, {check.goals} later goals of held-out sources: log loss "
            f"{check.gain:+.4f} ± {check.error:.4f} better than by the known MMR alone"
        )


def halved(match: CorpusMatch) -> Halved | None:
    """`None` unless every player drove through both halves."""
    if match.track is None or not len(match.track.t):
        return None
    players = match.info.players
    samples = match.track.samples([player.seat for player in players], _EVERY)
    middle = len(samples) // 2
    first, second = (
        driving_of(half, LEAST_SECONDS / 2) for half in (samples[:middle], samples[middle:])
    )
    if not len(first) == len(second) == len(players):
        return None
    goals = (e.team for e in match.events if isinstance(e, ev.Goal) and e.t > samples[middle].t)
    return Halved(
        match.source,
        match.info.mode,
        tuple(Driver(p.team, match.mmrs[p.seat], first[p.seat], second[p.seat]) for p in players),
        tuple(goals) if match.fair else (),
    )


def fit_estimate(matches: Sequence[Halved]) -> PlayedLikeModel:
    """Each trait counts as far as it tells ranks apart. The goals say how much they all count."""
    traits = _usual_traits(matches)
    telling = np.array([trait.per_mmr / trait.spread**2 for trait in traits])
    as_mmr = telling / (telling @ [trait.per_mmr for trait in traits])
    rows = [(*_gaps(match, traits), team == 0) for match in matches for team in match.later_goals]
    known, surplus, blue_scored = (np.array(column, float) for column in zip(*rows, strict=True))
    (share,), _ = fit_logistic(
        (surplus @ as_mmr)[:, None], blue_scored, np.zeros(1), np.eye(1) * _PRIOR_SHARE, known
    )
    worths = max(share, 0.0) * as_mmr
    # A match's two halves differ by twice the chance that the whole of it holds.
    halves = [np.subtract(d.first_half, d.second_half) for m in matches for d in m.drivers]
    chance = float(np.std(np.array(halves) @ worths)) / 2
    return PlayedLikeModel(
        traits=tuple(
            msgspec.structs.replace(trait, worth=_rounded(worth))
            for trait, worth in zip(traits, worths, strict=True)
        ),
        margin=round(_NINETY * math.hypot(chance, RATING_NOISE)),
    )


def check_estimate(matches: Sequence[Halved]) -> dict[str, EstimateCheck]:
    gains: dict[str, list[Array]] = {"1v1": [], "2v2 and 3v3": [], "all modes": []}
    by_size = [source for source, _ in Counter(match.source for match in matches).most_common()]
    for fold in range(_FOLDS):
        unseen = set(by_size[fold::_FOLDS])
        seen = [match for match in matches if match.source not in unseen]
        if not (any(m.later_goals for m in seen) and any(d.mmr for m in seen for d in m.drivers)):
            continue
        traits = fit_estimate(seen).traits
        for match in matches:
            if match.source in unseen and match.later_goals:
                known, surplus = _gaps(match, traits)
                estimated = known + surplus @ [trait.worth for trait in traits]
                blue_scored = 1.0 - np.array(match.later_goals)
                before, after = (log_losses(np.array(x), blue_scored) for x in (known, estimated))
                for group in ("1v1" if match.mode == "1v1" else "2v2 and 3v3", "all modes"):
                    gains[group].append(before - after)
    return {group: _summarised(each) for group, each in gains.items() if each}


def _summarised(by_match: Sequence[Array]) -> EstimateCheck:
    gains = np.concatenate(by_match)
    scatter = np.linalg.norm([(each - gains.mean()).sum() for each in by_match])
    return EstimateCheck(len(gains), float(gains.mean()), float(scatter) / len(gains))


def _enough(matches: Sequence[Halved]) -> bool:
    sources = [match.source for match in matches for driver in match.drivers if driver.mmr]
    goals = sum(len(match.later_goals) for match in matches)
    rated = len(sources) >= _LEAST_RATED and len(set(sources)) >= _LEAST_SOURCES
    return rated and goals >= _LEAST_GOALS


def _usual_traits(matches: Sequence[Halved]) -> tuple[Trait, ...]:
    """A source counts for the root of its size, as its players are alike."""
    rated = [(match, driver) for match in matches for driver in match.drivers if driver.mmr]
    sizes = Counter(match.source for match, _ in rated)
    root_weights = np.array([[sizes[match.source] ** -0.25] for match, _ in rated])
    design = np.array([(1.0, driver.mmr, match.mode == "1v1") for match, driver in rated], float)
    driving = np.array([np.add(d.first_half, d.second_half) / 2 for _, d in rated])
    lines = np.linalg.lstsq(design * root_weights, driving * root_weights)[0]
    spreads = np.std(driving - design @ lines, axis=0) + 1e-9
    return tuple(
        Trait(
            usual=_rounded(usual),
            per_mmr=_rounded(per_mmr),
            in_duels=_rounded(in_duels),
            spread=_rounded(spread),
            worth=0.0,
        )
        for usual, per_mmr, in_duels, spread in zip(*lines, spreads, strict=True)
    )


def _gaps(match: Halved, traits: Sequence[Trait]) -> tuple[float, Array]:
    """Blue's edge in known MMR, and in each trait of the first half, as log-odds of a goal."""
    known = [driver.mmr for driver in match.drivers if driver.mmr]
    # Like is matched with like. In a lobby of unknown rank any one figure cancels out.
    level = float(np.mean(known)) if known else 1000.0
    edge = np.zeros(1 + len(traits))
    for driver in match.drivers:
        mmr = driver.mmr or level
        pairs = zip(traits, driver.first_half, strict=True)
        row = [mmr, *(trait.surplus(value, mmr, match.mode) for trait, value in pairs)]
        size = sum(each.team == driver.team for each in match.drivers)
        edge += attack_sign(driver.team) * np.array(row) / size
    edge *= _goal_odds_per_mmr(match.mode)
    return float(edge[0]), edge[1:]


def _goal_odds_per_mmr(mode: ev.Mode) -> float:
    win = float(expit(MMR_SLOPE * _SMALL_GAP))
    return float(logit(score_clock.solve_share(score_clock.goal_rate(mode), win))) / _SMALL_GAP


def _rounded(value: float) -> float:
    return float(f"{value:.4g}")
