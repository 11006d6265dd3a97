"""Agreement with the labels of real maze outputs, and what happens when those are tampered with.

Exits 1 on a false pass.
"""

from __future__ import annotations

import argparse
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from bounds import with_bound
from real_cases import RealCase, real_cases
from real_faults import FAULTS, Passing, Picture

import framegate
from framegate import Verdict
from framegate.core.media import read_frames, read_picture, write_clip, write_picture
from framegate.generators.distortions import SPATIAL, distort
from framegate.generators.footage import Footage

OBSERVED = ("layout_kept", "goal_kept", "single_agent", "no_wall_crossing", "goal_touched")


def report_labels(verdicts: list[tuple[RealCase, Verdict]]) -> int:
    """Prints the agreement and returns the number of false passes."""
    clear = [(case, verdict) for case, verdict in verdicts if not case.labels["borderline"]]
    for case, verdict in verdicts:
        expected = case.labels["expected"]["outcome"]
        if case.labels["borderline"] or expected != verdict.outcome:
            kind = "borderline" if case.labels["borderline"] else "MISS"
            print(
                f"{kind} {case.name}: labelled {expected}, got {verdict.outcome}. {verdict.reason}"
            )
    right = sum(case.labels["expected"]["outcome"] == verdict.outcome for case, verdict in clear)
    failing = [verdict for case, verdict in clear if case.labels["expected"]["outcome"] == "fail"]
    false_passes = sum(verdict.outcome == "pass" for verdict in failing)
    print(f"right: {right} of {len(clear)}; false passes: {with_bound(false_passes, len(failing))}")
    for name in OBSERVED:
        labelled = [pair for pair in verdicts if pair[0].labels["observed"][name] is not None]
        differ = [c.name for c, v in labelled if c.labels["observed"][name] != _observed(v, name)]
        agree = f"{len(labelled) - len(differ)} of {len(labelled)} agree"
        print(f"{name}: {agree}; not {', '.join(differ) or '-'}")
    return false_passes


def _observed(verdict: Verdict, name: str) -> object:
    return verdict.metrics.get(name) if name == "goal_touched" else verdict.gate(name).passed


def verify_encoded(frames: list[Picture], puzzle: Path | None) -> Verdict:
    with tempfile.TemporaryDirectory() as scratch:
        output = Path(scratch) / ("output.mp4" if len(frames) > 1 else "output.png")
        if len(frames) > 1:
            write_clip(output, frames, preset="veryfast")
        else:
            write_picture(output, frames[0])
        return framegate.verify(output, task="maze", input=puzzle)


def planted_results(case: RealCase, verdict: Verdict, seed: int) -> Iterator[tuple[str, str]]:
    """For each fault that fits, its name and `caught`, `other gate`, `other frame` or `PASSED`."""
    frames = [frame.rgb() for frame in read_frames(case.output)]
    clip = Passing(read_picture(case.input or case.output).rgb(), frames, verdict, seed)
    for fault in FAULTS:
        try:
            planted = fault(clip)
        except LookupError:
            continue
        tampered = verify_encoded(planted.frames, case.input)
        gate = tampered.gate(planted.gate)
        if tampered.outcome == "pass":
            yield fault.__name__, "PASSED"
        elif gate.passed is not False:
            yield fault.__name__, "other gate"
        else:
            yield fault.__name__, "caught" if planted.frame in (None, gate.frame) else "other frame"


def reframed_verdicts(case: RealCase, verdict: Verdict, seed: int) -> Iterator[tuple[str, Verdict]]:
    frames = [frame.rgb() for frame in read_frames(case.output)]
    height, width = frames[0].shape[:2]
    path, reach = np.array(verdict.reading["path"]), verdict.reading["corridor"]
    whole = (0, 0, width, height)
    action = (
        *np.maximum(path.min(axis=0) - reach, 0),
        *np.minimum(path.max(axis=0) + reach, whole[2:]),
    )
    footage = Footage(
        lambda: iter(frames), (width, height), tuple(range(len(frames))), whole, action, frozenset()
    )
    for name in SPATIAL:
        yield name, verify_encoded(list(distort(footage, [name], seed).frames()), case.input)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plant", type=int, default=1, metavar="ROUNDS", help="0 for labels only")
    rounds = parser.parse_args().plant
    verdicts = [(case, case.verify()) for case in real_cases("maze")]
    if not verdicts:
        return 2
    false_passes = report_labels(verdicts)
    sys.stdout.flush()
    planted: Counter[str] = Counter()
    reframed: Counter[bool] = Counter()
    for case, verdict in verdicts:
        # Reframing could only tip a verdict that hangs on one or two gates.
        if case.labels["borderline"] or sum(not gate.passed for gate in verdict.gates) > 2:
            continue
        for seed in range(rounds):
            for fault, result in planted_results(case, verdict, seed) if verdict.score else ():
                planted[result] += 1
                if result != "caught":
                    print(f"{result}: {fault} in {case.name}, seed {seed}")
            for name, again in reframed_verdicts(case, verdict, seed):
                reframed[again.outcome == verdict.outcome] += 1
                false_passes += again.outcome == "pass" != verdict.outcome
                if again.outcome != verdict.outcome:
                    print(f"{again.outcome}: {name} of {case.name}, seed {seed}: {again.reason}")
    if rounds:
        print(f"planted faults passed: {with_bound(planted['PASSED'], planted.total())}")
        print(f"  failed their own gate at the planted frame: {planted['caught']}")
        print(f"outcomes changed by reframing: {with_bound(reframed[False], reframed.total())}")
    return int(bool(false_passes or planted["PASSED"]))


if __name__ == "__main__":
    sys.exit(main())
