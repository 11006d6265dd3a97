"""One gate for every question: whether the reply gives the key."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Final

from ...core.errors import UsageError
from ...core.question import Question
from ...core.verdict import Gate, Method, Verdict
from ..versions import versions_of
from .marking import Marking
from .plain import LABEL, plain
from .rules import TOLERANCES, mark, unanswered

if TYPE_CHECKING:
    from ...core.media import Frame
    from .card import Line

GATE: Final = "answer_correct"
_LEGIBLE: Final = 0.5
"""A character that the engine gives less than this is more likely another one."""


@dataclass(frozen=True)
class QuestionVerifier:
    task: str

    def verify_text(self, answer: str, puzzle: Question, /) -> Verdict:
        return self._verdict(mark(answer, puzzle), puzzle, "text", frames=0)

    def verify_frames(
        self,
        frames: Iterable[Frame],
        /,
        *,
        puzzle: Question | None = None,
        picture: Frame | None = None,
        hints: Mapping[str, str] | None = None,
    ) -> Verdict:
        """The answer is what the last frame shows in writing."""
        from ...vision.ocr.engines import text_engine
        from ...vision.threads import one_thread
        from .card import read_lines, text_of

        if puzzle is None:
            raise UsageError(
                f"an answer to a {self.task} question can only be judged with its item"
            )
        engine = text_engine((hints or {}).get("ocr", "ppocr"))
        ((count, last),) = deque(enumerate(frames, start=1), maxlen=1)
        with one_thread():
            lines = read_lines(last.rgb(), engine)
        verdict = self._verdict(_mark_lines(lines, puzzle), puzzle, "ocr", frames=count)
        reading = {**verdict.reading, "text": text_of(lines), "frame": count - 1}
        versions = {**verdict.versions, **engine.versions}
        return verdict.model_copy(update={"reading": reading, "versions": versions})

    def versions(self) -> dict[str, str]:
        return _versions()

    def _verdict(
        self, marking: Marking, question: Question, method: Method, *, frames: int
    ) -> Verdict:
        gate = Gate(
            name=GATE,
            kind="outcome",
            passed=marking.right,
            method=method,
            frame=frames - 1 if frames and marking.right is False else None,
            reason=marking.reason,
        )
        answered = marking.answer is not None
        return Verdict.from_gates(
            self.task,
            [gate],
            frames_checked=frames,
            metrics={"answered": answered, "chance": question.chance, **marking.metrics},
            reading={"answer": marking.answer},
            versions=_versions(),
        )


def _mark_lines(lines: list[Line], question: Question) -> Marking:
    from .card import copies, text_of

    labelled = [place for place, line in enumerate(lines) if LABEL.search(plain(line.text))]
    copied = [place for place, line in enumerate(lines) if copies(line, question.text)]
    if copied:
        # The question's own page has numbers and names all over it, so only a label counts there.
        own = [place for place in labelled if place not in copied or LABEL.match(lines[place].text)]
        if not own:
            return unanswered(question, "the picture shows the question, and no answer to it")
        lines = lines[own[0] :]
    marking = mark(text_of(lines), question)
    if marking.right and any(line.confidence < _LEGIBLE for line in lines):
        legible = [line for line in lines if line.confidence >= _LEGIBLE]
        if not mark(text_of(legible), question).right:
            return replace(marking, right=None, reason="the answer is too unclear to read")
    return marking


@cache
def _versions() -> dict[str, str]:
    return versions_of(
        TOLERANCES, code=("verifiers/questions", "vision", "scenes", "core"), libraries=("numpy",)
    )
