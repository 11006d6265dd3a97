"""Compares the stated values with those of the key, with their names, units and order."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from . import sandbox
from .arithmetic import exact
from .givens import givens_of
from .listing import listed
from .sameness import Truth, any_of, rounds, same
from .scanner import tokenise
from .spans import unboxed
from .syntax import Node, TooLargeError, has_unknown, number
from .text import mend_escapes
from .tokens import spelling
from .values import Value, is_name
from .vocabulary import measure


def read_key(key: str) -> tuple[Value, ...]:
    key += "}" * (key.count("{") - key.count("}"))
    tokens = unboxed(tokenise(" ".join(mend_escapes(key).split())))
    tokens = [t._replace(kind="comma", text=",") if t.text == ";" else t for t in tokens]
    tokens = [token for token in tokens if token.kind != "stop"]
    values, rivals = listed(tokens, givens_of(()))
    # A key with conditions in words is not cut down to its first number.
    inside = {token.start for value in values for token in value.tokens}
    named = {token.start for value in values for token in value.name}
    last = max(inside, default=0)
    partial = any(t.kind == "num" and t.start > last and t.start not in named for t in tokens)
    if rivals or not values or (partial and not values[-1].unit):
        return (Value(tokens),)
    return values


def matches(key: Sequence[Value], stated: Sequence[Value]) -> Truth:
    """Raises TooLargeError or AlgebraError when a limit of ours is in the way."""
    if any(value.too_large for value in (*key, *stated)):
        raise TooLargeError("it is too long, or nested too deeply")
    if len(stated) > len(key) > 1:
        # Two lists that are offered as guesses may together have the key's members.
        return False
    stated = [v for n, v in enumerate(stated) if not any(_restates(v, w) for w in stated[:n])]
    if len(key) == len(stated) == 1:
        return _one(key[0], stated[0])
    if not all(value.forms for value in (*key, *stated)):
        spellings = [{value.spelling for value in values} for values in (key, stated)]
        plainly_not = len(key) == 1 and key[0].forms and all(v.forms for v in stated[:2])
        return True if spellings[0] == spellings[1] else False if plainly_not else None
    wanted = key[0].forms[0] if len(key) == 1 else _gathered(key, ordered=False)
    if len(stated) == 1:
        return same(_gathered(key, ordered=stated[0].forms[0].text == "()"), stated[0].forms[0])
    if len(key) > 1 and _names(key) and _names(stated):
        return same(_gathered(key, ordered=True), _gathered(stated, ordered=True))
    ordered = wanted.op == "seq" and wanted.text == "()"
    return same(wanted, _gathered(stated, ordered=ordered))


def has_parts(key: Sequence[Value]) -> bool:
    forms = key[0].forms[:1]
    return len(key) > 1 or any(part.op in ("seq", "±") for form in forms for part in form.walk())


def _names(values: Sequence[Value]) -> list[str]:
    """Empty unless each has a name of its own."""
    names = [spelling(value.name) for value in values]
    return names if all(names) and len(set(names)) == len(names) else []


def _gathered(values: Sequence[Value], *, ordered: bool) -> Node:
    if ordered and _names(values):
        values = sorted(values, key=lambda value: spelling(value.name))
    return Node("seq", "()" if ordered else "{}", tuple(value.forms[0] for value in values))


def _restates(value: Value, first: Value) -> bool:
    """As in `1/3, or 0.33` and `204 minutes (3.4 hours)`."""
    if spelling(value.name) != spelling(first.name) and value.name and first.name:
        return False
    if not (value.forms and first.forms):
        return value.spelling == first.spelling
    if not (value.name or first.name) and value.repeats(first):
        return True
    if (ratio := _conversion(first, value)) not in (None, 1):
        amounts = exact(first.forms[0]), exact(value.forms[0])
        return None not in amounts and amounts[0] == (amounts[1] or 0) * (ratio or 0)
    return value.repeats(first) or rounds(value.forms[0], first.forms[0], digits=2)


def _conversion(target: Value, value: Value) -> Fraction | None:
    one, other = measure(target.unit), measure(value.unit)
    return other[1] / one[1] if one and other and one[0] == other[0] else None


def _one(key: Value, stated: Value) -> Truth:
    if not (key.forms and stated.forms):
        return _by_spelling(key, stated)
    if key.equation and not is_name(key.name) and stated.equation:
        return sandbox.ask("proportional", key.equation, stated.equation) is True
    if key.equation and has_unknown(key.forms[0]) and stated.equation:
        if spelling(key.name[:1]) != spelling(stated.name[:1]) and is_name(key.name):
            if sandbox.ask("proportional", key.equation, stated.equation):
                return True
            if not is_name(stated.name):
                return False
    elif key.equation and not is_name(key.name) and exact(key.forms[0]) == 0:
        return False
    forms = list(stated.forms)
    if stated.exact_form and rounds(forms[0], stated.exact_form, digits=2):
        forms.append(stated.exact_form)
    if (ratio := _conversion(key, stated)) not in (None, 1) and ratio:
        factor = Node("/", "", (number(ratio.numerator), number(ratio.denominator)))
        forms = [Node("*", "", (forms[0], factor))]
    # The key's last letter is an unknown unless it is set apart, as in `5 m`.
    apart = any(token.kind == "letter" and token.spaced for token in key.tokens)
    wanted = key.forms if apart else key.forms[-1:] if has_unknown(key.forms[-1]) else key.forms
    return any_of(same(one, other) for one in wanted for other in forms)


def _by_spelling(key: Value, stated: Value) -> Truth:
    if key.spelling == stated.spelling:
        return True
    in_words = [all(t.kind in ("word", "letter") for t in v.tokens) for v in (key, stated)]
    if all(in_words):
        return None if set(key.spelling.split()) & set(stated.spelling.split()) else False
    if in_words[0] and len(key.tokens) == 1:
        return False
    if key.forms and not has_unknown(key.forms[0]):
        # A bound, a range or a remark is not a number. A sign that we do not know may be one.
        unknown_sign = any(
            token.kind in ("other", "func", "open", "close") for token in stated.tokens
        )
        spelled = in_words[1] and any(t.text.endswith(_NUMBER_ENDINGS) for t in stated.tokens)
        return None if unknown_sign or spelled else False
    return None


_NUMBER_ENDINGS = (
    "rty",
    "fty",
    "xty",
    "nty",
    "hty",
    "ety",
    "hundred",
    "thousand",
    "half",
    "thirds",
)
