"""Whether spatial-multiview's questions need several views, and whether their views are enough.

    python benchmarks/multiview.py --keep sets

The oracles read id buffers and pixels, and share no code with the generator. The guessers of
`guessers.py` learn from another seed.
"""

from __future__ import annotations

import argparse
import sys
from collections import Counter, defaultdict
from pathlib import Path

from guessers import compare, passes
from spatial_questions import SOLVERS, made

from framegate.core.item import Item
from framegate.core.question import Question

TASK = "spatial-multiview"


def consult_oracles(items: list[Item]) -> None:
    sys.path.insert(0, str(SOLVERS))
    from multiview_oracle import from_its_views, views_left_open

    rows: dict[str, Counter[str]] = defaultdict(Counter)
    for item in items:
        question = Question.model_validate(item.puzzle)
        letter, left_open = from_its_views(question), views_left_open(question)
        marks = {
            "count": 1,
            "dynamic": item.level == "dynamic",
            "cameras": len(question.media),
            "one view settles": len(left_open) < len(question.media),
            "its views settle": bool(letter and passes(item, letter)),
        }
        if marks["one view settles"] or not marks["its views settle"]:
            print(f"  {item.index} ({item.settings['template']}): {letter}, {sorted(left_open)}")
        rows[question.type].update(marks)
    rows["all"] = sum(rows.values(), Counter())
    print(f"{'':20}", *(f"{name:>17}" for name in marks))
    for type, row in rows.items():
        print(f"{type:20}", *(f"{row[name]:17}" for name in marks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--seeds", type=int, nargs=2, default=(101, 102), metavar=("TRAIN", "TEST"))
    parser.add_argument("--keep", type=Path, help="A folder in which the sets are kept and found.")
    asked = parser.parse_args()
    train, test = (made(TASK, asked.count, seed, asked.keep) for seed in asked.seeds)
    compare(train, test)
    consult_oracles(test)


if __name__ == "__main__":
    main()
