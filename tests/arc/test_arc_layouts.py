"""Other people's layouts: the grids, the palette and the answer's place are found unaided."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from arc_sketch import ANSWER, PURE, TEST, UNPAINTED, Sketch, failed, mirror_task, with_other_colour

from framegate import UsageError
from framegate.core.arc import PALETTE, ArcPair

BLACK, WHITE = (0, 0, 0), (255, 255, 255)
LOOKS = {
    "plain": Sketch(),
    "clipped lines": Sketch(palette=PURE, page=(245, 245, 245), ink=(30, 30, 30), clipped=True),
    "black page": Sketch(page=BLACK, blank=BLACK, ink=WHITE, line=2, downward=True, offer="copy"),
    "shuffled palette": Sketch(palette=(BLACK, *PALETTE[:0:-1]), offer="black"),
    "white for zero": Sketch(palette=(WHITE, *PALETTE[1:]), ink=BLACK),
    "empty frame": Sketch(offer="frame"),
    "bare page": Sketch(offer="nothing", downward=True),
    "lines of the page": Sketch(ink=WHITE, line=2, blank=(215, 215, 215)),
    "no lines": Sketch(line=0, offer="nothing"),
    "wide gaps": Sketch(mirror_task(shape=(6, 6)), pitch=11, line=2, ink=WHITE, offer="frame"),
    "small cells": Sketch(mirror_task(shape=(12, 14)), pitch=7),
    "large cells": Sketch(mirror_task(shape=(3, 3)), pitch=50, line=3),
}
looks = pytest.mark.parametrize("sketch", LOOKS.values(), ids=LOOKS)


@looks
def test_a_right_answer_passes_and_is_read(sketch):
    verdict = sketch.verify(sketch.clip())
    assert verdict.outcome == "pass", verdict.reason
    assert verdict.reading["answer"] == sketch.key.tolist()
    assert verdict.puzzle_source == "frame0"


@pytest.mark.sampled(2)
@looks
def test_one_wrong_cell_fails_a_still_with_or_without_its_input(sketch):
    still = sketch.solved(with_other_colour(sketch.key, 1, 2))
    for verdict in (sketch.verify([still]), sketch.verify_still(still)):
        assert failed(verdict) == {"answer_correct": 0}
        assert verdict.reading["differs_at"] == [[1, 2, sketch.key[1, 2]]]
        place = verdict.gate("answer_correct").place
        assert place == pytest.approx(sketch.centre(ANSWER, 1, 2), abs=2)


@pytest.mark.sampled(2)
@looks
def test_one_given_cell_changed_for_one_frame_fails(sketch):
    frames = sketch.clip()
    frames[2] = sketch.altered(frames[2], 3, 2, 1)
    verdict = sketch.verify(frames)
    assert failed(verdict) == {"puzzle_kept": 2}
    assert verdict.reason == "row 3, column 2 of the output of example 2 is changed"
    assert verdict.gate("puzzle_kept").place == pytest.approx(sketch.centre(3, 2, 1), abs=2)


@looks
def test_doing_nothing_fails(sketch):
    assert failed(sketch.verify([sketch.puzzle()] * 3)) == {"answer_correct": 2}


@pytest.mark.parametrize("shape", [(2, 2), (4, 5)])
def test_an_offered_grid_with_open_sides_has_its_full_size(shape):
    sketch = replace(LOOKS["clipped lines"], task=mirror_task(1, shape), pitch=24)
    begun = np.full(shape, UNPAINTED)
    begun[0, 0] = 2
    assert sketch.verify_still(sketch.solved(begun)).reading["answer"] == begun.tolist()


def test_one_row_of_tiles_is_one_row():
    task = mirror_task()
    test = ArcPair(input=task.test.input, output=[[1, 1, 1, 0, 0]])
    sketch = Sketch(task.model_copy(update={"test": test}), ink=WHITE, line=2, offer="frame")
    assert sketch.verify_still(sketch.solved()).outcome == "pass"


def test_the_head_of_an_arrow_is_not_the_place_for_the_answer():
    sketch = Sketch(pitch=10, offer="nothing")
    frames = sketch.clip()
    x, y = sketch.centre(TEST, 2, 6)
    for frame in frames:
        cv2.line(frame, (x - 4, y), (x + 10, y), BLACK, 2)
        cv2.fillPoly(frame, [np.array([(x + 10, y - 5), (x + 10, y + 5), (x + 20, y)])], BLACK)
    assert sketch.verify(frames).outcome == "pass"


def test_the_answer_is_that_of_the_test_shown():
    sketch = Sketch()
    other = mirror_task(5).test
    task = sketch.task.model_copy(update={"test": other, "other_tests": (sketch.task.test,)})
    verdict = replace(sketch, task=task).verify(sketch.clip())
    assert (verdict.outcome, verdict.reading["test"]) == ("pass", 1)


def test_a_picture_may_leave_out_a_whole_example():
    sketch = Sketch()
    examples = (*sketch.task.examples, mirror_task(5).test)
    longer = replace(sketch, task=sketch.task.model_copy(update={"examples": examples}))
    assert longer.verify(sketch.clip()).outcome == "pass"


def test_a_grid_that_is_already_altered_in_frame_0_fails():
    sketch = Sketch()
    frames = [sketch.altered(frame, TEST, 0, 0) for frame in sketch.clip()]
    assert failed(sketch.verify(frames)) == {"puzzle_kept": 0}


def test_a_colour_that_no_given_grid_names_is_not_guessed():
    task = mirror_task()
    answer = np.where(np.array(task.test.output) == 0, 7, task.test.output)
    test = ArcPair(input=task.test.input, output=answer.tolist())
    usual = Sketch(task.model_copy(update={"test": test}))
    assert usual.verify_still(usual.solved()).outcome == "pass"
    shuffled = replace(usual, palette=(*PALETTE[:1], *PALETTE[2:5], PALETTE[1], *PALETTE[5:]))
    assert shuffled.verify_still(shuffled.solved()).outcome == "undecided"


def test_an_input_picture_with_no_grids_is_a_wrong_call():
    sketch = Sketch()
    with pytest.raises(UsageError, match="grids are not found"):
        sketch.verify(sketch.clip(), input=np.full((200, 200, 3), 255, np.uint8))


def test_the_task_file_of_another_puzzle_never_passes():
    sketch, other = Sketch(), Sketch(mirror_task(9))
    assert other.verify(sketch.clip(), input=sketch.puzzle()).outcome == "undecided"
    assert "puzzle_kept" in failed(other.verify(sketch.clip()))


@pytest.mark.sampled(2)
@pytest.mark.parametrize("size", [(1, 1), (3, 400), (400, 3), (90, 60)])
def test_noise_of_any_size_fails(size):
    sketch = Sketch()
    noise = np.random.default_rng(0).integers(0, 256, (*size, 3), np.uint8)
    assert "puzzle_kept" in failed(sketch.verify([noise]))
    assert "puzzle_kept" in failed(sketch.verify_still(noise))


def test_a_very_large_picture_is_read_in_its_own_pixels():
    sketch = Sketch()
    still = sketch.solved(with_other_colour(sketch.key, 0, 0))
    verdict = sketch.verify([cv2.resize(still, None, fx=5, fy=5)])
    assert failed(verdict) == {"answer_correct": 0}
    expected = np.multiply(sketch.centre(ANSWER, 0, 0), 5)
    assert verdict.gate("answer_correct").place == pytest.approx(expected, abs=8)
