"""Draws a ball puzzle from its record."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ..core.ball import BallPuzzle, Colour, Solid
from ..core.media.frame import Pixels

Floats = NDArray[np.float32]
Skin = Callable[[Floats, Floats], Floats]
"""RGB at points across and down from the ball's centre, in radii."""

_SHIFT: Final = 4
"""Bits of a pixel to which OpenCV places a corner."""
_EDGE_SHADE: Final = 0.62
_JOINT_SHADE: Final = 0.88
_BRICK: Final = (56, 24)
_GRAIN: Final = 11
_PEN: Final = 2


def draw_solids(puzzle: BallPuzzle, scale: float = 1.0) -> Pixels:
    """The picture without its ball."""
    width, height = (max(1, round(side * scale)) for side in puzzle.size)
    page = np.empty((height, width, 3), np.uint8)
    page[:] = np.full((width, 3), puzzle.background, np.uint8)
    for solid in puzzle.solids:
        _draw_solid(page, solid, scale)
    return page


def draw_picture(puzzle: BallPuzzle, scale: float = 1.0) -> Pixels:
    page, ball = draw_solids(puzzle, scale), puzzle.ball
    x, y = ball.centre
    draw_ball(page, (x * scale, y * scale), ball.radius * scale, shaded(ball.colour))
    return page


def shaded(colour: Colour) -> Skin:
    """Lit from the upper left."""

    def skin(across: Floats, down: Floats) -> Floats:
        from_light = ((across + 0.35) ** 2 + (down + 0.4) ** 2)[..., None]
        body = np.array(colour, np.float32) * (1 - 0.12 * from_light)
        return np.asarray(body + (255 - body) * 0.45 * np.exp(-from_light / 0.09), np.float32)

    return skin


def draw_ball(
    page: Pixels,
    centre: tuple[float, float],
    radius: float,
    skin: Skin,
    *,
    opacity: float = 1.0,
    squash: float = 1.0,
) -> None:
    """`squash` is its height over its usual height. It keeps its area."""
    (x, y), reach = centre, radius * max(squash, 1 / squash) + 1
    left, top = max(0, math.floor(x - reach)), max(0, math.floor(y - reach))
    part = page[top : max(0, math.ceil(y + reach)), left : max(0, math.ceil(x + reach))]
    rows, columns = np.meshgrid(
        *(np.arange(n, dtype=np.float32) for n in part.shape[:2]), indexing="ij"
    )
    across: Floats = (columns + (left + 0.5 - x)) * (squash / radius)
    down: Floats = (rows + (top + 0.5 - y)) / (squash * radius)
    cover = opacity * np.clip((1 - np.hypot(across, down)) * radius + 0.5, 0, 1)[..., None]
    part[:] = np.rint(part + (skin(across, down) - part) * cover)


def _draw_solid(page: Pixels, solid: Solid, scale: float) -> None:
    corners = np.array(solid.outline) * scale
    left, top = np.maximum(corners.min(axis=0) - 2, 0).astype(int).tolist()
    right, bottom = (corners.max(axis=0) + 3).astype(int).tolist()
    part = page[top:bottom, left:right]
    outline = [np.rint((corners - (left + 0.5, top + 0.5)) * (1 << _SHIFT)).astype(np.int32)]
    cv2.fillPoly(part, outline, solid.colour, cv2.LINE_AA, _SHIFT)
    if solid.material != "plain":
        joints = np.zeros(part.shape[:2], np.uint8)
        cv2.fillPoly(joints, outline, (1,), cv2.LINE_8, _SHIFT)
        lines = _joints(joints.shape, (left, top), scale, bricks=solid.material == "brick")
        part[(joints > 0) & lines] = _darker(solid.colour, _JOINT_SHADE)
    pen = max(1, round(_PEN * scale))
    edge = _darker(solid.colour, _EDGE_SHADE)
    cv2.polylines(part, outline, True, edge, pen, cv2.LINE_AA, _SHIFT)


def _joints(
    shape: tuple[int, ...], corner: tuple[int, int], scale: float, *, bricks: bool
) -> NDArray[np.bool_]:
    """Mortar, or the seams between boards."""
    xs = (np.arange(shape[1]) + corner[0] + 0.5) / scale
    ys = (np.arange(shape[0])[:, None] + corner[1] + 0.5) / scale
    if not bricks:
        return np.broadcast_to(ys % (2 * _GRAIN) < _PEN, shape)
    length, course = _BRICK
    upright = [(xs + shift) % length < _PEN for shift in (0, length / 2)]
    return np.asarray((ys % course < _PEN) | np.where(ys // course % 2, *upright))


def _darker(colour: Colour, shade: float) -> list[int]:
    return [round(channel * shade) for channel in colour]
