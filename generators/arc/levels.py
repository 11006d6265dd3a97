"""A task's level by MMGR's points, measured on its test pair."""

from __future__ import annotations

from bisect import bisect_left
from typing import Final, Literal

import cv2
import numpy as np
from numpy.typing import ArrayLike

from .options import Level

Shape = Literal["match", "mismatch"]

_STEPS: Final = {
    "shorter_side": (7, 15),
    "colours": (3, 6),
    "components": (4, 10),
    "occupancy": (0.25, 0.55),
    "changed": (0.2, 0.5),
}
"""The most that earns no point, and the most that earns one. More earns two."""
_LEVEL_STEPS: Final[dict[Shape, tuple[int, int]]] = {"match": (3, 6), "mismatch": (2, 4)}
"""The most points that are easy, and the most that are medium."""
LEVELS: Final[tuple[Level, ...]] = ("easy", "medium", "hard")


def shape_of(given: ArrayLike, answer: ArrayLike) -> Shape:
    return "match" if np.shape(given) == np.shape(answer) else "mismatch"


def features_of(given: ArrayLike, answer: ArrayLike) -> dict[str, float]:
    """Black is the background. A component is of one colour, joined by the sides of its cells."""
    grid = np.asarray(given)
    colours = np.unique(grid)
    masks = ((grid == colour).astype(np.uint8) for colour in colours if colour)
    features: dict[str, float] = {
        "shorter_side": min(grid.shape),
        "colours": len(colours),
        "components": sum(cv2.connectedComponents(mask, connectivity=4)[0] - 1 for mask in masks),
        "occupancy": float(np.mean(grid != 0)),
    }
    if shape_of(given, answer) == "match":
        features["changed"] = float(np.mean(grid != np.asarray(answer)))
    return features


def points_of(given: ArrayLike, answer: ArrayLike) -> int:
    features = features_of(given, answer)
    return sum(bisect_left(_STEPS[name], value) for name, value in features.items())


def level_of(given: ArrayLike, answer: ArrayLike) -> Level:
    return LEVELS[bisect_left(_LEVEL_STEPS[shape_of(given, answer)], points_of(given, answer))]
