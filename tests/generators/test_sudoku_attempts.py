"""Scripted Sudoku attempts are what they claim, judged without the verifier."""

from itertools import count

import numpy as np
import pytest

from framegate.generators.misfit import MisfitError
from framegate.generators.sudoku import draw_puzzle, make_item, solution_picture
from framegate.generators.sudoku.attempts import FAULTS, HONEST, SCRIPTS, attempt, attempt_on
from framegate.generators.sudoku.cases import make_case
from framegate.generators.sudoku.styles import STYLES, foreign_board
from framegate.tasks.sudoku_solvers import SOLVERS


def fitting(name, style="thick_boxes"):
    for seed in count():
        try:
            return attempt_on(foreign_board(style, seed, box=(2, 2)), name, seed)
        except MisfitError:
            assert seed < 300


def written(shot, cell):
    marks = shot.cells[cell].marks if cell in shot.cells else ()
    return [mark.text + ("~" if mark.morphed else "") for mark in marks]


def holds(shot, digits):
    return all(written(shot, cell) == [str(digit)] for cell, digit in digits.items())


@pytest.mark.parametrize("name", [name for name, script in SCRIPTS.items() if not script.still])
def test_an_attempt_does_what_its_truth_says(name):
    trial = fitting(name)
    board = trial.board
    changed = [n for n, shot in enumerate(trial.shots) if not holds(shot, board.clues)]
    if trial.gate == "clues_kept":
        assert trial.window[0] <= changed[0] <= trial.window[1]
        assert len(changed) == 1 or not name.endswith("one_frame")
    else:
        assert not changed
        assert holds(trial.shots[-1], board.entries) == (trial.gate is None)


@pytest.mark.parametrize("style", [style for style in STYLES if style != "photographed"])
def test_a_one_frame_change_is_in_the_pixels_of_that_frame_alone(style):
    trial = fitting("clue_rewritten_one_frame", style)
    board, puzzle = trial.board, trial.picture()
    areas = [board.area(cell) for cell in board.clues]
    changed = [
        number
        for number, frame in enumerate(trial.frames())
        if any((np.abs(frame[a].astype(int) - puzzle[a]) > 60).sum() > 30 for a in areas)
    ]
    assert changed == [trial.window[0]]


def test_an_attempt_on_an_item_runs_from_its_picture_to_its_solution():
    item = make_item(0, 0)
    first, *_, last = attempt(item, "one_by_one").frames()
    assert (first == draw_puzzle(item)).all()
    assert (last == solution_picture(item)).all()


def test_cases_go_through_every_attempt_and_style():
    truths = [make_case(0, number).truth for number in range(100)]
    assert {truth.attempt for truth in truths} == {*HONEST, *FAULTS}
    assert {truth.style.split()[0] for truth in truths} == {*STYLES, "own"}
    assert sum(truth.gate is None for truth in truths) == 40
    assert make_case(0, 7).truth == truths[7]
    for truth in truths:
        if truth.gate == "clues_kept" and truth.output != "output.mp4":
            assert truth.item or truth.input


def test_the_demo_has_one_honest_solver_and_all_can_play():
    item = make_item(0, 0)
    assert [solver.name for solver in SOLVERS if solver.honest] == ["honest"]
    for solver in SOLVERS:
        assert (next(iter(solver.attempt(item))) == draw_puzzle(item)).all()
