"""Other people's ways of drawing a task: arrangements, palettes and places for the answer."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Final, Literal

import numpy as np
from PIL import Image, ImageDraw

from ....core.arc import PALETTE, ArcPuzzle, Colour
from ....core.maze import Box
from ...dice import Dice
from ...lettering import typeface
from ...misfit import MisfitError
from ..drawing import draw_arrow
from ..panels import Cells, Panel, unpainted
from .boards import Board, Drawn, grown

LEAST_PITCH: Final = 8
_MOST_PITCH: Final = 44
_HEADING: Final = 18
_WHITE: Final = (255, 255, 255)


def _palette(colours: str) -> tuple[Colour, ...]:
    return tuple((red, green, blue) for red, green, blue in map(bytes.fromhex, colours.split()))


_VIVID: Final = _palette("000000 0a14f0 f50a0a 0ae614 faf50a 828282 f00af0 ff8c0a 0af0f0 8c4614")
_MUTED: Final = _palette("1c1c24 3b6fb6 d1403a 3f9e4d e8cf4a 8f8f8f c45ab8 ee8a30 8fd3e0 6e3a2a")
_PAPER: Final = _palette("fafafa 2858c8 dc3232 289646 f0d232 323232 a03cb4 f58c28 50c8dc 825028")


@dataclass(frozen=True)
class Style:
    sizes: tuple[tuple[int, int], ...]
    page: Colour
    palette: tuple[Colour, ...]
    line_colour: Colour
    start: Literal["unpainted", "zeros", "input", "frame", "nothing"]
    """What stands in the answer's place at first."""
    downward: bool = False
    """Outputs stand under their inputs."""
    lanes: int = 1
    """Pairs wrap into so many rows or columns."""
    lines: tuple[int, ...] = (1,)
    blank: Colour = _WHITE
    fitted: bool = False
    """Each grid is scaled to its slot, so pitches differ."""
    labels: bool = False
    arrows: bool = True
    shuffled: bool = False
    """The palette's colours stand for other numbers."""


_TALL: Final = ((352, 640), (480, 854), (540, 960))
_WIDE: Final = ((640, 360), (854, 480), (960, 540))
_SQUARE: Final = ((512, 512), (720, 720), (800, 600))
STYLES: Final = {
    "column": Style(_TALL, (243, 243, 243), _VIVID, (40, 40, 40), "unpainted"),
    "dark": Style(
        _WIDE, (0, 0, 0), _VIVID, (215, 215, 215), "input", True, lines=(1, 2), arrows=False
    ),
    "plot": Style(
        _WIDE, _WHITE, PALETTE, (211, 211, 211), "frame", True, fitted=True, labels=True,
        arrows=False,
    ),
    "editor": Style(
        _SQUARE, (232, 234, 238), PALETTE, (90, 90, 90), "zeros", lanes=2, fitted=True, labels=True
    ),
    "tiles": Style(_SQUARE, (250, 244, 228), _MUTED, (250, 244, 228), "frame", lanes=2, lines=(2,)),
    "paper": Style(
        _TALL, _WHITE, _PAPER, (130, 130, 130), "unpainted", blank=(195, 195, 195), labels=True
    ),
    "flat": Style(_WIDE, _WHITE, PALETTE, _WHITE, "unpainted", True, lines=(0,), blank=(222,) * 3),
    "shuffled": Style(
        _SQUARE, (52, 58, 76), PALETTE, (95, 95, 95), "unpainted", True, lanes=2, shuffled=True
    ),
    "open": Style(_TALL, _WHITE, _MUTED, (95, 95, 95), "nothing", labels=True),
}  # fmt: skip


def foreign_board(name: str, task: ArcPuzzle, dice: Dice, fonts: Sequence[str]) -> Board:
    """Raises MisfitError if cells would be too small, or no given grid shows a needed colour."""
    style = STYLES[name]
    grids = [np.array(grid) for grid in (*task.given_grids, task.test.output)]
    if not set(grids[-1].flat) <= {colour for grid in grids[:-1] for colour in grid.flat}:
        raise MisfitError
    size = dice.choice(style.sizes)
    slots = _slots(style, size, len(grids) // 2, dice)
    framed = style.start == "frame"
    room = grown(slots[-1], -6 * framed)
    drawn = _placed(style, grids, [*slots[:-1], room], dice)
    *givens, answer = drawn
    hidden = style.start in ("frame", "nothing")
    boxes = [*(given.box for given in givens), slots[-1] if hidden else answer.box]
    return Board(
        style=name,
        task=task,
        page=np.array(_page(style, size, boxes, dice.choice(fonts))),
        givens=tuple(givens),
        answer=answer,
        start=None if hidden else replace(answer, cells=_start(style, grids[-2], grids[-1])),
        room=room if hidden else answer.box,
    )


def _slots(style: Style, size: tuple[int, int], pairs: int, dice: Dice) -> list[Box]:
    """Equal boxes, one for each grid."""
    each = math.ceil(pairs / style.lanes)
    counts = (each, 2 * style.lanes) if style.downward else (2 * style.lanes, each)
    margin, gap = dice.uniform(0.02, 0.06), dice.integer(20, 30)
    gaps = (gap, gap + _HEADING * style.labels)
    steps = [(side * (1 - 2 * margin) + gap) / n for side, n in zip(size, counts, strict=True)]
    slots = []
    for number in range(2 * pairs):
        lane, place = divmod(number // 2, each)
        at = (place, 2 * lane + number % 2)[:: 1 if style.downward else -1]
        right, bottom = (size[k] * margin + (at[k] + 1) * steps[k] - gap for k in (0, 1))
        left, top = right - steps[0] + gaps[0], bottom - steps[1] + gaps[1]
        slots.append((round(left), round(top), round(right), round(bottom)))
    return slots


def _placed(style: Style, grids: list[Cells], slots: list[Box], dice: Dice) -> list[Drawn]:
    pitches = [
        min((right - left) / grid.shape[1], (bottom - top) / grid.shape[0], _MOST_PITCH)
        for grid, (left, top, right, bottom) in zip(grids, slots, strict=True)
    ]
    if (least := min(pitches)) < LEAST_PITCH:
        raise MisfitError
    if not style.fitted:
        pitches = [dice.choice([least, int(least)])] * len(grids)
    palette = tuple(dice.shuffled(style.palette)) if style.shuffled else style.palette
    line, placed = dice.choice(style.lines if least >= 12 else [min(1, *style.lines)]), []
    for grid, pitch, (left, top, right, bottom) in zip(grids, pitches, slots, strict=True):
        x, y = (left + right - grid.shape[1] * pitch) / 2, (top + bottom - len(grid) * pitch) / 2
        panel = Panel(round(x), round(y), pitch, line, style.line_colour, palette, style.blank)
        placed.append(Drawn(panel, grid))
    return placed


def _start(style: Style, given: Cells, key: Cells) -> Cells:
    if style.start == "unpainted":
        return unpainted(key)
    start = given if style.start == "input" and given.shape == key.shape else np.zeros_like(key)
    if (start == key).all():
        raise MisfitError
    return start


def _page(style: Style, size: tuple[int, int], boxes: list[Box], font: str) -> Image.Image:
    page = Image.new("RGB", size, style.page)
    pen, ink = ImageDraw.Draw(page), (30, 30, 30) if sum(style.page) > 384 else (230, 230, 230)
    for number, (before, after) in enumerate(zip(boxes[::2], boxes[1::2], strict=True), 1):
        if style.arrows:
            draw_arrow(pen, before, after, ink)
        pair = "Test" if 2 * number == len(boxes) else f"Train {number}"
        for box, part in ((before, "in"), (after, "out")) if style.labels else ():
            middle = (box[0] + box[2]) // 2
            pen.text((middle, box[1] - 8), f"{pair} {part}", ink, typeface(font, 13), "ms")
    if style.start == "frame":
        pen.rectangle(boxes[-1], outline=ink)
    return page
