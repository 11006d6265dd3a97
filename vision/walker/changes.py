"""Sorts each pixel of the canvas into unchanged, paint, wall gone and wall added."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from ..colour import TONE_ORIGIN, TONE_SCALE, length
from ..plan.record import Plan
from ..raster import Array, Mask, Rect, area_of, drop_thin, grow, in_range, pieces, shared, without
from ..steady import CONTEXT, Steadier, Update
from .expectation import Expectation
from .mark_state import MarkState
from .settings import WalkSettings

HALF_HEIGHT = 0.38
"""Paint ends where it falls below this share of its local strength. That puts its edge where
the eye does, however far the codec lets its colour bleed."""
SAME_PAINT = 0.3
"""Share of its distance from the floor's colour within which two paints are the very same."""
GHOST_SIZE = (0.4, 2.5)
"""Bounds on a ghost's area, over the smallest and the largest mark's."""
_STRENGTH = np.array([[0.4, 1.0, 1.0]])

_Slices = tuple[slice, slice]


class Changes:
    """Masks over the whole canvas, kept up to date one changed region at a time."""

    def __init__(self, plan: Plan, steadier: Steadier, settings: WalkSettings) -> None:
        self._plan = plan
        self.canvas = Rect.of(plan.free)
        puzzle, bare = steadier.puzzle_tones, cv2.transform(plan.bare, steadier.to_tones)
        tint = TONE_SCALE * settings.tint
        self.marks = [MarkState(mark, puzzle, bare, tint) for mark in plan.marks]
        self.expected = Expectation(plan, bare, _tint_for(self.marks, tint), settings)
        tint = self.expected.tint
        for state in self.marks:
            slack = np.array([settings.shading * self.expected.contrast, tint, tint])
            state.expect(self.expected, slack)
        areas = [mark.area for mark in plan.marks]
        self._ghost_area = round(GHOST_SIZE[0] * min(areas)) + 4, GHOST_SIZE[1] * max(areas)

        self.tones = puzzle.copy()
        self.paint = np.zeros_like(plan.free)
        self.wall_gone = np.zeros_like(plan.free)
        self.wall_added = np.zeros_like(plan.free)
        self.watching_walls = True
        self.dark_paint = any(state.is_dark for state in self.marks)
        """Whether paint may have the walls' own colour."""
        self.walker_tone: Array | None = None
        """The colour of whatever was last seen to walk."""
        self.ignored: Mask | None = None
        """Where a watermark lies."""

    def apply(self, update: Update) -> Rect:
        """Returns the region whose masks were rewritten."""
        region, tones, expected = update.region, update.tones, self.expected
        at = region.at
        inner, within = self._inner(region)
        self.tones[inner.at] = tones[within]
        strength = self._strength(update)
        odd, live = self._odd(update, strength)
        floor = in_range(tones, *expected.floor)
        paint, added, cover_seams = self._split(without(odd, floor), tones, floor, at)
        strength &= paint
        half = cv2.convertScaleAbs(grow(strength, 1), alpha=HALF_HEIGHT)
        cv2.bitwise_and(paint, cv2.compare(strength, half, cv2.CMP_GE), paint)
        if cover_seams is not None:
            paint |= cover_seams & live
        if self.watching_walls:
            shade = cv2.extractChannel(tones, 0)
            # A thin wall may have slipped by a pixel, so its neighbours may stand in for it.
            faded: Mask = cv2.compare(grow(shade, 1), expected.faded[at], cv2.CMP_LT)
            gone = (odd & floor & expected.wall_core[at]) | faded
            if area_of(gone):
                gone = without(gone & live, grow(paint, 1))
            self.wall_gone[inner.at] = gone[within]
            self.wall_added[inner.at] = (
                0 if added is None else (added & expected.floor_core[at])[within]
            )
            self._add_ghosts(paint, shade, (floor, live, added), at)
        self.paint[inner.at] = paint[within]
        return inner

    def coloured_like(self, tones: Array, paint: Array) -> Mask:
        near = SAME_PAINT * float(length(paint - TONE_ORIGIN))
        return in_range(tones, tuple(paint - near), tuple(paint + near))

    def shade_of(self, tone: Sequence[float]) -> float | None:
        """How far from floor to wall a tone is, or None if it is no blend of the two."""
        shade = (tone[0] - TONE_ORIGIN) / self.expected.contrast
        return shade if self.tint_of(tone) < 1.2 and -0.2 < shade < 1.4 else None

    def tint_of(self, tone: Sequence[float]) -> float:
        """Its colour, in multiples of the least that counts as paint."""
        return max(abs(tone[1] - TONE_ORIGIN), abs(tone[2] - TONE_ORIGIN)) / self.expected.tint

    def _inner(self, region: Rect) -> tuple[Rect, _Slices]:
        """The region less the border where filters lacked their neighbours."""
        trim, canvas = CONTEXT - 2, self.canvas
        inner = Rect(
            region.left and region.left + trim,
            region.top and region.top + trim,
            region.right - trim if region.right < canvas.right else region.right,
            region.bottom - trim if region.bottom < canvas.bottom else region.bottom,
        )
        return inner, inner.moved(-region.left, -region.top).at

    def _strength(self, update: Update) -> Array:
        """How far each pixel is from anything that it could be in the untouched puzzle."""
        region, tones = update.region, update.tones
        low, high = self.expected.low[region.at], self.expected.high[region.at]
        beyond = cv2.add(cv2.subtract(tones, high), cv2.subtract(low, tones))
        strength: Array = cv2.transform(beyond, _STRENGTH)
        for state in self.marks:
            if state.box.gap(region) < 0:
                same = state.update(self.tones, update.framing.in_view, self.expected)
                overlap = state.box.grown(0, region)
                part = strength[overlap.moved(-region.left, -region.top).at]
                part &= ~same[overlap.moved(-state.box.left, -state.box.top).at]
        return strength

    def _odd(self, update: Update, strength: Array) -> tuple[Mask, Mask]:
        """The unexpected pixels that count, and the part of the maze that is in plain view."""
        unexpected: Mask = cv2.threshold(strength, 0, 255, cv2.THRESH_BINARY)[1]
        at, tones, in_view = update.region.at, update.tones, update.framing.in_view
        live = self._plan.watched[at]
        if in_view is not None:
            live, unexpected = live & in_view[at], unexpected & in_view[at]
        if self.ignored is not None:
            live = without(live, self.ignored[at])
        odd = unexpected & live
        if area_of(odd) < area_of(unexpected):
            # Off the maze and under a watermark, only the marks' and the walker's colours count.
            for paint in (*(state.tone for state in self.marks), self.walker_tone):
                if paint is not None and self.tint_of(paint.tolist()) > 2:
                    odd |= unexpected & self.coloured_like(tones, paint)
        return odd, live

    def _split(
        self, paint: Mask, tones: Array, floor: Mask, at: _Slices
    ) -> tuple[Mask, Mask | None, Mask | None]:
        """Paint proper, new wall, and the seams that walls leave in a grey cover."""
        expected = self.expected
        grey = paint & in_range(tones, *expected.grey)
        added = seams = None
        if area_of(grey):
            middling = in_range(tones, *expected.middling)
            broad = drop_thin(grey & middling, 1)
            if area_of(broad):
                # On a wall's edge a grey cover passes for that edge, but no edge is this wide.
                seams = drop_thin(without(middling, floor), 2) & grow(broad, 4)
                seams &= expected.walls_and_edges[at]
            if not self.dark_paint:
                # Colourless paint is a cover or a shadow if broad, else a wall or its soft edge.
                added = without(grey & in_range(tones, *expected.wall), grow(broad, 1))
                paint = without(paint, grey) | broad
        if self._plan.ruled:
            # Grid lines flicker and wander. They are hairlines with little colour of their own.
            ruling = paint & in_range(tones, *expected.ruling)
            if area_of(ruling):
                ruling &= in_range(cv2.transform(tones, expected.to_ycc), *expected.colourless)
                paint = without(paint, ruling) | drop_thin(ruling, 1)
            added = None if added is None else drop_thin(added, 1)
        return paint, added, seams

    def _add_ghosts(
        self, paint: Mask, shade: Array, masks: tuple[Mask, Mask, Mask | None], at: _Slices
    ) -> None:
        """A faint copy can lose all its colour to the codec. Unlike shading, it has edges."""
        (least, most), (floor, live, added) = self._ghost_area, masks
        dim: Mask = cv2.compare(shade, self.expected.smudged[at], cv2.CMP_GT)
        if shared(dim, floor) < least / 2:
            return
        dim &= live if added is None else without(live, grow(added, 2))
        darker = cv2.subtract(shade, self.expected.open_shade[at])
        for part in pieces(drop_thin(grow(dim, 1), 2), min_area=least):
            around = part.box.grown(1, Rect.of(dim))
            patch = darker[around.at]
            rim = np.concatenate([patch[0], patch[-1], patch[:, 0], patch[:, -1]])
            sharp = np.percentile(rim, 75) < 0.4 * self.expected.smudge
            unread = shared(part.mask, paint[part.box.at]) < 0.2 * part.area
            if sharp and unread and part.area < 1.5 * most and not part.box.is_strip:
                paint[part.box.at] |= part.mask & dim[part.box.at]


def _tint_for(marks: list[MarkState], tint: float) -> float:
    """Pastel marks call for a keener eye."""
    colours = [float(length(state.tone[1:] - TONE_ORIGIN)) for state in marks if state.drawn.any()]
    palest = min(colours, default=np.inf)
    return tint if palest < 0.8 * tint else min(tint, max(0.45 * palest, 0.6 * tint))
