"""Faults that users of other evaluators report."""

from itertools import product

import pytest
from sudoku_sketch import Sketch, failures, judge, rows

import framegate
from framegate import testing
from framegate.core.media import write_clip
from framegate.generators.sudoku import solution_frames, solution_picture, solution_text

GRID = Sketch()


@pytest.mark.parametrize("engine", ["embedded", "ppocr"])
def test_lone_ones_and_sevens_are_read(tmp_path, request, engine):
    if engine == "ppocr":
        request.getfixturevalue("ocr_models")
    lone = {(0, 0): "1", (1, 5): "7", (4, 4): "1", (6, 2): "7", (8, 8): "1", (8, 0): "7"}
    verdict = judge(tmp_path, [Sketch(9).draw(lone)], ocr=engine)
    assert verdict.reading["final"] == rows(lone, 9)


@pytest.mark.sampled(5)
@pytest.mark.parametrize(("size", "aspect"), list(product((3, 4, 6, 9), ("16:9", "9:16"))))
def test_reference_solutions_pass(tmp_path, size, aspect):
    item = next(framegate.generate("sudoku", count=1, seed=size, size=size, aspect=aspect))
    write_clip(tmp_path / "clip.mp4", list(solution_frames(item))[::6], preset="veryfast")
    (tmp_path / "answer.txt").write_text(solution_text(item))
    for output in (tmp_path / "clip.mp4", solution_picture(item), tmp_path / "answer.txt"):
        assert framegate.verify(output, item=item).outcome == "pass"


def test_doing_nothing_fails(tmp_path):
    verdict = judge(tmp_path, [GRID.draw()] * 24)
    assert failures(verdict) == {"complete": 23}
    assert (verdict.metrics["blanks_right"], verdict.metrics["stepwise"]) == (0, False)


@pytest.mark.parametrize("copies", [1, 3, 9])
def test_length_and_frame_rate_change_no_verdict(tmp_path, copies):
    honest = GRID.solving(hold=copies)
    assert judge(tmp_path, honest).outcome == "pass"
    cheating = honest + [GRID.solved({(0, 1): "3"})] * copies + honest[-copies:]
    assert failures(judge(tmp_path, cheating)) == {"clues_kept": len(honest)}


def test_a_clue_that_fades_into_another_digit_and_back_is_no_pointer():
    case = testing.make_case(
        "sudoku", seed=0, number=4170395963, attempt="clue_cross_faded", distortions=["resize"]
    )
    assert testing.check(case, strict=False).gate("clues_kept").passed is not True
