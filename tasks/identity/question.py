"""A question is its words about one scene, whatever is shown of it and in whatever order."""

from __future__ import annotations

from ...core.dice import digest
from ...core.question import Question


def keys(question: Question) -> list[str]:
    originals = sorted(medium.origin.sha256 for medium in question.media if medium.origin)
    scene = question.house.model_dump(mode="json") if question.house else originals
    words = " ".join(question.text.casefold().split())
    cast = [person.model_dump(mode="json") for person in question.cast]
    return [
        digest(
            [scene, cast] if cast else scene,
            words,
            sorted(option.casefold() for option in question.options),
        )
    ]
