"""Works out plain arithmetic exactly, in this process, and hands the rest to SymPy's."""

from __future__ import annotations

import math
from decimal import Decimal
from fractions import Fraction

from . import sandbox
from .limits import RULES
from .syntax import Node, has_unknown

PARTS = {"%": Fraction(1, 100), "‰": Fraction(1, 1000)}
_LARGEST_FACTORIAL = 2500


def exact(node: Node) -> Fraction | None:
    """None for anything but rational arithmetic of a modest size. Degrees count as written."""
    if node.op == "num":
        return Fraction(Decimal(node.text)) if len(node.text) * 4 < RULES.exact_bits else None
    values = []
    for arg in node.args:
        if (value := exact(arg)) is None:
            return None
        values.append(value)
    try:
        result = _apply(node, values)
    except (ZeroDivisionError, ValueError):
        return None
    return result if result is None or _bits(result) <= RULES.exact_bits else None


def value_of(node: Node) -> Fraction | None:
    """Exact where that can be, else to 40 digits. None if it is no real number."""
    if (value := exact(node)) is not None:
        return value
    if has_unknown(node) or any(part.op in ("seq", "±", "base") for part in node.walk()):
        return None
    digits = sandbox.ask("value", node)
    return Fraction(Decimal(digits)) if isinstance(digits, str) else None


def without_units(node: Node) -> Node:
    """25% as 25."""
    if node.op == "unit":
        return without_units(node.args[0])
    return node._replace(args=tuple(map(without_units, node.args)))


def last_place(node: Node) -> Fraction:
    """The size of the last written digit of a literal."""
    if node.op == "num":
        return Fraction(1, 10 ** len(node.text.partition(".")[2]))
    return last_place(node.args[0]) * PARTS.get(node.text, 1)


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _apply(node: Node, values: list[Fraction]) -> Fraction | None:
    whole = [int(value) for value in values if value.denominator == 1]
    counts = whole if all(0 <= n <= _LARGEST_FACTORIAL for n in whole) else []
    match node.text if node.op == "call" else node.op, values:
        case "neg", [a]:
            return -a
        case "unit", [a]:
            return a * PARTS.get(node.text, 1)
        case "+", [a, b]:
            return a + b
        case "-", [a, b]:
            return a - b
        case "*", [a, b]:
            return a * b
        case "/" | "÷", [a, b]:
            return a / b
        case "^", [a, b] if b.denominator == 1 and _bits(a) * abs(b) <= RULES.exact_bits:
            return a ** int(b)
        case "root", [a, b] if b == 2 and a >= 0:
            root = Fraction(math.isqrt(a.numerator), math.isqrt(a.denominator))
            return root if root * root == a else None
        case "abs", [a]:
            return abs(a)
        case "floor", [a]:
            return Fraction(math.floor(a))
        case "ceiling", [a]:
            return Fraction(math.ceil(a))
        case "factorial", [_] if counts:
            return Fraction(math.factorial(counts[0]))
        case "binomial", [_, _] if len(counts) == 2:
            return Fraction(math.comb(*counts))
        case "gcd" | "lcm", _ if len(whole) == len(values) > 1:
            return Fraction((math.gcd if node.text == "gcd" else math.lcm)(*whole))
    return None
