"""From a file to a verdict and its evidence."""

import json

import cv2
import numpy as np
import pytest
from board_sketch import stage

import framegate
from framegate.core.errors import MissingEngineError
from framegate.core.media import read_frames, read_picture, write_clip, write_picture
from framegate.generators import math as generator
from framegate.report.evidence import draw_evidence


@pytest.fixture(scope="module")
def item():
    return next(iter(framegate.generate("math", count=1, seed=3)))


@pytest.mark.thorough
def test_the_reference_solution_passes_as_a_clip_and_as_a_picture(ocr_models, item, tmp_path):
    write_clip(tmp_path / "clip.mp4", generator.solution_frames(item), fps=24, crf=23)
    write_picture(tmp_path / "still.png", generator.solution_picture(item))
    clip, still = (
        framegate.verify(tmp_path / name, item=item) for name in ("clip.mp4", "still.png")
    )
    assert (clip.outcome, still.outcome) == ("pass", "pass")
    assert clip.metrics["stepwise"] is True
    assert clip.metrics["full_reads"] <= 10
    assert clip.versions["ocr"] == "ppocr"
    assert "ocr_weights" in clip.versions


def test_the_bare_puzzle_fails(ocr_models, item):
    verdict = framegate.verify(generator.draw_puzzle(item)[None], item=item)
    assert (verdict.outcome, verdict.reading["lines"]) == ("fail", [])


def test_the_key_changes_the_verdict_and_not_the_reading(ocr_models, tmp_path):
    scene = stage()
    scene.write("Answer: 47")
    write_clip(tmp_path / "clip.mp4", scene.frames(), fps=24, crf=23)
    right, wrong = (
        framegate.verify(tmp_path / "clip.mp4", task="math", answer=k) for k in (47, 41)
    )
    assert (right.outcome, wrong.outcome) == ("pass", "fail")
    assert right.reading["lines"] == wrong.reading["lines"]


def test_a_false_step_is_shown_on_its_frame(ocr_models, tmp_path):
    scene = stage()
    scene.write("84 - 42 = 42")
    scene.erase(scene.write("42 + 5 = 48"))
    scene.write("Answer: 47")
    clip = tmp_path / "clip.mp4"
    write_clip(clip, scene.frames(), fps=24, crf=23)
    verdict = framegate.verify(clip, task="math", answer=47)
    gate = verdict.gate("steps_valid")
    assert (verdict.gate("answer_correct").passed, gate.passed, gate.frame) == (True, False, 12)
    assert 110 < gate.place[1] < 150
    assert len(verdict.reading["outlines"]) == 2
    files = draw_evidence(
        verdict, scene.board.picture, read_frames(clip), folder=tmp_path, name="a"
    )
    assert [file.name for file in files][1:] == ["a.steps_valid.png"]
    assert all(min(read_picture(file).size) > 300 for file in files)


def test_without_weights_a_picture_fails_at_once_and_a_text_is_judged(item, tmp_path, monkeypatch):
    monkeypatch.setenv("FRAMEGATE_OCR_MODELS", str(tmp_path))
    with pytest.raises(MissingEngineError, match="huggingface") as error:
        framegate.verify(generator.solution_picture(item)[None], item=item)
    assert "\n" not in str(error.value)
    (tmp_path / "answer.txt").write_text(generator.solution_text(item), encoding="utf-8")
    verdict = framegate.verify(tmp_path / "answer.txt", item=item)
    assert verdict.outcome == "pass"
    assert draw_evidence(verdict, None, [], folder=tmp_path, name="a")[0].is_file()


def test_real_outputs_get_their_labelled_gates(ocr_models, shared):
    expected, found = {}, {}
    for record in sorted((shared / "real" / "math").glob("*/case.json")):
        case, folder = json.loads(record.read_text(encoding="utf-8")), record.parent
        if not case["borderline"]:
            output, puzzle = next(folder.glob("output.*")), next(folder.glob("input.png"), None)
            verdict = framegate.verify(output, task="math", input=puzzle, answer=case["answer"])
            expected[folder.name] = gates = case["expected"]["gates"]
            found[folder.name] = {g.name: g.passed for g in verdict.gates if g.name in gates}
    assert expected
    assert found == expected


def test_a_bold_digit_that_is_swapped_in_place_is_read_both_ways(ocr_models):
    def board(text):
        page = np.full((600, 640, 3), 250, np.uint8)
        cv2.putText(page, text, (40, 200), cv2.FONT_HERSHEY_SIMPLEX, 1.0, (20, 40, 140), 4)
        return page

    frames = [board("")] * 4 + [board("3 x 4 = 18")] * 7 + [board("3 x 4 = 12")] * 10
    verdict = framegate.verify(frames, task="math", answer="12")
    assert verdict.gate("steps_valid").passed is False
