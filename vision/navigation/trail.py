"""Holds a clip's trail against the way that the agent went."""

from __future__ import annotations

import math

import numpy as np

from ..raster import Array, as_mask, grow, pieces, shrink, without
from ..walker.symbols import Event, Path, earliest
from .scan import NEVER
from .settings import TripSettings
from .stage import Panel, Stage
from .walked import Walked


def stray_trail(
    inked: Array, path: Path, panel: Panel, stage: Stage, settings: TripSettings
) -> tuple[Event | None, Event | None]:
    """The first trail where the agent never walked, and the first of it on an obstacle."""
    ink = np.zeros_like(stage.house)
    ink[panel.box.at] = as_mask(inked[panel.box.at] != NEVER)
    walked = Walked(path, 2 * settings.beside_way, panel, stage)
    beside = walked.until(math.inf) | grow(panel.goal, 2)
    stray = crossing = None
    for part in pieces(without(ink, beside), reach=round(settings.dash * panel.metre / 2)):
        is_long = settings.spur * panel.metre <= part.box.extent <= part.area
        if not is_long and part.area < panel.agent_area / 2:
            continue
        pixels = np.column_stack(part.pixels())
        frames = inked[pixels[:, 1], pixels[:, 0]]
        what = "a trail runs where the agent never walks"
        stray = earliest(stray, _first(pixels, frames, what))
        if panel.is_map:
            xs, ys = np.rint(panel.cells_under(pixels)).astype(np.intp).T
            rows, columns = stage.free.shape
            blocked = shrink(~stage.free, 1)[ys.clip(0, rows - 1), xs.clip(0, columns - 1)] > 0
            what = "the trail crosses a wall or furniture"
            crossing = earliest(crossing, _first(pixels[blocked], frames[blocked], what))
    return stray, crossing


def _first(pixels: Array, frames: Array, what: str) -> Event | None:
    if not len(frames):
        return None
    x, y = pixels[frames.argmin()].tolist()
    return Event(int(frames.min()), (x, y), what)
