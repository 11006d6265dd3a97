"""Reads a still: the panorama with a green route drawn into it."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Final

import cv2
import numpy as np

from ...core.media import Frame
from ..pixel_graph import PixelGraph
from ..raster import Array, Mask, Point, as_mask, depth, grow, pieces, shrink, without
from .canvas import Canvas
from .changes import changes_in
from .comparison import Comparison
from .figure import Figure, Finder
from .settings import OdometrySettings
from .symbols import Change, Glimpse, World
from .tracker import Tracker
from .views import Keyframe

_GREENNESS: Final = 60
_LEAST_INK: Final = 12
_WIDEST: Final = 0.3
_FRINGE: Final = 5
"""Ink belongs to the line within so many metres of its middle, or so many pixels."""
_STEP: Final = 3
_THIN: Final = 4
"""Pixels."""
_BEHIND_AGENT: Final = 30
"""The cost of a pixel, so high that the line is joined where it begins."""


@dataclass(frozen=True, eq=False)
class Line:
    """Along its middle, from the agent's end."""

    points: Array
    """On whatever surface the scene has under it."""
    pixels: list[Point]
    from_agent: bool
    stray: Point | None
    """Some ink that is no part of it."""


def read_still(
    frame: Frame, world: World, settings: OdometrySettings
) -> tuple[Glimpse, Line | None]:
    small = Canvas(frame, settings.clip_pixels)
    if small.is_blank:
        return Glimpse(0, 0.0, blank=True), None
    found = Tracker(world, settings).locate(small)
    if found is None or not found.is_known:
        return Glimpse(0, found.match if found else 0.0), None
    canvas = Canvas(frame, settings.still_pixels)
    optics = found.view.optics.framed(*np.divide(canvas.size, small.size).tolist())
    view = Keyframe.of_plate(world, optics.focal).view(optics, canvas.size)
    close = Comparison(canvas, view, None, settings)
    red, green, blue = cv2.split(canvas.rgb)
    ink: Mask = as_mask(cv2.subtract(green, cv2.max(red, blue)) > _GREENNESS) & grow(
        close.changed, 2
    )
    # The scene is compared at the size at which its thresholds hold, without the ink.
    inked = grow(as_mask(cv2.resize(ink, small.size, interpolation=cv2.INTER_AREA) > 0), 1)
    found.checked = without(found.checked, inked)
    agent = Finder(world, found).near(np.array(world.start))
    changes = changes_in(found, agent.mask, agent.colours.astype(np.int16), settings)
    if agent.filled < settings.filled or math.dist(agent.place, world.start) > settings.start_slack:
        xs, ys, _ = found.view.optics.pixels(np.array([world.start]))
        at = small.in_frame(float(xs[0]), float(ys[0]))
        changes += (Change("scene", at, world.start, plain=False),)
    body = Finder(world, close).near(np.array(world.start))
    glimpse = Glimpse(0, found.match, found.view.optics)
    return replace(glimpse, changes=changes), _line(ink, body, close, world)


def _line(ink: Mask, agent: Figure, found: Comparison, world: World) -> Line | None:
    parts = list(pieces(ink, reach=1, min_area=_LEAST_INK))
    if not parts:
        return None
    ink = np.zeros_like(ink)
    for part in parts:
        part.paste(ink)
    # The line may pass behind the agent, so its own pixels join those of the ink.
    along_ink = 1 + 4 / (1 + depth(ink))
    graph = PixelGraph(np.where(grow(ink, 1), along_ink, (agent.mask > 0) * _BEHIND_AGENT))
    xs, ys, _ = found.view.optics.pixels(np.array([world.start]))
    is_ink = ink[graph.points[:, 1], graph.points[:, 0]] > 0
    apart = np.hypot(*(graph.points - (xs[0], ys[0])).T)
    routes = graph.routes(int(apart.argmin()))
    from_agent = bool((np.isfinite(routes.cost) & is_ink).any())
    if not from_agent:
        routes = graph.routes(int(np.where(is_ink, apart, np.inf).argmin()))
    last = int(np.where(np.isfinite(routes.cost) & is_ink, routes.cost, -1).argmax())
    way = [node for node in routes.to(last) if is_ink[node]]
    middle = graph.points[way[::-1][::_STEP][::-1]]
    # A line that is drawn over a banister means the floor behind it.
    ranges = shrink(grow(found.view.ranges, _THIN), _THIN)
    points = found.view.points_at(middle[:, 0], middle[:, 1], ranges)
    pixels = [found.canvas.in_frame(x, y) for x, y in middle.tolist()]
    return Line(points, pixels, from_agent, _stray(without(ink, agent.mask), middle, points, found))


def _stray(ink: Mask, middle: Array, points: Array, found: Comparison) -> Point | None:
    rows, columns = np.nonzero(ink)
    rows, columns = (values[:: len(rows) // 4000 + 1] for values in (rows, columns))
    on_floor = np.linalg.norm(found.view.points_at(columns, rows)[:, None] - points, axis=2)
    in_picture = np.hypot(columns[:, None] - middle[:, 0], rows[:, None] - middle[:, 1])
    astray = np.flatnonzero(((on_floor > _WIDEST) & (in_picture > _FRINGE)).all(axis=1))
    if len(astray) < _LEAST_INK:
        return None
    furthest = astray[in_picture[astray].min(axis=1).argmax()]
    return found.canvas.in_frame(float(columns[furthest]), float(rows[furthest]))
