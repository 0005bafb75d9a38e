"""The corpus of real matches as records, for fitting and measuring the review."""

from collections import Counter
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rlprob.fitting.corpus import read_corpus
from rlprob.forecast.types import Prematch
from rlprob.learning.examples import Example
from rlprob.match import events as ev
from rlprob.match.lobby import Lobby
from rlprob.pipeline.record import MatchRecord


class CorpusMatch(Struct, frozen=True):
    """`mmrs` are by seat. The forecast is told none of them, so that they can check an estimate.

    A match that is not `fair` was picked for its result, or has none.
    """

    record: MatchRecord
    source: str
    fair: bool
    mmrs: tuple[float | None, ...]


class _Player(Struct):
    mmr: float | None = None


class _Line(Struct):
    players: list[_Player]


def corpus_matches(path: Path) -> list[CorpusMatch]:
    examples = read_corpus(path)
    lines = [line for line in path.read_bytes().splitlines() if line.strip()]
    return [
        CorpusMatch(
            _record(example),
            example.source,
            example.winner is not None,
            tuple(player.mmr or None for player in msgspec.json.decode(line, type=_Line).players),
        )
        for example, line in zip(examples, lines, strict=True)
    ]


def _record(example: Example) -> MatchRecord:
    events, ended = example.events, example.events[-1]
    assert isinstance(ended, ev.Ended)
    goals = Counter(e.scorer for e in events if isinstance(e, ev.Goal))
    saves = Counter(e.seat for e in events if isinstance(e, ev.Stat) and "save" in e.kind)
    totals = tuple(
        ev.Totals(goals=goals[p.seat], saves=saves[p.seat]) for p in example.info.players
    )
    return MatchRecord(
        info=example.info,
        source="replay",
        ended_at=0.0,
        result=replace(ended, totals=totals),
        lobby=Lobby(started_at=0.0),
        prematch=Prematch(0.5, (0.5, 0.5)),
        events=events,
    )
