"""GSM8K's calculator notes, such as `<<16-3-4=9>>`, as worked lines."""

from __future__ import annotations

import ast
import operator
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Final

from ..word_problems.work import TIMES

_NOTE: Final = re.compile(r"<<([\d.+\-*/() ]{1,80})=(-?[\d.]{1,20})>>")
_OPERATIONS: Final[dict[type[ast.operator], Callable[[Fraction, Fraction], Fraction]]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_MOST_LINES: Final = 8
"""More would make the writing too small to read."""


def worked_lines(working: str) -> tuple[str, ...]:
    """The last few notes that are exactly true. Some are rounded, and some only name a number."""
    notes = [(left, right) for left, right in _NOTE.findall(working) if _holds(left, right)]
    lines = [
        re.sub(r"(?<=[\d)]) *([-+*/]) *", r" \1 ", left) + f" = {right}" for left, right in notes
    ]
    lines = [re.sub(r"(?<!\d)\.", "0.", line.strip().removeprefix("+")) for line in lines]
    return tuple(line.replace("*", TIMES).replace("/", "÷") for line in lines[-_MOST_LINES:])


def _holds(left: str, right: str) -> bool:
    try:
        tree = ast.parse(left.strip(), mode="eval").body
        return isinstance(tree, ast.BinOp) and _value(tree) == Fraction(right)
    except (SyntaxError, ValueError, ZeroDivisionError):
        return False


def _value(node: ast.expr) -> Fraction:
    if isinstance(node, ast.Constant):
        return Fraction(str(node.value))
    if isinstance(node, ast.UnaryOp):
        return _value(node.operand) * (-1 if isinstance(node.op, ast.USub) else 1)
    if isinstance(node, ast.BinOp) and type(node.op) in _OPERATIONS:
        return _OPERATIONS[type(node.op)](_value(node.left), _value(node.right))
    raise ValueError("not plain arithmetic")
