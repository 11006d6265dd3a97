"""Paints trajectories onto an item's picture, with none of the generator's own drawing."""

import cv2
import numpy as np

import framegate
from framegate.core.ball import BallPuzzle
from framegate.generators.ball import draw_puzzle

ITEM = next(framegate.generate("physics-ball", count=1, seed=0, layout="drop"))
PUZZLE = BallPuzzle.model_validate(ITEM.puzzle)
PICTURE = draw_puzzle(ITEM)
(X, TOP), RADIUS = PUZZLE.ball.centre, PUZZLE.ball.radius
BOTTOM = 636 - RADIUS
"""The height of the centre when the ball lies on the floor."""


def bouncing(gravity=2.0, restitution=0.7, frames=60, bottom=BOTTOM):
    """Exact centres of a straight drop."""
    heights, began, speed, origin = [], 0.0, 0.0, TOP
    for time in range(frames):
        while origin + speed * (time - began) + gravity * (time - began) ** 2 / 2 > bottom:
            landing = np.sqrt(speed**2 + 2 * gravity * (bottom - origin))
            began += (landing - speed) / gravity
            origin, speed = bottom, -restitution * landing
            if -speed < gravity / 4:
                speed = gravity = 0
        heights.append(origin + speed * (time - began) + gravity * (time - began) ** 2 / 2)
    return np.column_stack([np.full(frames, X), heights])


def painted(centres, also=lambda frame, number: None):
    """Frames of half the size, with a flat disc at each centre."""
    bare = PICTURE.copy()
    cv2.circle(bare, (round(X), round(TOP)), round(RADIUS) + 4, PUZZLE.background, -1)
    bare = cv2.resize(bare, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    frames = np.repeat(bare[None], len(centres), axis=0)
    for number, (frame, centre) in enumerate(zip(frames, centres, strict=True)):
        also(frame, number)
        if np.isfinite(centre).all():
            at = np.rint((centre / 2 - 0.5) * 16).astype(int).tolist()
            cv2.circle(frame, at, round(8 * RADIUS) - 8, PUZZLE.ball.colour, -1, cv2.LINE_AA, 4)
    return frames


def verdict_on(centres, **options):
    return framegate.verify(painted(np.asarray(centres, float), **options), item=ITEM)


def failed(verdict):
    return {gate.name for gate in verdict.gates if gate.passed is False}
