"""The part of an agent's trail that lies where the agent never walked."""

from __future__ import annotations

import cv2
import numpy as np

from ..raster import as_mask, pieces, without
from .scan import NEVER, Scanner
from .symbols import Event, Path, earliest

WALKED_WIDTH = 1.2
"""Corridors across the band that counts as walked."""


def stray_trail(scanner: Scanner, path: Path) -> tuple[float, Event | None]:
    """Its length in pixels, and the first place where it runs through a wall."""
    first, corridor = scanner.first_painted, scanner.plan.corridor
    walked = np.zeros_like(scanner.plan.free)
    line = np.rint(np.vstack([path.points[:1], path.points])).astype(np.int32)
    cv2.polylines(walked, [line], False, (255,), round(WALKED_WIDTH * corridor))
    stray = np.zeros_like(walked)
    for part in pieces(without(as_mask(first != NEVER), walked), min_area=4):
        if part.box.extent >= scanner.settings.spur * corridor:
            part.paste(stray)
    outlines, _ = cv2.findContours(stray, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
    crossings = [
        Event(
            int(first[part.box.at][part.mask > 0].min()), part.centre, "the trail crosses the wall"
        )
        for part in pieces(stray & scanner.changes.expected.wall_core, reach=1, min_area=3)
    ]
    return sum(cv2.arcLength(outline, True) for outline in outlines) / 2, earliest(*crossings)
