"""One pass over the frames, which keeps each one's figures and when each pixel was inked."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

import numpy as np

from ...core.media import Frame
from ..raster import Piece, Rect, area_of, pieces, shared
from .figures import FRINGE, Figure, Sorter
from .parallax import Parallax
from .settings import TripSettings
from .stage import Panel, Stage

NEVER: Final = np.iinfo(np.int32).max
SPECK: Final = 6
"""Canvas pixels. Anything smaller is the codec's."""
MOST_FIGURES: Final = 24
"""Of a panel. The largest are kept, and so many mean that the scene has changed anyway."""


class Scanner:
    def __init__(self, stage: Stage, settings: TripSettings) -> None:
        self._stage, self._settings = stage, settings
        self.sorter = Sorter(stage, settings)
        self.parallax = Parallax(stage)
        self.scans: list[list[tuple[Figure, ...]]] = [[] for _ in stage.panels]
        """For each panel and frame. A figure that did not change is the same object again."""
        self.inked = np.full(stage.surface.shape, NEVER, np.int32)
        self.gone: int | None = None
        """The first frame that does not show the house."""
        self._swamped = False

    def feed(self, frame: Frame) -> None:
        backdrop = self._stage.backdrop
        regions = backdrop.advance(frame)
        number = backdrop.frames - 1
        if regions == [backdrop.canvas]:
            changed = shared(backdrop.differs, self._stage.house)
            self.parallax.look(changed)
            most = self._settings.swamped * area_of(self._stage.house)
            self._swamped = changed > most or not backdrop.found
            if self._swamped and self.gone is None:
                self.gone = number
        if self._swamped:
            for scans in self.scans:
                scans.append(())
            return
        regions = [region.grown(FRINGE + 1, backdrop.canvas) for region in regions]
        for region in regions:
            self.sorter.sort(region)
            if area_of(ink := self.sorter.ink[region.at]):
                inked = self.inked[region.at]
                np.minimum(inked, number, out=inked, where=ink > 0)
        for panel, scans in zip(self._stage.panels, self.scans, strict=True):
            figures = scans[-1] if scans else ()
            boxes = [box.grown(0, panel.box) for box in regions if box.gap(panel.box) < 0]
            scans.append(self._renewed(figures, boxes, panel) if boxes else figures)

    def _renewed(
        self, figures: tuple[Figure, ...], boxes: list[Rect], panel: Panel
    ) -> tuple[Figure, ...]:
        kept = [f for f in figures if all(f.whole.box.gap(box) > 2 for box in boxes)]
        boxes = _merged(boxes + [figure.whole.box for figure in figures if figure not in kept])
        kept = [f for f in kept if all(f.whole.box.grown(0, box) != f.whole.box for box in boxes)]
        parts = sorted((p for box in boxes for p in self._parts(box)), key=lambda part: -part.area)
        for part in parts[:MOST_FIGURES]:
            if all(part.box.grown(0, other.whole.box) != part.box for other in kept):
                kept.append(self.sorter.figure(part, panel))
        return tuple(kept)

    def _parts(self, box: Rect) -> Iterator[Piece]:
        for part in pieces(self.sorter.paint[box.at], reach=1, min_area=SPECK):
            yield Piece(part.box.moved(box.left, box.top), part.mask, part.area)


def _merged(boxes: list[Rect]) -> list[Rect]:
    """Joined until no two of them meet."""
    apart: list[Rect] = []
    while boxes:
        box = boxes.pop()
        met = next((other for other in apart if other.gap(box) <= 2), None)
        if met is None:
            apart.append(box)
        else:
            apart.remove(met)
            boxes.append(box.joined(met))
    return apart
