"""The reward for the questions that `framegate export --format rl` writes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from ...core.errors import UsageError
from ...core.item import first_problem
from ...core.question import Question
from ...verifiers.questions.rules import mark
from .completions import said


def exact_match_reward(
    prompts: object = None,
    completions: Sequence[Any] = (),
    key: Sequence[str] | None = None,
    **columns: Any,
) -> list[float]:
    """A reward function for trl's GRPOTrainer: 1 for a reply that `verify` passes, and else 0.

    `key` is the exported column of that name. A reply is read without it, so none earns 1 under
    two different keys: a list of letters or a hedge earns nothing.
    """
    if key is None or isinstance(key, str) or len(key) != len(completions):
        raise UsageError("each completion needs its 'key', a column of `export --format rl`")
    return [
        float(mark(said(completion), _question(one)).right is True)
        for completion, one in zip(completions, key, strict=True)
    ]


def key_column(question: Question) -> str:
    """All that marking needs. It is JSON text, which neither Arrow nor a data loader alters."""
    return question.model_dump_json(include={"type", "text", "options", "key"})


@lru_cache(maxsize=1024)
def _question(key: str) -> Question:
    try:
        return Question.model_validate_json(key)
    except ValidationError as error:
        raise UsageError(f"not a 'key' of `export --format rl`: {first_problem(error)}") from None
