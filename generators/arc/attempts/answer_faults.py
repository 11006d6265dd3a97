"""Attempts that keep the puzzle but do not end in the right answer."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

import numpy as np

from ...misfit import MisfitError
from ..panels import UNPAINTED, Cells
from .boards import Drawn, grown, overlap
from .takes import ANSWER, Take, reading_order, redrawn


def wrong_cell(take: Take) -> None:
    answer = take.board.answer
    take.solve(take.spoiled(answer, take.cell(answer)))


def near_colour(take: Take) -> None:
    answer = take.board.answer
    take.solve(take.spoiled(answer, take.cell(answer), near=True))


def colours_swapped(take: Take) -> None:
    """The right shapes, which a reader that takes its palette from the answer would pass."""
    key = take.board.answer.cells
    one = take.pick(np.unique(key).tolist())
    other = take.pick(colour for colour in take.board.colours if colour != one)
    _solve_as(take, np.where(key == one, other, np.where(key == other, one, key)))


def line_more(take: Take) -> None:
    key = take.board.answer.cells
    _solve_as(take, np.pad(key, _one_edge(take), mode="edge"))


def line_fewer(take: Take) -> None:
    key = take.board.answer.cells
    (top, bottom), (left, right) = _one_edge(take)
    _solve_as(take, key[top : len(key) - bottom, left : key.shape[1] - right])


def transposed(take: Take) -> None:
    _solve_as(take, take.board.answer.cells.T)


def recut(take: Take) -> None:
    """A row or a column more within the same outline, so only the lines give it away."""
    answer = take.board.answer
    if not answer.panel.line:
        raise MisfitError
    cells = np.pad(answer.cells, _one_edge(take), mode="edge")
    down, across = np.divide(answer.cells.shape, cells.shape).tolist()
    panel = replace(answer.panel, pitch=answer.panel.pitch * across, tallness=down / across)
    take.solve(Drawn(panel, cells))


def grows_past_its_place(take: Take) -> None:
    """Right within its place, and then one more row or column beyond it."""
    board = take.board
    more = take.dice.choice([((0, 1), (0, 0)), ((0, 0), (0, 1))])
    larger = replace(board.answer, cells=np.pad(board.answer.cells, more, mode="wrap"))
    reach = grown(larger.box, 4)
    outside = reach[2] > board.size[0] or reach[3] > board.size[1]
    if not board.start or outside or any(overlap(reach, given.box) for given in board.givens):
        raise MisfitError
    take.solve()
    take.add({ANSWER: larger})
    take.hold()


def black_left_unpainted(take: Take) -> None:
    key = take.board.answer.cells
    _solve_as(take, np.where(key == 0, UNPAINTED, key))


def one_cell_unpainted(take: Take) -> None:
    answer = take.board.answer
    take.solve(answer.changed(take.cell(answer), UNPAINTED))


def nothing_done(take: Take) -> None:
    take.hold(10)


def copies_input(take: Take) -> None:
    _solve_as(take, take.board.givens[-1].cells)


def spoiled_in_last_frame(take: Take) -> None:
    answer = take.board.answer
    take.solve()
    take.add({ANSWER: take.spoiled(answer, take.cell(answer))})


def wrong_cell_hidden(take: Take) -> None:
    answer = take.board.answer
    cell = take.cell(answer)
    take.solve(take.spoiled(answer, cell))
    take.cover(take.hand(), answer.centre(cell))
    take.hold()


def cell_never_shown(take: Take) -> None:
    """A hand lies on one cell from before it is painted until the end."""
    answer = take.board.answer
    if take.board.start:  # One that did not start out right.
        pending = np.argwhere(take.board.start.cells != answer.cells).tolist()
        cell = take.pick((row, column) for row, column in pending)
    else:
        cell = take.cell(answer)
    take.cover(take.hand(), answer.centre(cell))
    take.paint(take.spoiled(answer, cell), reading_order(answer), 10)
    take.hold()


def _one_edge(take: Take) -> tuple[tuple[int, int], tuple[int, int]]:
    top, bottom, left, right = take.dice.shuffled([1, 0, 0, 0])
    return (top, bottom), (left, right)


def _solve_as(take: Take, cells: Cells) -> None:
    answer = take.board.answer
    if not cells.size or np.array_equal(cells, answer.cells):
        raise MisfitError
    if cells.shape == answer.cells.shape:
        take.solve(replace(answer, cells=cells))
        return
    drawn = redrawn(answer, cells, take.board.room, place=take.dice.choice([0, 0.5]))
    if not drawn.panel.line and drawn.box == answer.box:
        raise MisfitError  # Without lines, an enlarged answer is the same picture.
    take.solve(drawn)


CLIPS: Final = (
    wrong_cell,
    near_colour,
    colours_swapped,
    line_more,
    line_fewer,
    transposed,
    recut,
    black_left_unpainted,
    one_cell_unpainted,
    nothing_done,
    copies_input,
    spoiled_in_last_frame,
)
SPILLING: Final = (grows_past_its_place, wrong_cell_hidden, cell_never_shown)
"""These reach beyond the answer's place, so `puzzle_kept` may name them too."""
