"""All that is known of the room before any output is read."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final, Literal, Protocol

import numpy as np

from ...core.camera import Camera, Point2
from ...core.house import Thing
from ...core.projection import focal_length, project
from ..raster import Array, Mask, Rect, as_mask, grow, hull
from .edges import Edges
from .tones import Palette, range_of, tones_of, ycc_of

Look = Literal["loaded", "bare", "retrimmed"]
"""With its load, without it, or with it and with other details, such as a shelf's books."""
_INPAINTED: Final = 6
"""Pixels around the old place that are filled in with it."""
_IN_FRONT: Final = 0.2
"""Metres by which something must be nearer to hide a thing that is placed only roughly."""
_FAR: Final = 1000.0
"""Metres."""


class Drawn(Protocol):
    """A rendering at the canvas's size. Its margin has a depth of 0."""

    @property
    def colour(self) -> Array: ...

    @property
    def depth(self) -> Array: ...

    @property
    def ids(self) -> Array: ...


@dataclass(frozen=True)
class Known:
    camera: Camera
    before: Drawn
    vacated: Drawn
    """The room without the thing and its load."""
    load: Sequence[Thing]
    """The thing first."""
    draw: Callable[[Point2, float, Look], Drawn]
    """The thing on its own, at a place and turned by some degrees."""
    turn: float
    """Degrees. The thing is looked for at this heading first."""
    removed: bool
    """It is to leave the room, so it has no new place to hide its old one or to leap to."""
    way: Mask
    """What it may well come to cover, which is no guide to the framing."""
    ground: Mask
    """The floor and its rugs, which hide nothing, even of a thing that is drawn too small."""
    floor: tuple[Point2, Point2]
    """Opposite corners of where it could stand."""


class Stage:
    def __init__(self, known: Known) -> None:
        self.known, self.thing = known, known.load[0]
        self.camera, self.home = known.camera, (self.thing.base[0], self.thing.base[1])
        before, vacated = known.before, known.vacated
        self.canvas = Rect.of(before.ids)
        self.view = as_mask(before.depth > 0)
        self.silhouette = as_mask(np.isin(before.ids, [thing.id for thing in known.load]))
        self.hole: Mask = grow(hull(self.silhouette), _INPAINTED) & self.view
        """The old place, in which the output is free to invent what was hidden."""
        self.before, self.vacated = ycc_of(before.colour), ycc_of(vacated.colour)
        self.plate: Array = np.where(grow(self.silhouette, 1)[..., None], self.vacated, self.before)
        """The picture before, with what the thing hid in place of it."""
        self.tones = tones_of(self.plate)
        # The thing's shadow and bounced light go with it, even from behind a chair's slats.
        emptied = tones_of(self.vacated)
        self.low = range_of(np.minimum(self.tones, emptied))[0]
        self.high = range_of(np.maximum(self.tones, emptied))[1]
        self.clearance: Array = np.where(known.ground, _FAR, vacated.depth + _IN_FRONT).clip(
            0, _FAR
        )
        """The depth up to which a thing would show at each pixel."""
        self.clearance[~(vacated.depth > 0)] = 0
        self.turned = known.draw(self.home, known.turn, "loaded")
        colours = [before.colour[self.silhouette > 0], self.turned.colour[self.turned.ids > 0]]
        own = np.concatenate([*colours, np.zeros((1, 3), np.uint8)])
        self.colours: Array = tones_of(ycc_of(own[None, :: len(own) // 3000 + 1]))[0]
        self.palette = Palette(self.colours)
        self.metre = focal_length(self.camera) / max(self.depth_at(self.home), 0.5)
        """In pixels, at the old place."""

    def depth_at(self, place: Point2) -> float:
        """Of the thing's middle, if it stood there."""
        middle = *place, self.thing.base[2] + self.thing.size[2] / 2
        return float(project(self.camera, middle)[1])

    def unhidden(self, depth: Array, box: Rect) -> Array:
        """Where in the box something at that depth would show."""
        shows: Array = depth < self.clearance[box.at]
        return shows

    def places(self, step: float, most: int) -> Array:
        """A grid (n, 2) over the floor, which in a large room is coarser than `step` metres."""
        low, high = np.array(self.known.floor)
        step = max(step, math.sqrt(np.prod(high - low) / most))
        grid: Array = np.mgrid[low[0] : high[0] : step, low[1] : high[1] : step].reshape(2, -1).T
        return grid

    def own_edges(self, thing: int, *, least: float) -> Edges:
        """Those at the old place that would go with that thing of the load."""
        where = grow(as_mask(self.known.before.ids == thing), 1) & ~grow(~self.view, 3)
        edges = Edges.of(self.before, where, least=least, most=600)
        return edges[np.abs(edges.kept(self.vacated, 1)) < 0.2]
