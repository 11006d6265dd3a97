"""Which runs a report pairs, and the paper's table beside them."""

import csv
import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner
from stored_runs import items_of, score_run

import framegate
from framegate.bench.sets import Member, by_task, digest_of, keep_set, member_of
from framegate.cli.main import framegate as command


def run(*arguments):
    result = CliRunner().invoke(command, list(map(str, arguments)))
    assert result.exit_code == 0, result.stderr
    return result.stdout


def record(*arguments):
    return json.loads(run("report", *arguments, "--json"))


def stored(folder, letter, *, mazes=30, first=0, edited=0, digests=True):
    """A run on some mazes and on 30 ARC tasks, all with one result."""
    items = items_of(*letter * mazes, first=first) | items_of(*letter * 30, task="arc")
    score_run(folder, (".mp4", items))
    members = [
        Member(id, task, digest_of(id, task, {"edited": place < edited}))
        for place, (id, task, _) in enumerate(items)
    ]
    with closing(sqlite3.connect(folder / "run.sqlite")) as database, database:
        keep_set(database, 0, members * digests)
    return folder


def paired(comparison):
    findings = (one for one in comparison["findings"] if one["measure"] == "passes")
    return {one["tasks"][0]: one["items"] for one in findings if len(one["tasks"]) == 1}


def test_a_digest_is_of_what_is_asked():
    puzzle = {"text": "a\nb", "size": 2.0, "scene": {"path": "/a", "sha256": "0"}}
    same = {"scene": {"sha256": "0", "path": "C:\\b"}, "size": 2, "text": "a\r\nb"}
    others = [puzzle | {"size": 2.5}, puzzle | {"scene": {"sha256": "1"}}, puzzle | {"path": 1}]
    assert digest_of("x", "t", puzzle) == digest_of("x", "t", same) != digest_of("y", "t", same)
    assert len({digest_of("x", "t", one) for one in (puzzle, *others)}) == 4


def test_a_fingerprint_is_kept_for_good():
    mazes = by_task(map(member_of, framegate.generate("maze", count=6)))["maze"]
    assert mazes.fingerprint == "7eceda774d48"


@pytest.mark.parametrize(
    ("other", "identical"), [({"first": 100}, 0), ({"mazes": 20}, 20), ({"edited": 5}, 25)]
)
def test_a_task_whose_sets_differ_is_not_paired_or_ranked(tmp_path, other, identical):
    runs = stored(tmp_path / "weak", "F"), stored(tmp_path / "strong", "P", **other)
    report, text = record(*runs), run("report", *runs, "--out", tmp_path / "page")
    (comparison,) = report["comparisons"]
    assert paired(comparison) == {"arc": 30}
    assert all(one["tasks"] == ["arc"] for one in comparison["findings"])
    assert comparison["different_sets"][0]["identical_items"] == identical
    models = [(one["label"], one["ranked"], one["score"]["low"]) for one in report["models"]]
    assert models == [("weak", False, 0), ("strong", False, 1)]
    assert ("--common-items" in text) == bool(identical)
    for shown in (text, (tmp_path / "page/tables/leaderboard.md").read_text()):
        warning = next(line for line in shown.splitlines() if "different items of maze" in line)
        assert all(one["set"]["fingerprint"] in warning for one in report["models"])
    (comparison,) = record(*runs, "--common-items")["comparisons"]
    assert paired(comparison) == {"arc": 30} | ({"maze": identical} if identical else {})


def test_an_older_run_goes_by_its_ids(tmp_path):
    old = stored(tmp_path / "old", "F", digests=False)
    same = record(old, stored(tmp_path / "same", "P"))
    assert paired(same["comparisons"][0]) == {"arc": 30, "maze": 30}
    assert [one["label"] for one in same["models"]] == ["same", "old"]
    assert same["models"][1]["set"]["fingerprint"] is None
    fewer = record(old, stored(tmp_path / "fewer", "P", mazes=29, digests=False))
    assert paired(fewer["comparisons"][0]) == {"arc": 30}


def test_a_run_is_on_all_the_items_that_it_was_given(tmp_path):
    items, out = tmp_path / "items", tmp_path / "run"

    def bench(model, budget):
        options = "--modality", "text", "--samples", 1, "--price", 1, "--verifiers", 1
        run("bench", items, "--model", model, "--budget", budget, "--out", out, *options)
        return {one["name"]: one for one in record(out)["models"]}

    small = run("generate", "sudoku", "--count", 2, "--size", 4, "--out", items).split()[-1]
    run("generate", "physics-sports", "--count", 1, "--out", items)  # A text model skips it.
    stopped = bench("scripted/honest", 1)["scripted/honest"]
    assert (stopped["items"], stopped["set"]["items"]) == (1, 3)
    assert stopped["set"]["tasks"]["sudoku"]["fingerprint"] == small
    (tmp_path / "none").mkdir()
    scored = run("score", tmp_path / "none", "--items", items, "--out", tmp_path / "scored")
    assert f"Set fingerprint: {stopped['set']['fingerprint']}" in scored
    run("generate", "sudoku", "--count", 3, "--size", 4, "--out", items)
    models = bench("scripted/idler", 1)
    assert [models[f"scripted/{name}"]["set"]["items"] for name in ("honest", "idler")] == [3, 4]
    assert not models["scripted/honest"]["ranked"]
    assert bench("scripted/honest", 1)["scripted/honest"]["ranked"]


def test_the_papers_table_stands_apart(tmp_path):
    ours, page = stored(tmp_path / "ours", "P"), tmp_path / "page"
    report = record(ours, "--paper")
    tasks = report.pop("paper")["tasks"]
    assert report == record(ours)
    assert sum(task["items"] for task in tasks.values()) == 1853
    assert (tasks["maze"]["scores"]["Veo-3"], tasks["maze"]["scores"]["Sora-2"]) == (0.0367, None)
    judged = [task for name, task in tasks.items() if name.startswith(("nav", "physics"))]
    assert [task["scored_by"] for task in judged] == ["VLM-judged"] * 6
    text = run("report", ours, "--paper", "--out", page)
    assert "maze pixels 3.67% 3.67% 9.17% 100.0%" in " ".join(text.split())
    for name in ("report.html", "tables/paper.md", "tables/paper.tex"):
        assert "own items" in (page / name).read_text()
    rows = list(csv.DictReader((page / "tables/paper.csv").read_text().splitlines()))
    assert {row["measured_on"] for row in rows} == {"the paper's own items"}
    run("report", ours, "--out", page)
    assert not list(page.glob("tables/paper.*"))
