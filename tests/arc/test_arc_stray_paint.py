"""Paint that ignores the cells' borders, and decoration that is no paint."""

import cv2
import numpy as np
import pytest
from arc_sketch import ANSWER, Sketch, failed, mirror_task, with_hand

from framegate.core.arc import PALETTE, ArcPair

SKETCH = Sketch(mirror_task(shape=(8, 9)), pitch=20)
PUZZLE, SOLVED = SKETCH.puzzle(), SKETCH.solved()


def verify_between(frames):
    return SKETCH.verify([PUZZLE, *frames, PUZZLE, SOLVED])


def with_square(picture, corner, colour=PALETTE[6]):
    picture, (x, y) = picture.copy(), corner
    picture[y : y + SKETCH.pitch, x : x + SKETCH.pitch] = colour
    return picture


def off_lattice(pixels):
    return SKETCH.corner(2) + 2 * SKETCH.pitch + pixels


@pytest.mark.parametrize("pixels", [6, 10, 13])
def test_a_square_off_the_lattice_is_paint(pixels):
    frame = with_square(PUZZLE, off_lattice(pixels))
    assert failed(verify_between([frame] * 3)) == {"puzzle_kept": 1}


def test_such_a_square_in_one_frame_is_undecided():
    verdict = verify_between([with_square(PUZZLE, off_lattice(10))])
    assert verdict.gate("puzzle_kept").passed is None


def test_such_a_square_fails_a_still():
    assert failed(SKETCH.verify_still(with_square(SOLVED, off_lattice(10)))) == {"puzzle_kept": 0}


def test_an_answer_pasted_over_the_edge_of_an_example_fails():
    (x, y), (left, top), frame = SKETCH.corner(ANSWER), SKETCH.corner(2) - (12, 8), PUZZLE.copy()
    frame[top : top + 161, left : left + 181] = SOLVED[y : y + 161, x : x + 181]
    assert failed(verify_between([frame] * 3)) == {"puzzle_kept": 1}


def test_a_brush_stroke_across_an_example_fails():
    ends = SKETCH.centre(2, 2, -1), SKETCH.centre(2, 4, 5)
    frame = cv2.line(PUZZLE.copy(), *ends, PALETTE[3], 30)
    assert failed(verify_between([frame] * 3)) == {"puzzle_kept": 1}


def test_a_coloured_pointer_that_arrives_may_rest_but_not_stay():
    x, y = off_lattice(10)
    way = [with_square(PUZZLE, (left, y)) for left in (0, 15, x, x, x)]
    assert verify_between(way).outcome == "pass"
    assert "puzzle_kept" in failed(SKETCH.verify([PUZZLE, *way, with_square(SOLVED, (x, y))]))


def test_a_glove_that_is_suddenly_there_is_a_cover():
    frame = with_hand(PUZZLE, SKETCH.centre(2, 3, 3), PALETTE[6])
    assert verify_between([frame] * 3).outcome == "pass"


@pytest.mark.parametrize("cell", [(0, 9), (8, 0), (3, -1)], ids=str)
def test_one_cell_on_the_edge_of_the_answer_fails(cell):
    corner = SKETCH.corner(ANSWER) + np.multiply(cell[::-1], SKETCH.pitch)
    verdict = SKETCH.verify_still(with_square(SOLVED, corner, PALETTE[2]))
    assert verdict.reason == "the answer has cells beyond its grid"


def test_a_sleeve_that_rests_beside_the_answer_is_no_cell():
    still, (x, y) = SOLVED.copy(), SKETCH.corner(ANSWER)
    still[y + 162 :, x + 38 : x + 63] = PALETTE[1]
    verdict = SKETCH.verify([PUZZLE, still])
    assert verdict.outcome == "pass", verdict.reason


def test_a_colour_close_to_the_right_one_does_not_pass():
    ramp = tuple((40 + 4 * step, 20 + 24 * step, 140) for step in range(10))
    sketch = Sketch(mirror_task(colours=(2, 4, 6, 8)), pitch=24, palette=ramp)
    assert sketch.verify_still(sketch.solved()).outcome == "pass"
    wrong = sketch.key
    wrong[1, 1] += 1
    assert sketch.verify_still(sketch.solved(wrong)).outcome != "pass"


def test_the_wrong_task_file_is_suggested_as_a_cause():
    pair = ArcPair(input=np.eye(3, dtype=int).tolist(), output=np.eye(3, dtype=int).tolist())
    other = SKETCH.task.model_copy(update={"examples": (pair,), "test": pair})
    assert "--answer" in Sketch(other).verify([PUZZLE, SOLVED]).reason


def test_a_border_round_the_answer_is_no_part_of_it():
    corner = SKETCH.corner(ANSWER)
    still = cv2.rectangle(
        SOLVED.copy(), (corner - 5).tolist(), np.add(corner, (185, 165)).tolist(), PALETTE[3], 7
    )
    assert SKETCH.verify([PUZZLE, still]).outcome == "pass"


def highlighted(picture):
    picture, (x, y) = picture.copy(), SKETCH.corner(2)
    part = picture[y - 4 : y + 165, x - 4 : x + 185]
    part[:] = 0.75 * part + 0.25 * np.array((255, 255, 150))
    return picture


def test_a_highlight_changes_nothing_and_hides_nothing():
    assert verify_between([highlighted(PUZZLE)] * 2).outcome == "pass"
    changed = highlighted(SKETCH.altered(PUZZLE, 2, 3, 3))
    assert failed(verify_between([changed] * 2)) == {"puzzle_kept": 1}
