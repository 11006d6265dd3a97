"""The part of a reply that holds its final answer, for answers that are read as a whole."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import Final

from . import cues
from .plain import LABEL, plain

_SHORTEST_ECHO: Final = 4
"""Words. Fewer may be an answer that happens to stand in the question."""
_STATED: Final = re.compile(r"\b(?:the|my) (?:final |correct )?answer is\b:?", re.I)
_NEXT_QUESTION: Final = re.compile(r"^(?:Question|Q|User|Human)(?: \d+)?:", re.M)
_INSTRUCTION: Final = re.compile(
    r'(?:Think step by step\. )?(?:Reply|End) with one line: "answer: ?" and then [^.\n]{1,60}\.?'
    r"|You are given, in this order: [^\n]{1,400}?\.(?=\s|$)"
    r"|No picture or clip is given\. Give your best guess\.",
    re.I,
)


def own_words(reply: str, question: str = "") -> str:
    """Plain text without an echo of the prompt, or further questions that the model made up."""
    text = _INSTRUCTION.sub("", plain(reply))
    asked = plain(question)
    for echo in (asked, *re.split(r"(?<=[.?!])\s+", asked)):
        if len(words := echo.split()) >= _SHORTEST_ECHO:
            text = re.sub(r"\s+".join(map(re.escape, words)), "", text, flags=re.I)
    first = LABEL.search(text)
    if first and (invented := _NEXT_QUESTION.search(text, first.end())):
        text = text[: invented.start()]
    return text.strip()


def conclusion_of(reply: str, question: str = "") -> str:
    """Plain text from the last answer label to the end, or all of it if it has none.

    Different answers on consecutive lines are kept together, since neither replaces the other.
    """
    text = own_words(reply, question)
    marks = list(LABEL.finditer(text)) or [
        stated for stated in _STATED.finditer(text) if _is_meant(text[: stated.start()][-200:])
    ]
    if not marks:
        return text
    start = marks[-1].end()
    for later, earlier in pairwise(reversed(marks)):
        between = text[earlier.end() : later.start()].strip()
        repeats = text[later.end() :].strip().rstrip(".") == between.rstrip(".")
        overrules = "final" in later[0].lower() and "final" not in earlier[0].lower()
        if overrules or repeats or not _is_one_answer(between):
            break
        start = earlier.end()
    return text[start:].strip()


def _is_meant(before: str) -> bool:
    sentence = re.split(r"[.!?\n]", before)[-1]
    return not (cues.DENIES.search(sentence) or cues.SUPPOSES.search(sentence))


def _is_one_answer(between: str) -> bool:
    lines = re.split(r"\n|(?<=\.) ", between)
    return bool(between) and (len(lines) == 1 or bool(cues.OFFERS_ANOTHER.search(lines[-1])))
