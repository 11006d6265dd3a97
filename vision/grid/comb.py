"""Counts the evenly spaced lines inside a quadrilateral, and finds where they begin and end."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from ..raster import Array, as_mask
from .lattice import UNIT_SQUARE, WARP, halve, halving, project, scaling

SIDE = 288
PAD = 12
"""The quadrilateral is laid flat at this size, with this much around it."""
SLACK = 3
"""Flat pixels by which a line may wander."""
WIDEST = 13
EVEN = 0.55
"""A line that shows along more than this share of its length counts for a comb, and one that
shows along less counts against it. A column of digits shows along about half."""
LEAST_SPAN = 0.6
"""Of the quadrilateral, which may take in a heading or a caption."""
FAINT = 0.06
"""Of the strongest lines' contrast."""


@dataclass(frozen=True, slots=True)
class Comb:
    size: int
    pose: Array
    """3x3 map from the grid to the picture."""
    merit: float
    """Grows with the number of lines that were found."""
    inner: float
    """Mean share of an inner line that shows, in the poorer direction."""
    strays: int
    """Whole lines in the quadrilateral that are none of the comb's."""


def best_comb(inked: Array, corners: Array, sizes: tuple[int, ...]) -> Comb:
    square = (PAD + SIDE * UNIT_SQUARE).astype(np.float32)
    to_picture = cv2.getPerspectiveTransform(square, corners.astype(np.float32))
    image, times = inked, 0
    while cv2.contourArea(corners.astype(np.float32)) ** 0.5 / 2**times > 1.7 * SIDE:
        image, times = halve(image), times + 1
    shape = (SIDE + 2 * PAD,) * 2
    to_image = halving(times) @ to_picture
    flat = cv2.warpPerspective(image, to_image, shape, None, WARP, cv2.BORDER_REPLICATE)
    rims = _at_picture_edge(to_picture, inked.shape)
    profiles = [_coverage(flat, rims[0]), _coverage(cv2.transpose(flat), rims[1])]
    combs = []
    for size in sizes:
        across, down = (_teeth(inner, outer, size) for inner, outer in profiles)
        to_flat = scaling(1, across[1], down[1]) @ np.diag([across[2], down[2], 1])
        merit, inner, strays = across[0] + down[0], min(across[3], down[3]), across[4] + down[4]
        combs.append(Comb(size, to_picture @ to_flat, merit, inner, strays))
    return max(combs, key=lambda comb: comb.merit)


def _at_picture_edge(to_picture: Array, shape: tuple[int, ...]) -> list[Array]:
    """For each flat column, then row: whether it runs along the edge of the picture."""
    places, middle = np.arange(SIDE + 2.0 * PAD), np.full(SIDE + 2 * PAD, PAD + SIDE / 2)
    rims = []
    for points in (np.stack([places, middle], 1), np.stack([middle, places], 1)):
        seen = project(to_picture, points)
        rims.append(np.minimum(seen, np.array(shape[1::-1]) - 1 - seen).min(axis=1) < 1)
    return rims


def _coverage(flat: Array, rim: Array) -> tuple[Array, Array]:
    """For each column, the share of it that is line; and the share that is line or edge."""
    long = cv2.blur(flat[PAD:-PAD], (1, 5))
    ridges = cv2.morphologyEx(long, cv2.MORPH_TOPHAT, np.ones((1, WIDEST), np.uint8))
    edges = cv2.morphologyEx(long, cv2.MORPH_GRADIENT, np.ones((1, 5), np.uint8))
    noise, strong = np.percentile(ridges[::4], (35, 98))
    level = max(2.0, FAINT * strong, 2 * noise + 1)
    crests = cv2.bitwise_and(
        as_mask(ridges > level),
        cv2.compare(ridges, cv2.dilate(ridges, np.ones((1, 5), np.uint8)), cv2.CMP_GE),
    )
    lines = _unbroken(crests)
    borders = _unbroken(as_mask(edges > max(3 * level, 0.4 * strong)))
    return lines, np.maximum(np.maximum(lines, 0.8 * borders), 0.75 * rim)


def _unbroken(mask: Array) -> Array:
    """Digits leave gaps between them, so only long runs count. It peaks on a line's middle."""
    wide = cv2.dilate(mask, np.ones((1, 2 * SLACK + 1), np.uint8))
    runs = cv2.morphologyEx(wide, cv2.MORPH_OPEN, np.ones((SIDE // 9, 1), np.uint8))
    share = cv2.reduce(runs, 0, cv2.REDUCE_AVG, dtype=cv2.CV_32F) / 255
    peaked: Array = (0.9 * share + 0.1 * cv2.blur(share, (2 * SLACK + 1, 1)))[0]
    return peaked


@cache
def _combs(size: int) -> Array:
    """The columns of the lines of every comb to be tried."""
    ends = np.arange(PAD - 6, PAD + SIDE + 7, 2)
    first, last = (grid.ravel() for grid in np.meshgrid(ends, ends))
    long = last - first >= LEAST_SPAN * SIDE
    return np.linspace(first[long], last[long], size + 1).round().astype(np.intp)


def _teeth(inner: Array, outer: Array, size: int) -> tuple[float, float, float, float, int]:
    """The best comb's merit, first line, pitch, mean inner coverage and stray lines."""
    combs = _combs(size)
    shown = inner[combs[1:-1]].sum(axis=0)
    merits = shown + outer[combs[0]] + outer[combs[-1]] - EVEN * (size + 1)
    best = int(np.argmax(merits))
    lines = combs[:, best]
    pitch = (lines[-1] - lines[0]) / size
    whole = inner > 0.8
    middles = np.flatnonzero(whole[1:] & ~whole[:-1]) + SLACK + 1
    strays = int((np.abs(middles[:, None] - lines).min(axis=1, initial=SIDE) > 0.3 * pitch).sum())
    return float(merits[best]), float(lines[0]), pitch, float(shown[best] / (size - 1)), strays
