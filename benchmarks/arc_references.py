"""Verify the reference solution of every standard ARC item, after an H.264 encode at 720p.

Exits 1 if one does not pass, unless its item was flagged at generation for small cells.
"""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2
from sweep import numbers

import framegate
from framegate.core.media import write_clip
from framegate.generators.arc import ArcOptions, make_item, solution_frames, standard_count


def check(
    index: int, *, options: ArcOptions, root: Path
) -> tuple[framegate.Item, framegate.Verdict]:
    item = make_item(0, index, options)
    clip = root / f"{item.id}.mp4"
    if not clip.exists():
        write_clip(clip, solution_frames(item))
    return item, framegate.verify(clip, item=item)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answer-size", choices=("shown", "hidden"), default="shown")
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--only", type=numbers, metavar="INDICES", help="as 3,10-12")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the clips, and reuse them")
    arguments = parser.parse_args()
    options = ArcOptions(answer_size=arguments.answer_size)
    outcomes: dict[bool, Counter[str]] = {False: Counter(), True: Counter()}
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(
            arguments.workers, initializer=cv2.setNumThreads, initargs=(1,)
        ) as pool,
    ):
        work = partial(check, options=options, root=arguments.keep or Path(scratch))
        for item, verdict in pool.map(work, arguments.only or range(standard_count(options))):
            outcomes["warning" in item.settings][verdict.outcome] += 1
            if verdict.outcome != "pass":
                name = f"#{item.index} {item.settings['task_id']}, {item.settings['cell']} px"
                print(f"{name}: {verdict.outcome}: {verdict.reason}", flush=True)
    for flagged, counts in outcomes.items():
        kind = "flagged for small cells" if flagged else "not flagged"
        print(
            f"{counts.total()} {kind}: {counts['pass']} pass, {counts['fail']} fail, "
            f"{counts['undecided']} undecided"
        )
    return int(outcomes[False]["pass"] < outcomes[False].total())


if __name__ == "__main__":
    sys.exit(main())
