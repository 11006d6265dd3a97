"""Ink: thin marks that stand out from the ground around them, dark on light or light on dark."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ...core.media import Frame
from ..raster import Array, Mask, Rect, as_mask, grow, hull, shrink
from .settings import SETTINGS


@dataclass(eq=False, slots=True)
class Glyph:
    """One connected mark."""

    box: Rect
    mask: Mask
    area: int
    ring: int = 0
    """Glyphs within one box or circle share a number other than 0."""
    sign: str = ""
    """What it is, where its shape leaves no doubt."""

    @property
    def width(self) -> int:
        return self.box.right - self.box.left

    @property
    def height(self) -> int:
        return self.box.bottom - self.box.top

    @property
    def is_dash(self) -> bool:
        return self.width >= 1.8 * self.height and self.area >= 0.3 * self.width * self.height

    @property
    def is_dot(self) -> bool:
        solid = self.area >= 0.5 * self.width * self.height
        return solid and self.box.extent <= 2.9 * min(self.box.size) and self._is_filled

    @property
    def _is_filled(self) -> bool:
        return self.area >= 0.8 * cv2.countNonZero(hull(self.mask))

    @property
    def stroke(self) -> float:
        """The mean width of its strokes."""
        padded = np.pad(self.mask, 1)
        rim = self.area - cv2.countNonZero(shrink(padded, 1))
        return 2 * self.area / max(rim, 1)


def side_of(image: Array) -> float:
    return math.sqrt(image.shape[0] * image.shape[1])


def luma_of(frame: Frame) -> Array:
    """Small enough to read. A decoder's own luma plane is taken as it is."""
    if len(frame.planes) == 1:
        luma = cv2.cvtColor(frame.rgb(), cv2.COLOR_RGB2GRAY)
    else:
        luma = frame.planes[0]
    return shrunk(luma, math.sqrt(SETTINGS.read_pixels / luma.size))


def shrunk(image: Array, scale: float) -> Array:
    if scale >= 1:
        return image
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA)


def contrast_of(luma: Array) -> Array:
    """Levels from the ground. The local median tells ink from the gaps between its strokes."""
    radius = max(4, round(SETTINGS.widest_stroke * side_of(luma) / 2))
    step = max(1, round(radius / 2))
    mirrored = np.pad(luma[::step, ::step], 9, mode="symmetric")
    coarse = cv2.medianBlur(mirrored, 19)[9:-9, 9:-9]
    ground = cv2.resize(coarse, luma.shape[::-1])
    closed, opened = shrink(grow(luma, radius), radius), grow(shrink(luma, radius), radius)
    dark = cv2.subtract(cv2.min(closed, ground), luma)
    light = cv2.subtract(luma, cv2.max(opened, ground))
    return cv2.max(dark, light)


def ink_of(contrast: Array) -> Mask:
    nearby = grow(contrast, max(2, round(side_of(contrast) / 250)))
    edge = cv2.convertScaleAbs(nearby, alpha=SETTINGS.stroke_edge)
    return as_mask((contrast > edge) & (nearby >= SETTINGS.least_ink))


def without_ruling(contrast: Array) -> Array:
    """Faint ruled or squared paper would pass for minus signs and fraction bars."""
    height, width = contrast.shape
    for shape in ((1, width // 5 | 1), (height // 3 | 1, 1)):
        lines = cv2.morphologyEx(contrast, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
        ruled = (lines > SETTINGS.least_ink // 3) & (contrast < SETTINGS.ruling)
        ruled &= contrast // 2 < lines  # Pale ink that crosses a line is stronger than it.
        contrast = np.where(ruled, np.uint8(0), contrast)
    return contrast


def glyphs_in(mask: Mask, left: int = 0, top: int = 0) -> list[Glyph]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask, connectivity=8)
    glyphs = []
    for label, (x, y, width, height, area) in enumerate(stats.tolist()):
        if label and area >= 2:
            box = Rect(x, y, x + width, y + height)
            glyphs.append(Glyph(box.moved(left, top), as_mask(labels[box.at] == label), area))
    return glyphs


def box_around(boxes: Iterable[Rect]) -> Rect:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def mask_of(glyphs: Iterable[Glyph], box: Rect) -> Mask:
    mask = np.zeros(box.size[::-1], np.uint8)
    for glyph in glyphs:
        mask[glyph.box.moved(-box.left, -box.top).at] |= glyph.mask
    return mask


def overlap(one: Rect, other: Rect) -> float:
    """The share of `one` that lies in `other`."""
    across = min(one.right, other.right) - max(one.left, other.left)
    down = min(one.bottom, other.bottom) - max(one.top, other.top)
    return max(across, 0) * max(down, 0) / max(1, one.size[0] * one.size[1])


def tall_height(glyphs: Sequence[Glyph]) -> float:
    """The height of digits and capitals: above that of small letters, below that of brackets."""
    heights = sorted(glyph.height for glyph in glyphs)
    tallest = heights[-1 - len(heights) // 8]
    heights = [height for height in heights if height >= 0.35 * tallest]
    return heights[int(0.7 * len(heights))]
