"""Reads every frame of an output into figures, without yet knowing which one is the agent."""

from __future__ import annotations

from dataclasses import dataclass

import cv2
import numpy as np

from ...core.media import Frame
from ..colour import compose
from ..plan.record import Plan
from ..raster import Mask, Piece, Rect, grow, pieces, without
from ..steady import Steadier
from ..watermark import corner_of, lettering_at
from .changes import Changes
from .figures import Figure, FigureFinder, likeness
from .settings import WalkSettings
from .symbols import Event, View

NEVER = np.iinfo(np.int32).max
MAX_WATERMARK_LOOKS = 12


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
        self.frames = 0
        self.scans: list[Scan] = []
        self.views: list[View] = []
        self.layout_change: Event | None = None
        self.first_painted = np.full(plan.free.shape, NEVER, np.int32)
        """The frame in which each pixel first held paint, covers aside."""
        self._watermarks: list[Rect] = []
        self._watermark_looks = 0

    def feed(self, frame: Frame) -> None:
        index = self.frames
        self.frames += 1
        update = self._steadier.advance(frame)
        if update is None:
            return
        if self._watermarks and update.region == self.changes.canvas:
            self._mask_watermarks()
        region = self.changes.apply(update)
        found = self.finder.find()
        suspects = self._wall_changes(region, found)
        if self._found_watermark(frame, [part for part, _ in suspects], found):
            self._mask_watermarks()
            update = self._steadier.reread(frame)
            region, found = self.changes.apply(update), self.finder.find()
            suspects = self._wall_changes(region, found)
        if suspects:
            part, what = suspects[0]
            self._layout_changed(Event(index, part.centre, what))

        covers = []
        for figure, part in found:
            if self.is_cover(figure):
                covers.append(figure.box)
                if figure.area > self.settings.gone * cv2.countNonZero(self.plan.watched):
                    self._layout_changed(Event(index, figure.centre, "the maze is painted over"))
            elif part.box.gap(region) < 0:
                first = self.first_painted[part.box.at]
                first[(part.mask > 0) & (first == NEVER)] = index
        self._note_view(index, tuple(covers))
        marks = self.changes.marks
        self.scans.append(
            Scan(
                index,
                tuple(figure for figure, _ in found),
                tuple(state.intact_share for state in marks),
                tuple(state.bare_share for state in marks),
            )
        )

    def is_cover(self, figure: Figure) -> bool:
        return figure.broad and not self._has_mark_colour(figure)

    def _has_mark_colour(self, figure: Figure) -> bool:
        same = self.settings.same_hue
        return any(likeness(figure.hue, hue) > same for hue in self.finder.mark_hues)

    def _layout_changed(self, event: Event) -> None:
        self.layout_change = self.layout_change or event
        self.changes.watching_walls = False

    def _note_view(self, frame: int, covers: tuple[Rect, ...]) -> None:
        pose, last = self._steadier.camera.pose, self.views[-1] if self.views else None
        if last is None or last.pose is not pose or last.covers != covers:
            self.views.append(View(frame, pose, self._steadier.view, covers))

    def _wall_changes(
        self, region: Rect, found: list[tuple[Figure, Piece]]
    ) -> list[tuple[Piece, str]]:
        changes = self.changes
        if not changes.watching_walls:
            return []
        least = self.settings.wall_change * self.plan.corridor
        changed = []
        for mask, what in ((changes.wall_gone, "vanishes"), (changes.wall_added, "appears")):
            if cv2.countNonZero(mask[region.at]) and cv2.countNonZero(mask) >= 0.7 * least:
                changed += [
                    (part, f"a wall {what}")
                    for part in pieces(self._apart_from(mask, found), reach=1, min_area=3)
                    if part.box.extent >= least and part.area >= 0.7 * least
                ][:3]
        return changed

    def _apart_from(self, mask: Mask, found: list[tuple[Figure, Piece]]) -> Mask:
        """Without a figure's own outline, shadow or white parts."""
        rims = np.zeros_like(mask)
        for figure, part in found:
            for body in figure.heads if figure.long and not figure.broad else (figure,):
                rims[body.box.at] |= (
                    self.changes.paint[body.box.at] if body is not figure else part.mask
                )
        return without(mask, grow(rims, self.finder.reach))

    def _found_watermark(
        self, frame: Frame, suspects: list[Piece], found: list[tuple[Figure, Piece]]
    ) -> bool:
        """Looks for lettering under anything in a corner that would count against the output."""
        if self._watermark_looks >= MAX_WATERMARK_LOOKS:
            return False
        strangers = [part for figure, part in found if not self._has_mark_colour(figure)]
        known = len(self._watermarks)
        for part in suspects + strangers:
            box = self._in_frame(part.box)
            zone = corner_of(box, frame.size)
            if zone is None or any(box.gap(seen) < 0 for seen in self._watermarks[known:]):
                continue
            self._watermark_looks += 1
            to_zone = compose(np.array([[1.0, 0, -zone.left], [0, 1.0, -zone.top]]), self._pose)
            grey = cv2.cvtColor(self.plan.picture, cv2.COLOR_RGB2GRAY)
            expected = cv2.warpAffine(grey, to_zone, zone.size, borderMode=cv2.BORDER_REPLICATE)
            if lettering := lettering_at(frame, zone, box, expected):
                self._watermarks.append(lettering)
        return len(self._watermarks) > known

    @property
    def _pose(self) -> Mask:
        return self._steadier.camera.pose

    def _in_frame(self, box: Rect) -> Rect:
        return box.mapped(self._pose)

    def _mask_watermarks(self) -> None:
        ignored = np.zeros_like(self.plan.free)
        to_canvas = cv2.invertAffineTransform(self._pose)
        for watermark in self._watermarks:
            box = watermark.mapped(to_canvas).grown(1, self.changes.canvas)
            if min(box.size) > 0:
                ignored[box.at] = 255
        self.changes.ignored = ignored
