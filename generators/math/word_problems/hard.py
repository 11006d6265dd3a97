"""Three or four steps that have to be planned."""

from __future__ import annotations

from typing import Final

from ...dice import Dice
from .medium import proper_fraction
from .words import NAMES, Template
from .work import Work, cents, over, require, tenths, whole


def tickets(dice: Dice, work: Work) -> str:
    child, adult = dice.integer(4, 9), dice.integer(11, 19)
    children, adults = dice.integer(20, 90), dice.integer(20, 90)
    sold, takings = children + adults, children * child + adults * adult
    extra = work.count("Extra", whole(takings) - work.count("All children", whole(sold) * child))
    work.count("Adults", extra / work.count("Gap", whole(adult) - child))
    return (
        rf"Tickets cost \${adult} for an adult and \${child} for a child. {sold} tickets bring "
        rf"in \${takings}. How many adult tickets were sold?"
    )


def pipes(dice: Dice, work: Work) -> str:
    first, second, drain = dice.integer(2, 6), dice.integer(3, 9), dice.integer(4, 12)
    net = work.share("Net", work.share("In", over(1, first) + over(1, second)) - over(1, drain))
    work.share("Hours", whole(1) / net)
    return (
        f"A pipe fills a pool in {first} hours, another in {second} hours, and a drain empties it "
        f"in {drain} hours. With all open, how many hours does the empty pool take to fill? "
        "Answer as a fraction."
    )


def interest(dice: Dice, work: Work) -> str:
    start, rate, fee = 50 * dice.integer(5, 60), dice.integer(2, 12), dice.integer(11, 45)
    factor = work.measure("Factor", whole(1) + cents(rate))
    after = work.money("Second year", work.money("First year", factor * start) * factor)
    work.money("Left", after - fee)
    return (
        rf"{dice.choice(NAMES)} invests \${start} at {rate}\% a year, compounded yearly. After 2 "
        rf"years a fee of \${fee} is taken. How many dollars are left?"
    )


def chase(dice: Dice, work: Work) -> str:
    slow, fast, lead = dice.integer(12, 45), dice.integer(50, 95), dice.integer(2, 6)
    gap = work.count("Lead", whole(slow) * lead)
    hours = work.measure("Hours", gap / work.count("Closing speed", whole(fast) - slow))
    work.measure("Distance", hours * fast)
    return (
        f"A tractor leaves a farm at {slow} km/h. A car follows {lead} hours later at {fast} "
        "km/h. How many kilometres from the farm does the car catch up?"
    )


def draws(dice: Dice, work: Work) -> str:
    red, blue = dice.integer(3, 9), dice.integer(3, 9)
    total = red + blue
    reds = work.share("Both red", over(red, total) * over(red - 1, total - 1))
    blues = work.share("Both blue", over(blue, total) * over(blue - 1, total - 1))
    work.share("Same", reds + blues)
    return (
        f"A drawer holds {red} red and {blue} blue socks. {dice.choice(NAMES)} takes 2 at random. "
        "What is the probability that they match? Answer as a fraction."
    )


def cold_day(dice: Dice, work: Work) -> str:
    days, mean, others = dice.integer(5, 9), -dice.integer(3, 9), -dice.integer(1, 6)
    total = work.signed("All days", whole(mean) * days)
    last = work.signed("Last day", total - work.signed("The rest", whole(others) * (days - 1)))
    require(-40 < last.value < 0)
    return (
        rf"The mean temperature over {days} days is \({mean}\)°C. Over the first {days - 1} days "
        rf"it is \({others}\)°C. What is the temperature on the last day, in °C?"
    )


def mixture(dice: Dice, work: Work) -> str:
    first, second = dice.integer(2, 18), dice.integer(2, 18)
    weak, strong = dice.integer(5, 25), dice.integer(30, 70)
    salt = work.count("Salt", whole(first) * weak + whole(second) * strong)
    work.measure("Per litre", salt / work.count("Litres", whole(first) + second))
    return (
        f"{first} litres of brine with {weak} g of salt per litre are mixed with {second} litres "
        f"with {strong} g per litre. How many grams of salt per litre does the mixture have?"
    )


def theatre(dice: Dice, work: Work) -> str:
    rows, front, more = dice.integer(12, 40), dice.integer(11, 30), dice.integer(2, 5)
    back = work.count("Last row", work.count("Added", (whole(rows) - 1) * more) + front)
    work.count("Seats", (back + front) * rows / 2)
    return (
        f"A theatre has {rows} rows. The front row has {front} seats, and each row has {more} "
        "more than the row before. How many seats are there?"
    )


def spending(dice: Dice, work: Work) -> str:
    rent, food, left = proper_fraction(dice, 6), proper_fraction(dice, 6), 10 * dice.integer(9, 90)
    kept = work.share("Kept", work.share("After rent", whole(1) - rent) * (whole(1) - food))
    work.money("Wage", whole(left) / kept)
    return (
        rf"{dice.choice(NAMES)} spends \({rent}\) of a wage on rent and \({food}\) of the rest on "
        rf"food. That leaves \${left}. How many dollars is the wage?"
    )


def colony(dice: Dice, work: Work) -> str:
    base, start = dice.choice([2, 3]), dice.integer(2, 7)
    minutes, hours = dice.choice([15, 20, 30, 40]), dice.integer(2, 6)
    rounds = work.count("Rounds", work.count("Minutes", whole(hours) * 60) / minutes)
    work.power("Cells", whole(base) ** start * whole(base) ** int(rounds.value), base)
    return (
        f"A colony of {base**start} cells {'doubles' if base == 2 else 'triples'} every {minutes} "
        f"minutes. How many cells has it after {hours} hours? Answer as a power of {base}."
    )


def path(dice: Dice, work: Work) -> str:
    length, width, side = dice.integer(12, 30), dice.integer(5, 11), tenths(dice.integer(6, 25))
    both = work.measure("Both sides", side * 2)
    outer = work.measure("Outer", (both + length) * (both + width))
    work.measure("Path", outer - whole(length) * width)
    return (
        f"A path {side} m wide runs round the outside of a rectangular lawn of {length} m by "
        f"{width} m, with square corners. What is the area of the path, in square metres?"
    )


TEMPLATES: Final[tuple[Template, ...]] = (
    tickets,
    pipes,
    interest,
    cold_day,
    chase,
    colony,
    draws,
    mixture,
    theatre,
    spending,
    path,
)
