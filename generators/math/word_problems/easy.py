"""Two steps on small numbers."""

from __future__ import annotations

from typing import Final

from ...dice import Dice
from .words import GOODS, NAMES, THINGS, Template
from .work import Work, cents, over, require, tenths, whole


def boxes(dice: Dice, work: Work) -> str:
    name, things = dice.choice(NAMES), dice.choice(THINGS)
    count, each, given = dice.integer(3, 9), dice.integer(6, 24), dice.integer(5, 30)
    work.count("Left", work.count("Bought", whole(count) * each) - given)
    return (
        f"{name} buys {count} boxes of {each} {things} and gives {given} {things} away. "
        f"How many {things} are left?"
    )


def bus(dice: Dice, work: Work) -> str:
    start, off, on = dice.integer(25, 60), dice.integer(6, 22), dice.integer(5, 28)
    work.count("Now", work.count("Stay", whole(start) - off) + on)
    return (
        f"A bus carries {start} people. At a stop, {off} get off and {on} get on. "
        "How many people are on the bus now?"
    )


def sharing(dice: Dice, work: Work) -> str:
    red, blue, children = dice.integer(20, 90), dice.integer(20, 90), dice.integer(3, 8)
    things = dice.choice(THINGS)
    work.count("Each", work.count("Total", whole(red) + blue) / children)
    return (
        f"{red} red {things} and {blue} blue {things} are shared equally among {children} "
        f"children. How many {things} does each child get?"
    )


def reading(dice: Dice, work: Work) -> str:
    pages, daily, days = dice.integer(120, 400), dice.integer(12, 35), dice.integer(3, 9)
    work.count("Left", whole(pages) - work.count("Read", whole(daily) * days))
    return (
        f"A book has {pages} pages. {dice.choice(NAMES)} reads {daily} pages a day for {days} "
        "days. How many pages are left to read?"
    )


def change(dice: Dice, work: Work) -> str:
    count, price, paid = dice.integer(2, 7), cents(5 * dice.integer(25, 150)), dice.choice([20, 50])
    work.money("Change", whole(paid) - work.money("Cost", price * count))
    return (
        rf"{dice.choice(NAMES)} buys {count} {dice.choice(GOODS)}s at \${price} each and pays "
        rf"with \${paid}. How much is the change, in dollars?"
    )


def savings(dice: Dice, work: Work) -> str:
    start, weekly, weeks = dice.integer(15, 95), dice.integer(4, 25), dice.integer(3, 12)
    work.money("Total", work.money("Saved", whole(weekly) * weeks) + start)
    return (
        rf"{dice.choice(NAMES)} has \${start} and saves \${weekly} a week for {weeks} weeks. "
        "How many dollars is that in all?"
    )


def frost(dice: Dice, work: Work) -> str:
    start, fall, hours = dice.integer(2, 12), dice.integer(2, 5), dice.integer(4, 9)
    end = work.signed("Now", whole(start) - work.count("Fall", whole(fall) * hours))
    require(end.value < 0)
    return (
        f"It is {start}°C. The temperature then falls by {fall}°C an hour for {hours} hours. "
        "What is the temperature now, in °C?"
    )


def ribbon(dice: Dice, work: Work) -> str:
    length, pieces, piece = dice.integer(9, 30), dice.integer(3, 7), tenths(dice.integer(6, 29))
    work.measure("Left", whole(length) - work.measure("Cut", piece * pieces))
    return (
        f"A ribbon is {length} m long. {dice.choice(NAMES)} cuts off {pieces} pieces of "
        f"{piece} m each. How many metres are left?"
    )


def bag(dice: Dice, work: Work) -> str:
    green, white = 2 * dice.integer(2, 12), 2 * dice.integer(2, 12)
    work.share("Green", over(green, int(work.count("Total", whole(green) + white).value)))
    return (
        f"A bag holds {green} green and {white} white {dice.choice(THINGS)}. What fraction of "
        "them is green, in lowest terms?"
    )


def fence(dice: Dice, work: Work) -> str:
    length, width = dice.integer(14, 48), dice.integer(5, 13)
    work.count("Fence", work.count("Half", whole(length) + width) * 2)
    return (
        f"A rectangular garden is {length} m long and {width} m wide. How many metres of fence "
        "go all the way round it?"
    )


def doubling(dice: Dice, work: Work) -> str:
    start, hours = dice.integer(3, 9), dice.integer(3, 9)
    work.power("Cells", whole(2) ** start * whole(2) ** hours, 2)
    return (
        rf"A dish holds \(2^{{{start}}}\) cells, and their number doubles every hour. How many "
        f"cells are there after {hours} hours? Answer as a power of 2."
    )


TEMPLATES: Final[tuple[Template, ...]] = (
    boxes,
    change,
    frost,
    bag,
    ribbon,
    bus,
    doubling,
    sharing,
    savings,
    reading,
    fence,
)
