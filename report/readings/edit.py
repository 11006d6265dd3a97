"""Where the edited thing was, where it should be, and where it was found."""

from __future__ import annotations

from typing import Final

from ...core.media import Pixels
from ...core.verdict import Verdict
from ..canvas import Canvas
from ..labels import OUTCOME_COLOURS, puzzle_label

_BOXES: Final = {
    "old_box": ("grey: was", (110, 110, 110)),
    "target_box": ("green: should be", OUTCOME_COLOURS["pass"]),
    "found_box": ("blue: found", (0, 114, 230)),
}


def draw_reading(
    verdict: Verdict, puzzle: Pixels | None, shown: Pixels | None
) -> tuple[str, dict[str, Pixels]]:
    assert puzzle is not None  # An edit is never read without its item.
    canvas, key = Canvas(puzzle), []
    for name, (meaning, colour) in _BOXES.items():
        if box := verdict.reading.get(name):
            left, top, right, bottom = box
            corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
            canvas.line(corners, colour, canvas.unit / 3)
            key.append(meaning)
    panels = {puzzle_label(verdict): canvas.pixels}
    if shown is not None:
        panels["The output"] = Canvas(shown).pixels
    return f"The {verdict.reading['thing']} ({', '.join(key)})", panels
