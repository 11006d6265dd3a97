"""Exact arithmetic that writes itself down, so that a worked step cannot be wrong."""

from __future__ import annotations

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Final

TIMES: Final = "\N{MULTIPLICATION SIGN}"
_SUM, _PRODUCT, _ATOM = range(3)


class UntidyError(Exception):
    """The numbers drawn give a result that nobody would set, so they are drawn again."""


@dataclass(frozen=True)
class Term:
    value: Fraction
    text: str
    binding: int = _ATOM

    def __str__(self) -> str:
        return self.text

    def __add__(self, other: Term | int) -> Term:
        other = _term(other)
        return self._joined("+", other, self.value + other.value, _SUM)

    def __sub__(self, other: Term | int) -> Term:
        other = _term(other)
        return self._joined("-", other, self.value - other.value, _SUM)

    def __mul__(self, other: Term | int) -> Term:
        other = _term(other)
        return self._joined(TIMES, other, self.value * other.value, _PRODUCT)

    def __truediv__(self, other: Term | int) -> Term:
        other = _term(other)
        require(other.value != 0)
        return self._joined("÷", other, self.value / other.value, _PRODUCT)

    def __pow__(self, exponent: int) -> Term:
        return Term(self.value**exponent, f"{self.text}^{{{exponent}}}")

    def _joined(self, sign: str, other: Term, value: Fraction, binding: int) -> Term:
        left = f"({self})" if self.binding < binding else self.text
        right = f"({other})" if other.binding <= binding or other.value < 0 else other.text
        return Term(value, f"{left} {sign} {right}", binding)


def require(condition: bool) -> None:
    if not condition:
        raise UntidyError


def whole(value: int | Fraction) -> Term:
    require(value.denominator == 1)
    return Term(Fraction(value), str(value))


def decimal(value: int | Fraction) -> Term:
    require((value * 100).denominator == 1)
    return Term(Fraction(value), f"{Decimal(value.numerator) / value.denominator:f}")


def tenths(count: int) -> Term:
    return decimal(Fraction(count, 10))


def cents(count: int | Fraction) -> Term:
    require(count.denominator == 1)
    dollars, rest = divmod(int(count), 100)
    return Term(Fraction(count, 100), f"{dollars}.{rest:02}" if rest else str(dollars))


def over(top: int, bottom: int) -> Term:
    """A stacked fraction, as given and not reduced."""
    return Term(Fraction(top, bottom), rf"\frac{{{top}}}{{{bottom}}}")


def _term(value: Term | int) -> Term:
    return value if isinstance(value, Term) else whole(value)


@dataclass
class Work:
    """The lines of a solution. Each method adds one and returns its result."""

    lines: list[str] = field(default_factory=list)
    results: list[Term] = field(default_factory=list)
    unit: str = ""

    def count(self, label: str, term: Term) -> Term:
        require(term.value > 0)
        return self.signed(label, term)

    def signed(self, label: str, term: Term) -> Term:
        return self._note(label, term, whole(term.value))

    def measure(self, label: str, term: Term) -> Term:
        require(term.value > 0)
        return self._note(label, term, decimal(term.value))

    def money(self, label: str, term: Term) -> Term:
        require(term.value > 0)
        return self._note(label, term, cents(term.value * 100), "$")

    def share(self, label: str, term: Term) -> Term:
        require(term.value > 0 and term.value.denominator > 1)
        return self._note(label, term, over(term.value.numerator, term.value.denominator))

    def power(self, label: str, term: Term, base: int) -> Term:
        exponent = next(n for n in range(1, 99) if base**n == term.value)
        return self._note(label, term, whole(base) ** exponent)

    def _note(self, label: str, term: Term, result: Term, unit: str = "") -> Term:
        require(term.text != result.text)
        self.lines.append(f"{label}: {term} = {result}")
        self.results.append(result)
        self.unit = unit
        return result
