"""Finds where someone else's picture wants the answer: after the test input, as outputs are."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ..raster import Array
from .boxes import Box
from .colours import apart, distances, middle
from .lattice import Axis, measure, shapes
from .lines import with_open_cells
from .settings import SETTINGS
from .sheet import AnswerPlace, Area, Panel
from .view import View

_OUTLINED = 0.8
_THICKEST_LINE = 9
"""Pixels."""
_LETTER = 18
"""Pixels. A smaller box may be a letter of a label."""


def spare_boxes(boxes: list[Box], panels: Sequence[Panel]) -> list[Area]:
    """Rectangles that are no given grid, no part of one, and no card behind one."""
    least = min(_LETTER, 0.8 * min(float(panel.pitch.min()) for panel in panels))
    spare: list[Area] = []
    for box in boxes:
        area = box.area
        if box.outline < _OUTLINED or area.size.min() < least:
            continue
        taken = (*(panel.area for panel in panels), *spare)
        if all(area.shared(other) < 0.1 * min(area.surface, other.surface) for other in taken):
            spare.append(area)
    return spare


def answer_place(
    view: View,
    panels: Sequence[Panel],
    pairs: Sequence[tuple[Area, Area]],
    spare: list[Area],
    palette: Array,
) -> AnswerPlace:
    test = panels[-1]
    steps = [result.centre - source.centre for source, result in pairs]
    offsets = np.array(steps) if steps else np.array([(1, 0)])
    axis = int(np.abs(offsets).sum(axis=0).argmax())
    sign = 1 if offsets[:, axis].sum() > 0 else -1
    gap = float(np.median([a.gap(b) for a, b in pairs])) if pairs else 2 * test.pitch[0]
    size = float(test.area.size.max())

    def cost(area: Area) -> float:
        left, top, right, bottom = area.within(test.area)
        in_line = (bottom > top, right > left)
        ahead = area.centre - test.area.centre
        astray = 2.5
        if in_line[axis]:
            astray = 0.0 if ahead[axis] * sign > 0 else 1.5
        elif in_line[1 - axis]:
            astray = 1.0 if ahead[1 - axis] > 0 else 2.0
        far = max(0.0, area.gap(test.area) - gap) / max(size, gap)
        return astray + 0.3 * far - 0.25 * float(np.log(area.surface / test.area.surface))

    # A bar of padding runs the whole length of the picture.
    spare = [area for area in spare if (area.size < 0.98 * np.array(view.frame.size)).all()]
    for area in sorted(spare, key=cost):
        place = _described(view, area, test, palette)
        squarish = abs(np.log(area.size[0] / area.size[1])) < 0.15
        lettering = area.size.min() < _LETTER and not (
            (place.is_grid or squarish) and _stands_alone(view, area)
        )
        small = area.size.max() < _LETTER and area.size.min() < 0.8 * test.pitch.min()
        if cost(area) < 2.6 and not lettering and not small:
            return place
    return AnswerPlace(_beside(test.area, axis, sign, gap, view.frame.size), boxed=False)


def _stands_alone(view: View, area: Area) -> bool:
    """Whether it has four corners and nothing attached, unlike a letter or an arrow's head."""
    around = view.colours(area.grown(3).rim(12))
    page = middle(around)
    drawn = [apart(view.colours(area.grown(-inset).rim(8)), page) for inset in (0.5, 1.5)]
    return bool(
        apart(around, page).max() < 3 * SETTINGS.faint_line < 2 * np.max(drawn, axis=0).min()
    )


def _described(view: View, area: Area, test: Panel, palette: Array) -> AnswerPlace:
    area, axes = _where_ruled(view, area)
    shape = shapes(axes, area, float(test.pitch[0] / test.pitch[1]), [])[0]
    ruled = all((axis.ruled or 1) == count for axis, count in zip(axes, shape, strict=True))
    pitch = area.pitch(shape)
    square = abs(np.log(pitch[0] / pitch[1] * test.pitch[1] / test.pitch[0])) < 0.15
    if ruled and np.abs(np.log(pitch / test.pitch)).max() < 0.15:
        area, shape = with_open_cells(view, area, shape)
    lattice = ruled and square and shape != (1, 1) and _lines_reach_edge(view, area)
    inside = view.cell_colours(area.centres((12, 12)).reshape(-1, 2), area.pitch((12, 12)))
    painted = distances(inside, palette).min(axis=1) < 0.6 * SETTINGS.same_colour
    # Whatever is painted right up to its edge is a grid, and not a frame with a grid in it.
    rim = view.colours(area.grown(-min(4.0, area.size.min() / 4)).centres((60, 60))[[0, -1]])
    to_edge = (distances(rim, palette).min(axis=2) < SETTINGS.answer_colour).mean() > 0.6
    is_grid = bool(lattice or (painted.mean() > 0.6 and to_edge))
    blank = middle(inside[~painted]) if painted.mean() < 0.5 else None
    if not is_grid:
        area = _inside_line(view, area)
    return AnswerPlace(area, True, is_grid, shape if lattice else None, blank)


def _where_ruled(view: View, box: Area) -> tuple[Area, tuple[Axis, Axis]]:
    """A codec's ringing can make a box a few pixels larger than its grid."""
    for inset in (0.5, 2.0, 3.5) if box.size.min() > _LETTER else ():
        axes = measure(view, box.grown(-inset))
        if all(axis.ruled for axis in axes):
            return box.grown(-inset), axes
    return box.grown(-0.5), measure(view, box.grown(-0.5))


def _lines_reach_edge(view: View, area: Area) -> bool:
    """Those of a grid that is drawn inside a frame do not, though they may keep its pitch."""
    inner = area.grown(-min(4.0, area.size.min() / 4)).centres((400, 400))
    sides = view.colours(np.stack([inner[0], inner[-1], inner[:, 0], inner[:, -1]]))
    return bool((np.ptp(sides[:, 20:-20, 0], axis=1) > SETTINGS.faint_line).sum() >= 2)


def _inside_line(view: View, frame: Area) -> Area:
    """Without the frame's own line, which would join a grid that is drawn close to it."""
    insets = np.arange(0, min(_THICKEST_LINE, frame.size.min() / 4), 0.5)
    rims = np.array([frame.grown(-inset).rim(12) for inset in insets])
    colours = np.median(view.colours(rims), axis=1)
    off = np.flatnonzero(apart(colours, colours[-1]) > SETTINGS.faint_line)
    return frame.grown(-float(insets[off[-1] + 1])) if off.size else frame


def _beside(test: Area, axis: int, sign: int, gap: float, size: tuple[int, int]) -> Area:
    """Bare page next to the test input, on the side that has room."""
    page = Area(0, 0, *size)
    options = []
    for along, way in ((axis, sign), (1 - axis, 1)):
        sides = list(test)
        reach = gap + 2 * float(test.size.max())
        edge = test[along + 2] + gap / 2 if way > 0 else test[along] - gap / 2 - reach
        sides[along], sides[along + 2] = edge, edge + reach
        options.append(Area(*sides).within(page))
    return next((area for area in options if area.size.min() > gap / 2), test.grown(gap))
