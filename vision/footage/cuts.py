"""Where a clip changes to another scene from one frame to the next."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import Final

import cv2
import numpy as np

from ..raster import Array
from .settings import FootageSettings
from .thumbnails import inside_bars

_SIZE: Final = (96, 64)
_BLOCK: Final = 16
_REACH: Final = 14
"""Pixels that a block is looked for around its place: a seventh of the picture."""
_SMALL_STEP: Final = 5.0
"""Mean levels. Two frames this alike need no search."""
_REPEAT: Final = 0.1
"""Mean levels within which a frame repeats the last."""
_LONGEST_REPEAT: Final = 4
"""Frames. A longer hold is calm in itself, and not a low frame rate."""
_NEIGHBOURS: Final = 3
_PLAIN: Final = 4.0
"""Levels of contrast under which a block has no detail."""


@dataclass
class _Step:
    frame: int
    before: Array
    after: Array
    size: float
    """Mean change in levels."""
    settings: FootageSettings

    @cached_property
    def lost(self) -> float:
        """Share of the detail that is in one of the two frames only."""
        if self.size < _SMALL_STEP:
            return 0.0
        inside = inside_bars(self.before, self.after)
        one, other = (
            cv2.resize(picture[inside], _SIZE, interpolation=cv2.INTER_AREA).astype(np.float32)
            for picture in (self.before, self.after)
        )
        lost = _lost(one, other, self.settings)
        if lost < self.settings.cut or min(one.std(), other.std()) <= _PLAIN:
            return lost
        # A flash or a change of exposure keeps the scene.
        gain = one.std(axis=(0, 1)) / np.maximum(other.std(axis=(0, 1)), 1)
        relit = (other - other.mean(axis=(0, 1))) * gain + one.mean(axis=(0, 1))
        return min(lost, _lost(one, relit.astype(np.float32), self.settings))


class CutFinder:
    """Holds a few steps, since each is weighed against those on both sides of it."""

    def __init__(self, first: Array, settings: FootageSettings) -> None:
        self._last, self._settings = first, settings
        self._behind: deque[_Step] = deque(maxlen=_NEIGHBOURS)
        self._ahead: deque[_Step] = deque()
        self.cuts: list[int] = []
        self.jolts: list[int] = []

    def feed(self, frame: int, picture: Array) -> None:
        size = cv2.norm(self._last, picture, cv2.NORM_L1) / picture.size
        if size >= _REPEAT:
            self._ahead.append(_Step(frame, self._last, picture, size, self._settings))
            self._last = picture
        if len(self._ahead) > _NEIGHBOURS:
            self._weigh_next()

    def finish(self) -> None:
        while self._ahead:
            self._weigh_next()

    def _weigh_next(self) -> None:
        step, settings = self._ahead.popleft(), self._settings
        adjacent = [*list(self._behind)[-1:], *list(self._ahead)[:1]]
        beside = [other for other in adjacent if abs(other.frame - step.frame) <= _LONGEST_REPEAT]
        usual = median([other.size for other in (*self._behind, *self._ahead)] or [0.0])
        self._behind.append(step)
        stands_out = all(step.size >= settings.peak * other.size for other in beside)
        is_break = stands_out and step.lost >= settings.cut
        if is_break and all(other.lost <= settings.calm * step.lost for other in beside):
            self.cuts.append(step.frame)
        elif is_break or step.size >= max(settings.least_jolt, settings.jolt * usual):
            self.jolts.append(step.frame)


def _lost(one: Array, other: Array, settings: FootageSettings) -> float:
    found = [*_blocks_found(one, other, settings), *_blocks_found(other, one, settings)]
    return 1 - sum(found) / len(found) if found else 0.0


def _blocks_found(source: Array, target: Array, settings: FootageSettings) -> list[bool]:
    found = []
    for top in range(0, _SIZE[1], _BLOCK):
        for left in range(0, _SIZE[0], _BLOCK):
            block = source[top : top + _BLOCK, left : left + _BLOCK]
            contrast = float(np.sqrt(np.mean(cv2.meanStdDev(block)[1] ** 2)))
            if contrast < _PLAIN:
                continue
            rows = slice(max(0, top - _REACH), top + _BLOCK + _REACH)
            near = target[rows, max(0, left - _REACH) : left + _BLOCK + _REACH]
            least = float(cv2.matchTemplate(near, block, cv2.TM_SQDIFF).min()) / block.size
            found.append(least <= max(settings.block_slack, settings.block_share * contrast) ** 2)
    return found
