"""Chance, groups, replies with no answer and relative accuracy, against sums done by hand."""

import csv
from random import Random

import pytest
from asked_runs import TASK, asked_run, choice, number
from stored_runs import bench_run, items_of, model, reported

from framegate import Item
from framegate.bench.database import writing
from framegate.bench.factors import factors_of, keep_factors
from framegate.bench.stats.interval import FAILED, PASSED, Share, mean_of_strata
from framegate.core.errors import UsageError
from framegate.workflows.report import write_report

RUNS = 1000
CHOICES = [
    choice("a1", "direction", "L1", frame="camera"),
    choice("a2", "direction", "L2", frame="world"),
    choice("a3", "direction", "L2", frame="world"),
    choice("b1", "occlusion", "L1", options=2),
]


def task_of(record, place=0):
    return record["models"][place]["tasks"][TASK]


def factor(task, name, value):
    return next(one for one in task["factors"] if (one["name"], one["value"]) == (name, value))


def rows(folder, name):
    with (folder / "tables" / name).open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_each_group_has_its_chance_and_each_type_weighs_the_same(tmp_path):
    record, text = reported(asked_run(tmp_path, CHOICES, ({}, ["W", "N", "W", "R"])))
    task = task_of(record)
    assert (task["score"]["low"], task["chance"]) == (0.25, {"value": 0.3125, "items": 4, "of": 4})
    assert (task["counts"]["fail"], task["wrong"], task["no_answer"]) == (3, 2, 1)
    mean = task["mean_over_types"]
    assert (mean["types"], mean["score"]["low"], mean["chance"]["value"]) == (2, 0.5, 0.375)
    assert [level["chance"]["value"] for level in task["levels"].values()] == [0.375, 0.25]
    assert factor(task, "type", "occlusion")["chance"]["value"] == 0.5
    assert (factor(task, "frame", "world")["items"], len(task["factors"])) == (2, 4)
    assert task["mean_over_types_by_accuracy"] is task["relative_accuracy"] is None
    assert "spatial-predict, mean over 2 types 4 4 1 50.0%" in text
    assert "frame: world 2 2 0.0% 0.0% to 71.0% 25.0% 1 1" in text
    assert "model-labelled" not in text


def test_a_sample_with_no_verdict_has_a_chance_and_is_no_missing_answer(tmp_path):
    task = task_of(reported(asked_run(tmp_path, CHOICES, ({}, ["R", "R", "E", "MMM"])))[0])
    assert task["chance"]["value"] == pytest.approx((3 * 0.25 + 3 * 0.5) / 6)
    assert (task["wrong"], task["no_answer"], task["unscored"]) == (0, 0, 4)
    occlusion, mean = factor(task, "type", "occlusion"), task["mean_over_types"]["score"]
    assert (occlusion["score"], occlusion["chance"]["value"]) == (None, 0.5)
    assert (mean["low"], mean["high"]) == (pytest.approx(1 / 3), 1)


def test_numbers_have_a_relative_accuracy_and_no_chance(tmp_path):
    items = [choice("a"), *(number(f"n{n}", labels="model-labelled") for n in range(4))]
    record, text = reported(asked_run(tmp_path, items, ({}, ["R", [1], [0.6], "N", "M"])))
    task = task_of(record)
    assert (task["relative_accuracy"]["low"], task["relative_accuracy"]["high"]) == (0.4, 0.65)
    assert task["mean_over_types"]["score"]["low"] == 0.625
    assert task["mean_over_types_by_accuracy"]["score"]["low"] == 0.7
    assert task["chance"] == {"value": 0.25, "items": 1, "of": 5}
    assert factor(task, "type", "size")["chance"] == {"value": None, "items": 0, "of": 4}
    assert (task["score_where_chance"]["low"], task["model_labelled_items"]) == (1, 4)
    assert "25.0% (1 of 5 items)" in text
    assert "On those, the score is 100.0%." in text
    assert "the keys to 4 of 5 questions are model-labelled" in text


@pytest.mark.parametrize("sizes", [[1] * 16, [2] * 16, [20] * 16, [3, 10, 100]])
def test_the_interval_of_a_mean_over_types_holds_the_truth_however_small_they_are(sizes):
    dice, held = Random(0), 0
    for _ in range(RUNS):
        truths, shares = [dice.uniform(0.1, 0.5) for _ in sizes], [Share() for _ in sizes]
        for size, truth, share in zip(sizes, truths, shares, strict=True):
            for _ in range(size):
                share.add(PASSED if dice.random() < truth else FAILED)
        low, high = mean_of_strata(shares).interval
        held += low <= sum(truths) / len(truths) <= high
    assert 0.93 <= held / RUNS < 1


def test_several_guesses_pass_more_often_than_one(tmp_path):
    task = task_of(reported(asked_run(tmp_path, CHOICES[:2], ({}, ["WRW", "WW"])))[0])
    chances = [(one["chance"]["value"], one["chance"]["of"]) for one in task["pass_at_k"]]
    assert chances == [(0.25, 2), (1 - 0.75**2, 2), (1 - 0.75**3, 1)]


def test_variants_are_paired_and_draw_no_warning(tmp_path):
    items = [choice(f"q{n}") for n in range(20)] + [choice("last", options=2)]
    blind, told = {"evidence": "blind"}, {"evidence": "metadata", "reasoning": "cot"}
    asked_run(tmp_path, items, (blind, "W" * 20), (told, "R" * 21))
    with writing(tmp_path, "bench") as database, database:
        database.execute("UPDATE jobs SET picture_pixels = contender, prompt = contender")
    record, text = reported(tmp_path)
    (pair,) = record["comparisons"]
    assert pair["first"] == "openai/vlm [metadata, cot]"
    assert pair["second"] == "openai/vlm [blind]"
    (finding,) = pair["findings"]
    assert finding["winner"] == pair["first"]
    assert finding["chance"] == {"value": 0.25, "items": 20, "of": 20}
    assert "all 20 to 21 100.0%, chance 26.2% 0.0%, chance 25.0%" in text
    assert "Warning" not in text


def test_tables_hold_the_figures_and_a_published_name_stays_text(tmp_path):
    items = [choice("a", "=1+1 | <b>", "all"), number("n", level="$x_1$")]
    write_report([asked_run(tmp_path, items, ({}, ["N", [0.6]]))], tmp_path)
    groups = {(row["by"], row["group"]): row for row in rows(tmp_path, "groups.csv")}
    assert (groups["all", ""]["items"], groups["level", "all"]["items"]) == ("2", "1")
    typed = groups["type", "'=1+1 | <b>"]
    assert (typed["chance"], typed["wrong"], typed["no_answer"]) == ("0.25", "0", "1")
    assert groups["type", "size"]["relative_accuracy_low"] == "0.6"
    for name in ("leaderboard", "tasks", "costs"):
        (row,) = rows(tmp_path, f"{name}.csv")
        assert (row["chance"], row["chance_items"]) == ("0.25", "1")
    first, second = rows(tmp_path, "samples.csv")
    assert (first["answered"], second["answered"], second["answer"]) == ("0", "1", "2.2")
    assert r"type: =1+1 \| &lt;b&gt;" in (tmp_path / "tables/groups.md").read_text()
    assert r"level: \$x\_1\$" in (tmp_path / "tables/groups.tex").read_text()


def test_another_tasks_report_has_none_of_this_and_replaces_one_that_had(tmp_path):
    mazes, out = bench_run(tmp_path / "mazes", model("a/b", items_of("P", "F"))), tmp_path / "out"
    questions = asked_run(tmp_path / "asked", CHOICES, ({}, "RRRR"))
    write_report([questions], out)
    write_report([mazes], out)
    assert not list((out / "tables").glob("groups.*"))
    assert "chance" not in rows(out, "tasks.csv")[0]
    assert "'chance'" not in str(reported(mazes)[0])
    (own := out / "tables/groups.csv").write_text("mine")
    write_report([mazes], out)
    with pytest.raises(UsageError, match=r"groups\.csv: is not framegate's"):
        write_report([questions], out)
    assert own.read_text() == "mine"


def test_an_edit_is_grouped_by_type_and_has_no_chance(tmp_path):
    results = items_of("P", "F", "P", task="spatial-edit")
    bench_run(tmp_path, model("a/b", results))
    blank = {"seed": 0, "index": 0, "prompts": {}, "puzzle": {}}
    items = (
        Item(id=id, task=task, level=level, settings={"type": type}, **blank)
        for (id, task, level), type in zip(results, ("move", "move", "remove"), strict=True)
    )
    with writing(tmp_path, "bench") as database, database:
        keep_factors(database, ((item.id, factors_of(item)) for item in items))
    record, text = reported(tmp_path)
    task = record["models"][0]["tasks"]["spatial-edit"]
    assert [(one["value"], one["score"]["low"]) for one in task["factors"]] == [
        ("move", 0.5),
        ("remove", 1),
    ]
    assert "chance" not in task
    assert "spatial-edit type move 2 2 50.0%" in text
