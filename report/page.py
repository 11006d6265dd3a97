"""Labelled pictures side by side above a caption, which so covers none of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ..core.media import Pixels
from ..generators.lettering import typeface
from .canvas import WHITE, Colour

_INK: Final = (24, 28, 36)
_FAINT_TEXT: Final = (205, 211, 222)
_EM: Final = 26
"""The size of the text in pixels, and the unit of every gap."""
_LEAST_PANEL_WIDTH: Final = 18 * _EM
"""Room for a label."""
_LEAST_WIDTH: Final = 28 * _EM


def compose(
    panels: Mapping[str, Pixels], *, badge: str, colour: Colour, title: str, details: Sequence[str]
) -> Pixels:
    """`panels` maps each label to its picture."""
    is_plain = all(text.isascii() for text in (title, *details, *panels))
    large, small = (_font(share * _EM, is_plain) for share in (1.2, 0.9))
    slots = [max(picture.shape[1], _LEAST_PANEL_WIDTH) for picture in panels.values()]
    span = sum(slots) + _EM * (len(slots) - 1)
    width = max(span + 2 * _EM, _LEAST_WIDTH)
    top = 2 * _EM
    bottom = top + max(picture.shape[0] for picture in panels.values())
    badge_right = 2 * _EM + large.getlength(badge)
    titles = _wrap(title, large, width - badge_right - 2 * _EM)
    lines = [line for text in details for line in _wrap(text, small, width - 2 * _EM)]
    details_top = bottom + _EM * (1.2 + 1.7 * len(titles))

    page = Image.new("RGB", (width, round(details_top + _EM * (1.3 * len(lines) + 0.6))), _INK)
    draw = ImageDraw.Draw(page)
    left = (width - span) // 2
    for (label, picture), slot in zip(panels.items(), slots, strict=True):
        draw.text((left, top / 2), label, _FAINT_TEXT, small, "lm")
        page.paste(Image.fromarray(picture), (left, top))
        left += slot + _EM
    middle = bottom + 1.6 * _EM
    box = (_EM, middle - 0.85 * _EM, badge_right, middle + 0.85 * _EM)
    draw.rounded_rectangle(box, _EM // 4, colour)
    draw.text((1.5 * _EM, middle), badge, WHITE, large, "lm")
    for row, line in enumerate(titles):
        draw.text((badge_right + 0.7 * _EM, middle + 1.7 * _EM * row), line, WHITE, large, "lm")
    for row, line in enumerate(lines):
        draw.text((_EM, details_top + 1.3 * _EM * row), line, _FAINT_TEXT, small)
    return np.asarray(page)


def _font(size: float, is_plain: bool) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    """Pillow's own font has no signs of mathematics."""
    return ImageFont.load_default(size) if is_plain else typeface("dejavu", size)


def _wrap(text: str, font: ImageFont.FreeTypeFont | ImageFont.ImageFont, room: float) -> list[str]:
    lines: list[str] = []
    while text:
        fits = next((n for n in range(1, len(text)) if font.getlength(text[: n + 1]) > room), None)
        if fits is None:
            return [*lines, text]
        cut = space if (space := text.rfind(" ", 0, fits + 1)) > 0 else fits
        lines.append(text[:cut])
        text = text[cut:].lstrip()
    return lines
