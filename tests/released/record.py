"""Keeps what the installed framegate writes, for every later release to open.

    python tests/released/record.py

It adds an item for each task that has none, and runs of the present database version if there are
none. It replaces nothing, so delete the runs of a version that changed before it was released.
"""

import json
import os
import shutil
import sqlite3
import sys
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).resolve().parents[1] / "bench"))  # The stand-ins.

import released_files as kept

import framegate
from framegate.bench.schema import SCHEMA_VERSION
from framegate.tasks.table import TASKS

_BENCH = "--out run --workers 1 --budget 10"
_JUDGE = "openai/stand-in-judge"
_FAKES = "--detector=filmed_questions:Posts --embedder=filmed_questions:Colours"
_MAZES = f"bench mazes {_BENCH} --model scripted/honest@0.5"
_QUESTIONS = f"bench questions {_BENCH} --model openai/vlm --samples 1 --frames 2 --price 1"
_CLIPS = "score physics-outputs --items physics --out run --workers 1"
KINDS = {
    # The first version that has it; the commands that resume it; those that are run only once.
    "score": (
        2,
        ["score maze-outputs --items mazes --out run --workers 1"],
        ["review run --import labels.csv"],
    ),
    "bench": (
        2,
        [
            f"{_MAZES} --modality text --samples 2 --price 0.25",
            f"{_MAZES} --modality image --samples 1 --price 0.4",
        ],
        [],
    ),
    # A judge at another address is another judge, and each stand-in has a port of its own.
    "judged": (3, [_CLIPS], [f"{_CLIPS} --judge {_JUDGE} --budget 1 --judge-price 0.02"]),
    "graded": (
        4,
        ["score free-text-outputs --items free-text --out run --workers 1"],
        [f"grade run --grader {_JUDGE} --budget 1 --grader-price 0.01"],
    ),
    "asked": (5, [f"{_QUESTIONS} --strategy scene-graph {_FAKES}"], []),
}
_MADE_AGAIN = shutil.ignore_patterns("*.sqlite*", "run.lock", "report*", "tables", "summary.txt")


def record_item(task, folder):
    options = {"level": "easy"} if "easy" in TASKS[task].levels else {}
    item = next(framegate.generate(task, count=1, seed=0, **options))
    with TemporaryDirectory() as scratch:
        saved = framegate.save_item(item, scratch, prompt=next(iter(item.prompts)))
        folder.mkdir(parents=True)
        shutil.copy(saved / "item.json", folder)
    if "text" in item.prompts:
        answer = TASKS[task].generator().solution_text(item)
        (folder / "answer.txt").write_bytes(answer.encode() + b"\n")
    picture = framegate.draw_item(item)
    _write(folder, {"shape": picture.shape, "tints": kept.tints(picture)})


def record_run(resuming, once, folder):
    with TemporaryDirectory() as scratch, chdir(scratch):
        shutil.copytree(kept.INPUTS, scratch, dirs_exist_ok=True)
        for command in map(str.split, resuming + once):
            with kept.provider_for(command, Path(scratch)) as (_, env):
                kept.printed(*command, env=env)
        said = {"resume": resuming, "report": json.loads(kept.printed("report", "run", "--json"))}
        shutil.copytree("run", folder / "run", ignore=_MADE_AGAIN)
        if Path("run/labels.sqlite").exists():
            said["agreement"] = json.loads(kept.printed("review", "run", "--json"))
            kept.printed("review", "run", "--export", folder / "labels.csv")
        for file in Path("run").rglob("*.sqlite"):
            script = folder / file.relative_to("run").with_suffix(".sql")
            script.parent.mkdir(exist_ok=True)
            script.write_bytes(_dump(file).encode())
        _write(folder, said)
        for name, content in kept.snapshot(folder).items():
            assert os.fsencode(scratch) not in content, f"{name} holds a path of this machine"


def _dump(file):
    with closing(sqlite3.connect(file)) as database:
        marks = [
            f"PRAGMA {mark} = {database.execute(f'PRAGMA {mark}').fetchone()[0]};"
            for mark in ("journal_mode", "application_id", "user_version")
        ]
        return "\n".join([*marks, *database.iterdump(), ""])


def _write(folder, record):
    text = json.dumps(record, separators=(",", ":"))
    (folder / kept.EXPECTED).write_bytes(text.encode() + b"\n")


if __name__ == "__main__":
    for task in TASKS:
        if not (folder := kept.ITEMS / task).exists():
            record_item(task, folder)
            print("recorded", folder.name)
    for kind, (since, resuming, once) in KINDS.items():
        folder = kept.RUNS.resolve() / f"v{SCHEMA_VERSION}-{kind}"
        if since <= SCHEMA_VERSION and not folder.exists():
            record_run(resuming, once, folder)
            print("recorded", folder.name)
