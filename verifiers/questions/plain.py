"""A reply without its thoughts and its markup, and with one spelling for every answer label."""

from __future__ import annotations

import json
import re
import unicodedata
from typing import Final

from ...core.replies import OBJECT_OPENING, without_thoughts

LABEL: Final = re.compile(r"\b(?:(Final) answer|Answer):")
"""In plain text."""

_SIGNS: Final = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2212", "-"),
        **dict.fromkeys("\u2018\u2019", "'"),
        **dict.fromkeys("\u201c\u201d\u300c\u300d", '"'),
        **dict.fromkeys("\u200b\ufeff\ufe0f\ue000", ""),
        "\u2014": " - ",
        "\u3001": ", ",
        "\u3002": ". ",
        "\u3010": "[",
        "\u3011": "]",
        "\u00bd": " 1/2",
        "\u00bc": " 1/4",
        "\u00be": " 3/4",
        "\b": "\\b",  # Of a \boxed that was not escaped for JSON.
    }
)
_ANSWER_FIELD: Final = re.compile(
    r"(?:(?:final|correct|selected|best)[_ ]?)?(?:answers?|choice|option|letters?|route)"
    r"|(?:correct|selected)[_ ]?(?:options|choices)",
    re.I,
)
_MOST_OBJECTS: Final = 50
"""Tried as JSON. Each try may read to the end of the reply."""
_BOX: Final = re.compile(r"\\(?:boxed|fbox) ?\{((?:[^{}]|\{[^{}]{0,200}\}){0,2000})\}")
_BEFORE_NO_LABEL: Final = re.compile(
    r"(?:\b(?:not|or|nor|and|than|of|be)|n't|\b[A-Z][.):]|[}/])[ ,$]*$"
)
"""A box that continues a thought is not the whole of the answer."""
_NAMED: Final = r"(?:final|correct|right|best|selected|chosen)"
_REWRITES: Final = [
    (re.compile(pattern, re.I | re.M), replacement)
    for pattern, replacement in (
        (r"~~[^~\n]{1,400}~~|<(s|del)>.{1,400}?</\1>", " "),
        (r"<((?:final[_ ]?)?answer)>", r"\n\1: "),
        (r"</(?:final[_ ]?)?answer>|<br ?/?>|```\w*", "\n"),
        (r"</?(?:(?-i:b|i)|p|em|strong|code|span|div|solution|response|output|s|eos)>", ""),
        (r"<\|\w{1,30}\|>|<end_of_\w{1,20}>|^ ?assistant ?:", ""),
        (r"\\(?:text|math)(?:bf|rm|it|sf)? ?\{([^{}]{0,400})\}", r" \1"),
        (r"\\[dt]?frac\{(\d{1,9})\}\{(\d{1,9})\}", r" \1/\2"),
        (r"\{,\}", ","),
        (r"\\approx", "\u2248"),
        (r"\\times|(?<=\d) ?\* ?(?=\d)", " \u00d7 "),
        (r"\\[()\[\]]|[$`*]|(?<!\w)_{1,3}|_{1,3}(?!\w)", ""),
        (r"\\[,;! ]|[^\S\n]+", " "),
        (r"^ *(?:#{1,6}|>|[-+\u2022](?= )|[-=]{3,}$)? *| +$", ""),
        (r"\bright(?= (?:answer|option|choice)s?\b)", "correct"),
        (r"""(["'])((?:final[_ ]?)?answer)\1 ?:""", r"\n\2:"),
        (
            r"(?:最终|正确)?答案(?:[是为] ?:?| ?:)|故?选(?= ?[A-Z])|正解は"
            r"|\b(?:respuesta|réponse|antwort)"
            r"(?: ?:| (?:es|est|ist)\b)",
            " Answer: ",
        ),
    )
]
_ANY_LABEL: Final = re.compile(
    rf"\b(?:(?:(?:the|my|{_NAMED})[ _]?){{0,3}})"
    r"(?:(?:answers?|ans)(?:\(s\))?(?: ?[:=]| -+>? )|(?<=final )answer$)"
    rf"|(?:(?:(?:the|my) )?{_NAMED} (?:options?|choices?|letters?)(?:\(s\))? ?:)"
    r"|^(?:answer$|(?:option|choice) ?:)",
    re.I | re.M,
)
_NOT_ITS_OWN: Final = re.compile(
    r"\b(?:wrong|incorrect|possible|other|alternat\w+|example|previous|another|second"
    r"|for example|e\.g\.|format|form|like|such as)[,:]? [\"']?$",
    re.I,
)


def plain(reply: str) -> str:
    reply = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", reply)  # Left by a terminal.
    text = unicodedata.normalize("NFKC", re.sub(r"\r\n?", "\n", reply).translate(_SIGNS))
    text = _json_opened(without_thoughts(text))
    text = re.sub(r"<\|begin_of_box\|>(.{0,400}?)<\|end_of_box\|>", r"\\boxed{\1}", text)
    text = _BOX.sub(_box_opened, text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    text = re.sub(" +", " ", _ANY_LABEL.sub(_label, text))
    text = re.sub(r"\b(Final answer:|Answer:)(?:\s*(?:Final answer|Answer):)+", r"\1", text)
    return "\n".join(filter(None, map(str.strip, text.split("\n"))))


def unnumbered(text: str) -> str:
    """So that a numbered list of answers is seen to be a list."""
    return re.sub(r"^\d{1,2}[.)] (?=\S)", "", text, flags=re.M)


def _label(match: re.Match[str]) -> str:
    if _NOT_ITS_OWN.search(match.string[max(match.start() - 24, 0) : match.start()]):
        return match[0].lower()
    return "Final answer: " if "final" in match[0].lower() else "Answer: "


def _box_opened(box: re.Match[str]) -> str:
    before = box.string[max(box.start() - 30, 0) : box.start()]
    stated = re.search(r"answer (?:\w+ )?be[ $]*$", before)
    return box[1] if _BEFORE_NO_LABEL.search(before) and not stated else f" Answer: {box[1]}"


class _Fields(list[tuple[str, object]]):
    """A JSON object with its repeated keys, since two answers must not pass for one."""


def _json_opened(text: str) -> str:
    """An object that has an answer field becomes that answer. Its other fields are reasoning."""
    decoder = json.JSONDecoder(object_pairs_hook=_Fields, parse_float=str, strict=False)
    pieces, done = [], 0
    for opening in list(OBJECT_OPENING.finditer(text))[-_MOST_OBJECTS:]:
        if opening.start() < done:
            continue
        try:
            fields, end = decoder.raw_decode(text, opening.start())
            answers = [
                f"\n{'Final answer' if 'final' in name.lower() else 'Answer'}: {_spelled(value)}\n"
                for name, value in fields
                if _ANSWER_FIELD.fullmatch(name)
            ]
        except (ValueError, RecursionError):
            continue
        if answers:
            pieces += [text[done : opening.start()], *answers]
            done = end
    return "".join([*pieces, text[done:]])


def _spelled(value: object) -> str:
    if isinstance(value, _Fields):
        return " ".join(_spelled(part) for _, part in value)
    if isinstance(value, list):
        return ", ".join(map(_spelled, value))
    return "" if value is None else str(value)
