"""Watches the frame beyond the canvas for a copy of a mark: an agent or a goal off the maze."""

from __future__ import annotations

import cv2
import numpy as np

from ...core.media import Frame
from ..colour import compose, length, to_ycc
from ..overlays import CORNER, corner_of
from ..plan.record import Plan
from ..raster import Array, Mask, Piece, Rect, area_of, grow, in_range, pieces
from .symbols import Event

VIVID = 35.0
"""YCC levels of chroma, from floor and wall alike, that a mark needs to be known by it alone."""
COPY_SIZE = (0.35, 2.5)
"""Bounds on a copy's area, over its mark's."""
ROWS_PER_MARK = 4
"""Only every few rows are read: this many cross the smallest mark, half of them watched."""


class MarginWatch:
    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._near = grow(plan.watched, round(0.4 * plan.corridor))
        grounds = to_ycc(np.array([plan.floor_rgb, plan.wall_rgb, (0, 0, 0)]))[:, 1:]
        self._spread = {
            index: 0.3 * apart
            for index, mark in enumerate(plan.marks)
            if (apart := float(length(grounds - to_ycc(mark.rgb)[1:]).min())) > VIVID
        }
        self.copies: dict[int, Event] = {}
        """For each mark, the first copy of it."""
        self._pose: Array | None = None
        self._off_maze: Mask | None = None
        self._stride = 1
        self._read: list[Array] = []
        self._canvas = slice(0), slice(0)
        self._from_canvas = np.eye(2, 3)
        self._bounds: dict[int, tuple[list[float], list[float]]] = {}

    def look(self, frame: Frame, index: int, pose: Array) -> None:
        if pose is not self._pose:
            self._aim(frame, pose)
        rows = [plane[:: self._stride] for plane in frame.planes[-2:]]
        if (
            self._off_maze is None
            or not self._spread
            or self._unchanged([part[::2] for part in rows])
        ):
            return
        self._read = [part[::2].copy() for part in rows]
        for mark in list(self._spread):
            found = self._coloured(rows, *self._bounds[mark], self._off_maze)
            if found is None:
                continue
            copy = self._copy_in(found, mark, frame)
            # A legend or a caption in that colour is there from the first frame.
            if index == 0 or copy is not None:
                del self._spread[mark]
            if index and copy is not None:
                x, y = cv2.invertAffineTransform(self._from_canvas) @ (*copy.centre, 1.0)
                self.copies[mark] = Event(index, (float(x), float(y)), "outside the maze")

    def _unchanged(self, rows: list[Array]) -> bool:
        """Whether the margins are as they were last read, which costs far less to find out."""
        for part, read in zip(rows, self._read, strict=False):
            read[self._canvas] = part[self._canvas]
            if cv2.norm(part, read, cv2.NORM_INF) > VIVID / 2:
                return False
        return bool(self._read)

    def _coloured(
        self, rows: list[Array], low: list[float], high: list[float], off_maze: Mask
    ) -> Mask | None:
        if len(rows) == 1:
            found: Mask = in_range(rows[0], tuple(low), tuple(high))
        else:
            found = in_range(rows[1], (low[2],), (high[2],))
            found &= in_range(rows[0], (low[1],), (high[1],))
        found &= off_maze
        return found if area_of(found) > ROWS_PER_MARK else None

    def _copy_in(self, found: Mask, mark: int, frame: Frame) -> Piece | None:
        (x, _, _), (_, y, _) = self._from_canvas.tolist()
        area = self._plan.marks[mark].area * x * y
        assert self._pose is not None
        to_frame = compose(self._pose, cv2.invertAffineTransform(self._from_canvas))
        for part in pieces(found, min_area=max(3, round(COPY_SIZE[0] * area))):
            box = part.box.mapped(to_frame)
            in_corner = corner_of(box, frame.size, CORNER) is not None
            solid = part.area > 0.65 * part.mask.size
            if part.area < COPY_SIZE[1] * area and not box.is_strip and (solid or not in_corner):
                return part
        return None

    def _aim(self, frame: Frame, pose: Array) -> None:
        height, width = frame.planes[-1].shape[:2]
        across, down = width / frame.size[0], height / frame.size[1]
        smallest = 2 * min(mark.radius for mark in self._plan.marks) * pose[1, 1] * down
        self._pose, self._stride = pose, max(1, int(smallest / ROWS_PER_MARK))
        self._from_canvas = pose * [[across], [down / self._stride]]
        size = width, -(-height // self._stride)
        near: Mask = cv2.warpAffine(self._near, self._from_canvas, size, flags=cv2.INTER_NEAREST)
        self._off_maze = None if near.all() else ~near
        self._read, self._canvas = [], (Rect.around(near[::2]) or Rect(0, 0, 0, 0)).at
        if not self._bounds:
            from_rgb = np.linalg.inv(frame.to_rgb[:, :3])
            for mark, spread in self._spread.items():
                stored = from_rgb @ (self._plan.marks[mark].rgb - frame.to_rgb[:, 3])
                spread *= 2 if len(frame.planes) == 1 else 1
                self._bounds[mark] = (stored - spread).tolist(), (stored + spread).tolist()
