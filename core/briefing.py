"""What a model is given with a question: the words, and the pictures or the clip."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal

from .errors import UsageError
from .question import LETTERS, ChoiceKey, Evidence, Medium, NumberKey, Question, Role

Reasoning = Literal["direct", "cot"]

_SEEN: Final[tuple[Role, ...]] = ("anchor", "bridge", "clip")
_ROLES: Final[dict[Evidence, tuple[Role, ...]]] = {
    "views": _SEEN,
    "no-bridges": ("anchor", "clip"),
    "birds-eye": (*_SEEN, "birds-eye"),
    "metadata": _SEEN,
    "outcome": (*_SEEN, "outcome"),
    "blind": (),
    "one-view": ("clip",),
    "all-views": ("clip", "spare"),
    "window": ("clip",),
}
_NOTES: Final[dict[Role, str]] = {
    "bridge": "The bridge views were taken on the way from View A to View B.",
    "birds-eye": "The bird's-eye view shows the scene from straight above, with north up.",
    "outcome": "The outcome was drawn by a model to show the change, and may be wrong.",
}
_CLOSINGS: Final[dict[Reasoning, str]] = {
    "direct": 'Reply with one line: "Answer:" and then {wanted}.',
    "cot": 'Think step by step. End with one line: "Answer:" and then {wanted}.',
}


class NoSuchEvidenceError(UsageError):
    """The question lacks what that variant shows."""


@dataclass(frozen=True)
class Briefing:
    prompt: str
    media: tuple[Medium, ...]
    """In the order that the prompt lists them."""


def brief(
    question: Question, evidence: Evidence | None = None, reasoning: Reasoning = "direct"
) -> Briefing:
    evidence = evidence or question.evidence
    media = tuple(medium for medium in question.media if medium.role in _ROLES[evidence])
    roles = {medium.role for medium in media}
    if evidence in ("birds-eye", "outcome") and evidence not in roles:
        raise NoSuchEvidenceError(f"the question has no {evidence} picture")
    if evidence == "metadata" and not question.metadata:
        raise NoSuchEvidenceError("the question has no 3D metadata")
    shown = [_contents(media), *(note for role, note in _NOTES.items() if role in roles)]
    options = (f"{LETTERS[place]}. {option}" for place, option in enumerate(question.options))
    parts = [
        " ".join(shown),
        question.metadata if evidence == "metadata" else None,
        "\n".join([question.text, *options]),
        _CLOSINGS[reasoning].format(wanted=_wanted(question)),
    ]
    return Briefing("\n\n".join(filter(None, parts)), media)


def _contents(media: tuple[Medium, ...]) -> str:
    if not media:
        return "No picture or clip is given. Give your best guess."
    return f"You are given, in this order: {', '.join(medium.label for medium in media)}."


def _wanted(question: Question) -> str:
    key = question.key
    if isinstance(key, ChoiceKey):
        return "the letters of all the right options" if key.several else "the option's letter"
    if isinstance(key, NumberKey):
        return "one number"
    return {"name": "the object's colour and name", "route": "the route"}.get(
        key.kind, "your answer in a few words"
    )
