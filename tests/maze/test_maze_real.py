"""Real outputs of real generators, where they are to be had."""

import json

import framegate


def test_real_outputs_get_their_labelled_outcome(shared):
    misses, clear = {}, 0
    for labels_file in sorted((shared / "real" / "maze").glob("*/case.json")):
        labels, folder = json.loads(labels_file.read_text(encoding="utf-8")), labels_file.parent
        if labels["borderline"]:
            continue
        clear += 1
        output = next(folder.glob("output.*"), folder / "frames")
        verdict = framegate.verify(output, task="maze", input=next(folder.glob("input.png"), None))
        if verdict.outcome != labels["expected"]["outcome"]:
            misses[folder.name] = verdict.outcome
    assert clear >= 41
    assert "pass" not in misses.values()
    assert len(misses) <= 2, misses
