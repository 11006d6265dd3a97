"""A written line with its tokens, and the stretches of math in it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...core.writing import WrittenLine
from .limits import RULES
from .tokens import VALUE_ENDS, Token, Tokens, tokenise


@dataclass(frozen=True, slots=True)
class Line:
    parts: tuple[WrittenLine, ...]
    tokens: tuple[Token, ...]
    """Their places are in `text`."""

    @property
    def written(self) -> WrittenLine:
        return self.parts[-1]

    @property
    def text(self) -> str:
        return " ".join(part.text for part in self.parts)

    @property
    def legibility(self) -> float:
        scores = [score for part in self.parts for score in part.confidences]
        return sum(scores) / len(scores) if scores else 1.0

    def part_with(self, token: Token) -> WrittenLine:
        end = 0
        for part in self.parts:
            end += len(part.text) + 1
            if token.start < end:
                break
        return part

    def confidence(self, tokens: Tokens) -> float:
        """That of the weakest symbol. Spaces, currency and separators of thousands do not count."""
        if not any(part.confidences for part in self.parts):
            return 1.0
        text, scores = self.text, []
        for part in self.parts:
            scores += [*part.confidences, *[1.0] * len(part.text)][: len(part.text)] + [1.0]
        places = [n for t in tokens if t.kind != "word" for n in range(t.start, t.end)]
        places = places or [n for t in tokens for n in range(t.start, t.end)]
        return min((scores[n] for n in places if text[n] not in " ,"), default=1.0)

    def follows(self, other: Line) -> bool:
        """Whether it came later, or stands just under or after the other."""
        ours, theirs = self.written, other.written
        if (ours.frame or 0) > (theirs.frame or 0):
            return True
        return self.adjoins(other)

    def adjoins(self, other: Line) -> bool:
        ours, theirs = self.written.box, other.written.box
        if ours is None or theirs is None:
            return True
        reach = RULES.near * min(ours[3] - ours[1], theirs[3] - theirs[1])
        across = max(ours[0] - theirs[2], theirs[0] - ours[2])
        return across <= reach and ours[3] > theirs[1] and ours[1] - theirs[3] <= reach

    def beside(self, other: Line) -> bool:
        """Whether the other was still there when this one came."""
        gone = other.written.last_frame
        return gone is None or gone > (self.written.frame or 0)

    def quote(self, tokens: Tokens) -> str:
        text = self.text[tokens[0].start : tokens[-1].end] if tokens else ""
        text += "}" * min(max(text.count("{") - text.count("}"), 0), 2)
        return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"


_LONGEST_QUOTE = 200


def lines_of(written: Iterable[WrittenLine], *, ocr: bool) -> list[Line]:
    """Less their list numbers. A formula that runs over several lines becomes one."""
    lines: list[Line] = []
    for line in written:
        if not (tokens := _unnumbered(tokenise(line.text, ocr=ocr))):
            continue
        this = Line((line,), tuple(tokens))
        if lines and _carries_on(lines[-1], this):
            this = _joined(lines.pop(), this)
        lines.append(this)
    return lines


def _carries_on(first: Line, second: Line) -> bool:
    if first.written.withdrawn or second.written.withdrawn or len(first.parts) > _MOST_JOINED:
        return False
    end, start = first.tokens[-1], second.tokens[0]
    if start.text in ("=", "≈", "+", "*", "÷"):
        fits = end.kind in (*VALUE_ENDS, "word", "bar") or end.text == start.text == "="
    elif (
        start.text == "-"
        and start.end < len(second.written.text)
        and not says(second.tokens, _EQUALS)
    ):
        fits = end.kind in VALUE_ENDS and second.written.text[start.end] == " "
    else:
        fits = end.kind == "op" or (end.text == "=" and not says(second.tokens, _EQUALS))
        fits = fits and start.kind != "word"
    return fits and second.adjoins(first)


def _joined(first: Line, second: Line) -> Line:
    shift = len(first.text) + 1
    moved = [t._replace(start=t.start + shift, end=t.end + shift) for t in second.tokens]
    twice = first.tokens[-1].text == moved[0].text
    return Line(first.parts + second.parts, (*first.tokens, *moved[twice:]))


_EQUALS = frozenset("=")
_MOST_JOINED = 50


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
            if not fraction and (index < 2 or tokens[index - 2].kind != "func"):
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


def _unnumbered(tokens: list[Token]) -> list[Token]:
    """Without `2.`, `2)` or `(2)` before the rest of the line."""
    for form in (["n", "."], ["n", ")"], ["(", "n", ")"]):
        head, rest = tokens[: len(form)], tokens[len(form) :]
        shape = ["n" if t.kind == "num" and len(t.text) < 3 else t.text for t in head]
        if shape == form and rest and rest[0].kind not in ("op", "rel", "post"):
            product = (
                form[0] == "(" and not rest[0].spaced and rest[0].kind in (*VALUE_ENDS, "open")
            )
            if not product and rest[0].text != "bar":
                return rest
    return tokens
