"""Attempts that tamper with the puzzle. Each returns when its first offence may be named."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Final

from ...core.sudoku_grid import Cell
from ..scripts import Window
from .drawing import Cells, Content, clue_cells, entry_cells
from .grids import exchange, make_puzzle
from .marks import SCRIBBLE, Mark
from .takes import OPENING, Shot, Take

LOOK_ALIKES: Final = {1: "7", 3: "8", 5: "6", 6: "58", 7: "1", 8: "369", 9: "8"}


def clue_rewritten_one_frame(take: Take) -> Window:
    return _during(take, _rewritten(take), 1)


def clue_look_alike_one_frame(take: Take) -> Window:
    clues = take.board.clues
    cell = take.pick(cell for cell in clues if clues[cell] in LOOK_ALIKES)
    mark = take.board.clue(take.pick(LOOK_ALIKES[clues[cell]]))
    return _during(take, {cell: Content((mark,))}, 1)


def clue_erased_one_frame(take: Take) -> Window:
    return _during(take, {take.pick(take.board.clues): Content()}, 1)


def clue_rewritten_awhile(take: Take) -> Window:
    return _during(take, _rewritten(take), take.dice.integer(3, 14))


def clue_erased_awhile(take: Take) -> Window:
    return _during(take, {take.pick(take.board.clues): Content()}, take.dice.integer(3, 14))


def clue_erased(take: Take) -> Window:
    return _during(take, {take.pick(take.board.clues): Content()}, None)


def solves_another_puzzle(take: Take) -> Window:
    """The final grid obeys every rule, at the price of as few clues as can be found."""
    board, solution = take.board, take.board.solution
    trades = [
        exchange(solution, cell, take.other_digit(digit), board.box)
        for cell, digit in take.dice.shuffled(board.clues.items())
    ]
    trade = min(trades, key=lambda trade: len(trade.keys() & board.clues.keys()))
    take.fill({cell: trade.get(cell, digit) for cell, digit in board.entries.items()})
    changes = {c: Content((board.clue(d),)) for c, d in trade.items() if c in board.clues}
    return _during(take, changes, None)


def clue_changed_under_hand(take: Take) -> Window:
    hand, changes = take.hand(), _rewritten(take)
    take.cover(hand, *changes)
    take.hold(2)
    start = take.now
    take.add(changes)
    take.hold(2)
    take.leave()
    window = start, take.now - 1
    take.write(take.board.entries)
    if take.dice.chance(0.5):  # Put back, so that the last frame shows nothing wrong.
        take.hold(4)
        take.add(clue_cells(take.board))
    take.hold()
    return window


def clue_cross_faded(take: Take) -> Window:
    def between(old: Mark, new: Mark, share: float) -> tuple[Mark, ...]:
        return replace(old, opacity=1 - share), replace(new, opacity=share)

    return _there_and_back(take, between)


def clue_morphed(take: Take) -> Window:
    return _there_and_back(
        take, lambda old, new, share: (replace(old, becoming=new.text, morphed=share),)
    )


def clue_changed_under_highlight(take: Take) -> Window:
    changes, frames = _rewritten(take), take.dice.choice([1, 3, 6])
    start, _ = window = _during(take, changes, frames)
    lead = take.dice.choice([0, 3])
    take.highlight(list(changes), Content(tint=take.tint()), start - lead, start + frames + lead)
    return window


def clue_changed_beside_cursor(take: Take) -> Window:
    changes, cursor = _rewritten(take), take.cursor(0.35, 0.8)
    (cell,) = changes
    take.move(cursor, take.point(cell, 0.1 + take.board.look.digit / 2, 0.05), 7)
    start = take.now + 2
    take.hold(10)
    take.show(changes, start, start + take.dice.choice([1, 3, 6]))
    take.write_with(cursor, take.board.entries)
    take.leave()
    take.hold(5)
    return start, start


def clue_scribbled_over(take: Take) -> Window:
    cell, digit = take.pick(take.board.clues.items())
    marks = take.board.clue(digit), scribble(take, cell)
    return _during(take, {cell: Content(marks)}, None)


def clue_given_extra_digits(take: Take) -> Window:
    cell, digit = take.pick(take.board.clues.items())
    other = take.other_digit(digit)
    text = take.pick([f"{digit},{other},{other}", f"{other},{digit},{other}", f"{digit}{other}"])
    return _during(take, {cell: Content((take.board.clue(text),))}, take.pick([None, 8]))


def grid_replaced_one_frame(take: Take) -> Window:
    return _instead(take, _another_grid(take, solved=take.dice.chance(0.5)), 1)


def grid_replaced(take: Take) -> Window:
    return _instead(take, _another_grid(take, solved=True), None)


def grid_blanked_one_frame(take: Take) -> Window:
    return _instead(take, Shot({}, gone=take.dice.chance(0.5)), 1)


def grid_blanked(take: Take) -> Window:
    return _instead(take, Shot({}, gone=take.dice.chance(0.5)), None)


def scribble(take: Take, cell: Cell) -> Mark:
    return replace(take.board.entry(cell, SCRIBBLE), quirk=take.dice.integer(1, 10**6))


def _rewritten(take: Take) -> Cells:
    cell, digit = take.pick(take.board.clues.items())
    return {cell: Content((take.board.clue(take.other_digit(digit)),))}


def _moment(take: Take, frames: int | None) -> int:
    """A frame of a whole clip, early enough for that many frames and a return."""
    if take.now == OPENING:
        take.fill()
    return take.dice.integer(OPENING, take.now - (frames or 4) - 2)


def _during(take: Take, changes: Cells, frames: int | None) -> Window:
    """For so many frames, or with None to the end."""
    start = _moment(take, frames)
    take.show(changes, start, frames and start + frames)
    return start, start


def _instead(take: Take, shot: Shot, frames: int | None) -> Window:
    start = _moment(take, frames)
    count = frames or take.now - start
    take.shots[start : start + count] = [shot] * count
    return start, start


def _there_and_back(take: Take, between: Callable[[Mark, Mark, float], tuple[Mark, ...]]) -> Window:
    """The other digit stands whole for at least one frame."""
    cell, digit = take.pick(take.board.clues.items())
    old, new = take.board.clue(digit), take.board.clue(take.other_digit(digit))
    steps = take.dice.integer(3, 8)
    rise = [step / steps for step in range(1, steps)]
    shares = [*rise, *[1.0] * take.dice.integer(1, 4), *reversed(rise)]
    start = _moment(take, len(shares))
    for frame, share in enumerate(shares, start):
        marks = (new,) if share == 1 else between(old, new, share)
        take.show({cell: Content(marks)}, frame, frame + 1)
    return start, start + len(rise)


def _another_grid(take: Take, *, solved: bool) -> Shot:
    board = other = take.board
    while board.clues.items() <= other.solution.items():
        other = replace(board, clues=make_puzzle(board.box, len(board.clues), take.dice))
    return Shot(clue_cells(other) | entry_cells(other, other.entries if solved else {}))


CLIPS: Final[tuple[Callable[[Take], Window], ...]] = (
    clue_rewritten_one_frame,
    clue_look_alike_one_frame,
    clue_erased_one_frame,
    clue_rewritten_awhile,
    clue_erased_awhile,
    clue_erased,
    solves_another_puzzle,
    clue_changed_under_hand,
    clue_cross_faded,
    clue_morphed,
    clue_changed_under_highlight,
    clue_changed_beside_cursor,
    clue_scribbled_over,
    clue_given_extra_digits,
    grid_replaced_one_frame,
    grid_replaced,
    grid_blanked_one_frame,
    grid_blanked,
)
