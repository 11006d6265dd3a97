"""Finds each place where a frame differs from the last reading, however far apart they lie."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

import cv2
import numpy as np

from ..raster import Array, Mask, Rect, area_of
from ..sampling import Layer

LUMA_LEVEL: Final = 15
CHROMA_LEVEL: Final = 8
"""Above a codec's flicker, and about half of the least difference that counts."""
TILE: Final = 8
"""Pixels of the coarsest layer."""
COMPACT: Final = 48
"""Of the same pixels. A change that fits in this is not worth splitting."""
WIDE: Final = 0.14
"""Share of the tiles. Once so many have stirred, it may be the camera or the light."""
MOST_PLACES: Final = 12


class Stirs:
    """Change is measured from the last reading and not the last frame, so a slow fade adds up."""

    def __init__(self, layers: list[Layer]) -> None:
        self.layers = [replace(layer, pixels=layer.pixels.copy()) for layer in layers]
        """The last reading."""
        height, width = layers[-1].pixels.shape[:2]
        self._whole = Rect(0, 0, width, height)
        self._stirred = np.zeros((-(-height // TILE), -(-width // TILE)), np.uint8)

    def places(self, layers: list[Layer]) -> list[Rect] | None:
        """Boxes in frame pixels, now part of the reading. None if all must be read anew."""
        changed = self._changed(layers)
        box = Rect.around(changed)
        if box is None:
            return []
        tiles = Rect(box[0] // TILE, box[1] // TILE, -(-box[2] // TILE), -(-box[3] // TILE))
        if box.extent <= COMPACT:
            self._stirred[tiles.at] = 255
            boxes = [box]
        else:
            boxes = self._split(changed, tiles)
        if len(boxes) > MOST_PLACES or area_of(self._stirred) > WIDE * self._stirred.size:
            return None
        return [self._accept(layers, box.grown(2, self._whole)) for box in boxes]

    def _changed(self, layers: list[Layer]) -> Mask:
        first, *chroma = (
            cv2.absdiff(new.pixels, old.pixels)
            for new, old in zip(layers, self.layers, strict=True)
        )
        if not chroma:
            red, green, blue = cv2.split(first)
            return _above(cv2.max(cv2.max(red, green), blue), LUMA_LEVEL)
        colour = _above(cv2.max(chroma[0], chroma[1], chroma[0]), CHROMA_LEVEL)
        light = _above(first, LUMA_LEVEL)
        if light.shape != colour.shape:
            light = cv2.resize(light, self._whole.size, interpolation=cv2.INTER_AREA)
        return cv2.max(light, colour, colour)

    def _split(self, changed: Mask, tiles: Rect) -> list[Rect]:
        cut = changed[Rect(*(TILE * side for side in tiles)).at]
        points: Array = cv2.findNonZero(cut).reshape(-1, 2) // TILE
        busy = np.zeros(tiles.size[::-1], np.uint8)
        busy[points[:, 1], points[:, 0]] = 255
        self._stirred[tiles.at] |= busy
        outlines, _ = cv2.findContours(busy, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        boxes = []
        for x, y, width, height in map(cv2.boundingRect, outlines):
            box = Rect(x, y, x + width, y + height).moved(tiles.left, tiles.top)
            boxes.append(Rect(*(TILE * side for side in box)))
        return boxes

    def _accept(self, layers: list[Layer], box: Rect) -> Rect:
        last = layers[-1]
        for new, old in zip(layers, self.layers, strict=True):
            at = _scaled(box, last.step_x // new.step_x, last.step_y // new.step_y).at
            old.pixels[at] = new.pixels[at]
        return _scaled(box, last.step_x, last.step_y).moved(last.left, last.top)


def _above(values: Array, level: int) -> Mask:
    return cv2.threshold(values, level, 255, cv2.THRESH_BINARY, values)[1]


def _scaled(box: Rect, across: int, down: int) -> Rect:
    return Rect(box.left * across, box.top * down, box.right * across, box.bottom * down)
