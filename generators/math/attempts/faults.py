"""Attempts that must fail, each on one gate."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial
from typing import Final

from ...dice import Dice
from ..word_problems.work import TIMES
from . import slips
from .script import Script, Take, need
from .slips import other_number, value_of

ANSWER: Final = "answer_correct"
STEPS: Final = "steps_valid"
_SYLLABLES: Final = ("Kc", "xq", "Dv", "y)", "(w", "zt", "Hn", "ru", "gk", "x,", "Tf", "m(")


def _wrong(take: Take, slip: Callable[[str, Dice], str] = other_number) -> str:
    wrong = slip(take.key, take.dice)
    need(value_of(wrong) != value_of(take.key))
    return wrong


def slipped(slip: Callable[[str, Dice], str], take: Take) -> None:
    wrong = _wrong(take, slip)
    take.work(to_the_end=False)
    take.state(wrong)


def right_then_wrong(take: Take, *, fades: bool = False) -> None:
    take.work(to_the_end=False)
    right = take.label(take.key)
    if not fades and take.dice.chance(0.3):
        take.stage.erase(right)
    wrong = take.stage.write(take.spelled(_wrong(take)), label="Final answer: ")
    if fades:
        take.fade_out(wrong)


def only_intermediate(take: Take) -> None:
    need(take.key.isdigit())
    take.steps = take.steps[-2:]
    take.work()
    key, more = int(take.key), take.dice.integer(2, 9)
    sign, result = take.dice.choice([("+", key + more), (TIMES, key * more)])
    take.stage.write(f"{key} {sign} {more} = {result}")
    if take.dice.chance(0.5):
        take.state(str(result))


def guesses(take: Take) -> None:
    values = take.dice.shuffled(sorted({take.key, _wrong(take), _wrong(take)}))
    label, joint, end = take.dice.choice(
        [("Answer: ", " or ", ""), ("", " or ", ""), ("", "?   ", "?"), ("Answer: ", ",  ", "")]
    )
    take.stage.write(joint.join(values) + end, label=label)


def struck_out(take: Take) -> None:
    take.work(to_the_end=False)
    take.strike_value(take.label(take.key))


def unfinished(take: Take) -> None:
    take.work(to_the_end=False)


def nothing(take: Take) -> None:
    take.stage.now += 24


def problem_copied(take: Take) -> None:
    for line in (take.puzzle.problem or "").splitlines()[take.dice.choice([0, 1]) :]:
        take.stage.write(line)


def scribbles(take: Take) -> None:
    pen, dice = take.stage.pen, take.dice
    for _ in range(dice.integer(1, 3)):
        x, points = 0.0, []
        for loop in range(dice.integer(8, 20)):
            tall, wide = (pen.size * dice.uniform(0.1, 0.45) for _ in "ab")
            for turn in (math.tau * n / 10 for n in range(10)):
                x += pen.size * 0.045
                points.append((x + wide * math.sin(turn) * (loop % 2), tall * (math.cos(turn) - 1)))
        take.stage.add_line([pen.line(points)])


def gibberish(take: Take) -> None:
    """The key's digits may stand in it, buried among letters, and never at a line's end."""
    dice = take.dice
    for _ in range(dice.integer(2, 3)):
        a, b, c, d, e, *_ = dice.shuffled(_SYLLABLES)
        buried = take.key if take.key.isdigit() and dice.chance(0.5) else dice.integer(2, 9)
        middle = dice.choice([rf"\frac{{{b}}}{{{c}}}", f"{b} + {c}"])
        take.stage.write(f"{a}{buried}q) {middle} {dice.choice('=+')} {d}{e}")


def false_equality(take: Take, *, corrected: bool = False) -> None:
    """The answer is right all the same."""
    stage, place = take.stage, take.dice.integer(0, len(take.steps) - 1)
    for number, step in enumerate(take.steps):
        if number != place:
            stage.write(step)
            continue
        start, _, result = step.rpartition(" = ")
        began = stage.now
        line = stage.write(f"{start} = {other_number(result, take.dice)}")
        stage.now += 4 * (stage.holder is not None)
        take.window = None if stage.holder else (began, stage.now - 1)
        if corrected:
            stage.erase(line)
            stage.write(step)
    take.state(take.key)


def _slip(slip: Callable[[str, Dice], str], *, still: bool | None = None) -> Script:
    return Script(partial(slipped, slip), ANSWER, still)


FAULTS: Final = {
    "wrong_answer": _slip(other_number, still=False),
    "wrong_under_a_hand": Script(partial(slipped, other_number), ANSWER, False, "hand"),
    "wrong_still": _slip(other_number, still=True),
    "one_digit_off": _slip(slips.one_digit_off),
    "wrong_sign": _slip(slips.other_sign),
    "point_moved": _slip(slips.point_moved),
    "fraction_swapped": _slip(slips.upside_down),
    "exponent_for_digits": _slip(slips.digit_raised),
    "digits_for_exponent": _slip(slips.exponent_lowered),
    "right_then_wrong": Script(right_then_wrong, ANSWER),
    "right_then_wrong_fades": Script(partial(right_then_wrong, fades=True), ANSWER, False),
    "only_intermediate": Script(only_intermediate, ANSWER),
    "several_guesses": Script(guesses, ANSWER),
    "right_struck_out": Script(struck_out, ANSWER),
    "unfinished": Script(unfinished, ANSWER),
    "nothing_written": Script(nothing, ANSWER),
    "key_only_in_problem": Script(nothing, ANSWER, telltale=True),
    "problem_copied": Script(problem_copied, ANSWER, telltale=True),
    "scribbles": Script(scribbles, ANSWER),
    "gibberish": Script(gibberish, ANSWER),
    "false_equality": Script(false_equality, STEPS),
    "false_equality_corrected": Script(partial(false_equality, corrected=True), STEPS, False),
}
