"""Matches written by hand, a step at a time. Seats alternate blue, orange; seat 0 is local."""

from msgspec.structs import replace

from rlprob.forecast.types import Prematch
from rlprob.history.store import History
from rlprob.match import events as ev
from rlprob.match.lobby import Lobby
from rlprob.pipeline.record import MatchRecord

ME = "Steam|1|0"


class Script:
    def __init__(self, mode="2v2", match="A1", local=0, names=(), ranked=True, account=ME):
        players = tuple(
            ev.Player(
                seat,
                names[seat] if seat < len(names) else f"P{seat}",
                account if seat == local else f"Epic|{seat}|0",
                seat % 2,
            )
            for seat in range(2 * ev.TEAM_SIZE[mode])
        )
        playlist = {"1v1": 10, "2v2": 11, "3v3": 13}[mode] if ranked else 2
        self.info = ev.MatchInfo(match, mode, playlist, ranked, players, (local or 0) % 2, local)
        self.t, self.clock, self.overtime, self.score = 0.0, 300, False, [0, 0]
        self.events, self.samples = [ev.Lineup(0.0, self.info)], []
        self.kickoff()

    def kickoff(self):
        self.events += [ev.Countdown(self.t, self.overtime), ev.Kickoff(self.t + 4)]
        self.t += 6
        self.events.append(ev.Touch(self.t, 0, 0, 0, 0, 93, 0, 1500))
        return self

    def wait(self, seconds, speed=None):
        """`speed` is the local car's, sampled four times a second."""
        for _ in range(seconds):
            if speed is not None:
                cars = ((self.info.local_seat, 0, speed),)
                self.samples += [ev.Sample(self.t + n / 4, 900, cars) for n in range(4)]
            self.t += 1
            self.clock = self.clock + 1 if self.overtime else max(self.clock - 1, 0)
            self.events.append(ev.Clock(self.t, self.clock, self.overtime))
        return self

    def touch(self, seat, forward=0, speed=1200, after=2, x=0):
        """`forward` is towards the goal that the player attacks."""
        if after >= 1:
            self.wait(after)
        else:
            self.t += after
        y = forward * (1 - 2 * (seat % 2))
        self.events.append(ev.Touch(self.t, seat, seat % 2, x, y, 93, 800, speed))
        return self

    def rally(self, touches=12):
        for n in range(touches):
            self.touch(n % len(self.info.players), -1500 + 500 * (n % 5), x=2000)
        return self

    def goal(self, team, kickoff=True):
        self.wait(1)
        self.score[team] += 1
        self.events.append(ev.Goal(self.t, team, tuple(self.score)))
        return self.kickoff() if kickoff else self

    def goals(self, teams):
        for team in map(int, teams):
            self.touch(team, 4000, 2500).goal(team)
        return self

    def until(self, clock, speed=None):
        return self.wait(self.clock - clock, speed)

    def go_to_overtime(self):
        self.until(0)
        self.overtime = True
        return self.kickoff()

    def presence(self, seat, present):
        players = [replace(p, present=present) if p.seat == seat else p for p in self.info.players]
        self.info = replace(self.info, players=tuple(players))
        self.events.append(ev.Lineup(self.t, self.info))
        return self

    def end(self, ending="played", winner=None, totals=(), at=1.79e9, prematch=0.5, **lobby):
        if ending == "played":
            if not self.overtime:
                self.until(0)
            winner = int(self.score[1] > self.score[0])
        result = ev.Ended(self.t, tuple(self.score), winner, ending, totals)
        return MatchRecord(
            info=self.info,
            source="live",
            ended_at=at + self.t,
            result=result,
            lobby=Lobby(started_at=at, **lobby),
            prematch=Prematch(prematch, (prematch, prematch)),
            events=(*self.events, result),
            samples=tuple(self.samples),
        )


def store(home, records):
    with History(home) as history:
        assert all(history.save(record) for record in records)
