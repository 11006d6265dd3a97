"""Where the maze ends, and the page begins."""

from __future__ import annotations

import numpy as np

from ..raster import Mask, Rect, as_mask, depth, hull, pieces, shrink, without

OUTER_WALL = 0.7
"""Share of a maze's outline that must be walled for the page around it to be out of bounds."""


def walled_area(solid: Mask, ground: Mask) -> Mask | None:
    """The inside of the outer wall, if `ground` leaks through an entrance onto the page."""
    page = _without_bars(solid)
    if border_share(ground[page.at]) < 0.97:
        page = Rect.of(solid)
        if border_share(ground) < 0.25:
            return None
    parts = [part for part in pieces(solid[page.at], min_area=20) if not _is_bar(part.box, page)]
    if not parts:
        return None
    longest = max(part.box.extent for part in parts)
    walls = np.zeros_like(solid)
    for part in parts:
        if part.box.extent >= 0.3 * longest:
            part.paste(walls[page.at])
    inside = hull(walls)
    outline = without(inside, shrink(inside, 1)) > 0
    if not outline.any():
        return None
    near_wall = depth(~walls)[outline] <= 0.025 * longest
    return inside if near_wall.mean() >= OUTER_WALL else None


def _without_bars(solid: Mask) -> Rect:
    """The picture less any padding that is not floor-coloured."""
    rows = np.flatnonzero(solid.mean(axis=1) < 0.8 * 255)
    columns = np.flatnonzero(solid.mean(axis=0) < 0.8 * 255)
    if len(rows) < 8 or len(columns) < 8:
        return Rect.of(solid)
    return Rect(int(columns[0]) + 2, int(rows[0]) + 2, int(columns[-1]) - 1, int(rows[-1]) - 1)


def _is_bar(box: Rect, page: Rect) -> bool:
    width, height = page.size
    along_side = box.size[1] == height and (box.left == 0 or box.right == width)
    along_top = box.size[0] == width and (box.top == 0 or box.bottom == height)
    return along_side != along_top and min(box.size) < 0.3 * box.extent


def border_share(mask: Mask) -> float:
    border = np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]])
    return float(as_mask(border > 0).mean() / 255)
