"""CPU time to verify a clip over CPU time only to decode it, both measured in this run.

Exits 1 if a ratio misses its target.
"""

from __future__ import annotations

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, repeat
from pathlib import Path
from typing import Any

import av
import cv2
from real_cases import real_cases

import framegate
from framegate.core.media import write_clip
from framegate.tasks.table import find_task

OWN_TARGETS = {"maze": 2.0, "sudoku": 3.0, "arc": 2.0}
TRACKED = ("nav-top-down", "nav-3d", "nav-slag", "physics-ball", "nav-last-mile", "spatial-edit")
TRACKING_TARGET = 4.0
"""For a fixed camera. The last mile and the edit render their scenes, and have none."""
GENERATING_TARGET = 10.0
ITEMS_MADE, ITEMS_VERIFIED = 24, 4
"""Navigation has 24 cells, which differ far more in the making than in the verifying."""
REAL_TARGETS = {"maze": 3.0}
OWN_OPTIONS: dict[str, dict[str, dict[str, Any]]] = {
    "maze": {f"{size}x{size}": {"size": size} for size in (4, 8, 13)},
    "sudoku": {
        f"{size}x{size} {level}": {"size": size, "level": level}
        for size, level in ((4, "medium"), (9, "easy"), (9, "hard"))
    },
    "arc": {level: {"level": level} for level in ("easy", "medium", "hard")},
}
OWN_FRAMES = 192


def decode(path: Path) -> None:
    with av.open(str(path)) as container:
        stream = container.streams.video[0]
        stream.thread_count = 1
        for _ in container.decode(stream):
            pass


def opencv_loop(path: Path) -> None:
    """The least that an evaluator built on OpenCV pays."""
    capture = cv2.VideoCapture(str(path))
    while capture.read()[0]:
        pass
    capture.release()


def compare(
    name: str, path: Path, verify: Callable[[], object], rounds: int
) -> tuple[float, float]:
    """Prints and returns the ratios of verifying and of the OpenCV loop to decoding."""
    works = (partial(decode, path), verify, partial(opencv_loop, path))
    times: list[list[float]] = [[] for _ in works]
    for _ in range(rounds + 1):  # Interleaved, so that a busy moment hits every side alike.
        for work, taken in zip(works, times, strict=True):
            began = time.process_time()
            work()
            taken.append(time.process_time() - began)
    decoding, verifying, opencv = (statistics.median(taken[1:]) for taken in times)
    ratios = verifying / decoding, opencv / decoding
    print(f"{name:<28}{decoding * 1e3:8.0f} ms{ratios[0]:9.2f}x{ratios[1]:9.2f}x")
    return ratios


def own_ratios(task: str, aspect: str, rounds: int) -> list[tuple[float, float]]:
    """An 8 s reference clip for each of some items from small to large."""
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        for name, item in own_items(task, aspect):
            clip = Path(scratch) / f"{item.id}.mp4"
            write_clip(clip, reference(item))
            verify = partial(framegate.verify, clip, item=item)
            if verify().outcome != "pass":
                sys.exit(f"The reference solution of {item.id} does not pass.")
            ratios.append(compare(f"own {name}, {aspect}", clip, verify, 3 * rounds))
    return ratios


def own_items(task: str, aspect: str) -> Iterator[tuple[str, framegate.Item]]:
    for name, options in OWN_OPTIONS[task].items():
        items = framegate.generate(task, count=50, seed=0, aspect=aspect, **options)
        yield name, next(item for item in items if sum(1 for _ in reference(item)) == OWN_FRAMES)


def reference(item: framegate.Item) -> Iterable[Any]:
    return find_task(item.task).generator().solution_frames(item)


def meets_targets(task: str, rounds: int, *, own_only: bool) -> bool:
    print(f"{task:<28}{'decode':>11}{'verify':>10}{'OpenCV':>10}")
    worst = max(own_ratios(task, "16:9", rounds))[0]
    square = max(own_ratios(task, "1:1", rounds))[0]
    cases = [] if own_only else real_cases(task)
    clips = [case for case in cases if case.is_clip and case.output.is_file()]
    real = [compare(case.name, case.output, case.verify, rounds) for case in clips]
    print(f"own items at 1280x720, worst: {worst:.2f}x (target {OWN_TARGETS[task]}x)")
    print(f"own items at 720x720, worst: {square:.2f}x")
    median = 0.0
    if real:
        median, opencv = (statistics.median(column) for column in zip(*real, strict=True))
        target = f" (target {REAL_TARGETS[task]}x)" if task in REAL_TARGETS else ""
        print(f"{len(real)} real clips, median: {median:.2f}x{target}")
        print(f"OpenCV read loop on them, median: {opencv:.2f}x")
    return worst <= OWN_TARGETS[task] and median <= REAL_TARGETS.get(task, median)


def tracking_meets_targets(task: str, rounds: int) -> bool:
    """Making an item of every cell, and verifying the first few solutions, held to 8 s."""
    print(f"{task:<28}{'decode':>11}{'verify':>10}{'OpenCV':>10}")
    verifying, making, decoding = [], [], []
    with tempfile.TemporaryDirectory() as scratch:
        items = framegate.generate(task, count=ITEMS_MADE + 1, seed=0)
        framegate.save_item(next(items), scratch)  # Pays for the imports.
        for index in range(ITEMS_MADE):
            began = time.process_time()
            item = next(items)
            folder = framegate.save_item(item, scratch)
            making.append(time.process_time() - began)
            if index < ITEMS_VERIFIED:
                clip = folder / "clip.mp4"
                write_clip(clip, islice(held(reference(item)), OWN_FRAMES))
                verify = partial(framegate.verify, clip, item=folder)
                if verify().outcome != "pass":
                    sys.exit(f"The reference solution of {item.id} does not pass.")
                verifying.append(compare(f"own {item.level}", clip, verify, rounds)[0])
            began = time.process_time()
            decode(clip)
            decoding.append(time.process_time() - began)
    generating = [seconds / statistics.median(decoding) for seconds in making]
    for what, ratios in (("verifying", verifying), ("making an item", generating)):
        print(f"{what}: median {statistics.median(ratios):.1f}x, worst {max(ratios):.1f}x")
    over = sum(ratio > GENERATING_TARGET for ratio in generating)
    print(f"{over} of {ITEMS_MADE} items took over {GENERATING_TARGET:g}x to make")
    is_quick = task in ("nav-last-mile", "spatial-edit") or max(verifying) <= TRACKING_TARGET
    return is_quick and statistics.median(generating) <= GENERATING_TARGET


def held(frames: Iterable[Any]) -> Iterator[Any]:
    for frame in frames:
        yield frame
    yield from repeat(frame)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    known = [*OWN_TARGETS, *TRACKED]
    parser.add_argument("--task", choices=known, action="append", help="default: all")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--own-only", action="store_true")
    options = parser.parse_args()
    met = [
        tracking_meets_targets(task, options.rounds)
        if task in TRACKED
        else meets_targets(task, options.rounds, own_only=options.own_only)
        for task in options.task or known
    ]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
