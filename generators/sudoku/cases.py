"""Numbered test cases: an attempt, in some style, distorted and encoded, with its truth."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from ...core.item import Item
from ..aspects import Aspect
from ..cases import ANY, QUALITIES, Case, Truth, Wish, attempt_in_turn
from ..dice import Dice
from ..distortions import distort
from ..lettering import BUILT_IN
from ..misfit import MisfitError
from .attempts import FAULTS, HONEST, SCRIPTS, Attempt, attempt_on
from .boards import BLACK, BLUE, Board, board_of
from .items import TASK, make_item
from .options import SudokuOptions
from .styles import STYLES, foreign_board

OWN_SHARE: Final = 0.2
"""Of cases that are our own items. They are 720p, so they cost the most."""
MOST_FRAMES: Final = 110
"""Before distortion. Longer attempts are drawn again, to keep a sweep quick."""
_ASPECTS: Final[tuple[Aspect, ...]] = ("1:1", "1:1", "1:1", "1:1", "16:9", "9:16")
GATES: Final = {name: SCRIPTS[name].gates[0] for name in FAULTS}


def make_case(seed: int, number: int, fonts: Sequence[str] = BUILT_IN, *, wish: Wish = ANY) -> Case:
    """Consecutive numbers go through every attempt. Nothing is rendered until it is written."""
    dice = Dice("sudoku case", seed, number)
    name = wish.attempt or attempt_in_turn(TASK, seed, number, HONEST, FAULTS)
    item, attempt = _fitting(name, dice, fonts, wish)
    board, names = attempt.board, wish.distortions_for(dice, still=attempt.still)
    if not _has_free_corner(board):
        names = tuple(name for name in names if name != "watermark")
    footage = distort(attempt.footage(), names, dice.integer(0, 10**9))
    suffix = dice.choice(["png", "jpg"]) if attempt.still else "mp4"
    given_input = item is None and (attempt.needs_input or dice.chance(0.5))
    truth = Truth(
        task=TASK,
        seed=seed,
        number=number,
        style=f"{board.style} {board.size}x{board.size}",
        attempt=attempt.name,
        distortions=names,
        gate=attempt.gate,
        alternatives=attempt.alternatives,
        window=footage.frames_showing(*attempt.window) if attempt.window else None,
        output=f"output.{suffix}",
        input="input.png" if given_input else None,
        item=item,
    )
    return Case(truth, footage, dice.choice(QUALITIES), attempt.picture)


def _fitting(
    name: str, dice: Dice, fonts: Sequence[str], wish: Wish
) -> tuple[Item | None, Attempt]:
    """Draw puzzles until the attempt fits one, moving on from a style in which it rarely does."""
    style, tries = "", wish.draws(name)
    while True:
        if next(tries) % 12 == 0:
            style = "own" if wish.is_own(dice, OWN_SHARE) else dice.choice(list(STYLES))
        seed = dice.integer(0, 10**9)
        if style == "own":
            item, board = _own(seed, dice, fonts, wish.item)
        else:
            item, board = None, foreign_board(style, seed, fonts)
        if "watermark" in (wish.distortions or ()) and not _has_free_corner(board):
            continue
        try:
            attempt = attempt_on(board, name, seed)
        except MisfitError:
            continue
        if wish.item or len(attempt.shots) <= MOST_FRAMES:
            return item, attempt


def _has_free_corner(board: Board) -> bool:
    """Without one, a watermark would be printed across a digit."""
    return board.style != "no_margin" or board.size <= 4


def _own(
    seed: int, dice: Dice, fonts: Sequence[str], given: Item | None
) -> tuple[Item | None, Board]:
    """The clues are the item's; the entries are in whatever lettering the solver brings."""
    size = dice.choice([None, None, None, None, 3, 6])
    item = given or make_item(
        seed, dice.integer(0, 5), SudokuOptions(size=size, aspect=dice.choice(_ASPECTS))
    )
    board = board_of(item)
    look = replace(
        board.look,
        entry_font=dice.choice(fonts),
        entry_ink=dice.choice([BLUE, BLUE, BLACK]),
        by_hand=dice.chance(0.35),
    )
    return item, replace(board, look=look)
