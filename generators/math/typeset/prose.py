"""Text with formulas in it, as paragraphs of words."""

from __future__ import annotations

import re

from .flow import Paragraph
from .formulas import formula
from .glyphs import letters
from .shapes import side_by_side


def parse(text: str) -> list[Paragraph]:
    words = []
    for word in re.findall(r"(?:\\\(.*?\\\)|\S)+", text):
        pieces = re.split(r"\\\((.*?)\\\)", word)
        words.append(
            side_by_side(
                formula(piece) if n % 2 else letters(piece.replace("\\", ""))
                for n, piece in enumerate(pieces)
            )
        )
    return [Paragraph(words)]
