"""The ways to put one question: what is shown with it, and whether to think aloud."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Final, get_args

from ...core.briefing import NoSuchEvidenceError, Reasoning, brief
from ...core.errors import UsageError
from ...core.question import Evidence, Question
from .survey import Survey
from .template import tidy

_GAP: Final = "\0"


@dataclass(frozen=True)
class Variant:
    evidence: Evidence = "views"
    reasoning: Reasoning = "direct"
    only_own: bool = False
    """No evidence was asked for, so it takes just the questions whose own evidence this is."""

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

    def __post_init__(self) -> None:
        if self.outcomes is not None and "outcome" not in self.evidence:
            raise UsageError("--outcomes is shown only with --evidence outcome")

    def variants(self, items: Survey) -> list[Variant]:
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


def reworded(edited: str, question: Question, wanted: Question, variant: Variant) -> str:
    """An edited prompt, with the variant's opening and closing in place of the item's own."""
    ours = _around(question, None, PLAIN.reasoning)
    for old, new in zip(ours, _around(wanted, variant.evidence, variant.reasoning), strict=True):
        if old != new and old not in edited:
            raise NoSuchEvidenceError(
                "its edited prompt.txt lacks the opening or closing that this variant replaces"
            )
        edited = edited.replace(old, new, 1)
    return edited


def _around(question: Question, evidence: Evidence | None, reasoning: Reasoning) -> list[str]:
    hollow = question.model_copy(update={"text": _GAP, "options": ()})
    opening, _, closing = brief(hollow, evidence, reasoning).prompt.rpartition(_GAP)
    return [tidy(opening), tidy(closing)]
