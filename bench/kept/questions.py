"""A question as the viewer shows it."""

from __future__ import annotations

from typing import Any

from ...core.item import Item
from ...core.question import LETTERS, ChoiceKey, NameKey, NumberKey, Question, TextKey
from ..question_facts import facts_of


def shown_question(item: Item) -> dict[str, Any]:
    question = Question.model_validate(item.puzzle)
    right = question.key.letters if isinstance(question.key, ChoiceKey) else ()
    return {
        "type": question.type,
        "frame": question.frame,
        "text": question.text,
        "options": [
            {"letter": letter, "text": text, "is_key": letter in right}
            for letter, text in zip(LETTERS, question.options, strict=False)
        ],
        "kind": question.key.kind,
        "key": _key_in_words(question),
        "labels": facts_of(item).labels,
        "chain": list(question.chain),
    }


def _key_in_words(question: Question) -> str:
    match key := question.key:
        case ChoiceKey():
            return ", ".join(key.letters)
        case NumberKey():
            return f"{key.value:.10g} {key.unit}".strip()
        case NameKey():
            return key.name
        case TextKey():
            return key.text
        case _:
            return key.example
