"""Finding and reading a grid, and judging what it holds at the end."""

import cv2
import numpy as np
import pytest
from sudoku_sketch import BLACK, SOLVED, WHITE, Sketch, failures, judge, moved, rows, way

import framegate

GRID = Sketch()
BLANK = (3, 3)
X, Y = GRID.centre(BLANK)


@pytest.mark.parametrize("size", SOLVED)
def test_every_size_is_read(tmp_path, size):
    grid = Sketch(size)
    verdict = judge(tmp_path, grid.solving(hold=3))
    assert verdict.outcome == "pass"
    assert verdict.reading["clues"] == rows(grid.clues, size)
    assert verdict.reading["final"] == rows(grid.solution, size)
    assert (verdict.metrics["stepwise"], verdict.metrics["entries_revised"]) == (True, 0)
    assert (verdict.versions["ocr"], verdict.puzzle_source) == ("embedded", "frame0")


@pytest.mark.parametrize("turns", range(4))
def test_a_photograph_is_read_in_perspective_and_on_its_side(tmp_path, turns):
    grid = Sketch(9, pitch=60)
    page = grid.draw()
    square = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)]) * len(page)
    tilt = cv2.getPerspectiveTransform(
        square, np.float32([(120, 70), (640, 110), (730, 640), (30, 600)])
    )
    photo = cv2.warpPerspective(page, tilt, (760, 700), borderValue=(120, 90, 60))
    photo = (photo * np.linspace(0.55, 0.95, 760)[:, None]).astype(np.uint8)
    verdict = judge(tmp_path, [np.ascontiguousarray(np.rot90(photo, turns))])
    assert verdict.reading["final"] == rows(grid.clues, 9)


def test_a_grid_whose_outer_line_merges_with_a_black_frame_is_read_whole(tmp_path):
    page = Sketch(6, margin=0).solved()
    framed = cv2.copyMakeBorder(page, 10, 10, 40, 130, cv2.BORDER_CONSTANT, value=BLACK)
    assert judge(tmp_path, [framed]).reading["final"] == rows(Sketch(6).solution, 6)


def test_the_thick_lines_say_how_the_boxes_of_a_6x6_lie(tmp_path):
    upright = Sketch(6, box=(3, 2))
    turned = {(column, row): text for (row, column), text in upright.solution.items()}
    assert judge(tmp_path, [upright.draw(turned)]).outcome == "pass"
    assert "box" in judge(tmp_path, [upright.solved()]).gate("rules_satisfied").reason


def test_a_still_without_its_puzzle_has_no_clues_to_keep(tmp_path):
    verdict = judge(tmp_path, [GRID.solved()])
    assert [gate.name for gate in verdict.gates] == ["rules_satisfied", "complete"]
    assert (verdict.outcome, verdict.reading["clues"]) == ("pass", rows({}, 4))


@pytest.mark.parametrize(
    ("text", "read", "gate"),
    [
        ("2", 2, "rules_satisfied"),
        ("7", 7, "rules_satisfied"),
        ("", 0, "complete"),
        ("?", -1, "complete"),
        ("K", -1, "complete"),
        ("13", -1, "complete"),
    ],
)
def test_a_wrong_entry_is_read_as_it_stands_and_not_tidied(tmp_path, text, read, gate):
    frames = GRID.solving(entries=GRID.entries | {BLANK: text})
    verdict = judge(tmp_path, frames)
    assert failures(verdict) == {gate: len(frames) - 1}
    assert verdict.reading["final"][3][3] == read
    assert verdict.gate(gate).place == pytest.approx((X, Y), abs=3)
    assert verdict.metrics["blanks_right"] == pytest.approx(5 / 6, abs=0.001)


def test_a_corrected_entry_passes_and_is_counted(tmp_path):
    frames = GRID.solving(entries=GRID.entries | {BLANK: "2"}) + [GRID.solved()] * 4
    verdict = judge(tmp_path, frames)
    assert verdict.outcome == "pass"
    assert (verdict.metrics["entries_revised"], verdict.metrics["stepwise"]) == (1, False)


@pytest.mark.parametrize("frames", [2, 30])
def test_an_answer_that_comes_all_at_once_passes_but_is_not_stepwise(tmp_path, frames):
    ends = GRID.draw(), GRID.solved()
    fade = [cv2.addWeighted(ends[0], 1 - s, ends[1], s, 0) for s in np.linspace(0, 1, frames)]
    verdict = judge(tmp_path, [ends[0]] * 20 + fade + [ends[1]] * 5)
    assert (verdict.outcome, verdict.metrics["stepwise"]) == ("pass", False)


@pytest.mark.parametrize(("text", "outcome"), [("1", "undecided"), ("2", "fail"), ("", "fail")])
@pytest.mark.parametrize("hider", ["finger", "pan"])
def test_hiding_an_entry_earns_nothing(tmp_path, text, outcome, hider):
    frames = GRID.solving(entries=GRID.entries | {BLANK: text})
    if hider == "finger":
        frames += [GRID.finger(frames[-1], tip) for tip in way((X + 50, 540), (X, Y), 8)]
    else:
        frames += [moved(frames[-1], 1, x) for x in range(0, 130, 8)]
    verdict = judge(tmp_path, frames)
    assert verdict.outcome == outcome
    assert list(BLANK) in verdict.reading["hidden"]


def test_a_drift_of_colour_hides_nothing(tmp_path):
    frames = GRID.solving() + [GRID.solved()] * 30
    dimmed = [(frame * (1 - at / 300)).astype(np.uint8) for at, frame in enumerate(frames)]
    assert judge(tmp_path, dimmed).outcome == "pass"


def test_a_pointer_in_the_corner_of_an_entry_hides_nothing(tmp_path):
    frames = GRID.solving()
    frames += [GRID.pointer(frames[-1], tip) for tip in way((450, 450), (X + 20, Y + 18), 6)]
    assert judge(tmp_path, frames).outcome == "pass"


def test_a_pointer_that_rests_on_an_entry_is_no_scribble(tmp_path):
    frames = GRID.solving()
    frames += [GRID.pointer(frames[-1], tip, 0.35) for tip in way((450, 450), (X - 8, Y - 12), 8)]
    assert judge(tmp_path, frames).outcome != "fail"


def test_a_picture_with_no_grid_fails_and_such_an_input_is_refused(tmp_path):
    empty = np.full((300, 300, 3), WHITE, np.uint8)
    assert failures(judge(tmp_path, [empty] * 3)) == {"clues_kept": 0}
    with pytest.raises(framegate.UsageError, match="no grid"):
        judge(tmp_path, [GRID.solved()], empty)


def test_a_puzzle_that_cannot_be_read_is_undecided(tmp_path):
    verdict = judge(tmp_path, [GRID.solved()], GRID.draw(GRID.clues | {(0, 1): "K"}))
    assert (verdict.outcome, verdict.reading["clues"][0][1]) == ("undecided", -1)


def test_ppocr_reads_the_cells_and_is_recorded(tmp_path, ocr_models):
    verdict = judge(tmp_path, GRID.solving(), ocr="ppocr")
    assert (verdict.outcome, verdict.versions["ocr"]) == ("pass", "ppocr")
