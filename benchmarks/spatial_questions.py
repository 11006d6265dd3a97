"""Whether a question task needs its pictures, and whether its keys are right.

    python benchmarks/spatial_questions.py spatial-predict --keep sets

Guessers learn from one seed, and are tried on another. An independent solver then answers the same
questions from their text and 3D metadata. Every reply goes through the task's verifier.
"""

from __future__ import annotations

import argparse
import runpy
import time
from collections import Counter
from pathlib import Path

from guessers import compare, passes, read_set

import framegate
from framegate.core.briefing import brief
from framegate.core.item import Item
from framegate.core.question import Question

SOLVERS = Path(__file__).parents[1] / "tests" / "spatial"


def made(task: str, count: int, seed: int, keep: Path | None) -> list[Item]:
    file = keep and keep / f"{task}-{seed}-{count}.jsonl"
    if file and file.exists():
        return read_set(file)
    began = time.process_time()
    items = list(framegate.generate(task, count=count, seed=seed))
    print(f"Seed {seed}: {(time.process_time() - began) / count:.2f} CPU s a question")
    if file:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("".join(f"{item.model_dump_json()}\n" for item in items), "utf-8")
    return items


def solve_all(task: str, items: list[Item]) -> None:
    solve = runpy.run_path(str(SOLVERS / f"{task.removeprefix('spatial-')}_solver.py"))["solve"]
    missed = [
        item
        for item in items
        if not passes(item, solve(brief(Question.model_validate(item.puzzle), "metadata").prompt))
    ]
    print(f"The solver gets {len(items) - len(missed)} of {len(items)}")
    for type, count in Counter(item.settings["type"] for item in missed).items():
        print(f"  {type}: {count} missed:", [i.index for i in missed if i.settings["type"] == type])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task")
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--seeds", type=int, nargs=2, default=(101, 102), metavar=("TRAIN", "TEST"))
    parser.add_argument("--keep", type=Path, help="A folder in which the sets are kept and found.")
    asked = parser.parse_args()
    train, test = (made(asked.task, asked.count, seed, asked.keep) for seed in asked.seeds)
    compare(train, test)
    solve_all(asked.task, test)


if __name__ == "__main__":
    main()
