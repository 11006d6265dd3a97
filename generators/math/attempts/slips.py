"""Wrong answers that look like the key. Each is unequal to it, and not by rounding."""

from __future__ import annotations

import re
from fractions import Fraction
from typing import Final

from ...dice import Dice
from .script import need

FRACTION: Final = re.compile(r"\\frac\{(\d+)\}\{(\d+)\}")
POWER: Final = re.compile(r"(\d+)\^\{(\d+)\}")


def value_of(number: str) -> Fraction:
    if number.startswith("-"):
        return -value_of(number[1:])
    if match := FRACTION.fullmatch(number):
        return Fraction(int(match[1]), int(match[2]))
    if match := POWER.fullmatch(number):
        return Fraction(int(match[1]) ** int(match[2]))
    return Fraction(number)


def other_number(key: str, dice: Dice) -> str:
    """Of the same form as the key, with its first number changed."""
    return re.sub(r"\d+", lambda m: str(int(m[0]) + dice.integer(2, 19)), key, count=1)


def one_digit_off(key: str, dice: Dice) -> str:
    # The last decimal is spared, since one more or less there could pass for rounding.
    places = [n for n, c in enumerate(key[:-1] if "." in key else key) if c.isdigit()]
    place = dice.choice(places)
    digit = dice.choice([d for d in "123456789" if d != key[place]])
    return key[:place] + digit + key[place + 1 :]


def other_sign(key: str, dice: Dice) -> str:
    need(key.startswith("-") or dice.chance(0.1))
    return key[1:] if key.startswith("-") else f"-{key}"


def point_moved(key: str, dice: Dice) -> str:
    need(re.fullmatch(r"[1-9]\d*\.\d+", key) or (re.fullmatch(r"\d\d+", key) and dice.chance(0.3)))
    digits = key.replace(".", "")
    cuts = range(max(1, len(digits) - 2), len(digits))
    return dice.choice(
        [s for s in (digits, *(f"{digits[:n]}.{digits[n:]}" for n in cuts)) if s != key]
    )


def upside_down(key: str, dice: Dice) -> str:
    need(FRACTION.fullmatch(key))
    return FRACTION.sub(r"\\frac{\2}{\1}", key)


def digit_raised(key: str, dice: Dice) -> str:
    need(re.fullmatch(r"[2-9]\d?[2-9]", key))
    return f"{key[:-1]}^{{{key[-1]}}}"


def exponent_lowered(key: str, dice: Dice) -> str:
    need(POWER.fullmatch(key))
    return POWER.sub(r"\1\2", key)
