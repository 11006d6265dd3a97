"""A grader: a judge of free text that the rules left undecided, and of nothing else."""

from __future__ import annotations

from decimal import Decimal
from pathlib import Path
from typing import Final

from ..core.errors import UsageError
from ..core.item import Item
from ..core.media.text import read_reply
from ..core.meter import CostMeter
from ..core.question import Question, TextKey
from ..core.verdict import Verdict
from ..models.judge import Inquiry
from ..models.judges import open_judge_model
from ..rubrics.asking import Asker
from ..rubrics.grading import GATE, WORDING, grading_inquiry
from ..rubrics.tally import tally
from .judge_choice import JudgeChoice
from .judging import poll_record

GRADER: Final = "grader"


class Grading:
    """It stands where a `Judging` would. Making one checks the name, the key and the price."""

    def __init__(
        self, choice: JudgeChoice, meter: CostMeter, prices: Path | None, *, dry_run: bool = False
    ) -> None:
        self._judge = open_judge_model(
            choice.model,
            choice.price,
            prices,
            free_if_local=choice.free_if_local,
            dry_run=dry_run,
            role=GRADER,
            price_option=f"--{GRADER}-price",
        )
        self.choice, self.warnings = choice, self._judge.warnings
        self.identity = f"{choice.model} {GRADER}={WORDING}"
        self._asker = Asker(self._judge, meter, GRADER)

    @staticmethod
    def wanted(verdict: Verdict) -> bool:
        """Not an answer that OCR could not read: a grader would see no more of it."""
        gates = [(gate.name, gate.method, gate.passed) for gate in verdict.gates]
        return gates == [(GATE, "text", None)]

    def quote(self, reply: str, item: Item) -> tuple[str, Decimal | None]:
        """What tells this request from others, and its worst cost. None if its answer is cached."""
        inquiry = _inquiry(reply, item)
        digest = self._asker.digest(inquiry, WORDING)
        return digest, None if self._asker.has(digest) else self._judge.worst(inquiry)

    def settle(self, verdict: Verdict, output: Path, item: Item) -> Verdict:
        """As `Judging.settle`."""
        if not self.wanted(verdict):
            return verdict
        inquiry = _inquiry(read_reply(output) or "", item)
        poll = self._asker.poll(inquiry, [GATE], 0, votes=1, rubric=WORDING)
        gate = tally(verdict.gate(GATE), poll.votes, lambda time: 0)
        return Verdict.from_gates(
            verdict.task,
            [gate.model_copy(update={"frame": None})],
            frames_checked=verdict.frames_checked,
            metrics=verdict.metrics,
            reading={**verdict.reading, "judge": poll_record(poll, [], self.warnings)},
            versions={**verdict.versions, "judge": self.choice.model, "rubric_digest": WORDING},
        )


def _inquiry(reply: str, item: Item) -> Inquiry:
    question = Question.model_validate(item.puzzle)
    if not isinstance(question.key, TextKey):
        raise UsageError(f"{item.id}: only free text is graded, and this is a {question.key.kind}")
    return grading_inquiry(question.text, question.key.text, reply)
