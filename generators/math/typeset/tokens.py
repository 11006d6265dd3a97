"""Split a problem into text, formulas and markup, and tell money from mathematics."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Final

from .shapes import TypesetError

_BODY: Final = r"(?:\\.|[^\\])*?"
_INLINE_BODY: Final = r"(?:\\text\{[^{}$]*\$[^{}]*\}|\\.|[^\\$])*+"
"""Only inside `\\text` does a dollar sign not end it."""
_KINDS: Final = (
    # An amount is money if the next dollar sign could only open something, or if there is none.
    ("money", r"(\$)(?=\.?\d(?:\\.|[^\\$])*(?:\Z|[\s(]\$[\w\\]))(?!\d[^$]*\\[a-zA-Z][^$]*\$)"),
    ("display", rf"\$\$({_BODY})\$\$|\\\[({_BODY})\\\]"),
    ("inline", rf"\$({_INLINE_BODY})\$|\\\(({_BODY})\\\)"),
    ("list", r"(\\begin\{(?:enumerate|itemize)\}|\[list(?:=\w*)?\])"),
    ("list_end", r"(\\end\{(?:enumerate|itemize)\}|\[/list\])"),
    ("item", r"\\item\b\s*(?:\[([^\]]*)\])?|\[\*\]"),
    # Archives break lines on purpose, except in the middle of a sentence.
    ("break", r"\\(?:begin|end)\{center\}|\\\\|\\(?:par|newline)\b|\n(?![ \t]*[a-z])"),
    ("display", r"(\\begin\{(?P<name>[a-z]+\*?)\}.*?\\end\{(?P=name)\})"),
    ("group", r"\\(emph|text(?:it|bf|rm|tt)?|mbox)\s*\{"),
    ("style", r"\[([ib])\](?=.*\[/\1\])"),
    ("style_end", r"\[/[ib]\]"),
    ("space", r"[^\S\n]+|\n|~|\\[ ,;]|\\(?:q?quad|noindent)\b"),
    ("text", r"\\([$%&#_{}])|\\([~^])\{\}"),
    ("symbol", r"(``|''|---?|\\(?:l?dots|textbackslash)\b)(?:\{\})?"),
    ("stray", r"[\\$]|[_^]\{"),
    ("brace", r"([{}])"),
    ("text", r"(\w+(?<!_)|.)"),
)
_PATTERNS: Final = tuple((kind, re.compile(pattern, re.DOTALL)) for kind, pattern in _KINDS)
_SYMBOLS: Final = {
    "``": "\N{LEFT DOUBLE QUOTATION MARK}",
    "''": "\N{RIGHT DOUBLE QUOTATION MARK}",
    "--": "\N{EN DASH}",
    "---": "\N{EM DASH}",
    r"\dots": "\N{HORIZONTAL ELLIPSIS}",
    r"\ldots": "\N{HORIZONTAL ELLIPSIS}",
    r"\textbackslash": "\\",
}
_ESCAPES: Final = str.maketrans(
    {c: f"\\{c}" for c in "$%&#_{}"} | {"~": r"\~{}", "^": r"\^{}", "\\": r"\textbackslash{}"}
)


def escaped(plain: str) -> str:
    """The LaTeX that prints this plain text."""
    return plain.translate(_ESCAPES)


def tokens(text: str) -> Iterator[tuple[str, str]]:
    """Each one's kind and content."""
    place = 0
    while place < len(text):
        kind, match = next((k, m) for k, pattern in _PATTERNS if (m := pattern.match(text, place)))
        content, place = next(filter(None, match.groups()), ""), match.end()
        if kind == "stray":
            raise TypesetError("a formula that lacks a dollar sign")
        if kind in ("money", "symbol"):
            kind, content = "text", _SYMBOLS.get(content, content)
        yield kind, content
