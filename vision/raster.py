"""Small operations on masks. A mask is uint8 with 0 and 255, as OpenCV wants it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Mask = NDArray[Any]
Point = tuple[float, float]
"""(x, y), with pixel centres on the integers."""


# OpenCV's own functions, under types that admit the scalars and masks that it really takes.
area_of: Callable[[Mask], int] = cv2.countNonZero
in_range: Callable[[Array, Any, Any], Mask] = cv2.inRange


class Rect(NamedTuple):
    """Right and bottom are exclusive."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, mask: Mask) -> Rect | None:
        x, y, width, height = cv2.boundingRect(mask)
        return cls(x, y, x + width, y + height) if width else None

    @classmethod
    def of(cls, image: Array) -> Rect:
        return cls(0, 0, image.shape[1], image.shape[0])

    @property
    def at(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def extent(self) -> int:
        return max(self.right - self.left, self.bottom - self.top)

    @property
    def is_strip(self) -> bool:
        return 2.8 * min(self.size) < self.extent

    @property
    def centre(self) -> Point:
        return (self.left + self.right - 1) / 2, (self.top + self.bottom - 1) / 2

    @property
    def corners(self) -> Array:
        """As the columns that a 2x3 map takes."""
        left, top, right, bottom = self
        return np.array([[left, right, left, right], [top, top, bottom, bottom], [1, 1, 1, 1]])

    def grown(self, by: int, within: Rect) -> Rect:
        return Rect(
            max(self.left - by, within.left),
            max(self.top - by, within.top),
            min(self.right + by, within.right),
            min(self.bottom + by, within.bottom),
        )

    def moved(self, x: int, y: int) -> Rect:
        return Rect(self.left + x, self.top + y, self.right + x, self.bottom + y)

    def mapped(self, affine: Array) -> Rect:
        """The box around this one's image under a 2x3 map."""
        left, top, right, bottom = (side - 0.5 for side in self)
        corners = np.array([[left, right, left, right], [top, top, bottom, bottom], [1, 1, 1, 1]])
        xs, ys = np.rint(affine @ corners + 0.5).astype(int).tolist()
        return Rect(min(xs), min(ys), max(xs), max(ys))

    def joined(self, other: Rect) -> Rect:
        return Rect(
            min(self.left, other.left),
            min(self.top, other.top),
            max(self.right, other.right),
            max(self.bottom, other.bottom),
        )

    def gap(self, other: Rect) -> int:
        """Empty pixels between the two; negative where they overlap."""
        return max(
            self.left - other.right,
            other.left - self.right,
            self.top - other.bottom,
            other.top - self.bottom,
        )

    def holds(self, point: Point, slack: float = 0.0) -> bool:
        x, y = point
        return (
            self.left - slack <= x < self.right + slack
            and self.top - slack <= y < self.bottom + slack
        )


@dataclass(frozen=True, slots=True)
class Piece:
    """A connected part of a mask, cut out at `box`."""

    box: Rect
    mask: Mask
    area: int

    @property
    def centre(self) -> Point:
        x, y = centroid(self.mask)
        return x + self.box.left, y + self.box.top

    def pixels(self) -> tuple[Array, Array]:
        """The x and the y of each of its pixels."""
        ys, xs = np.nonzero(self.mask)
        return xs + self.box.left, ys + self.box.top

    def paste(self, onto: Mask) -> None:
        onto[self.box.at] |= self.mask


def as_mask(flags: Array) -> Mask:
    return flags.astype(np.uint8) * np.uint8(255)


@lru_cache(maxsize=64)
def _square(radius: int) -> Array:
    return np.ones((2 * radius + 1, 2 * radius + 1), np.uint8)


def grow(image: Array, radius: int) -> Array:
    return cv2.dilate(image, _square(radius)) if radius > 0 else image


def shrink(image: Array, radius: int) -> Array:
    return cv2.erode(image, _square(radius)) if radius > 0 else image


def drop_thin(mask: Mask, radius: int) -> Mask:
    """Removes whatever is narrower than 2 * radius + 1."""
    return grow(shrink(mask, radius), radius)


def without(mask: Mask, other: Mask) -> Mask:
    return cv2.subtract(mask, other)


def shared(first: Mask, second: Mask) -> int:
    """How many pixels are in both."""
    return area_of(cv2.bitwise_and(first, second))


def depth(mask: Mask) -> Array:
    """Distance from each set pixel to the nearest clear one."""
    return cv2.distanceTransform(mask, cv2.DIST_L2, 5)


def depth_inside(mask: Mask) -> Array:
    """As `depth`, for a mask that is cut out tightly: beyond its edge nothing is set."""
    return depth(cv2.copyMakeBorder(mask, 1, 1, 1, 1, cv2.BORDER_CONSTANT))[1:-1, 1:-1]


def centroid(weights: Array) -> Point:
    if weights.dtype != np.uint8:  # OpenCV would take two columns of floats for a contour.
        weights = cv2.convertScaleAbs(weights, alpha=255 / float(weights.max()))
    moments = cv2.moments(weights)
    return moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]


def hull(mask: Mask) -> Mask:
    filled = np.zeros_like(mask)
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    if contours:
        cv2.fillConvexPoly(filled, cv2.convexHull(np.concatenate(contours)), (255,))
    return filled


def pieces(mask: Mask, *, reach: int = 0, min_area: int = 1) -> Iterator[Piece]:
    """Connected parts, largest first. Parts up to 2 * reach apart count as one."""
    window = Rect.around(mask)
    if window is None:
        return
    cut = mask[window.at]
    joined = grow(cut, reach)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(joined, ltype=cv2.CV_32S)
    if count == 2:
        area = area_of(cut)
        if area >= min_area:
            yield Piece(window, cut.copy(), area)
        return
    for label in (np.argsort(-stats[1:, cv2.CC_STAT_AREA], kind="stable") + 1).tolist():
        x, y, width, height, most = stats[label].tolist()
        if most < min_area:
            return
        loose = Rect(x, y, x + width, y + height)
        own = cut[loose.at] * (labels[loose.at] == label)
        area, tight = area_of(own), Rect.around(own)
        if tight is not None and area >= min_area:
            yield Piece(tight.moved(window.left + x, window.top + y), own[tight.at], area)


def region_at(mask: Mask, point: Point) -> Mask:
    """The 4-connected part of the mask that holds the point."""
    seed = round(point[0]), round(point[1])
    if not mask[seed[1], seed[0]]:
        return np.zeros_like(mask)
    filled = mask.copy()
    cv2.floodFill(filled, None, seed, (1,))
    return in_range(filled, (1,), (1,))


def ridge_widths(mask: Mask) -> Array:
    """The local width of the mask's strokes, sampled along their middle lines."""
    deep = depth_inside(mask)
    on_ridge = (deep > 0) & (deep >= grow(deep, 1) - 0.2)
    widths: Array = 2 * deep[on_ridge] - 0.5
    return widths
