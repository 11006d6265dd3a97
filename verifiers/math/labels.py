"""Mends the label of an answer that was read badly, so that the answer is not overlooked."""

from __future__ import annotations

import re
from dataclasses import replace
from difflib import SequenceMatcher

from ...core.writing import WrittenLine

_LABELS = ("answer", "finalanswer", "theansweris")
_LIKE = 0.8
"""Share of its letters that a garbled label keeps."""


def with_label_mended(line: WrittenLine) -> WrittenLine:
    label, colon, rest = line.text.partition(":")
    if not colon or not line.confidences or "answer" in label.lower():
        return line
    letters = re.sub(r"\\[a-z]+|[^a-z]", "", label.lower())
    if all(SequenceMatcher(None, letters, known).ratio() < _LIKE for known in _LABELS):
        return line
    kept = line.confidences[len(label) :]
    return replace(line, text=f"Answer:{rest}", confidences=kept[:1] * len("Answer") + kept)
