"""Words and colours that all evidence pictures share."""

from __future__ import annotations

from typing import Final

from ..core.verdict import Outcome, Verdict
from .canvas import Colour

OUTCOME_COLOURS: Final[dict[Outcome, Colour]] = {
    "pass": (18, 140, 72),
    "fail": (220, 30, 90),
    "undecided": (176, 116, 0),
}


def puzzle_label(verdict: Verdict) -> str:
    return "Frame 0 as the puzzle" if verdict.puzzle_source == "frame0" else "The puzzle"
