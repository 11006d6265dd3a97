"""Follows the ball through a clip, and notes whatever else departs from the picture."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import reduce
from typing import Final

import cv2
import numpy as np

from ...core.media import Frame
from ..colour import length, to_ycc
from ..raster import (
    Array,
    Mask,
    Piece,
    Point,
    Rect,
    area_of,
    drop_thin,
    grow,
    pieces,
    shared,
    shrink,
    without,
)
from ..walker.symbols import Event
from .blob import SHADOW_TINT, Blob, measure, shadow_in
from .plain_backdrop import PlainBackdrop
from .settings import BallSettings
from .symbols import Stage, Track

SAME_HUE: Final = 0.9
"""Cosine between two colours, seen from the backdrop's. Fading keeps the angle."""
WHOLE: Final = 0.9
"""Share of the ball's area. With less, the rest of it may lie beyond a pale stripe."""
STRIPE: Final = 0.5
"""Radii."""
NEARBY: Final = 3.0
"""Radii. A change further from the ball may be the camera's."""
LAG: Final = 3
"""Canvas pixels by which a codec may let a faint edge trail behind a moving camera."""
REFIT: Final = 1.5
"""Canvas pixels by which two fits of one pose may differ."""
LASTING: Final = 3
"""Frames in which something moves. A codec's ringing has gone by then."""
_UNSEEN: Final = (math.nan, math.nan, 0.0, 1.0, 1.0, 0.0)


def read_track(frames: Iterable[Frame], stage: Stage, settings: BallSettings) -> Track:
    reader = _Reader(stage, settings)
    for frame in frames:
        reader.advance(frame)
    return reader.track()


class _Reader:
    def __init__(self, stage: Stage, settings: BallSettings) -> None:
        lively = np.zeros_like(stage.solid)
        centre, radii = ([round(value) for value in pair] for pair in (stage.start, stage.radii))
        cv2.ellipse(lively, centre, radii, 0, 0, 360, (255,), -1)
        self._backdrop = backdrop = PlainBackdrop(
            stage.bare, lively=lively, background=stage.background
        )
        self._settings = settings
        scales = np.diag(backdrop.to_picture)
        self._radius = math.sqrt(np.prod(stage.radii / scales))
        self._area = self._last_area = math.pi * self._radius**2
        x, y = (stage.start - backdrop.to_picture[:, 2]) / scales
        self._last: Point = (x, y)
        self._bounds = stage.bounds.mapped(cv2.invertAffineTransform(backdrop.to_picture))
        self._solid = cv2.compare(backdrop.reduced(stage.solid), np.array(127.0), cv2.CMP_GT)
        self._by_solid = grow(self._solid, round(0.4 * self._radius))
        self._outlines = without(grow(self._solid, LAG), shrink(self._solid, LAG))
        self._colour = to_ycc(stage.colour) + np.array([0, 128, 128])
        ground = backdrop.reference[min(round(y), len(self._solid) - 1), int(x)]
        tinted = np.abs(self._colour - ground)[1:].max() > 2 * SHADOW_TINT
        self._shadow_depth = settings.shadow_depth if tinted else None
        """A grey ball cannot be told from its shadow."""
        self._ever_shown: Mask = np.zeros_like(self._solid)
        self._anchor: tuple[Point, Array] | None = None
        self._rows: list[tuple[float, ...]] = []
        self._scene_change: Event | None = None
        self._twin: Event | None = None
        self._frayed_for = 0
        self._frayed: int | None = None

    def advance(self, frame: Frame) -> None:
        backdrop = self._backdrop
        regions = backdrop.advance(frame)
        if not regions:
            self._rows.append(self._rows[-1])
            return
        if backdrop.canvas not in regions and not all(map(self._is_by_ball, regions)):
            regions = backdrop.refit(frame)
        if backdrop.canvas in regions:
            self._ever_shown |= backdrop.shown
        if not backdrop.found:
            gone = Event(len(self._rows), backdrop.canvas.centre, "the scene is gone")
            self._scene_change = self._scene_change or gone
            self._rows.append(_UNSEEN)
            return
        boxes = self._boxes()
        ball = self._ball(boxes)
        self._watch_outlines(ball.centre if ball else self._last)
        if not (self._scene_change and self._twin):
            for box in boxes:
                self._inspect(box, ball)
        if ball is None:
            self._rows.append(_UNSEEN)
            return
        self._last, self._last_area = ball.centre, ball.area
        centre = self._steadied(ball.centre) if self._is_whole(ball) else (math.nan, math.nan)
        self._rows.append((*centre, ball.area, ball.elongation, ball.roundness, ball.contrast))

    def track(self) -> Track:
        rows, backdrop = np.array(self._rows), self._backdrop
        return Track(
            centres=rows[:, :2],
            areas=rows[:, 2],
            elongations=rows[:, 3],
            roundnesses=rows[:, 4],
            contrasts=rows[:, 5],
            scene_change=self._scene_change,
            twin=self._twin,
            frayed=self._frayed,
            never_shown=1 - shared(self._solid, self._ever_shown) / max(area_of(self._solid), 1),
            views=backdrop.views,
            to_picture=backdrop.to_picture,
            frame_size=backdrop.frame_size,
        )

    def _watch_outlines(self, ball: Point) -> None:
        """A solid that shifts by a few pixels leaves only hairlines, which make no box."""
        if self._frayed is not None or self._has_camera_moved():
            return
        hairlines = cv2.bitwise_and(self._backdrop.differs, self._outlines)
        cv2.circle(
            hairlines, np.rint(ball).astype(int).tolist(), round(NEARBY * self._radius), (0,), -1
        )
        is_frayed = area_of(hairlines) >= self._settings.least_change * self._area
        self._frayed_for = self._frayed_for + 1 if is_frayed else 0
        if self._frayed_for == LASTING:
            self._frayed = len(self._rows) + 1 - LASTING

    def _has_camera_moved(self) -> bool:
        views = self._backdrop.views
        return len(views) > 1 and views[-1].frame == len(self._rows)

    def _steadied(self, centre: Point) -> Point:
        """A repeated frame shows the ball in the same pixels, though its pose is fitted anew."""
        pose = self._backdrop.views[-1].pose
        in_frame = pose @ (*centre, 1)
        if self._anchor is not None:
            before, in_frame_before = self._anchor
            is_in_place = length(in_frame - in_frame_before) <= self._settings.noise * pose[1, 1]
            if is_in_place and math.dist(centre, before) <= REFIT:
                return before
        self._anchor = centre, in_frame
        return centre

    def _is_by_ball(self, region: Rect) -> bool:
        reach = NEARBY * self._radius
        return region.extent < 2 * reach and region.holds(self._last, reach)

    def _boxes(self) -> list[Rect]:
        """Around each thing that differs, unless it is a speck or a hairline."""
        backdrop, least = self._backdrop, self._settings.least_piece * self._area
        if (window := Rect.around(backdrop.differs)) is None:
            return []
        window = window.grown(2, backdrop.canvas)
        thick = drop_thin(backdrop.differs[window.at], 1)
        outlines, _ = cv2.findContours(thick, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        boxes = []
        for outline in outlines:
            x, y, width, height = cv2.boundingRect(outline)
            if width * height >= least and cv2.contourArea(outline, oriented=True) <= 0:
                box = Rect(x, y, x + width, y + height).moved(window.left, window.top)
                boxes.append(box.grown(2, backdrop.canvas))
        return boxes

    def _ball(self, boxes: list[Rect]) -> Blob | None:
        """The thing most like the ball as it last was."""
        backdrop, least = self._backdrop, self._settings.least_piece * self._area
        near = sorted(boxes, key=lambda box: math.dist(box.centre, self._last))
        small = [box for box in near if min(box.size) < 8 * self._radius][:4]
        blobs = [measure(backdrop, box, self._shadow_depth) for box in small]
        ball = min((b for b in blobs if b and b.area >= least), key=self._unlikeness, default=None)
        if ball and ball.area < WHOLE * self._area:
            beside = [box for box in small if box.gap(ball.box) < STRIPE * self._radius]
            if len(beside) > 1:
                return measure(backdrop, reduce(Rect.joined, beside), self._shadow_depth) or ball
        return ball

    def _unlikeness(self, blob: Blob) -> float:
        distance = math.dist(blob.centre, self._last) / (4 * self._radius)
        return min(distance, 2) + abs(math.log(blob.area / self._last_area)) + blob.elongation / 2

    def _is_whole(self, ball: Blob) -> bool:
        tight = Rect.around(ball.mask) or Rect.of(ball.mask)
        box = tight.moved(ball.box.left, ball.box.top)
        inside = self._bounds.gap(Rect(box.left - 1, box.top - 1, box.left, box.top)) < 0
        inside &= self._bounds.holds((box.right, box.bottom))
        shown = self._backdrop.shown[ball.box.at]
        return inside and shared(grow(ball.mask, 1), ~shown) == 0

    def _inspect(self, box: Rect, ball: Blob | None) -> None:
        """Notes what differs in the box and is neither the ball nor its shadow."""
        backdrop, settings = self._backdrop, self._settings
        rest = backdrop.differs[box.at]
        if ball and ball.box.gap(box) < 0:
            if ball.box.joined(box) == ball.box and box.extent < 3 * self._radius:
                return
            mask = np.zeros_like(self._solid)
            mask[ball.box.at] = ball.mask
            # Blur leaves a faint fringe at either end.
            rest = without(rest, grow(mask[box.at], round(0.5 * self._radius)))
        rest = without(rest, self._shadow(box, rest, ball))
        if self._has_camera_moved():
            rest = without(rest, self._outlines[box.at])
        for part in pieces(drop_thin(rest, 1), min_area=round(settings.least_piece * self._area)):
            placed = Piece(part.box.moved(box.left, box.top), part.mask, part.area)
            frame, at = len(self._rows), placed.centre
            if self._is_ball_like(placed):
                self._twin = self._twin or Event(frame, at, "a second ball appears")
            elif part.area >= settings.least_change * self._area:
                if backdrop.is_past_the_edge(placed.box):
                    continue
                on_solid = shared(self._solid[placed.box.at], part.mask) > part.area / 2
                what = "a solid changes" if on_solid else "something is added to the scene"
                self._scene_change = self._scene_change or Event(frame, at, what)

    def _shadow(self, box: Rect, differs: Mask, ball: Blob | None) -> Mask:
        backdrop, settings = self._backdrop, self._settings
        dark = shadow_in(backdrop.seen[box.at], backdrop.reference[box.at], settings.shadow_depth)
        may_fall = self._by_solid[box.at].copy()
        x, y = ball.centre if ball else self._last
        reach = round(settings.shadow_reach * self._radius)
        cv2.circle(may_fall, (round(x - box.left), round(y - box.top)), reach, (255,), -1)
        shadow: Mask = dark & may_fall & differs
        return shadow if area_of(shadow) <= settings.shadow_area * self._area else shadow * 0

    def _is_ball_like(self, part: Piece) -> bool:
        """Compact, and either of the ball's hue or as round and as large as it."""
        if part.box.is_strip or part.area > 4 * self._area:
            return False
        seen, reference = (
            np.array(cv2.mean(image[part.box.at], part.mask)[:3])
            for image in (self._backdrop.seen, self._backdrop.reference)
        )
        found: Array = (seen - reference) * (0.5, 1, 1)
        own: Array = (self._colour - reference) * (0.5, 1, 1)
        if found @ own > SAME_HUE * length(found) * length(own):
            return True
        filled = part.area / part.mask.size
        in_the_open = shared(self._solid[part.box.at], part.mask) < part.area / 2
        return in_the_open and 0.5 < part.area / self._area < 2 and abs(filled - math.pi / 4) < 0.08
