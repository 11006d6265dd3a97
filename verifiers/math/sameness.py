"""Whether two parsed values are the same. None means that it cannot be told."""

from __future__ import annotations

from collections.abc import Iterable

from . import sandbox
from .arithmetic import exact, last_place, value_of, without_units
from .limits import RULES
from .syntax import Node, is_literal

Truth = bool | None


def any_of(truths: Iterable[Truth]) -> Truth:
    result: Truth = False
    for truth in truths:
        if truth:
            return True
        result = None if truth is None else result
    return result


def _all_of(truths: Iterable[Truth]) -> Truth:
    failed = any_of(None if truth is None else not truth for truth in truths)
    return None if failed is None else not failed


def same(key: Node, stated: Node) -> Truth:
    if key == stated:
        return True
    members = [_members(node) for node in (key, stated)]
    if members != [[key], [stated]]:
        ours, theirs = members
        table = [[same(one, other) for other in theirs] for one in ours]
        return _all_of(map(any_of, [*table, *zip(*table, strict=True)]))
    if "seq" in (key.op, stated.op):
        if (key.op, key.text, len(key.args)) != (stated.op, stated.text, len(stated.args)):
            return False
        return _all_of(map(same, key.args, stated.args))
    if "base" in (key.op, stated.op):
        # The base is in the question, so it need not be written again.
        return key.op != stated.op and key.text == stated.text
    if any(part.op in ("seq", "base") for node in (key, stated) for part in node.walk()):
        return None
    units = [any(part.op == "unit" for part in node.walk()) for node in (key, stated)]
    pairs = [(key, stated)]
    if units[0] != units[1] and not any(p.op == "call" for p in (*key.walk(), *stated.walk())):
        pairs.append((without_units(key), without_units(stated)))
    return any_of(_equal(*pair) for pair in pairs)


def _members(node: Node) -> list[Node]:
    """The parts of a set or a union, or both values of a ±."""
    if node.op == "\\cup" or (node.op, node.text) == ("seq", "{}"):
        return [member for arg in node.args for member in _members(arg)]
    if node.op != "seq" and any(part.op == "±" for part in node.walk()):
        return [_signed(node, "+"), _signed(node, "-")]
    return [node]


def _signed(node: Node, sign: str) -> Node:
    args = tuple(_signed(arg, sign) for arg in node.args)
    return Node(sign if node.op == "±" else node.op, node.text, args)


def _equal(key: Node, stated: Node) -> Truth:
    digits = RULES.decimal_digits
    if rounds(stated, key, digits=digits) or rounds(key, stated, digits=digits):
        return True
    amounts = exact(key), exact(stated)
    if None not in amounts:
        return amounts[0] == amounts[1]
    result = sandbox.ask("same", key, stated)
    return result if isinstance(result, bool) else None


def rounds(decimal: Node, other: Node, *, digits: int) -> bool:
    """Whether a decimal of that many digits or more is the nearest one to an expression."""
    if not is_literal(decimal) or is_literal(other):
        return False
    written = next(part.text for part in decimal.walk() if part.op == "num")
    if "." not in written or len(written.replace(".", "").lstrip("0")) < digits:
        return False
    near, true = exact(decimal), value_of(other)
    return near is not None and true is not None and 2 * abs(near - true) <= last_place(decimal)
