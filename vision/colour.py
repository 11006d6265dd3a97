"""Colour spaces in which plain distance means "looks different" and survives compression."""

from __future__ import annotations

import numpy as np

from .raster import Array

RGB_TO_YCC: Array = np.array(
    [[0.299, 0.587, 0.114], [-0.168736, -0.331264, 0.5], [0.5, -0.418688, -0.081312]]
)
YCC_TO_RGB: Array = np.linalg.inv(RGB_TO_YCC)

TONE_ORIGIN = 128.0
TONE_SCALE = 0.5
"""Halving lets a byte hold any colour on either side of the floor's."""


def apply_linear(vectors: Array, matrix: Array) -> Array:
    """`vectors @ matrix.T` without BLAS, whose threads would spin for longer than a clip takes."""
    product: Array = np.einsum("...j,ij->...i", vectors, matrix)
    return product


def to_ycc(rgb: Array) -> Array:
    """Luma and two chroma channels centred on 0."""
    return apply_linear(np.asarray(rgb, np.float64), RGB_TO_YCC)


def length(vectors: Array) -> Array:
    lengths: Array = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return lengths


def distance_to_blend(colours: Array, first: Array, second: Array) -> Array:
    """How far each colour is from every mix of the two."""
    axis = second - first
    share = apply_linear(colours - first, axis[None] / max(float(axis @ axis), 1e-9))
    return length(colours - first - share.clip(0, 1) * axis)


def tone_map(floor_rgb: Array, wall_rgb: Array) -> Array:
    """The 3x4 map from RGB to tones.

    The floor lies at TONE_ORIGIN and the first channel runs towards the wall, so every blurred
    wall edge stays on that axis and the other two channels see only paint.
    """
    axis = to_ycc(wall_rgb) - to_ycc(floor_rgb)
    axis /= length(axis)
    across = np.cross(axis, np.eye(3)[np.argmin(np.abs(axis))])
    across /= length(across)
    linear = TONE_SCALE * np.stack([axis, across, np.cross(axis, across)]) @ RGB_TO_YCC
    return np.column_stack([linear, TONE_ORIGIN - linear @ floor_rgb])


def compose(outer: Array, inner: Array) -> Array:
    """The affine map that applies `inner`, then `outer`. Serves colours and points alike."""
    combined: Array = outer[:, :-1] @ inner
    combined[:, -1] += outer[:, -1]
    return combined
