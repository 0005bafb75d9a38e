"""What the chance model sees. Training and live use both call `features`.

Everything is from the side of the last team to touch the ball ("us"), attacking +Y, and no
feature can tell left from right. Swapping the colours therefore changes nothing.
"""

from itertools import pairwise
from math import atan2, exp, hypot, log, log1p, tanh

from rlprob.forecast.run_of_play import KICKOFF_DEPTH, RunOfPlay, TouchTotals
from rlprob.match.contacts import Contact
from rlprob.match.events import SAVES, Mode
from rlprob.match.pitch import BALL_RADIUS, GOAL_HALF_WIDTH, GOAL_LINE, attack_sign, clamp
from rlprob.match.state import MatchState

CAR_SPEED = 1700.0
RESPAWN_SECONDS = 3.0
TYPICAL_MMR: dict[Mode, float] = {"1v1": 1100.0, "2v2": 1400.0, "3v3": 1150.0}

# The groups of features, in order, and how many each has.
GROUPS = {
    "situation": 8,
    "ball": 27,
    "aim": 10,
    "build_up": 30,
    "positions": 25,
    "style": 7,
    "pressure": 8,
    "just_now": 13,
    "level": 2,
}
FEATURE_COUNT = sum(GROUPS.values())

_NOBODY = TouchTotals()


def features(play: RunOfPlay, state: MatchState, level: float | None, t: float) -> list[float]:
    """The model's inputs. Needs a contact this round; `level` is the lobby's mean MMR."""
    hit, now = play.round.contacts[-1], play.now(t)
    return [
        *_situation(play, state, hit, now),
        *_ball(hit),
        *_aim(play, hit),
        *_build_up(play.round.contacts),
        *_positions(play, state, hit),
        *_style(play, state, hit),
        *_pressure(play, hit),
        *_just_now(play, hit, now),
        level is not None,
        relative_level(state.info.mode, level),
    ]


def relative_level(mode: Mode, level: float | None) -> float:
    """A lobby's level: zero for a typical or unknown one, and one for 300 MMR above it."""
    return 0.0 if level is None else clamp((level - TYPICAL_MMR[mode]) / 300, -2.0, 2.0)


def _situation(play: RunOfPlay, state: MatchState, hit: Contact, now: float) -> list[float]:
    idle, age = now - hit.t, play.since_kickoff(hit.t)
    return [
        state.info.mode == "1v1",
        state.info.mode == "3v3",
        exp(-idle / 0.5),
        exp(-idle / 2),
        min(idle * hit.speed_after / _to_goal(hit, 1), 3.0),
        exp(-age / 1.5),
        exp(-age / 8),
        0.0 if state.overtime else exp(-state.clock / 3),
    ]


def _to_goal(hit: Contact, end: int) -> float:
    """Distance to the mouth of their goal (`end` 1) or ours (-1), never quite zero."""
    depth = GOAL_LINE - hit.y * attack_sign(hit.team) * end
    return hypot(max(abs(hit.x) - 600, 0.0), max(depth, 0.0)) + 200


def _opening(x: float, depth: float) -> float:
    depth = max(depth, 0.0) + 150
    return atan2(GOAL_HALF_WIDTH - x, depth) + atan2(GOAL_HALF_WIDTH + x, depth)


def _step(value: float, width: float) -> float:
    return 0.5 + 0.5 * tanh(value / width / 2)


def _ball(hit: Contact) -> list[float]:
    x, y = abs(hit.x), hit.y * attack_sign(hit.team)
    theirs, ours = _to_goal(hit, 1), _to_goal(hit, -1)
    in_mouth = _step(850 - x, 120) * _step(620 - hit.z, 100)
    depths = (max(GOAL_LINE - y, 0.0), max(GOAL_LINE + y, 0.0))
    return [
        in_mouth,
        *(in_mouth * exp(-depth / reach) for depth in depths for reach in (300, 1200)),
        *(exp(-depth / 400) for depth in depths),
        _step(hit.z - 200, 50),
        _step(x - 3700, 150),
        log((hit.speed_after + 200) / (hit.speed_before + 200)),
        exp(-abs(hit.speed_after - hit.speed_before) / 200),
        x,
        y,
        abs(y),
        log1p(hit.z / 200),
        max(hit.z - 640, 0.0),
        exp(-theirs / 2000),
        exp(-ours / 2000),
        _opening(x, GOAL_LINE - y),
        _opening(x, GOAL_LINE + y),
        atan2(x, GOAL_LINE + 300 - y),
        hit.speed_before,
        hit.speed_after,
        abs(hit.speed_after - hit.speed_before),
        exp(-theirs / (hit.speed_after + 100) / 2),
        exp(-hit.speed_after / 700),
        hit.contested,
    ]


def _heading(start: Contact, end: Contact, sign: int) -> list[float]:
    """How the line from `start` to `end` runs: forward, outward, at their goal and at ours."""
    dx, dy = end.x - start.x, (end.y - start.y) * sign
    length, y = hypot(dx, dy) + 300, end.y * sign
    far, near = GOAL_LINE + 400 - y, -GOAL_LINE - 400 - y
    return [
        dy / length,
        dx * tanh(end.x / 500) / length,
        (dy * far - dx * end.x) / (length * hypot(end.x, far)),
        (dy * near - dx * end.x) / (length * hypot(end.x, near)),
    ]


def _aim(play: RunOfPlay, hit: Contact) -> list[float]:
    """How well a shot at each goal would fit the hit, as the game sends no direction."""
    sign, contacts = attack_sign(hit.team), play.round.contacts
    x, y = abs(hit.x), hit.y * sign
    forward, outward, *_ = _heading(contacts[max(-2, -len(contacts))], hit, sign)
    car_forward, car_outward, *_ = _heading(play.round.seen.get(hit.seat, hit), hit, sign)
    row: list[float] = []
    for end in (1, -1):
        depth = max(GOAL_LINE - y * end, 0.0)
        scale = hit.speed_after / hypot(x, depth + 300)
        push_out = -x * scale - hit.speed_before * outward
        push_forward = end * (depth + 300) * scale - hit.speed_before * forward
        push = hypot(push_out, push_forward)
        miss = abs(x + outward / max(forward * end, 0.05) * depth)
        row += [
            push,
            (push_out * car_outward + push_forward * car_forward) / (push + 200),
            push_forward / (push + 200),
            _step(GOAL_HALF_WIDTH - miss, 300) * max(forward * end, 0.0),
            # Roughly how far above or below the ball the goal's middle is, once it has dropped.
            tanh((hit.z - 320 - 325 * (depth / (hit.speed_after + 300)) ** 2) / 600),
        ]
    return row


def _build_up(contacts: list[Contact]) -> list[float]:
    hit = contacts[-1]
    sign = attack_sign(hit.team)
    last, second, third = (contacts[max(-back, -len(contacts))] for back in (2, 3, 4))
    row: list[float] = []
    for earlier in (last, second):
        row += [
            earlier.team == hit.team,
            earlier.seat == hit.seat,
            log1p(min(hit.t - earlier.t, 15.0) * 2),
            earlier.y * sign,
            earlier.x * tanh(hit.x / 500),
            log1p(earlier.z / 200),
            earlier.speed_after,
        ]
    run, passes = hit, 0
    for earlier in reversed(contacts[:-1]):
        if earlier.team != hit.team:
            break
        passes += earlier.seat != run.seat
        run = earlier
    gap = hit.t - last.t + 0.25
    travelled = hypot(hit.x - last.x, hit.y - last.y)
    return [
        *row,
        *_heading(last, hit, sign),
        clamp((hit.y - last.y) * sign / gap, -4000.0, 4000.0),
        min(travelled / gap, 4000.0),
        # Well under one when the ball came off a wall.
        min(travelled / (gap * (last.speed_after + hit.speed_before + 400) / 2), 1.5),
        clamp((hit.z - last.z) / gap - 325 * min(gap, 2.0), -1500.0, 1500.0),
        last.contested,
        log((hit.speed_before + 200) / (last.speed_after + 200)),
        _heading(second, last, sign)[0],
        third.team == hit.team,
        third.y * sign,
        log1p(min(hit.t - third.t, 20.0)),
        log1p(min(hit.t - run.t, 15.0)),
        min(passes, 2),
    ]


def _positions(play: RunOfPlay, state: MatchState, hit: Contact) -> list[float]:
    """Each player's seconds to spare, had they driven to the ball or home since last seen."""
    round_, sign = play.round, attack_sign(hit.team)
    began = hit.t - min(play.since_kickoff(hit.t), 30.0)
    wrecked = {stat.victim: t for t, stat in round_.stats if stat.kind == "demo"}
    to_ball: tuple[list[float], list[float]] = ([], [])
    to_home: tuple[list[float], list[float]] = ([], [])
    rival: Contact | None = None
    for player in state.info.players:
        if not player.present or player.seat == hit.seat:
            continue
        side, home = player.team != hit.team, -GOAL_LINE * attack_sign(player.team)
        seen = hit if player.seat in hit.teams else round_.seen.get(player.seat)
        x, y, free = 0.0, home * KICKOFF_DEPTH / GOAL_LINE, began - 2
        if seen:
            x, y, free = seen.x, seen.y, seen.t + (seen.z - BALL_RADIUS) / 800
            if side and (rival is None or seen.t > rival.t):
                rival = seen
        if player.seat in wrecked and (not seen or wrecked[player.seat] > seen.t):
            x, y, free = 0.0, home * 0.7, wrecked[player.seat] + RESPAWN_SECONDS
        to_ball[side].append(hit.t - free - hypot(x - hit.x, y - hit.y) / CAR_SPEED)
        to_home[side].append(hit.t - free - hypot(x, y - home) / CAR_SPEED)
    flight = min(_to_goal(hit, 1) / (hit.speed_after + 100), 6.0)
    own, rival = round_.seen.get(hit.seat, hit), rival or hit
    return [
        *(tanh(max(spare, default=0.0) / 4) for spare in (*to_ball, *to_home)),
        *(tanh(min(spare, default=0.0) / 4) for spare in to_home),
        tanh((max(to_home[1], default=-9.0) + flight) / 3),
        sum(tanh((spare + flight) / 3) for spare in to_home[1]),
        log1p(min(hit.t - rival.t, 20.0)),
        tanh((rival.y - hit.y) * sign / 2500),
        rival.y * sign,
        abs(rival.x),
        log1p(rival.z / 200),
        rival.speed_after,
        rival.speed_after - rival.speed_before,
        rival.advance * sign,
        rival.advance * sign * exp((rival.t - hit.t) / 1.5),
        # How far the rival would be goal-side of the ball, had they carried on a little.
        tanh((rival.y + rival.advance * min(hit.t - rival.t, 1.0) - hit.y) * sign / 1000),
        tanh(hypot(rival.x - hit.x, rival.y - hit.y) / (hit.t - rival.t + 0.3) / CAR_SPEED),
        hit.advance * sign,
        log1p(min(hit.t - own.t, 20.0)),
        *_heading(own, hit, sign),
    ]


def habits(totals: TouchTotals) -> list[float]:
    """Share of aerial touches and mean hit speed, as typical until there are enough."""
    weight = totals.contacts + 15
    return [(totals.aerials + 15 * 0.2) / weight, (totals.speed + 15 * 1800) / weight]


def _style(play: RunOfPlay, state: MatchState, hit: Contact) -> list[float]:
    return [
        tanh(state.lead * attack_sign(hit.team) / 3),
        *habits(play.players.get(hit.seat, _NOBODY)),
        *habits(play.teams[hit.team]),
        *habits(play.teams[1 - hit.team]),
    ]


def _pressure(play: RunOfPlay, hit: Contact) -> list[float]:
    """By defending side: failed clearances, double commits and saves, all fading."""
    sign, contacts = attack_sign(hit.team), play.round.contacts
    failed, doubled, saves = [0.0, 0.0], [0.0, 0.0], [0.0, 0.0]
    for first, then in pairwise(contacts):
        side, weight = first.team != hit.team, exp((then.t - hit.t) / 6)
        if then.team != first.team:
            depth = -max(first.y * attack_sign(first.team), then.y * attack_sign(first.team))
            failed[side] += weight * clamp(depth / 2500, 0.0, 1.0)
        elif then.seat != first.seat:
            doubled[side] += weight * exp(first.t - then.t)
    for t, stat in play.round.stats:
        if stat.kind in SAVES:
            saves[stat.team != hit.team] += exp(min(t - hit.t, 0.0) / 12)
    return [*(depth * sign for depth in play.round.pressure), *failed, *doubled, *saves]


def _just_now(play: RunOfPlay, hit: Contact, now: float) -> list[float]:
    """By side: a shot, save or demolition lately, and whether from this touch or the last."""
    row, before = [0.0] * 13, play.round.contacts[-2:][0]
    for t, stat in play.round.stats:
        side, fresh = stat.team != hit.team, t >= hit.began
        if stat.kind == "shot":
            row[side] = exp((t - now) / 2)
            row[2 + side] = fresh * exp((t - now) / 4)
            row[11 + side] = (before.began <= t < hit.began) * exp((t - now) / 4)
        elif stat.kind in SAVES:
            row[4 + side] = exp((t - now) / 2)
            row[6] = fresh * exp((t - now) / 4)
        elif stat.kind == "demo":
            row[7 + side] = exp((t - now) / 5)
            row[9 + side] = clamp(t + RESPAWN_SECONDS + 1 - now, 0.0, 2.0)
    return row
