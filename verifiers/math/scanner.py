"""Splits a line of plain text, LaTeX or OCR output into tokens that remember where they stood."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

from . import vocabulary as known
from .neighbours import in_context, join_groups
from .tokens import Token

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {
    0x3000: " ", 0xA0: " ", 0x2009: " ", 0x202F: " ", 0xFFE5: "¥", 0xBA: "°", 0x2019: "'",
    0x3010: "[", 0x3011: "]", 0x2103: "°",
}  # fmt: skip
_GROUP = r"(?:,(?:\\! ?)?|\{,\}|\\,)"
_PATTERN = re.compile(
    r"(?P<space>\s+)"
    r"|(?P<gap>\$\s*\$(?!\d{1,3}\b(?![^$]*\$)))"
    rf"|(?P<num>(?:[1-9]\d{{0,2}}(?:{_GROUP}\d{{3}})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.)])\.\d+)"
    r"|(?P<degree>\^\s*(?:\{\s*(?:\\circ|[o°])\s*\}|\\circ|°))"
    r"|(?P<environment>\\(?:begin|end)\s*\{[a-zA-Z*]+\}(?:\{[lcr|]+\})?)"
    r"|(?P<tag>\\(?:tag|label|hspace|phantom|color|textcolor)\*?\{[^{}]{0,40}\})"
    r"|(?P<raised>[⁰¹²³⁴-⁹⁺⁻ⁿ]+)|(?P<lowered>[₀-₉]+)|(?P<vulgar>[¼-¾⅐-⅞])"
    r"|(?P<alpha>[A-Za-z]+(?:'(?:s|t|ll|ve|re|d|m)\b)?)|(?P<han>[\u3400-\u9fff]+)"
    r"|\\[A-Za-z]+|\\.|=/=|==>|\.\.\.|[<>=]=|(?<=\s)!=|[-=]>|\*\*|.",
    re.DOTALL | re.ASCII,
)
_HAN_WORDS = re.compile(
    "(最终答案|正确答案|答案|答|所以|因此|综上|故|或者|或|和|验算|检验|不是|矛盾|余|求|万|亿|是|为)"
)
# Runs of digits and their look-alikes that touch no other letter.
_LOOKALIKES = re.compile(r"(?<![A-Za-z\\])[\dOolI](?:[\dOolI]|[,.](?=[\dOolI]))+(?![A-Za-z])")
_AS_DIGITS = str.maketrans("OolI", "0011")
# In (12,102) the comma parts two numbers.
_PAIR = re.compile(r"(?<![\d)*\u00d7])((?<![*\u00d7+] )[(\[]-?\d{1,3}),(?=\d{3}(?:\\right)?[)\]])")
# A root sign after a value, with nothing under it.
_READ_TICK = re.compile(r"(?:(?<=[\w)}%°.])|(?<=[\w)}%°.] ))√(?=[ .}]{0,3}$)")
_TYPED_TICK = re.compile(r"(?<=[\w)}%°.] )√(?=[ .]{0,3}$)")
_FIRST_EMOJI, _LAST_EMOJI = "\U0001f300", "\U0001faff"


def tokenise(text: str, *, ocr: bool = False) -> list[Token]:
    text = text.translate(_FULL_WIDTH)
    text = _PAIR.sub(r"\1、", text)
    text = (_READ_TICK if ocr else _TYPED_TICK).sub("✓", text)
    if ocr:
        text = _LOOKALIKES.sub(_mend_digits, text)
    return in_context(join_groups(list(_scan(text)), text, ocr))


def _mend_digits(match: re.Match[str]) -> str:
    run = match[0]
    # A last l may be litres.
    if not re.search(r"\d", run) or re.fullmatch(r"[\d.]+l", run):
        return run
    return run.translate(_AS_DIGITS)


def _scan(text: str) -> Iterator[Token]:
    groups: list[str] = []  # For each open brace: "", or the command that makes it invisible.
    prose = matrices = 0
    pending, spaced = "", True
    for match in _PATTERN.finditer(text):
        name, raw = match.lastgroup, match[0]
        parts: list[tuple[str, str]] = []
        if name in ("space", "tag") or (_is_silent(raw) and not (matrices and raw == "&")):
            spaced = spaced or raw not in ("\\left", "\\right")
            continue
        if raw in known.PROSE_COMMANDS or raw in known.STYLE_COMMANDS:
            pending = raw
            continue
        if raw == "{":
            groups.append(pending)
            prose += pending in known.PROSE_COMMANDS
            parts = [] if pending else [("open", raw)]
        elif raw == "}":
            opener = groups.pop() if groups else ""
            prose -= opener in known.PROSE_COMMANDS
            parts = [] if opener else [("close", raw)]
        elif name == "environment":
            begins = raw.startswith("\\begin")
            if "matrix" in raw:
                matrices = max(0, matrices + (1 if begins else -1))
                parts = [("open", "⟨") if begins else ("close", "⟩")]
                parts = [("other", "det"), *parts] if begins and "vmatrix" in raw else parts
        elif matrices and raw in ("&", "\\\\"):
            parts = [("comma", "," if raw == "&" else "row")]
        else:
            parts = _classify(name, raw, prose > 0)
        pending = ""
        for kind, value in parts:
            yield Token(kind, value, match.start(), match.end(), spaced)
            spaced = False


def _is_silent(raw: str) -> bool:
    return raw in known.SILENT or _FIRST_EMOJI <= raw <= _LAST_EMOJI


def _classify(name: str | None, raw: str, prose: bool) -> list[tuple[str, str]]:
    if name == "num":
        return [("num", re.sub(r"[^\d.]", "", raw))]
    if name in ("gap", "degree"):
        return [("stop", "gap") if name == "gap" else ("post", "°")]
    if name in ("raised", "lowered"):
        inner = [(t.kind, t.text) for t in _scan(unicodedata.normalize("NFKC", raw))]
        return [("op", "^" if name == "raised" else "_"), ("open", "{"), *inner, ("close", "}")]
    if name == "vulgar":
        halves = unicodedata.normalize("NFKC", raw).split("\u2044")
        braced = [part for n in halves for part in (("open", "{"), ("num", n), ("close", "}"))]
        return [("func", "frac"), *braced]
    if name == "han":
        return [("word", word) for word in _HAN_WORDS.split(raw) if word]
    bare = raw.removeprefix("\\")
    if raw in known.SIGNS:
        return [known.SIGNS[raw]]
    if bare in known.FUNCTIONS:
        return [("func", bare)]
    if name == "alpha":
        return _letters(raw, prose)
    if len(raw) == 1 and unicodedata.name(raw, "").startswith("GREEK SMALL LETTER"):
        return [("letter", unicodedata.name(raw).split()[-1].lower().replace("lamda", "lambda"))]
    return [("letter", bare)] if bare in known.GREEK else [("other", raw)]


def _letters(run: str, prose: bool) -> list[tuple[str, str]]:
    """A word, the name of a point or segment, or a product of unknowns."""
    lower = run.lower()
    if len(run) == 1:
        return [("word" if prose and run.islower() and run not in "eix" else "letter", run)]
    if run.isupper() and len(run) <= 4 and lower not in ("or", "and", "ans", "not", "no", "yes"):
        return [("letter", run)]
    spoken = len(run) == 3 and re.search("[aeiou]", lower) and lower not in "abcde axy"
    if prose or len(run) > 3 or spoken or lower in known.SHORT_WORDS:
        return [("word", lower)]
    return [("letter", letter) for letter in run]
