"""Steps of a route that name no room that is known. Left out, they would mend a broken route."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import Final

from ..names import things_in
from ..phrases import is_abstract, is_common, is_inflected, name_at
from .mentions import Mention

STEP: Final = "\ue001"
"""Stands in place of a step's number."""
_MOVEMENT: Final = re.compile(
    r"(?:go|walk|head|enter|exit|pass|cross|turn|proceed|return|start|begin|end|finish|reach|stop"
    r"|keep|follow|step|open|stay|avoid|stand|find|look)(?:e?s|[np]?ing|ed)?"
    r"|(?:mov|continu|leav|arriv|tak|us|fac|com)(?:es?|ing|ed)"
    r"|(?:door|doorway|archway|opening|entrance|threshold)s?|left|right|straight|ahead|forwards?"
    r"|back|onwards?|towards?|past|inside|north|south|east|west|far|side|way|route|path|goal"
    r"|destination|target|point|blocked|barred|allowed|direct|shortest|valid|possible|connecting"
    r"|adjoining|\d+|m|met(?:er|re)s?|degrees"
)
_ELSEWHERE: Final = frozenset({"somewhere", "maybe", "perhaps", "or", "not", "no"})
"""Common words that do not belong in a mere movement."""
_SOME_PLACE: Final = re.compile(
    r"\b(?:one|t?here|another|other|some|any)\b(?! door)"
    r"|^(?:the )?(?:\d+|entrance|steps|landing|side|up|down)$",
    re.I,
)
_VERB: Final = re.compile(r"\b(?:is|are|was|has|leads|opens|door|doorway)\b", re.I)
_BRACKETED: Final = re.compile(r"(?<=\w )\([^()]*\)")
_ITEM: Final = re.compile(r"[,;/]| - |->|\b(?:then|and)\b", re.I)
_ENTERED: Final = re.compile(
    r"\b(?:through|via|into|onto|to|enter\w*|cross\w*|across|along|down|reach\w*|visit\w*|take"
    r"|(?:start|begin|end|finish|stop|arriv)\w* (?:in|at|on)) (?:the|an?|another|some) "
    r"|\b(?:go|step|walk|head)\w* (?=outside\b(?! the| of))|\b(?:via|through|into|enter) ",
    re.I,
)
_LONGEST_NAME: Final = 3
"""Words."""


def with_strays(
    sentence: str, rooms: Sequence[Mention], *, start: int, is_item: bool
) -> list[Mention]:
    """`start` is where the route begins. `is_item` if the sentence is one entry of a list."""
    found = list(rooms)
    bare = _BRACKETED.sub(lambda aside: " " * len(aside[0]), sentence)
    spans = [*_entered(sentence), *_between_arrows(bare, start)]
    if len(rooms) > 1 or is_item:
        spans += _listed(bare, start, rooms)
    for begin, end in spans:
        if begin >= start and all(end <= other.start or other.end <= begin for other in found):
            found.append(Mention(begin, end, sentence[begin:end].lower()))
    return sorted(found)


def is_movement(words: str) -> bool:
    """Such as "through the door" or "turn left", which leaves the rooms as they are."""
    said = re.findall(r"[^\W_]+", words.lower())
    if not said:
        return not re.search(r"\?|\.\.|__", words)
    return all(
        _MOVEMENT.fullmatch(word) or (is_common(word) and word not in _ELSEWHERE) for word in said
    )


def _pieces(text: str, start: int, joint: re.Pattern[str]) -> Iterator[tuple[int, str]]:
    cuts = list(joint.finditer(text, start))
    ends = [*(cut.start() for cut in cuts), len(text)]
    for begin, end in zip([start, *(cut.end() for cut in cuts)], ends, strict=True):
        piece = text[begin:end].lstrip(f" {STEP}")
        yield end - len(piece), piece.rstrip()


def _between_arrows(text: str, start: int) -> Iterator[tuple[int, int]]:
    pieces = list(_pieces(text, start, re.compile("->")))
    for place, (begin, piece) in enumerate(pieces if len(pieces) > 1 else ()):
        step = re.split(r"[,;]", piece)[0] if place == len(pieces) - 1 else piece
        if not is_movement(step) or (place and _SOME_PLACE.search(step.strip(". "))):
            yield begin, begin + len(step)


def _listed(text: str, start: int, rooms: Sequence[Mention]) -> Iterator[tuple[int, int]]:
    for begin, piece in _pieces(text, start, _ITEM):
        end = begin + len(piece)
        inside = [room for room in rooms if begin <= room.start < end]
        if inside:
            # A bedroom closet is no bedroom.
            rest = text[inside[-1].end : end].rstrip(".")
            is_name = re.fullmatch(r" [a-z]{3,}", rest) and not is_inflected(rest)
            if is_name and not is_movement(rest) and rest not in (" area", " room"):
                yield inside[-1].end + 1, inside[-1].end + len(rest)
        elif not is_movement(piece) and not piece.endswith(":"):
            words = re.findall(r"[\w']+", piece.lower())
            while words and is_movement(words[0]):
                words.pop(0)
            is_prose = len(words) > _LONGEST_NAME or any(map(is_common, words))
            is_lead_in = begin <= start + 1 and not re.fullmatch(r"(?i:the )?\S+(?: \S+)?", piece)
            # After an article, a whole entry is a place however it goes on.
            is_named = re.match(r"(?:the|an?) ", piece, re.I) and not _VERB.search(piece)
            is_between = bool(rooms) and rooms[0].start < begin < rooms[-1].start
            is_entry = is_between or (text[0] == STEP and begin <= 2)
            is_remark = is_prose or is_lead_in or (words and is_abstract(words[-1]))
            if (is_named and is_entry) or not is_remark:
                yield begin, end


def _entered(text: str) -> Iterator[tuple[int, int]]:
    """In prose, where a piece of furniture may be walked to without leaving the room."""
    for verb in _ENTERED.finditer(text):
        words = name_at(text, verb.end())
        name = " ".join(words)
        is_furniture = re.search(r"\b(?:to|reach\w*|at|take|across|along) ", verb[0], re.I) and (
            things_in(name, []) and "closet" not in words
        )
        is_passage = not words or is_movement(words[-1]) or is_abstract(words[-1])
        is_passage |= words[-1:] == ["wall"] and verb[0].lower().startswith("along")
        is_described = words[-1:] == ["room"] and len(words) == 1 and "another" not in verb[0]
        if not (is_furniture or is_passage or is_described):
            yield verb.end(), verb.end() + len(name)
