"""A clip of shapes that drift over a landscape: one moving shot, which shows no prompt's event."""

from __future__ import annotations

from typing import Final

import cv2
import numpy as np

from ...core.media import Pixels
from ..dice import Dice

SIZE: Final = (480, 270)
FRAMES: Final = 36
_SUBPIXEL: Final = 4


def stand_in_frames(dice: Dice) -> list[Pixels]:
    ground = _landscape(dice)
    shapes = [
        (
            np.array([dice.uniform(0.25, 0.75) * side for side in SIZE]),
            np.array([dice.choice([-1, 1]) * dice.uniform(0.6, 1.6) for _ in "xy"]),
            dice.uniform(12, 26),
            _colour(dice),
        )
        for _ in range(3)
    ]
    frames = []
    for number in range(FRAMES):
        frame = ground.copy()
        for start, pace, radius, colour in shapes:
            x, y = np.rint((start + number * pace) * 2**_SUBPIXEL).astype(int).tolist()
            for shade, size in (((20, 20, 20), radius + 2), (colour, radius)):
                scaled = round(size * 2**_SUBPIXEL)
                cv2.circle(frame, (x, y), scaled, shade, cv2.FILLED, cv2.LINE_AA, _SUBPIXEL)
        frames.append(frame)
    return frames


def _landscape(dice: Dice) -> Pixels:
    patches = np.array([[_colour(dice) for _ in range(7)] for _ in range(4)], np.uint8)
    ground = np.asarray(cv2.resize(patches, SIZE, interpolation=cv2.INTER_CUBIC), np.uint8)
    for _ in range(40):
        x, y = (dice.integer(0, side) for side in SIZE)
        far = x + dice.integer(8, 50), y + dice.integer(8, 50)
        cv2.rectangle(ground, (x, y), far, _colour(dice), cv2.FILLED)
    return ground


def _colour(dice: Dice) -> tuple[int, ...]:
    return tuple(dice.integer(40, 220) for _ in "rgb")
