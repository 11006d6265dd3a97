"""Where an agent is in each frame, and which way it faces."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from ...core.projection import Floats
from .. import ways

_LOOK_AHEAD: Final = 0.3
"""Metres either way over which a heading is taken, so that it turns smoothly through a corner."""
_TURN: Final = 24.0
"""Degrees a frame, on the spot."""


@dataclass(frozen=True, eq=False)
class Walk:
    places: Floats
    headings: Floats

    @classmethod
    def standing(cls, place: ArrayLike, heading: float, frames: int = 1) -> Walk:
        return cls(np.tile(np.asarray(place, np.float64), (frames, 1)), np.full(frames, heading))

    def __len__(self) -> int:
        return len(self.places)

    def at(self, frames: ArrayLike) -> Walk:
        """Those frames. It stands before its first and after its last."""
        chosen = np.clip(np.asarray(frames, np.intp), 0, len(self) - 1)
        return Walk(self.places[chosen], self.headings[chosen])

    def lasting(self, frames: int) -> Walk:
        return self.at(np.arange(frames))

    def then(self, other: Walk) -> Walk:
        return Walk(
            np.vstack([self.places, other.places]), np.append(self.headings, other.headings)
        )

    def wait(self, frames: int) -> Walk:
        return self.lasting(len(self) + frames)

    def turn(self, heading: float) -> Walk:
        angle = (heading - self.headings[-1] + 180) % 360 - 180
        steps = math.floor(abs(angle) / _TURN)
        if not steps:
            return self
        turning = self.headings[-1] + np.linspace(0, angle, steps + 2)[1:-1]
        return self.then(Walk(np.tile(self.places[-1], (steps, 1)), turning))

    def go(self, way: Floats, shares: Floats, *, askew: float = 0) -> Walk:
        """Turns to a way that begins here, and is at those `shares` of it in the next frames."""
        fine = ways.resample(way, 0.05)
        walked = shares * ways.length(fine)
        facing = ways.headings(fine, _LOOK_AHEAD) + askew
        going = Walk(ways.points_at(fine, walked), np.interp(walked, ways.along(fine), facing))
        return self.turn(facing[0]).then(going)

    def track(self) -> tuple[Floats, Floats]:
        """The places that it passes, and the frame in which it comes to each."""
        moves = np.flatnonzero(np.diff(self.places, axis=0).any(axis=1)) + 1
        return self.places[np.append(0, moves)], np.append(moves[:1], moves).astype(np.float64)


def steady(frames: int) -> Floats:
    return np.arange(1, frames + 1) / frames


def paced(speeds: Floats) -> Floats:
    return np.asarray(np.cumsum(speeds) / speeds.sum())


def eased(frames: int) -> Floats:
    """Speeds up over its first eighth, and slows over its last."""
    time = (np.arange(frames) + 0.5) / frames
    return paced(np.minimum(1, 8 * np.minimum(time, 1 - time)))
