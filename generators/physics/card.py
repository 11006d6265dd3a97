"""The picture of an item that is only a prompt. It is for people: no model is sent it."""

from __future__ import annotations

import textwrap
from typing import Final

import numpy as np
from PIL import Image, ImageDraw

from ...core.media import Pixels
from ...core.physics import PhysicsPuzzle
from ..lettering import typeface

_SIZE: Final = (1280, 720)
_MARGIN: Final = 96
_PAPER, _INK, _FAINT = (250, 249, 246), (28, 30, 34), (96, 100, 108)
_LETTER: Final = 0.56
"""A letter's usual width, in ems."""


def title_card(puzzle: PhysicsPuzzle) -> Pixels:
    card = Image.new("RGB", (_SIZE[0] - 2 * _MARGIN, _SIZE[1] - 2 * _MARGIN), _PAPER)
    pen, top = ImageDraw.Draw(card), 0
    parts = [
        ("Text to video", 26, _FAINT, 1),
        (puzzle.prompt, 48 if len(puzzle.prompt) < 130 else 28, _INK, 6),
        (puzzle.focus and f"Focus: {puzzle.focus}", 28, _FAINT, 1),
        (puzzle.motion and f"Expected: {puzzle.motion}", 28, _FAINT, 3),
    ]
    for text, size, colour, most in parts:
        for line in textwrap.wrap(text, int(card.width / (_LETTER * size)), max_lines=most):
            pen.text((0, top), line, fill=colour, font=typeface("dejavu", size))
            top += round(1.35 * size)
        top += 28
    picture = Image.new("RGB", _SIZE, _PAPER)
    picture.paste(card, (_MARGIN, _MARGIN))
    return np.array(picture)
