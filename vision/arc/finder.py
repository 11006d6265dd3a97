"""Finds a task's given grids, their palette and the answer's place in someone else's picture."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ...core.media import Frame
from ..raster import Array
from .assignment import Choice, assign, detail
from .boxes import Box, find_boxes
from .colours import STANDARD, apart, class_colours, drifted, fit_drift, middle, to_rgb
from .matching import Match, fits, match_at, matches
from .place import answer_place, spare_boxes
from .settings import SETTINGS
from .sheet import Area, Given, Panel, Sheet
from .symbols import Place
from .view import View

_LARGEST = 1600
"""Pixels along the longer side. A larger picture is searched at this size."""
_ALTERED = 0.45
"""Share of a grid that may be wrong for it still to be that grid, altered."""
_TELLING = 8
"""Colour borders that a grid needs so as not to be found by chance."""


@dataclass(frozen=True)
class Found:
    sheet: Sheet
    tests: tuple[int, ...]
    """The numbers of the test inputs shown. The sheet's answer is that of the first."""
    missing: str = ""
    """A grid that should be there and is not."""
    missing_place: Place | None = None


@dataclass(frozen=True)
class NotFound:
    reason: str
    sure: bool
    """False if the picture may only be too hard to read."""


def find_sheet(rgb: Array, givens: Sequence[Given], *, trusted: bool) -> Found | NotFound:
    """A picture that is not `trusted` is a model's own, so a grid in it may have been altered."""
    if max(rgb.shape) > _LARGEST:
        shrink = _LARGEST / max(rgb.shape)
        size = max(1, round(rgb.shape[1] * shrink)), max(1, round(rgb.shape[0] * shrink))
        rgb = cv2.resize(rgb, size, interpolation=cv2.INTER_AREA)
    view = View(Frame.from_rgb(rgb))
    edge = middle(
        view.colours(Area(0, 0, *view.frame.size).centres((40, 40))[[0, -1]]).reshape(-1, 3)
    )
    boxes = find_boxes(rgb, np.clip(to_rgb(edge), 0, 255))
    choice = assign(givens, [matches(view, given.grid, boxes, edge) for given in givens])
    if _incomplete(givens, choice.placed):
        options = [matches(view, given.grid, boxes, edge, edgeless=True) for given in givens]
        options = [[m for m in some if m.outline or _on_page(view, m)] for some in options]
        choice = min(choice, assign(givens, options), key=lambda choice: choice.cost)
    placed = _whole_examples(givens, _with_altered(view, givens, choice, boxes, edge))
    tests = [index for index in sorted(placed) if givens[index].role == "test"]
    if not tests:
        if any(detail(givens[index].grid) >= _TELLING for index in placed):
            return NotFound("the test input is not found", sure=not trusted)
        grids = sum(box.outline > 0.8 and box.area.size.min() > 24 for box in boxes)
        return NotFound("the task's grids are not found", sure=not trusted or grids < 2)

    order = [*(index for index in sorted(placed) if index != tests[0]), tests[0]]
    panels = tuple(Panel(givens[k].name, givens[k].grid, placed[k].area) for k in order)
    palette, page = _palette(view, panels, trusted=trusted), _page(view, panels)
    pairs = [
        (placed[k].area, placed[k + 1].area)
        for k in order
        if givens[k].role == "input" and k + 1 in placed
    ]
    spare = spare_boxes(boxes, panels)
    place = answer_place(view, panels, pairs, spare, palette)
    lines = [match.ruled for match in placed.values() if match.ruled is not None]
    sheet = Sheet(view.frame.size, panels, palette, page, place, any(lines), rgb)
    numbers = tuple(givens[index].number for index in tests)

    strays = [area for area in spare if not area.shared(place.area)]
    missing, where = _missing(givens, placed, strays)
    if missing and trusted:
        return NotFound(f"{missing} is not found", sure=False)
    if trusted and (altered := _altered(view, sheet)):
        return NotFound(f"{altered} differs from the task file", sure=False)
    return Found(sheet, numbers, missing, where and view.pixel(where.centre))


def refound(rgb: Array, givens: Sequence[Given], sheet: Sheet) -> Sheet | None:
    """The sheet as a model has laid it out anew, if all its grids are there in their colours."""
    names = {panel.name for panel in sheet.panels}
    found = find_sheet(rgb, [given for given in givens if given.name in names], trusted=True)
    if isinstance(found, NotFound) or len(found.sheet.panels) < len(sheet.panels):
        return None
    moved = found.sheet
    shown = np.unique(np.concatenate([panel.grid.ravel() for panel in sheet.panels]))
    drift = fit_drift(sheet.palette[shown], moved.palette[shown], np.full(len(shown), 8))
    palette = drifted(sheet.palette, drift)
    if apart(palette[shown], moved.palette[shown]).max() > SETTINGS.answer_colour:
        return None
    palette[shown] = moved.palette[shown]
    return replace(moved, palette=palette)


def _incomplete(givens: Sequence[Given], placed: dict[int, Match]) -> bool:
    tests = sum(given.role == "test" for given in givens)
    return len(placed) < len(givens) - tests + 1


def _on_page(view: View, match: Match) -> bool:
    """Whether one of its colours is also all around it."""
    ring = match.area.grown(3).centres((200, 200))
    around = view.colours(np.concatenate([ring[0], ring[-1], ring[:, 0], ring[:, -1]])[::10])
    near = apart(around[:, None], match.colours) < SETTINGS.same_colour / 2
    return bool(near.mean(axis=0).max() > 0.8 and view.shows(match.area.grown(-2).corners).all())


def _with_altered(
    view: View, givens: Sequence[Given], choice: Choice, boxes: list[Box], page: Array
) -> dict[int, Match]:
    """Adds the grids that are there in the palette of the others, but with some cells wrong."""
    placed = dict(choice.placed)
    if not placed:
        return placed
    aspect = np.median([match.pitch[0] / match.pitch[1] for match in placed.values()])
    taken = [Panel("", givens[index].grid, match.area) for index, match in placed.items()]
    spare = spare_boxes(boxes, taken)
    palette = np.nan_to_num(choice.palette, nan=1e3)
    options = []
    for index, given in enumerate(givens):
        partner = placed.get(index + {"input": 1, "output": -1, "test": 0}[given.role])
        has_test = any(givens[k].role == "test" for k in placed)
        if index in placed or (has_test if given.role == "test" else partner is None):
            continue
        for area in spare:
            pitch = area.pitch(given.grid.shape)
            if fits(area, given.grid) and abs(np.log(pitch[0] / pitch[1] / aspect)) < 0.1:
                match = match_at(view, given.grid, area.grown(-0.5), page, 1.0, palette)
                options.append((match.error, index, match))
    for error, index, match in sorted(options, key=lambda option: option[:2]):
        free = not any(match.area.shared(other.area) for other in placed.values())
        second_test = givens[index].role == "test" and any(givens[k].role == "test" for k in placed)
        if error < _ALTERED and free and index not in placed and not second_test:
            placed[index] = match
    return placed


def _whole_examples(givens: Sequence[Given], placed: dict[int, Match]) -> dict[int, Match]:
    """Drops a plain grid that was found without its partner, which is chance."""
    return {
        index: match
        for index, match in placed.items()
        if _partner(givens, index) in placed or detail(givens[index].grid) >= _TELLING
    }


def _partner(givens: Sequence[Given], index: int) -> int:
    return index + {"input": 1, "output": -1, "test": 0}[givens[index].role]


def _missing(
    givens: Sequence[Given], placed: dict[int, Match], strays: list[Area]
) -> tuple[str, Area | None]:
    """A picture may leave out an example, but not half of one, nor show other grids for it."""
    least = 0.5 * min(match.area.surface for match in placed.values())
    strays = [area for area in strays if area.surface > least and area.size.min() > 18]
    for index, given in enumerate(givens):
        if index in placed or given.role == "test":
            continue
        if (partner := placed.get(_partner(givens, index))) is not None:
            nearest = min(strays, key=partner.area.gap, default=partner.area)
            return given.name, nearest
        if given.role == "input" and _partner(givens, index) not in placed:
            sources = [area for area in strays if fits(area, given.grid)]
            if sources and len(strays) >= 2:
                return given.name, sources[0]
    return "", None


def _seen(view: View, panels: Sequence[Panel]) -> list[Array]:
    return [view.cell_colours(p.area.centres(p.grid.shape).reshape(-1, 2), p.pitch) for p in panels]


def _palette(view: View, panels: Sequence[Panel], *, trusted: bool) -> Array:
    """The colours shown, and the usual ones for the rest if those shown are the usual ones."""
    symbols = np.concatenate([panel.grid.ravel() for panel in panels])
    palette = class_colours(np.concatenate(_seen(view, panels)), symbols)
    counts = np.bincount(symbols, minlength=len(palette))
    shown = counts > 0
    usual = drifted(STANDARD, fit_drift(STANDARD[shown], palette[shown], counts[shown]))
    weight = np.where(counts > 2, 1.0, 0.6)
    same = apart(palette, usual) * weight < 0.75 * SETTINGS.same_colour
    if same[shown].all():
        return np.where(shown[:, None], palette, usual)
    odd = shown & ~same
    if not trusted and counts[odd].sum() == 1 and same.sum() >= 3:
        # One cell in a colour of its own is likelier repainted than a palette of its own.
        return np.where(same[:, None], palette, usual)
    return palette


def _page(view: View, panels: Sequence[Panel]) -> Array:
    rings = [p.area.grown(max(4, min(p.pitch.min() / 2, 8))).centres((400, 400)) for p in panels]
    sides = [side[::25] for r in rings for side in (r[0], r[-1], r[:, 0], r[:, -1])]
    return middle(view.colours(np.concatenate(sides)))


def _altered(view: View, sheet: Sheet) -> str:
    """The name of a grid that has a cell plainly in another colour of the palette."""
    for panel, seen in zip(sheet.panels, _seen(view, sheet.panels), strict=True):
        table = apart(seen[:, None], np.nan_to_num(sheet.palette, nan=1e3))
        own = table[np.arange(len(seen)), panel.grid.ravel()]
        if ((own > SETTINGS.answer_colour) & (table.min(axis=1) < 0.3 * own)).any():
            return panel.name
    return ""
