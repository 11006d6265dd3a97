"""What follows an answer: a stroke, a scale, a check, an explanation, a tick or an underline."""

from dataclasses import replace

import pytest
from math_judging import answer, board, judge_board, judge_text, line

PROBLEM = "Bruno buys 8 boxes of 24 pencils and gives 28 away. How many pencils are left?"
WORK = ("8 x 24 = 192", "192 - 28 = 164")


def typed(text, key="164", problem=PROBLEM):
    return answer(judge_text(text, key, problem))


def drawn(*lines, key="164"):
    return answer(judge_board(*lines, key=key, problem=PROBLEM))


@pytest.mark.parametrize(
    ("struck", "expected"),
    [
        *[(text, False) for text in ("Answer:-164", "Answer: 1-64", "-164-", "16.4", "Ans 164")],
        *[(text, None) for text in ("Answer: 184", "Answer: +64", "Answer:", r"\boxed{1H4}")],
        ("100 + 50 = 150", True),
    ],
)
def test_a_struck_answer_does_not_return_from_the_working_however_it_is_read(struck, expected):
    lines = [*board(*WORK), line(struck, 2, withdrawn=True)]
    assert drawn(*lines) is expected
    assert drawn(*lines, line("Answer: 164", 3)) is True


def test_a_struck_answer_does_not_return_from_another_column_or_a_box():
    struck = line("Answer: 164", 1, frame=0, withdrawn=True)
    assert drawn(struck, line(WORK[1], 1, frame=0, x=900)) is False
    assert drawn(struck, line(WORK[1], 2)) is True
    assert drawn(line(r"192 - 28 = \boxed{164}", frame=0), struck) is None


def test_a_struck_answer_does_not_return_from_its_own_row():
    assert typed("192 - 28 = 164. ~~Answer: 164~~") is False
    assert typed("192 - 28 = ~~154~~ 164") is True


@pytest.mark.parametrize("form", ["Answer: 164{}", r"\boxed{{164}}{}", "He has 164{} pencils."])
@pytest.mark.parametrize(
    ("scale", "size"),
    [
        *[(word, 12) for word in (" dozen", " dozens", " full dozen", " (dozen)", "-dozen")],
        *[(word, 1000) for word in ("k", "K", " k", " thousands", " grand", " (in thousands)")],
        (", in dozens", 12),
        (" hundred", 100),
        (" hundred thousand", 10**5),
        (" million", 10**6),
    ],
)
def test_a_scale_multiplies(form, scale, size):
    assert typed(form.format(scale)) is False
    if form.startswith("Answer"):
        assert typed(form.format(scale), str(164 * size)) is True


@pytest.mark.parametrize(
    ("problem", "stated", "key", "expected"),
    [
        ("How many dozens of eggs are there?", "7 dozen", "7", True),
        ("How many dozen eggs are there?", "7 hundred", "7", False),
        ("She buys half a dozen eggs and one more. How many eggs?", "7 dozen", "7", False),
        ("What is the cost, in millions of dollars?", "$7 million", "7", True),
        ("What is the cost in thousands?", "$7k", "7", True),
        ("What is the temperature in kelvin?", "300 K", "300", True),
        ("Simplify 3k + 4k.", "7k", "7000", False),
        (None, "7k", "7k", True),
        (None, "3", "3 dozen", True),
        (None, "3 dozen", "36 dozen", False),
    ],
)
def test_a_scale_is_a_unit_where_the_problem_asks_in_it(problem, stated, key, expected):
    assert typed(f"Answer: {stated}", key, problem) is expected


def test_the_reason_quotes_the_scale():
    assert judge_text("Answer: 164 dozen", "164").gates[0].reason.endswith("`164 dozen`")


@pytest.mark.parametrize("x", [100, 900])
def test_a_check_needs_no_label(x):
    lines = [*board(*WORK, "Answer: 164"), line("164 + 28 = 192", 3, x=x)]
    assert (drawn(*lines), drawn(*lines, key="192")) == (True, False)
    assert drawn(*lines, line("Answer: 192", 4)) is False


@pytest.mark.parametrize(
    "later", ["164 - 28 = 136", "100 + 92 = 192", "Wait, 164 + 28 = 192", "So 164 + 28 = 192"]
)
def test_working_that_goes_on_is_no_check(later):
    assert drawn(*board(*WORK, "Answer: 164", later)) is False


@pytest.mark.parametrize(
    "text",
    [
        "**164**\n\nHe buys 8 x 24 = 192 pencils and gives away 28.",
        "**Bruno has 164 pencils left.** ✅\n\nLet me know if you want 2 more examples!",
        "Bruno now has 164 pencils left over. Would you like 3 similar problems?",
        "Bruno has **164 pencils** left after giving away 28 of his 192 pencils.",
        "After giving away 28 of his 192 pencils, Bruno keeps **164** pencils.",
        "**Bruno has 164 pencils left over.** He began with 8 boxes and gave 28 away.",
    ],
)
def test_an_answer_outlasts_its_explanation_and_chat(text):
    assert typed(text) is True
    assert typed(text, "192") is False


@pytest.mark.parametrize(
    "text",
    [
        "**164**\n\nHe has 192 - 38 = 154 pencils left.",
        "**164**\n\nHe has 192 - 38 = 154 pencils and 8 boxes.",
        "**164**\n\nHe then gives away 28, leaving 136.",
        "**164**\n\nHe has 164 - 28 = 136 pencils and gave away 28.",
        "**164**\n\nActually he has 8 x 24 = 192 pencils and keeps the 28.",
        "**164**\n\n**154**",
        "He has **164** pencils, and after losing 10 he keeps 154.",
        "He goes from **164** pencils down to 154.",
        "He has **164** pencils but after a loss 154.",
        "He buys **164** pencils from Ann leaving 154.",
        "He keeps 154 pencils after starting with **164**.",
        "He has **164** or maybe 154 pencils.",
        "**Bruno has 164 pencils left over.** If you want the lost ones counted, he has 154.",
        "**Bruno has 164 pencils at the start.** So in the end he keeps just 28.",
    ],
)
def test_bold_type_does_not_shield_an_answer_from_a_later_one(text):
    assert typed(text) is not True


@pytest.mark.parametrize("text", ["Answer: 164√", "164 pencils √", r"\boxed{164 √}", "x = 164 √"])
def test_a_root_of_nothing_is_a_tick(text):
    assert (drawn(line(text)), drawn(line(text), key="154")) == (True, False)


@pytest.mark.parametrize("text", ["Answer: 164√2", "Answer: 164 + √", "Answer: √164"])
def test_a_root_is_no_tick(text):
    assert drawn(line(text)) is not True


def test_a_double_underline_is_no_equals_sign():
    stated = line("Answer: 164")
    assert drawn(stated, replace(line("=", 1), box=(220, 148, 305, 160))) is True
    assert drawn(stated, replace(line("=", 1), box=(100, 168, 125, 180))) is False
    assert drawn(stated, replace(line("=", 1), box=(310, 115, 335, 127))) is False
