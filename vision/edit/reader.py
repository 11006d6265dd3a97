"""Reads every frame: the room throughout, and the thing's two places at the end."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache, partial, reduce
from typing import Final

import cv2
import numpy as np

from ...core.media import Frame
from ..raster import Array, Mask, Rect, area_of, drop_thin, grow, in_range
from .backdrop import RoomBackdrop
from .figure import Figure
from .likeness import sight
from .locating import locate
from .mover import Mover
from .rest import BROAD, Rest
from .settings import EditSettings
from .stage import Stage
from .symbols import Alteration, Edited, Ending, Sighting
from .tones import tones_of
from .vacancy import OldPlace

_ALIKE: Final = (12, 8, 8)
"""Levels within which a frame of the end needs no reading of its own."""
_AT_HOME: Final = 0.25
"""Metres. What is found nearer than this to the old place is what is left there."""
_FIGURES: Final = 24
"""Drawings that are kept for an item's later outputs. Each takes a few megabytes."""


class Reader:
    """Of any number of outputs for one room."""

    def __init__(self, stage: Stage, settings: EditSettings) -> None:
        self.stage, self._settings = stage, settings
        self._old_place, self._rest = OldPlace(stage, settings), Rest(stage, settings)
        self._figures = lru_cache(_FIGURES)(partial(Figure, stage))
        # Colours are weighed at half size, which is all that a codec keeps of them.
        self._half = tuple(max(1, side // 2) for side in stage.canvas.size)
        self._range = [
            cv2.resize(limit, self._half, interpolation=cv2.INTER_AREA)
            for limit in (stage.low, stage.high)
        ]

    def read(self, frames: Iterable[Frame]) -> Edited:
        backdrop = RoomBackdrop(self.stage)
        mover = Mover(self.stage, self._settings, self._figures, self._old_place)
        endings: list[Ending] = []
        alterations: list[Alteration] = []
        last_read: Array | None = None
        for number, (frame, left) in enumerate(_with_frames_left(frames, self._settings)):
            regions = backdrop.advance(frame)
            if left is not None:
                # In between, whatever shows enough to matter has stirred the backdrop.
                if not regions and endings and left:
                    continue
                if regions != [backdrop.canvas]:
                    backdrop.read_exactly(frame)
                if last_read is not None and backdrop.found and _alike(backdrop.seen, last_read):
                    continue
                last_read = backdrop.seen.copy()
                endings.append(self._ending(number, backdrop))
            elif not regions:
                continue
            if not backdrop.found:
                alterations.append(Alteration(number, "room gone", backdrop.canvas))
            elif left is None:
                alterations += self._on_the_way(number, backdrop, mover, regions)
            else:
                alterations += self._rest.alterations(
                    number, backdrop.seen, backdrop.shown, endings[-1].cover, backdrop.canvas
                )
            if backdrop.found and (marks := backdrop.marks()) is not None:
                cover = mover.cover if left is None else endings[-1].cover
                alterations += self._rest.beneath(number, backdrop.seen, marks, cover)
        return Edited(backdrop.frames, tuple(endings), tuple(alterations), tuple(backdrop.views))

    def _on_the_way(
        self, number: int, backdrop: RoomBackdrop, mover: Mover, regions: list[Rect]
    ) -> list[Alteration]:
        """The thing is looked for anew only when something has changed that it did not cover."""
        seen, shown, box = backdrop.seen, backdrop.shown, reduce(Rect.joined, regions)
        read: dict[bytes, list[Alteration]] = {}

        def beside(cover: Mask) -> list[Alteration]:
            nonlocal box
            if (key := cover.tobytes()) not in read:
                box = box.joined(Rect.around(cover) or box)
                wider = box.grown(BROAD // 2, backdrop.canvas)
                read[key] = list(self._rest.alterations(number, seen, shown, cover, wider))
            return read[key]

        if not beside(mover.cover):
            return []
        is_followed = mover.follow(seen, shown, lambda cover: not beside(cover))
        found = beside(mover.cover)
        if is_followed or (guess := mover.guess(seen, backdrop.differs)) is None:
            return found
        return [*beside(guess), *(replace(one, doubt="mover") for one in found)]

    def _ending(self, number: int, backdrop: RoomBackdrop) -> Ending:
        found = self._sighting(backdrop.seen, backdrop.shown) if backdrop.found else None
        sighting, cover = found or (None, np.zeros_like(backdrop.shown))
        has_left = sighting and math.dist(sighting.place, self.stage.home) > _AT_HOME
        hides = has_left and not self.stage.known.removed
        vacancy = self._old_place.read(
            backdrop.seen, backdrop.shown & ~cover if hides else backdrop.shown
        )
        shaded = self._rest.shaded(backdrop.seen, cover)
        return Ending(number, backdrop.found, sighting, cover, shaded, vacancy)

    def _sighting(self, seen: Array, shown: Mask) -> tuple[Sighting, Mask] | None:
        stage = self.stage
        half = tones_of(cv2.resize(seen, self._half, interpolation=cv2.INTER_AREA))
        evidence = cv2.resize(stage.palette.evidence(half, *self._range), stage.canvas.size)
        evidence[(shown & stage.view) == 0] = 0
        if self._old_place.is_occupied(seen):
            evidence[grow(stage.silhouette, 2) > 0] = -0.3
        return sight(stage, seen, locate(stage, seen, evidence), self._settings)


def _with_frames_left(
    frames: Iterable[Frame], settings: EditSettings
) -> Iterator[tuple[Frame, int | None]]:
    """How many follow each frame of the end, and None for the others. No header is trusted."""
    fewest, most = settings.held_frames
    waiting: deque[Frame] = deque()
    count = 0
    for frame in frames:
        waiting.append(frame)
        count += 1
        if len(waiting) > most:
            yield waiting.popleft(), None
    # Two frames are a picture before and a picture after.
    held = min(max(fewest, math.ceil(settings.held * count)), max(count - 1, 1))
    for left, frame in zip(range(len(waiting) - 1, -1, -1), waiting, strict=True):
        yield frame, left if left < held else None


def _alike(one: Array, other: Array) -> bool:
    return not area_of(drop_thin(~in_range(cv2.absdiff(one, other), (0, 0, 0), _ALIKE), 1))
