"""A step's pictures on one page, for a model that takes no more than one."""

from __future__ import annotations

import io
import math
from collections.abc import Sequence
from typing import Final

import numpy as np
from PIL import Image, ImageDraw, ImageOps

from ....core.media import Pixels
from ....core.model import Size
from ....generators.lettering import typeface
from ..puzzle_files import as_png

_COLUMNS: Final = 2
_CELL: Final = (840, 480)
"""As wide as a question's sheet, with the margins. Fixed, so that a plan knows the page's size."""
_MARGIN: Final = 16
_EM: Final = 24
_LINE: Final = 34
_STEP: Final = (_CELL[0] + _MARGIN, _CELL[1] + _LINE + _MARGIN)


def page_size(sheet: Size | None, pictures: int) -> Size:
    width, height = sheet or (0, 0)
    rows = math.ceil(pictures / _COLUMNS)
    return max(width, _MARGIN + _COLUMNS * _STEP[0]), height + _MARGIN + rows * _STEP[1]


def draw_page(sheet: bytes, pictures: Sequence[tuple[str, Pixels]]) -> bytes:
    """Under the question's own sheet, unless that is empty."""
    above = Image.open(io.BytesIO(sheet)) if sheet else Image.new("RGB", (0, 0))
    page = Image.new("RGB", page_size(above.size, len(pictures)), "white")
    page.paste(above)
    pen, font = ImageDraw.Draw(page), typeface("dejavu", _EM)
    for place, (label, pixels) in enumerate(pictures):
        row, column = divmod(place, _COLUMNS)
        x, y = _MARGIN + column * _STEP[0], above.height + _MARGIN + row * _STEP[1]
        pen.text((x, y), label, "black", font)
        fitted = ImageOps.contain(Image.fromarray(pixels), _CELL, Image.Resampling.LANCZOS)
        page.paste(fitted, (x, y + _LINE))
    return as_png(np.asarray(page))
