"""Whether a cell's colour keeps to the cell, side by side."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..raster import Array
from .borders import PAGE
from .colours import apart, weights
from .settings import SETTINGS
from .sheet import Panel
from .view import View

SIDES = np.array([(0, -1), (0, 1), (-1, 0), (1, 0)])
"""(down, across)."""
_NUDGES = np.array([(x, y) for x in (0, -1, 1) for y in (0, -1, 1)], np.float32)
"""Frame pixels by which a cell may lie off its place."""
_MOST_NUDGED = 24
"""Cells. Where more are ragged, a pixel makes no difference."""


class Sides(NamedTuple):
    """Each is (cells, 4)."""

    crisp: Array
    """The colour fills the cell up to that side, and spills no further."""
    stops: Array
    """And another colour begins there, or a line, which a cover would hide."""
    runs_on: Array
    """The colour goes on past the edge of the panel."""


def sides_of(
    view: View, panel: Panel, seen: Array, cells: Array, colours: Array, likely: Array
) -> Sides:
    """`cells` is (n, 2) rows and columns. Those `likely` to be paint get a second look."""
    sides = _sides(view, panel, seen, cells, colours, np.zeros((1, 2), np.float32))
    again = np.flatnonzero(likely & ~sides.crisp.all(axis=1))
    pixels = float((panel.pitch * view.scale).min())
    if 0 < again.size <= _MOST_NUDGED:
        nudges = _NUDGES * min(1.0, pixels / 12) / view.scale
        tiled = cells[again].repeat(len(nudges), axis=0), colours, np.tile(nudges, (again.size, 1))
        nudged = _sides(view, panel, seen, *tiled)
        best = nudged.crisp.sum(axis=1).reshape(again.size, -1).argmax(axis=1)
        best += len(nudges) * np.arange(again.size)
        sides.crisp[again], sides.stops[again] = nudged.crisp[best], nudged.stops[best]
    return sides


def _sides(
    view: View, panel: Panel, seen: Array, cells: Array, colours: Array, nudges: Array
) -> Sides:
    pitch, (rows, columns) = panel.pitch, cells.T
    pixels = float((pitch * view.scale).min())
    weight, inner = weights(pixels), view.inner(pitch)
    centres = panel.area.centres(panel.grid.shape)[rows, columns] + nudges
    # Just inside, just outside, further out, and on the border.
    near = [pitch / 2 + step / view.scale for step in (-0.7, 0, 0.7)]
    core = view.core(pitch)
    depths = np.array([core, pitch - inner, pitch - 0.6 * inner, *near])
    along = np.abs(SIDES)[:, None, None] * core * np.array([[-1], [0], [1]])
    steps = SIDES[:, None, None, ::-1] * depths[:, None] + along
    colour = seen[rows, columns]
    change = apart(colour, colours[panel.grid[rows, columns]], weight)
    samples = view.colours((centres[:, None, None, None] + steps).astype(np.float32))
    gaps = apart(samples, colour[:, None, None, None], weight)

    at = tuple(np.moveaxis(cells[:, None] + SIDES + 1, 2, 0))
    in_panel = np.pad(np.ones(panel.grid.shape, bool), 1)[at]
    contrast = apart(np.pad(seen, ((1, 1), (1, 1), (0, 0)))[at], colour[:, None], weight)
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
    line = (gaps[:, :, 3:].max(axis=2) > 1.5 * SETTINGS.faint_line).all(axis=2)
    return Sides(crisp, crisp & (~alike | line), spilt & ~in_panel)
