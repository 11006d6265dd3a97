"""How a run's judges agree with each other, and with the pixels where those decided."""

from __future__ import annotations

import json
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Final, NamedTuple

from ...core.verdict import Outcome
from ..labels.formulas import Kappa, exact_interval, kappa_with_interval
from ..question_facts import is_question
from ..results import Row
from ..runs import Run
from ..stats.interval import Span
from .judgements import Judge

PIXELS: Final = "pixels"
_ANSWERS: Final[dict[bool | None, Outcome]] = {True: "pass", False: "fail", None: "undecided"}
_Answers = Mapping[str | None, Outcome]
"""By gate, with None for the outcome."""


class Errors(NamedTuple):
    wrong: int
    among: int

    @property
    def interval(self) -> Span | None:
        return exact_interval(self.wrong, self.among) if self.among else None


class Answers(Counter[tuple[Outcome, Outcome]]):
    """Distinct outputs, by the first rater's answer and the second's."""

    @property
    def agreed(self) -> int:
        return self["pass", "pass"] + self["fail", "fail"]

    @property
    def decided(self) -> int:
        return self.agreed + self["pass", "fail"] + self["fail", "pass"]

    @property
    def kappa(self) -> Kappa:
        cells = ("pass", "pass"), ("pass", "fail"), ("fail", "pass"), ("fail", "fail")
        return kappa_with_interval(*(self[cell] for cell in cells))  # type: ignore[index]

    def errors(self, said: Outcome, measured: Outcome) -> Errors:
        """How often the first said that, among the outputs of which the second found this."""
        among = sum(count for (_, second), count in self.items() if second == measured)
        return Errors(self[said, measured], among)


class Dispute(NamedTuple):
    model: str
    row: Row
    first: Mapping[str | None, Outcome]
    """The first rater's answers that the second reversed."""


@dataclass
class Duel:
    first: str
    second: str
    """A judge's label, or `PIXELS`."""
    scopes: dict[tuple[str | None, str | None], Answers] = field(
        default_factory=lambda: defaultdict(Answers)
    )
    """By task and gate. None is every task, and the outcome."""
    disputes: list[Dispute] = field(default_factory=list)
    of_graders: bool = False

    def add(self, model: str, row: Row, first: _Answers, second: _Answers) -> None:
        cells = {gate: (said, second[gate]) for gate, said in first.items() if gate in second}
        for gate, cell in cells.items():
            for task in (None, row.task) if gate is None else (row.task,):
                self.scopes[task, gate][cell] += 1
        split = {gate: cell[0] for gate, cell in cells.items() if set(cell) == {"pass", "fail"}}
        if split:
            self.disputes.append(Dispute(model, row, split))

    def lines(self) -> Iterator[tuple[str | None, str | None, Answers]]:
        """The overall outcome first, and then each task's with its gates."""
        for task, gate in sorted(self.scopes, key=lambda key: (key[0] or "", key[1] is not None)):
            yield task, gate, self.scopes[task, gate]


def duels_of(run: Run) -> list[Duel]:
    """Only a judge that decided alone was asked what the pixels had decided."""
    judgements, duels, seen = run.judgements, dict[tuple[str, str, bool], Duel](), set[str | None]()
    graders = [judgements.judges[grader.id] for grader in judgements.graders]
    judges = [judge for judge in judgements.judges.values() if judge not in graders]
    labels = judge_labels(judges) | judge_labels(graders)
    for contender in run.contenders() if labels else ():
        for row in run.measured_rows(contender):
            if row.fingerprint in seen or not (rows := judgements.of(row)):
                continue
            seen.add(row.fingerprint)
            said = {labels[judge]: _judged(rows[judge]) for judge in sorted(rows)}
            pairs = [*combinations(said, 2), *((labels[j], PIXELS) for j in rows if j.alone)]
            if grades := is_question(row.task):  # Its one gate would only repeat the outcome.
                said = {label: {None: answers[None]} for label, answers in said.items()}
            said[PIXELS] = _measured(row)
            for first, second in pairs:
                duel = duels.setdefault(
                    (first, second, grades), Duel(first, second, of_graders=grades)
                )
                duel.add(contender.name, replace(row, verdict=None), said[first], said[second])
    return sorted((d for d in duels.values() if d.scopes), key=lambda duel: duel.second == PIXELS)


def judge_labels(judges: Sequence[Judge]) -> dict[Judge, str]:
    """The model, with its settings if the run has it under several."""
    short = {judge: judge.model + " (judge only)" * judge.alone for judge in judges}
    uses = Counter(short.values())
    return {judge: label if uses[label] == 1 else judge.identity for judge, label in short.items()}


def _judged(row: Row) -> _Answers:
    verdict = json.loads(row.verdict or "")
    gates = {g["name"]: _ANSWERS[g["passed"]] for g in verdict["gates"] if g["method"] == "judge"}
    return {None: verdict["outcome"], **gates}


def _measured(row: Row) -> _Answers:
    verdict = json.loads(row.verdict or "")
    answers = {
        None: verdict["outcome"],
        **{g["name"]: _ANSWERS[g["passed"]] for g in verdict["gates"]},
    }
    return {gate: answer for gate, answer in answers.items() if answer != "undecided"}
