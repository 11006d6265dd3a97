"""The few colours that a puzzle is built from, as opposed to those of its marks."""

from __future__ import annotations

from dataclasses import dataclass
from functools import reduce
from itertools import combinations

import cv2
import numpy as np

from ..colour import YCC_TO_RGB, apply_linear, distance_to_blend, length, to_ycc
from ..raster import Array, Mask, Rect, as_mask, grow, pieces, shrink

SAME_COLOUR = 22.0
"""Distance in YCC levels that compression, paper grain and mild texture stay within."""
MIN_SHARE = 0.003
MAX_COLOURS = 12
SPREAD_EXTENT = 0.4
"""Share of the picture's side that a wall or floor spans, and a mark does not."""
SPREAD_TILES = 0.25
"""Or the share of a 12x12 tiling that it shows in, if it comes in many small parts."""
SAMPLE_SIDE = 200
CODES = 1 << 15


@dataclass(frozen=True, slots=True)
class Palette:
    """A picture as indices into its own short list of colours, which makes colour tests cheap."""

    indices: Array
    shades: Array
    """The YCC colour of each index."""
    structural: list[Array]
    """YCC colours of floor, walls and padding, commonest first."""
    coverage: float
    """The share of the picture that has a structural colour."""

    @property
    def drawing(self) -> Rect:
        """The box around the maze, leaving out a caption or watermark in the margin."""
        stride = max(1, max(self.indices.shape) // SAMPLE_SIDE)
        page = self.shades[np.bincount(self.indices[[0, -1]].ravel()).argmax()]
        marked = self.where(self.distance_to(page) > SAME_COLOUR)
        parts = list(pieces(np.ascontiguousarray(grow(marked, stride)[::stride, ::stride])))
        large = [part.box for part in parts if part.box.extent > 0.4 * parts[0].box.extent]
        box = reduce(Rect.joined, large) if large else Rect.of(self.indices)
        return Rect(*(side * stride for side in box))

    def where(self, chosen: Array) -> Mask:
        """The pixels whose shade is chosen."""
        mask: Mask = as_mask(chosen).take(self.indices)
        return mask

    def distance_to(self, colour: Array) -> Array:
        return length(self.shades - colour)

    def distance_to_structure(self) -> Array:
        distances: Array = np.min([self.distance_to(colour) for colour in self.structural], axis=0)
        return distances

    def distance_to_blends(self) -> Array:
        """How far each shade is from what a blurred edge could produce."""
        pairs = combinations(self.structural, 2)
        distances: Array = np.min([distance_to_blend(self.shades, *pair) for pair in pairs], axis=0)
        return distances


def rgb_of(colour: Array) -> Array:
    rgb: Array = np.clip(YCC_TO_RGB @ colour, 0, 255)
    return rgb


def read_palette(rgb: Array) -> Palette:
    codes = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR555).view(np.uint16)[..., 0].astype(np.intp)
    totals = np.bincount(codes.ravel(), minlength=CODES)
    present = np.flatnonzero(totals)
    index_of = np.zeros(CODES, np.intp)
    index_of[present] = np.arange(len(present))
    indices = index_of.take(codes)
    shades = to_ycc(np.stack([present >> 10, present >> 5 & 31, present & 31], axis=1) * 8.226)

    stride = max(1, max(indices.shape) // SAMPLE_SIDE) | 1
    busy = _busy_part(rgb[::stride, ::stride, 1])
    counts = totals[present]
    spread = []
    for colour in _clusters(shades, counts):
        # Grown first, or the samples could fall in step with thin walls and miss them all.
        pixels = grow(as_mask(length(shades - colour) < SAME_COLOUR).take(indices), stride // 2)
        if _is_spread(np.ascontiguousarray(pixels[::stride, ::stride]), busy):
            spread.append(colour)
    palette = Palette(indices, shades, spread, 0.0)
    structural = [colour for colour in spread if not _is_edge_blend(colour, palette, stride, busy)]
    covered = sum((palette.distance_to(colour) < SAME_COLOUR for colour in structural), start=0)
    return Palette(
        indices, shades, structural, float((counts * (covered > 0)).sum() / indices.size)
    )


def _clusters(shades: Array, counts: Array) -> list[Array]:
    remaining = counts.astype(np.float64)
    found: list[Array] = []
    for _ in range(2 * MAX_COLOURS):
        if len(found) == MAX_COLOURS or not remaining.any():
            break
        seed = int(np.argmax(remaining))
        colour = shades[seed]
        for _ in range(2):
            weights = remaining * (length(shades - colour) < SAME_COLOUR)
            colour = apply_linear(weights, shades.T) / weights.sum()
        members = length(shades - colour) < SAME_COLOUR
        if remaining[members].sum() >= MIN_SHARE * counts.sum():
            found.append(colour)
        remaining[members] = 0
        remaining[seed] = 0
    return found


def _busy_part(channel: Array) -> Rect:
    """The picture without its plain margins and bars."""
    box = Rect.of(channel)
    for _ in range(3):
        cut = channel[box.at]
        rows = np.flatnonzero(np.ptp(cut, axis=1) > SAME_COLOUR)
        if len(rows):
            box = Rect(box.left, box.top + int(rows[0]), box.right, box.top + int(rows[-1]) + 1)
        columns = np.flatnonzero(np.ptp(channel[box.at], axis=0) > SAME_COLOUR)
        if len(columns):
            left = box.left
            box = Rect(left + int(columns[0]), box.top, left + int(columns[-1]) + 1, box.bottom)
    return box


def _is_spread(mask: Mask, busy: Rect) -> bool:
    largest = next(pieces(mask, reach=1), None)
    if largest is None:
        return False
    if largest.box.extent >= SPREAD_EXTENT * busy.extent:
        return True
    tiles = cv2.resize(mask[busy.at].astype(np.float32), (12, 12), interpolation=cv2.INTER_AREA)
    return bool((tiles > 0).mean() >= SPREAD_TILES)


def _is_edge_blend(colour: Array, palette: Palette, stride: int, busy: Rect) -> bool:
    """A mix of two other colours that fills no area of its own: a soft edge or a faint grid."""
    others = [other for other in palette.structural if other is not colour]
    if all(distance_to_blend(colour, *pair) > SAME_COLOUR for pair in combinations(others, 2)):
        return False
    solid = shrink(palette.where(palette.distance_to(colour) < SAME_COLOUR), 2)
    return not _is_spread(np.ascontiguousarray(solid[::stride, ::stride]), busy)
