"""Verify seeded attempts of known truth, each through a real encode, and count the misses.

Exits 1 on any false pass or error, or if too many honest attempts do not pass.
"""

from __future__ import annotations

import argparse
import hashlib
import inspect
import os
import statistics
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from pathlib import Path

import cv2
from bounds import share, with_bound

import framegate
from framegate import generators
from framegate.core.verdict import Gate, Verdict
from framegate.generators.lettering import BUILT_IN
from framegate.tasks.table import TASKS
from framegate.testing import Truth, make_case

HONEST_MISS_LIMITS = dict.fromkeys(TASKS, 0.05) | {"maze": 0.01, "sudoku": 0.02, "arc": 0.02}


@dataclass(frozen=True)
class Result:
    truth: Truth
    verdict: Verdict | None
    error: str = ""

    @property
    def outcome(self) -> str:
        return self.verdict.outcome if self.verdict else "error"

    def failed(self, *names: str | None) -> list[Gate]:
        gates = self.verdict.gates if self.verdict else []
        return [gate for gate in gates if gate.name in names and gate.passed is False]

    @property
    def caught_by(self) -> list[Gate]:
        return self.failed(self.truth.gate, *self.truth.alternatives)

    @property
    def on_time(self) -> bool:
        return bool(self.caught_by) and self.miss is None

    @property
    def miss(self) -> str | None:
        """What went wrong, if anything did."""
        return self.truth.miss(self.verdict) if self.verdict else "error"

    def describe(self) -> str:
        line = f"{self.miss}: #{self.truth.number} {self.truth.describe(self.verdict)}"
        return line if self.verdict else f"{line}: {self.error}"


def generator_version(task: str, fonts: Sequence[str]) -> str:
    """A hash of the generators' source, so that kept cases are rebuilt when it changes."""
    root = Path(generators.__file__).parent
    own = Path(inspect.getfile(TASKS[task].cases().make_case)).parent
    sources = sorted([*root.glob("*.py"), *own.rglob("*.py")])
    text = b"".join(path.read_bytes() for path in sources)
    return hashlib.sha256(text + repr(fonts).encode()).hexdigest()


def build(
    number: int, *, task: str, seed: int, fonts: Sequence[str], root: Path, version: str
) -> tuple[Truth, Path]:
    folder = root / f"{task}-{seed}-{number:04d}"
    record, stamp = folder / "truth.json", folder / "version.txt"
    if stamp.exists() and stamp.read_text() == version:
        return Truth.model_validate_json(record.read_text()), folder
    if fonts:
        case = import_module(f"framegate.generators.{task}.cases").make_case(seed, number, fonts)
    else:
        case = make_case(task, seed=seed, number=number)
    stamp.unlink(missing_ok=True)
    case.write(folder)
    record.write_text(case.truth.model_dump_json(indent=1))
    # Written last, so that an interrupted build is not reused.
    stamp.write_text(version)
    return case.truth, folder


def check(number: int, *, builder: Callable[[int], tuple[Truth, Path]], ocr: str | None) -> Result:
    truth, folder = builder(number)
    try:
        arguments = truth.arguments(folder)
        return Result(truth, framegate.verify(folder / truth.output, ocr=ocr, **arguments))
    except Exception as error:  # Counted and listed as a miss, so one crash hides no other case.
        return Result(truth, None, f"{type(error).__name__}: {error}")


def report(results: Sequence[Result], limit: float) -> bool:
    """Print the misses and the totals, and return whether the targets were met."""
    misses = [result for result in results if result.miss]
    for result in sorted(misses, key=lambda result: result.miss or ""):
        print(result.describe())
    for field in ("style", "attempt"):
        worst = Counter(getattr(result.truth, field) for result in misses).most_common(12)
        if worst:
            print(f"misses by {field}: " + ", ".join(f"{name} {n}" for name, n in worst))
    honest = [result for result in results if result.truth.gate is None]
    faulty = [result for result in results if result.truth.gate]
    timed = [result for result in faulty if result.truth.window]
    false_passes = sum(result.outcome == "pass" for result in faulty)
    not_passed = sum(result.outcome != "pass" for result in honest)
    errors = sum(result.verdict is None for result in results)
    totals = {
        "false passes": with_bound(false_passes, len(faulty)),
        "honest not passed": with_bound(not_passed, len(honest)),
        "planted gate failed": share(
            sum(bool(r.failed(r.truth.gate)) for r in faulty), len(faulty)
        ),
        "  or an alternative": share(sum(bool(r.caught_by) for r in faulty), len(faulty)),
        "  at the right frame": share(sum(r.on_time for r in timed), len(timed)),
        "undecided": share(sum(r.outcome == "undecided" for r in results), len(results)),
        "  of the honest": share(sum(r.outcome == "undecided" for r in honest), len(honest)),
        "errors": share(errors, len(results)),
    }
    verdicts = [result.verdict for result in results if result.verdict]
    clips = [verdict.metrics for verdict in verdicts if verdict.frames_checked > 1]
    if reads := [metrics["full_reads"] for metrics in clips if "full_reads" in metrics]:
        totals["full reads of a clip"] = f"median {statistics.median(reads)}, most {max(reads)}"
    for name, value in totals.items():
        print(f"{name:<22}{value}")
    return not false_passes and not errors and not_passed <= limit * len(honest)


def fonts_in(folder: Path) -> tuple[str, ...]:
    files = sorted(str(file) for file in folder.rglob("*") if file.suffix in (".ttf", ".otf"))
    if not files:
        sys.exit(f"{folder}: holds no .ttf or .otf file")
    return (*BUILT_IN, *files)


def numbers(text: str) -> list[int]:
    """`3,10-12` is 3, 10, 11 and 12."""
    spans = (part.split("-") for part in text.split(","))
    return [number for span in spans for number in range(int(span[0]), int(span[-1]) + 1)]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=list(HONEST_MISS_LIMITS))
    parser.add_argument("--count", type=int, help="default: 1200 mazes, or 500 of another task")
    parser.add_argument("--fonts", type=Path, metavar="DIR", help="write in these fonts as well")
    parser.add_argument("--ocr", metavar="ENGINE")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--workers", type=int, default=os.cpu_count())
    parser.add_argument("--only", type=numbers, nargs="+", metavar="NUMBERS", help="as 3,10-12")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the cases, and reuse them")
    parser.add_argument("--build-only", action="store_true", help="fill --keep, verify nothing")
    options = parser.parse_args()
    if options.build_only and not options.keep:
        parser.error("--build-only needs --keep")
    fonts = (
        fonts_in(options.fonts)
        if options.fonts and options.task in ("sudoku", "arc", "math")
        else ()
    )
    count = options.count or (1200 if options.task == "maze" else 500)
    chosen = [n for part in options.only or [range(count)] for n in part]
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(options.workers, initializer=cv2.setNumThreads, initargs=(1,)) as pool,
    ):
        root = options.keep or Path(scratch)
        version = generator_version(options.task, fonts)
        builder = partial(
            build, task=options.task, seed=options.seed, fonts=fonts, root=root, version=version
        )
        if options.build_only:
            print(f"{len(list(pool.map(builder, chosen)))} cases in {root}")
            return 0
        results = []
        for result in pool.map(partial(check, builder=builder, ocr=options.ocr), chosen):
            results.append(result)
            if len(results) % 100 == 0:
                print(f"{len(results)} of {len(chosen)}", file=sys.stderr)
    return 0 if report(results, HONEST_MISS_LIMITS[options.task]) else 1


if __name__ == "__main__":
    sys.exit(main())
