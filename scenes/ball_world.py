"""A ball among fixed solids, simulated with pymunk. Lengths are pixels, and time is frames."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

import numpy as np
import pymunk
from numpy.typing import NDArray

from ..core.ball import BallPuzzle

SUBSTEPS: Final = 24
"""To a frame, so that even a fast ball enters a solid by only a pixel or two."""


@dataclass(frozen=True)
class Physics:
    gravity: float = 0.9
    restitution: float = 0.68
    friction: float = 0.6
    inertia: float = 0.4
    """In units of mass times radius squared: 0.4 for a solid ball, and 2/3 for a hollow one."""
    rolling_drag: float = 0.03
    """The share of its spin that the ball loses in a frame."""


@dataclass(frozen=True)
class Motion:
    centres: NDArray[np.float64]
    angles: NDArray[np.float64]
    """Radians clockwise."""
    touches: NDArray[np.bool_]
    """Whether the ball met a solid since the frame before."""


Push = Callable[[int, pymunk.Body], None]
"""Is shown the ball in each frame, and may change how it goes on."""


def simulate(puzzle: BallPuzzle, physics: Physics, frames: int, push: Push | None = None) -> Motion:
    """The ball is let go in the first of the frames."""
    space, body = _world(puzzle, physics)
    centres, angles, touches = np.empty((frames, 2)), np.empty(frames), np.zeros(frames + 1, bool)
    frame = 0

    def note_touch(*_: object) -> None:
        touches[frame + 1] = True

    space.on_collision(post_solve=note_touch)
    for frame in range(frames):
        centres[frame], angles[frame] = body.position, body.angle
        body.angular_velocity *= 1 - physics.rolling_drag
        if push:
            push(frame, body)
        for _ in range(SUBSTEPS):
            space.step(1 / SUBSTEPS)
    return Motion(centres, angles, touches[:frames])


def _world(puzzle: BallPuzzle, physics: Physics) -> tuple[pymunk.Space, pymunk.Body]:
    space = pymunk.Space()
    space.gravity = (0, physics.gravity)
    radius = puzzle.ball.radius
    body = pymunk.Body(1, physics.inertia * radius**2)
    body.position = puzzle.ball.centre
    ball = pymunk.Circle(body, radius)
    ball.elasticity, ball.friction = physics.restitution, physics.friction
    space.add(body, ball)
    for solid in puzzle.solids:
        for start, end in pairwise((*solid.outline, solid.outline[0])):
            edge = pymunk.Segment(space.static_body, start, end, 0)
            edge.elasticity = edge.friction = 1  # pymunk multiplies these by the ball's.
            space.add(edge)
    return space, body
