"""Have language models grade the free-text answers of a run that its rules left undecided."""

from __future__ import annotations

import hashlib
import math
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Any, Final, NamedTuple

from ..bench.budget import Budget, read_spending
from ..bench.buying.brake import Brake
from ..bench.database import RESULTS_FILE, SUMMARY_FILE, writing
from ..bench.judged.counsel import AT_ONCE, Counsel
from ..bench.judged.graders import commonest_fault, name_graders, read_graders, restore_if_unheard
from ..bench.judged.referee import Matter, Referee
from ..bench.question_facts import QuestionFacts
from ..bench.results import Row
from ..bench.runs import Run, read_run
from ..bench.transfer import Parcel
from ..core.errors import UnreadableError, UsageError
from ..core.item import Item
from ..core.media.text import read_reply
from ..core.meter import Purse
from ..core.money import ZERO
from ..core.question import Question, TextKey
from ..core.replies import without_thoughts
from ..core.verdict import Verdict
from ..generators.questions.items import question_item
from ..report.exhibits import open_exhibits
from ..report.grading import NOTHING_OPEN, Quote, describe_grader, describe_quotes, describe_unkept
from ..report.jsonl import rewrite_results
from ..report.judging import describe_charges
from ..report.statistics import describe_graded
from ..tasks.grading import Grading
from ..tasks.judge_choice import JudgeChoice
from .progress import Progress, silent
from .report import report
from .showing import show_run

_TICK: Final = 0.05
"""Seconds between two looks at the brake."""


class _Reply(NamedTuple):
    result: int
    text: str
    item: Item

    @property
    def matter(self) -> Matter:
        return Matter(self.result, Parcel("reply.txt", self.text.encode()), lambda: self.item)


@dataclass(frozen=True)
class GradedRun:
    summary: list[str]
    fault: str | None = None
    interrupted: bool = False


def plan_grade(folder: Path, graders: Sequence[JudgeChoice], budget: Decimal | None) -> list[str]:
    """Sends nothing, writes nothing and needs no key."""
    gradings = [Grading(choice, Purse(ZERO), None, dry_run=True) for choice in graders]
    with read_run(folder) as run:
        replies, unkept = _open_replies(run)
        if not replies:
            return describe_unkept(unkept) or [NOTHING_OPEN]
        quotes = [_quote(run, grading, replies) for grading in gradings]
        return [*describe_quotes(quotes, run.spending(), budget), *describe_unkept(unkept)]


def grade(
    folder: Path,
    graders: Sequence[JudgeChoice],
    *,
    budget: Decimal,
    only: bool = False,
    patience: float = math.inf,
    progress: Progress = silent,
    notify: Callable[[str], None] = lambda message: None,
) -> GradedRun:
    """`budget` covers the folder's whole life. `only` sets earlier graders aside."""
    with read_run(folder) as run:
        command = run.command
    counsels, brake = [Counsel(choice, grades=True) for choice in graders], Brake(patience)
    for warning in dict.fromkeys(w for counsel in counsels for w in counsel.judging.warnings):
        notify(f"Warning: {warning}")
    with writing(folder, command) as database:
        with read_run(folder) as run:
            replies, unkept = _open_replies(run)
        if not replies and unkept:
            raise UsageError(f"{folder}: {describe_unkept(unkept)[0]}")
        if not replies:
            return GradedRun([NOTHING_OPEN])
        database.execute("PRAGMA synchronous = FULL")  # Money waits for the disk.
        spending, before = read_spending(database), read_graders(database)
        # A budget that is used up still admits a grader that costs nothing.
        with closing(
            Budget(database, max(budget, spending.charged if spending else ZERO))
        ) as money:
            referees = [Referee[None](counsel, money, brake) for counsel in counsels]
            with money.transaction():
                name_graders(database, [referee.judge.id for referee in referees], only=only)
            _rewrite_results(folder)  # Should this be cut short, no pass that it doubts is left.
            _ask(referees, replies, brake, progress)
            if brake.impatient:  # A reply may yet come, and its thread would use the database.
                raise KeyboardInterrupt
            with money.transaction():
                restore_if_unheard(database, before)
        _rewrite_results(folder)
        notes = [
            line
            for referee in referees
            for line in describe_grader(referee, commonest_fault(database, referee.judge.id))
        ]
        if spending := read_spending(database):
            notes.append(describe_charges(spending))
        summary = [*describe_graded(report([folder])), "", *describe_unkept(unkept), *notes]
        (folder / SUMMARY_FILE).write_text("\n".join(summary) + "\n", encoding="utf-8")
        return GradedRun([*summary, *show_run(folder, None)], brake.fault, brake.interrupted)


def _ask(
    referees: Sequence[Referee[None]], replies: Sequence[_Reply], brake: Brake, progress: Progress
) -> None:
    """In turns, so that a budget which ends early has bought all the gradings of some replies."""
    total, done = len(replies) * len(referees), 0
    progress("Grading", 0, total)
    with brake.on_signals():
        for first in range(0, len(replies), AT_ONCE):
            for referee in referees:
                for reply in replies[first : first + AT_ONCE]:
                    referee.add(None, reply.matter)
                try:
                    while referee.backlog and not brake.interrupted:
                        for _ in referee.work(_TICK):
                            progress("Grading", done := done + 1, total)
                finally:
                    referee.drain()
            if needed := [r.counsel.needed for r in referees if r.counsel.needed is not None]:
                for referee in referees:
                    referee.counsel.needed = referee.counsel.needed or needed[0]


def _open_replies(run: Run) -> tuple[list[_Reply], int]:
    """One for each sample, and how many more lack their text. First samples come first."""
    turns, placed, unkept = Counter[tuple[int, str]](), [], 0
    questions = run.questions()
    with open_exhibits(run) as exhibits:
        for contender in run.contenders():
            for row in run.measured_rows(contender):
                if not ((facts := questions.get(row.item)) and facts.key and _is_open(row)):
                    continue
                if not (text := _shown(run, exhibits.of(row, contender)["media"])):
                    unkept += 1
                    continue
                turns[contender.id, row.item] += 1
                place = turns[contender.id, row.item], hashlib.sha256(row.item.encode()).digest()
                placed.append((place, _Reply(run.result_of(row), text, _item(row, facts))))
    return [reply for _, reply in sorted(placed, key=lambda one: one[0])], unkept


def _shown(run: Run, media: dict[str, Any]) -> str | None:
    """A long reply's thoughts go before it is cut, or the cut could lose the tag that opens one."""
    text: str | None = media.get("text")
    if not (text and media["note"]):
        return text
    try:
        whole = read_reply(run.folder / media["original"]) or ""
    except UnreadableError:
        return None
    return without_thoughts(whole)[-len(text) :]


def _is_open(row: Row) -> bool:
    if row.status != "undecided" or not (row.verdict and row.fingerprint):
        return False
    return Grading.wanted(Verdict.model_validate_json(row.verdict))


def _item(row: Row, facts: QuestionFacts) -> Item:
    """As much of it as a grader is shown."""
    question = Question(type="", text=facts.text or "", key=TextKey(text=facts.key or ""))
    return question_item(question, task=row.task, id=row.item, level=row.level, seed=0, index=0)


def _quote(run: Run, grading: Grading, replies: Sequence[_Reply]) -> Quote:
    settled = run.judgements.settled(grading.identity)
    left = [reply for reply in replies if reply.result not in settled]
    requests = dict(grading.quote(reply.text, reply.item) for reply in left)
    costs = [cost for cost in requests.values() if cost is not None]
    return Quote(grading.choice.model, len(replies), len(left), len(costs), sum(costs, ZERO))


def _rewrite_results(folder: Path) -> None:
    with read_run(folder) as run:
        rewrite_results(run, folder / RESULTS_FILE)
