"""Other people's boards, and problems in which the key itself stands."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Final

import cv2
import numpy as np

from ....core.math import MathPuzzle
from ....core.media import Pixels
from ...dice import Dice
from ..handwriting import Pen, Stroke, bounds
from ..ink import Colour, blank, paint
from ..stage import Board

_SIZES: Final = ((640, 360), (720, 404), (640, 480), (720, 540), (560, 560), (480, 720))
_MARGIN: Final = 0.06


@dataclass(frozen=True)
class Style:
    ground: Colour
    printing: Colour
    inks: tuple[Colour, ...]
    smudge: int = 0
    """Grey levels of uneven light or old chalk."""
    ruled: Colour | None = None
    frame: Colour | None = None


_CHALK: Final = (238, 238, 230)
STYLES: Final = {
    "blackboard": Style((24, 25, 27), _CHALK, (_CHALK,), smudge=12),
    "greenboard": Style((38, 78, 58), _CHALK, (_CHALK, (245, 228, 130)), 10, frame=(140, 98, 55)),
    "paper": Style((243, 238, 222), (30, 30, 30), ((65, 65, 70), (25, 40, 120)), smudge=8),
    "ruled_paper": Style((248, 248, 244), (30, 30, 30), ((25, 40, 120),), 4, (205, 218, 236)),
    "marker": Style(
        (238, 240, 242),
        (20, 20, 20),
        ((200, 35, 35), (20, 125, 60), (25, 70, 200), (120, 45, 160)),
        smudge=7,
        frame=(172, 175, 180),
    ),
    "slide": Style((22, 34, 74), (255, 255, 255), ((255, 255, 255), (255, 214, 80))),
}


def foreign_board(style: str, problem: str, font: str, dice: Dice) -> Board:
    look, (width, height) = STYLES[style], dice.choice(_SIZES)
    picture = _ground(look, width, height, dice)
    left, top = round(width * _MARGIN), round(height * _MARGIN)
    size = dice.integer(16, 19) if len(problem) > 70 else dice.integer(22, 28)
    strokes = _wrapped(problem, Pen(font, size), width - 2 * left, dice)
    strokes = [stroke.moved(left, top) for stroke in strokes]
    for stroke in strokes:
        paint(picture, stroke.mask, stroke.x, stroke.y, look.printing)
    box = bounds(strokes)
    work = (left, box[3] + size, width - left, height - top)
    return Board(picture, box, work, dice.choice(look.inks))


def telltale_problem(dice: Dice) -> MathPuzzle:
    """Its key is also one of its numbers, so that finding the key in a picture proves nothing."""
    key, step, factor = dice.integer(12, 89), dice.integer(3, 9), dice.integer(3, 6)
    lower = f"{key - step}, {key - step - 2}"
    problem = dice.choice(
        [
            f"Which number is largest?\n{lower}, {key}",
            f"Solve for x.\n{factor}x - {(factor - 1) * key} = {key}",
            f"Solve for y.\n{2 * key} - y = {key}",
            f"Find the mean of\n{key - step}, {key + step} and {key}",
            f"What is left of {2 * key}\nif you take away {key}?",
        ]
    )
    return MathPuzzle(answer=str(key), problem=problem)


def _ground(look: Style, width: int, height: int, dice: Dice) -> Pixels:
    coarse = np.array([[dice.uniform(-1, 1) for _ in range(7)] for _ in range(5)], np.float32)
    light = cv2.resize(coarse * look.smudge / 2, (width, height), interpolation=cv2.INTER_CUBIC)
    plain = blank((width, height), look.ground)
    picture = np.asarray(cv2.add(plain, cv2.merge([light] * 3), dtype=cv2.CV_8U), np.uint8)
    if look.ruled:
        picture[dice.integer(5, 30) :: 36] = look.ruled
    if look.frame:
        cv2.rectangle(picture, (0, 0), (width - 1, height - 1), look.frame, height // 30)
    return picture


def _wrapped(problem: str, pen: Pen, width: int, dice: Dice) -> list[Stroke]:
    strokes: list[Stroke] = []
    y = 0.0
    for paragraph in re.sub(r"\\[()]|\\(?=[$%])", "", problem).splitlines():
        lines: list[list[Stroke]] = [[]]
        x = 0.0
        for word in paragraph.split():
            written, wide = pen.write(word, dice)
            if x + wide > width:
                lines.append([])
                x = 0
            lines[-1] += [stroke.moved(x, 0) for stroke in written]
            x += wide + 0.32 * pen.size
        for line in lines:
            _, above, _, below = bounds(line)
            y += max(-above, 0.8 * pen.size)
            strokes += [stroke.moved(0, y) for stroke in line]
            y += max(below, 0.2 * pen.size) + 0.3 * pen.size
    return strokes
