"""What the chance model sees between touches: the ball's flight and the cars."""

from functools import cache
from math import exp, log1p, tanh

from rlprob.ball.belief import Belief, Threat
from rlprob.ball.flight import Flight
from rlprob.forecast.cars import Car
from rlprob.forecast.run_of_play import RunOfPlay
from rlprob.match import events as ev
from rlprob.network import Features


def flight_features(flight: Flight, belief: Belief) -> Features:
    ball, course = belief.ball, flight.course
    soon = ball.after(0.6)
    return {
        "flight.states": tanh(course.arc.readings / 2 + course.steps),
        "flight.stale": exp((course.arc.now.t - ball.t) * 2),
        "flight.height": log1p(ball.z / 200),
        "flight.height_soon": log1p(soon.z / 200),
        "flight.rise": ball.rise,
        "flight.run": ball.run,
        "flight.slow": exp(-ball.run / 600),
        "flight.flown": log1p(ball.flown / 1000),
        "flight.bounces": tanh(course.steps / 2),
        "flight.just_bounced": exp((course.stepped_at - ball.t) * 2),
        "flight.wall": course.wall,
        "flight.just_off_wall": exp(course.wall_at - ball.t),
        "flight.wall_loss": course.wall_loss,
        "flight.lost": course.lost,
        "place.y": belief.y,
        "place.wide": belief.wide,
        "place.y_doubt": belief.y_doubt,
        "place.y_soon": belief.y_soon,
        "place.wide_soon": belief.wide_soon,
        "place.forward": belief.forward * ball.run,
        **_threat("their_goal", belief.theirs),
        **_threat("own_goal", belief.own),
    }


def _threat(goal: str, threat: Threat) -> Features:
    on_target = threat.on_target
    return {
        f"place.near_{goal}": threat.near,
        f"place.soon_near_{goal}": threat.near_soon,
        f"target.in_line_with_{goal}": threat.in_line,
        f"target.on_{goal}": on_target,
        f"target.about_to_enter_{goal}": on_target * threat.imminent / (threat.in_line + 1e-3),
        f"target.over_{goal}": threat.in_line - on_target,
        f"target.seconds_to_{goal}": log1p(threat.seconds),
        f"target.height_at_{goal}": log1p(threat.height / 200),
    }


def car_features(play: RunOfPlay, info: ev.MatchInfo, belief: Belief) -> Features:
    """All zero for a side whose cars the game does not send."""
    hit, cars = play.round.contacts[-1], play.cars.present
    sides: tuple[list[Car], list[Car]] = ([], [])
    for player in info.players:
        if player.seat in cars:
            sides[player.team != hit.team].append(cars[player.seat])
    return {
        **_side("our_cars", sides[0]),
        **_hitter(cars.get(hit.seat), play.round.hitter, belief),
        **_side("their_cars", sides[1]),
    }


def _side(name: str, cars: list[Car]) -> Features:
    return _side_of(name, cars) if cars else _unsent_side(name)


@cache
def _unsent_side(name: str) -> Features:
    return dict.fromkeys(_side_of(name, [Car(0.0, 0, 0, 0, 0.0, 0.0)]), 0.0)


def _side_of(name: str, cars: list[Car]) -> Features:
    boosts, speeds, count = [car.boost for car in cars], [car.speed for car in cars], len(cars)
    lately = pace = in_air = long_in_air = on_wall = boosting = at_pad = driven = slowest = 0.0
    for car in cars:
        flags = car.flags or 0
        lately += car.boost_lately
        pace += car.pace
        in_air += car.airborne > 0
        long_in_air += tanh(car.airborne)
        on_wall += bool(flags & ev.ON_WALL)
        boosting += bool(flags & ev.BOOSTING)
        at_pad += exp((car.big_pad_at - car.t) / 1.5)
        driven += tanh(car.driven / 6000)
        slowest += car.slowest
    return {
        f"{name}.sent": True,
        f"{name}.boost": sum(boosts) / count,
        f"{name}.most_boost": log1p(max(boosts) / 10),
        f"{name}.least_boost": log1p(min(boosts) / 10),
        f"{name}.boost_lately": lately / count,
        f"{name}.speed": sum(speeds) / count,
        f"{name}.fastest": max(speeds),
        f"{name}.slowest": min(speeds),
        f"{name}.pace": pace / count,
        f"{name}.in_air": in_air / count,
        f"{name}.long_in_air": long_in_air / count,
        f"{name}.on_wall": on_wall / count,
        f"{name}.boosting": boosting / count,
        f"{name}.at_big_pad": at_pad / count,
        f"{name}.driven": driven / count,
        f"{name}.never_turned": slowest / count,
    }


def _hitter(now: Car | None, at_hit: Car | None, belief: Belief) -> Features:
    return {
        "our_cars.hitter_speed": now.speed if now else 0.0,
        "our_cars.hitter_boost": now.boost if now else 0.0,
        "our_cars.hitter_in_air": tanh(now.airborne * 2) if now else 0.0,
        "our_cars.hitter_keeps_up": exp(-abs(now.speed - belief.ball.run) / 400) if now else 0.0,
        "our_cars.speed_at_hit": at_hit.speed if at_hit else 0.0,
        "our_cars.in_air_at_hit": tanh(at_hit.airborne * 4) if at_hit else 0.0,
    }
