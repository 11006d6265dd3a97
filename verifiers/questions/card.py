"""Reads an answer that was written in a picture."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Final

import cv2
import numpy as np

from ...core.media import Pixels
from ...vision.ocr.interface import TextEngine

_SIDE: Final = 960
"""Pixels. Larger pictures are searched for lines at this size, and read at their own."""
_INK: Final = 60
"""Grey levels from the background."""
_ECHO: Final = 0.8
"""The share of a line that must stand in the question for the line to be a copy of it."""
_SHORTEST_ECHO: Final = 20
"""Characters. A shorter line may be an answer that uses the question's words."""

_Box = tuple[int, int, int, int]


@dataclass(frozen=True)
class Line:
    text: str
    confidence: float
    """That of its least certain letter or digit."""


def read_lines(picture: Pixels, engine: TextEngine) -> list[Line]:
    """From top to bottom."""
    rows = _rows(_boxes(picture, engine))
    crops = [picture[top:bottom, left:right] for left, top, right, bottom in rows]
    lines = []
    for read in engine.recognise(crops):
        sure = [p for sign, p in zip(read.text, read.confidences, strict=False) if sign.isalnum()]
        if sure:
            lines.append(Line(read.text.strip(), min(sure)))
    return lines


def text_of(lines: Iterable[Line]) -> str:
    """A line that begins in lower case was wrapped."""
    return re.sub(r"\n(?=[a-z]{2}|a )", " ", "\n".join(line.text for line in lines))


def copies(line: Line, question: str) -> bool:
    said, asked = (re.sub(r"\W", "", text.lower()) for text in (line.text, question))
    if len(said) < min(_SHORTEST_ECHO, _ECHO * len(asked)):
        return False
    blocks = SequenceMatcher(None, said, asked, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks if block.size > 3) >= _ECHO * len(said)


def _boxes(picture: Pixels, engine: TextEngine) -> list[_Box]:
    height, width = picture.shape[:2]
    scale = min(1.0, _SIDE / max(height, width))
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    small = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)
    boxes = []
    for corners in engine.detect(small):
        left, top = np.maximum(corners.min(axis=0) / scale, 0).astype(int).tolist()
        right, bottom = np.ceil(corners.max(axis=0) / scale).astype(int).tolist()
        boxes.append((left, top, right, bottom))
    return boxes or _all_ink(picture)


def _all_ink(picture: Pixels) -> list[_Box]:
    """The detector misses a lone letter on a blank page."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY).astype(np.int16)
    left, top, width, height = cv2.boundingRect(
        (abs(grey - np.median(grey)) > _INK).astype(np.uint8)
    )
    pad = height // 4
    if not height or min(left, top) == 0:
        return []
    return [(max(left - pad, 0), max(top - pad, 0), left + width + pad, top + height + pad)]


def _rows(boxes: Iterable[_Box]) -> list[_Box]:
    """Boxes side by side are read as one line, with whatever the detector missed between them."""
    rows: list[_Box] = []
    for left, top, right, bottom in sorted(boxes, key=lambda box: box[1] + box[3]):
        if rows and rows[-1][1] < (top + bottom) / 2 < rows[-1][3]:
            last = rows.pop()
            left, top = min(left, last[0]), min(top, last[1])
            right, bottom = max(right, last[2]), max(bottom, last[3])
        rows.append((left, top, right, bottom))
    return rows
