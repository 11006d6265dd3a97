"""The digit reader that ships in the package: a small network on a close view of the ink."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Final

import numpy as np

from ...core.media import Pixels
from ...core.sudoku import EMPTY, ILLEGIBLE
from ..raster import Array
from .cell_ink import Ink, find_ink
from .interface import Digit
from .runtime import open_session

WEIGHTS: Final = Path(__file__).parent / "weights" / "digits.onnx"
VIEW: Final = 24
"""The side of the picture that the network sees."""
NO_DIGIT: Final = 10
"""The network's last class. Class 0 is a blank, and the others are their digits."""
SURE: Final = 0.7
"""The probability below which a digit is not named."""
_SETTLED: Final = 0.97
"""Below this probability, the network looks again from other angles."""
_OTHER_LOOKS: Final = ((1.0, 0.15), (1.0, -0.15), (1.15, 0.0))
"""The zoom and the slant of each."""


class EmbeddedDigits:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._session = open_session(weights)
        self._digest = hashlib.sha256(weights.read_bytes()).hexdigest()[:12]

    @property
    def versions(self) -> Mapping[str, str]:
        return {
            "ocr": "embedded",
            "ocr_weights": self._digest,
            "onnxruntime": version("onnxruntime"),
        }

    def read_cells(self, cells: Sequence[Pixels], /) -> list[Digit]:
        return [_decide(row) for row in self.probabilities(cells).tolist()]

    def probabilities(self, cells: Sequence[Pixels], /) -> Array:
        """For each cell: of a blank, of each digit, and of ink that is no digit."""
        chances = np.zeros((len(cells), NO_DIGIT + 1), np.float32)
        chances[:, EMPTY] = 1
        inks = {at: ink for at, ink in enumerate(find_ink(cells)) if ink is not None}
        if inks:
            chances[list(inks)] = self._classify(list(inks.values()))
        if unsure := [at for at in inks if chances[at].max() < _SETTLED]:
            for zoom, slant in _OTHER_LOOKS:
                chances[unsure] += self._classify([inks[at] for at in unsure], zoom, slant)
            chances[unsure] /= 1 + len(_OTHER_LOOKS)
        return chances

    def _classify(self, inks: Sequence[Ink], zoom: float = 1.0, slant: float = 0.0) -> Array:
        views = np.stack([view_of(ink, zoom, slant) for ink in inks])[:, None]
        facts = np.array([facts_of(ink) for ink in inks], np.float32)
        batches = [
            self._session.run(None, {"view": views[at : at + 32], "facts": facts[at : at + 32]})[0]
            for at in range(0, len(inks), 32)
        ]
        return np.concatenate(batches)


def view_of(ink: Ink, zoom: float = 1.0, slant: float = 0.0) -> Array:
    """The ink alone, from -1 to 1, widened a little if it is narrow."""
    wide, tall = 1.12 * ink.width + 0.04, 1.12 * ink.height + 0.04
    span = zoom * max(wide, 0.75 * tall), zoom * max(tall, 0.75 * wide)
    amount = ink.close_up(span, (VIEW, VIEW), slant)
    strongest = max(float(amount[3:-3, 3:-3].max()), 0.7 * ink.contrast)
    view: Array = np.minimum(np.maximum(amount / strongest, -1), 1)
    return view


def facts_of(ink: Ink) -> tuple[float, ...]:
    """What the view leaves out, which tells a speck, a pencil mark or show-through from a digit."""
    return (
        float(np.log(min(ink.contrast, 100) / 50)) * 2,
        float(np.log(2 * ink.height)),
        float(np.log(2 * ink.width)),
        abs(ink.x - 0.5) * 5,
        abs(ink.y - 0.5) * 5,
    )


def _decide(chances: list[float]) -> Digit:
    best = max(chances[:NO_DIGIT])
    value = chances.index(best)
    # A blank needs only to be likelier than not, since calling it so invents nothing.
    if best >= (0.5 if value == EMPTY else SURE):
        return Digit(value, min(best, 1.0))
    return Digit(ILLEGIBLE, min(chances[NO_DIGIT], 1.0))
