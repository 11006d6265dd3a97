"""A question as an item."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...core.briefing import brief
from ...core.item import Item
from ...core.question import Question


def question_item(
    question: Question,
    *,
    task: str,
    id: str,
    level: str,
    seed: int,
    index: int,
    settings: Mapping[str, Any] | None = None,
) -> Item:
    grouping = {"type": question.type, "frame": question.frame, "labels": question.labels}
    return Item(
        id=id,
        task=task,
        level=level,
        seed=seed,
        index=index,
        settings={name: value for name, value in grouping.items() if value} | dict(settings or {}),
        prompts={"text": brief(question).prompt},
        options=list(question.options) or None,
        puzzle=question.model_dump(mode="json"),
    )


def question_of(item: Item) -> Question:
    return Question.model_validate(item.puzzle)
