"""A flat page as a camera sees it: in perspective, a little soft, and unevenly lit."""

from __future__ import annotations

from collections.abc import Callable
from typing import Final

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.media.frame import Pixels
from ..dice import Dice
from .boards import Look

MOST_INSET: Final = 0.13
"""Of the page: how far each corner of the view may lie inside it."""


def perspective(look: Look) -> NDArray[np.float64]:
    """From the page to the picture."""
    if not look.photograph:
        return np.eye(3)
    dice = Dice("perspective", look.photograph)
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
    insets = np.array([[dice.uniform(0.005, MOST_INSET) for _ in "xy"] for _ in corners])
    view = np.abs(corners - insets)
    ends = [(quad * look.size).astype(np.float32) for quad in (view, corners)]
    return np.asarray(cv2.getPerspectiveTransform(ends[0], ends[1]), np.float64)


def camera(look: Look) -> Callable[[Pixels], Pixels]:
    if not look.photograph:
        return lambda page: page
    dice, matrix = Dice("light", look.photograph), perspective(look)
    softness = dice.uniform(0.4, 0.9)

    def field(side: int, low: float, high: float) -> NDArray[np.float32]:
        knots = np.array([dice.uniform(low, high) for _ in range(side**2)], np.float32)
        smooth = cv2.resize(knots.reshape(side, side), look.size, interpolation=cv2.INTER_CUBIC)
        return np.asarray(smooth, np.float32)

    grainy = field(3, 0.6, 1) * field(120, 0.975, 1.02)
    cast = [dice.uniform(0.9, 1) * 255 for _ in "rgb"]
    light = np.clip(grainy[..., None] * cast, 0, 255).astype(np.uint8)

    def shoot(page: Pixels) -> Pixels:
        seen = cv2.GaussianBlur(cv2.warpPerspective(page, matrix, look.size), (3, 3), softness)
        return np.asarray(cv2.multiply(seen, light, scale=1 / 255))

    return shoot
