"""Joins what was read of each run into a line. It knows how math is written, and no answer."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..ocr.interface import Text
from .spans import LOWERED, RAISED, Run, Span
from .stacks import Unit

Symbol = tuple[str, float]
"""A character and its confidence."""

_SUPERSCRIPTS, _SUBSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹", "₀₁₂₃₄₅₆₇₈₉"
_TIMES = "\N{MULTIPLICATION SIGN}"
_DASHES = "\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}\N{HYPHEN}"
_TICKS = "√✓✔"
_LOOK_ALIKES = (
    # Handwritten zeros are often as small as an o, and ones are often a bare stroke.
    (r"(?<![A-Za-z\\])(?=[\d,.oO]*\d)[\d,.oO]+(?![A-Za-z])", str.maketrans("oO", "00")),
    (r"(?<=\{)[\dIl|]+(?=\})|(?<![A-Za-z|])[Il]\d+(?![A-Za-z])", str.maketrans("Il|", "111")),
    (r"(?<=[A-Za-z]{3})·", str.maketrans("·", ":")),
    (r"(?<![A-Za-z])X(?![A-Za-z])", str.maketrans("X", "x")),
    (rf"(?:^|(?<=[{{(=])){_TIMES}|{_TIMES}(?= ?[\^_}})=])", str.maketrans(_TIMES, "x")),
)


def least(symbols: Sequence[Symbol]) -> float:
    return min((confidence for character, confidence in symbols if character != " "), default=0)


def trimmed(symbols: Sequence[Symbol]) -> list[Symbol]:
    marked = [index for index, (character, _) in enumerate(symbols) if character != " "]
    return list(symbols[marked[0] : marked[-1] + 1]) if marked else []


def _text(symbols: Sequence[Symbol]) -> str:
    return "".join(character for character, _ in symbols).strip()


def _scripts(
    spans: Sequence[Span], parts: Sequence[list[Symbol]]
) -> Iterator[tuple[int, Run, str, str]]:
    """Each plain exponent or subscript: where it opens, its run, the text before it and its own."""
    for index, span in enumerate(spans[:-2]):
        run = spans[index + 1]
        if span in (RAISED, LOWERED) and spans[index + 2] == "}" and isinstance(run, Run):
            yield index, run, _text(parts[index - 1]), _text(parts[index + 1])


def misplaced(spans: Sequence[Span], parts: Sequence[list[Symbol]]) -> set[Unit]:
    """Glyphs that stand off the line for another reason: commas, primes, parts of characters."""
    plain: set[Unit] = set()
    for index, run, before, text in _scripts(spans, parts):
        if not (
            _is_subscript(before, text)
            if spans[index] == LOWERED
            else _is_exponent(run, before, text)
        ):
            plain.update(run.glyphs)
    return plain


def _is_subscript(before: str, text: str) -> bool:
    return bool(re.search(r"(?<![A-Za-z])(?:[A-Za-z]|log)$", before)) and text[:1].isalnum()


def _is_exponent(run: Run, before: str, text: str) -> bool:
    if before[-1:].isdigit():
        return _is_degree(run, before, text) or bool(re.search(r"[0-9A-Za-z]", text))
    if re.match(r"[A-Za-z]{3}", text) or (
        re.search(r"[A-Za-z]{3}$", before) and not text.isdigit()
    ):
        return False
    if text.isdigit() and before[-1:].isascii() and not before[-1:].isalpha():
        return True  # Whatever it stands on, it is not one more digit of the number before.
    # Bare strokes after a letter are primes.
    has_base = re.search(rf"[A-Za-z\u03b1-\u03c9)\]}}{_TIMES}]$", before)
    return bool(has_base and re.search(r"[02-9A-HJ-Za-km-z]|-1|1\d", text.replace("11", "")))


def _is_degree(run: Run, before: str, text: str) -> bool:
    """A raised zero is also how a degree is typed, and only 10 is often raised to that power."""
    if text == "0":
        width, height = run.box.size
        return width > 0.85 * height or bool(re.search(r"\d\d$(?<!\b10)", before))
    return text in ("o", "O", "°", "。")


def spelled(spans: Sequence[Span], parts: Sequence[list[Symbol]]) -> Text:
    pieces = list(parts)
    for index, span in enumerate(spans):
        if isinstance(span, Run):
            start = index and str(spans[index - 1]).endswith("{")
            end = spans[index + 1 : index + 2] in ([RAISED], [LOWERED])
            pieces[index] = trimmed(parts[index]) if start or end else parts[index]
            # The foot of an exponent may show beside its base, where no minus sign can stand.
            if end and re.search(r"\d-$", _text(pieces[index])):
                pieces[index] = pieces[index][:-1]
    for index, run, before, text in _scripts(spans, parts):
        if spans[index] == RAISED and before[-1:].isdigit() and _is_degree(run, before, text):
            pieces[index : index + 3] = [], [("°", 1.0)], []
    symbols = trimmed([each for piece in pieces for symbol in piece for each in _plain(symbol)])
    symbols = [
        b for a, b in pairwise([("", 1.0), *symbols]) if b[0] != " " or a[0] not in (" ", "{")
    ]
    if symbols and symbols[-1][0] in _TICKS:
        symbols = trimmed(symbols[:-1])
    text = "".join(character for character, _ in symbols)
    for pattern, table in _LOOK_ALIKES:
        for match in re.finditer(pattern, text):
            text = text[: match.start()] + match[0].translate(table) + text[match.end() :]
    return Text(text, tuple(1.0 if character == " " else value for character, value in symbols))


def _plain(symbol: Symbol) -> list[Symbol]:
    character, confidence = symbol
    if character in _SUPERSCRIPTS:
        written = f"^{{{_SUPERSCRIPTS.index(character)}}}"
    elif character in _SUBSCRIPTS:
        written = f"_{{{_SUBSCRIPTS.index(character)}}}"
    elif character in _DASHES:
        written = "-"
    elif unicodedata.east_asian_width(character) == "F":
        written = unicodedata.normalize("NFKC", character)
    else:
        written = character
    return [(each, confidence) for each in written]
