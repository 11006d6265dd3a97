"""Describes the paint in one frame as figures: agents, trails and covers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

import cv2
import numpy as np

from ..colour import TONE_ORIGIN, length
from ..plan.record import Plan
from ..raster import (
    Array,
    Piece,
    Point,
    Rect,
    area_of,
    as_mask,
    centroid,
    depth,
    depth_inside,
    grow,
    pieces,
    shared,
    without,
)
from .changes import SAME_PAINT, Changes
from .settings import WalkSettings

MAX_FIGURES = 10
"""Per frame. A frame with more has long since failed."""
BULGE = 1.55
"""How much thicker than its trail a head is. A crossing of two lines reaches 1.41."""
HEAD_THICKNESS = 0.62
"""Share of a mark's thickness that a head has. Less is a piece of trail."""
IN_WALL = 0.85
"""Share of a figure that lies on wall, for it to be paint on a wall and nothing that walks."""
TOUCHING = 1.5
"""Canvas pixels."""
SLIVER = 0.7
"""Share of a mark's area below which paint beside it is only the part that sticks out."""
TWO_PAINTS = 2.0
"""Spread of a figure's colour, in multiples of the least that counts as paint."""

Hue = tuple[float, float, float]


def hue_of(tone: Array | Sequence[float]) -> Hue:
    """The direction from the floor's colour, with lightness counting least."""
    along, a, b = 0.4 * (tone[0] - TONE_ORIGIN), tone[1] - TONE_ORIGIN, tone[2] - TONE_ORIGIN
    size = math.sqrt(along * along + a * a + b * b) or 1.0
    return float(along / size), float(a / size), float(b / size)


def likeness(first: Hue, second: Hue) -> float:
    return first[0] * second[0] + first[1] * second[1] + first[2] * second[2]


def _is_near(tone: Sequence[float], mark: Array) -> bool:
    return math.dist(tone[:3], mark) < SAME_PAINT * float(length(mark - TONE_ORIGIN))


@dataclass(frozen=True, slots=True)
class Figure:
    box: Rect
    area: int
    centre: Point
    tone: Sequence[float]
    hue: Hue
    shade: float | None
    """For paint with no colour of its own, its tone: 0 is floor and 1 is wall."""
    faint: bool
    on_wall: float
    gaps: tuple[float, ...]
    """Pixels to each mark's footprint; 0 where they touch."""
    long: bool = False
    broad: bool = False
    cover: bool = False
    """It lies over the maze, and is not a mark that swelled."""
    heads: tuple[Figure, ...] = ()
    """Agent-sized parts of a long figure."""

    @property
    def in_wall(self) -> bool:
        return self.on_wall > IN_WALL

    def touches(self, mark: int) -> bool:
        return self.gaps[mark] < TOUCHING


class FigureFinder:
    def __init__(self, plan: Plan, changes: Changes, settings: WalkSettings) -> None:
        self._plan, self._changes, self._settings = plan, changes, settings
        self.reach = max(1, round(settings.fragment_gap * plan.corridor / 2))
        self.mark_hues = [hue_of(state.tone) for state in changes.marks]
        self.mark_distances = []
        for mark in plan.marks:
            footprint = np.zeros_like(plan.free)
            mark.footprint.paste(footprint)
            self.mark_distances.append(depth(~footprint))
        largest = max(mark.footprint.box.extent for mark in plan.marks)
        self._long = max(settings.trail_length * plan.corridor, 1.5 * largest)
        self._smallest = min(mark.area for mark in plan.marks)
        self._thickness = [float(depth_inside(state.drawn).max()) for state in changes.marks]
        self._least = max(3, round(0.04 * min(self._smallest, 0.3 * plan.corridor**2)))

    def find(self) -> list[tuple[Figure, Piece]]:
        paint = self._changes.paint
        parts = list(islice(pieces(paint, reach=self.reach, min_area=self._least), MAX_FIGURES))
        if len(parts) < 3 and area_of(paint) > sum(part.area for part in parts):
            paint[:] = 0  # Specks would stay, and slow every later frame.
            for part in parts:
                part.paste(paint)
        found = [(self._describe(part), part) for part in parts if self._counts(part)]
        if found and found[0][0].on_wall < 0.2 and not found[0][0].broad:
            self._changes.walker_tone = np.array(found[0][0].tone)
        return found

    def _counts(self, part: Piece) -> bool:
        """Off the maze, only something solid does: a caption may have a mark's colour."""
        solid = part.area > 0.5 * part.mask.size and not part.box.is_strip
        return solid or bool(shared(part.mask, self._plan.watched[part.box.at]))

    def blind_rim(self, hue: Hue, mark: int) -> float:
        """The distance to a mark at which paint touches it. In its own colour they merge sooner."""
        return 3.0 if likeness(hue, self.mark_hues[mark]) > self._settings.same_hue else 1.5

    def _describe(self, part: Piece, *, whole: bool = True) -> Figure:
        at, changes = part.box.at, self._changes
        tone = cv2.mean(changes.tones[at], part.mask)
        hue = hue_of(tone)
        gaps = tuple(self._gap(part, hue, mark) for mark in range(len(self.mark_hues)))
        long = whole and part.box.extent > self._long
        broad = long and self._is_broad(part)
        cover = broad and not self._is_swollen(tone, gaps)
        heads = self._heads(part, tone if cover else None, broad) if long else []
        shade = changes.shade_of(tone)
        return Figure(
            box=part.box,
            area=part.area,
            centre=part.centre if long else self._centre(part, hue, gaps),
            tone=tone[:3],
            hue=hue,
            shade=None if shade is None or (long and self._is_two_paints(part)) else shade,
            faint=changes.tint_of(tone) < 1.7
            and abs(tone[0] - TONE_ORIGIN) < 3 * changes.expected.tint,
            on_wall=shared(part.mask, self._plan.wall[at]) / part.area,
            gaps=gaps,
            long=long,
            broad=broad,
            cover=cover,
            heads=tuple(self._describe(head, whole=False) for head in heads),
        )

    def _is_two_paints(self, part: Piece) -> bool:
        """An agent and a trail in opposite colours are grey on average."""
        spread = cv2.meanStdDev(self._changes.tones[part.box.at], mask=part.mask)[1]
        return bool(spread[1:3].max() > TWO_PAINTS * self._changes.expected.tint)

    def _gap(self, part: Piece, hue: Hue, mark: int) -> float:
        between = part.box.gap(self._changes.marks[mark].box)
        if between > 2 * self._plan.pitch:  # So far off that the boxes tell enough.
            return float(between)
        nearest = cv2.minMaxLoc(self.mark_distances[mark][part.box.at], part.mask)[0]
        return max(0.0, nearest - self.blind_rim(hue, mark))

    def _centre(self, part: Piece, hue: Hue, gaps: tuple[float, ...]) -> Point:
        for index, state in enumerate(self._changes.marks):
            moving_off = state.intact_share < 0.9 and likeness(hue, self.mark_hues[index]) > 0.7
            whole = self._plan.marks[index].area if moving_off else self._smallest
            overlaps = state.intact_share > (0.1 if moving_off else 0.7)
            if gaps[index] < TOUCHING and overlaps and part.area < SLIVER * whole:
                # Where an agent overlaps a mark of its own colour, it looks like no change.
                rest = Piece(state.box, state.intact, area_of(state.intact))
                (x, y), (u, v), share = (
                    part.centre,
                    rest.centre,
                    rest.area / (rest.area + part.area),
                )
                return x + share * (u - x), y + share * (v - y)
        if part.area > 0.5 * part.mask.size:
            return part.centre
        # A tail or a limb must not pull the centre out of the body.
        x, y = centroid(depth_inside(self._closed(part)) ** 2)
        return x + part.box.left, y + part.box.top

    def _closed(self, part: Piece) -> Array:
        """With the seams filled that wall edges leave in paint of a similar tone."""
        return cv2.morphologyEx(part.mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))

    def _is_broad(self, part: Piece) -> bool:
        plan = self._plan
        over_walls = (
            shared(part.mask, self._changes.expected.wall_core[part.box.at]) >= plan.corridor / 2
        )
        if not over_walls and part.area < 0.6 * part.mask.size:
            return False
        room = plan.corridor if over_walls else plan.pitch - plan.wall_width
        width = self._settings.cover_width * room
        if min(part.box.size) < width or part.area < 0.6 * width**2:
            return False
        return bool(2 * depth_inside(grow(part.mask, 2)).max() - 4 > width)

    def _is_swollen(self, tone: Sequence[float], gaps: tuple[float, ...]) -> bool:
        """Whether broad paint grew out of a mark or the walker, and was not laid on from above."""
        walker = self._changes.walker_tone
        walked = walker is not None and _is_near(tone, walker)
        marks = zip(self._changes.marks, gaps, strict=True)
        return any(
            _is_near(tone, state.tone) and (walked or gap < TOUCHING) for state, gap in marks
        )

    def _heads(self, part: Piece, cover: Sequence[float] | None, broad: bool) -> list[Piece]:
        """The agents in a long figure: by a mark's colour if they have one, or by thickness."""
        tones = self._changes.tones[part.box.at]
        heads: list[Piece] = []
        claimed = np.zeros_like(part.mask)
        for state, thickness in zip(self._changes.marks, self._thickness, strict=True):
            if (
                cover is not None
                and likeness(hue_of(cover), hue_of(state.tone)) > self._settings.same_hue
            ):
                continue
            coloured = self._changes.coloured_like(tones, state.tone)
            coloured = without(coloured & part.mask, claimed)
            claimed |= coloured
            for match in islice(pieces(coloured, min_area=round(0.2 * self._smallest) + 1), 3):
                if match.box.extent > self._long:
                    heads += self._bulges(match)
                elif depth_inside(match.mask).max() >= HEAD_THICKNESS * thickness:
                    heads.append(match)
        if not heads and not broad and area_of(claimed) < part.area / 2:
            heads = self._bulges(Piece(Rect.of(part.mask), part.mask, part.area))
        return [Piece(h.box.moved(part.box.left, part.box.top), h.mask, h.area) for h in heads]

    def _bulges(self, part: Piece) -> list[Piece]:
        deep = depth_inside(part.mask)
        peak = float(deep.max())
        usual = float(np.median(deep[(deep > 0) & (deep >= grow(deep, 1))]))
        if peak < max(BULGE * usual, usual + 1.2, HEAD_THICKNESS * min(self._thickness)):
            return []
        bulges = []
        for core in islice(pieces(as_mask(deep >= 0.88 * peak), reach=1), 3):
            box = core.box.grown(round(0.88 * peak) - 1, Rect.of(deep))
            if box.extent <= self._long:
                mask = part.mask[box.at]
                box = box.moved(part.box.left, part.box.top)
                bulges.append(Piece(box, mask, area_of(mask)))
        return bulges
