"""A problem with its key, from any source, before it is typeset."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

Level = Literal["easy", "medium", "hard"]


@dataclass(frozen=True)
class Problem:
    text: str
    r"""LaTeX, so a dollar of money is `\$`."""
    answer: str
    level: Level
    source: str
    origin: str | int
    """Our template's name, or the row in a published file, counted from 1."""
    steps: tuple[str, ...] = ()
    r"""Worked lines: plain text, with `\frac{a}{b}` and `^{n}`."""
    unit: str = ""
    """What is written before the answer: "$" or nothing."""
    wording: str | None = None
    """What a text model is asked, if that is not `text`."""
    lacks_figure: bool = False
    """The original has a drawing that the board does not show."""
