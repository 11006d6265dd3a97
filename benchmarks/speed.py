"""CPU time to verify a clip over CPU time only to decode it, both measured in this run.

Exits 1 if a ratio misses its target.
"""

from __future__ import annotations

import argparse
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import av
import cv2
from real_cases import real_cases

import framegate
from framegate.core.media import write_clip
from framegate.generators.maze import solution_frames

OWN_TARGET = 2.0
REAL_TARGET = 3.0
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


def own_ratios(aspect: str, rounds: int) -> list[tuple[float, float]]:
    """An 8 s reference clip for a small, a middling and a large maze."""
    ratios = []
    with tempfile.TemporaryDirectory() as scratch:
        for size in (4, 8, 13):
            items = framegate.generate("maze", count=50, seed=0, size=size, aspect=aspect)
            item = next(i for i in items if sum(1 for _ in solution_frames(i)) == OWN_FRAMES)
            clip = Path(scratch) / f"{size}.mp4"
            write_clip(clip, solution_frames(item))
            verify = partial(framegate.verify, clip, item=item)
            if verify().outcome != "pass":
                sys.exit(f"The reference solution of {item.id} does not pass.")
            ratios.append(compare(f"own {size}x{size}, {aspect}", clip, verify, 3 * rounds))
    return ratios


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--own-only", action="store_true")
    options = parser.parse_args()
    print(f"{'clip':<28}{'decode':>11}{'verify':>10}{'OpenCV':>10}")
    worst = max(own_ratios("16:9", options.rounds))[0]
    square = max(own_ratios("1:1", options.rounds))[0]
    clips = [] if options.own_only else [case for case in real_cases("maze") if case.is_clip]
    real = [compare(case.name, case.output, case.verify, options.rounds) for case in clips]
    print(f"own items at 1280x720, worst: {worst:.2f}x (target {OWN_TARGET}x)")
    print(f"own items at 720x720, worst: {square:.2f}x")
    if not real:
        return int(worst > OWN_TARGET)
    median, opencv = (statistics.median(column) for column in zip(*real, strict=True))
    print(f"{len(real)} real clips, median: {median:.2f}x (target {REAL_TARGET}x)")
    print(f"OpenCV read loop on them, median: {opencv:.2f}x")
    return int(worst > OWN_TARGET or median > REAL_TARGET)


if __name__ == "__main__":
    sys.exit(main())
