"""What a newer framegate wrote is refused in one line, by every command, and left as it is."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from released_files import INPUTS, RUNS, call, printed, provider_for, restore_run, snapshot

from framegate.bench.authoring import store as authoring
from framegate.bench.drafts import store as drafts

SCORE = "score maze-outputs --items mazes --out run --workers 1"
BENCH = "bench mazes --model scripted/honest --modality text --budget 9 --price 1 --out run"
GRADE = "grade run --grader openai/stand-in-judge --budget 1 --grader-price 0.01"
REVIEWS = [
    "review run --no-open",
    "review run --agreement",
    "review run --export exported.csv",
    "review run --import labels.csv",
]
REPORTS = ["report run", "report run --json", "report run --out page"]
DRAFT = "draft physics-outputs --model openai/vlm --budget 1 --price 0.1 --out run"
AUTHOR = "author cameras --out run --no-serve"


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(home := shutil.copytree(INPUTS, tmp_path / "home"))
    monkeypatch.setattr("framegate.report.review.serving.PageServer.serve_forever", lambda _: None)
    (home / "cameras/scene").mkdir(parents=True)
    for name in ("a.mp4", "b.mp4"):
        shutil.copy(next((home / "physics-outputs").iterdir()), home / "cameras/scene" / name)
    return home


def from_the_future(file):
    with closing(sqlite3.connect(file)) as database:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        database.execute(f"PRAGMA user_version = {version + 1000}")


def check_refusal(command, home):
    before = snapshot(home)
    with provider_for(command.split(), home) as (provider, env):
        done = call(*command.split(), env=env)
    assert done.exit_code == 2, done.output
    last = done.stderr.splitlines()[-1]
    assert "written by a newer framegate" in last and "upgrade framegate" in last
    assert not provider.calls
    assert {
        name: held for name, held in snapshot(home).items() if held
    } == before  # Locks are empty.


@pytest.mark.parametrize(
    "command",
    [
        "verify maze-outputs/maze-20deaeae874b_0.txt --item mazes/maze/maze-20deaeae874b",
        SCORE,
        BENCH,
        f"{BENCH} --dry-run",
        "generate maze --count 1 --out more --exclude mazes",
        "export questions --format chat --no-benchmark --out exported",
        "export free-text --format chat --benchmark questions --out exported",
        "convert questions --out converted",
    ],
)
def test_a_newer_item(command, home):
    for file in (*home.glob("mazes/*/*/item.json"), *home.glob("questions/*/*/item.json")):
        file.write_text(json.dumps(json.loads(file.read_bytes()) | {"schema_version": 1001}))
    check_refusal(command, home)


def test_one_newer_item_among_others_is_named_and_counted_as_an_error(home):
    file = home / "mazes/maze/maze-20deaeae874b/item.json"
    file.write_text('{"schema_version": 1001}')
    assert "written by a newer framegate" in printed(*SCORE.split())
    results = map(json.loads, (home / "run/results.jsonl").read_bytes().splitlines())
    assert {one["outcome"] for one in results if one["item"] == file.parent.name} == {"error"}


@pytest.mark.parametrize(
    ("stored", "command"),
    [
        *(("v5-score", command) for command in (SCORE, *REPORTS, *REVIEWS)),
        *(("v5-bench", command) for command in (BENCH, f"{BENCH} --dry-run")),
        *(("v5-graded", command) for command in (GRADE, f"{GRADE} --dry-run")),
    ],
)
def test_a_newer_run(stored, command, home):
    from_the_future(restore_run(RUNS / stored, home / "run") / "run.sqlite")
    check_refusal(command, home)


@pytest.mark.parametrize("command", [SCORE, "report run --out page"])
def test_newer_labels_stay_as_they_are_under_a_command_that_needs_none(command, home):
    from_the_future(file := restore_run(RUNS / "v5-score", home / "run") / "labels.sqlite")
    before = file.read_bytes()
    printed(*command.split())
    assert file.read_bytes() == before


@pytest.mark.parametrize("command", REVIEWS)
def test_newer_labels(command, home):
    from_the_future(restore_run(RUNS / "v5-score", home / "run") / "labels.sqlite")
    check_refusal(command, home)


@pytest.mark.parametrize(
    ("store", "command"),
    [
        *(("drafts", c) for c in (DRAFT, "review run --no-open", "review run --json")),
        *(("authored", c) for c in (AUTHOR, "review run --no-open", "review run --json")),
    ],
)
def test_newer_drafts_or_authored_questions(store, command, home):
    (run := home / "run").mkdir()
    with {"drafts": drafts.DraftStore, "authored": authoring.AuthoringStore}[store].open(
        run, create=True
    ):
        pass
    from_the_future(run / f"{store}.sqlite")
    check_refusal(command, home)
