"""What a model is given with a question: the words, and the pictures or the clip."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Final, Literal

from .errors import UsageError
from .question import LETTERS, ChoiceKey, Evidence, Medium, NumberKey, Question, Role, Window

Reasoning = Literal["direct", "cot", "guided", "scene-graph"]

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
_IN_STEP: Final = "The clips are synchronized views of one scene, and start at the same moment."
_ALONE: Final = "It is one of several synchronized views of a scene, and the others are not given."
_CUT: Final = (
    "Each clip is cut to the stretch from {start:g} s to {end:g} s of the recording, so its first "
    "frame is at {start:g} s. Times in the question and in any frame's label are the recording's."
)
_GUIDED: Final = (
    "Work through the views one at a time. For each, note who and what it shows, how they look, "
    "where they are, and what they do at which times. Then cross-reference the views: decide "
    "which people and things are the same by their looks, places and movements, and line up what "
    "happens at the same moments. Answer from what the views show together. "
    'End with one line: "Answer:" and then {wanted}.'
)
_CLOSINGS: Final[dict[Reasoning, str]] = {
    "direct": 'Reply with one line: "Answer:" and then {wanted}.',
    "cot": 'Think step by step. End with one line: "Answer:" and then {wanted}.',
    "guided": _GUIDED,
    "scene-graph": _GUIDED,  # What it falls back to. Its own steps are worded in rubrics/.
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
    media = uncut_media(question, evidence)
    roles = {medium.role for medium in media}
    if evidence in ("birds-eye", "outcome") and evidence not in roles:
        raise NoSuchEvidenceError(f"the question has no {evidence} picture")
    if evidence == "metadata" and not question.metadata:
        raise NoSuchEvidenceError("the question has no 3D metadata")
    shown = [_contents(media), *(note for role, note in _NOTES.items() if role in roles)]
    if evidence == "one-view":
        shown.append(_ALONE)
    elif sum(map(is_clip, media)) > 1:
        shown.append(_IN_STEP)
    if evidence == "window" and (window := question.window):
        shown.append(_CUT.format(start=window.start, end=window.end))
        media = tuple(_cut(medium, window) for medium in media)
    options = (f"{LETTERS[place]}. {option}" for place, option in enumerate(question.options))
    parts = [
        " ".join(shown),
        question.metadata if evidence == "metadata" else None,
        "\n".join([question.text, *options]),
        _CLOSINGS[reasoning].format(wanted=wanted_answer(question)),
    ]
    return Briefing("\n\n".join(filter(None, parts)), media)


def uncut_media(question: Question, evidence: Evidence) -> tuple[Medium, ...]:
    """The question's own records of what a briefing shows, in the same order."""
    media = tuple(medium for medium in question.media if medium.role in _ROLES[evidence])
    if evidence == "window" and not (question.window and media):
        raise NoSuchEvidenceError("the question has no time window")
    is_filmed_once = sum(map(is_clip, question.media)) < 2 or not media
    if evidence in ("one-view", "all-views") and is_filmed_once:
        raise NoSuchEvidenceError("the question has no synchronized views")
    return media[:1] if evidence == "one-view" else media


def is_clip(medium: Medium) -> bool:
    return medium.role in ("clip", "spare")


def window_file(file: str) -> str:
    """Another name than the whole clip's, so that no variant takes one for the other."""
    return f"{PurePosixPath(file).stem}-window.mp4"


def _cut(medium: Medium, window: Window) -> Medium:
    if whole := medium.part:
        start = whole.start + window.start
        if start >= whole.end:
            raise NoSuchEvidenceError(
                f"the question's time window starts after {medium.label} ends"
            )
        window = Window(start=start, end=min(whole.start + window.end, whole.end))
    return medium.model_copy(update={"file": window_file(medium.file), "part": window})


def _contents(media: tuple[Medium, ...]) -> str:
    if not media:
        return "No picture or clip is given. Give your best guess."
    return f"You are given, in this order: {', '.join(medium.label for medium in media)}."


def wanted_answer(question: Question) -> str:
    key = question.key
    if isinstance(key, ChoiceKey):
        return "the letters of all the right options" if key.several else "the option's letter"
    if isinstance(key, NumberKey):
        return "one number"
    return {"name": "the object's colour and name", "route": "the route"}.get(
        key.kind, "your answer in a few words"
    )
