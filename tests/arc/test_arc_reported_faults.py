"""Faults that users of other evaluators have reported, on our own items and through real files."""

import cv2
import numpy as np
import pytest
from arc_sketch import failed

import framegate
from framegate import testing
from framegate.core.media import write_clip, write_picture
from framegate.generators.arc import (
    ArcOptions,
    draw_puzzle,
    make_item,
    solution_frames,
    solution_picture,
    solution_text,
)
from framegate.generators.arc.attempts import attempt

ITEM = make_item(0, 0, ArcOptions(aspect="1:1"))


def verify_clip(folder, frames, item=ITEM, **encoding):
    write_clip(folder / "clip.mp4", frames, **encoding)
    return framegate.verify(folder / "clip.mp4", item=item)


def short_solution(item, step=24):
    return [*list(solution_frames(item))[::step], solution_picture(item)]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("answer_size", ["shown", "hidden"])
@pytest.mark.parametrize(("index", "aspect"), [(0, "1:1"), (1, "9:16"), (2, "16:9")])
def test_references_pass(index, aspect, answer_size, tmp_path):
    item = make_item(0, index, ArcOptions(aspect=aspect, answer_size=answer_size))
    write_picture(tmp_path / "still.jpg", solution_picture(item))
    (tmp_path / "answer.txt").write_text(solution_text(item), encoding="utf-8")
    clip = verify_clip(tmp_path, short_solution(item), item)
    others = [framegate.verify(tmp_path / name, item=item) for name in ("still.jpg", "answer.txt")]
    for verdict in (clip, *others):
        assert verdict.outcome == "pass", verdict.reason
        assert verdict.metrics["cell_accuracy"] == 1
    assert clip.metrics["stepwise"]


def test_bt601_and_bt709_give_the_same_reading(tmp_path):
    frames = [draw_puzzle(ITEM), solution_picture(ITEM)]
    old, new = (verify_clip(tmp_path, frames, colour=tag).reading for tag in ("bt601", "bt709"))
    assert old["answer"] == new["answer"] == ITEM.puzzle["test"]["output"]
    # Read with the wrong matrix, green and red would be 15 levels or more apart.
    gaps = np.subtract(*(list(reading["palette"].values()) for reading in (old, new)))
    assert np.abs(gaps).max() <= 6


def test_a_frozen_first_frame_fails(tmp_path):
    verdict = verify_clip(tmp_path, [draw_puzzle(ITEM)] * 6)
    assert (failed(verdict), verdict.score) == ({"answer_correct": 5}, 0)
    assert verdict.metrics["cell_accuracy"] == 0


@pytest.mark.parametrize("name", ["example_cell_one_frame", "wrong_cell"])
def test_each_gate_has_an_attempt_that_fails_it_alone(name, tmp_path):
    made = attempt(ITEM, name)
    verdict = verify_clip(tmp_path, made.frames())
    assert failed(verdict).keys() == {made.gate}
    assert verdict.gate(made.gate).place is not None


@pytest.mark.parametrize(("copies", "fps"), [(1, 8), (3, 8), (3, 60)])
def test_length_and_frame_rate_change_nothing(copies, fps, tmp_path):
    frames = [frame for frame in short_solution(ITEM) for _ in range(copies)]
    verdict = verify_clip(tmp_path, frames, fps=fps)
    assert (verdict.outcome, verdict.frames_checked) == ("pass", len(frames))
    assert verdict.metrics["stepwise"]


def test_the_one_bad_frame_of_a_variable_rate_clip_is_named(tmp_path):
    made = attempt(ITEM, "test_cell_one_frame")
    frames = list(made.frames())
    times = np.cumsum(np.random.default_rng(0).uniform(0.01, 0.4, len(frames)))
    assert failed(verify_clip(tmp_path, frames, timestamps=times)) == {made.gate: made.window[0]}


def test_a_clip_of_one_frame_is_judged_as_a_picture(tmp_path):
    verdict = verify_clip(tmp_path, [solution_picture(ITEM)])
    assert verdict.outcome == "pass"
    assert "stepwise" not in verdict.metrics


def test_a_strange_frame_is_not_taken_for_a_glimpse_of_the_puzzle():
    item = make_item(0, 0, ArcOptions(level="easy"))
    frames = [
        cv2.resize(rgb, None, fx=0.6, fy=0.6, interpolation=cv2.INTER_AREA)
        for rgb in list(solution_frames(item))[7::8]
    ]
    frames[10] = 255 - frames[10][::-1]
    gate = framegate.verify(frames, item=item).gate("puzzle_kept")
    assert (gate.passed, gate.frame) == (False, 10)


def test_a_small_cell_that_loses_its_chroma_is_paint_when_it_stands_clear_of_a_hand():
    case = testing.make_case(
        "arc", seed=0, number=2118131152, attempt="changed_beside_cover", distortions=["crop"]
    )
    assert testing.check(case).gate("puzzle_kept").frame == 8
