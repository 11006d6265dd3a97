"""Splits a line of plain text, LaTeX or OCR output into tokens that remember where they stood."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from . import vocabulary as known


class Token(NamedTuple):
    kind: str
    """num, letter, word, const, func, op, post, rel, open, close, bar, box, comma, stop, other."""
    text: str
    start: int
    end: int
    spaced: bool = False
    """White space comes before it."""


Tokens = Sequence[Token]
VALUE_ENDS = ("num", "letter", "const", "close", "post")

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
_SPLIT_NUMBER = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:(?: ?, ?| )\d{3})+(?!\d)")
# In (12,102) the comma parts two numbers.
_PAIR = re.compile(r"(?<![\d)*\u00d7])((?<![*\u00d7+] )[(\[]-?\d{1,3}),(?=\d{3}(?:\\right)?[)\]])")
_WORD_SIGNS = {"times": "*", "plus": "+", "minus": "-"}


def tokenise(text: str, *, ocr: bool = False) -> list[Token]:
    text = text.translate(_FULL_WIDTH)
    text = _PAIR.sub(r"\1、", text)
    if ocr:
        text = _LOOKALIKES.sub(_mend_digits, text)
    return _in_context(_join_groups(list(_scan(text)), text, ocr))


def spelling(tokens: Tokens) -> str:
    """Equal for two ways of typing the same thing."""
    return " ".join(token.text for token in tokens if token.text not in "{}")


def closing(tokens: Tokens, start: int) -> int | None:
    """The index of the bracket that closes the one at `start`."""
    depth = 0
    for index in range(start, len(tokens)):
        depth += (tokens[index].kind == "open") - (tokens[index].kind == "close")
        if depth == 0:
            return index
    return None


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
        if name in ("space", "tag") or (raw in known.SILENT and not (matrices and raw == "&")):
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


def _join_groups(tokens: list[Token], text: str, ocr: bool) -> list[Token]:
    """Joins `330 000`, and from OCR also `330, 000` and `12 .5`."""
    joined: list[Token] = []
    for token in tokens:
        back = 2 if ocr and len(joined) > 1 and joined[-1].text in ",." else 1
        if token.kind == "num" and joined and joined[-back].kind == "num":
            first = joined[-back]
            written = text[first.start : token.end]
            grouped = _SPLIT_NUMBER.fullmatch(written.partition(".")[0]) and "." not in first.text
            # `120, 240` is a list, but no number in a list begins with a zero.
            if grouped and back == 2:
                grouped = token.text[0] == "0" or re.search(r"\$ ?$", text[: first.start][-2:])
            if grouped or (ocr and re.fullmatch(r"[\d,]+ \. ?\d+", written)):
                joined[-back:] = [
                    first._replace(text=re.sub(r"[^\d.]", "", written), end=token.end)
                ]
                continue
        joined.append(token)
    return joined


def _in_context(tokens: list[Token]) -> list[Token]:
    """Settles the tokens whose meaning depends on their neighbours."""
    edge = Token("stop", "", 0, 0, True)
    result: list[Token] = []
    for token, after in zip(tokens, [*tokens[1:], edge], strict=False):
        before = result[-1] if result else edge
        quantity = before.kind in ("num", "close", "post") or (
            before.kind == "word" and len(result) > 1 and result[-2].kind in ("num", "op")
        )
        operand = after.kind == "num" or (after.spaced and after.text in ("(", "frac"))
        if token.text in ("x", "X") and quantity and operand:
            token = token._replace(kind="op", text="*")
        elif token.text in _WORD_SIGNS and before.kind in VALUE_ENDS and after.kind == "num":
            token = token._replace(kind="op", text=_WORD_SIGNS[token.text])
        elif token.text in ("percent", "degrees", "degree", "deg", "度") and before.kind != "word":
            token = token._replace(kind="post", text="%" if token.text == "percent" else "°")
        elif token.text in ("a", "I") and token.spaced and _is_article(before, after):
            token = token._replace(kind="word", text=token.text.lower())
        elif token.text == "sec" and before.kind in ("num", "op") and after.kind in ("stop", "rel"):
            token = token._replace(kind="word")
        elif token.text == "." and after.text == "bar" and not after.spaced:
            token = token._replace(kind="other")
        elif token.text == "gap" and {before.kind, after.kind} & {"op", "rel"}:
            continue  # One formula in two pairs of dollars
        elif token.kind == "word" and _is_product(token, before, after):
            result += [token._replace(kind="letter", text=letter) for letter in token.text]
            continue
        elif token.text == "!" and before.kind not in VALUE_ENDS:
            token = token._replace(kind="stop", text=".")
        elif token.text == "-" and not after.spaced and (before.kind, after.kind) in _HYPHENATED:
            continue
        elif token.kind == "letter" and before.text == "%" and not token.spaced:
            continue  # The second ring of a per-mille sign, read as a letter.
        result.append(token)
    return result


def _is_product(word: Token, before: Token, after: Token) -> bool:
    """As in `ax + by`, where two letters happen to spell a word."""
    operand = before.text in ("+", "-") or (before.kind in ("open", "rel") and after.kind == "op")
    short = len(word.text) == 2 and word.text.isascii() and after.kind != "word"
    return short and operand and not known.measure(word.text) and word.text != "or"


def _is_article(before: Token, after: Token) -> bool:
    noun = after.kind in ("word", "num") and after.text not in ("or", "and", "is")
    return noun and after.spaced and before.kind not in ("op", "rel", "func")


_HYPHENATED = (("num", "word"), ("word", "word"))
