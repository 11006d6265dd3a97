"""A question on one page: its `input.png`."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Final

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from ...core.briefing import brief, is_clip
from ...core.item import Item
from ...core.media import Pixels
from ...core.question import LETTERS, Medium, Question
from ..lettering import typeface
from .items import question_of
from .media import still_frames, stills_of

_WIDTH: Final = 1560
"""Pixels between the margins."""
_MARGIN: Final = 0.05
"""Of the page's width and of its height."""
_GUTTER: Final = 12
_EM: Final = 24
_LINE: Final = 34
_FRAMES_OF_A_CLIP: Final = 16
_FRAMES_OF_A_VIEW: Final = 12
_INK: Final = (24, 24, 28)

_Tile = tuple[str, Pixels]


def draw_puzzle(item: Item) -> Pixels:
    """The pictures under their labels, or frames of the clip, and then the question."""
    question, font = question_of(item), typeface("dejavu", _EM)
    tiles = list(_tiles(question))
    columns = min(max(math.ceil(math.sqrt(len(tiles))), 2), 4)
    width = (_WIDTH + _GUTTER) // columns - _GUTTER
    shape = max((pixels.shape[0] / pixels.shape[1] for _, pixels in tiles), default=0)
    cell = width, max(round(width * min(shape, 1)), 1)
    step = cell[0] + _GUTTER, cell[1] + _LINE + _GUTTER
    options = (f"{LETTERS[place]}. {option}" for place, option in enumerate(question.options))
    lines = list(_wrapped([*question.text.splitlines(), *options], font))
    top = math.ceil(len(tiles) / columns) * step[1]
    page = Image.new("RGB", (_WIDTH, top + max(len(lines), 1) * _LINE), "white")
    pen = ImageDraw.Draw(page)
    for place, (label, pixels) in enumerate(tiles):
        x, y = place % columns * step[0], place // columns * step[1]
        pen.text((x, y), label, _INK, font)
        fitted = ImageOps.contain(Image.fromarray(pixels), cell, Image.Resampling.LANCZOS)
        page.paste(fitted, (x, y + _LINE))
    for row, line in enumerate(lines):
        pen.text((0, top + row * _LINE), line, _INK, font)
    across, down = (math.ceil(side * _MARGIN / (1 - 2 * _MARGIN)) for side in page.size)
    return np.array(ImageOps.expand(page, (across, down), "white"))


def _tiles(question: Question) -> Iterator[_Tile]:
    media = brief(question).media
    in_step = sum(map(is_clip, question.media)) > 1
    most = _FRAMES_OF_A_VIEW if in_step else _FRAMES_OF_A_CLIP
    for medium in media:
        if in_step and (timed := _timed(question, medium, most)):
            yield from ((f"{medium.label}, {round(time, 1):g} s", still) for time, still in timed)
            continue
        stills = stills_of(question, medium, most)
        names = [f"{number + 1} of {len(stills)}" for number in range(len(stills))]
        if in_step:
            names = [f"{medium.label}, {name}" for name in names]
        yield from zip(names if len(stills) > 1 else [medium.label], stills, strict=True)


def _timed(question: Question, medium: Medium, most: int) -> list[tuple[float, Pixels]]:
    """On the clock of the question, whose words may name times."""
    if medium.origin and is_clip(medium):
        from .origins import timed_stills

        start = question.window.start if question.window and question.evidence == "window" else 0
        timed = timed_stills(medium.origin, most, medium.part)
        return [(start + time, still) for time, still in timed]
    if not medium.fps:
        return []
    times = (frame / medium.fps for frame in still_frames(medium, most))
    return list(zip(times, stills_of(question, medium, most), strict=True))


def _wrapped(paragraphs: Sequence[str], font: ImageFont.FreeTypeFont) -> Iterator[str]:
    for paragraph in paragraphs:
        line = ""
        for word in paragraph.split():
            if line and font.getlength(f"{line} {word}") > _WIDTH:
                yield line
                line = ""
            line = f"{line} {word}".lstrip()
        yield line
