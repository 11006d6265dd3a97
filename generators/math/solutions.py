"""The reference solution: the steps line by line, then the answer."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ...core.errors import UsageError
from ...core.item import Item
from ...core.math import MathPuzzle
from ...core.media import Pixels
from ..dice import Dice
from .board import draw_puzzle, laid_out
from .handwriting import Pen, Stroke, can_write
from .ink import Colour
from .stage import Board, BoardFullError, Stage
from .typeset import TypesetError, fit, parse, rasterise

FRAMES: Final = 192
MARKER: Final[Colour] = (20, 50, 150)
_OPENING: Final = 24
_SIZES: Final = range(44, 9, -2)


def board_of(item: Item) -> Board:
    _, layout = laid_out(item)
    return Board(draw_puzzle(item), layout.problem_box, layout.work_box, MARKER)


def solution_frames(item: Item) -> Iterator[Pixels]:
    return _solved(item).frames()


def solution_picture(item: Item) -> Pixels:
    return _solved(item).last_picture()


def solution_text(item: Item) -> str:
    puzzle = MathPuzzle.model_validate(item.puzzle)
    return "\n".join([*puzzle.steps, answer_line(puzzle)]) + "\n"


def answer_line(puzzle: MathPuzzle) -> str:
    if can_write(puzzle.answer) and not any(c.isalpha() for c in puzzle.answer.replace("frac", "")):
        return f"Answer: {puzzle.unit}{puzzle.answer}"
    return rf"Answer: \({puzzle.answer}\)"


def _solved(item: Item) -> Stage:
    puzzle, board = MathPuzzle.model_validate(item.puzzle), board_of(item)
    lines = [*puzzle.steps, answer_line(puzzle)]
    pause = (FRAMES - 2 * _OPENING) // len(lines)
    for size in _SIZES:
        stage = Stage(board, Pen("dejavu", size), Dice(), pause=pause, now=_OPENING)
        try:
            for line in lines:
                if can_write(line):
                    stage.write(line)
                else:
                    stage.add_line([_typeset(line, board, size)])
        except (BoardFullError, TypesetError):
            continue
        stage.now = FRAMES
        return stage
    raise UsageError(f"the solution of item {item.id} does not fit its board")


def _typeset(line: str, board: Board, size: int) -> Stroke:
    left, top, right, bottom = board.work_box
    tall = line.replace(r"\(", r"\(\displaystyle ", 1)
    mask = rasterise(*fit(parse(tall), right - left - size, bottom - top, [size]))
    return Stroke(mask, 0, -len(mask))
