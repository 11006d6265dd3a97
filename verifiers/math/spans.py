"""Cuts tokens into sentences, stretches of math and boxes."""

from __future__ import annotations

from collections.abc import Iterator

from .tokens import Token, Tokens


def says(tokens: Tokens, words: frozenset[str]) -> bool:
    return any(token.text in words for token in tokens)


def split(tokens: Tokens, *kinds: str) -> Iterator[tuple[Tokens, Token | None]]:
    """The parts between tokens of these kinds outside brackets, each with the token after it."""
    inside = _bracketed(tokens)
    start = 0
    for index, token in enumerate(tokens):
        if token.kind in kinds and not inside[index]:
            yield tokens[start:index], token
            start = index + 1
    yield tokens[start:], None


def sentences(tokens: Tokens) -> list[Tokens]:
    """A question keeps its mark."""
    parts = [
        [*part, stop] if stop and stop.text == "?" else part for part, stop in split(tokens, "stop")
    ]
    return [part for part in parts if part]


def runs(tokens: Tokens) -> list[tuple[int, int]]:
    """Where each stretch of math begins and ends: between words, commas and adjacent numbers."""
    inside = _bracketed(tokens)
    spans, start = [], 0
    for index, token in enumerate(tokens):
        if inside[index]:
            continue
        before = tokens[index - 1] if index else token
        ratio = token.text == ":" and before.kind == "num" and _kind(tokens, index + 1) == "num"
        ratio = ratio and token.spaced == tokens[index + 1].spaced
        if token.kind in ("word", "comma", "stop") and not ratio:
            spans.append((start, index))
            start = index + 1
        elif token.kind == "num" and before.kind in ("num", "post") and before.text != "!":
            fraction = index + 1 < len(tokens) and tokens[index + 1].text == "/"
            if not fraction and all(t.kind != "func" for t in tokens[max(0, index - 3) : index]):
                spans.append((start, index))
                start = index
    return [(a, b) for a, b in [*spans, (start, len(tokens))] if a < b]


def unboxed(tokens: Tokens) -> list[Token]:
    dropped = set()
    for index, token in enumerate(tokens):
        if token.kind == "box":
            dropped.add(index)
            if _kind(tokens, index + 1) == "open" and tokens[index + 1].text == "{":
                dropped |= {index + 1, box_end(tokens, index)}
    return [token for index, token in enumerate(tokens) if index not in dropped]


def box_end(tokens: Tokens, box: int) -> int:
    """The closing brace, whatever other brackets are left open inside."""
    depth = 0
    for index in range(box + 1, min(len(tokens), box + _LONGEST_BOX)):
        depth += (tokens[index].text == "{") - (tokens[index].text == "}")
        if depth == 0:
            return index + (index == box + 1)
    return len(tokens)


_LONGEST_BOX = 1000


def _kind(tokens: Tokens, index: int) -> str:
    return tokens[index].kind if index < len(tokens) else ""


def _bracketed(tokens: Tokens) -> list[bool]:
    """Whether each token lies within a pair of brackets. A stray bracket encloses nothing."""
    change, opened = [0] * (len(tokens) + 1), []
    for index, token in enumerate(tokens):
        if token.kind == "open":
            opened.append(index)
        elif token.kind == "close" and opened:
            change[opened.pop() + 1] += 1
            change[index] -= 1
    depth, inside = 0, []
    for step in change:
        depth += step
        inside.append(depth > 0)
    return inside
