"""Reads the line that a still draws, on the ground."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import Final

import cv2
import numpy as np

from ...core.navigation import Cover
from ..raster import Array, Mask, Point, as_mask, depth, grow, pieces, shared, shrink, without
from ..walker.centre_lines import trace
from ..walker.symbols import Event, Path
from .settings import TripSettings
from .stage import UNDERFOOT, Panel, Stage
from .symbols import Track

ON_GROUND: Final = 2 * UNDERFOOT
"""Metres. A line on stairs is drawn on the steps, a little off their ramp."""
LOWEST_STEP: Final = 0.1
DEEP: Final = 0.15
"""Metres into furniture. A straight way round its corner cuts off less."""
LONG_HIDDEN: Final = 2.5
"""Times the longest hidden gap, up to which a line is undecided and not broken."""


@dataclass(frozen=True, slots=True)
class _Floor:
    free: Mask
    wall: Mask
    corridor: float


def read_line(
    ink: Mask, cover: Mask, agent: Point | None, panel: Panel, stage: Stage, settings: TripSettings
) -> Track:
    """`cover` is where figures lie over the line, and `agent` is the agent's cell."""
    drawn, hidden = _on_ground(ink, cover, panel, stage)
    if panel.is_map:
        return _traced(drawn, hidden, agent, panel, stage, settings)
    drawn = _without_strays(drawn, hidden, stage, settings)
    track = _traced(drawn, hidden, agent, panel, stage, settings)
    if track.second_agent:
        trusting = replace(settings, hidden_line=LONG_HIDDEN * settings.hidden_line)
        joined = _traced(drawn, hidden, agent, panel, stage, trusting)
        if not joined.second_agent:
            what = "the line is out of sight for too long to be followed"
            return replace(joined, unseen=Event(0, track.second_agent.at, what))
    return track


def _without_strays(drawn: Mask, hidden: Mask, stage: Stage, settings: TripSettings) -> Mask:
    """The fringe of a line on the stairs falls here and there on what lies behind them."""
    strays = np.zeros_like(drawn)
    for part in pieces(drawn, reach=2):
        at = part.box.at
        is_slight = part.box.extent <= stage.cells(settings.spur)
        is_outside = (stage.terrain.cover[at][part.mask > 0] == Cover.OUTSIDE).all()
        if (is_slight or is_outside) and 2 * shared(part.mask, hidden[at]) > part.area:
            part.paste(strays)
    return without(drawn, strays)


def _traced(
    drawn: Mask,
    hidden: Mask,
    agent: Point | None,
    panel: Panel,
    stage: Stage,
    settings: TripSettings,
) -> Track:
    start, radius = stage.cell_of(stage.start), round(stage.cells(stage.body.radius))
    stops: Mask = cv2.circle(np.zeros_like(drawn), _whole(start), radius, (255,), -1)
    stops &= stage.free
    if agent and drawn.any() and math.dist(agent, start) > 2 * radius:
        drawn = cv2.circle(drawn.copy(), _whole(agent), 1, (255,), -1)
    hidden = grow(hidden, 1) & grow(drawn | stops, round(stage.cells(settings.hidden_line) / 2))
    floor = _Floor(stage.free, ~stage.free, stage.cells(settings.corridor))
    spur, reach = stage.cells(settings.spur), round(stage.cells(settings.dash) / 2)
    tree = trace(drawn, stops, floor, start, None, reach=reach, spur=spur, hidden=hidden)
    main, *branches = (_undated(line.points) for line in tree.lines)

    def event(cell: Point, what: str) -> Event:
        return Event(0, panel.pixel_of(cell), what)

    second = event(branches[0].point(0), "the line forks") if branches else None
    _, deepest, _, place = cv2.minMaxLoc(depth(drawn))
    if 2 * deepest > stage.cells(settings.broadest_line):
        second = event((place[0], place[1]), "paint floods the floor")
    if gap := _open_gap(main.points, drawn | stops, hidden, stage, settings):
        second = event(gap, "the line is broken")
    on_line = np.hypot(*(main.points - (agent or start)).T).min() <= spur
    if agent and not on_line:
        second = second or event(agent, "an agent stands apart from the line")
    through = None
    for part in pieces(without(drawn, tree.reached), reach=reach):
        if part.box.extent > spur or part.area > math.pi * radius**2 / 2:
            cells = np.column_stack(part.pixels())
            x, y = cells[np.hypot(*(cells - main.points[-1]).T).argmin()].tolist()
            second = second or event((x, y), "a separate line is drawn")
            through = through or _under_wall(main.point(-1), (x, y), panel, stage, settings)
    return Track(
        main,
        branches=branches,
        spurs=[_undated(points) for points in tree.spurs],
        second_agent=second,
        off_ground=through,
        unseen=None if panel.is_map else _under_furniture(main.points, drawn | stops, panel, stage),
    )


def _on_ground(ink: Mask, cover: Mask, panel: Panel, stage: Stage) -> tuple[Mask, Mask]:
    """The cells that are inked, and those whose ink could not be seen.

    A line over a wall's picture may stand for one behind the wall, but not for one under a floor.
    """
    height, width = ink.shape
    xs, ys = np.moveaxis(np.rint(panel.feet).astype(np.intp), -1, 0)
    at = ys.clip(0, height - 1), xs.clip(0, width - 1)
    soft = cv2.remap(ink, panel.feet[..., 0], panel.feet[..., 1], cv2.INTER_LINEAR) > 64
    if panel.is_map:
        return as_mask(soft), cover[at]
    above = stage.surface[at] - stage.terrain.heights
    seen = (np.abs(above) < ON_GROUND) & (stage.free > 0)

    def behind(cells: Array) -> Array:
        pictured = np.zeros_like(ink)
        pictured[at[0][cells], at[1][cells]] = 255
        return np.asarray(shrink(grow(pictured, 2), 2)[at] > 0)

    # The lowest steps are within that tolerance of the ground that they hide.
    stairs = stage.terrain.cover == Cover.STAIRS
    under_floor = (above > ON_GROUND) & behind(seen)
    under_floor |= (above > LOWEST_STEP) & ~stairs & behind(seen & stairs)
    return as_mask(soft & ~under_floor), as_mask(above > UNDERFOOT) | cover[at]


def _open_gap(
    line: Array, drawn: Mask, hidden: Mask, stage: Stage, settings: TripSettings
) -> Point | None:
    """A gap in plain sight is not mended by a way round it that happens to be hidden."""
    inked, bare = _inked(line, drawn), without(stage.free, drawn | hidden)
    lengths = np.hypot(*np.diff(inked, axis=0).T)
    longest = stage.cells(settings.dash + stage.body.radius)
    for index in np.flatnonzero(lengths > longest).tolist():
        xs, ys = np.rint(np.linspace(inked[index], inked[index + 1], 32)).astype(np.intp).T
        if lengths[index] * np.count_nonzero(bare[ys, xs]) / len(xs) > longest:
            return float(xs[0]), float(ys[0])
    return None


def _under_furniture(line: Array, drawn: Mask, panel: Panel, stage: Stage) -> Event | None:
    """A line that goes behind a thing and one that goes through it look the same."""
    inked = _inked(line, drawn)
    within = depth(as_mask(stage.terrain.cover == Cover.FURNITURE)) >= stage.cells(DEEP)
    for index in np.flatnonzero(np.hypot(*np.diff(inked, axis=0).T) > stage.cells(DEEP)).tolist():
        straight = np.rint(np.linspace(inked[index], inked[index + 1], 32)).astype(np.intp)
        if len(under := straight[within[straight[:, 1], straight[:, 0]]]):
            return Event(0, panel.pixel_of(under[0]), "the line may pass through furniture")
    return None


def _under_wall(
    tip: Point, beyond: Point, panel: Panel, stage: Stage, settings: TripSettings
) -> Event | None:
    if math.dist(tip, beyond) > stage.cells(settings.hidden_line):
        return None
    between = np.rint(np.linspace(tip, beyond, 64)).astype(np.intp)
    blocked = between[stage.free[between[:, 1], between[:, 0]] == 0]
    if not len(blocked):
        return None
    return Event(
        0, panel.pixel_of(blocked[0]), "the line passes through a wall, furniture or floor"
    )


def _inked(line: Array, drawn: Mask) -> Array:
    xs, ys = np.rint(line).astype(np.intp).T
    return np.asarray(line[drawn[ys, xs] > 0])


def _undated(points: Array) -> Path:
    return Path.seen(points, np.zeros(len(points), np.intp))


def _whole(cell: Point) -> tuple[int, int]:
    return round(cell[0]), round(cell[1])
