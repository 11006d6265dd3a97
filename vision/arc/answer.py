"""Reads the answer off the last frame: where it is, its size and its cells."""

from __future__ import annotations

import cv2
import numpy as np

from ...core.media import Frame
from ..raster import Array
from .block import find_block
from .borders import PAGE
from .cells import read_cells
from .colours import apart, drifted
from .lattice import measure, shapes
from .lines import shows_lines, snapped, with_open_cells
from .settings import SETTINGS
from .sheet import Area, Sheet
from .symbols import FIRST_UNKNOWN, MIXED, UNPAINTED, Answer
from .view import View

_SAME_PITCH = 0.025
"""How closely, as a share, cells with no lines must match the given ones to be counted by them."""
_BORDER = 0.6
"""Cells. What is thinner, and runs all round the offered grid, is a border and no more cells."""


def read_answer(
    view: View, sheet: Sheet, colours: Array, drift: Array
) -> tuple[Answer, Area | None]:
    """`colours` is the palette followed by the page, as this frame shows them."""
    place, palette = sheet.answer, colours[:PAGE]
    known = frozenset(np.flatnonzero(~np.isnan(palette[:, 0])).tolist())
    blanks = colours[PAGE:]
    if place.blank is not None:
        blanks = np.vstack([blanks, drifted(place.blank, drift)])
    block = find_block(view, sheet, colours, drift)
    areas = _areas(view, sheet, block.area if block else None, palette, blanks)
    if not areas:
        return Answer(None, known=known), None

    readings = []
    for outline in areas:
        shape, others = _size(view, sheet, outline)
        area = snapped(view, outline, shape)
        ringed = read_cells(view, area, shape, palette, blanks, ring=1)
        unread = float((ringed[1:-1, 1:-1] <= MIXED).mean())
        readings.append((unread, area, shape, others, ringed))
        if not unread:
            break
    _, area, shape, others, ringed = min(readings, key=lambda reading: reading[0])

    flaw, flaw_place = "", None
    centres = area.centres(shape, ring=1)
    if (extra := _overflow(view, sheet, area, ringed, palette, blanks)).any():
        flaw, flaw_place = "has cells beyond its grid", view.pixel(centres[extra][0])
    elif block and block.rival and not block.rival.shared(area):
        flaw, flaw_place = "is one of several grids", view.pixel(block.rival.centre)
    places = view.placed(centres[1:-1, 1:-1])
    box = Area.around(view.placed(area.corners))
    return Answer(ringed[1:-1, 1:-1], places, flaw, flaw_place, others, known, box), area


def _areas(
    view: View, sheet: Sheet, drawn: Area | None, palette: Array, blanks: Array
) -> list[Area]:
    """Where the grid may be, the likeliest first."""
    place = sheet.answer
    hidden_edges = not sheet.ruled and np.nanmin(np.abs(palette - blanks[0]).max(axis=1)) < 20
    if drawn is None:
        return [place.area] if place.is_grid or (place.boxed and hidden_edges) else []
    line = 0.5 / view.scale.min()
    own = [drawn.grown(-line), drawn.grown(-3 * line), drawn]
    if not place.boxed:
        return own
    slack = max(3.0, 0.3 * place.area.pitch(place.shape).min() if place.shape else 0)
    if np.abs(np.subtract(drawn, place.area)).max() <= slack:
        return [place.area, *own]
    if place.shape:
        beyond = np.subtract(drawn, place.area) * (-1, -1, 1, 1)
        if beyond.min() > 0 and beyond.max() < _BORDER * place.area.pitch(place.shape).min():
            return [place.area, *own]
    inside = drawn.shared(place.area.grown(slack)) > 0.99 * drawn.surface
    if inside and (
        hidden_edges or (place.shape and _still_ruled(view, place.area, place.shape, drawn))
    ):
        return [place.area]
    return own


def _still_ruled(view: View, area: Area, shape: tuple[int, int], drawn: Area) -> bool:
    """Whether the offered lines are all there, also in the rows that `drawn` falls short of."""
    pitch = np.tile(area.pitch(shape), 2) * (1, 1, -1, -1)
    short = np.subtract(drawn, area) / pitch > 0.5
    columns, rows = (shape[::-1] - short.reshape(2, 2).sum(axis=0)).tolist()
    closed = Area(*(area + short * pitch).tolist())
    if min(rows, columns) > 0:
        found = with_open_cells(view, closed, (rows, columns))[1]
        if found[0] < shape[0] or found[1] < shape[1]:
            return False
    down, across = measure(view, area)
    return (down.ruled or 1, across.ruled or 1) == shape


def _size(
    view: View, sheet: Sheet, area: Area
) -> tuple[tuple[int, int], tuple[tuple[int, int], ...]]:
    """The grid's size, and any others that would look just the same."""
    place = sheet.answer
    offered = place.shape if place.shape and _alike(area, place.area) else None
    pitch = sheet.panels[-1].pitch
    fits = shapes(measure(view, area), area, pitch[0] / pitch[1], [offered] if offered else [])
    shape = fits[0]
    if shape == offered:
        return shape, ()
    finer = [fit for fit in fits[1:] if fit[0] % shape[0] == 0 == fit[1] % shape[1]]
    if offered in fits and not (offered in finer and shows_lines(view, area, shape)):
        assert offered is not None
        return offered, ()
    if shows_lines(view, area, shape):
        return shape, ()
    pitch = max(sheet.panels, key=lambda panel: panel.area.surface).pitch
    one_pitch = all(_has_pitch(panel.area, panel.grid.shape, pitch) for panel in sheet.panels)
    for fit in fits if one_pitch and sheet.picture is not None else ():
        if _has_pitch(area, fit, pitch):
            return fit, tuple(other for other in fits if other != fit)
    return shape, tuple(fits[1:])


def _alike(one: Area, other: Area) -> bool:
    return one.shared(other) > 0.85 * max(one.surface, other.surface)


def _has_pitch(area: Area, shape: tuple[int, ...], pitch: Array) -> bool:
    """Give or take the blur of its two edges."""
    return bool((np.abs(area.size - pitch * shape[::-1]) < _SAME_PITCH * area.size + 2).all())


def _overflow(
    view: View, sheet: Sheet, area: Area, ringed: Array, palette: Array, blanks: Array
) -> Array:
    """Whole painted cells that adjoin the grid, and were not there in the puzzle."""
    shape = ringed.shape[0] - 2, ringed.shape[1] - 2
    centres = area.centres(shape, ring=1)
    page_like = np.flatnonzero(np.abs(palette - blanks[:, None]).max(axis=2).min(axis=0) < 26)
    extra: Array = (ringed > UNPAINTED) & (ringed < FIRST_UNKNOWN) & ~np.isin(ringed, page_like)
    for side in (np.s_[0], np.s_[-1], np.s_[:, 0], np.s_[:, -1]):
        # Padding runs on past both corners.
        usual = ringed[side] == ringed[side][0]
        if usual.mean() > 0.8:
            extra[side] &= ~usual
    extra[1:-1, 1:-1] = extra[:: shape[0] + 1, :: shape[1] + 1] = False
    for panel in sheet.panels:
        extra &= ~panel.area.grown(area.pitch(shape).max() / 4).holds(centres)
    if extra.any() and sheet.picture is not None:
        picture = View(Frame.from_rgb(sheet.picture))
        before = read_cells(picture, area, shape, sheet.palette, sheet.page[None], ring=1)
        extra &= before != ringed
    if 0 < extra.sum() < min(shape) / 2:
        extra &= ~_sleeves(view, area, shape, extra)
    return extra


def _sleeves(view: View, area: Area, shape: tuple[int, int], cells: Array) -> Array:
    """Which `cells` of the ring have a colour that leads away, further than stray cells do."""
    pixels = float((area.pitch(shape) * view.scale).min())
    reach = max(3, round(SETTINGS.fat * min(view.frame.size) / pixels))
    centres = area.centres(shape, ring=1 + reach)
    seen, further = view.colours(centres), view.shows(centres)
    inner = np.s_[reach:-reach, reach:-reach]
    further[inner] = False
    sleeves, left = np.zeros_like(cells), cells.copy()
    while left.any():
        first = tuple(np.argwhere(left)[0])
        alike = apart(seen, seen[inner][first]) < SETTINGS.same_colour
        alike[inner][1:-1, 1:-1] = False
        labels = cv2.connectedComponents(alike.astype(np.uint8))[1]
        joined = labels == labels[inner][first]
        leaves = joined[[0, -1]].any() or joined[:, [0, -1]].any()
        if leaves and (joined & further).any():
            sleeves |= joined[inner]
        left &= ~joined[inner]
    return sleeves
