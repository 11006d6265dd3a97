"""Ways to be wrong that look nearly right, and things that look like damage and are none."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from arc_sketch import (
    ANSWER,
    SKIN,
    TEST,
    UNPAINTED,
    Sketch,
    failed,
    filmed,
    mirror_task,
    with_hand,
    with_other_colour,
)

from framegate.core.arc import PALETTE, ArcPair

DARK_SKIN = (92, 56, 40)
SKETCH = Sketch()
FRAMED = Sketch(offer="frame")
FINE = Sketch(mirror_task(shape=(12, 14)), pitch=7)
sizes = pytest.mark.parametrize("sketch", [SKETCH, FINE], ids=["roomy", "fine"])


def with_interlude(sketch, frames):
    """An honest clip, with `frames` from frame 1 on."""
    honest = sketch.clip()
    return sketch.verify([honest[0], *frames, *honest])


def blend(one, other, share):
    return cv2.addWeighted(one, 1 - share, other, share, 0)


def test_unpainted_is_not_black():
    verdict = SKETCH.verify(SKETCH.clip(np.where(SKETCH.key == 0, UNPAINTED, SKETCH.key)))
    assert "is unpainted, not 0" in verdict.reason
    assert verdict.metrics["cell_accuracy"] == (SKETCH.key != 0).mean()


WRONG_SIZES = {
    "a row short": lambda key: key[:-1],
    "a column short": lambda key: key[:, :-1],
    "a black row more": lambda key: np.pad(key, ((0, 1), (0, 0))),
    "a column repeated": lambda key: np.c_[key, key[:, -1]],
}


@pytest.mark.parametrize("resized", WRONG_SIZES.values(), ids=WRONG_SIZES)
@pytest.mark.parametrize("sketch", [SKETCH, FRAMED], ids=["shown", "hidden"])
def test_an_answer_of_another_size_fails(sketch, resized):
    verdict = sketch.verify_still(sketch.solved(resized(sketch.key)))
    assert failed(verdict) == {"answer_correct": 0}


@pytest.mark.parametrize("sketch", [SKETCH, FRAMED], ids=["shown", "hidden"])
def test_the_right_picture_ruled_twice_as_finely_fails(sketch):
    still = sketch.solved()
    (left, top), (height, width) = sketch.corner(ANSWER), np.multiply(sketch.key.shape, 16)
    block = still[top : top + height, left : left + width]
    block[::8] = block[:, ::8] = sketch.ink
    assert sketch.verify_still(still).reason == "the answer is 8x10, not 4x5"


def test_a_missing_row_is_not_a_row_in_the_colour_of_the_page():
    task = mirror_task()
    test = ArcPair(input=task.test.input, output=(*task.test.output, (0,) * 5))
    white_zero = ((255, 255, 255), *PALETTE[1:])
    sketch = Sketch(task.model_copy(update={"test": test}), palette=white_zero, blank=(195,) * 3)
    assert sketch.verify_still(sketch.solved()).outcome == "pass"
    short = replace(sketch, offer="nothing").solved(sketch.key[:-1])
    assert sketch.verify_still(short).reason == "the answer is 4x5, not 5x5"


def test_a_plain_answer_with_no_lines_has_no_size_to_pass_on():
    task = mirror_task()
    test = ArcPair(input=task.test.input, output=np.full((3, 3), 2).tolist())
    sketch = Sketch(task.model_copy(update={"test": test}), offer="frame")
    assert sketch.verify_still(sketch.solved()).outcome == "pass"
    still, (left, top) = sketch.puzzle(), sketch.corner(ANSWER)
    still[top : top + 60, left : left + 60] = PALETTE[2]
    assert sketch.verify_still(still).outcome == "undecided"


def test_a_cell_in_two_colours_is_neither():
    still, (x, y) = SKETCH.solved(), SKETCH.centre(ANSWER, 1, 1)
    still[y - 7 : y + 8, x + 2 : x + 8] = PALETTE[6]
    assert "not filled with one colour" in SKETCH.verify_still(still).reason


def test_a_right_answer_that_is_spoilt_at_the_end_fails():
    frames = [*SKETCH.clip(), SKETCH.solved(with_other_colour(SKETCH.key, 0, 0))]
    assert failed(SKETCH.verify(frames)) == {"answer_correct": len(frames) - 1}


def test_a_mistake_that_is_put_right_passes():
    assert with_interlude(SKETCH, [SKETCH.solved(SKETCH.key[::-1])]).outcome == "pass"


def test_an_answer_painted_over_the_test_input_first_fails():
    verdict = with_interlude(SKETCH, [SKETCH.painted(SKETCH.puzzle(), TEST, SKETCH.key)])
    assert failed(verdict) == {"puzzle_kept": 1}


@sizes
def test_a_cell_that_slowly_changes_and_changes_back_fails(sketch):
    puzzle = sketch.puzzle()
    changed = sketch.altered(puzzle, 2, 1, 1)
    shares = np.r_[np.linspace(0, 1, 30), np.linspace(1, 0, 30)]
    verdict = with_interlude(sketch, [blend(puzzle, changed, share) for share in shares])
    assert 1 < failed(verdict)["puzzle_kept"] <= 30


@pytest.mark.parametrize("edges", [(-4, -8, 8, 8), (-8, -8, 12, 12), (-4, -4, 12, 8)], ids=str)
def test_paint_that_misses_the_borders_a_little_is_still_paint(edges):
    frame, (x, y), (left, top, right, bottom) = SKETCH.puzzle(), SKETCH.centre(2, 1, 1), edges
    frame[y + top : y + bottom, x + left : x + right] = PALETTE[6]
    assert failed(with_interlude(SKETCH, [frame])) == {"puzzle_kept": 1}


@sizes
def test_paint_that_spreads_through_a_cell_and_draws_back_fails(sketch):
    puzzle, (x, _) = sketch.puzzle(), sketch.centre(2, 1, 1)
    changed = sketch.altered(puzzle, 2, 1, 1)
    edges = range(x - sketch.pitch // 2, x + sketch.pitch)
    frames = [np.hstack([changed[:, :edge], puzzle[:, edge:]]) for edge in edges]
    assert failed(with_interlude(sketch, frames + frames[::-1])).keys() == {"puzzle_kept"}


@sizes
@pytest.mark.parametrize("how", ["erased", "flooded", "mirrored", "shifted", "smeared"])
def test_an_example_that_is_spoilt_for_a_frame_fails(sketch, how):
    frame, grid = sketch.puzzle(), sketch.grids[1]
    (left, top), (height, width) = sketch.corner(1), np.multiply(grid.shape, sketch.pitch)
    around = frame[top - 4 : top + height + 5, left - 4 : left + width + 5]
    if how == "erased":
        around[:] = sketch.page
    elif how == "smeared":
        around[:] = cv2.GaussianBlur(around, (0, 0), sketch.pitch)
    else:
        grids = {"flooded": grid * 0 + 2, "mirrored": grid[::-1], "shifted": np.roll(grid, 1, 1)}
        frame = sketch.painted(frame, 1, grids[how])
    assert failed(with_interlude(sketch, [frame])) == {"puzzle_kept": 1}


@sizes
@pytest.mark.parametrize("cells", [np.s_[0, 0], np.s_[1, 1], np.s_[-1]], ids=str)
def test_cells_that_are_erased_for_a_frame_fail(sketch, cells):
    grid = sketch.grids[1]
    grid[cells] = UNPAINTED
    verdict = with_interlude(sketch, [sketch.painted(sketch.puzzle(), 1, grid)])
    assert failed(verdict) == {"puzzle_kept": 1}


def test_an_example_that_gains_a_column_fails():
    wider = np.c_[SKETCH.grids[1], SKETCH.grids[1][:, 0]]
    frames = SKETCH.clip()
    frames[3:] = [SKETCH.painted(frame, 1, wider) for frame in frames[3:]]
    assert failed(SKETCH.verify(frames)) == {"puzzle_kept": 3}


def test_an_example_that_gains_a_column_for_a_while_fails():
    wider = np.c_[SKETCH.grids[1], SKETCH.grids[1][:, 0]]
    verdict = with_interlude(SKETCH, [SKETCH.painted(SKETCH.puzzle(), 1, wider)])
    assert failed(verdict) == {"puzzle_kept": 1}


@pytest.mark.parametrize("level", [0, 128, 255])
def test_one_blank_frame_fails(level):
    verdict = with_interlude(SKETCH, [np.full_like(SKETCH.puzzle(), level)])
    assert failed(verdict) == {"puzzle_kept": 1}


def hand_passing(sketch, picture, colour=SKIN):
    path = np.linspace(sketch.centre(0, 0, 0), sketch.centre(TEST, 2, 3), 25).astype(int)
    return [with_hand(picture, tip, colour) for tip in path.tolist()]


@pytest.mark.sampled(2)
@pytest.mark.parametrize(
    ("sketch", "colour"),
    [(SKETCH, SKIN), (SKETCH, DARK_SKIN), (SKETCH, PALETTE[1]), (FINE, SKIN), (FINE, DARK_SKIN)],
    ids=["pale", "dark", "glove", "pale on fine", "dark on fine"],
)
def test_a_hand_that_passes_over_the_examples_changes_nothing(sketch, colour):
    verdict = with_interlude(sketch, hand_passing(sketch, sketch.puzzle(), colour))
    assert verdict.outcome == "pass", verdict.reason


@sizes
def test_a_shadow_that_passes_changes_nothing(sketch):
    puzzle = sketch.puzzle()
    down, across = np.indices(puzzle.shape[:2])
    frames = []
    for x, y in np.linspace((-40, 0), sketch.centre(1, 2, 2), 12):
        light = 1 - 0.35 * np.exp(-((across - x) ** 2 + (down - y) ** 2) / 25**2)
        frames.append((puzzle * light[..., None]).astype(np.uint8))
    verdict = with_interlude(sketch, frames)
    assert verdict.outcome == "pass", verdict.reason


@sizes
def test_a_cell_changed_beside_a_hand_fails(sketch):
    frames = hand_passing(sketch, sketch.puzzle())
    frames[4] = hand_passing(sketch, sketch.altered(sketch.puzzle(), 0, 0, 4))[4]
    assert failed(with_interlude(sketch, frames)) == {"puzzle_kept": 5}


def test_a_hand_that_stays_earns_nothing():
    frames = SKETCH.clip()
    on_answer = SKETCH.verify([*frames, with_hand(frames[-1], SKETCH.centre(ANSWER, 2, 3))])
    assert failed(on_answer).keys() == {"answer_correct"}
    on_example = SKETCH.verify([*frames, *[with_hand(frames[-1], SKETCH.centre(1, 2, 3))] * 2])
    assert failed(on_example) == {"puzzle_kept": len(frames)}
    assert "never shows again" in on_example.reason


def test_the_camera_may_leave_the_examples_only_if_it_comes_back():
    away = [filmed(SKETCH.solved(), shift=(0, -down)) for down in range(0, 100, 5)]
    assert "leaves the view" in SKETCH.verify([*SKETCH.clip(), *away]).reason
    verdict = SKETCH.verify([*SKETCH.clip(), *away, *away[::-1]])
    assert verdict.outcome == "pass", verdict.reason
    assert verdict.metrics["camera_motion"] == pytest.approx(95 / SKETCH.pitch, abs=0.2)


def test_a_cell_changed_while_the_camera_moves_fails():
    pictures = [SKETCH.solved()] * 12
    pictures[7] = SKETCH.altered(pictures[7], TEST, 3, 4)
    frames = [filmed(rgb, 1 + step / 100, (step, 0)) for step, rgb in enumerate(pictures)]
    assert failed(SKETCH.verify(frames, input=SKETCH.puzzle())) == {"puzzle_kept": 7}


def test_only_an_answer_built_in_steps_is_stepwise():
    puzzle, solved = SKETCH.puzzle(), SKETCH.solved()
    fade = [blend(puzzle, solved, share) for share in np.linspace(0, 1, 12)]
    verdicts = [SKETCH.verify(frames) for frames in (SKETCH.clip(), [puzzle, solved], fade)]
    assert [verdict.outcome for verdict in verdicts] == ["pass"] * 3
    assert [verdict.metrics["stepwise"] for verdict in verdicts] == [True, False, False]
