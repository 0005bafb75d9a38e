"""Made-up players, in the shape of tracker.gg's replies. The same id gives the same player."""

import hashlib
import random
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

from rlprob.match.lobby import PlayerStats
from rlprob.players.parsing import parse_profile, with_mmr_history, with_sessions
from rlprob.players.ranks import tier_names

Json = dict[str, Any]

SEASON = 35
_DAY = 86400
_PLAYLIST_NAMES = {
    0: "Casual",
    10: "Ranked Duel 1v1",
    11: "Ranked Doubles 2v2",
    13: "Ranked Standard 3v3",
}
# (MMR, tier) where Bronze I, Champion I, Grand Champion I and Supersonic Legend roughly begin.
_DUEL_LADDER = ((100, 1), (995, 16), (1175, 19), (1346, 22))
_TEAM_LADDER = ((120, 1), (1075, 16), (1435, 19), (1860, 22))


def stand_in_stats(player_id: str, mmr: float | None, now: float) -> PlayerStats:
    """What a whole look-up of this URL id at the stand-in tracker gives, with no network."""
    player = MadeUpPlayer(player_id, mmr, now)
    stats = parse_profile(player.profile("steam"), now)
    return with_mmr_history(with_sessions(stats, player.sessions()), player.history())


class MadeUpPlayer:
    """One player's replies. `mmr` is their rating in every playlist, or is drawn from the id."""

    def __init__(self, url_id: str, mmr: float | None, now: float) -> None:
        self._url_id = url_id
        self._now = now
        self._mmr = round(self._dice("mmr").gauss(1100, 45) if mmr is None else mmr)
        self.site_id = int(hashlib.sha256(url_id.encode()).hexdigest()[:10], 16)

    def profile(self, slug: str) -> Json:
        segments = [self._overview()]
        for playlist in _PLAYLIST_NAMES:
            segments += self._playlist_segments(playlist)
        return {
            "platformInfo": {
                "platformSlug": slug,
                "platformUserId": None,
                "platformUserHandle": self._url_id,
            },
            "metadata": {"playerId": self.site_id, "currentSeason": SEASON},
            "segments": segments,
        }

    def sessions(self) -> Json:
        dice = self._dice("sessions")
        items = []
        when = self._now - dice.choice((0.01, 0.02, 0.8, 2)) * _DAY
        for _ in range(4):
            playlist, ended, rows = dice.choice((10, 11, 11, 13)), when, []
            for _ in range(dice.randint(1, 4)):
                games = dice.choice((1, 1, 2, 3, 6))
                wins = sum(dice.random() < 0.5 for _ in range(games))
                rows.append(self._session_row(playlist, games, wins, when))
                when -= games * dice.uniform(420, 600)
            dates = {"startDate": {"value": _date(when)}, "endDate": {"value": _date(ended)}}
            items.append({"metadata": dates, "matches": rows})
            when -= dice.uniform(0.8, 4) * _DAY
        return {"items": items}

    def history(self) -> Json:
        return {str(playlist): self._walk(playlist) for playlist in _PLAYLIST_NAMES}

    def _dice(self, purpose: str) -> random.Random:
        return random.Random(f"{self._url_id} {purpose}")

    def _overview(self) -> Json:
        dice = self._dice("overview")
        wins = round(dice.lognormvariate(7.3, 0.6))
        goals, accuracy = round(wins * dice.uniform(1.9, 2.9)), dice.uniform(36, 52)
        stats = _stats(
            wins=wins,
            goals=goals,
            saves=round(wins * dice.uniform(1.6, 2.6)),
            shots=round(100 * goals / accuracy),
            goalShotRatio=accuracy,
        )
        return {"type": "overview", "attributes": {}, "stats": stats}

    def _playlist_segments(self, playlist: int) -> list[Json]:
        dice = self._dice(f"playlist {playlist}")
        tier, division = _rank(playlist, self._mmr)
        games = max(1, round(dice.lognormvariate(4.1, 1.1)))
        season_peak = self._mmr + round(dice.expovariate(1 / 25))
        stats = _stats(
            rating=self._mmr,
            tier=tier,
            division=division,
            matchesPlayed=games,
            winStreak=min(games, 1 + int(dice.expovariate(0.7))),
            peakRating=season_peak,
        )
        stats["tier"]["metadata"] = {"name": tier_names()[tier]}
        stats["winStreak"]["metadata"] = {"type": dice.choice(("win", "loss"))}
        averages = _stats(
            matches=games,
            avgGoalsPerGame=dice.uniform(0.75, 1.25) * {10: 4.0, 11: 1.5}.get(playlist, 0.8),
            avgSavesPerGame=dice.uniform(0.75, 1.25) * {10: 2.2, 11: 1.5}.get(playlist, 1.1),
            goalsShotsRatio=dice.uniform(36, 52),
        )
        return [
            {
                "type": "playlist",
                "attributes": {"playlistId": playlist, "season": SEASON},
                "metadata": {"name": _PLAYLIST_NAMES[playlist]},
                "stats": stats,
            },
            {
                "type": "peak-rating",
                "attributes": {"playlistId": playlist},
                "stats": _stats(peakRating=season_peak + round(dice.expovariate(1 / 50))),
            },
            {"type": "playlistAverage", "attributes": {"playlist": playlist}, "stats": averages},
        ]

    def _session_row(self, playlist: int, games: int, wins: int, when: float) -> Json:
        stats = _stats(matchesPlayed=games, wins=wins, rating=self._mmr)
        stats["rating"]["metadata"] = {"ratingDelta": 9 * (2 * wins - games)}
        single = "victory" if wins else "defeat"
        metadata = {
            "result": single if games == 1 else f"{wins} wins",
            "playlist": _PLAYLIST_NAMES[playlist],
            "isGrouped": games > 1,
            "dateCollected": _date(when),
        }
        return {"metadata": metadata, "stats": stats}

    def _walk(self, playlist: int) -> list[Json]:
        dice = self._dice(f"history {playlist}")
        mmr, when, points = self._mmr, self._now // _DAY * _DAY, []
        for _ in range(12):
            points.append({"rating": mmr, "collectDate": _date(when)})
            mmr += round(dice.gauss(0, 14))
            when -= dice.choice((1, 1, 2, 3, 7)) * _DAY
        return points[::-1]


def _stats(**values: float) -> Json:
    return {name: {"value": value, "metadata": {}} for name, value in values.items()}


def _date(when: float) -> str:
    return datetime.fromtimestamp(round(when), UTC).isoformat()


def _rank(playlist: int, mmr: float) -> tuple[int, int]:
    if playlist == 0:
        return 0, 0
    for (low, low_tier), (high, high_tier) in pairwise(
        _DUEL_LADDER if playlist == 10 else _TEAM_LADDER
    ):
        if mmr < high:
            place = low_tier + (high_tier - low_tier) * max(mmr - low, 0) / (high - low)
            return int(place), int(place % 1 * 4)
    return 22, 0
