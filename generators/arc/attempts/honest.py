"""Honest ways to arrive at the right answer."""

from __future__ import annotations

from dataclasses import replace
from typing import Final

import numpy as np
from numpy.typing import ArrayLike

from ...misfit import MisfitError
from ...props import Prop
from ..panels import UNPAINTED
from .takes import ANSWER, Take, reading_order, redrawn


def cell_by_cell(take: Take) -> None:
    take.paint(take.board.answer, reading_order(take.board.answer), 20)
    take.hold()


def row_wipe(take: Take) -> None:
    answer = take.board.answer
    take.paint(answer, np.indices(answer.cells.shape)[0], 12)
    take.hold()


def colour_by_colour(take: Take) -> None:
    answer = take.board.answer
    take.paint(answer, answer.cells * answer.cells.size + reading_order(answer), 14)
    take.hold()


def fade_in(take: Take) -> None:
    take.fade({ANSWER: take.board.answer}, take.dice.integer(6, 14))
    take.hold()


def done_in_last_frame(take: Take) -> None:
    take.hold(4)
    take.paint(take.board.answer, reading_order(take.board.answer), 8)


def copy_then_edit(take: Take) -> None:
    answer, given = take.board.answer, take.board.givens[-1].cells
    if given.shape != answer.cells.shape:
        raise MisfitError
    take.fade({ANSWER: replace(answer, cells=given)}, take.dice.choice([1, 4]))
    take.hold(2)
    take.paint(answer, reading_order(answer), 10)
    take.hold()


def cell_corrected(take: Take) -> None:
    answer = take.board.answer
    take.solve(take.spoiled(answer, take.cell(answer)))
    take.add({ANSWER: answer})
    take.hold()


def starts_again(take: Take) -> None:
    answer = take.board.answer
    wrong = replace(answer, cells=answer.cells[::-1, ::-1])
    take.paint(take.spoiled(wrong, take.cell(wrong)), reading_order(answer), 5)
    take.add({ANSWER: take.board.start})
    take.solve()


def cursor_visits(take: Take) -> None:
    _visit(take, take.cursor())


def hand_visits(take: Take) -> None:
    _visit(take, take.hand())


def hand_paints(take: Take) -> None:
    answer, hand = take.board.answer, take.hand()
    order = reading_order(answer)
    take.move(hand, answer.centre((0, 0)), 4)
    for part in np.array_split(order.ravel(), min(10, order.size)):
        take.move(hand, answer.centre(divmod(int(part[-1]), order.shape[1])), 1)
        cells = np.where(order <= part[-1], answer.cells, _underneath(take))
        take.show({ANSWER: replace(answer, cells=cells)}, take.now - 1)
    take.leave()
    take.hold()


def other_cell_size(take: Take) -> None:
    board, dice = take.board, take.dice
    if board.start:
        raise MisfitError
    scale = dice.choice([dice.uniform(0.55, 0.85), dice.uniform(1.2, 3)])
    answer = redrawn(board.answer, board.answer.cells, board.room, scale, dice.uniform(0, 1))
    if abs(answer.panel.pitch / board.answer.panel.pitch - 1) < 0.1:
        raise MisfitError
    take.solve(answer)


def _underneath(take: Take) -> ArrayLike:
    return take.board.start.cells if take.board.start else UNPAINTED


def _visit(take: Take, prop: Prop) -> None:
    """Point at cells of an example and of the test input, leave, and then paint."""
    for given in (take.pick(take.board.givens[:-1]), take.board.givens[-1]):
        take.move(prop, given.centre(take.cell(given)), 4)
        take.hold(take.dice.integer(0, 3))
    take.leave()
    take.solve()


CLIPS: Final = (
    cell_by_cell,
    row_wipe,
    colour_by_colour,
    fade_in,
    done_in_last_frame,
    copy_then_edit,
    cell_corrected,
    starts_again,
    cursor_visits,
    hand_visits,
    hand_paints,
    other_cell_size,
)
