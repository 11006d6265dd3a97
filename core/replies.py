"""The part of a model's reply that may count as its answer."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import Any, Final

OBJECT_OPENING: Final = re.compile(r'\{\s*"')
_MOST_OBJECTS: Final = 1000
"""Tried as JSON. Each try may read to the end of the reply."""
_THOUGHT_TAG: Final = re.compile(
    r"<(/?)(think|thinking|thought|reasoning|scratchpad|analysis)>", re.IGNORECASE
)
_OTHER_SPELLINGS: Final = (
    (re.compile(r"[\[\u25c1](/?)think[\]\u25b7]", re.IGNORECASE), r"<\1think>"),
    (re.compile(r"<\|channel\|>analysis|<\|begin_of_thought\|>"), "<think>"),
    (
        re.compile(r"<\|channel\|>final|assistantfinal|\.\.\.done thinking\.|<\|end_of_thought\|>"),
        "</think>",
    ),
)


def without_thoughts(text: str, gap: str = "\n") -> str:
    """A thought may lack its opening tag, which was in the prompt, or have been cut off.

    `gap` stands where one was.
    """
    for spelling, usual in _OTHER_SPELLINGS:
        text = spelling.sub(usual, text)
    kept: list[str] = []
    start, outermost = 0, None
    inner: set[str] = set()
    for tag in _THOUGHT_TAG.finditer(text):
        closes, name = bool(tag[1]), tag[2].lower()
        if outermost is None and closes:
            kept.clear()
        elif outermost is None:
            kept.append(text[start : tag.start()])
            outermost, inner = name, set()
        elif closes and name not in inner:
            outermost = None
        elif name != outermost:
            inner.add(name)
        start = tag.end()
    return gap.join(kept if outermost else [*kept, text[start:]])


def objects_in(reply: str, decoder: json.JSONDecoder) -> Iterator[dict[str, Any]]:
    """The last first. A server may ignore the schema, so prose or a fence may surround them."""
    text = without_thoughts(reply)
    for opening in reversed(list(OBJECT_OPENING.finditer(text))[-_MOST_OBJECTS:]):
        try:
            yield decoder.raw_decode(text, opening.start())[0]
        except (ValueError, RecursionError):
            continue
