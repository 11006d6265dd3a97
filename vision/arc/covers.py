"""Tells repainted cells from something that lies over them.

Paint stops at the borders of its cells. A hand, a pen or a cursor does not know where they are.
"""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ..raster import Array
from .borders import PAGE
from .colours import apart, distances, weights
from .settings import SETTINGS
from .sheet import Panel
from .view import View

_SIDES = ((0, -1), (0, 1), (-1, 0), (1, 0))
_FLOODED = 0.6
"""Share of a panel that nothing but paint covers in one colour of the palette."""


@dataclass(frozen=True)
class Cover:
    """What lay over a panel in the last frame."""

    near: Array
    """The cells that it could have reached since."""
    colours: Array

    def lacks(self, colours: Array) -> bool:
        return bool(distances(colours, self.colours).min(initial=np.inf) > SETTINGS.answer_colour)


def repainted(
    view: View, panel: Panel, seen: Array, odd: Array, colours: Array, earlier: Cover
) -> Array:
    """Which of a panel's `odd` cells are paint. `seen` is every cell's colour.

    `colours` is the palette followed by the page, in which a cell is painted when it is erased.
    """
    pitch = float((panel.pitch * view.scale).min())
    rows, columns = np.nonzero(odd)
    table = distances(seen[odd], colours, weights(pitch))
    symbols = np.where(table.min(axis=1) < SETTINGS.same_colour, table.argmin(axis=1), -1)
    crisp, stops = _sides(view, panel, seen, rows, columns, colours)
    outline = ~np.stack([np.pad(odd, 1)[rows + 1 + r, columns + 1 + c] for r, c in _SIDES], axis=1)
    paint = np.zeros(len(rows), bool)

    joined = cv2.dilate(odd.astype(np.uint8), np.ones((2, 2), np.uint8))
    patches = cv2.connectedComponents(joined)[1][odd]
    for patch in np.unique(patches):
        own = patches == patch
        in_palette = (symbols[own] >= 0).mean() > 0.7
        needed = SETTINGS.crisp_outline if in_palette else SETTINGS.crisp_stranger
        if earlier.near[rows[own], columns[own]].any():
            novel = (table[own].min(axis=1) < SETTINGS.exact_colour).all() and earlier.lacks(
                seen[odd][own]
            )
            needed = 1.0 if in_palette and (pitch >= SETTINGS.fine_pitch or novel) else np.inf
        paint[own] = crisp[own][outline[own]].mean() >= needed

    for symbol in np.unique(symbols[(symbols >= 0) & ~paint]):
        mask = np.zeros(odd.shape, np.uint8)
        mask[rows, columns] = symbols == symbol
        groups = cv2.connectedComponents(mask, connectivity=4)[1][odd]
        if pitch >= SETTINGS.fine_pitch:  # Whole cells of paint, even right beside a hand.
            ragged = np.bincount(groups, ~crisp.all(axis=1))
            bounded = np.bincount(groups, stops.sum(axis=1))
            paint |= (groups > 0) & (ragged[groups] == 0) & (bounded[groups] >= 4)
        exact = (symbols == symbol) & (table[:, symbol] < SETTINGS.exact_colour)
        if _is_flood(view, panel, exact, symbol):
            paint |= exact
    found = np.zeros(odd.shape, bool)
    found[rows, columns] = paint
    return found


def _is_flood(view: View, panel: Panel, exact: Array, symbol: int) -> bool:
    fat = (panel.area.size * view.scale).min() > SETTINGS.fat * min(view.frame.size)
    others = int((panel.grid != symbol).sum())
    return bool(fat and exact.sum() >= max(_FLOODED * panel.grid.size, 0.9 * others, 4))


def _sides(
    view: View, panel: Panel, seen: Array, rows: Array, columns: Array, colours: Array
) -> tuple[Array, Array]:
    """For each side of those cells: whether the colour fills the cell to it and spills no
    further, and whether another colour begins there."""
    pitch = panel.pitch
    pixels = float((pitch * view.scale).min())
    weight, inner = weights(pixels), view.inner(pitch)
    centres = panel.area.centres(panel.grid.shape)[rows, columns]
    steps = np.empty((4, 3, 3, 2), np.float32)
    for side, (down, across) in enumerate(_SIDES):
        out, along = np.array([across, down]), np.abs([down, across]) * inner
        depths = inner, pitch - inner, pitch - 0.6 * inner
        steps[side] = [[out * depth + along * k for k in (-1, 0, 1)] for depth in depths]
    colour = seen[rows, columns]
    change = apart(colour, colours[panel.grid[rows, columns]], weight)
    points = centres[:, None, None, None] + steps
    samples = view.colours(points)
    gaps = apart(samples, colour[:, None, None, None], weight)

    inside = np.pad(np.ones(panel.grid.shape, bool), 1)
    around = np.pad(seen, ((1, 1), (1, 1), (0, 0)))
    at = tuple(
        np.stack([start + 1 + side[k] for side in _SIDES], 1)
        for k, start in enumerate((rows, columns))
    )
    in_panel, neighbours = inside[at], around[at]
    contrast = apart(neighbours, colour[:, None], weight)
    alike = in_panel & (contrast < SETTINGS.same_colour)

    fine = pixels < SETTINGS.fine_pitch
    slack = np.maximum((0.55 if fine else 0.4) * change, SETTINGS.same_colour)
    filled = (gaps[:, :, 0] < slack[:, None, None]).sum(axis=2) >= (2 if fine else 3)
    # Beyond the panel may lie its own thick outline, so there it takes both depths.
    beyond = np.maximum(gaps[:, :, 1], gaps[:, :, 2]) < 0.7 * SETTINGS.same_colour
    beyond &= (apart(colour, colours[PAGE], weight) > SETTINGS.same_colour)[:, None, None]
    nearer = gaps[:, :, 1] < np.minimum(0.4 * contrast, 2 * SETTINGS.same_colour)[..., None]
    spilt = np.where(in_panel[..., None], nearer, beyond).sum(axis=2) >= (2 if fine else 1)
    crisp = filled & (alike | ~spilt)
    return crisp, crisp & ~alike
