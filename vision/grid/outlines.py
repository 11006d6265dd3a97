"""Quadrilaterals that may hold a grid: the outlines of the largest webs of line in a picture."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from ..raster import Array, Mask

LEAST_SIDE = 0.12
"""Of the picture's shorter side."""
WIDEST_LINE = 0.025
"""Of the picture's shorter side."""
LEVELS = (0.25, 0.1, 0.5)
"""Shares of the strongest lines' contrast at which to trace them."""
FAINTEST = 4
PER_LEVEL = 3


def outlines(inked: Array) -> Iterator[Array]:
    """Corners clockwise from the top left, likeliest first. Lines are bright in `inked`."""
    width = 2 * max(3, round(WIDEST_LINE * min(inked.shape) / 2)) + 1
    soft = cv2.GaussianBlur(inked, (3, 3), 0)
    ridges = cv2.morphologyEx(soft, cv2.MORPH_TOPHAT, np.ones((width, width), np.uint8))
    strongest = float(np.percentile(ridges[::3, ::3], 99.5))
    for level in LEVELS:
        _, lines = cv2.threshold(ridges, max(FAINTEST, level * strongest), 255, cv2.THRESH_BINARY)
        yield from _webs(lines)
    # A card on a ground of the lines' own colour has no outer line, only an edge.
    _, paper = cv2.threshold(soft, 0, 255, cv2.THRESH_BINARY_INV | cv2.THRESH_OTSU)
    yield from _webs(cv2.morphologyEx(paper, cv2.MORPH_CLOSE, np.ones((width, width), np.uint8)))
    height, across = inked.shape
    yield np.array([[0, 0], [across, 0], [across, height], [0, height]]) - 0.5


def _webs(mask: Mask) -> Iterator[Array]:
    least = LEAST_SIDE * min(mask.shape)
    # Inner contours count too: a frame or a table's edge may run around the grid.
    contours, _ = cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    outer = [c for c in contours if len(c) > 3 and min(cv2.boundingRect(c)[2:]) >= least]
    outer = [c for c in outer if cv2.contourArea(c, oriented=True) <= 0]
    outer.sort(key=lambda contour: -cv2.contourArea(cv2.convexHull(contour)))
    for contour in outer[:PER_LEVEL]:
        for outline in (_without_spurs(contour), contour):
            if outline is not None and (corners := _corners(outline)) is not None:
                yield corners


def _without_spurs(contour: Array) -> Array | None:
    """Print, a pen or a stray rule that touches the grid sticks out of its outline."""
    x, y, width, height = cv2.boundingRect(contour)
    side = min(width, height) // 10 | 1
    filled = np.zeros((height + 2, width + 2), np.uint8)
    cv2.drawContours(filled, [contour], 0, (255,), cv2.FILLED, offset=(1 - x, 1 - y))
    body = cv2.morphologyEx(filled, cv2.MORPH_OPEN, np.ones((side, side), np.uint8))
    parts, _ = cv2.findContours(
        body, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE, offset=(x - 1, y - 1)
    )
    largest = max(parts, key=cv2.contourArea, default=None)
    return None if largest is None or cv2.contourArea(largest) < 0.3 * filled.size else largest


def _corners(contour: Array) -> Array | None:
    """Where the longest straight stretches of the four sides meet, whatever hides a corner."""
    points = cv2.approxPolyDP(contour, 0.004 * cv2.arcLength(contour, True), True)[:, 0]
    if cv2.contourArea(contour) < 0.6 * cv2.contourArea(hull := cv2.convexHull(contour)):
        points = cv2.approxPolyDP(hull, 0.004 * cv2.arcLength(hull, True), True)[:, 0]
    starts = points.astype(np.float64)
    steps = np.roll(starts, -1, axis=0) - starts
    lengths, angles = np.hypot(*steps.T), np.arctan2(steps[:, 1], steps[:, 0])
    tilt = np.angle((lengths**2 * np.exp(4j * angles)).sum()) / 4
    outward = starts + steps / 2 - (starts.min(axis=0) + starts.max(axis=0)) / 2
    sides = []
    for quarter in range(4):
        along = tilt + quarter * np.pi / 2
        faces = outward @ (np.sin(along), -np.cos(along)) > 0
        fitting = faces & (np.abs(np.cos(angles - along)) > np.cos(np.radians(25)))
        if not fitting.any():
            return None
        longest = int(np.argmax(lengths * fitting))
        sides.append(np.cross([*starts[longest], 1], [*starts[longest] + steps[longest], 1]))
    meetings = np.cross(np.roll(sides, 1, axis=0), sides)
    if np.abs(meetings[:, 2]).min() < 1e-6:
        return None
    corners: Array = meetings[:, :2] / meetings[:, 2:]
    return corners if cv2.isContourConvex(corners.astype(np.float32)) else None
