"""`answer`, as a caller gives it, turned into the record of a puzzle that someone else drew."""

from __future__ import annotations

import os
from decimal import Decimal
from numbers import Real

from ..core.arc import ArcPuzzle
from ..core.errors import UsageError
from ..core.math import MathPuzzle

Key = str | os.PathLike[str] | float


def arc_key(answer: Key) -> ArcPuzzle:
    from ..core.arc_files import read_task_file

    if not isinstance(answer, str | os.PathLike):
        raise UsageError(f"the answer to an arc is its task file, not {type(answer).__name__}")
    return read_task_file(answer)


def math_key(answer: Key) -> MathPuzzle:
    if isinstance(answer, bool) or not isinstance(answer, str | Real | Decimal):
        raise UsageError(f"the answer to math is text or a number, not {type(answer).__name__}")
    # `str` would write a small float as 1e-05, which reads as a formula in e.
    text = format(Decimal(str(answer)), "f") if isinstance(answer, float) else str(answer).strip()
    if not text:
        raise UsageError("the answer is empty; give the reference answer, such as 42 or '3/4'")
    if any("\ud800" <= character <= "\udfff" for character in text):
        raise UsageError(f"the answer {text!a} holds bytes that are not text; type it in UTF-8")
    if text.lower().endswith((".json", ".jsonl", ".txt", ".md")):
        raise UsageError(f"the answer to math is the value itself, such as 42, not the file {text}")
    return MathPuzzle(answer=text)
