"""How alike crops of people are, by an embedder and by the colours of their clothes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final, NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...core.errors import UsageError
from ...core.media import Pixels
from .interface import Embedder
from .stripes import stripe_weights

Matrix = NDArray[np.float64]

_SIZE: Final = (32, 64)
_SPREAD: Final = 0.17
_BINS: Final = (8, 20, 20)
"""Of brightness, which changes with the light, and of two shares of colour, which do not."""
_BLUR: Final = 0.65
"""Bins. If a pixel counted in one only, a colour on an edge would differ from itself."""
_NOISE: Final = 12
"""Levels added to each channel, so that the noise in black has no colour."""


class Likeness(NamedTuple):
    """Of each crop to each other, up to 1."""

    similarity: Matrix
    colours: Matrix
    """The lower of the upper and the lower body's."""


def likeness_of(crops: Sequence[Pixels], embedder: Embedder, colour_weight: float) -> Likeness:
    if not crops:
        return Likeness(np.zeros((0, 0)), np.zeros((0, 0)))
    roots = np.sqrt(np.stack([_histograms(crop) for crop in crops], axis=1))
    colours = (roots @ roots.transpose(0, 2, 1)).min(axis=0)
    rows = unit_rows(_embeddings(crops, embedder))
    return Likeness((1 - colour_weight) * (rows @ rows.T) + colour_weight * colours, colours)


def unit_rows(rows: ArrayLike) -> Matrix:
    """A row of zeros stays so, and is like nothing."""
    lengths = np.linalg.norm(rows := np.asarray(rows, np.float64), axis=-1, keepdims=True)
    return np.asarray(rows / np.where(lengths > 0, lengths, 1))


def _embeddings(crops: Sequence[Pixels], embedder: Embedder) -> Matrix:
    given = embedder.embed(crops)
    try:
        rows = np.asarray(given, np.float64)
    except (TypeError, ValueError, RuntimeError) as error:  # The last is torch's.
        raise UsageError(f"an embedder must give an array of numbers: {error}") from error
    if rows.ndim < 2 or len(rows) != len(crops) or not rows.size:
        raise UsageError(f"an embedder gave the shape {rows.shape} for {len(crops)} crops")
    if not np.isfinite(rows).all():
        raise UsageError("an embedder gave numbers that are not finite")
    return rows.reshape(len(crops), -1)


def _histograms(crop: Pixels) -> Matrix:
    rgb = cv2.resize(crop, _SIZE, interpolation=cv2.INTER_AREA).reshape(-1, 3) + float(_NOISE)
    red, green, blue = rgb.T / rgb.sum(axis=1)
    brightness = np.log(rgb.max(axis=1) / _NOISE) / np.log(255 / _NOISE + 1)
    # The factors spread all but the purest colours from 0 to 1.
    tones = [brightness, 0.5 + 0.75 * (red - green), 0.5 + 0.9 * ((red + green) / 2 - blue)]
    first, second, third = (_near(tone, bins) for tone, bins in zip(tones, _BINS, strict=True))
    stripes = stripe_weights(*_SIZE[::-1], _SPREAD).reshape(-1, len(rgb))
    counts = np.einsum("sp,pa,pb->sabp", stripes, first, second) @ third
    return np.asarray(counts.reshape(len(stripes), -1))


def _near(tones: Matrix, bins: int) -> Matrix:
    """(pixels, bins): how each pixel is shared among the bins."""
    away = tones.clip(0, 1)[:, None] * bins - (np.arange(bins) + 0.5)
    shares = np.exp(-0.5 * (away / _BLUR) ** 2)
    return np.asarray(shares / shares.sum(axis=1, keepdims=True))
