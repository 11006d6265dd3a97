"""Where the ink lies in a cell, whatever its colour, and a close view of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np

from ...core.media import Pixels
from ..raster import Array

_SIDE: Final = 40
"""Ink is looked for in a square copy of the cell, this many pixels wide."""
_RIM: Final = 9
"""Grid lines and selection borders lie within this many of those pixels of the edge."""
_FAINTEST: Final = 9.0
"""In grey levels. Anything fainter is compression noise or the grain of paper."""
_INKED: Final = 0.33
"""The share of the strongest ink at which a pixel counts toward the box."""
_SPECK: Final = 0.08
"""A piece with less than this share of the largest one's area does not widen the box."""
# Luma, and chroma at half weight, since encoders keep only a blurred copy of it.
_TO_TONES: Final = np.array(
    [[0.299, 0.587, 0.114], [-0.085, -0.165, 0.25], [0.25, -0.21, -0.04]], np.float32
)
_FROM_EDGE: Final = np.minimum(np.arange(_SIDE), np.arange(_SIDE)[::-1])
_IN_RIM: Final = (_FROM_EDGE < _RIM).astype(np.float32)
_TAPER: Final = np.clip((_FROM_EDGE - 2) / _RIM, 0, 1).astype(np.float32) ** 2
_CENTRAL: Final = np.outer(_TAPER, _TAPER).reshape(-1)


@dataclass(frozen=True, slots=True)
class Ink:
    cell: Pixels
    paper: Array
    """The cell's own colour."""
    axis: Array
    """Turns a colour, less the paper's, into an amount of ink in grey levels."""
    contrast: float
    """Of the strongest ink, in grey levels."""
    x: float
    y: float
    width: float
    height: float
    """The middle and the size of the box around the ink, as shares of the cell."""

    def close_up(
        self, span: tuple[float, float], size: tuple[int, int], slant: float = 0.0
    ) -> Array:
        """The amount of ink in `span` (shares of the cell) around the box, at `size` pixels."""
        cell = self.cell
        while span[1] * cell.shape[0] > 3 * size[1] and min(cell.shape[:2]) > 1:
            cell = _halved(cell)
        rows, columns = cell.shape[:2]
        wide, tall = 2 * size[0], 2 * size[1]
        across, down = span[0] * columns / wide, span[1] * rows / tall
        shear = slant * across
        left = self.x * columns - 0.5 - (across * (wide - 1) + shear * (tall - 1)) / 2
        top = self.y * rows - 0.5 - down * (tall - 1) / 2
        fine = cv2.warpAffine(
            cell,
            np.array([[across, shear, left], [0, down, top]]),
            (wide, tall),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderValue=self.paper.tolist(),
        )
        amount: Array = _halved(fine).astype(np.float32) @ self.axis - self.paper @ self.axis
        return amount


def find_ink(cells: Sequence[Pixels]) -> list[Ink | None]:
    """None for a cell that is plainly blank, but for lines along its edges."""
    found: list[Ink | None] = [None] * len(cells)
    squares = {at: _square(cell) for at, cell in enumerate(cells) if cell.size}
    marked = [at for at, square in squares.items() if not _is_flat(square)]
    # Few enough at a time to stay in the processor's cache.
    for start in range(0, len(marked), 32):
        batch = marked[start : start + 32]
        papers, axes, amounts = _separate(np.stack([squares[at] for at in batch]))
        for at, paper, axis, amount in zip(batch, papers, axes, amounts, strict=True):
            if (boxed := _box(amount)) is not None:
                found[at] = Ink(cells[at], paper, axis, *boxed)
    return found


def _halved(picture: Array) -> Array:
    rows, columns = picture.shape[0] // 2, picture.shape[1] // 2
    return cv2.resize(picture, (columns, rows), interpolation=cv2.INTER_LINEAR)


def _square(cell: Pixels) -> Array:
    while min(cell.shape[:2]) > 2 * _SIDE:
        cell = _halved(cell)
    return cv2.resize(cell, (_SIDE, _SIDE), interpolation=cv2.INTER_LINEAR)


def _is_flat(square: Array) -> bool:
    inner = square[3:-3, 3:-3]
    plain = cv2.resize(inner[:1, :1], inner.shape[:2], interpolation=cv2.INTER_NEAREST)
    return cv2.norm(inner, plain, cv2.NORM_INF) < _FAINTEST


def _separate(squares: Array) -> tuple[Array, Array, Array]:
    """For each cell: the paper's colour, the ink's axis, and the amount of ink off the lines."""
    count = len(squares)
    planes = np.ascontiguousarray(squares.reshape(count, -1, 3).transpose(0, 2, 1), np.float32)
    samples = planes.reshape(count, 3, _SIDE, _SIDE)[:, :, 5:-4:3, 5:-4:3].reshape(count, 3, -1)
    papers = np.sort(samples, axis=2)[:, :, samples.shape[2] // 2]
    tones = _TO_TONES @ (planes - papers[:, :, None])
    # Ink is the way in which the middle of the cell departs furthest from the paper.
    weights = np.einsum("nkp,nkp->np", tones, tones) * _CENTRAL
    ways = (tones @ weights[:, :, None])[:, :, 0]
    ways[:, 0] -= 1e-3
    ways /= np.linalg.norm(ways, axis=1, keepdims=True)
    amounts = (ways[:, None, :] @ tones).reshape(count, _SIDE, _SIDE)
    for _ in range(2):
        # A line is what three quarters of a row have in common.
        common = np.maximum(np.sort(amounts, axis=2)[:, :, _SIDE // 4], 0) * _IN_RIM
        amounts = np.ascontiguousarray((amounts - common[:, :, None]).transpose(0, 2, 1))
    return papers, ways @ _TO_TONES, amounts


def _box(amount: Array) -> tuple[float, float, float, float, float] | None:
    amount = cv2.GaussianBlur(amount, (3, 3), 0.65)
    contrast = float(amount[4:-4, 4:-4].max())
    if contrast < _FAINTEST:
        return None
    central = float(amount[_RIM:-_RIM, _RIM:-_RIM].max())
    # A black line must not outshine a pale digit.
    if central > max(2 * _FAINTEST, 0.25 * contrast):
        contrast = central
    inked = (amount > _INKED * contrast).view(np.uint8)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(inked, ltype=cv2.CV_16U)
    in_middle = np.bincount(labels[_RIM:-_RIM, _RIM:-_RIM].reshape(-1), minlength=count).tolist()
    pieces = [
        piece
        for piece, inside in zip(stats[1:].tolist(), in_middle[1:], strict=True)
        if inside or not _is_remnant(*piece[:4])
    ]
    if not pieces:
        return None
    least = _SPECK * max(piece[4] for piece in pieces)
    pieces = [piece for piece in pieces if piece[4] >= least]
    left, top = min(piece[0] for piece in pieces), min(piece[1] for piece in pieces)
    right = max(piece[0] + piece[2] for piece in pieces)
    bottom = max(piece[1] + piece[3] for piece in pieces)
    x, y = (left + right) / 2, (top + bottom) / 2
    return contrast, x / _SIDE, y / _SIDE, (right - left) / _SIDE, (bottom - top) / _SIDE


def _is_remnant(left: int, top: int, width: int, height: int) -> bool:
    """Whether a piece in the rim is left of a line, and not a pencil mark or the 1 of "17"."""
    for start, depth, length in ((left, width, height), (top, height, width)):
        near = min(start, _SIDE - start - depth)
        is_sliver = depth <= 2 and near + depth <= 7
        if near == 0 or near + depth <= 4 or length > 0.75 * _SIDE or is_sliver:
            return True
    return False
