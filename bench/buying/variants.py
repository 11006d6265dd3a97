"""The ways to put one question: what is shown with it, and whether to think aloud."""

from __future__ import annotations

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Final, NamedTuple, get_args

from ...core.briefing import NoSuchEvidenceError, Reasoning, brief
from ...core.errors import UsageError
from ...core.question import Evidence, Question
from ...vision.people import DETECTOR, EMBEDDER
from .survey import Survey
from .template import tidy

_GAP: Final = "\0"


class Finders(NamedTuple):
    """What tells who is who for the scene-graph strategy, by name."""

    detector: str
    embedder: str


@dataclass(frozen=True)
class Variant:
    evidence: Evidence = "views"
    reasoning: Reasoning = "direct"
    only_own: bool = False
    """No evidence was asked for, so it takes just the questions whose own evidence this is."""
    finders: Finders | None = None
    """Only the scene-graph strategy has them."""

    @property
    def settings(self) -> dict[str, str]:
        """Empty for the plain variant, whose outputs are those of a run that names none."""
        chosen = {"evidence": self.evidence, "reasoning": self.reasoning}
        return {name: value for name, value in chosen.items() if value != getattr(PLAIN, name)}

    @property
    def suffix(self) -> str:
        return f" [{', '.join(self.settings.values())}]" if self.settings else ""


PLAIN: Final = Variant(only_own=True)


@dataclass(frozen=True, kw_only=True)
class Asking:
    """What the user chose for questions."""

    evidence: tuple[Evidence, ...] = ()
    """Empty: each question's own."""
    reasoning: tuple[Reasoning, ...] = ()
    outcomes: Path | None = None
    detector: str | None = None
    embedder: str | None = None

    def __post_init__(self) -> None:
        if self.outcomes is not None and "outcome" not in self.evidence:
            raise UsageError("--outcomes is shown only with --evidence outcome")
        for option, name in (("--detector", self.detector), ("--embedder", self.embedder)):
            if name is not None and "scene-graph" not in self.reasoning:
                raise UsageError(f"{option} is used only with --reasoning scene-graph")
            if name is not None and not name.strip():
                raise UsageError(f"{option} is empty; give a hub name, a folder or module:object")

    def variants(self, items: Survey) -> list[Variant]:
        finders = Finders(_usual(self.detector or DETECTOR), _usual(self.embedder or EMBEDDER))
        return [
            replace(variant, finders=finders) if variant.reasoning == "scene-graph" else variant
            for variant in self._combinations(items)
        ]

    def _combinations(self, items: Survey) -> list[Variant]:
        """A variant is named for what it sends, so evidence that an item was made with and the
        same evidence by option are one entrant, and are not both paid for."""
        ways = dict.fromkeys(self.reasoning or [PLAIN.reasoning])
        if self.evidence:
            return [Variant(shown, way) for shown in dict.fromkeys(self.evidence) for way in ways]
        own = set(items.questions.values())
        kinds = [kind for kind in get_args(Evidence) if kind in own]
        variants = [Variant(kind, way, True) for kind in kinds or ["views"] for way in ways]
        lacks_plain = items.others and PLAIN.reasoning in ways and PLAIN not in variants
        return [PLAIN, *variants] if lacks_plain else variants


def _usual(name: str) -> str:
    """A slash after a folder's name is no reason to buy everything again."""
    return os.path.normpath(name) if Path(name).is_dir() else name.strip()


def reworded(edited: str, question: Question, wanted: Question, variant: Variant) -> str:
    """An edited prompt, with the variant's opening and closing in place of the item's own."""
    ours = around(question, None, PLAIN.reasoning)
    for old, new in zip(ours, around(wanted, variant.evidence, variant.reasoning), strict=True):
        if old != new and old not in edited:
            raise NoSuchEvidenceError(
                "its edited prompt.txt lacks the opening or closing that this variant replaces"
            )
        edited = edited.replace(old, new, 1)
    return edited


def around(question: Question, evidence: Evidence | None, reasoning: Reasoning) -> list[str]:
    """A prompt's opening and closing."""
    hollow = question.model_copy(update={"text": _GAP, "options": ()})
    opening, _, closing = brief(hollow, evidence, reasoning).prompt.rpartition(_GAP)
    return [tidy(opening), tidy(closing)]
