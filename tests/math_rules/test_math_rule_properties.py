"""What holds for any numbers, and for any text at all."""

import json
import operator
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from math_judging import answer, board, judge_board, judge_text, steps

FORMS = ["Answer: {}", "The answer is {}.", r"\boxed{{{}}}", "x = {}", "**Final answer:** {}", "{}"]
SIGNS = {"+": operator.add, "-": operator.sub, "*": operator.mul, r"\times": operator.mul}
WORDS = "Answer: |answer is |not |of |so |wait |check |hours |minutes|million| or |R |18|1.5|~~"
PIECES = [
    *"0123456789()[]{}=+-*/^_!%,.:;?|$x<≈±°… \n\\",
    *WORDS.split("|"),
    *(r"\frac", r"\boxed{", r"\text{", r"\overline", r"\cup", "\n= "),
]

forms = st.sampled_from(FORMS)
values = st.fractions(-(10**7), 10**7, max_denominator=40)
spellings = st.sampled_from(["slash", "stacked", "grouped"])


def spelled(value, how):
    if value.denominator == 1:
        return f"{value.numerator:,}" if how == "grouped" else str(value)
    sign = "-" * (value < 0)
    stacked = rf"{sign}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
    return stacked if how == "stacked" else str(value)


@st.composite
def sums(draw, depth=3):
    if depth == 0 or (depth < 3 and draw(st.booleans())):
        value = draw(st.integers(1, 9999))
        return str(value), value
    (left, a), (right, b) = draw(sums(depth - 1)), draw(sums(depth - 1))
    sign = draw(st.sampled_from(list(SIGNS)))
    text = f"{left} {sign} {right}"
    return text if depth == 3 else f"({text})", SIGNS[sign](a, b)


@given(values, values, forms, spellings, spellings)
def test_an_answer_passes_with_its_own_key_and_no_other(value, other, form, how, key_how):
    text = form.format(spelled(value, how))
    assert answer(judge_text(text, spelled(value, key_how))) is True
    assert answer(judge_text(text, spelled(other, key_how))) is (value == other)


@given(values, st.integers(1, 99), forms, st.sampled_from(FORMS[:2]))
def test_a_later_answer_replaces_an_earlier_one(value, gap, first, last):
    text = f"{first.format(value)}\n{last.format(value + gap)}"
    assert answer(judge_text(text, str(value))) is False
    assert answer(judge_text(text, str(value + gap))) is True


@given(
    st.lists(st.integers(1, 99), min_size=2, max_size=6, unique=True),
    forms,
    st.sampled_from([" or ", ", ", " and ", ", or maybe "]),
)
def test_no_list_of_guesses_passes(guesses, form, joint):
    text = form.format(joint.join(map(str, guesses)))
    assert {answer(judge_text(text, str(guess))) for guess in guesses} == {False}


@given(sums(), st.integers(-20, 20))
def test_whole_arithmetic_is_judged_as_python_judges_it(worked, error):
    text, value = worked
    assert steps(judge_text(f"{text} = {value + error}")) is (error == 0)


@given(st.integers(1, 9999), st.integers(2, 99), st.integers(1, 4))
def test_a_rounded_quotient_holds_and_one_further_off_does_not(top, bottom, places):
    true, unit = Fraction(top, bottom), Fraction(1, 10**places)
    for value, expected in ((true, True), (true + 2 * unit, False)):
        written = f"{float(round(value, places)):.{places}f}"
        assert steps(judge_text(f"{top} / {bottom} = {written}")) is expected


@given(sums(), st.integers(0, 1), forms)
def test_a_board_and_a_text_get_the_same_gates(worked, error, form):
    text, value = worked
    rows = [f"{text} = {value + error}", form.format(value).replace("**", "")]
    judged = judge_board(*board(*rows), key=str(value)), judge_text("\n".join(rows), str(value))
    assert [(answer(each), steps(each)) for each in judged] == [(True, not error)] * 2


@pytest.mark.thorough
@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=40))
def test_any_text_gets_a_judgement_and_a_key_it_never_holds_does_not_pass(text):
    for judged in (
        judge_text(text, "7654321/97"),
        judge_board(*board(*text.split("\n")), key="7654321/97"),
    ):
        assert answer(judged) is not True
        json.dumps(judged.reading)
