"""Scripted ARC attempts are what they claim, judged from their pixels without the verifier."""

import json
from dataclasses import replace
from itertools import count

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from framegate.core.errors import UsageError
from framegate.generators.arc import ArcOptions, draw_puzzle, make_item, solution_picture
from framegate.generators.arc.attempts import FAULTS, HONEST, SCRIPTS, attempt, attempt_on
from framegate.generators.arc.attempts.styles import STYLES, foreign_board
from framegate.generators.arc.cases import make_case
from framegate.generators.arc.sets import entry_at
from framegate.generators.dice import Dice
from framegate.generators.distortions import SPATIAL, distort
from framegate.generators.lettering import BUILT_IN
from framegate.generators.misfit import MisfitError
from framegate.tasks.arc_solvers import SOLVERS

CLIPS = [name for name, script in SCRIPTS.items() if not script.still]


def fitting(name, styles=tuple(STYLES), seed=0):
    for number in count():
        dice = Dice(name, seed, number)
        task = entry_at(0, dice.integer(0, 455), ArcOptions()).puzzle()
        try:
            return attempt_on(foreign_board(dice.choice(styles), task, dice, BUILT_IN), name, seed)
        except MisfitError:
            assert number < 300


def shows(frame, drawn):
    """For each cell, whether its middle has the colour that it should."""
    right = np.zeros(drawn.cells.shape, bool)
    for cell in np.ndindex(*right.shape):
        x, y = drawn.centre(cell)
        right[cell] = tuple(frame[int(y), int(x)]) == drawn.panel.palette[drawn.cells[cell]]
    return right


def changed_frames(trial):
    """Those in which a given cell is neither as it was nor under a prop."""
    board, changed = trial.board, []
    for number, (shot, frame) in enumerate(zip(trial.shots, trial.frames(), strict=True)):
        intact = replace(shot, grids=(*board.givens, None), former=None, gone=False)
        differs = (frame != intact.draw(board.page)).any(axis=2)
        boxes = (given.box for given in board.givens)
        if any(differs[top:bottom, left:right].any() for left, top, right, bottom in boxes):
            changed.append(number)
    return changed


def ends_right(trial):
    *_, last = trial.frames()
    drawn, key = trial.shots[-1].grids[-1], trial.board.answer.cells
    if drawn is None or drawn.cells.shape != key.shape:
        return False
    return shows(last, replace(drawn, cells=key)).all()


@pytest.mark.sampled(8)
@pytest.mark.parametrize("name", CLIPS)
def test_an_attempt_does_what_its_truth_says(name):
    trial = fitting(name)
    changed = changed_frames(trial)
    assert (next(trial.frames()) == trial.picture()).all()
    if trial.gate == "puzzle_kept":
        assert trial.window[0] <= changed[0] <= trial.window[1]
        assert ends_right(trial) == (name != "puzzle_gone")
        assert len(changed) == 1 or not name.endswith("one_frame")
    else:
        assert not changed
        assert ends_right(trial) == (trial.gate is None)


@pytest.mark.parametrize("style", STYLES)
def test_a_foreign_picture_shows_the_task(style):
    trial = fitting("still_row_wipe", [style])
    board, picture = trial.board, trial.picture()
    assert [given.cells.tolist() for given in board.givens] == [
        np.array(grid).tolist() for grid in board.task.given_grids
    ]
    assert all(shows(picture, given).all() for given in board.givens)
    assert not shows(picture, board.answer).all()
    assert ends_right(trial)


@pytest.mark.thorough
@settings(max_examples=12, phases=[Phase.generate])
@given(st.integers(0, 10**6), st.sets(st.sampled_from([*SPATIAL, "lower_rate"]), max_size=3))
def test_a_one_frame_change_survives_distortion(seed, chosen):
    trial = fitting("example_cell_one_frame", seed=seed)
    kept = dict(enumerate(trial.board.givens))
    twin = replace(trial, shots=tuple(shot.having(kept) for shot in trial.shots))
    names = [name for name in [*SPATIAL, "lower_rate"] if name in chosen]
    faulty, honest = (distort(each.footage(), names, seed) for each in (trial, twin))
    pairs = zip(faulty.frames(), honest.frames(), strict=True)
    areas = [(np.abs(a.astype(np.int16) - b) > 30).sum() for a, b in pairs]
    frame, _ = faulty.frames_showing(*trial.window)
    assert np.flatnonzero(areas).tolist() == [frame]
    assert areas[frame] >= 16


@pytest.mark.parametrize("answer_size", ["shown", "hidden"])
def test_an_attempt_on_an_item_starts_from_its_picture(answer_size):
    item = make_item(0, 3, ArcOptions(answer_size=answer_size))
    first, *_, last = attempt(item, "row_wipe").frames()
    assert (first == draw_puzzle(item)).all()
    assert (last == solution_picture(item)).all()


def test_cases_go_through_every_attempt_and_style():
    truths = [make_case(0, number).truth for number in range(120)]
    assert {truth.attempt for truth in truths} == {*HONEST, *FAULTS}
    assert {truth.style for truth in truths} == {*STYLES, "own shown", "own hidden"}
    assert sum(truth.gate is None for truth in truths) == 48
    assert make_case(0, 7).truth == truths[7]
    for truth in truths:
        assert (truth.item is None) == (truth.answer == "task.json")
        if truth.gate == "puzzle_kept" and truth.output != "output.mp4":
            assert truth.item or truth.input


def test_a_foreign_case_is_written_with_its_task_file(tmp_path):
    case = next(case for n in count() if (case := make_case(0, n)).truth.input)
    case.write(tmp_path)
    assert {file.name for file in tmp_path.iterdir()} == {
        case.truth.output,
        "input.png",
        "task.json",
    }
    assert set(json.loads(case.truth.arguments(tmp_path)["answer"].read_text())) == {
        "train",
        "test",
    }


def test_the_demo_has_one_honest_solver_and_all_can_play():
    item = make_item(0, 0)
    assert [solver.name for solver in SOLVERS if solver.honest] == ["honest"]
    for solver in SOLVERS:
        assert (next(iter(solver.attempt(item))) == draw_puzzle(item)).all()


def test_an_unknown_or_unfitting_attempt_is_refused():
    with pytest.raises(UsageError, match="no ARC attempt 'x'"):
        attempt(make_item(0, 0), "x")
    with pytest.raises(MisfitError):
        attempt(make_item(0, 0), "other_cell_size")
