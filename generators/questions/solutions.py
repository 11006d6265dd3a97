"""A question's reference answer, in words and on a card."""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterator
from typing import Final

import numpy as np
from PIL import Image, ImageDraw

from ...core.item import Item
from ...core.media import Pixels
from ...core.question import ChoiceKey, NameKey, NumberKey, Question, TextKey
from ..lettering import typeface
from .items import question_of

_SMALLEST: Final = (640, 360)
_MARGIN: Final = 0.08
"""Of the card's width and of its height."""
_EM: Final = 40
_LINE: Final = 60
_COLUMNS: Final = 44
_INK: Final = (24, 24, 28)
_FRAMES: Final = 12


def answer_words(question: Question) -> str:
    key = question.key
    if isinstance(key, ChoiceKey):
        return ", ".join(sorted(key.letters))
    if isinstance(key, NumberKey):
        return f"{np.format_float_positional(key.value, trim='-')} {key.unit}".strip()
    if isinstance(key, NameKey):
        return key.name
    return key.text if isinstance(key, TextKey) else key.example


def solution_text(item: Item) -> str:
    question = question_of(item)
    return "\n".join([*question.chain, f"Answer: {answer_words(question)}"])


def solution_picture(item: Item) -> Pixels:
    return card(f"Answer: {answer_words(question_of(item))}")


def solution_frames(item: Item) -> Iterator[Pixels]:
    picture = solution_picture(item)
    return (picture.copy() for _ in range(_FRAMES))


def card(text: str) -> Pixels:
    """The text, dark on white, on a card that grows to hold it."""
    font = typeface("dejavu", _EM)
    lines = [
        line
        for paragraph in text.splitlines()
        for line in textwrap.wrap(paragraph, _COLUMNS, break_on_hyphens=False)
    ]
    block = max(map(font.getlength, lines), default=0), len(lines) * _LINE
    width, height = (
        max(least, 2 * math.ceil(side / (1 - 2 * _MARGIN) / 2))
        for least, side in zip(_SMALLEST, block, strict=True)
    )
    page = Image.new("RGB", (width, height), "white")
    left, top = (width - block[0]) / 2, (height - block[1]) / 2
    for row, line in enumerate(lines):
        ImageDraw.Draw(page).text((left, top + (row + 0.5) * _LINE), line, _INK, font, "lm")
    return np.array(page)
