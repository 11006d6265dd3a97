"""Whether two sides of plain arithmetic are equal, in any way that an honest writer may mean."""

from __future__ import annotations

from collections.abc import Iterator, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from .arithmetic import exact, last_place, value_of, without_units
from .limits import RULES
from .syntax import ONE, Node, is_literal, number

_TRIGONOMETRY = ("sin", "cos", "tan", "cot", "sec", "csc")
_THIRDS = (".33", ".66", ".67")


@dataclass(frozen=True, slots=True)
class Leeway:
    """What the words around an equality allow."""

    rounded: Set[str] = frozenset()
    """Numbers that earlier steps arrived at by rounding."""
    whole: bool = False
    """The result may have been rounded up or down to a whole number."""
    factors: tuple[Fraction, ...] = ()
    """Changes of unit that may lie between the sides."""
    moduli: tuple[int, ...] = ()
    bases: bool = False


def holds(left: Node, right: Node, leeway: Leeway) -> bool | None:
    """None if a side is no real number. Raises when a limit of ours is in the way."""
    decided = False
    for one, other in product(_readings(left), _readings(right)):
        a, b = value_of(one), value_of(other)
        if a is None or b is None:
            continue
        decided = True
        if _close(one, a, other, b, leeway) or _close(other, b, one, a, leeway):
            return True
        if any(a * factor == b or b * factor == a for factor in leeway.factors):
            return True
        if any((a - b) % modulus == 0 for modulus in leeway.moduli):
            return True
    if leeway.bases and any(_in_base(left, right, base) for base in range(2, 17)):
        return True
    return False if decided else None


def _close(work: Node, true: Fraction, result: Node, written: Fraction, leeway: Leeway) -> bool:
    gap = abs(true - written)
    if gap == 0:
        return True
    irrational = exact(work) is None
    if (irrational or exact(result) is None) and gap <= max(abs(true), abs(written)) / 10**30:
        return True
    if true == 0 and exact(result) is None and gap < Fraction(1, 10**100):
        return True
    slack = _slack(work, true, leeway.rounded)
    if (place := _place(result)) is None:
        return gap <= slack
    if irrational and any(part.text == "pi" for part in work.walk()):
        slack += abs(true) * Fraction(RULES.pi_error)
    endless = irrational or pow(10, true.denominator.bit_length(), true.denominator) != 0
    if place == 1 and not leeway.whole and work.op not in ("/", "÷"):
        return gap <= slack + min(place / 2, abs(true) * Fraction(RULES.silent_rounding))
    cut = abs(written) < abs(true) and (endless or place < 1)
    if cut or (leeway.whole and place == 1):
        return gap < place + slack
    return gap <= place / 2 + slack


def _place(result: Node) -> Fraction | None:
    """Of the last digit of a literal, or of one such as 1.5 times 10^8."""
    if is_literal(result):
        return last_place(result)
    if result.op == "*" and is_literal(result.args[0]) and result.args[1].op == "^":
        power = exact(result.args[1])
        if power and result.args[1].args[0] == number(10):
            return last_place(result.args[0]) * power
    return None


def _slack(work: Node, true: Fraction, rounded: Set[str]) -> Fraction:
    """How far the result moves with the last digit of each operand that was itself rounded."""
    slack = Fraction(0)
    if is_literal(work):
        return slack
    for part in {part for part in work.walk() if part.op == "num" and "." in part.text}:
        long = len(part.text.partition(".")[2]) > 2
        if long or part.text in rounded or part.text.endswith(_THIRDS) or part.text == "3.14":
            step = Node("/", "", (ONE, number(last_place(part).denominator)))
            moved = exact(_swapped(work, part, Node("+", "", (part, step))))
            slack += abs(moved - true) if moved is not None else 0
    return slack


def _swapped(node: Node, old: Node, new: Node) -> Node:
    if node == old:
        return new
    return node._replace(args=tuple(_swapped(arg, old, new) for arg in node.args))


def _readings(node: Node) -> Iterator[Node]:
    yield from dict.fromkeys(
        [node, without_units(node), _as_at_school(node), _regrouped(node), _in_radians(node)]
    )


def _in_radians(node: Node) -> Node:
    if node.text == "°":
        return Node("/", "", (Node("*", "", (node.args[0], Node("const", "pi"))), number(180)))
    return node._replace(args=tuple(map(_in_radians, node.args)))


def _as_at_school(node: Node) -> Node:
    """Angles in degrees, logarithms to base ten, and `80 + 10%` as a calculator takes it."""
    args = tuple(map(_as_at_school, node.args))
    if node.op == "call" and node.text in _TRIGONOMETRY and is_literal(args[0]):
        args = (Node("unit", "°", (without_units(args[0]),)),)
    elif node.op == "call" and node.text.startswith("arc"):
        return Node("/", "", (Node("*", "", (node, number(180))), Node("const", "pi")))
    elif node.op == "call" and node.text == "log" and len(args) == 1:
        args = (*args, number(10))
    elif node.op in ("+", "-") and args[1].text == "%":
        args = (args[0], Node("*", "", args))
    return node._replace(args=args)


def _regrouped(node: Node) -> Node:
    """`6 ÷ 1/2` and `1/2 / 1/4` with their fractions kept whole, `12 / 2(3)` with its product."""
    tight = (node.op, node.text) in (("/", ""), ("*", "implied"))
    if tight and node.args[0].op in ("/", "÷") and node.args[0].text != "stacked":
        top, bottom = node.args[0].args
        return Node("/", "", (_regrouped(top), node._replace(args=(bottom, node.args[1]))))
    return node._replace(args=tuple(map(_regrouped, node.args)))


def _in_base(left: Node, right: Node, base: int) -> bool:
    def read(node: Node) -> Node:
        if node.op == "num":
            return number(int(node.text, base))
        return node._replace(args=tuple(map(read, node.args)))

    try:
        amounts = exact(read(left)), exact(read(right))
        return amounts[1] is not None and amounts[1] in (amounts[0], exact(left))
    except ValueError:
        return False
