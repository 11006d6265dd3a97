"""What the words around an answer say about it."""

from __future__ import annotations

import re
from typing import Final

THOUGHT: Final = re.compile(r"<(think|thinking|thought)>.*?(?:</\1>|\Z)", re.I | re.S)
"""One that was cut off runs to the end."""
RETRACTION: Final = re.compile(
    r"\b(?:that|this|it)(?:.s| is| was) (?:wrong|incorrect|not (?:right|correct))"
    r"|\b(?:row |column |r)\d[^.\n]{0,24} should (?:be|read)\b"
    r"|\bI (?:made a mistake|could not|cannot|can.t)\b",
    re.I,
)
TAKEN_BACK: Final = "the text takes its last grid back, and gives no whole one in its place"
_THOUGHTS = "think|thinking|thought|reasoning|scratchpad|analysis"
_THOUGHT_TAG = re.compile(rf"<(/?)(?:{_THOUGHTS})>", re.IGNORECASE)


def without_thoughts(text: str) -> str:
    """A thought may lack its opening tag, which was in the prompt, or have been cut off."""
    kept: list[str] = []
    start, thinking = 0, False
    for tag in _THOUGHT_TAG.finditer(text):
        if tag[1] and not thinking:
            kept.clear()
        elif not thinking:
            kept.append(text[start : tag.start()])
        start, thinking = tag.end(), not tag[1]
    return "\n".join(kept if thinking else [*kept, text[start:]])
