"""Two or three steps, with percentages, rates and fractions."""

from __future__ import annotations

from math import gcd
from typing import Final

from ...dice import Dice
from .words import GOODS, NAMES, THINGS, Template
from .work import Term, Work, cents, over, require, tenths, whole


def proper_fraction(dice: Dice, most: int = 9) -> Term:
    bottom = dice.integer(3, most)
    return over(dice.choice([top for top in range(1, bottom) if gcd(top, bottom) == 1]), bottom)


def discount(dice: Dice, work: Work) -> str:
    count, price, off = dice.integer(3, 9), dice.integer(6, 45), 5 * dice.integer(2, 8)
    full = work.money("Full price", whole(count) * price)
    work.money("Pays", full - work.money("Discount", full * off / 100))
    return (
        rf"A {dice.choice(GOODS)} costs \${price}. {dice.choice(NAMES)} buys {count} and gets "
        rf"{off}\% off the total. How many dollars are paid?"
    )


def journey(dice: Dice, work: Work) -> str:
    fast, slow = dice.integer(70, 120), dice.integer(35, 65)
    first, second = dice.integer(2, 5), dice.integer(2, 4)
    far, near = work.count("Fast", whole(fast) * first), work.count("Slow", whole(slow) * second)
    work.count("Total", far + near)
    return (
        f"A train runs for {first} hours at {fast} km/h and then for {second} hours at {slow} "
        "km/h. How many kilometres does it cover?"
    )


def cake(dice: Dice, work: Work) -> str:
    (one, other, *_), first, second = dice.shuffled(NAMES), *(proper_fraction(dice) for _ in "ab")
    work.share("Left", whole(1) - work.share("Eaten", first + second))
    return (
        rf"{one} eats \({first}\) of a cake and {other} eats \({second}\) of the same cake. "
        "What fraction of the cake is left?"
    )


def quiz(dice: Dice, work: Work) -> str:
    gain, loss = dice.integer(2, 5), dice.integer(4, 9)
    right, wrong = dice.integer(4, 12), dice.integer(7, 16)
    won, lost = work.count("Won", whole(right) * gain), work.count("Lost", whole(wrong) * loss)
    require(work.signed("Score", won - lost).value < 0)
    return (
        f"A quiz adds {gain} points for a right reply and takes {loss} away for a wrong reply. "
        f"{dice.choice(NAMES)} gets {right} right and {wrong} wrong. What is the score?"
    )


def average(dice: Dice, work: Work) -> str:
    a, b, c, d = (dice.integer(11, 48) for _ in range(4))
    work.measure("Mean", work.count("Sum", whole(a) + b + c + d) / 4)
    return f"Parcels weigh {a} kg, {b} kg, {c} kg and {d} kg. What is their mean weight, in kg?"


def taxi(dice: Dice, work: Work) -> str:
    base, rate = cents(10 * dice.integer(25, 60)), cents(5 * dice.integer(22, 58))
    distance, riders = dice.integer(6, 28), dice.integer(2, 4)
    fare = work.money("Fare", work.money("Distance", rate * distance) + base)
    work.money("Each", fare / riders)
    return (
        rf"A taxi charges \${base} plus \${rate} per km. A ride of {distance} km is split "
        f"equally among {riders} friends. How many dollars does each pay?"
    )


def ratio(dice: Dice, work: Work) -> str:
    (one, other, *_), things = dice.shuffled(NAMES), dice.choice(THINGS)
    small, large = dice.integer(2, 5), dice.integer(6, 9)
    total = (small + large) * dice.integer(6, 30)
    part = work.count("Each part", whole(total) / work.count("Parts", whole(small) + large))
    work.count(other, part * large)
    return (
        f"{one} and {other} share {total} {things} in the ratio {small} to {large}. How many "
        f"{things} does {other} get?"
    )


def tank(dice: Dice, work: Work) -> str:
    start, minutes = dice.integer(20, 90), dice.integer(6, 25)
    inflow, leak = tenths(dice.integer(41, 95)), tenths(dice.integer(5, 35))
    gain = work.measure("Gain", work.measure("Per minute", inflow - leak) * minutes)
    work.measure("Now", gain + start)
    return (
        f"A tank holds {start} litres. Each minute {inflow} litres flow in and {leak} litres leak "
        f"out. How many litres does it hold after {minutes} minutes?"
    )


def club(dice: Dice, work: Work) -> str:
    share, joined = proper_fraction(dice), dice.integer(4, 19)
    pupils = share.value.denominator * dice.integer(12, 60)
    work.count("Now", work.count("Choir", share * pupils) + joined)
    return (
        rf"A school has {pupils} pupils, and \({share}\) of them sing in the choir. Then "
        f"{joined} more join it. How many sing in the choir now?"
    )


def archive(dice: Dice, work: Work) -> str:
    base = dice.choice([2, 3, 5])
    disks, files, parts = dice.integer(2, 6), dice.integer(5, 12), dice.integer(2, 4)
    each, count, teams = (whole(base) ** n for n in (files, disks, parts))
    work.power("Each", work.power("Files", count * each, base) / teams, base)
    return (
        rf"Each of \({count}\) disks holds \({each}\) files. They are shared equally among "
        rf"\({teams}\) teams. How many files does each team get? Answer as a power of {base}."
    )


def hidden_number(dice: Dice, work: Work) -> str:
    factor, added = dice.integer(3, 9), dice.integer(11, 60)
    result = factor * dice.integer(12, 60) + added
    work.count("Number", work.count("Before adding", whole(result) - added) / factor)
    return (
        f"{dice.choice(NAMES)} multiplies a number by {factor}, adds {added} and gets {result}. "
        "What is the number?"
    )


TEMPLATES: Final[tuple[Template, ...]] = (
    discount,
    journey,
    cake,
    quiz,
    average,
    archive,
    taxi,
    ratio,
    tank,
    club,
    hidden_number,
)
