"""The script that `sandbox` runs: SymPy and math-verify, asked one JSON line at a time.

It is given trees and no text to parse. Numbers become integers and unknowns get new names, so
nothing that a model wrote is a string by the time SymPy sees it.
"""

from __future__ import annotations

import contextlib
import json
import signal
import sys
from decimal import Decimal
from typing import Any

DIGITS = 40
# Whole numbers, since many formulas hold only for those, of each remainder by 2 and 3.
_SAMPLES = (7, 12, 17, 22, 9, 14)
# Decimal digits. A value beyond this is not sent back, and no factorial or power is tried.
_LARGEST = 30_000
_TRIGONOMETRY = ("sin", "cos", "tan", "cot", "sec", "csc")
_RENAMED = {"arcsin": "asin", "arccos": "acos", "arctan": "atan", "ln": "log", "abs": "Abs"}
_PLAIN = "sinh cosh tanh exp gcd lcm log floor ceiling factorial factorial2 binomial"
_FUNCTIONS = {name: name for name in (*_TRIGONOMETRY, *_PLAIN.split())} | _RENAMED


def build(tree: Any, names: dict[str, Any], *, angle: bool = False) -> Any:
    import sympy

    op, text, children = tree
    if op == "num":
        return sympy.Rational(*Decimal(text).as_integer_ratio())
    if op == "const":
        return sympy.pi if text == "pi" else sympy.oo
    if op == "sym":
        constant = {"e": sympy.E, "i": sympy.I}.get(text)
        return constant or names.setdefault(text, sympy.Symbol(f"s{len(names)}", real=True))
    angle = angle or (op == "call" and text in _TRIGONOMETRY)
    args = [build(child, names, angle=angle) for child in children]
    a, b = args[0], args[-1]
    _refuse_huge(text if op == "call" else op, a, b)
    match op:
        case "neg":
            return -a
        case "unit" if text == "°":
            return a * sympy.pi / 180 if angle else a
        case "unit":
            return a / (100 if text == "%" else 1000)
        case "+":
            return a + b
        case "-":
            return a - b
        case "*":
            return a * b
        case "/" | "÷":
            return a / b
        case "^":
            return a**b
        case "call" if text == "root":
            return -sympy.root(-a, b) if a.is_negative and b.is_odd else sympy.root(a, b)
        case "call":
            return getattr(sympy, _FUNCTIONS[text])(*args)
    raise TypeError(op)


def _refuse_huge(op: str, a: Any, b: Any) -> None:
    """Saves waiting for the time limit in the commonest cases."""
    if op == "^" and a.is_Rational and b.is_Rational:
        if (max(abs(a.p), a.q).bit_length() - 1) * abs(b) > 100 * _LARGEST:
            raise MemoryError
    elif op.startswith("factorial") and a.is_Integer and a > _LARGEST:
        raise MemoryError


def value(tree: Any) -> str | None:
    result = build(tree, {}).evalf(DIGITS)
    if not (result.is_Float or result.is_zero):
        return None
    digits = str(result)
    if abs(Decimal(digits).adjusted()) > _LARGEST:
        raise MemoryError
    return digits


def same(key_tree: Any, stated_tree: Any) -> bool | None:
    from math_verify import verify

    names: dict[str, Any] = {}
    key, stated = build(key_tree, names), build(stated_tree, names)
    if key == stated:
        return True
    if not (key.free_symbols or stated.free_symbols or (key.is_finite and stated.is_finite)):
        return False
    # math-verify takes any two very small numbers for equal, so a difference is looked for first.
    agree = _agree(key, stated, list(names.values()))
    if agree is False:
        return False
    if verify(key, stated, timeout_seconds=None, raise_on_error=True):
        return True
    return None


def proportional(key_tree: Any, stated_tree: Any) -> bool:
    """Whether two expressions, each set to zero, are the same equation."""
    names: dict[str, Any] = {}
    ratio = build(key_tree, names) / build(stated_tree, names)
    factor = ratio.subs({name: 101 + 6 * n * n for n, name in enumerate(names.values())})
    return bool(factor.is_finite and factor != 0 and _agree(ratio, factor, list(names.values())))


def _agree(a: Any, b: Any, unknowns: list[Any]) -> bool | None:
    import sympy

    agreed = None
    for sample in _SAMPLES if unknowns else _SAMPLES[:1]:
        point = {name: sympy.Integer(sample + 3 * n * n) for n, name in enumerate(unknowns)}
        gap = a.subs(point) - b.subs(point)
        try:
            size = abs(gap.evalf(DIGITS, maxn=1000, strict=True))
        except sympy.PrecisionExhausted:  # Not to be told from zero in a thousand digits.
            size = sympy.Integer(0)
        if size.is_Float and not size.is_zero:
            return False
        agreed = True if size.is_zero else agreed
    return agreed


def _refuse_text(*_: object, **__: object) -> None:
    raise RuntimeError("text was about to be evaluated")


def serve(seconds: float, memory: int) -> None:
    import math_verify  # noqa: F401

    # `simplify` loads this module, which parses its own names, so it comes before the guard.
    import sympy.physics.units  # noqa: F401
    from sympy.parsing import sympy_parser

    sympy_parser.eval_expr = _refuse_text
    with contextlib.suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    questions: dict[str, Any] = {"value": value, "same": same, "proportional": proportional}
    print("ready", flush=True)
    for line in sys.stdin:
        if hasattr(signal, "setitimer"):
            # With no handler the signal ends the process, even in the middle of one long sum.
            signal.setitimer(signal.ITIMER_PROF, seconds)
        question, *trees = json.loads(line)
        try:
            reply = ["ok", questions[question](*trees)]
        except (MemoryError, RecursionError, OverflowError):
            reply = ["large", None]
        except Exception as error:
            reply = ["error", type(error).__name__]
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    serve(float(sys.argv[1]), int(sys.argv[2]))
