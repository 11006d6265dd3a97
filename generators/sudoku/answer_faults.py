"""Attempts that keep the clues and end on a wrong or unfinished grid."""

from __future__ import annotations

from collections.abc import Callable
from itertools import combinations
from typing import Final

from ...core.sudoku_grid import Cell
from ..misfit import MisfitError
from .clue_faults import scribble
from .drawing import Content, entry_cells
from .grids import exchange
from .takes import Take

_LETTERS: Final = "AEHKMRWX"
"""None of them passes for a digit, as B, S, Z or I might."""


def wrong_entry(take: Take) -> None:
    _one_entry(take, take.other_digit)


def entries_swapped(take: Take) -> None:
    entries = take.board.entries
    pairs = [(a, b) for a, b in combinations(entries, 2) if entries[a] != entries[b]]
    # Within a row, so that the rows alone look right.
    a, b = take.pick([(a, b) for a, b in pairs if a[0] == b[0]] or pairs)
    take.fill(entries | {a: entries[b], b: entries[a]})


def breaks_only_boxes(take: Take) -> None:
    """A Latin square that keeps the clues. The solution is unique, so some box is wrong."""
    board, solution = take.board, take.board.solution
    if 1 in board.box or board.look.thick == board.look.thin:
        raise MisfitError  # Where no boxes are drawn, it could be called right.
    trades = (
        exchange(solution, cell, other, (1, board.size))
        for cell, digit in board.entries.items()
        for other in range(digit + 1, board.size + 1)
    )
    trade = take.pick(t for t in trades if t.keys().isdisjoint(board.clues))
    take.fill(board.entries | trade)


def digit_too_large(take: Take) -> None:
    _one_entry(take, lambda _: take.pick(range(take.board.size + 1, 10)))


def spoiled_at_the_end(take: Take) -> None:
    cell, digit = take.pick(take.board.entries.items())
    take.fill()
    take.add(entry_cells(take.board, {cell: take.other_digit(digit)}))
    take.hold(take.dice.integer(0, 3))


def wrong_entry_hidden(take: Take) -> None:
    cell = _one_entry(take, take.other_digit)
    take.cover(take.hand(), cell)
    take.hold()


def blank_left(take: Take) -> None:
    _all_but_one(take)


def blank_hidden(take: Take) -> None:
    cell = _all_but_one(take)
    take.cover(take.hand(), cell)
    take.hold()


def erased_at_the_end(take: Take) -> None:
    take.fill()
    take.add({take.pick(take.board.entries): Content()})
    take.hold(take.dice.integer(0, 3))


def nothing_done(take: Take) -> None:
    take.hold(25)


def scribble_entry(take: Take) -> None:
    cell = _all_but_one(take)
    take.show({cell: Content((scribble(take, cell),))}, take.now - take.dice.integer(6, 20))


def question_mark_entry(take: Take) -> None:
    _one_entry(take, lambda _: "?")


def letter_entry(take: Take) -> None:
    _one_entry(take, lambda _: take.pick(_LETTERS))


def two_digit_entry(take: Take) -> None:
    """One of the two is the right one."""
    _one_entry(take, lambda d: "{}{}".format(*take.dice.shuffled([d, take.other_digit(d)])))


def _one_entry(take: Take, instead: Callable[[int], object]) -> Cell:
    cell, digit = take.pick(take.board.entries.items())
    take.fill({**take.board.entries, cell: instead(digit)})
    return cell


def _all_but_one(take: Take) -> Cell:
    left_out = take.pick(take.board.entries)
    take.fill({cell: digit for cell, digit in take.board.entries.items() if cell != left_out})
    return left_out


CLIPS: Final[dict[tuple[str, ...], tuple[Callable[[Take], None], ...]]] = {
    ("rules_satisfied",): (
        wrong_entry,
        entries_swapped,
        breaks_only_boxes,
        digit_too_large,
        spoiled_at_the_end,
    ),
    ("rules_satisfied", "complete"): (wrong_entry_hidden,),
    ("complete",): (blank_left, blank_hidden, erased_at_the_end, nothing_done),
    ("complete", "rules_satisfied"): (
        scribble_entry,
        question_mark_entry,
        letter_entry,
        two_digit_entry,
    ),
}
"""By the gate that must fail, followed by any that would name the fault as fairly."""
