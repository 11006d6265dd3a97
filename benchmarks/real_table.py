"""framegate's verdicts on every real output, by generator, against the model-made labels.

Prints Markdown. No judge is asked. Exits 1 on a false pass in a case that is not borderline.
"""

from __future__ import annotations

import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bounds import with_bound
from real_cases import JUDGED_TASKS, RealCase, real_cases

from framegate import Verdict
from framegate.bench.labels.formulas import kappa_with_interval

MEASURED = ("maze", "sudoku", "arc", "math")
FAMILIES = {
    "Wan-R1": r"wan-r1",
    "MiniVeo3": r"miniveo3",
    "Veo 3.1": r"veo.?3\.1",
    "Veo 3": r"veo.?3",
    "Sora": r"sora",
    "Wan 2.2": r"wan.?2\.2",
    "Wan 2.5": r"wan.?2\.5",
    "Nano Banana": r"nano.banana",
    "Luma": r"luma",
    "Runway": r"runway",
}
"""The sources spell one generator in several ways. The first pattern that fits names it."""
COLUMNS = ("Outputs", "Pass", "Fail", "Undecided", "Agree", "False passes", "Kappa")


@dataclass(frozen=True)
class Row:
    case: RealCase
    verdict: Verdict

    @property
    def label(self) -> str | None:
        """Math is labelled by gate, and passes if every labelled gate does."""
        expected = self.case.labels["expected"]
        if gates := expected.get("gates"):
            return str(expected.get("outcome", "pass" if all(gates.values()) else "fail"))
        return expected.get("outcome") or None

    @property
    def generator(self) -> str:
        typed = self.case.labels["generator"]
        known = (name for name, pattern in FAMILIES.items() if re.search(pattern, typed, re.I))
        return next(known, typed.partition(" (")[0])

    @property
    def is_borderline(self) -> bool:
        return bool(self.case.labels["borderline"])


def cells(rows: Sequence[Row]) -> list[object]:
    """Undecided never agrees. Kappa is over what both sides decided."""
    pairs = Counter((row.verdict.outcome, row.label) for row in rows)
    outcomes = Counter(row.verdict.outcome for row in rows)
    counts = [pairs[ours, label] for ours in ("pass", "fail") for label in ("pass", "fail")]
    kappa, interval, _ = kappa_with_interval(*counts)
    shown = "none" if kappa is None else f"{kappa:.2f}"
    return [
        len(rows),
        *(outcomes[name] for name in ("pass", "fail", "undecided")),
        f"{counts[0] + counts[3]} of {sum(row.label is not None for row in rows)}",
        counts[1],
        shown + (f" ({interval[0]:.2f} to {interval[1]:.2f})" if interval else ""),
    ]


def print_table(head: Sequence[str], lines: Iterable[Sequence[object]]) -> None:
    for line in (head, ["---"] * len(head), *lines):
        print(f"| {' | '.join(map(str, line))} |")
    print()


def main() -> int:
    measured = [Row(case, case.verify()) for task in MEASURED for case in real_cases(task)]
    judged = [Row(case, case.verify()) for task in JUDGED_TASKS for case in real_cases(task)]
    if not measured:
        return 2
    clear = [row for row in measured if not row.is_borderline]
    by_generator = defaultdict(list)
    for row in measured:
        by_generator[row.generator].append(row)
    groups = dict(sorted(by_generator.items(), key=lambda entry: (-len(entry[1]), entry[0])))
    groups |= {
        "**All**": measured,
        "Clear": clear,
        "Borderline": [row for row in measured if row.is_borderline],
        "Navigation and physics, with no judge": judged,
    }
    print_table(["Generator", *COLUMNS], ([name, *cells(rows)] for name, rows in groups.items()))
    print_table(
        ["Miss", "Generator", "Borderline", "Label", "Verdict", "Reason"],
        (
            [
                f"{row.case.folder.parent.name}/{row.case.name}",
                row.generator,
                "yes" if row.is_borderline else "no",
                row.label or "none",
                row.verdict.outcome,
                row.verdict.reason,
            ]
            for row in measured + judged
            if row.verdict.outcome != row.label
        ),
    )
    failing = [row for row in clear if row.label == "fail"]
    false_passes = sum(row.verdict.outcome == "pass" for row in failing)
    print(f"False passes in clear cases: {with_bound(false_passes, len(failing))}")
    return int(bool(false_passes))


if __name__ == "__main__":
    sys.exit(main())
