"""The finishes' textures, made when first needed, in one sheet with all their smaller copies.

A floor's texture is 10 m square, so no pattern of planks or tiles repeats within a room.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import cache
from itertools import product
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from .charts import Singles
from .paints import Finish

SIDE: Final = 1024
LEVELS: Final = 6
NEUTRAL: Final = 170
"""The value that leaves a colour as it is."""
_SOFTNESS: Final = 0.5
"""Texels. A seam that is any sharper comes and goes with the pixels' phase."""
_FINE: Final = (Finish.WOOD, Finish.CLOTH, Finish.SPRIGS, Finish.PLASTER)

Dice = np.random.Generator


def texels_per_metre(finishes: NDArray[np.intp]) -> NDArray[np.float64]:
    return np.where(np.isin(finishes, _FINE), 200.0, 100.0)


def sheet_with(finishes: Iterable[int]) -> NDArray[np.uint8]:
    """A band for each finish. Its copy at a scale of s starts at the column 2 * SIDE * (1 - s)."""
    for finish in finishes:
        _draw(Finish(finish))
    return _sheet()


@cache
def _sheet() -> NDArray[np.uint8]:
    return np.zeros((len(Finish) * SIDE, 2 * SIDE), np.uint8)


@cache
def _draw(finish: Finish) -> None:
    band = _sheet()[finish * SIDE :][:SIDE]
    if finish not in _PATTERNS:
        band[:] = NEUTRAL
        return
    level = cv2.convertScaleAbs(_PATTERNS[finish](np.random.default_rng(finish)), alpha=NEUTRAL)
    level = cv2.GaussianBlur(level, (3, 3), _SOFTNESS)
    for _ in range(LEVELS):
        side = len(level)
        band[:side, 2 * (SIDE - side) :][:, :side] = level
        level = cv2.resize(level, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def _noise(dice: Dice, wide: int, tall: int, strength: float) -> Singles:
    """Blobs of that many texels, which wrap around. `strength` is their standard deviation."""
    coarse = dice.random((SIDE // tall, SIDE // wide), np.float32) - np.float32(0.5)
    coarse *= strength * math.sqrt(12)
    padded = np.pad(coarse, 1, mode="wrap")
    fine = cv2.resize(padded, None, fx=wide, fy=tall, interpolation=cv2.INTER_LINEAR)
    return np.asarray(fine[tall:-tall, wide:-wide], np.float32)


def _grain(dice: Dice) -> Singles:
    return _noise(dice, 64, 2, 0.035) + _noise(dice, 128, 8, 0.025)


def _courses(dice: Dice, tall: int, lengths: tuple[int, int], tone: float, seam: float) -> Singles:
    """Rows of pieces of random lengths, each of its own tone."""
    rows = np.empty((SIDE // tall, SIDE), np.float32)
    for row in rows:
        sizes = dice.integers(*lengths, SIDE // lengths[0] + 1)
        pieces = dice.uniform(1 - tone, 1 + tone, len(sizes)).repeat(sizes)
        pieces[np.cumsum(sizes) - sizes] = seam
        row[:] = np.roll(pieces[:SIDE], dice.integers(SIDE))
    laid = rows.repeat(tall, axis=0)
    laid[::tall] = seam
    return laid


def _blocks(dice: Dice, wide: int, tall: int, tone: float, seam: float) -> Singles:
    tones = dice.uniform(1 - tone, 1 + tone, (SIDE // tall, SIDE // wide)).astype(np.float32)
    laid = tones.repeat(wide, axis=1).repeat(tall, axis=0)
    laid[::tall] = laid[:, ::wide] = seam
    return laid


def _planks(dice: Dice) -> Singles:
    planks = _courses(dice, 16, (80, 190), 0.1, 0.64) + _grain(dice)
    for x, y, size in dice.integers((0, 0, 2), (SIDE, SIDE, 5), (260, 3)).tolist():
        cv2.ellipse(planks, (x, y), (size, 1), 0, 0, 360, (0.8,), -1)
    return planks


def _parquet(dice: Dice) -> Singles:
    strips = _blocks(dice, 32, 8, 0.1, 0.8) + _grain(dice)
    squares = np.arange(SIDE) // 32 % 2 == 0
    return np.where(
        squares[:, None] ^ squares, strips, cv2.transpose(strips)[::-1][np.r_[-1 : SIDE - 1]] * 0.96
    )


def _sprigs(dice: Dice) -> Singles:
    """Each is turned and placed by chance, so that a bare wall still has landmarks."""
    paper = np.zeros((SIDE, SIDE), np.uint8)
    for row, column in product(range(SIDE // 32), repeat=2):
        if (row + column) % 2:
            continue
        x, y = 32 * column + 16 + 12 * dice.random() - 6, 32 * row + 16 + 12 * dice.random() - 6
        turn, ink = 360 * dice.random(), 140 + 115 * dice.random()
        for angle in (turn - 65, turn, turn + 65):
            leaf = x + 6 * math.cos(math.radians(angle)), y + 6 * math.sin(math.radians(angle))
            cv2.ellipse(paper, (leaf, (9, 2), angle), (ink,), -1, cv2.LINE_AA)
    return 1.01 - paper.astype(np.float32) * np.float32(0.18 / 255)


def _stripes(dice: Dice) -> Singles:
    stripes = np.where(np.arange(SIDE) % 16 < 8, np.float32(1.018), np.float32(0.982))
    return stripes + _noise(dice, 2, 4, 0.009)


_PATTERNS: Final[dict[Finish, Callable[[Dice], Singles]]] = {
    Finish.WOOD: lambda dice: 1 + _grain(dice),
    Finish.CLOTH: lambda dice: 1 + _noise(dice, 2, 2, 0.026) + _noise(dice, 32, 32, 0.012),
    Finish.PLASTER: lambda dice: 1 + _noise(dice, 2, 2, 0.012) + _noise(dice, 8, 8, 0.008),
    Finish.STRIPES: _stripes,
    Finish.SPRIGS: _sprigs,
    Finish.BRICK: lambda dice: _courses(dice, 8, (20, 26), 0.045, 1.08),
    Finish.PLANKS: _planks,
    Finish.PARQUET: _parquet,
    Finish.TILES: lambda dice: _blocks(dice, 32, 32, 0.05, 0.7) + _noise(dice, 8, 8, 0.014),
    Finish.CARPET: lambda dice: 1 + _noise(dice, 2, 2, 0.04) + _noise(dice, 8, 8, 0.018),
    Finish.STONE: lambda dice: (
        _courses(dice, 64, (45, 100), 0.07, 0.66)
        + _noise(dice, 16, 16, 0.025)
        + _noise(dice, 4, 4, 0.02)
    ),
}
