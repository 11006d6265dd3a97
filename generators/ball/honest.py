"""Attempts that obey every rule."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Final

import numpy as np

from .takes import Studio, Take


def plain(studio: Studio) -> Take:
    return studio.film()


def dead(studio: Studio) -> Take:
    return studio.film(restitution=studio.dice.uniform(0, 0.15))


def elastic(studio: Studio) -> Take:
    return studio.film(restitution=studio.dice.uniform(0.92, 1), rolling_drag=0)


def icy(studio: Studio) -> Take:
    return studio.film(friction=0)


def hollow(studio: Studio) -> Take:
    return studio.film(inertia=2 / 3, friction=1, rolling_drag=0)


def slow_motion(studio: Studio) -> Take:
    return _with_gravity(studio, studio.dice.uniform(0.35, 0.6))


def fast(studio: Studio) -> Take:
    return _with_gravity(studio, studio.dice.uniform(2.6, 3.4))


def held(studio: Studio) -> Take:
    take = studio.film()
    return take.picked([0] * studio.dice.integer(6, 24) + list(range(len(take.centres))))


def lost_frames(studio: Studio) -> Take:
    """Two frames are lost, and either left out or filled with the one before."""
    take, dice = studio.film(), studio.dice
    frames = np.arange(len(take.centres))
    first = dice.integer(4, len(frames) // 2)
    lost = np.isin(frames, [first, dice.integer(first + 5, len(frames) - 2)])
    return take.picked(frames[~lost] if dice.chance(0.5) else frames - lost)


def leaves(studio: Studio) -> Take:
    """It bounces out of the picture."""
    take = studio.film(restitution=studio.dice.uniform(0.9, 1), friction=0.02, after=90)
    studio.need(abs(take.centres[-1, 0] - studio.puzzle.size[0] / 2) > studio.puzzle.size[0] / 2)
    return take


def _with_gravity(studio: Studio, gravity: float) -> Take:
    return replace(studio, physics=replace(studio.physics, gravity=gravity)).film()


HONEST: Final[dict[str, Callable[[Studio], Take]]] = {
    attempt.__name__: attempt
    for attempt in (plain, dead, elastic, icy, hollow, slow_motion, fast, held, lost_frames, leaves)
}
