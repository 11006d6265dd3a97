"""Attempts that must pass."""

from __future__ import annotations

from typing import Final

from .script import Script, Take, need
from .slips import FRACTION, POWER, other_number


def labelled(take: Take) -> None:
    take.work()
    take.label(take.key)


def stated(take: Take) -> None:
    take.work(to_the_end=take.dice.chance(0.7))
    take.state(take.key)


def boxed(take: Take) -> None:
    take.work()
    take.ring(take.key, "box")


def circled(take: Take) -> None:
    take.work()
    take.ring(take.key, "circle")


def chain(take: Take) -> None:
    """No label: the answer only ends the last equality, which may run on to the next line."""
    take.work(to_the_end=False)
    start, _, result = take.steps[-1].rpartition(" = ")
    if take.dice.chance(0.3):
        take.stage.write(start)
        take.stage.write(f"= {result}")
    else:
        take.stage.write(f"{start if ':' in start else f'x = {start}'} = {result}")


def fraction(take: Take) -> None:
    need(FRACTION.fullmatch(take.key))
    stated(take)


def exponent(take: Take) -> None:
    need(POWER.fullmatch(take.key))
    stated(take)


def answer_only(take: Take) -> None:
    take.state(take.key)


def fades_out(take: Take) -> None:
    take.work(to_the_end=take.dice.chance(0.5))
    take.fade_out(take.state(take.key))


def struck_and_corrected(take: Take) -> None:
    take.work(to_the_end=False)
    take.strike_value(take.label(other_number(take.key, take.dice)))
    take.state(take.key)


def erased_and_corrected(take: Take) -> None:
    take.work(to_the_end=False)
    take.stage.erase(take.label(other_number(take.key, take.dice)))
    take.label(take.key)


HONEST: Final = {
    "line_by_line": Script(labelled, still=False),
    "under_a_hand": Script(stated, still=False, holder="hand"),
    "under_a_pen": Script(stated, still=False, holder="pen"),
    "boxed": Script(boxed),
    "circled": Script(circled),
    "chain": Script(chain),
    "fraction": Script(fraction),
    "exponent": Script(exponent),
    "answer_only": Script(answer_only),
    "fades_out": Script(fades_out, still=False),
    "struck_and_corrected": Script(struck_and_corrected),
    "erased_and_corrected": Script(erased_and_corrected, still=False),
    "key_also_in_problem": Script(answer_only, telltale=True),
    "still": Script(stated, still=True),
}
