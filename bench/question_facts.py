"""What a run keeps of a question, so that neither a report nor a grader needs the item."""

from __future__ import annotations

from typing import Final

from pydantic import BaseModel, ConfigDict

from ..core.briefing import window_file
from ..core.item import Item
from ..core.question import Question, TextKey
from ..tasks.table import TASKS

MODEL_LABELLED: Final = "model-labelled"
_QUESTION_TASKS: Final = frozenset(task for task in TASKS if TASKS[task].is_question)


class QuestionFacts(BaseModel):
    model_config = ConfigDict(frozen=True)

    kind: str
    """Of its key."""
    chance: float | None = None
    labels: str = "geometry"
    text: str | None = None
    key: str | None = None
    """It and `text` are kept only for free text, which a grader may be asked about."""

    @property
    def is_numeric(self) -> bool:
        return self.kind == "number"

    @property
    def is_model_labelled(self) -> bool:
        return self.labels == MODEL_LABELLED


def is_question(task: str) -> bool:
    return task in _QUESTION_TASKS


def facts_of(item: Item) -> QuestionFacts:
    # The house is nearly all of the record, and says nothing here.
    question = Question.model_validate({**item.puzzle, "house": None, "media": ()})
    by_model = item.settings.get("labels") == MODEL_LABELLED
    key = question.key.text if isinstance(question.key, TextKey) else None
    return QuestionFacts(
        kind=question.key.kind,
        chance=question.chance,
        labels=MODEL_LABELLED if by_model else question.labels,
        text=key and question.text,
        key=key,
    )


def media_files(item: Item) -> frozenset[str]:
    """The names of the pictures and clips that its record lists."""
    listed = item.puzzle.get("media", ()) if is_question(item.task) else ()
    names = frozenset(medium["file"] for medium in listed)
    return names.union(map(window_file, names)) if item.puzzle.get("window") else names
