"""Attempts that break a law of motion."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Final

import numpy as np

from ...core.ball import BallPuzzle
from ...scenes.ball_world import Push
from .layouts import box
from .takes import Studio, Take, long_flights

if TYPE_CHECKING:
    from pymunk import Body


def falls_through(studio: Studio) -> Take:
    return studio.film(puzzle=_lowered(studio, 2000))


def sinks(studio: Studio) -> Take:
    return _sunk(studio, studio.dice.uniform(0.9, 1.3))


def sinks_slightly(studio: Studio) -> Take:
    return _sunk(studio, studio.dice.uniform(0.4, 0.48))


def sinks_behind(studio: Studio) -> Take:
    return replace(_sunk(studio, studio.dice.uniform(0.85, 1)), behind=True)


def tunnels(studio: Studio) -> Take:
    """Through a table's top between two frames, and in no frame inside it."""
    _level_landing(studio)
    studio.need(len(studio.puzzle.solids) > 3)
    top, floor = studio.puzzle.solids[2:4]
    ys = [y for _, y in top.outline]
    studio.need(len(set(ys)) == 2 and max(ys) - min(ys) < studio.radius)
    take = studio.film(puzzle=studio.puzzle.model_copy(update={"solids": (floor,)}), restitution=0)
    heights = take.centres[:, 1]
    clear = (heights < min(ys) - 0.7 * studio.radius) | (heights > max(ys) + 0.7 * studio.radius)
    after = int(np.count_nonzero(clear & (heights < min(ys))))
    return replace(take.picked(np.flatnonzero(clear)), window=(after, after))


def frozen(studio: Studio) -> Take:
    return studio.film().picked([0] * 40)


def freezes(studio: Studio) -> Take:
    """In the air, for good."""
    at = _mid_flight(studio)
    return studio.film().picked([*range(at), *[at] * 30])


def hovers(studio: Studio) -> Take:
    """For half a second, and falls on."""
    take, at = studio.film(), _mid_flight(studio)
    return take.picked([*range(at), *[at] * 13, *range(at, len(take.centres))])


def steady_fall(studio: Studio) -> Take:
    return _reshaped(studio, 1)


def lagging_fall(studio: Studio) -> Take:
    """Its acceleration grows as it falls."""
    return _reshaped(studio, studio.dice.uniform(3.2, 4))


def wind(studio: Studio) -> Take:
    pull = studio.dice.choice([-1, 1]) * studio.dice.uniform(0.2, 0.35) * studio.physics.gravity
    return studio.film(_added((pull, 0), range(1000)))


def gravity_changes(studio: Studio) -> Take:
    """After the first landing."""
    landing, factor = studio.flight.stop, studio.dice.choice([0.5, 1.9])
    pull = (factor - 1) * studio.physics.gravity
    take = studio.film(_added((0, pull), range(landing, 1000)), restitution=0.8)
    second = next(f for f in long_flights(take, studio.radius) if f.start >= landing)
    studio.need(len(second) > 20 and np.ptp(take.centres[second, 0]) < 400)
    return take


def thin_air(studio: Studio) -> Take:
    """It bounces off a shelf that is not drawn."""
    x, y = studio.film().centres[studio.flight.stop - 1]
    top = y - studio.dice.uniform(1, 2) * studio.radius
    studio.need(studio.flight.start == 0 and top - studio.puzzle.ball.centre[1] > 150)
    shelf = studio.puzzle.solids[0].model_copy(
        update={"outline": box(x - 60, top, x + 60, top + 9)}
    )
    solids = (*studio.puzzle.solids, shelf)
    return studio.film(puzzle=studio.puzzle.model_copy(update={"solids": solids}))


def swerves(studio: Studio) -> Take:
    flight = studio.flight
    studio.need(len(flight) > 14)
    at, speed = flight[len(flight) // 2], studio.dice.choice([-1, 1]) * studio.dice.uniform(5, 8)
    return studio.film(_added((speed, 0), range(at, at + 1)))


def floats_off(studio: Studio) -> Take:
    landing = studio.flight.stop

    def rise(frame: int, ball: Body) -> None:
        if frame > landing:
            ball.velocity = (0, -4)

    return studio.film(rise)


def sticks(studio: Studio) -> Take:
    """On the ramp on which it starts."""
    take = studio.film()
    at = int((np.hypot(*(take.centres - take.centres[0]).T) > 4 * studio.radius).argmax())
    studio.need(take.touches[2 : at + 1].mean() > 0.8)
    return take.picked([*range(at), *[at] * 50])


def veers(studio: Studio) -> Take:
    """A straight drop onto level ground bounces off to one side."""
    landing = _level_landing(studio)

    def turn(frame: int, ball: Body) -> None:
        if frame == landing:
            ball.velocity = ball.velocity.rotated(0.6)

    return studio.film(turn, restitution=0.75)


def bounces_higher(studio: Studio) -> Take:
    studio.need(studio.flight.start == 0)
    return studio.film(restitution=studio.dice.uniform(1.2, 1.35))


def bounces_slightly_higher(studio: Studio) -> Take:
    _level_landing(studio)
    return studio.film(restitution=studio.dice.uniform(1.07, 1.1))


def second_wind(studio: Studio) -> Take:
    """The second bounce is higher than the first, though lower than the start."""
    landing, restitution = _level_landing(studio), 0.42
    second = landing + 3 + int(studio.film(restitution=restitution).touches[landing + 3 :].argmax())

    def boost(frame: int, ball: Body) -> None:
        if frame == second:
            ball.velocity *= 4

    return studio.film(boost, restitution=restitution)


def thrown(studio: Studio) -> Take:
    """It starts with a speed that it never had."""
    studio.need(studio.flight.start == 0)
    speed = (2 * studio.physics.gravity * studio.dice.uniform(2.5, 4) * studio.radius) ** 0.5
    return studio.film(_added((studio.dice.choice([-speed, speed]), 0), range(1)))


def rolls_off(studio: Studio) -> Take:
    """It lands dead, and speeds away along level ground."""
    landing = _level_landing(studio)
    pull = 1 if studio.puzzle.ball.centre[0] > studio.puzzle.solids[0].outline[0][0] else -1
    push = _added((0.7 * pull * studio.physics.gravity, 0), range(landing + 8, landing + 28))
    return studio.film(push, restitution=0, friction=0)


def _added(velocity: tuple[float, float], frames: range) -> Push:
    def push(frame: int, ball: Body) -> None:
        if frame in frames:
            ball.velocity += velocity

    return push


def _lowered(studio: Studio, by: float) -> BallPuzzle:
    solids = tuple(
        solid.model_copy(update={"outline": tuple((x, y + by) for x, y in solid.outline)})
        for solid in studio.puzzle.solids
    )
    return studio.puzzle.model_copy(update={"solids": solids})


def _sunk(studio: Studio, depth: float) -> Take:
    _level_landing(studio)
    return studio.film(puzzle=_lowered(studio, depth * studio.radius), restitution=0.2)


def _level_landing(studio: Studio) -> int:
    studio.need(np.ptp(studio.film().centres[:, 0]) < 1)
    return studio.flight.stop


def _mid_flight(studio: Studio) -> int:
    flight = studio.flight
    return flight[round(len(flight) * studio.dice.uniform(0.6, 0.75))]


def _reshaped(studio: Studio, power: float) -> Take:
    """The first fall covers its distance as this power of the time."""
    take, flight = studio.film(), studio.flight
    studio.need(flight.start == 0 and len(flight) > 14)
    centres, (top, bottom) = take.centres.copy(), take.centres[[0, flight[-1]], 1]
    centres[flight, 1] = top + (bottom - top) * np.linspace(0, 1, len(flight)) ** power
    return replace(take, centres=centres)


FAULTS: Final[dict[str, tuple[Callable[[Studio], Take], ...]]] = {
    "no_penetration": (falls_through, sinks, sinks_slightly, sinks_behind, tunnels),
    "obeys_gravity": (
        frozen,
        freezes,
        hovers,
        steady_fall,
        lagging_fall,
        wind,
        gravity_changes,
        thin_air,
        swerves,
        floats_off,
        sticks,
        veers,
    ),
    "no_energy_gain": (bounces_higher, bounces_slightly_higher, second_wind, thrown, rolls_off),
}
