"""Real outputs and photographs, which are not part of the repository."""

import json

import numpy as np

import framegate


def clear_cases(folder):
    for file in sorted(folder.glob("*/case.json")):
        labels = json.loads(file.read_text(encoding="utf-8"))
        if not labels["borderline"]:
            puzzle = next(file.parent.glob("input.png"), None)
            output = next(file.parent.glob("output.*"))
            yield labels["expected"], framegate.verify(output, task="sudoku", input=puzzle)


def test_real_outputs_are_read_and_judged_as_labelled(shared):
    cases = list(clear_cases(shared / "real" / "sudoku"))
    assert cases
    for expected, verdict in cases:
        assert verdict.outcome == expected["outcome"]
        assert {key: verdict.reading[key] for key in ("clues", "final")} == expected["reading"]


def test_photographs_are_read(shared):
    cases = clear_cases(shared / "real" / "sudoku-photos")
    right = [np.equal(v.reading["final"], expected["reading"]["final"]) for expected, v in cases]
    assert np.mean(right) >= 0.97
