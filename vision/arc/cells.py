"""Names the colour of each cell of a drawn grid."""

from __future__ import annotations

import numpy as np

from ..raster import Array
from .colours import apart, distances, weights
from .settings import SETTINGS
from .sheet import Area
from .symbols import FIRST_UNKNOWN, MIXED, UNCLEAR, UNPAINTED
from .view import View

_STEPS = np.array([(x, y) for y in np.linspace(-1, 1, 5) for x in np.linspace(-1, 1, 5)])
_EDGE_CHROMA = 0.6
"""The most that chroma counts near a cell's edge, where a codec smears it at any size."""
_BLEED = 0.16
"""Share of its chroma that the smallest cell has from its neighbours."""


def read_cells(
    view: View, area: Area, shape: tuple[int, int], palette: Array, blanks: Array, ring: int = 0
) -> Array:
    """`blanks` are the colours of an unpainted cell. `ring` reads that many more all round."""
    centres, pitch = area.centres(shape, ring), area.pitch(shape)
    pixels = float((pitch * view.scale).min())
    fine = pixels < SETTINGS.fine_pitch
    seen = view.cell_colours(centres.reshape(-1, 2), pitch).reshape(*centres.shape[:2], 3)
    pure = purity(view, centres, pitch, seen) >= SETTINGS.pure
    if fine:
        seen = _sharpened(seen, _BLEED * min(1.0, (SETTINGS.fine_pitch - pixels) / 4))

    # Where the page has a colour of the palette, a cell in it is painted.
    blanks = blanks[distances(blanks, palette).min(axis=1) > 0.6 * SETTINGS.same_colour]
    table = distances(seen, np.vstack([palette, blanks]), weights(pixels))
    cells: Array = table.argmin(axis=2)
    nearest, second = np.moveaxis(np.sort(table, axis=2)[..., :2], 2, 0)
    cells[cells >= len(palette)] = UNPAINTED
    cells[nearest > SETTINGS.clear_lead * second] = UNCLEAR if fine else MIXED
    unnamed = np.isnan(palette[:, 0]).any()
    if unnamed and not fine:
        # Where the known colours lie close together, so may one that no given grid shows.
        gaps = distances(palette[~np.isnan(palette[:, 0])], palette)
        slack = max(SETTINGS.stir, SETTINGS.own_shade * gaps[gaps > 0].min(initial=np.inf))
        cells[(cells >= 0) & (nearest > slack)] = UNCLEAR
    strange = nearest > (SETTINGS.same_colour if unnamed else SETTINGS.answer_colour)
    cells[strange] = _unknown(seen[strange]) if unnamed else MIXED
    cells[~pure | ~view.shows(centres)] = MIXED
    return cells


def purity(view: View, centres: Array, pitch: Array, seen: Array) -> Array:
    """The share of each cell that has its colour in `seen`."""
    pixels = float((pitch * view.scale).min())
    chroma = min(_EDGE_CHROMA, max(0.15, (pixels - 5) / 20))
    samples = view.colours(centres[..., None, :] + (_STEPS * view.core(pitch)).astype(np.float32))
    gaps = apart(samples, seen[..., None, :], np.array([1, chroma, chroma], np.float32))
    slack = SETTINGS.same_colour * (1.0 if pixels >= SETTINGS.fine_pitch else 1.3)
    share: Array = (gaps < slack).mean(axis=-1)
    return share


def _sharpened(seen: Array, bleed: float) -> Array:
    """Takes the neighbours' chroma out of each cell."""
    chroma = np.pad(seen[..., 1:], ((1, 1), (1, 1), (0, 0)), mode="edge")
    around = (chroma[:-2, 1:-1] + chroma[2:, 1:-1] + chroma[1:-1, :-2] + chroma[1:-1, 2:]) / 4
    return np.dstack([seen[..., 0], seen[..., 1:] + bleed * (seen[..., 1:] - around)])


def _unknown(colours: Array) -> Array:
    """One number for each colour."""
    numbers = np.full(len(colours), MIXED)
    for number in range(FIRST_UNKNOWN, 2 * FIRST_UNKNOWN):
        left = np.flatnonzero(numbers == MIXED)
        if left.size:
            numbers[left[apart(colours[left], colours[left[0]]) < SETTINGS.same_colour]] = number
    return numbers
