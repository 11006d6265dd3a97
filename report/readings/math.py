"""The lines that were read, outlined on the board and spelled out beside it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Final

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from ...core.media import Pixels
from ...core.verdict import Verdict
from ..canvas import WHITE, Canvas, Colour
from ..labels import OUTCOME_COLOURS, puzzle_label
from ..text import printable

_READ: Final = (0, 114, 230)
_WITHDRAWN: Final = (130, 136, 148)
_EM: Final = 24
_WIDTH: Final = 38 * _EM
_MOST_LINES: Final = 22
"""The last ones are listed, since the answer is among them."""
_MOST_CHARACTERS: Final = 60
_SPELLED: Final = str.maketrans(
    {"\N{MULTIPLICATION SIGN}": "x", "\N{MINUS SIGN}": "-", "÷": "/", "°": " deg", "π": "pi"}
)
"""The built-in font has little beyond ASCII."""


def draw_reading(
    verdict: Verdict, puzzle: Pixels | None, shown: Pixels | None
) -> tuple[str, dict[str, Pixels]]:
    lines, panels = verdict.reading.get("lines") or [], {}
    if shown is not None:
        frame = verdict.reading.get("frame")
        name = f"Frame {frame}" if verdict.frames_checked > 1 else "The output"
        panels[name] = _outlined(shown, verdict.reading.get("outlines") or [])
    elif puzzle is not None:
        panels[puzzle_label(verdict)] = Canvas(puzzle).pixels
    panels["What was read"] = _transcript(lines, is_clip=verdict.frames_checked > 1)
    answer = verdict.reading.get("answer")
    return f"The answer as read: {_plain(answer)}" if answer else "No answer was read", panels


def _outlined(shown: Pixels, boxes: Sequence[Sequence[int]]) -> Pixels:
    canvas = Canvas(shown)
    room = 0.5 * canvas.unit
    for left, top, right, bottom in boxes:
        xs, ys = (left - room, right + room), (top - room, bottom + room)
        corners = [(xs[i], ys[j]) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))]
        canvas.line(corners, _READ, 0.2 * canvas.unit)
    return canvas.pixels


def _transcript(lines: Sequence[Mapping[str, Any]], *, is_clip: bool) -> Pixels:
    rows: list[tuple[str, Colour]] = []
    if len(lines) > _MOST_LINES:
        rows.append((f"{len(lines) - _MOST_LINES} earlier lines", _WITHDRAWN))
    for line in lines[-_MOST_LINES:]:
        text = (f"frame {line['frame']}:  " if is_clip else "") + _plain(line["text"])
        rows.append((f"{text}  (withdrawn)", _WITHDRAWN) if line["withdrawn"] else (text, _READ))
    rows = rows or [("nothing", OUTCOME_COLOURS["fail"])]
    picture = Image.new("RGB", (_WIDTH, round(1.5 * _EM * (len(rows) + 1))), WHITE)
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(_EM)
    for number, (text, colour) in enumerate(rows, start=1):
        draw.text((_EM, 1.5 * _EM * number), text, colour, font, "lm")
    return np.asarray(picture)


def _plain(text: str) -> str:
    plain = printable(text).translate(_SPELLED).encode("ascii", "replace").decode()
    return plain if len(plain) <= _MOST_CHARACTERS else "..." + plain[-_MOST_CHARACTERS:]
