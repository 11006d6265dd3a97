"""What can stand in a cell, as ink coverage: printed or hand-like writing, or a scribble."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from ..dice import Dice
from ..lettering import BUILT_IN, typeface

Colour = tuple[int, int, int]
Coverage = NDArray[np.uint8]

SCRIBBLE: Final = "<scribble>"
WIDEST: Final = 0.8
"""Of the cell. Longer writing is set smaller."""


@dataclass(frozen=True)
class Mark:
    text: str
    """Or SCRIBBLE."""
    font: str
    height: float
    """Of a digit, as a share of the cell."""
    ink: Colour
    quirk: int = 0
    """Seeds a hand's shift, slant and turn. 0 is print."""
    opacity: float = 1
    drawn: float = 1
    """The share that has been written so far."""
    wiped: bool = False
    """It is written from left to right, and not along its strokes."""
    becoming: str = ""
    morphed: float = 0
    """How far its outline has moved towards that of `becoming`."""


def coverage(mark: Mark, cell: int) -> Coverage:
    """A square of the cell's size, 255 where the ink is solid."""
    ink = _shape(mark.text, mark.font, mark.height, mark.quirk, cell)
    if mark.morphed:
        goal = _shape(mark.becoming, mark.font, mark.height, mark.quirk, cell)
        ink = goal if mark.morphed >= 1 else _between(ink, goal, mark.morphed)
    if mark.drawn < 1:
        turn = np.indices(ink.shape)[1] if mark.wiped else _stroke_order(ink)
        ink = ink * (turn <= np.quantile(turn[ink > 127], mark.drawn))
    return ink if mark.opacity == 1 else (ink * mark.opacity).astype(np.uint8)


def blend(patch: NDArray[np.uint8], ink: Coverage, colour: Colour) -> None:
    """Lay a colour on an RGB patch, in place."""
    weight = ink.astype(np.float32) / 255
    solid = np.full_like(patch, colour)
    patch[:] = cv2.blendLinear(solid, np.ascontiguousarray(patch), weight, 1 - weight)


@lru_cache(maxsize=512)
def _shape(text: str, font: str, height: float, quirk: int, cell: int) -> Coverage:
    if text == SCRIBBLE:
        return _scribble(height, cell, Dice("scribble", quirk))
    # Drawn at twice the size, so that turning it does not blur it.
    side = 2 * cell
    if not typeface(font, 100).getmask(text).getbbox():  # The font has no such glyph.
        font = BUILT_IN[0]
    probe = typeface(font, 100)
    _, top, _, bottom = probe.getbbox("8")
    em = 100 * side * min(height / (bottom - top), WIDEST / probe.getlength(text))
    face = typeface(font, round(em))
    left, top, right, bottom = face.getmask(text).getbbox()
    dx, dy = face.getmask2(text)[1]
    page = Image.new("L", (side, side))
    corner = (side - left - right) // 2 - dx, (side - top - bottom) // 2 - dy
    ImageDraw.Draw(page).text(corner, text, 255, face)
    ink = np.asarray(page)
    if quirk:
        ink = cv2.warpAffine(ink, _by_hand(side, height, Dice("quirk", quirk)), (side, side))
    return np.asarray(cv2.resize(ink, (cell, cell), interpolation=cv2.INTER_AREA), np.uint8)


def _by_hand(side: int, height: float, dice: Dice) -> NDArray[np.float64]:
    turn, slant = math.radians(dice.uniform(-7, 7)), dice.uniform(-0.16, 0.04)
    cos, sin = math.cos(turn), math.sin(turn)
    linear = np.array([[cos, -sin], [sin, cos]]) @ [[1, slant], [0, 1]] * dice.uniform(0.9, 1.06)
    room = min(0.07, max(0.01, (0.8 - height) / 3))  # It stays clear of the lines.
    middle = np.full(2, side / 2)
    shift = [side * dice.uniform(-room, room) for _ in "xy"]
    return np.column_stack([linear, middle + shift - linear @ middle])


def _scribble(height: float, cell: int, dice: Dice) -> Coverage:
    """A zigzag or a tangle, with too many crossings to be taken for a digit."""
    reach = min(0.38, max(0.16, 0.62 * height))
    if dice.chance(0.5):
        across = [(-1) ** k * dice.uniform(0.6, 1) for k in range(9)]
        down = np.linspace(-0.9, 0.9, 9) + [dice.uniform(-0.1, 0.1) for _ in across]
        points = np.column_stack([across, down] if dice.chance(0.5) else [down, across])
    else:
        angles = np.cumsum([dice.uniform(2.1, 2.9) for _ in range(12)])
        radii = np.array([[dice.uniform(0.65, 1)] for _ in angles])
        points = np.column_stack([np.cos(angles), np.sin(angles)]) * radii
    ink = np.zeros((cell, cell), np.uint8)
    line = np.rint(cell * (0.5 + reach * points)).astype(np.int32)
    cv2.polylines(ink, [line], False, (255,), max(1, round(0.07 * height * cell)), cv2.LINE_AA)
    return ink


def _between(one: Coverage, other: Coverage, share: float) -> Coverage:
    """Blend the distances to two outlines, keeping the amount of ink."""
    away = [
        cv2.distanceTransform(np.uint8(1) * (ink < 128), cv2.DIST_L2, 3) for ink in (one, other)
    ]
    distance = (1 - share) * away[0] + share * away[1]
    amount = ((1 - share) * one.mean() + share * other.mean()) / 255
    return np.asarray(255 * np.clip(np.quantile(distance, amount) - distance + 0.7, 0, 1), np.uint8)


def _stroke_order(ink: Coverage) -> NDArray[np.int64]:
    """When each pixel is reached by ink that creeps along the strokes from the top."""
    wanted = ink > 0
    turn = np.full(ink.shape, ink.size)
    reached = np.zeros(ink.shape, np.uint8)
    for step in range(ink.size):
        if not wanted.any():
            break
        fresh = (cv2.dilate(reached, np.ones((3, 3), np.uint8)) > 0) & wanted
        if not fresh.any():
            fresh.flat[wanted.argmax()] = True
        turn[fresh], reached[fresh], wanted[fresh] = step, 1, False
    return turn
