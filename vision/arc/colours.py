"""Colours as luma and two chroma channels, their distances, and how they drift."""

from __future__ import annotations

import numpy as np

from ...core.arc import PALETTE
from ..colour import RGB_TO_YCC, YCC_TO_RGB, apply_linear, length, to_ycc
from ..raster import Array
from .settings import SETTINGS

STANDARD: Array = to_ycc(np.array(PALETTE)).astype(np.float32)
_MOST_GAIN = 1.3


def weights(pitch: float) -> Array:
    """Of the three channels. A small cell keeps its luma through a codec, but not its chroma."""
    chroma = min(1.0, max(0.45, pitch / SETTINGS.sharp_pitch))
    return np.array([1, chroma, chroma], np.float32)


def apart(one: Array, other: Array, weight: Array | float = 1.0) -> Array:
    return length((one - other) * weight)


def distances(colours: Array, palette: Array, weight: Array | float = 1.0) -> Array:
    """From each colour to each of the palette, along a new last axis. Infinite to unknown ones."""
    known = ~np.isnan(palette[:, 0])
    table = np.full((*colours.shape[:-1], len(palette)), np.inf, np.float32)
    if colours.size and known.any():
        flat = np.asarray(colours * weight, np.float32).reshape(-1, 3)
        targets = np.asarray(palette[known] * weight, np.float32)
        squares = sum((flat[:, k] - targets[:, k, None]) ** 2 for k in range(3))
        table.reshape(-1, len(palette))[:, known] = np.sqrt(squares).T
    return table


def middle(colours: Array) -> Array:
    """The median of each channel of (n, 3), from a few hundred of them at most."""
    some = np.sort(colours[:: len(colours) // 256 + 1], axis=0)
    median: Array = some[len(some) // 2]
    return median


def class_colours(colours: Array, symbols: Array) -> Array:
    """The median colour of each of the ten symbols, or NaN."""
    found = np.full((len(PALETTE), 3), np.nan, np.float32)
    for symbol in np.flatnonzero(np.bincount(symbols, minlength=1)):
        found[symbol] = middle(colours[symbols == symbol])
    return found


def to_rgb(colours: Array) -> Array:
    return apply_linear(colours, YCC_TO_RGB)


def fit_drift(before: Array, after: Array, counts: Array) -> Array:
    """The 3x4 change of exposure and white balance that best explains a set of colours.

    It is bounded, and weighs outliers down, so that it explains neither a fade nor a repaint.
    """
    source, target = to_rgb(before), to_rgb(after)
    trust = np.minimum(counts, 8)[:, None] / 8
    gain, lift = np.ones(3), np.zeros(3)
    for scale in (60, 25):
        misses = length(source * gain + lift - target)[:, None]
        weight = trust / (1 + (misses / scale) ** 2) ** 2 + 1e-6
        # Priors of no change settle what few colours leave open.
        total, sum_x = weight.sum() + 0.02, (weight * source).sum(axis=0)
        sum_xx = (weight * source**2).sum(axis=0) + 200
        sum_y = (weight * (target - source)).sum(axis=0)
        sum_xy = (weight * source * (target - source)).sum(axis=0)
        slope = (total * sum_xy - sum_x * sum_y) / (total * sum_xx - sum_x**2)
        gain = np.clip(1 + slope, SETTINGS.least_gain, _MOST_GAIN)
        lift = np.clip((sum_y - slope * sum_x) / total, -SETTINGS.most_lift, SETTINGS.most_lift)
    return np.column_stack([RGB_TO_YCC * gain @ YCC_TO_RGB, RGB_TO_YCC @ lift])


def drifted(colours: Array, drift: Array) -> Array:
    return np.asarray(apply_linear(colours, drift[:, :3]) + drift[:, 3], np.float32)
