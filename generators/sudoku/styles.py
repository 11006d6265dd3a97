"""Other people's ways of drawing a Sudoku."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

from ...core.sudoku_grid import Box, box_of, cells_of
from ..dice import Dice
from ..lettering import BUILT_IN
from .boards import BLACK, BLUE, Board, Look
from .grids import make_puzzle
from .options import CLUE_COUNTS

_BOXES: Final = ((1, 3), (1, 3), (2, 2), (2, 2), (2, 2), (2, 3), (3, 2), (3, 3), (3, 3), (3, 3))
_CELLS: Final = {3: (90, 150), 4: (75, 125), 6: (54, 84), 9: (42, 60)}
"""In pixels, by size."""
_LEAST_DIGIT: Final = 21
"""Pixels tall, so that a digit is still plain once it is shrunk, squeezed and compressed."""
_ENTRY_INKS: Final = (BLACK, BLACK, BLUE, BLUE, (50, 130, 230), (200, 30, 30), (80, 80, 88))
_CAPTIONS: Final = ("SUDOKU", "Puzzle 27", "No. 1438", "Level 3", "Daily 9", "Fill the grid")


def thin(board: Board, dice: Dice) -> Look:
    """Every line alike. A 6x6 still shows its boxes, since they may lie either way."""
    width = dice.integer(1, 2)
    thick = width + 3 if board.size == 6 else width
    return replace(board.look, thin=width, thick=thick, outer=thick)


def grey(board: Board, dice: Dice) -> Look:
    light, dark = dice.integer(140, 185), dice.integer(70, 120)
    return replace(board.look, thin=2, thick=5, thin_ink=(light,) * 3, thick_ink=(dark,) * 3)


def thick_boxes(board: Board, dice: Dice) -> Look:
    width = max(6, round(board.look.cell * dice.uniform(0.07, 0.12)))
    return replace(board.look, thick=width, outer=width, digit=min(board.look.digit, 0.56))


def dark(board: Board, dice: Dice) -> Look:
    page = dice.choice([BLACK, (28, 30, 38), (15, 30, 60), (30, 62, 48)])
    return replace(
        board.look,
        paper=page,
        surround=page,
        thin_ink=dice.choice([(130, 135, 145), (225, 225, 225)]),
        thick_ink=(225, 225, 225),
        clue_ink=(245, 245, 245),
        entry_ink=dice.choice([(245, 245, 245), (120, 200, 255), (255, 220, 90)]),
    )


def black_frame(board: Board, dice: Dice) -> Look:
    """A white grid off-centre on black, into which its outer line merges."""
    left, top = dice.uniform(0.05, 0.55), dice.uniform(0.02, 0.08)
    look = _with_margins(board, left, top, 0.75 - left, 0.1 - top)
    return replace(look, surround=BLACK)


def shaded_boxes(board: Board, dice: Dice) -> Look:
    box = (1, 1) if 1 in board.box else board.box
    shaded = frozenset(cell for cell in cells_of(board.box) if sum(box_of(cell, box)) % 2)
    shade = dice.choice([(215, 215, 215), (205, 225, 245), (250, 232, 190)])
    return replace(board.look, shaded=shaded, shade=shade)


def shaded_blanks(board: Board, dice: Dice) -> Look:
    shade = dice.choice([(236, 236, 236), (215, 215, 215), (255, 246, 200)])
    return replace(board.look, shaded=frozenset(board.entries), shade=shade)


def small_digits(board: Board, dice: Dice) -> Look:
    cell = dice.integer(480, 620) // board.size
    board = replace(board, look=replace(board.look, cell=cell))
    board = replace(board, look=_with_margins(board, 0.06, 0.06, 0.06, 0.06))
    ink = dice.choice([(10, 10, 235), BLACK])
    digit = max(_LEAST_DIGIT / cell, dice.uniform(0.13, 0.22))
    look = shaded_blanks(board, dice) if dice.chance(0.5) else board.look
    return replace(thin(replace(board, look=look), dice), digit=digit, clue_ink=ink, entry_ink=ink)


def no_margin(board: Board, dice: Dice) -> Look:
    """Half of the outer line is cut off."""
    board = replace(board, look=replace(board.look, cell=board.look.cell // 2 * 2))
    return _with_margins(board, 0, 0, 0, 0)


def captioned(board: Board, dice: Dice) -> Look:
    span = board.size * board.look.cell
    if dice.chance(0.5):
        look = _with_margins(board, 0.08, 0.18, 0.08, 0.14)
        places = [(0.5, -0.09), (0.5, 1.07)]
    else:
        look = _with_margins(board, 0.06, 0.06, 0.55, 0.06)
        places = [(1.28, 0.15), (1.28, 0.3)]
    captions = tuple(
        (text, (look.left + x * span, look.top + y * span), round(em * span))
        for text, (x, y), em in zip(dice.shuffled(_CAPTIONS), places, (0.075, 0.05), strict=False)
    )
    return replace(look, captions=captions)


def photographed(board: Board, dice: Dice) -> Look:
    look, span = _with_margins(board, 0.22, 0.24, 0.22, 0.22), board.size * board.look.cell
    page, ink = dice.choice([(250, 248, 240), (238, 230, 210), (232, 235, 232)]), (35, 33, 36)
    title = dice.choice(_CAPTIONS), (look.left + span / 2, look.top - 0.06 * span), span // 16
    return replace(
        look,
        paper=page,
        surround=page,
        thin_ink=ink,
        thick_ink=ink,
        clue_ink=ink,
        entry_ink=dice.choice([(30, 50, 160), (60, 60, 68)]),
        by_hand=True,
        captions=(title,),
        photograph=dice.integer(1, 10**9),
    )


STYLES: Final[dict[str, Callable[[Board, Dice], Look]]] = {
    style.__name__: style
    for style in (
        thin,
        grey,
        thick_boxes,
        dark,
        black_frame,
        shaded_boxes,
        shaded_blanks,
        small_digits,
        no_margin,
        captioned,
        photographed,
    )
}


def foreign_board(
    style: str, seed: int, fonts: Sequence[str] = BUILT_IN, box: Box | None = None
) -> Board:
    dice = Dice("sudoku style", style, seed)
    box = box or dice.choice(_BOXES)
    size = box[0] * box[1]
    # Other benchmarks often leave only a blank or two.
    fewest = CLUE_COUNTS[size]["medium"][0]
    clues = make_puzzle(box, dice.integer(fewest, size * size - 1 - size // 4), dice)
    cell, line, font = dice.integer(*_CELLS[size]), dice.integer(1, 2), dice.choice(fonts)
    thick = line + dice.integer(3, 4)
    look = Look(
        (0, 0),
        0,
        0,
        cell,
        thin=line,
        thick=thick,
        outer=thick,
        digit=max(_LEAST_DIGIT / cell, dice.uniform(0.38, 0.66)),
        clue_font=font,
        entry_font=font if dice.chance(0.5) else dice.choice(fonts),
        entry_ink=dice.choice(_ENTRY_INKS),
        by_hand=dice.chance(0.35),
    )
    board = Board(clues, box, look, style)
    across, down = dice.choice([dice.uniform(0.05, 0.15), 0.35]), dice.uniform(0.05, 0.12)
    board = replace(board, look=_with_margins(board, across, down, across, down))
    return replace(board, look=STYLES[style](board, dice))


def _with_margins(board: Board, left: float, top: float, right: float, bottom: float) -> Look:
    """Margins are shares of the grid's side. The picture's sides come out even, for a codec."""
    span = board.size * board.look.cell
    size = 2 * round(span * (left + 1 + right) / 2), 2 * round(span * (top + 1 + bottom) / 2)
    return replace(board.look, size=size, left=int(left * span), top=int(top * span))
