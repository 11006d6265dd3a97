"""The judge as a fallback: it fills in the gates that pixels left open, and overrules none."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from ..core.errors import UnreadableError
from ..core.item import Item
from ..core.meter import CostMeter
from ..core.money import digits
from ..core.verdict import Gate, Verdict
from ..models.judges import PricedJudge, open_judge_model
from ..rubrics.asking import Asker, JudgeHaltedError, Poll
from ..rubrics.cache import CACHE_VARIABLE
from ..rubrics.rubric import Question, Rubric, built_in, read_rubric
from ..rubrics.tally import tally
from .judge_choice import JudgeChoice, as_dollars, choose_judge
from .table import TASKS

if TYPE_CHECKING:
    from ..core.media import Source
    from ..rubrics.wording import Brief

__all__ = [
    "CUSTOM",
    "JudgeChoice",
    "JudgeHaltedError",
    "Judging",
    "as_dollars",
    "choose_judge",
    "has_rubric",
    "open_judge",
    "own_rubric",
    "unasked",
    "with_hint",
]

CUSTOM: Final = "custom"
"""The task in the verdict on a clip that has only a user's rubric."""
_UNASKED: Final = "only a judge can decide this"
_HOW: Final = "give --judge MODEL --budget USD"
_UNSAVED: Final = f"the cache cannot be written, so asking again costs again; set {CACHE_VARIABLE}"


def has_rubric(task: str) -> bool:
    return _rubric_name(task) is not None


def with_hint(verdict: Verdict) -> Verdict:
    """Says how to configure a judge, where one could change the outcome and none was asked."""
    judgeable = verdict.task == CUSTOM or has_rubric(verdict.task)
    if (
        verdict.outcome != "undecided"
        or not judgeable
        or {"judge", "hint"} & verdict.reading.keys()
    ):
        return verdict
    is_said = verdict.reason.endswith(_UNASKED)
    hint = f"{_HOW} to ask one" if is_said else f"a judge can decide what is undecided: {_HOW}"
    reading = {**verdict.reading, "hint": hint}
    return verdict.model_copy(update={"reason": f"{verdict.reason}; {hint}", "reading": reading})


def open_judge(choice: JudgeChoice, meter: CostMeter, prices: Path | None = None) -> Judging:
    """Checks the name, the key, the price and the rubric. Sends nothing.

    `prices` is a user's price table, in place of the one that the environment names.
    """
    own = None if choice.rubric is None else own_rubric(choice.rubric)
    judge = open_judge_model(choice.model, choice.price, prices, free_if_local=choice.free_if_local)
    return Judging(choice, judge, meter, own)


class Judging:
    def __init__(
        self, choice: JudgeChoice, judge: PricedJudge, meter: CostMeter, own: Rubric | None
    ) -> None:
        self.choice, self.warnings = choice, judge.warnings
        self._own, self._usual_frames = own, judge.model.usual_frames
        self._asker = Asker(judge, meter)

    @property
    def identity(self) -> str:
        """Differs whenever the same output could be judged otherwise."""
        choice = self.choice
        names = sorted({name for task in TASKS if (name := _rubric_name(task))})
        rubrics = [*map(built_in, names), *([self._own] if self._own else [])]
        fps = "auto" if choice.fps is None else f"{choice.fps:g}"
        return (
            f"{choice.model} votes={choice.votes} fps={fps} "
            f"rubrics={','.join(rubric.digest for rubric in rubrics)}{' only' * choice.only}"
        )

    def wanted(self, verdict: Verdict) -> bool:
        """Whether `settle` has anything to ask."""
        return bool(self._questions(verdict, still=verdict.frames_checked == 1))

    def settle(
        self, verdict: Verdict, output: Source, item: Item | None, brief: Brief | None = None
    ) -> Verdict:
        """The verdict with the judge's answers, or itself if there is nothing to ask.

        `output` is read again. `brief` stands in for an item. `reading["judge"]["complete"]` is
        false if a vote is missing, so that asking again may decide more. Threads may call this
        together. Raises JudgeHaltedError if no request can succeed.
        """
        from ..rubrics.screening import Rate, screen
        from ..rubrics.wording import Brief, inquiry_for
        from .briefs import brief_of

        choice, rubric = self.choice, self._rubric(verdict.task)
        if rubric is None or not self.wanted(verdict):
            return verdict
        if choice.only:
            verdict = verdict.model_copy(update={"gates": [], "metrics": {}, "reading": {}})
        rate = Rate(choice.fps, None) if choice.fps else Rate(rubric.fps, self._usual_frames)
        screening = screen(output, rate, _suspects(verdict))
        still = screening.clip is None
        questions = self._questions(verdict, still=still)
        if not questions:
            return verdict
        brief = brief_of(item, still=still) if item else brief or Brief()
        names = [question.gate for question in questions]
        poll = self._asker.poll(
            inquiry_for(rubric.about(verdict.task), questions, brief, screening),
            names,
            screening.seconds,
            votes=choice.votes,
            rubric=rubric.digest,
        )
        gates = {gate.name: gate for gate in verdict.gates}
        for question in questions:
            gate = gates.get(question.gate) or unasked(question)
            gates[gate.name] = tally(gate, poll.votes, screening.frame_at)
        reading = {name: value for name, value in verdict.reading.items() if name != "hint"}
        versions = {
            "judge": choice.model,
            "judge_mode": "only" if choice.only else "fallback",
            "judge_votes": str(choice.votes),
            **({"judge_fps": f"{screening.clip.fps:g}"} if screening.clip else {}),
            "rubric": rubric.version,
            "rubric_digest": rubric.digest,
        }
        return Verdict.from_gates(
            verdict.task,
            list(gates.values()),
            frames_checked=screening.count,
            metrics=verdict.metrics,
            reading={**reading, "judge": poll_record(poll, sorted(screening.shown), self.warnings)},
            puzzle_source=verdict.puzzle_source,
            versions={**verdict.versions, **versions},
        )

    def _rubric(self, task: str) -> Rubric | None:
        if (name := _rubric_name(task)) is None:
            return self._own if task == CUSTOM else None
        return built_in(name).under(self._own) if self._own else built_in(name)

    def _questions(self, verdict: Verdict, *, still: bool) -> list[Question]:
        if (rubric := self._rubric(verdict.task)) is None:
            return []
        questions = rubric.questions(verdict.task, still=still)
        if self.choice.only:
            return questions
        if verdict.outcome == "fail":
            return []
        # A built-in gate that the verifier left out does not apply. A user's own always does.
        name = _rubric_name(verdict.task)
        usual = built_in(name).questions(verdict.task, still=False) if name else []
        closed = {question.gate for question in usual} | {gate.name for gate in verdict.gates}
        closed -= {gate.name for gate in verdict.gates if gate.passed is None}
        return [question for question in questions if question.gate not in closed]


def own_rubric(path: Path) -> Rubric:
    rubric = read_rubric(path)
    for task in sorted(rubric.tasks):
        if not has_rubric(task):
            judged = ", ".join(filter(has_rubric, TASKS))
            raise UnreadableError(path, f"{task!r} is no task that a judge sees: {judged}")
    return rubric


def unasked(question: Question) -> Gate:
    return Gate(
        name=question.gate, kind=question.kind, passed=None, method="judge", reason=_UNASKED
    )


def _rubric_name(task: str) -> str | None:
    """Plug-ins have none, and are not imported to learn it."""
    return TASKS[task].rubric if task in list(TASKS) else None


def _suspects(verdict: Verdict) -> list[int]:
    blamed = [gate.frame for gate in verdict.gates if gate.passed is None]
    return [frame for frame in (*blamed, *verdict.reading.get("suspects", ())) if frame is not None]


def poll_record(poll: Poll, shown: Sequence[int], warnings: Sequence[str]) -> dict[str, Any]:
    return {
        "spent": digits(poll.spent),
        "requests": poll.requests,
        "cached": poll.cached,
        "warnings": [*warnings, *([_UNSAVED] if poll.unsaved else [])],
        "complete": all(vote.is_sound for vote in poll.votes),
        "frames": list(shown),
        "votes": [
            {gate: vars(answer) for gate, answer in vote.answers.items()} for vote in poll.votes
        ],
    }
