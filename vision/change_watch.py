"""Finds where a frame differs from the last reading. Most of a clip's cost is here."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import cv2

from ..core.media import Frame
from .raster import Array, Rect, area_of
from .sampling import Layer, Viewport, crop_planes, take_layers

CHROMA_LEVEL = 8
RGB_LEVEL = 20
"""Packed RGB has no chroma planes to catch faint paint, so its one level has to."""
RINGING = 1.45
"""How much more a codec's noise in luma is at full size than once halved."""
MISSES = 3
"""Wrong guesses in a row at where the next change will be, before guessing rests for a while."""


class ChangeWatch:
    """Change is measured from the last reading and not the last frame, so a slow fade adds up."""

    def __init__(
        self, frame: Frame, viewport: Viewport, layers: list[Layer], luma_level: int
    ) -> None:
        self.viewport = viewport
        self.layers = [replace(layer, pixels=layer.pixels.copy()) for layer in layers]
        """The last reading."""
        packed = len(frame.planes) == 1
        self._levels = [min(luma_level, RGB_LEVEL)] if packed else [luma_level, *[CHROMA_LEVEL] * 2]
        self._quiet = [RINGING * self._levels[0], *self._levels[1:]]
        self._planes: list[Array] = []
        """The frame at its own size, as of the last look at all of it."""
        self._busy: Rect | None = None
        self._misses = 0
        self._changed: list[tuple[Array, float]] = []
        """Masks of the last change, each with the frame pixels that one entry stands for."""

    @property
    def changed_area(self) -> float:
        return max((area_of(mask) * unit for mask, unit in self._changed), default=0.0)

    def keep(self, layers: list[Layer]) -> None:
        for kept, layer in zip(self.layers, layers, strict=True):
            kept.pixels[...] = layer.pixels
        self._busy = None

    def changes(self, frame: Frame) -> tuple[Rect | None, list[Layer] | None]:
        """The changed box in frame pixels, now part of the reading; and all layers, if taken."""
        if self._busy is not None and self._planes:
            window = self._window(self._busy)
            if self._is_quiet_beyond(window, frame):
                self._misses = 0
                changed = self._accept(take_layers(frame, Viewport(window, self.viewport.halvings)))
                self._busy = changed or self._busy
                return changed, None
            self._misses += 1
        layers = take_layers(frame, self.viewport)
        changed = self._accept(layers)
        self._busy = changed or self._busy
        self._planes = []
        if self._misses >= MISSES:
            self._misses = (self._misses + 1) % (4 * MISSES)
        elif (
            self.viewport.halvings
            and self._busy
            and 3 * self._busy.extent < self.viewport.crop.extent
        ):
            self._planes = [plane.copy() for plane in self._rows(frame)]
        return changed, layers

    def _window(self, busy: Rect) -> Rect:
        """Around the last change, on whole pixels of every layer."""
        crop, unit = self.viewport.crop, 2 << self.viewport.halvings
        left, top, right, bottom = busy.grown(busy.extent // 2 + unit, crop)
        return Rect(
            left // unit * unit,
            top // unit * unit,
            -(-right // unit) * unit,
            -(-bottom // unit) * unit,
        )

    def _is_quiet_beyond(self, window: Rect, frame: Frame) -> bool:
        """One pass that writes nothing, where reducing and comparing the planes takes several."""
        crop = self.viewport.crop
        left, top, right, bottom = window.moved(-crop.left, -crop.top)
        for plane, kept, level in zip(self._rows(frame), self._planes, self._quiet, strict=True):
            across, down = crop.size[0] // plane.shape[1], crop.size[1] // plane.shape[0]
            at = slice(top // down, bottom // down), slice(left // across, right // across)
            kept[at] = plane[at]
            if cv2.norm(plane, kept, cv2.NORM_INF) > level:
                return False
        return True

    def _rows(self, frame: Frame) -> list[Array]:
        """Every other row of luma will do: where layers are halved, a wall spans three at least."""
        first, *chroma = crop_planes(frame, self.viewport.crop)
        return [first[::2] if chroma else first, *chroma]

    def _accept(self, layers: list[Layer]) -> Rect | None:
        """`layers` may be a part of the viewport."""
        kept = [_part_of(whole, part) for whole, part in zip(self.layers, layers, strict=True)]
        changes = [cv2.absdiff(layer.pixels, old) for layer, old in zip(layers, kept, strict=True)]
        first = changes[0].reshape(len(changes[0]), -1)
        cv2.threshold(first, self._levels[0], 255, cv2.THRESH_BINARY, first)
        unit = layers[0].step_x * layers[0].step_y
        self._changed = [(first, unit / 3 if len(changes) == 1 else unit)]
        if len(changes) == 1:
            x, y, width, height = cv2.boundingRect(first)
            return _copy(layers, kept, (x // 3, y, width and width // 3 + 2, height))
        chroma = cv2.max(changes[1], changes[2], changes[1])
        cv2.threshold(chroma, CHROMA_LEVEL, 255, cv2.THRESH_BINARY, chroma)
        self._changed.append((chroma, layers[1].step_x * layers[1].step_y))
        if chroma.shape == first.shape:
            return _copy(layers, kept, cv2.boundingRect(cv2.max(first, chroma, first)))
        light = _copy(layers[:1], kept[:1], cv2.boundingRect(first))
        colour = _copy(layers[1:], kept[1:], cv2.boundingRect(chroma))
        return light.joined(colour) if light and colour else light or colour


def _part_of(whole: Layer, part: Layer) -> Array:
    x, y = (part.left - whole.left) // whole.step_x, (part.top - whole.top) // whole.step_y
    return whole.pixels[y : y + part.pixels.shape[0], x : x + part.pixels.shape[1]]


def _copy(layers: list[Layer], kept: list[Array], box: Sequence[int]) -> Rect | None:
    """Takes a box of equally sized layers as read, and returns it in frame pixels."""
    x, y, width, height = box
    if not width:
        return None
    at = slice(y, y + height), slice(x, x + width)
    for layer, old in zip(layers, kept, strict=True):
        old[at] = layer.pixels[at]
    first = layers[0]
    left, top = first.left + x * first.step_x, first.top + y * first.step_y
    return Rect(left, top, left + width * first.step_x, top + height * first.step_y)
