"""Turns a text model's answer, in plain text, Markdown or LaTeX, into written lines."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...core.replies import without_thoughts
from ...core.writing import Writing, WrittenLine
from .limits import RULES

_EATEN = re.compile(r"\t(?=imes|ext|frac|heta|an\b|riangle)|\f(?=rac|box)|\x08(?=[a-z])|\r(?=ight)")
_DOUBLED = re.compile(r"(?<!\\)\\(?=\\(?:frac|circ|pi|sqrt|boxed|times|cdot|text)\b)")
_ESCAPES = {"\t": r"\t", "\f": r"\f", "\b": r"\b", "\r": r"\r"}
_DISPLAY = re.compile(
    r"\$\$(.{1,4000}?)\$\$|(?<!\\)\\\[(.{1,4000}?)\\\]"
    r"|\\begin\{(?:align|eqnarray|equation|gather|multline)\*?\}(.{1,4000}?)"
    r"\\end\{(?:align|eqnarray|equation|gather|multline)\*?\}",
    re.DOTALL,
)
_MATRIX_OR_ROW = re.compile(
    r"(\\begin\{\w?matrix\}.{0,2000}?\\end\{\w?matrix\})|\\\\(?:\[\d\w{0,5}\])?", re.DOTALL
)
_STRUCK = re.compile(
    r"~~([^~\n]{1,400})~~|<(?:s|del|strike)>(.{1,400}?)</(?:s|del|strike)>"
    r"|\\(?:sout|[bx]?cancel)\{((?:[^{}]|\{[^{}]{0,99}\}){1,400})\}"
)
# Two characters of private use hold the ends of bold type until the rows are cut.
_BOLD, _UNBOLD = "\ue000", "\ue001"
_NO_BOLD = str.maketrans("", "", _BOLD + _UNBOLD)
_REWRITES = [
    (re.compile(pattern, re.MULTILINE | re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"<<[^<>\n]{0,200}>>", ""),  # GSM8K's notes for a calculator
        (r"(?s)\[asy\].{0,5000}?\[/asy\]", ""),
        (r"<-+ (?=[a-z]{3})", "← "),
        (r"<(?:final_?)?answer>", "\nAnswer: "),
        (r"</(?:final_?)?answer>|<br ?/?>|^ *```\w*", "\n"),
        (r"<\|begin_of_box\|>(.{0,400}?)<\|end_of_box\|>", r"\\boxed{\1}"),
        (r"</?(?:b|em|strong|code|span|div|solution|response|output)>|<\|\w{1,30}\|>", ""),
        (r'"(?:final_?)?answer" ?: ?"?([^"\n}]{0,400})"?,?\s{0,9}\}?', r"\nAnswer: \1\n"),
        (r"^ *#### *(?=[-$]{0,2}[\d.,/]+ *$)", "Answer: "),
        (r"^ {0,9}(?:#{1,6} +|> +|[*+•] +|- +(?=\D)|[-*_=]{3,} *$)", ""),
        (r"(?<![\w)*])\*\*(?=\S)(.{1,400}?)(?<=\S)\*\*", rf"{_BOLD}\1{_UNBOLD}"),
        (r"(?<![\w)*}])[*_]{1,2}(?=[a-z$\d])([^*_\n]{1,200}?)(?<=\S)[*_]{1,2}(?![\w({])", r"\1"),
    )
]


@dataclass(frozen=True, slots=True)
class TypedLine(WrittenLine):
    bold: tuple[tuple[int, int], ...] = ()
    """Where each stretch of bold type begins and ends in `text`."""


def mend_escapes(text: str) -> str:
    r"""Mends a `\times` or `\frac` that was escaped once too seldom, or too often, for JSON."""
    return _DOUBLED.sub("", _EATEN.sub(lambda match: _ESCAPES[match[0]], text))


def writing_of(answer: str) -> Writing:
    text = without_thoughts(mend_escapes(answer.translate(_NO_BOLD)))
    cut = len(text) > RULES.characters
    if cut:
        # Whole lines only, since the tail of a line can say the opposite of the line.
        text = text[-RULES.characters :].partition("\n")[2]
    text = _DISPLAY.sub(_display_rows, text.replace("\r\n", "\n").replace("\r", "\n"))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    lines = [line for row in text.split("\n") for line in _lines_in(row)]
    return Writing(tuple(lines), unreadable=int(cut))


def _lines_in(row: str) -> list[WrittenLine]:
    """What is struck out comes before its correction, and after the working that led to it."""
    # The dots keep what is left of a cancelled fraction from being read as a whole one.
    kept = _typed(_STRUCK.sub("…" if "\\frac" in row else " ", row))
    lines: list[WrittenLine] = [kept] if kept.text.strip("$.,& ") else []
    matches = list(_STRUCK.finditer(row))
    texts = (match[match.lastindex or 0].translate(_NO_BOLD) for match in matches)
    struck = [WrittenLine(text, withdrawn=True) for text in texts]
    corrected = matches and re.search(r"\d", row[matches[-1].end() :])
    return [*struck, *lines] if corrected else [*lines, *struck]


def _typed(row: str) -> TypedLine:
    text = row.translate(_NO_BOLD)
    at, spans = len(text.lstrip()) - len(text), []
    for index, piece in enumerate(re.split(f"[{_BOLD}{_UNBOLD}]", row)):
        spans += [(at, at + len(piece))] * (index % 2)
        at += len(piece)
    return TypedLine(text.strip(), bold=tuple(spans))


def _display_rows(match: re.Match[str]) -> str:
    formula = " ".join(match[match.lastindex or 0].split())
    if "\\boxed" in formula.partition("\\begin")[0] and "\\begin" in formula:
        return f"\n{formula}\n"
    return "\n" + _MATRIX_OR_ROW.sub(lambda part: part[1] or "\n", formula) + "\n"
