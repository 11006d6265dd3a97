"""What a report says of a judge that is absent, that fills gaps, or that decides alone."""

import csv
import json

import pytest
from judge_stand_in import saying
from judged_folders import TASK, command, judged_by, reported

import framegate
from framegate.core.media import write_picture
from framegate.generators.navigation import top_down

OTHER = "openai/other-judge"


def table(run, name):
    with (run / "tables" / f"{name}.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


@pytest.mark.thorough
@pytest.mark.parametrize("moving", [0, 1])
def test_a_task_without_its_judge_is_not_measured_though_pixels_failed_some(folders, moving):
    folders.physics(moving, frozen=2)
    folders.solved_maze()
    said = folders.score()
    assert f"{TASK} is not measured" in said and " 0.0%" not in said
    (model,) = reported(folders.run)["models"]
    physics = model["tasks"][TASK]
    assert (physics["score"], physics["lacks_judge"], physics["counts"]["fail"]) == (None, True, 2)
    assert {level["score"] for level in physics["levels"].values()} == {None}
    assert model["score"]["low"] == model["abilities"]["temporal"]["score"]["low"] == 1
    assert model["abilities"]["physical"]["score"] is None
    assert [row["score_low"] for row in table(folders.run, "tasks") if row["task"] == TASK] == [""]
    assert "(left for a judge)" in command("report", folders.run)


def test_with_a_judge_frozen_clips_are_a_true_zero(folders, judge):
    folders.physics(0, frozen=2)
    folders.score(*judged_by(judge.model))
    assert reported(folders.run)["models"][0]["score"]["high"] == 0
    assert not judge.calls


@pytest.mark.thorough
def test_a_missing_judge_decides_no_winner(folders, judge):
    files = folders.physics(10)
    folders.score(*judged_by(judge.model))
    for file in files:
        file.unlink()
    folders.physics(0, frozen=10)
    folders.score(out=(unjudged := folders.root / "unjudged"))
    assert reported(folders.run, unjudged)["comparisons"][0]["findings"] == []
    assert "was not judged alike" in command("report", folders.run, unjudged)


def test_a_judged_gate_names_its_judge_in_every_export(folders, judge):
    folders.physics(1)
    folders.score(*judged_by(judge.model))
    named = f"looks_real (judged by {judge.model})"
    assert named in command("report", folders.run)
    assert named in (folders.run / "tables/gates.md").read_text().replace("\\", "")
    assert {row["methods"] for row in table(folders.run, "gates")} == {f"judge ({judge.model})"}
    assert table(folders.run, "samples")[0]["judged_gates"].endswith(f"({judge.model})")
    gates = reported(folders.run)["models"][0]["tasks"][TASK]["gates"]
    assert gates["looks_real"]["judges"] == [judge.model]
    assert folders.lines()[0]["verdict"]["versions"]["judge"] == judge.model


def test_two_judges_are_compared_on_one_run(folders, judge):
    files = folders.physics(6)
    prompts = [
        json.loads(next(folders.items.rglob(f"{f.stem}/item.json")).read_text()) for f in files
    ]
    prompts = [item["puzzle"]["prompt"] for item in prompts]

    def failing(*numbers):
        def script(asked):
            fails = any(prompts[number] in asked.text for number in numbers)
            return saying(looks_real="no" if fails else "yes")(asked)

        return script

    for model, script in ((judge.model, failing(0, 1, 2)), (OTHER, failing(0, 1))):
        judge.script = script
        folders.score(*judged_by(model))
    assert folders.outcomes == ["fail"] * 2 + ["pass"] * 4
    (duel,) = reported(folders.run)["judge_comparisons"]
    assert (duel["first"], duel["second"]) == (judge.model, OTHER)
    overall, gate = (
        next(one for one in duel["scopes"] if one["gate"] == name) for name in (None, "looks_real")
    )
    assert overall["counts"] == gate["counts"] == {"fail/fail": 2, "fail/pass": 1, "pass/pass": 3}
    # They agree on 5 of 6, and would by chance on half.
    assert gate["kappa"]["value"] == pytest.approx(2 / 3)
    assert gate["kappa"]["interval"]["low"] < 2 / 3
    assert [one["output"] for one in duel["disagreements"]] == [files[2].name]
    assert f"{files[2].name}: only the first fails" in command("report", folders.run)
    assert f"Judge {judge.model} against {OTHER}" in (folders.run / "report.html").read_text()

    folders.forget_replies()
    folders.score(*judged_by(judge.model))
    assert (folders.outcomes.count("fail"), len(judge.asked)) == (3, 12)


@pytest.mark.thorough
def test_a_judge_alone_is_marked_kept_apart_and_held_to_the_pixels(folders, judge):
    item = next(framegate.generate("nav-top-down", count=1, seed=0))
    folder = framegate.save_item(item, folders.items)
    write_picture(folders.outputs / f"{item.id}_solved.png", top_down.solution_picture(item))
    (folders.outputs / f"{item.id}_idle.png").write_bytes((folder / "input.png").read_bytes())

    folders.score(*judged_by(judge.model, "0"), "--judge-only")
    assert folders.outcomes == ["undecided"] * 2
    assert "Judge only" in folders.score(*judged_by(judge.model), "--judge-only")
    assert folders.outcomes == ["pass"] * 2

    folders.score(out=(measured := folders.root / "measured"))
    record = reported(folders.run, measured)
    marks = [(model["label"], model["judge_only"]) for model in record["models"]]
    assert marks == [("measured", False), ("run (judge only)", True)]
    assert record["comparisons"] == []
    progress = [model["tasks"]["nav-top-down"]["progress"] for model in record["models"]]
    assert [figure is None for figure in progress] == [False, True]
    assert table(folders.run, "leaderboard")[0]["model"] == "run (judge only)"
    (duel,) = record["judge_comparisons"]
    errors = [duel["scopes"][0][name] for name in ("false_pass", "false_fail")]
    assert [(one["wrong"], one["among"]) for one in errors] == [(1, 1), (0, 1)]
    assert [one["output"] for one in duel["disagreements"]] == [f"{item.id}_idle.png"]

    factors = record["models"][0]["tasks"]["nav-top-down"]["factors"]
    names = ("floors", "quality", "distance", "goal")
    assert [(one["name"], one["value"], one["score"]["low"]) for one in factors] == [
        (name, item.settings[name], 0.5) for name in names
    ]
    plate = max(json.dumps(item.puzzle).split('"'), key=len)[500:560].encode()
    assert not any(plate in file.read_bytes() for file in measured.rglob("*") if file.is_file())

    assert "keeps 2 judgements that these scores do not use" in folders.score()
    assert folders.outcomes == ["fail", "pass"]
