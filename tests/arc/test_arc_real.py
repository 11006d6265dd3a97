"""Real outputs of real generators, where they are to be had."""

import json

import framegate


def test_real_outputs_get_their_labelled_gates(shared):
    found, labelled = {}, {}
    for labels_file in sorted((shared / "real" / "arc").glob("*/case.json")):
        labels, folder = json.loads(labels_file.read_text(encoding="utf-8")), labels_file.parent
        if labels["borderline"]:
            continue
        verdict = framegate.verify(
            next(folder.glob("output.*"), folder / "frames"),
            task="arc",
            input=next(folder.glob("input.png"), None),
            answer=folder / labels["answer"],
        )
        labelled[folder.name] = labels["expected"]["gates"]
        found[folder.name] = {name: verdict.gate(name).passed for name in labelled[folder.name]}
    assert len(found) >= 9
    assert found == labelled
