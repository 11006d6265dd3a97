"""Peak memory against a clip's length, and `score`'s wall time against its workers.

    python benchmarks/scaling.py

Both are measured on the real command, start-up included. Run it on a quiet machine with two free
cores, on Linux or macOS. It exits 1 if a target is missed.
"""

from __future__ import annotations

import argparse
import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import framegate
from framegate.bench.cores import available_cores

MEMORY_LIMIT_MB = 400
GROWTH_LIMIT = 1.05
"""Leaves room for the allocator's noise and the path, which is one point a frame."""
LEAST_SPEED_UP = 1.7
LONGER = 10
COMMAND = [sys.executable, "-c", "from framegate.cli.main import main; main()"]


def write_full_hd(item: framegate.Item, path: Path, slower: int) -> None:
    """The reference walk, with the agent in motion throughout however long it takes."""
    import cv2
    import numpy as np

    from framegate.core.maze import START_COLOUR, MazePuzzle
    from framegate.core.media import write_clip
    from framegate.generators.maze.solutions import CLIP_FRAMES, solve

    puzzle = MazePuzzle.model_validate(item.puzzle)
    page = framegate.draw_item(item).copy()
    left, top, right, bottom = puzzle.marker_box(puzzle.start)
    page[top:bottom, left:right] = page[top - 1, left]
    scale = 1080 / page.shape[0]
    page = cv2.resize(page, (1920, 1080), interpolation=cv2.INTER_LINEAR)
    corners = np.array([puzzle.marker_box(cell)[:2] for cell in solve(puzzle)]) * scale
    side = round(puzzle.layout.marker * scale)

    def frame(along: float) -> np.ndarray:
        x, y = (round(np.interp(along, range(len(corners)), axis)) for axis in corners.T)
        picture = page.copy()
        picture[y : y + side, x : x + side] = START_COLOUR
        return picture

    write_clip(path, map(frame, np.linspace(0, len(corners) - 1, CLIP_FRAMES * slower)))


def write_reference(item: framegate.Item, path: Path) -> None:
    from framegate.core.media import write_clip
    from framegate.generators.maze import solution_frames

    write_clip(path, solution_frames(item))


def prepare(folder: Path, clips: int) -> Path:
    """Returns the folder of the item that the 1080p clips answer."""
    items = list(framegate.generate("maze", count=min(clips, 6), seed=0, aspect="16:9"))
    folders = [framegate.save_item(item, folder / "items") for item in items]
    write_full_hd(items[1], folder / "short.mp4", 1)
    write_full_hd(items[1], folder / "long.mp4", LONGER)
    for item in items:
        write_reference(item, folder / f"{item.id}.mp4")
    (folder / "outputs").mkdir()
    for sample in range(clips):
        item = items[sample % len(items)]
        # An empty `free` box of its own makes each copy a different file, so none can be reused.
        tag = (16).to_bytes(4) + b"free" + sample.to_bytes(8)
        clip = (folder / f"{item.id}.mp4").read_bytes() + tag
        (folder / "outputs" / f"{item.id}_{sample}.mp4").write_bytes(clip)
    return folders[1]


def peak_memory(clip: Path, item: Path) -> float:
    """In MB of a million bytes."""
    command = [*COMMAND, "verify", clip, "--item", item, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        verdict = json.load(process.stdout)
        usage = os.wait4(process.pid, 0)[2]
    if verdict["outcome"] != "pass":
        sys.exit(f"the honest {clip.name} did not pass: {verdict['reason']}")
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6
    print(f"verify, 1080p, {verdict['frames_checked']:5} frames: {peak:6.1f} MB at the peak")
    return peak


def score_seconds(folder: Path, workers: int, *, copies: int = 1) -> float:
    """Wall time until `copies` separate runs, started together, have all ended."""
    runs = [Path(tempfile.mkdtemp(dir=folder)) for _ in range(copies)]
    command = [*COMMAND, "score", folder / "outputs", "--items", folder / "items"]
    command += ["--workers", str(workers)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    begin = time.perf_counter()
    processes = [subprocess.Popen([*command, "--out", run], **quiet) for run in runs]
    statuses = [process.wait() for process in processes]
    seconds = time.perf_counter() - begin
    if any(statuses):
        sys.exit(f"score exited with {statuses}")
    rows = [json.loads(line) for line in (runs[0] / "results.jsonl").read_text().splitlines()]
    if odd := [row for row in rows if row["outcome"] != "pass"]:
        sys.exit(f"the honest {odd[0]['output']} did not pass: {odd[0]['reason']}")
    print(
        f"score, {len(rows)} clips of 720p, {copies} run(s) of {workers} worker(s): {seconds:.2f} s"
    )
    return seconds


def speed_ups(folder: Path) -> tuple[float, float]:
    """Of two workers, and of two unrelated runs: shared or busy cores hold both below 2."""
    one, two = score_seconds(folder, 1), score_seconds(folder, 2)
    return one / two, 2 * one / score_seconds(folder, 1, copies=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--clips", type=int, default=60, help="clips to score (default 60)")
    parser.add_argument("--repeats", type=int, default=3, help="rounds of timing (default 3)")
    options = parser.parse_args()
    if options.clips < 2 or options.repeats < 1 or available_cores() < 2:
        parser.error("needs at least two clips, one repeat and two cores")

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print("Encoding clips...", file=sys.stderr)
        # A child's peak starts from its parent's size, so this process has to stay small.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as helper:
            item = helper.submit(prepare, folder, options.clips).result()
        short, long = (peak_memory(folder / name, item) for name in ("short.mp4", "long.mp4"))
        rounds = [speed_ups(folder) for _ in range(options.repeats)]

    speed_up, ceiling = map(statistics.median, zip(*rounds, strict=True))
    peak, growth = max(short, long), long / short
    checks = {
        f"peak memory {peak:.0f} MB (under {MEMORY_LIMIT_MB})": peak < MEMORY_LIMIT_MB,
        f"memory at {LONGER}x the length {growth:.3f}x (at most {GROWTH_LIMIT})": (
            growth <= GROWTH_LIMIT
        ),
        f"two workers over one {speed_up:.2f}x (at least {LEAST_SPEED_UP})": (
            speed_up >= LEAST_SPEED_UP
        ),
    }
    print()
    for claim, met in checks.items():
        print(f"{'met   ' if met else 'MISSED'}  {claim}")
    print(f"        two unrelated runs at once {ceiling:.2f}x, which is all this machine allows")
    sys.exit(0 if all(checks.values()) else 1)


if __name__ == "__main__":
    main()
