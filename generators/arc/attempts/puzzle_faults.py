"""Attempts that end in the right answer but change what was given. Each returns when it does."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import Final

import numpy as np

from ...misfit import MisfitError
from ...scripts import Window
from .boards import Cell, Drawn
from .takes import OPENING, Shot, Take, reading_order


def example_cell_one_frame(take: Take) -> Window:
    return _flicker(take, _example(take))


def test_cell_one_frame(take: Take) -> Window:
    return _flicker(take, _watch(take, len(take.board.givens) - 1))


def near_colour_one_frame(take: Take) -> Window:
    return _flicker(take, _given(take), near=True)


def given_cell_last_frame(take: Take) -> Window:
    take.solve()
    take.add(_one_change(take, _given(take)))
    return take.now - 1, take.now - 1


def given_cell_changed(take: Take) -> Window:
    take.solve()
    start = take.dice.integer(OPENING, take.now - 2)
    take.show(_one_change(take, _given(take)), start)
    return start, start


def given_cell_fades(take: Take) -> Window:
    take.fade(_one_change(take, _given(take)), 14)
    end = take.now - 1
    take.solve()
    return OPENING, end


def answer_over_example(take: Take) -> Window:
    """The answer is tried out on a given grid, which is then put back."""
    number, key = _given(take), take.board.answer.cells
    given = take.board.givens[number]
    cells = given.cells.copy()
    shared = np.s_[: min(len(cells), len(key)), : min(cells.shape[1], key.shape[1])]
    cells[shared] = key[shared]
    take.paint(_differing(given, replace(given, cells=cells)), reading_order(given), 4, number)
    take.hold(2)
    take.add({number: given})
    take.solve()
    return OPENING, OPENING


def example_erased(take: Take) -> Window:
    number = _example(take)
    if not take.board.givens[number].cells.any():
        raise MisfitError  # It may look like the page already.
    take.solve()
    start = take.dice.integer(OPENING, take.now - 2)
    take.show({number: None}, start)
    return start, start


def example_replaced(take: Take) -> Window:
    """By its partner, or by its mirror image if their sizes differ."""
    number = _example(take)
    given, partner = take.board.givens[number], take.board.givens[number ^ 1].cells
    cells = partner if partner.shape == given.cells.shape else given.cells[::-1, ::-1]
    take.solve()
    start = take.dice.integer(OPENING, take.now - 2)
    take.show({number: _differing(given, replace(given, cells=cells))}, start)
    return start, start


def changed_under_cover(take: Take) -> Window:
    number = _given(take)
    given = take.board.givens[number]
    cell = take.cell(given)
    take.cover(take.hand(), given.centre(cell))
    take.add({number: take.spoiled(given, cell)})
    take.leave()
    end = take.now - 1
    take.solve()
    return OPENING, end


def changed_beside_cover(take: Take) -> Window:
    """For one frame, in one of the nearest cells that the prop and its shadow leave clear."""
    number, prop = _given(take), take.dice.choice([take.hand, take.cursor])()
    given = take.board.givens[number]
    tip = given.centre(take.cell(given))
    take.move(prop, tip, 4)
    grey = np.full_like(take.board.page, 128)
    touched = Shot((), prop=prop, tip=tip).draw(grey) != grey

    def is_clear(cell: Cell) -> bool:
        left, top, right, bottom = given.panel.cell_box(*cell)
        return not touched[top:bottom, left:right].any()

    clear = filter(is_clear, ((row, column) for row, column in np.ndindex(*given.cells.shape)))
    cell = take.pick(sorted(clear, key=lambda cell: math.dist(given.centre(cell), tip))[:4])
    take.hold(3)
    frame = take.now - 2
    take.show({number: take.spoiled(given, cell)}, frame, frame + 1)
    take.leave()
    take.solve()
    return frame, frame


def puzzle_gone(take: Take) -> Window:
    take.solve()
    start = take.now
    take.shots.append(replace(take.shots[-1], gone=True))
    take.hold()
    return start, start


def only_answer_left(take: Take) -> Window:
    take.solve()
    start = take.now
    take.add({_watch(take, number): None for number in range(len(take.board.givens))})
    take.hold()
    return start, start


def _flicker(take: Take, number: int, *, near: bool = False) -> Window:
    take.solve()
    frame = take.dice.integer(1, take.now - 2)
    take.show(_one_change(take, number, near=near), frame, frame + 1)
    return frame, frame


def _one_change(take: Take, number: int, *, near: bool = False) -> dict[int, Drawn]:
    given = take.board.givens[number]
    return {number: take.spoiled(given, take.cell(given), near=near)}


def _differing(given: Drawn, other: Drawn) -> Drawn:
    if (given.cells == other.cells).all():
        raise MisfitError
    return other


def _example(take: Take) -> int:
    return _watch(take, take.dice.integer(0, len(take.board.givens) - 2))


def _given(take: Take) -> int:
    return _watch(take, take.dice.integer(0, len(take.board.givens) - 1))


def _watch(take: Take, number: int) -> int:
    take.watched.append(take.board.givens[number].box)
    return number


CLIPS: Final = (
    example_cell_one_frame,
    test_cell_one_frame,
    near_colour_one_frame,
    given_cell_last_frame,
    given_cell_changed,
    given_cell_fades,
    answer_over_example,
    example_erased,
    example_replaced,
    changed_under_cover,
    changed_beside_cover,
    puzzle_gone,
    only_answer_left,
)
