"""What an OCR engine offers. No engine is ever told what it should find."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol

from ...core.media import Pixels
from ..raster import Array


@dataclass(frozen=True, slots=True)
class Digit:
    value: int
    """1 to 9, EMPTY for a cell with no ink, or ILLEGIBLE for ink that is not one sure digit."""
    confidence: float
    """The probability that `value` is right. For ILLEGIBLE, that the ink is no digit at all: high
    for a scribble, a letter or several digits, and low for a digit that is hard to make out."""


@dataclass(frozen=True, slots=True)
class Text:
    text: str
    confidences: tuple[float, ...]
    """For each character."""
    positions: tuple[float, ...] = ()
    """The middle of each character, from 0 to 1 along the crop. Empty if the engine cannot say."""


class DigitReader(Protocol):
    @property
    def versions(self) -> Mapping[str, str]:
        """`ocr` names the engine, and the other entries its weights and libraries."""

    def read_cells(self, cells: Sequence[Pixels], /) -> list[Digit]:
        """Each is one upright cell in RGB, which may have a remnant of grid line at its edges."""


class TextEngine(Protocol):
    @property
    def versions(self) -> Mapping[str, str]:
        """`ocr` names the engine, and the other entries its weights and libraries."""

    def detect(self, picture: Pixels, /) -> list[Array]:
        """The four corners of each line, as (x, y), clockwise from its top left."""

    def recognise(self, crops: Sequence[Pixels], /) -> list[Text]:
        """Each is one upright line in RGB."""
