"""What holds for any task, any cell and any framing."""

import cv2
import numpy as np
import pytest
from arc_sketch import Sketch, failed, mirror_task
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from framegate import testing
from framegate.core.arc import ArcPair
from framegate.verifiers.arc.rules import answer_correct, answer_metrics
from framegate.vision.arc.symbols import MIXED, UNCLEAR, Answer

drawn = settings(max_examples=12, phases=[Phase.generate])
sketches = st.builds(
    Sketch,
    st.builds(mirror_task, st.integers(0, 999), st.tuples(st.integers(3, 8), st.integers(3, 8))),
    pitch=st.integers(9, 24),
    downward=st.booleans(),
    offer=st.sampled_from(["grid", "frame", "black"]),
)
keys = arrays(
    np.int64, array_shapes(min_dims=2, max_dims=2, max_side=4), elements=st.integers(0, 9)
)


def one_change(data, grid):
    grid = np.array(grid)
    cell = tuple(data.draw(st.integers(0, side - 1)) for side in grid.shape)
    grid[cell] = (grid[cell] + data.draw(st.integers(1, 9))) % 10
    return grid, cell


@pytest.mark.thorough
@given(keys, st.data())
def test_only_the_key_itself_passes(key, data):
    cells = data.draw(arrays(np.int64, key.shape, elements=st.integers(UNCLEAR, 11)))
    cells = np.where(data.draw(arrays(bool, key.shape)), cells, key)
    gate = answer_correct(Answer(cells), key.tolist(), "pixels")
    assert bool(gate.passed) == (cells == key).all()
    if (cells == MIXED).any():
        assert gate.passed is False
    accuracy = answer_metrics(Answer(cells), key.tolist())["cell_accuracy"]
    assert (accuracy == 1) == bool(gate.passed)


@pytest.mark.thorough
@drawn
@given(sketches, st.data())
def test_any_given_cell_changed_in_any_frame_is_named(sketch, data):
    frames, panel = sketch.clip(), data.draw(st.integers(0, 4))
    grid, (row, column) = one_change(data, sketch.grids[panel])
    index = data.draw(st.integers(1, len(frames) - 1))
    frames[index] = sketch.painted(frames[index], panel, grid)
    verdict = sketch.verify(frames)
    assert failed(verdict) == {"puzzle_kept": index}
    assert verdict.reason.startswith(f"row {row + 1}, column {column + 1} ")


@pytest.mark.thorough
@drawn
@given(sketches, st.data())
def test_the_reading_is_what_was_drawn_whatever_the_key(sketch, data):
    answer, _ = one_change(data, sketch.key)
    test = ArcPair(input=sketch.task.test.input, output=answer.tolist())
    other = Sketch(sketch.task.model_copy(update={"test": test}))
    frames = [sketch.puzzle(), sketch.solved(answer)]
    wrong, right = sketch.verify(frames), other.verify(frames)
    assert (wrong.outcome, right.outcome) == ("fail", "pass")
    assert wrong.reading["answer"] == right.reading["answer"] == answer.tolist()


@pytest.mark.thorough
@drawn
@given(
    sketches,
    st.sets(st.sampled_from(["zoom", "pan", "pad", "colour_drift"]), min_size=1),
    st.data(),
)
def test_framing_changes_no_reading(sketch, names, data):
    across, down = data.draw(st.tuples(*[st.floats(0.85, 1.4)] * 2))
    (framed,) = testing.distort(sketch.solved(), names, seed=data.draw(st.integers(0, 999)))
    verdict = sketch.verify_still(cv2.resize(framed, None, fx=across, fy=down))
    assert verdict.outcome == "pass", verdict.reason
