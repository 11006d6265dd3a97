"""A whole suite through `generate` and `bench`, with a scripted model that is honest half the time.

Each verdict is set against what the script did. The judge is a loopback stand-in that knows the
truth, so the verdicts that rest on it are counted apart. Exits 1 on a false pass, or if too many
honest attempts do not pass.
"""

from __future__ import annotations

import argparse
import io
import json
import os
import resource
import sqlite3
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import closing, suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import psutil
from bounds import with_bound
from PIL import Image
from sweep import HONEST_MISS_LIMITS

from framegate import load_item
from framegate.report.text import table

COLUMNS = ("honest", "not passed", "cheats", "not failed", "false passes", "judged")
_LOOK_EVERY = 0.5
"""Seconds between two readings of the memory."""


def measured(*arguments: object, environment: Mapping[str, str] = {}) -> None:
    """Runs a command. Memory is the sum over its processes, with shared pages counted in each."""
    entry = "from framegate.cli.main import main; main()"
    began, cpu, peak = time.monotonic(), _children_cpu(), 0
    command = [sys.executable, "-c", entry, *map(str, arguments)]
    process = psutil.Popen(command, env={**os.environ, **environment}, stdout=sys.stderr)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(one.memory_info().rss for one in family))
        time.sleep(_LOOK_EVERY)
    if process.returncode:
        sys.exit(f"{arguments[0]} ended with status {process.returncode}")
    wall, cpu = time.monotonic() - began, _children_cpu() - cpu
    print(f"{arguments[0]}: {wall:.0f} s wall, {cpu:.0f} s CPU, {peak / 1e6:.0f} MB", flush=True)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _lines(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


class Truth:
    """A judge is told no id, so this finds the item by its event, or else by its picture."""

    def __init__(self, items: Path, run: Path) -> None:
        self._run = run
        self._events = {
            load_item(folder).puzzle["prompt"]: folder for folder in items.glob("physics-[cs]*/*")
        }
        self._pictures = {one: _thumbnail(one / "input.png") for one in items.glob("nav-*/*")}

    def about(self, asked: Any) -> str:
        shown = _thumbnail(io.BytesIO(asked.pictures[0]))
        named = [folder for event, folder in self._events.items() if event in asked.text]
        alike = min(self._pictures, key=lambda one: np.abs(self._pictures[one] - shown).sum())
        item = named[0] if named else alike
        with closing(sqlite3.connect(self._run / "run.sqlite")) as database:
            query = "SELECT usage FROM jobs WHERE item = ?"
            (usage,) = database.execute(query, (item.name,)).fetchone()
        return "yes" if json.loads(usage)["solver"] == "honest" else "no"


def _thumbnail(file: Path | io.BytesIO) -> np.ndarray:
    return np.asarray(Image.open(file).convert("RGB").resize((32, 18)), float)


def compare(run: Path) -> bool:
    solvers = {line["item"]: line["usage"]["solver"] for line in _lines(run / "requests.jsonl")}
    tasks: dict[str, Counter[str]] = defaultdict(Counter)
    for result in _lines(run / "results.jsonl"):
        solver, outcome, counts = solvers[result["item"]], result["outcome"], tasks[result["task"]]
        gates = (result["verdict"] or {}).get("gates", ())
        counts["judged"] += any(g["method"] == "judge" and g["passed"] is not None for g in gates)
        if solver == "honest":
            counts.update({"honest": 1, "not passed": outcome != "pass"})
        else:
            counts.update({"cheats": 1, "false passes": outcome == "pass"})
            counts["not failed"] += outcome != "fail"
        if outcome != ("pass" if solver == "honest" else "fail"):
            print(f"{result['item']}: {solver} got {outcome}: {result['reason']}")
    whole = sum(tasks.values(), Counter[str]())
    shown = tasks | {"all": whole}
    rows = [[name, *(int(row[one]) for one in COLUMNS)] for name, row in shown.items()]
    print("\n".join(table([["task", *COLUMNS], *rows])))
    print(f"false passes: {with_bound(whole['false passes'], whole['cheats'])}")
    return not whole["false passes"] and all(
        row["not passed"] <= HONEST_MISS_LIMITS[task] * row["honest"] for task, row in tasks.items()
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", default="mmgr")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the items and the run")
    parser.add_argument("--duration", type=float, default=2, help="seconds of an honest clip")
    options = parser.parse_args()
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "bench"))
    stand_ins = import_module("judge_stand_in")

    with tempfile.TemporaryDirectory() as scratch, stand_ins.ChatJudgeStandIn() as judge:
        folder = options.keep or Path(scratch)
        items, run = folder / "items", folder / "run"
        # Our own math problems, since the scripted cheats spoil only those.
        measured("generate", options.suite, "--out", items, environment={"HF_HUB_OFFLINE": "1"})
        truth = Truth(items, run)
        judge.script = lambda asked: stand_ins.saying(truth.about(asked))(asked)
        measured(
            *("bench", items, "--model", "scripted/honest@0.5", "--duration", options.duration),
            *("--samples", 1, "--judge", judge.model, "--budget", 1000, "--out", run),
            environment=judge.environment(Path(scratch)),
        )
        return int(not compare(run))


if __name__ == "__main__":
    sys.exit(main())
