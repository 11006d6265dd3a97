"""Undo the damage that scraping did to published problems and keys, where it is unambiguous."""

from __future__ import annotations

import re
from typing import Final

INVISIBLE: Final = r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\u200b\ufeff]"
_SWALLOWED: Final = {
    "\a": ("a", "ngle|lpha|pprox"),
    "\b": ("b", "egin|eta|inom|mod|oxed|ar"),
    "\f": ("f", "rac|orall"),
    "\n": ("n", "abla|eq|otin"),
    "\r": ("r", "ight|ightarrow|floor|ceil|ho"),
    "\t": ("t", "imes|riangle|ext|heta|an|frac"),
}
r"""`\frac` in a string that was not raw became a form feed and `rac`."""
_REPAIRS: Final = (
    (r"\r", "\n"),
    (r"\t", " "),
    (INVISIBLE, ""),
    (r"(?<!\\)\\n(?![a-z])", "\n"),
    # A forum's hidden notes hold sources and hints, and at times the answer.
    (r"(?s)\[hide\b.*?\[/hide\]|\[/?(?:color|size|url)\b[^\]]*\]", ""),
    (r"\\equal\b(?:\{\})?", "="),
    (r"\\plus\b(?:\{\})?", "+"),
    (r"\\minus\b(?:\{\})?", "-"),
    (r"\$\.\$$", "$."),
    (r"\n\[i\]\s*$", ""),
)
_ROWS: Final = re.compile(r"\\begin\{(align\*?|aligned|cases)\}.*?\\end\{\1\}", re.DOTALL)
_DELIMITED: Final = re.compile(r"\$+((?:\\.|[^\\$])+)\$+\.?|\\[(\[](.+)\\[)\]]\.?", re.DOTALL)
_BOXED: Final = re.compile(r"\\(?:boxed|fbox|framebox)\s*\{")


def mended(text: str) -> str:
    for character, (letter, rests) in _SWALLOWED.items():
        text = re.sub(rf"{character}(?=(?:{rests})(?![a-zA-Z]))", rf"\\{letter}", text)
    for pattern, replacement in _REPAIRS:
        text = re.sub(pattern, replacement, text)
    return _ROWS.sub(_with_row_breaks, text).strip()


def _with_row_breaks(environment: re.Match[str]) -> str:
    """One that has no row break at all lost a backslash from each."""
    text = environment[0]
    return text if "\\\\" in text else text.replace(" \\ ", " \\\\ ")


def bare_key(answer: str) -> str:
    """Without the delimiters and the box round it, and a whole number in its plain form."""
    key = " ".join(mended(answer).replace("\N{MINUS SIGN}", "-").split())
    if r"\begin" not in key:
        key = re.sub(r"\\\\(?=[a-zA-Z])", r"\\", key)  # Escaped twice.
    if (match := _DELIMITED.fullmatch(key)) and not re.search(r"\\[)\]]", match[2] or ""):
        key = (match[1] or match[2]).strip()
    if (
        (inner := last_boxed(key))
        and _BOXED.sub("", key, 1).rstrip(" .") == f"{inner}}}"
        and _BOXED.match(key)
    ):
        key = inner.strip()
    return re.sub(r"^0+(?=\d+$)", "", key)


def last_boxed(text: str) -> str:
    starts = [match.end() for match in _BOXED.finditer(text)]
    rest, depth = text[starts[-1] :] if starts else "", 1
    for token in re.finditer(r"\\.|[{}]", rest):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0:
            return rest[: token.start()]
    return ""
