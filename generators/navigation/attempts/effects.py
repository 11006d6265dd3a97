"""Changes to whole frames: a model's harmless unsteadiness, and its ways of losing the scene."""

from __future__ import annotations

import math

import cv2
import numpy as np
from numpy.typing import NDArray

from ....core.media.frame import Pixels
from ....core.projection import Floats
from ...dice import Dice
from ..film import Effect


def ripple(size: tuple[int, int], pixels: Floats, dice: Dice) -> Effect:
    """Moves every part of a frame its own way, by up to that frame's `pixels`."""
    width, height = size
    grid = np.stack(np.meshgrid(np.arange(width), np.arange(height)), axis=-1).astype(np.float32)
    one, other = (_smooth_field(size, 2, 14, dice) for _ in range(2))

    def effect(picture: Pixels, frame: int) -> Pixels:
        if not (reach := float(pixels[frame])):
            return picture
        turn = 0.4 * frame
        shift = cv2.addWeighted(one, reach * math.cos(turn), other, reach * math.sin(turn), 0)
        moved = cv2.remap(picture, grid + shift, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return np.asarray(moved)

    return effect


def wandering_light(size: tuple[int, int], frames: int, dice: Dice) -> Effect:
    """Some rooms brighten and others dim, by up to a tenth, and the exposure flickers."""
    gain = 1 + 0.1 * np.repeat(_smooth_field(size, 1, 4, dice)[..., None], 3, axis=2)
    halved = np.rint(128 * gain).astype(np.uint8)
    flicker = [0.0, *(dice.uniform(-3, 3) for _ in range(frames))]

    def effect(picture: Pixels, frame: int) -> Pixels:
        lit, share = cv2.multiply(picture, halved, scale=1 / 128), frame / frames
        return np.asarray(cv2.addWeighted(picture, 1 - share, lit, share, flicker[frame]))

    return effect


def dissolve(into: Pixels, shares: Floats) -> Effect:
    def effect(picture: Pixels, frame: int) -> Pixels:
        share = float(shares[frame])
        return np.asarray(cv2.addWeighted(picture, 1 - share, into, share, 0)) if share else picture

    return effect


def _smooth_field(
    size: tuple[int, int], channels: int, knots: int, dice: Dice
) -> NDArray[np.float32]:
    values = [dice.uniform(-1, 1) for _ in range(knots * knots * channels)]
    coarse = np.array(values, np.float32).reshape(knots, knots, channels)
    return np.asarray(cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC))
