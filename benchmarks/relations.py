"""The relation engine's occlusion labels against the renderer's id buffer.

python benchmarks/relations.py
"""

from __future__ import annotations

import os
import runpy
from collections import Counter
from pathlib import Path

from real_cases import SHARED

from framegate.scenes.houses import make_house
from framegate.scenes.procthor import read_houses

HOUSES, CAMERAS = 12, 20


def main() -> None:
    tools = runpy.run_path(str(Path(__file__).parents[1] / "tests" / "scenes" / "sightings.py"))
    sources = {"embedded": [make_house(100 + seed, floors=1) for seed in range(HOUSES)]}
    if (published := SHARED / "data" / "procthor-houses" / "val.jsonl.gz").exists():
        os.environ.setdefault("FRAMEGATE_PROCTHOR_ASSETS", str(SHARED / "data" / "procthor-assets"))
        sources["ProcTHOR"] = list(read_houses(published)[-HOUSES:])
    for name, houses in sources.items():
        counts = sum((tools["labels_in"](house, CAMERAS) for house in houses), Counter())
        same, labelled = tools["agreement"](counts)
        print(f"{name}: {same} of {labelled} agree; {counts.total() - labelled} get no label")
        for (own, rendered), count in sorted(counts.items(), key=str):
            if own:
                print(f"  engine {own:12} id buffer {rendered or 'in between':12} {count:6}")


if __name__ == "__main__":
    main()
