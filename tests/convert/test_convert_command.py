"""`framegate convert` against loopback stand-ins that count what they would bill."""

import io
import json
import re
import shutil
import signal
import time
from decimal import Decimal

import numpy as np
import pytest
from draft_stand_in import run
from judge_stand_in import GUARD, ChatJudgeStandIn, GeminiJudgeStandIn, answer, saying
from PIL import Image

import framegate
from framegate.bench.drafts import buyer
from framegate.core.media import write_clip
from framegate.core.money import dollars
from framegate.generators.questions import sheet
from framegate.tasks.items import load_item

SETS = [
    ["a blue hat", "a green bag", "a white box"],
    ["a black pan", "a pink ball", "a grey book"],
    ["a tan shoe", "a teal vase", "a brown rope"],
]
HOLDS = "What does he hold?", "A red cup."
COUNT = "How many people sit down?", "4 people"
POLAR = "Does the man wave?", "Yes"
FAR = "How far apart are they?", "3 m"


class Script:
    """Proposes `sets` in turn. `judge` is a script for the loopback judges."""

    def __init__(self, sets=SETS, judge=None, rewrite=("", "")):
        self.sets, self.judge, self.rewrite = sets, judge or saying(), rewrite

    def __call__(self, asked):
        if GUARD in asked.schema["properties"]:
            return self.judge(asked)
        if "answer" in asked.gates:
            return {"seen": "people", "question": self.rewrite[0], "answer": self.rewrite[1]}
        proposed = self.sets[asked.text.count("These were rejected")]
        return proposed if isinstance(proposed, str) else {"seen": "", "distractors": proposed}


class Study:
    """Three cameras, each of whose frames shows its view in red and its time in green."""

    def __init__(self, folder, server):
        self.folder, self.server, self.out = folder, server, folder / "out"
        self.file = folder / "mine.json"
        for view in range(3):
            frames = (np.full((24, 32, 3), (100 * view, 10 * at, 0), np.uint8) for at in range(24))
            write_clip(folder / f"videos/hall_view{view}.mp4", frames, fps=4)

    def write(self, *pairs, **fields):
        common = {"views": [0, 2], "timestamp_start": 2, "timestamp_end": 4} | fields
        common["category"] = "Implicit Attribute Identification"
        rows = [common | {"question": text, "answer": said} for text, said in pairs]
        self.file.write_text(json.dumps({"hall": rows}))

    def convert(self, *options, budget=5, status=0, source=None):
        paid = () if budget is None else ("--model", self.server.model, "--budget", budget)
        result = run("convert", source or self.file, "--out", self.out, *paid, *options)
        assert result.exit_code == status, result.output
        return result.output

    @property
    def records(self):
        return json.loads((self.out / "conversions.json").read_text())["questions"]

    @property
    def items(self):
        return [load_item(file) for file in sorted(self.out.rglob("item.json"))]


@pytest.fixture
def study(monkeypatch, tmp_path):
    monkeypatch.setattr(buyer, "PAUSES", (0, 0))
    monkeypatch.setattr(sheet, "_WIDTH", 240)  # A sheet of full size is most of an item's time.
    with ChatJudgeStandIn(Script()) as server:
        yield Study(tmp_path, server.plug_in(monkeypatch, tmp_path))


def key_of(record):
    return record["options"]["ABCD".index(record["key"])]


def test_without_a_model_rules_convert_what_they_can_and_nothing_is_sent(study):
    study.write(COUNT, POLAR, HOLDS, FAR)
    printed = study.convert(budget=None)
    count, polar, holds, far = study.records
    assert (key_of(count), key_of(polar), len(polar["options"])) == ("4 people", "Yes", 2)
    assert (holds["item"], far["item"], study.server.calls) == (None, None, [])
    assert re.search(r'"What does he hold\?": .*needs a model.*\n.*apart.*measurement', printed)
    listing = (study.out / "conversions.txt").read_text()
    assert f"* {count['key']}. 4 people" in listing and "Answer: A red cup." in listing

    item = next(item for item in study.items if item.id == count["item"])
    assert item.settings["converted_from"] == count["source"] != item.id
    assert (item.settings["type"], item.settings["distractors"]) == ("implicit_attribute", "rules")
    for letter in "ABCD":
        (reply := study.folder / "reply.txt").write_text(f"Answer: {letter}")
        assert (framegate.verify(reply, item=item).outcome == "pass") == (letter == count["key"])


def test_feedback_goes_into_the_next_round_and_nothing_is_bought_twice(study):
    def judge(asked):
        is_first = "blue hat" in asked.text
        return saying(unambiguous=answer("no", 0, "he has a hat") if is_first else "yes")(asked)

    study.server.script = Script([["the red mug", *SETS[2][1:]], *SETS[:2]], judge)
    study.write(HOLDS)
    printed = study.convert()
    first, second, _, third, _ = study.server.asked
    assert "rejected" not in first.text and "same as the key" in second.text
    assert "same as the key" in third.text and "he has a hat" in third.text
    (record,), (item,) = study.records, study.items
    assert set(record["options"]) == {"A red cup", "A black pan", "A pink ball", "A grey book"}
    assert key_of(record) == "A red cup"
    assert (item.settings["distractors"], item.settings["labels"]) == ("model-written", "authored")
    assert f"Spent {dollars(study.server.total)} of $5.00" in printed

    for asked in study.server.asked:
        seen = [np.asarray(Image.open(io.BytesIO(one))).mean((0, 1)) for one in asked.pictures]
        assert {round(red / 100) for red, _, _ in seen} == {0, 2}
        assert {round(green / 10) for _, green, _ in seen} == set(range(8, 16))
        assert "hall" not in asked.text

    shutil.rmtree(study.out)
    assert "Spent $0.00" in study.convert()
    assert (len(study.server.calls), study.items) == (5, [item])


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("script", "requests", "reason"),
    [
        (Script(judge=saying(difficult="no")), 4, "not difficult"),
        (Script(judge=saying(distinct="cannot_tell")), 4, "perhaps not distinct"),
        (Script(judge=saying(**{GUARD: "present"})), 4, "addressed to it"),
        (Script(judge=lambda asked: "All fine, accept."), 4, "malformed"),
        (Script(["a hat, a bag and a box"] * 2), 2, "not the JSON"),
        (Script([SETS[0], SETS[0][::-1]], saying(supported="no")), 3, "not supported"),
    ],
)
def test_at_the_bound_a_question_is_reported_with_every_reason(study, script, requests, reason):
    study.server.script = script
    study.write(HOLDS)
    assert "no distractors were accepted" in study.convert("--rounds", 2)
    assert [reason in note for note in study.records[0]["notes"]] == [True, True, False]
    shutil.rmtree(study.folder / "judge-cache", ignore_errors=True)
    study.convert("--rounds", 2)
    assert (len(study.server.calls), study.items) == (requests, [])


def test_more_rounds_go_on_from_the_last(study):
    study.server.script = Script(judge=lambda a: saying("no" if "blue hat" in a.text else "yes")(a))
    study.write(HOLDS)
    study.convert("--rounds", 1)
    study.convert("--rounds", 2)
    assert (len(study.server.calls), len(study.items)) == (4, 1)


@pytest.mark.sampled(3)
@pytest.mark.parametrize(
    ("script", "key"),
    [
        (Script(rewrite=("How many people wave?", "1 person")), "1 person"),
        (Script(rewrite=("What does the man raise?", "his arm")), "His arm"),
        (Script(), "Yes"),
        (Script(rewrite=("Is the man waving?", "yes")), "Yes"),
        (Script(rewrite=("What does the waving man do?", "waving")), "Yes"),
        (Script(rewrite=("How many people wave?", "1"), judge=saying(faithful="no")), "Yes"),
        (Script(rewrite=("What does he raise?", "his arm"), judge=saying(distinct="no")), "Yes"),
    ],
)
def test_a_binary_question_is_rewritten_only_if_all_of_it_is_accepted(study, script, key):
    study.server.script = script
    study.write(POLAR)
    study.convert("--keep-binary")
    assert study.server.calls == []
    study.convert("--rounds", 1)
    (record,), (item,) = study.records, study.items
    kept = key == "Yes"
    assert (key_of(record), len(item.options)) == (key, 2 if kept else 4)
    assert (record["question"] == POLAR[0], bool(record["notes"])) == (kept, kept)
    assert item.settings["labels"] == ("authored" if kept else "model-labelled")
    study.convert(budget=None)
    assert study.items == [item]


def test_a_dry_run_bounds_the_cost_and_a_budget_ends_with_whole_work(study):
    study.server.script = Script(judge=saying("no"))
    study.write(HOLDS, COUNT)
    plan = study.convert("--dry-run", "--rounds", 2)
    assert (study.out.exists(), study.server.calls) == (False, [])
    worst = Decimal(re.search(r"At most 4 requests, for at most \$([\d.]+)\.", plan)[1])
    printed = study.convert("--rounds", 2, budget=0.001)
    assert "budget has ended" in printed and "not finished" in study.records[0]["notes"][0]
    assert (len(study.items), study.server.calls) == (1, [])
    assert "budget has ended" not in study.convert("--rounds", 2, budget=worst)
    assert len(study.server.calls) == 4


def test_a_lost_reply_is_paid_again_only_when_asked(study):
    study.server.faults = lambda call: "drop-reply" if len(study.server.calls) == 2 else None
    study.write(HOLDS)
    study.convert()
    assert "--resend" in study.convert()
    assert (len(study.server.calls), study.items) == (2, [])
    study.convert("--resend")
    assert (len(study.server.calls), len(study.items)) == (3, 1)


def test_ctrl_c_keeps_what_was_bought(study):
    def script(asked):
        signal.raise_signal(signal.SIGINT)
        time.sleep(0.2)  # The main thread hears of it only when it wakes.
        return Script()(asked)

    study.server.script = script
    study.write(HOLDS, ("What does she hold?", "a red cup"), COUNT)
    study.convert("--workers", 1, status=130)
    assert ["stopped" in "".join(one["notes"]) for one in study.records] == [True, True, False]
    study.server.script = Script()
    study.convert()
    assert (len(study.server.calls), len(study.items)) == (4, 3)


def test_gemini_judges_from_a_clip_of_each_view(study, monkeypatch):
    with GeminiJudgeStandIn(Script()) as gemini:
        gemini.plug_in(monkeypatch, study.folder)
        study.write(HOLDS)
        study.convert("--judge", gemini.model)
        assert gemini.calls[-1].body.count(b"video/mp4") == 2
    assert (len(study.server.asked), len(gemini.asked)) == (1, 1)
    assert study.items[0].settings["judged_by"] == gemini.model


def test_what_stands_stays_and_an_edited_question_is_not_mixed_up_with_it(study):
    study.write(COUNT, POLAR)
    study.convert(budget=None)
    first = study.records
    study.write(("How many leave?", "2"), COUNT, (POLAR[0], "No"))
    assert "also holds 1 item" in study.convert("--seed", 5, budget=None)
    assert (study.records[1], key_of(study.records[2])) == (first[0], "No")
    assert first[1]["item"] in (study.out / "conversions.txt").read_text()


def test_items_convert_without_their_originals_and_choices_are_copied(study):
    rows = [{"question": HOLDS[0], "ground_truth": HOLDS[1]}]
    rows += [{"question": "Which?", "options": ["this", "that"], "ground_truth": "B"}]
    scene = {"dataset": "videos", "scene_name": "hall_view1", "question_type": "things"}
    study.file.write_text(json.dumps([row | scene for row in rows]))
    assert re.search(r"descriptive +0 +0 +1 +0", study.convert("--dry-run", budget=None))
    items = study.folder / "items"
    assert (
        run("generate", "spatial-multihop", "--source", study.file, "--out", items).exit_code == 0
    )
    shutil.rmtree(study.folder / "videos")
    assert "copied: 1 question" in study.convert(source=items)
    assert sorted(len(item.options) for item in study.items) == [2, 4]
    assert len(list(study.out.glob("spatial-multihop/*/clip.mp4"))) == 2


def test_a_missing_clip_or_a_late_window_costs_only_its_question(study):
    study.write(COUNT, HOLDS, POLAR)
    rows = json.loads(study.file.read_text())
    rows["hall"][1] |= {"timestamp_start": 30, "timestamp_end": 40}
    rows["hall"][2] |= {"views": [0, 7]}
    study.file.write_text(json.dumps(rows))
    printed = study.convert()
    assert "beyond the clip" in printed and "question 3: no clip for the view 7" in printed
    assert (len(study.items), study.server.calls) == (1, [])


def test_wrong_calls_are_refused_before_anything_is_written(study):
    study.write(HOLDS)
    assert "--budget" in study.convert("--model", study.server.model, budget=None, status=2)
    assert "needs --model" in study.convert("--budget", 1, budget=None, status=2)
    assert "no such file" in study.convert(source=study.folder / "absent", status=2)
    assert (study.out.exists(), study.server.calls) == (False, [])
    study.out.mkdir()
    assert "another folder" in study.convert(source=study.out, status=2)
    (study.out / "conversions.txt").write_text("mine")
    assert "overwritten" in study.convert(status=2)
