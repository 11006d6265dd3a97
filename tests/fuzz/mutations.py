"""Seeded damage: to a file's bytes, to the structure that it holds, and to typed text."""

import copy
import datetime
import json
import math
import re

NUMBERS = (0, -1, 1, 2, 7, 99, 8192, -(10**6), 10**6, 2**31, 2**63, 10**30, 10**400)
FRACTIONS = (0.0, -0.5, 0.5, 1e-300, 1e-9, 1e-3, 179.99, 400.0, 1e4, 1e9, 1e308, -1e308)
NOT_FINITE = (math.nan, math.inf, -math.inf)
WORDS = (
    *("", " ", "\n", "\x00", "a\x00b", "\ud800", "x\udfff", "\x1b[2J", "\ufeff", "\u202e", "\r"),
    *("\u0663", "\u00b2", "\u2460", "\u00bd", "\u0130", "\U0001f600", "e\u0301", "\u2212"),
    *("NaN", "-inf", "1e999", "1e99999999999", "-0", "1/0", "0x10", "1_0", "..", "../x", "%s"),
    *("9" * 400, "9" * 5000, "0." + "0" * 5000 + "1", "a" * 5000, " " * 5000 + "x", "1," * 2000),
    *("(" * 3000, "[" * 3000, "{" * 3000, '{"a":' * 3000, "\\frac{" * 1000, "-" * 3000),
    *(
        "$",
        "\\",
        "{}",
        "{0}",
        "}",
        "]",
        "*",
        "```",
        "^",
        "_",
        "=",
        ",",
        ":",
        "'",
        '"',
        "#",
        "\\boxed{",
    ),
    *("9^9^9", "10^{999}", "99999!", "Answer: ", "\\sqrt{", "\\left(", "\\begin{array}", "\\text{"),
)
_DEEP = 400
"""Past pydantic's limit on nesting, and within that of `json`."""
_ENCODINGS = ("utf-16", "utf-16-le", "utf-32", "utf-8-sig", "cp1252")


def damaged_bytes(content, dice):
    content = bytearray(content)
    for _ in range(dice.choice((1, 1, 2, 5))):
        at, span = dice.randrange(len(content) + 1), dice.choice((1, 1, 3, 40))
        match dice.randrange(7):
            case 0:
                content[at : at + span] = dice.randbytes(span)
            case 1:
                del content[at : at + span]
            case 2:
                del content[at:]
            case 3:
                content[at:at] = content[at : at + span] * dice.choice((1, 500))
            case 4:
                text = content.decode(errors="replace")
                content[:] = text.encode(dice.choice(_ENCODINGS), "replace")
            case _:
                content[at:at] = as_bytes(dice.choice(WORDS))
    return bytes(content)


def damaged_text(text, dice):
    pieces = re.findall(r"\d+|\w+|\W", text) or [""]
    for _ in range(dice.choice((1, 1, 2, 4))):
        numbers = [at for at, piece in enumerate(pieces) if piece.isdigit()]
        # An answer stands at the end of a reply.
        last = max(0, len(pieces) - dice.randint(1, 6))
        at = dice.choice((dice.randrange(len(pieces)), last, dice.choice(numbers or [last])))
        changes = (
            dice.choice(WORDS),
            pieces[at] + dice.choice(WORDS),
            str(dice.choice(NUMBERS + FRACTIONS)),
            pieces[at] * dice.choice((0, 2, 1000 if len(pieces[at]) < 50 else 0)),
            dice.choice(pieces),
        )
        pieces[at] = dice.choice(changes)
    return "".join(pieces)


def damaged_structure(record, dice):
    """The record with one value changed, and what was done."""
    record = copy.deepcopy(record)
    # By field, or else the cells of a grid would crowd out everything else.
    fields = {}
    for holder, key, path in _places(record, ""):
        fields.setdefault(path, []).append((holder, key))
    holder, key = dice.choice(fields[path := dice.choice(list(fields))])
    if dice.random() < 0.07:
        del holder[key]
        return record, f"{path} removed"
    others = (dice.choice(places) for places in fields.values())
    alike = [their[at] for their, at in others if type(their[at]) is type(holder[key])]
    if dice.random() < 0.15 and alike:
        holder[key] = copy.deepcopy(dice.choice(alike))
    else:
        holder[key] = _other(holder[key], dice)
    return record, f"{path} = {holder[key]!a:.70}"


def _places(holder, path):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        here = f"{path}.{key}" if isinstance(holder, dict) else f"{path}[]"
        yield holder, key, here
        if isinstance(value, dict | list):
            yield from _places(value, here)


def _other(value, dice):
    """Mostly of the same type, since that gets past the first check."""
    if dice.random() < 0.2 or value is None or isinstance(value, bool | datetime.date):
        nested = []
        for _ in range(_DEEP):
            nested = [nested]
        strangers = (None, True, [], {}, [[]], [value], {"a": value}, nested, dice.choice(WORDS))
        return dice.choice((*strangers, dice.choice(NUMBERS), dice.choice(NOT_FINITE)))
    if isinstance(value, int):
        return dice.choice((*NUMBERS, value + 1, value - 1, value * 3, 0.5))
    if isinstance(value, float):
        return dice.choice((*FRACTIONS, *NOT_FINITE, -value, value * 30, value / 30, value + 3))
    if isinstance(value, str):
        return dice.choice((dice.choice(WORDS), damaged_text(value[:2000], dice), value.upper()))
    if isinstance(value, list):
        many = value[:1] * (200 if len(ascii(value[:1])) < 2000 else 3)
        return dice.choice(([], value[:1], value[1:], value[::-1], value * 2, value[:1] * 3, many))
    return dice.choice(({}, value | {dice.choice(WORDS): next(iter(value.values()), 0)}))


def as_bytes(text):
    return text.encode("utf-8", "surrogatepass")


def as_toml(table):
    return "".join(f"{json.dumps(key)} = {_toml(value)}\n" for key, value in table.items())


def _toml(value):
    if isinstance(value, dict):
        return f"{{{as_toml(value).strip().replace(chr(10), ', ')}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return str(value) if isinstance(value, float | datetime.date) else json.dumps(value)


def damaged_file(record, spell, dice):
    if dice.random() < 0.2:
        return damaged_bytes(as_bytes(spell(record)), dice), "damaged bytes"
    record, change = damaged_structure(record, dice)
    return as_bytes(spell(record)), change
