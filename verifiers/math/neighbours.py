"""Settles the tokens whose meaning depends on those beside them."""

from __future__ import annotations

import re

from . import vocabulary as known
from .tokens import VALUE_ENDS, Token

_SPLIT_NUMBER = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:(?: ?, ?| )\d{3})+(?!\d)")
_WORD_SIGNS = {"times": "*", "plus": "+", "minus": "-"}


def join_groups(tokens: list[Token], text: str, ocr: bool) -> list[Token]:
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
                grouped = token.text[0] == "0" or "$" in text[max(0, first.start - 2) : first.start]
            if grouped or (ocr and re.fullmatch(r"[\d,]+ \. ?\d+", written)):
                joined[-back:] = [
                    first._replace(text=re.sub(r"[^\d.]", "", written), end=token.end)
                ]
                continue
        joined.append(token)
    return joined


def in_context(tokens: list[Token]) -> list[Token]:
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
        elif token.text == "-" and after.spaced and _is_dash(before, after):
            token = token._replace(kind="comma", text=":" if before.kind == "word" else ",")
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


def _is_dash(before: Token, after: Token) -> bool:
    """As in `Answer - 18 - the money she earns`."""
    return before.text in ("answer", "ans") or after.text in ("the", "that", "this", "which")


def _is_article(before: Token, after: Token) -> bool:
    noun = after.kind in ("word", "num") and after.text not in ("or", "and", "is")
    return noun and after.spaced and before.kind not in ("op", "rel", "func")


_HYPHENATED = (("num", "word"), ("word", "word"))
