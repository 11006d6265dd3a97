"""Reads every frame of an output into figures, without yet knowing which one is the agent."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ...core.media import Frame
from ..overlays import CORNER, Overlays, corners
from ..plan.record import Plan
from ..raster import Piece, Rect, area_of, depth_inside
from ..steady import CONTEXT, Framing, Steadier, Update
from .changes import Changes
from .figures import Figure, FigureFinder, likeness
from .margins import MarginWatch
from .settings import WalkSettings
from .symbols import Event, View
from .wall_watch import Suspect, WallWatch

NEVER = np.iinfo(np.int32).max
PEN_ON_MARK = 2.5
"""Canvas pixels from a mark within which a line sets out from it."""
BATCH = 32

_Reading = tuple[Rect, list[tuple[Figure, Piece]], list[Suspect]]


@dataclass(frozen=True, slots=True)
class Scan:
    """What is on the canvas, from this frame until the next scan."""

    frame: int
    figures: tuple[Figure, ...]
    intact: tuple[float, ...]
    bare: tuple[float, ...]
    """For each mark, the shares that are unchanged and that have turned to floor."""


class Scanner:
    def __init__(self, plan: Plan, settings: WalkSettings) -> None:
        self.plan, self.settings = plan, settings
        self._steadier = Steadier(plan)
        self.changes = Changes(plan, self._steadier, settings)
        self.finder = FigureFinder(plan, self.changes, settings)
        self._walls = WallWatch(plan, self.changes, settings, self.finder.reach)
        self.margins = MarginWatch(plan)
        self.frames = 0
        self.frame_size = (0, 0)
        self.scans: list[Scan] = []
        self.views: list[View] = []
        self.layout_change: Event | None = None
        self.wall_unless_stroke: Event | None = None
        self.first_painted = np.full(plan.free.shape, NEVER, np.int32)
        """The frame in which each pixel first held paint, covers aside."""
        self._overlays = Overlays(plan.bare)
        self._under_way = False
        self._waiting: list[tuple[int, Update]] = []
        self._corners: list[Rect] | None = None

    def feed(self, frame: Frame) -> None:
        index = self.frames
        self.frames += 1
        update = self._steadier.advance(frame)
        self.margins.look(frame, index, self._steadier.camera.pose)
        self.frame_size = frame.size
        if update is None:
            return
        if self._can_wait(update):
            self._waiting.append((index, update))
            if len(self._waiting) >= BATCH:
                self.finish()
            return
        self.finish()
        region, found, suspects = self._read(update)
        if suspects and update.region != self.changes.canvas:
            # Few walls in view can make a camera move look like a small change.
            update = self._steadier.refit(frame)
            region, found, suspects = self._read(update)
        while self._found_overlay(frame, suspects, found) or self._found_pen(index, suspects):
            update = self._steadier.reread(frame, self._overlays.content)
            region, found, suspects = self._read(update)
        self._record(index, update.framing, (region, found, suspects))

    def finish(self) -> None:
        """Reads the updates that were waiting. Call it after the last frame."""
        for index, update in self._waiting:
            self._record(index, update.framing, self._read(update))
        self._waiting.clear()

    def _can_wait(self, update: Update) -> bool:
        """Small updates are read in batches, which halves their cost: the decoder spoils the cache.

        One that waits cannot look at its frame again, so it must have no cause to: the camera is
        still, the walk is under way, and no watermark can be there.
        """
        if update.region == self.changes.canvas or not self._is_under_way():
            return False
        if update.framing.pose is not self.views[0].pose:
            return False
        if self._corners is None:
            to_canvas = cv2.invertAffineTransform(update.framing.pose)
            self._corners = [zone.mapped(to_canvas) for zone in corners(self.frame_size, CORNER)]
        inner = update.region.grown(-CONTEXT - 2, self.changes.canvas)
        return not any(inner.joined(zone) == zone for zone in self._corners)

    def _record(self, index: int, framing: Framing, reading: _Reading) -> None:
        region, found, suspects = reading
        if suspects:
            self._layout_changed(Event(index, suspects[0].part.centre, suspects[0].what))

        covers = []
        for figure, part in found:
            if figure.cover:
                covers.append(figure.box)
                if figure.area > self.settings.gone * area_of(self.plan.watched):
                    self._layout_changed(Event(index, figure.centre, "the maze is painted over"))
            elif part.box.gap(region) < 0:
                first = self.first_painted[part.box.at]
                first[(part.mask > 0) & (first == NEVER)] = index
        self._note_view(View(index, framing.pose, framing.view, tuple(covers)))
        marks = self.changes.marks
        self.scans.append(
            Scan(
                index,
                tuple(figure for figure, _ in found),
                tuple(state.intact_share for state in marks),
                tuple(state.bare_share for state in marks),
            )
        )

    def _read(self, update: Update) -> _Reading:
        if self._overlays.watermarks and update.region == self.changes.canvas:
            self.changes.ignored = self._overlays.mask(update.framing.pose)
        region, found = self.changes.apply(update), self.finder.find()
        return region, found, self._walls.suspects(region, [figure for figure, _ in found])

    def _is_under_way(self) -> bool:
        """Whether something has plainly set out, so that no dark pen can still turn up."""
        if not self._under_way:
            painted = np.count_nonzero(self.first_painted != NEVER)
            self._under_way = bool(painted > self.plan.corridor**2 / 2)
        return self._under_way

    def _found_pen(self, frame: int, suspects: list[Suspect]) -> bool:
        """A line in the walls' colour that sets out from a mark may be a stroke and no wall."""
        if self.changes.dark_paint or not suspects or self._is_under_way():
            return False
        pen = self.settings.dark_pen * self.plan.corridor / 2 + 1
        for suspect in suspects:
            part, at = suspect.part, suspect.part.box.at
            gaps = (cv2.minMaxLoc(away[at], part.mask)[0] for away in self.finder.mark_distances)
            if suspect.added and min(gaps) < PEN_ON_MARK and depth_inside(part.mask).max() < pen:
                self.wall_unless_stroke = Event(frame, part.centre, suspect.what)
                self.changes.dark_paint = True
                return True
        return False

    def _has_mark_colour(self, figure: Figure) -> bool:
        same = self.settings.same_hue
        return any(likeness(figure.hue, hue) > same for hue in self.finder.mark_hues)

    def _layout_changed(self, event: Event) -> None:
        self.layout_change = self.layout_change or event
        self.changes.watching_walls = False
        self._steadier.camera.redrawn = True

    def _note_view(self, view: View) -> None:
        last = self.views[-1] if self.views else None
        if last is None or last.pose is not view.pose or last[2:] != view[2:]:
            self.views.append(view)

    def _found_overlay(
        self, frame: Frame, suspects: list[Suspect], found: list[tuple[Figure, Piece]]
    ) -> bool:
        """Looks for framing behind anything new that would count against the output."""
        strangers = [
            (figure, part)
            for figure, part in found
            if (figure.in_wall and figure.long)
            or (not self._has_mark_colour(figure) and (figure.on_wall > 0.1 or figure.shade))
        ]
        if not (suspects or strangers) or self.layout_change:
            return False
        overlays, pose = self._overlays, self._steadier.camera.pose
        parts = [suspect.part for suspect in suspects] + [part for _, part in strangers]
        if any(overlays.find_lettering(frame, pose, part) for part in parts):
            return True
        if not self.views:
            # With no earlier frame to go by, only a foreign colour tells a bar from a lost wall.
            return any(
                overlays.find_logo(frame, pose, part) or overlays.find_bars(frame, pose, part)
                for figure, part in strangers
                if figure.on_wall > 0.1
            )
        moved = self._steadier.camera.distance(self.views[0].pose) > 1
        return moved and any(overlays.find_bars(frame, pose, part) for part in parts)
