"""A judge on trial: it is asked every gate of each case, and no pixel rule helps it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from typing import Any

from ...bench.audit import Cell, JudgeRecord
from ...bench.judged.counsel import Counsel
from ...bench.judged.judgements import is_judgeable
from ...core.errors import UsageError
from ...core.item import read_item
from ...core.meter import Purse
from ...core.money import digits, dollars
from ...core.verdict import Verdict
from ...tasks.judging import JudgeChoice
from ...tasks.table import TASKS
from .answers import Answer, answer_from
from .planting import Needs
from .scorers import verify_script


class JudgeScorer:
    """It stays in this process, where the one purse is. Threads may share it."""

    def __init__(self, task: str, choice: JudgeChoice, budget: Decimal) -> None:
        if not is_judgeable(task):
            raise UsageError(
                f"{task} has no rubric, so no judge is ever asked about it; --judge is for "
                f"{', '.join(filter(is_judgeable, TASKS))}"
            )
        self._choice, self._purse = replace(choice, only=True), Purse(budget)
        self.counsel = Counsel(self._choice)
        self.counsel.meter = self._purse

    @property
    def name(self) -> str:
        return f"the judge {self._choice.model} alone"

    def needs(self) -> Needs:
        return frozenset({"output", "item"})

    def score(self, given: Mapping[str, Any], /) -> Answer | None:
        """None if it was not asked."""
        item = read_item(given["item"])
        blank = Verdict.from_gates(item.task, [], frames_checked=0)
        judged = self.counsel.ask(blank, given["output"], item, again=False)
        if judged is None and not self.counsel.stopped:
            return Answer("undecided", "the rubric has no question for this output")
        return None if judged is None else answer_from(judged, threshold=1)

    def script(self, given: Mapping[str, Any], saved: Path, /) -> str:
        """With a budget of 0 it replays the cached reply, and can spend nothing."""
        choice = self._choice
        options = {
            "judge": choice.model,
            "budget": "0",
            "votes": choice.votes,
            "judge-fps": choice.fps,
            "rubric": choice.rubric and choice.rubric.absolute(),
            "judge-price": None if choice.price is None else digits(choice.price),
        }
        return verify_script(given, saved, options, "--judge-only")

    def record(self, unasked: Sequence[Cell]) -> JudgeRecord:
        return JudgeRecord(
            model=self._choice.model,
            identity=self.counsel.judging.identity,
            budget=digits(self._purse.budget),
            spent=digits(self._purse.spent),
            unasked=list(unasked),
            fault=self.counsel.fault,
            warnings=list(self.counsel.judging.warnings),
        )

    def why_stopped(self) -> str | None:
        if (needed := self.counsel.needed) is None or self.counsel.fault:
            return self.counsel.fault
        return f"the budget lacks the {dollars(needed)} that a request may cost"
