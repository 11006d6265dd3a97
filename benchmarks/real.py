"""Agreement with the labels of real Sudoku, ARC and math outputs, and faults planted into them.

Exits 1 on a false pass, on more than one miss, or if the photographs are read badly.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
from bounds import share, with_bound
from real_cases import RealCase, real_cases
from real_faults import Picture
from sudoku_faults import FAULTS, Solved

from framegate import Verdict
from framegate.core.media import read_frames, write_clip, write_picture
from framegate.generators.distortions import SPATIAL, distort
from framegate.generators.footage import Footage

TASKS = ("sudoku", "arc", "math")
MOST_MISSES = 1
LEAST_CELLS = 0.97


def differences(case: RealCase, verdict: Verdict) -> list[str]:
    expected, passed = case.labels["expected"], {gate.name: gate.passed for gate in verdict.gates}
    gates = expected.get("gates", {})
    found = [f"{name} {passed.get(name)}" for name in gates if passed.get(name) != gates[name]]
    if expected.get("outcome", verdict.outcome) != verdict.outcome:
        found.insert(0, f"labelled {expected['outcome']}, got {verdict.outcome}")
    return found


def report_labels(verdicts: list[tuple[RealCase, Verdict]]) -> bool:
    met = True
    for kind, is_borderline in (("clear", False), ("borderline", True)):
        chosen = [pair for pair in verdicts if bool(pair[0].labels["borderline"]) == is_borderline]
        misses = [(case, verdict) for case, verdict in chosen if differences(case, verdict)]
        for case, verdict in misses:
            print(f"{kind} {case.name}: {', '.join(differences(case, verdict))}. {verdict.reason}")
        failing = [v for case, v in chosen if case.labels["expected"].get("outcome") == "fail"]
        passes = sum(verdict.outcome == "pass" for verdict in failing)
        right = share(len(chosen) - len(misses), len(chosen))
        print(f"{kind} cases right: {right}; false passes: {with_bound(passes, len(failing))}")
        met &= is_borderline or (not passes and len(misses) <= MOST_MISSES)
    return met


def report_photographs(ocr: str | None) -> bool:
    cells: dict[bool, list[bool]] = {False: [], True: []}
    for case in real_cases("sudoku-photos"):
        wanted = np.array(case.labels["expected"]["reading"]["final"])
        read = np.array(case.verify(ocr).reading.get("final", []))
        right = read == wanted if read.shape == wanted.shape else np.zeros_like(wanted, bool)
        cells[bool(case.labels["borderline"])] += right.ravel().tolist()
    for kind, right in zip(("clear", "borderline"), cells.values(), strict=True):
        print(f"cells right on {kind} photographs: {share(sum(right), len(right))}")
    return sum(cells[False]) >= LEAST_CELLS * len(cells[False])


def verify_encoded(case: RealCase, frames: list[Picture], ocr: str | None) -> Verdict:
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / ("output.mp4" if len(frames) > 1 else "output.jpg")
        if len(frames) > 1:
            write_clip(output, frames, preset="veryfast")
        else:
            write_picture(output, frames[0])
        return replace(case, output=output).verify(ocr)


def planted_results(
    case: RealCase, verdict: Verdict, seed: int, ocr: str | None
) -> Iterator[tuple[str, str]]:
    """For each fault that fits, its name and what became of it."""
    grid = Solved([frame.rgb() for frame in read_frames(case.output)], verdict, seed)
    for fault in FAULTS:
        try:
            planted = fault(grid)
        except LookupError:
            continue
        tampered = verify_encoded(case, planted.frames, ocr)
        gate = tampered.gate(planted.gate)
        if gate.passed is not False:
            yield (
                fault.__name__,
                {"pass": "PASSED", "fail": "other gate"}.get(tampered.outcome, "undecided"),
            )
        else:
            yield fault.__name__, "caught" if planted.frame in (None, gate.frame) else "other frame"


def report_planted(verdicts: list[tuple[RealCase, Verdict]], rounds: int, ocr: str | None) -> bool:
    results: Counter[str] = Counter()
    for case, verdict in verdicts:
        if verdict.task != "sudoku" or not verdict.score or case.labels["borderline"]:
            continue
        for seed in range(rounds):
            for fault, result in planted_results(case, verdict, seed, ocr):
                results[result] += 1
                if result != "caught":
                    print(f"{result}: {fault} in {case.name}, seed {seed}")
    print(f"planted faults passed: {with_bound(results['PASSED'], results.total())}")
    print(f"  failed their own gate at the planted frame: {results['caught']}")
    return not results["PASSED"]


def report_reframed(verdicts: list[tuple[RealCase, Verdict]], ocr: str | None) -> bool:
    changed, count, false_passes = 0, 0, 0
    for case, verdict in verdicts:
        if case.labels["borderline"]:
            continue
        frames = [frame.rgb() for frame in read_frames(case.output)]
        size = frames[0].shape[1], frames[0].shape[0]
        whole = (0, 0, *size)
        footage = Footage(frames.__iter__, size, tuple(range(len(frames))), whole, whole)
        for name in sorted(SPATIAL.keys() - {"crop", "pan"}):  # No margin is known to be spare.
            again = verify_encoded(case, list(distort(footage, [name]).frames()), ocr)
            count += 1
            if again.outcome != verdict.outcome:
                changed, false_passes = changed + 1, false_passes + (again.outcome == "pass")
                print(f"{again.outcome}: {name} of {case.name}: {again.reason}")
    print(f"outcomes changed by reframing: {with_bound(changed, count)}")
    return not false_passes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--task", choices=TASKS, action="append", help="default: all")
    parser.add_argument("--plant", type=int, default=1, metavar="ROUNDS", help="0 for labels only")
    parser.add_argument("--reframe", action="store_true", help="distort each clear case as well")
    parser.add_argument("--ocr", metavar="ENGINE", help="for Sudoku and math")
    options = parser.parse_args()
    tasks, ocr = options.task or TASKS, options.ocr
    verdicts = [(case, case.verify(ocr)) for task in tasks for case in real_cases(task)]
    if not verdicts:
        return 2
    met = [report_labels(verdicts)]
    if "sudoku" in tasks:
        met.append(report_photographs(ocr))
        met.append(not options.plant or report_planted(verdicts, options.plant, ocr))
    met.append(not options.reframe or report_reframed(verdicts, ocr))
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
