"""Places the agent: where on the ground a body of its size covers most of what has changed.

Nothing is known of its look beforehand, and what stands before a place hides the body there.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np

from ...core.navigation import Cover
from ..raster import Array, Mask, grow, without
from .comparison import Comparison
from .symbols import World

_ACROSS: Final = np.linspace(-1, 1, 11)[1::2]
_UP: Final = np.linspace(0, 1, 25)[1::2]
_TAPER: Final = np.interp(_UP, (0, 0.08, 0.55, 0.72, 0.92, 1), (0.7, 0.95, 1, 0.7, 0.68, 0.35))
"""The outline's width at each height, of the body's: any upright figure with a head."""
_WORTH_COVERING: Final = 0.4
_SEARCHES: Final = ((0.11, 5), (0.03, 3))
"""Metres between the places tried, and how many of them lie to each side."""
_NEAR: Final = 0.45
"""Metres of a step."""
_BANDS: Final = 3
_NEW_COLOURS: Final = 0.2
"""Share of the middle that a face or a chest takes, and a glimpse of the floor does not."""
_LEAST_WIDTH: Final = 12
"""Pixels, under which the agent's sides cannot be told apart."""
_RIM: Final = 0.22
"""Share of its width by which the agent may reach beyond the outline."""


@dataclass(frozen=True, eq=False)
class Figure:
    place: Array
    visible: float
    filled: float
    """Shares: of the outline that is in view, and of that which has changed."""
    exposed: float
    """The least share that would be in view after a legal step from where it was looked for."""
    mask: Mask
    """All that may be the agent."""
    colours: Array
    middle: Array | None
    """The colours down its middle, in bands, if it is large enough and wholly in view."""

    def shows_side_of(self, other: Figure, levels: float) -> bool | None:
        """True if each band is alike, and False if it has colours that the other lacks.

        A steeper view shifts the bands, and is neither.
        """
        if self.middle is None or other.middle is None:
            return None
        own, known = (one.reshape(-1, 3) for one in (self.middle, other.middle))
        is_new = np.abs(own[:, None] - known).max(axis=2).min(axis=1) > levels
        if is_new.mean() >= _NEW_COLOURS:
            return False
        unlike = np.abs(self.middle.mean(axis=1) - other.middle.mean(axis=1)).max()
        return True if unlike < levels else None


class Finder:
    def __init__(self, world: World, found: Comparison) -> None:
        self._world, self._found = world, found
        self.foreign = without(found.changed, found.shaded | found.red)
        evidence = cv2.blur(self.foreign, (3, 3)).astype(np.float32) / 255
        self._worth = (evidence - _WORTH_COVERING) * (found.checked > 0)

    def near(self, guess: Array) -> Figure:
        exposed, offsets = None, self._outline(guess)
        for step, count in _SEARCHES:
            around = np.mgrid[-count : count + 1, -count : count + 1].reshape(2, -1).T * step
            places = self._world.terrain.on_ground(guess[:2] + around)
            xs, ys, ranges, visible = self._seen(places, offsets)
            worth = cv2.remap(self._worth, xs, ys, cv2.INTER_LINEAR) * visible * self._areas(ranges)
            if exposed is None:
                covers = self._world.terrain.cover_at(np.linspace(guess, places, 8)[1:])
                legal = np.isin(covers, (Cover.FLOOR, Cover.STAIRS)).all(axis=0)
                shares = visible[legal & (np.hypot(*around.T) <= _NEAR)].mean(axis=1)
                exposed = float(shares.min(initial=1))
            best = int(worth.sum(axis=1).argmax())
            guess = places[best]
            offsets = self._outline(guess)
        return self._figure(guess, xs[best], ys[best], visible[best], exposed or 0)

    def _outline(self, place: Array) -> Array:
        """Points of the body as it faces the camera, from its foot."""
        body, ray = self._world.body, place - self._found.view.optics.position
        ray[2] += body.height / 2
        ray /= max(math.hypot(*ray), 1e-6)
        side = np.array([ray[1], -ray[0], 0]) / max(math.hypot(*ray[:2]), 1e-6)
        dip, heights = max(-ray[2], 0), _UP * body.height
        beyond = (0.75 * _UP - 0.5) * body.radius * dip
        spine = np.outer(heights, (0, 0, 1)) + np.outer(beyond, np.cross(side, ray))
        widths = np.outer(_TAPER, _ACROSS) * body.radius
        return np.asarray(spine[:, None] + widths[..., None] * side).reshape(-1, 3)

    def _seen(self, places: Array, offsets: Array) -> tuple[Array, Array, Array, Array]:
        view = self._found.view
        xs, ys, ranges = view.optics.pixels((places[:, None] + offsets).astype(np.float32))
        scene = cv2.remap(view.ranges, xs, ys, cv2.INTER_NEAREST)
        inside = self._found.canvas.inside
        framed = (xs >= inside.left) & (xs < inside.right) & (ys >= 0)
        return xs, ys, ranges, framed & (scene > ranges - 1.3 * self._world.body.radius)

    def _areas(self, ranges: Array) -> Array:
        return np.asarray(_TAPER.repeat(len(_ACROSS)) / np.maximum(ranges, 0.2) ** 2)

    def _figure(self, place: Array, xs: Array, ys: Array, visible: Array, exposed: float) -> Figure:
        rgb, mask = self._found.canvas.rgb, np.zeros_like(self.foreign)
        columns, rows = np.rint(xs).astype(np.int32), np.rint(ys).astype(np.int32)
        at = rows.clip(0, len(rgb) - 1), columns.clip(0, rgb.shape[1] - 1)
        checked = visible & (self._found.checked[at] > 0)
        filled = visible & (self.foreign[at] > 0)
        middle = None
        if visible.any():
            hull = cv2.convexHull(np.column_stack([columns, rows])[visible])
            width = float(min(cv2.minAreaRect(hull)[1]))
            mask = grow(cv2.fillConvexPoly(mask, hull, (255,)), round(_RIM * width) + 2)
            if visible.mean() > 0.9 and width >= _LEAST_WIDTH:
                middle = rgb[at].reshape(len(_UP), len(_ACROSS), 3)[2:-1, 1:-1]
                middle = middle.reshape(_BANDS, -1, 3).astype(np.int16)
        share = float(filled.sum() / max(checked.sum(), 1))
        return Figure(place, float(visible.mean()), share, exposed, mask, rgb[at][filled], middle)
