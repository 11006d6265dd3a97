"""Reads Sudoku cells with an engine that was made for lines of text."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

import cv2
import numpy as np

from ...core.media import Pixels
from ...core.sudoku import EMPTY, ILLEGIBLE
from .cell_ink import Ink, find_ink
from .interface import Digit, Text, TextEngine

SURE: Final = 0.95
"""The probability, among all the engine's characters, below which a digit is not named."""
_HEIGHT: Final = 48
_MARGIN: Final = 0.1
"""Around the ink, as a share of its height."""
_FAINT: Final = 24.0
"""In grey levels. Fainter ink is print that shows through the page."""
_SPECK: Final = 0.1
"""Ink that spans less than this share of the cell, both ways, is dirt."""
_OFF_CENTRE: Final = 0.26
"""In cells. A mark whose middle lies further out is a pencil note, not an answer."""
_DIGITS: Final = frozenset("123456789")


class LineDigits:
    def __init__(self, engine: TextEngine) -> None:
        self._engine = engine

    @property
    def versions(self) -> Mapping[str, str]:
        return self._engine.versions

    def read_cells(self, cells: Sequence[Pixels], /) -> list[Digit]:
        digits = [Digit(EMPTY, 1.0)] * len(cells)
        crops = {}
        # The engine finds characters in blank paper, so it is shown only ink.
        for at, ink in enumerate(find_ink(cells)):
            if ink is None or ink.contrast < _FAINT or max(ink.width, ink.height) < _SPECK:
                continue
            if max(abs(ink.x - 0.5), abs(ink.y - 0.5)) > _OFF_CENTRE:
                digits[at] = Digit(ILLEGIBLE, 0.5)
            else:
                crops[at] = _as_print(ink)
        for at, text in zip(crops, self._engine.recognise(list(crops.values())), strict=True):
            digits[at] = _digit_in(text)
        return digits


def _as_print(ink: Ink) -> Pixels:
    """The ink alone, black on white, as tall as a line of text."""
    rows, columns = ink.cell.shape[:2]
    margin = 2 * _MARGIN * max(ink.height, 0.5 * ink.width)
    tall = ink.height + margin
    wide = max(ink.width + margin, tall * rows / columns)
    width = min(round(_HEIGHT * wide * columns / (tall * rows)), 4 * _HEIGHT)
    amount = ink.close_up((wide, tall), (width, _HEIGHT))
    # What lies beside the ink is grid line, which would be read as a bracket or a 1.
    beside = np.abs(np.linspace(-wide, wide, width)) > ink.width + 0.1
    above = np.abs(np.linspace(-tall, tall, _HEIGHT)) > ink.height + 0.1
    amount[above[:, None] | beside] = 0
    shade = 255 * (1 - np.clip(amount / max(float(amount.max()), _FAINT), 0, 1))
    return np.asarray(cv2.cvtColor(shade.astype(np.uint8), cv2.COLOR_GRAY2RGB))


def _digit_in(text: Text) -> Digit:
    """The engine is free to read any character: held to digits, it sees them in scribbles."""
    read = [pair for pair in zip(text.text, text.confidences, strict=True) if pair[0] != " "]
    if not read:
        return Digit(ILLEGIBLE, 0.5)
    weakest = min(confidence for _, confidence in read)
    if len(read) > 1 or read[0][0] not in _DIGITS:
        return Digit(ILLEGIBLE, weakest)
    if weakest < SURE:
        return Digit(ILLEGIBLE, min(1 - weakest, 0.5))
    return Digit(int(read[0][0]), weakest)
