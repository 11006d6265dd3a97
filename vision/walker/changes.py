"""Sorts each pixel of the canvas into unchanged, paint, wall gone and wall added."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..colour import TONE_ORIGIN, TONE_SCALE, length, to_ycc
from ..plan.record import Mark, Plan
from ..raster import (
    Array,
    Mask,
    Rect,
    area_of,
    as_mask,
    depth,
    drop_thin,
    grow,
    in_range,
    shrink,
    without,
)
from ..steady import CONTEXT, Steadier, Update
from .settings import WalkSettings

HALF_HEIGHT = 0.38
"""Paint ends where it falls below this share of its local strength. That puts its edge where
the eye does, however far the codec lets its colour bleed."""
MARK_DRIFT = 0.28
"""Share of its distance from the floor's colour by which a mark may change and stay itself."""
SAME_PAINT = 0.3
"""Share of its distance from the floor's colour within which two paints are the very same."""
_STRENGTH = np.array([[0.4, 1.0, 1.0]])


@dataclass(slots=True)
class MarkState:
    """One mark's own pixels, and what has become of them."""

    box: Rect
    drawn: Mask
    tone: Array
    intact: Mask
    intact_share: float = 1.0
    bare_share: float = 0.0


class Changes:
    """Masks over the whole canvas, kept up to date one changed region at a time."""

    def __init__(self, plan: Plan, steadier: Steadier, settings: WalkSettings) -> None:
        self._plan, self._steadier = plan, steadier
        self.canvas = Rect.of(plan.free)
        puzzle, bare = steadier.puzzle_tones, cv2.transform(plan.bare, steadier.to_tones)
        axis = TONE_SCALE * to_ycc(plan.wall_rgb - plan.floor_rgb)
        self.contrast = contrast = float(length(axis))
        self.tones = puzzle.copy()
        self.paint = np.zeros_like(plan.free)
        self.wall_gone = np.zeros_like(plan.free)
        self.wall_added = np.zeros_like(plan.free)
        self.watching_walls = True
        self.walker_tone: Array | None = None
        """The colour of whatever was last seen to walk."""
        self.ignored: Mask | None = None
        """Where a watermark lies."""

        tint = TONE_SCALE * settings.tint
        self.marks = [_mark_state(mark, puzzle, bare, tint) for mark in plan.marks]
        offsets = [state.tone - TONE_ORIGIN for state in self.marks if state.drawn.any()]
        palest = min((float(length(offset[1:])) for offset in offsets), default=np.inf)
        self.tint = tint = (
            tint if palest < 0.8 * tint else min(tint, max(0.45 * palest, 0.6 * tint))
        )
        # Chroma is stored at half size, so the edges of coloured walls stray from the axis.
        fringe = tint + 0.3 * float(length(axis[1:]))
        slack = np.array([settings.shading * contrast, tint, tint])
        clean = settings.open_floor_tint * tint
        self._low, self._high = _envelope(bare, np.array([slack[0], clean, clean]))
        edges = as_mask(cv2.extractChannel(grow(bare, 1) - shrink(bare, 1), 0) > 0.3 * contrast)
        wider = np.array([0, fringe - clean, fringe - clean, 0])
        cv2.subtract(self._low, wider, self._low, edges)
        cv2.add(self._high, wider, self._high, edges)
        self._kept = [_mark_envelope(state, puzzle, slack) for state in self.marks]

        wall_tint = (tint + fringe) / 2
        pale = _tone_box(-1.5 * settings.shading, 1.5 * settings.shading, contrast, 1.2 * tint)
        for state in self.marks:  # Its palest parts would pass for floor while it is still there.
            distinct = without(state.drawn, in_range(puzzle[state.box.at], *pale))
            state.drawn = distinct if area_of(distinct) > area_of(state.drawn) / 3 else state.drawn
        self._floor_tones = _tone_box(-settings.shading, settings.shading, contrast, clean)
        self._grey_tones = _tone_box(0, 1 + settings.shading, contrast, wall_tint)
        self._mid_tones = _tone_box(0, settings.wall_above, contrast, wall_tint)
        self._ruling_tones = _tone_box(-1, 5, contrast, 1.6 * fringe)
        self._edges = edges | plan.wall
        self.dark_paint = any(self._is_dark(state) for state in self.marks)
        """Whether paint may have the walls' own colour."""

        wobble = settings.wall_wobble * plan.corridor + 1
        give = settings.thick_wall_wobble * plan.wall_width
        deep = depth(plan.wall)
        middle = (deep >= wobble + give) | ((deep > 0) & (deep >= grow(deep, 1) - 0.5))
        self.wall_core = as_mask(middle) & plan.watched
        self._floor_core = as_mask(depth(~plan.wall) >= wobble + give / 3) & plan.watched
        toward_wall = cv2.extractChannel(bare, 0).astype(np.float32) - TONE_ORIGIN
        on_axis: Mask = in_range(bare, *_tone_box(0, 2, contrast, fringe)) & self.wall_core
        # A new wall is as blurred as the old ones.
        usual = min(1.0, cv2.mean(toward_wall, on_axis)[0] / contrast or 1.0)
        self._wall_tones = _tone_box(settings.wall_new * usual, 2, contrast, wall_tint)
        faded = TONE_ORIGIN + settings.wall_left * np.minimum(toward_wall, contrast)
        self._faded = faded.astype(np.uint8) & on_axis & as_mask(toward_wall > 0.4 * contrast)

    def apply(self, update: Update) -> Rect:
        """Returns the region whose masks were rewritten."""
        region, tones = update.region, update.tones
        at = region.at
        beyond = cv2.add(cv2.subtract(tones, self._high[at]), cv2.subtract(self._low[at], tones))
        strength: Array = cv2.transform(beyond, _STRENGTH)
        live = self._plan.watched[at]
        if self._steadier.in_view is not None:
            live = live & self._steadier.in_view[at]
        inner, within = self._inner(region)
        self.tones[inner.at] = tones[within]
        floor = in_range(tones, *self._floor_tones)
        for state, kept in zip(self.marks, self._kept, strict=True):
            if state.box.gap(region) < 0:
                self._update_mark(state, kept, region, strength)

        unexpected = cv2.threshold(strength, 0, 255, cv2.THRESH_BINARY)[1]
        odd = unexpected & live
        if area_of(odd) < area_of(unexpected):
            odd |= self._strayed(tones, without(unexpected, self._plan.watched[at]), region)
        if self.ignored is not None:
            stamped = odd & self.ignored[at]
            odd = without(odd, stamped) | self._strayed(tones, stamped, region)
            live = without(live, self.ignored[at])
        paint: Mask = without(odd, floor)
        grey = paint & in_range(tones, *self._grey_tones)
        added = flat = None
        if area_of(grey):
            middling = in_range(tones, *self._mid_tones)
            broad = drop_thin(grey & middling, 1)
            if area_of(broad):
                # On a wall's edge a grey cover passes for that edge, but no edge is this wide.
                flat = drop_thin(without(middling, floor), 2) & grow(broad, 4) & self._edges[at]
            if not self.dark_paint:
                # Colourless paint is a cover or a shadow if broad, else a wall or its soft edge.
                added = without(grey & in_range(tones, *self._wall_tones), grow(broad, 1))
                paint = without(paint, grey) | broad
        if self._plan.ruled:
            # Grid lines flicker and wander. They are hairlines with little colour of their own.
            ruling = paint & in_range(tones, *self._ruling_tones)
            if area_of(ruling):
                paint = without(paint, ruling) | drop_thin(ruling, 1)
            added = None if added is None else drop_thin(added, 1)
        strength &= paint
        half = cv2.convertScaleAbs(grow(strength, 1), alpha=HALF_HEIGHT)
        cv2.bitwise_and(paint, cv2.compare(strength, half, cv2.CMP_GE), paint)
        paint = paint if flat is None else paint | (flat & live)
        self.paint[inner.at] = paint[within]
        if self.watching_walls:
            # A thin wall may have slipped by a pixel, so its neighbours may stand in for it.
            faded = cv2.compare(grow(cv2.extractChannel(tones, 0), 1), self._faded[at], cv2.CMP_LT)
            gone = (odd & floor & self.wall_core[at]) | faded
            if area_of(gone):
                gone = without(gone & live, grow(paint, 1))
            self.wall_gone[inner.at] = gone[within]
            self.wall_added[inner.at] = (
                0 if added is None else (added & self._floor_core[at])[within]
            )
        return inner

    def coloured_like(self, tones: Array, paint: Array) -> Mask:
        near = SAME_PAINT * float(length(paint - TONE_ORIGIN))
        return in_range(tones, tuple(paint - near), tuple(paint + near))

    def _strayed(self, tones: Array, outside: Mask, region: Rect) -> Mask:
        """Off the maze and under a watermark, only the marks' and the walker's colours count."""
        known = np.zeros_like(outside)
        for paint in (*(state.tone for state in self.marks), self.walker_tone):
            if paint is not None and self.tint_of(paint.tolist()) > 2:
                known |= self.coloured_like(tones, paint)
        in_view = self._steadier.in_view
        return outside & known if in_view is None else outside & known & in_view[region.at]

    def shade_of(self, tone: Sequence[float]) -> float | None:
        """How far from floor to wall a tone is, or None if it is no blend of the two."""
        shade = (tone[0] - TONE_ORIGIN) / self.contrast
        return shade if self.tint_of(tone) < 1.2 and -0.2 < shade < 1.4 else None

    def tint_of(self, tone: Sequence[float]) -> float:
        """Its colour, in multiples of the least that counts as paint."""
        return max(abs(tone[1] - TONE_ORIGIN), abs(tone[2] - TONE_ORIGIN)) / self.tint

    def _inner(self, region: Rect) -> tuple[Rect, tuple[slice, slice]]:
        """The region less the border where filters lacked their neighbours."""
        trim, canvas = CONTEXT - 2, self.canvas
        inner = Rect(
            region.left and region.left + trim,
            region.top and region.top + trim,
            region.right - trim if region.right < canvas.right else region.right,
            region.bottom - trim if region.bottom < canvas.bottom else region.bottom,
        )
        return inner, inner.moved(-region.left, -region.top).at

    def _update_mark(
        self, state: MarkState, kept: tuple[Array, ...], region: Rect, strength: Array
    ) -> None:
        """Notes how much of a mark is left, and takes what is left out of the paint."""
        tones = self.tones[state.box.at]
        same = in_range(tones, *kept[:2]) & in_range(cv2.blur(tones, (3, 3)), *kept[2:])
        overlap = state.box.grown(0, region)
        part = strength[overlap.moved(-region.left, -region.top).at]
        part &= ~same[overlap.moved(-state.box.left, -state.box.top).at]
        drawn = state.drawn
        if self._steadier.in_view is not None:
            drawn = drawn & self._steadier.in_view[state.box.at]
        bare = in_range(tones, *self._floor_tones) & drawn
        state.intact = without(same & drawn, bare)
        whole = max(1, area_of(state.drawn))
        state.intact_share = area_of(state.intact) / whole
        state.bare_share = area_of(bare) / whole

    def _is_dark(self, state: MarkState) -> bool:
        """Whether much of a mark is grey or wall-coloured, so that such paint may be the agent."""
        dark = in_range(self.tones[state.box.at], *self._grey_tones) & state.drawn
        return area_of(dark) > 0.4 * max(1, area_of(state.drawn))


def _tone_box(
    low: float, high: float, contrast: float, across: float
) -> tuple[tuple[float, ...], tuple[float, ...]]:
    return (
        (TONE_ORIGIN + low * contrast, TONE_ORIGIN - across, TONE_ORIGIN - across),
        (TONE_ORIGIN + high * contrast, TONE_ORIGIN + across, TONE_ORIGIN + across),
    )


def _envelope(tones: Array, slack: Array) -> tuple[Array, Array]:
    """Bounds on what a pixel may be if the picture slips by one pixel."""
    scalar = np.append(slack, 0)
    return cv2.subtract(shrink(tones, 1), scalar), cv2.add(grow(tones, 1), scalar)


def _mark_state(mark: Mark, puzzle: Array, bare: Array, tint: float) -> MarkState:
    box = mark.footprint.box.grown(2, Rect.of(puzzle))
    stands_out = length(puzzle[box.at].astype(np.float64) - bare[box.at])
    drawn = stands_out > max(tint, 0.5 * float(np.percentile(stands_out, 90)))
    core = drawn & (shrink(as_mask(drawn), 1) > 0)
    own = core if core.sum() > 0.15 * drawn.sum() else drawn
    tone = puzzle[box.at][own].mean(axis=0) if own.any() else np.full(3, TONE_ORIGIN)
    return MarkState(box, as_mask(drawn), tone, as_mask(drawn))


def _mark_envelope(state: MarkState, puzzle: Array, slack: Array) -> tuple[Array, ...]:
    """Bounds on each pixel, and on its local mean: in a busy sprite the first admit anything."""
    drift = MARK_DRIFT * float(length(state.tone - TONE_ORIGIN))
    slack = np.maximum(slack, (drift, 0.7 * drift, 0.7 * drift))
    mean, scalar = cv2.blur(puzzle[state.box.at], (3, 3)), np.append(1.2 * slack, 0)
    return (
        *_envelope(puzzle[state.box.at], slack),
        cv2.subtract(mean, scalar),
        cv2.add(mean, scalar),
    )
