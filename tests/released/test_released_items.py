"""An item of each task, as a release wrote it, opens whole."""

import json

import numpy as np
import pytest
from judge_stand_in import ChatJudgeStandIn
from released_files import EXPECTED, HERE, INPUTS, ITEMS, RECORD, expected, snapshot, tints

import framegate
from framegate.core.item import SCHEMA_VERSION, write_item
from framegate.tasks.items import puzzle_of
from framegate.tasks.table import TASKS

FOLDERS = sorted(file.parent for file in ITEMS.glob(f"*/{EXPECTED}"))
each_item = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def test_every_task_has_an_item_of_the_present_version():
    kept = {(item.task, item.schema_version) for item in map(framegate.load_item, FOLDERS)}
    absent = [task for task in TASKS if (task, SCHEMA_VERSION) not in kept]
    assert not absent, f"no stored item of {', '.join(absent)}; run `{RECORD}`"


def lost(stored, read, place="puzzle"):
    """The places at which a stored value is absent or different. What was added is allowed."""
    if isinstance(stored, dict) and isinstance(read, dict):
        absent = [f"{place}.{key}" for key in stored.keys() - read.keys()]
        both = stored.keys() & read.keys()
        return absent + [
            at for key in both for at in lost(stored[key], read[key], f"{place}.{key}")
        ]
    if isinstance(stored, list) and isinstance(read, list) and len(stored) == len(read):
        return [at for pair in zip(stored, read, strict=True) for at in lost(*pair, place)]
    return [] if stored == read else [place]


@each_item
def test_every_field_survives_a_load_and_a_save(folder, tmp_path):
    stored = json.loads((folder / "item.json").read_bytes())
    item = framegate.load_item(folder)
    write_item(item, tmp_path)
    assert json.loads((tmp_path / "item.json").read_bytes()) == stored
    # An item carries its puzzle as plain JSON, so only the task's record can drop a field of it.
    assert lost(stored["puzzle"], puzzle_of(item).model_dump(mode="json")) == []


@each_item
def test_it_draws_the_same_picture(folder):
    picture, then = framegate.draw_item(folder), expected(folder)
    assert list(picture.shape) == then["shape"]
    assert np.abs(np.subtract(tints(picture), then["tints"])).max() <= 2


@each_item
def test_its_answer_passes(folder, monkeypatch, tmp_path):
    item = framegate.load_item(folder)
    task = TASKS[item.task]
    if (folder / "answer.txt").exists():
        verdict = framegate.verify(folder / "answer.txt", item=item)
    elif task.text_only_input:
        (clip,) = (INPUTS / "physics-outputs").iterdir()
        with ChatJudgeStandIn() as judge:
            judge.plug_in(monkeypatch, tmp_path)
            verdict = framegate.verify(clip, item=item, judge=judge.model, budget=1)
        assert item.puzzle["focus"] in judge.asked[0].text
    elif "image" in item.prompts:
        verdict = framegate.verify(task.generator().solution_picture(item), item=item)
    else:
        verdict = framegate.verify(list(task.generator().solution_frames(item)), item=item)
    assert verdict.outcome == "pass", verdict.reason


def test_no_fixture_names_a_folder_of_the_machine_that_wrote_it():
    homes = [
        f"{quote}/{top}/".encode() for quote in "\"'" for top in ("tmp", "home", "Users", "work")
    ]
    for folder in ("items", "inputs", "runs"):
        for name, content in snapshot(HERE / folder).items():
            assert not any(home in content for home in homes), name
