"""Judges the published worked solutions as text answers, as they are and with faults planted.

    python benchmarks/math_text.py DATA [--sets gsm8k,math500] [--limit N] [--show]

DATA holds gsm8k/test.jsonl, math500/test.jsonl, aime/aime24/test.jsonl and
omni-math/omni_math_rule.jsonl. AIME 2025 publishes no solutions.
"""

from __future__ import annotations

import argparse
import json
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from pathlib import Path

from framegate.core.math import MathPuzzle
from framegate.core.verdict import Verdict
from framegate.verifiers.math.rules import judge
from framegate.verifiers.math.text import writing_of

FILES = {
    "gsm8k": "gsm8k/test.jsonl",
    "math500": "math500/test.jsonl",
    "aime24": "aime/aime24/test.jsonl",
    "omni-math": "omni-math/omni_math_rule.jsonl",
}
NAMES = {True: "pass", False: "fail", None: "undecided"}
# Found with no help from the rules: whole numbers, one sign, and nothing attached at either end.
SUM = re.compile(
    r"(?:^|(?<=[a-z] )|(?<= \$))\$?(\d+) ?([-+*/]|\\times|\\cdot) ?\$?(\d+) ?= ?\$?(\d+)"
    r"(?=\.?\$?\.?$| [a-z]{3}|\.?\$[ .,])",
    re.MULTILINE,
)


def rows(path: Path) -> Iterator[tuple[str, str, str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        if "question" in row and "solution" not in row:
            solution = re.sub(r"<<.*?>>", "", row["answer"])
            yield row["question"], solution, solution.rpartition("#### ")[2]
        else:
            yield row["problem"], row["solution"], str(row["answer"])


def verdict(text: str, problem: str, key: str) -> Verdict:
    puzzle = MathPuzzle(answer=key, problem=problem)
    judged = judge(writing_of(text), puzzle, method="text", frames=0)
    return Verdict.from_gates("math", judged.gates, frames_checked=0, reading=judged.reading)


def changed(key: str, dice: random.Random) -> str | None:
    """With one digit raised or lowered. A square that is a unit is left alone."""
    places = [m.start() for m in re.finditer(r"(?<!\}\^)\d", key)]
    if not places:
        return None
    at = dice.choice(places)
    return key[:at] + dice.choice([d for d in "23456789" if d != key[at]]) + key[at + 1 :]


def with_false_step(solution: str, dice: random.Random) -> str | None:
    true = []
    for match in SUM.finditer(solution):
        a, b, result = (Fraction(match[n]) for n in (1, 3, 4))
        worked = {"+": a + b, "-": a - b, "/": a / b if b else None}.get(match[2], a * b)
        true += [match] * (worked == result)
    if not true:
        return None
    match = dice.choice(true)
    wrong = int(match[4]) + dice.choice([1, 2, 3, 10, 100])
    return f"{solution[: match.start(4)]}{wrong}{solution[match.end(4) :]}"


def trials(problem: str, solution: str, key: str, seed: str) -> Iterator[tuple[str, str, Verdict]]:
    """Each with the result that it should have."""
    dice = random.Random(seed)
    own = verdict(solution, problem, key)
    yield "own solution", "pass", own
    yield "key as the answer", "pass", verdict(f"Answer: {' '.join(key.split())}", problem, key)
    if wrong := changed(key, dice):
        yield "wrong key", "fail", verdict(solution, problem, wrong)
        wrong = " ".join(wrong.split())
        head, found, tail = solution.rpartition(key)
        last = found and "boxed" not in tail and re.search(r"(boxed ?\{|#### )$", head)
        if last and own.outcome == "pass":
            yield "changed answer", "fail", verdict(head + wrong + tail, problem, key)
        yield "later answer", "fail", verdict(f"{solution}\nFinal answer: {wrong}", problem, key)
        guesses = f"{solution}\nAnswer: {wrong} or {' '.join(key.split())}"
        yield "two guesses", "fail", verdict(guesses, problem, key)
    if own.outcome == "pass" and (planted := with_false_step(solution, dice)):
        yield "false step", "fail", verdict(planted, problem, key)


def main() -> None:
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--sets", default=",".join(FILES))
    parser.add_argument("--limit", type=int)
    parser.add_argument("--show", action="store_true", help="print each unexpected result")
    options = parser.parse_args()
    for name in options.sets.split(","):
        counts: dict[str, Counter[str]] = {}
        began = time.process_time()
        for row, case in enumerate(list(rows(options.data / FILES[name]))[: options.limit]):
            for trial, expected, result in trials(*case, seed=f"{name} {row}"):
                outcome: str = result.outcome
                if trial == "own solution":
                    for gate in result.gates:
                        counts.setdefault(f"  {gate.name}", Counter())[NAMES[gate.passed]] += 1
                elif trial != "false step":
                    outcome = NAMES[result.gate("answer_correct").passed]
                counts.setdefault(trial, Counter())[outcome] += 1
                if options.show and outcome != expected:
                    print(f"{name} {row} {trial}: {outcome} [{case[2][:50]!r}] {result.reason}")
        print(f"\n{name}: {time.process_time() - began:.1f} CPU s, without SymPy's process")
        for trial, count in sorted(counts.items(), key=lambda item: item[0] != "own solution"):
            figures = "".join(f"{count[o]:6} {o}" for o in NAMES.values())
            print(f"  {trial:20}{figures}  {count['pass'] / count.total():7.1%} pass")


if __name__ == "__main__":
    main()
