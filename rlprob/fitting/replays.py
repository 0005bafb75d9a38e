"""Read a folder of replays as the matches of a corpus, for someone who does not have ours."""

import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from rlprob.engine.importing import replays_in
from rlprob.engine.replay_record import NO_MATCH, other_mode_of, played_match
from rlprob.errors import RlprobError, reading
from rlprob.fitting.corpus import CorpusMatch
from rlprob.fitting.track import NO_CAR, Track
from rlprob.match.sampler import sample_time
from rlprob.recordings.replay_file import read_replay
from rlprob.recordings.replay_messages import seats_in
from rlprob.recordings.replay_types import Motion, Replay


def read_replays(folder: Path, tell: Callable[[str], None]) -> list[CorpusMatch]:
    """Each standard match once, with its first subfolder as its source. `tell` gets refusals."""
    if not folder.is_dir():
        raise RlprobError(f"{folder} is not a folder. Give one that holds .replay files.")
    matches: dict[str, CorpusMatch] = {}
    for path in replays_in(folder):
        name = path.relative_to(folder)
        source = name.parts[0] if name.parent.parts else folder.resolve().name
        try:
            with reading(path):
                replay = read_replay(path)
            if replay.id not in matches:
                matches[replay.id] = _match(replay, source)
        except RlprobError as error:
            tell(f"Skipped {name}: {error}")
    return list(matches.values())


def _match(replay: Replay, source: str) -> CorpusMatch:
    if reason := other_mode_of(replay):
        raise RlprobError(reason)
    record = played_match(replay, started_at=time.time(), account="")
    if record is None or record.result is None or not record.samples:
        raise RlprobError(NO_MATCH)
    seats, players = seats_in(replay, record.info), record.info.players
    known = {
        seat: player.mmr
        for seat, player in zip(seats, replay.players, strict=True)
        if seat is not None and player.mmr
    }
    return CorpusMatch(
        id=replay.id,
        events=record.events,
        winner=record.result.winner,
        level=sum(known.values()) / len(known) if known else None,
        source=source,
        mmrs=tuple(known.get(player.seat) for player in players),
        track=_track(replay.motion, seats, len(players)),
    )


def _track(motion: Motion, seats: list[int | None], width: int) -> Track:
    """`seats` are by the replay's players, and `width` is how many seats there are."""
    ball, cars = motion.ball, motion.cars
    seat = np.array([-1 if each is None else each for each in seats])[cars["player"]]
    cars, seat = cars[seat >= 0], seat[seat >= 0]

    def by_seat(name: str, missing: int = 0) -> NDArray[np.int16]:
        table = np.full((len(ball), width, *cars[name].shape[1:]), missing, np.int16)
        table[cars["moment"], seat] = cars[name]
        return table

    return Track(
        t=np.array([sample_time(t) for t in ball["t"].tolist()]),
        ball_speed=ball["speed"].copy(),
        car_speed=by_seat("speed").round(-1),  # as a sample has it
        boost=by_seat("boost"),
        flags=by_seat("flags", NO_CAR),
        ball=ball["at"].astype(np.float32),
        ball_velocity=ball["velocity"].astype(np.float32),
        cars=by_seat("at").astype(np.float32),
    )
