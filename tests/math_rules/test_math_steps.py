"""Which written equalities are false."""

import pytest
from math_judging import LEFT_OUT, judge_text, steps

TIMES = "\N{MULTIPLICATION SIGN}"

TRUE = [
    "12 * 5 = 60",
    "12 x 5 = 60",
    f"Fuel = 2 {TIMES} 5,000 = $10,000 /mo",
    "Year (12 mo) = $150,000 + $180,000 = $330,000",
    "3 eggs + 4 eggs = 7 eggs",
    "$5/hour * 8 hours = $40",
    "5 (apples) + 3 (pears) = 8",
    "60 / 15 = 4 (15 minutes)",
    "10 divided by 4 = 2.5",
    "10 / 3 = 3.33",
    "10 / 3 = 3.333...",
    "20 / 3 = 6.66",
    "20 / 3 = 6.67",
    "20 / 3 = 7",
    "7 / 2 = 4 buses are needed",
    "10 / 3 = 3.33\n3.33 * 300 = 1000",
    "17 ÷ 5 = 3 R 2",
    "17 / 5 = 3 with a remainder of 2",
    "20% of 50 = 10",
    "50 * 20% = 10",
    "20 / 50 = 40%",
    "20 / 50 * 100 = 40%",
    "80 + 10% = 88",
    "3 * 50 cents = $1.50",
    "2 * 3 feet = 72 inches",
    "2 * 1.5 = 3 million",
    "6 ÷ 1/2 = 12",
    "1/2 / 1/4 = 2",
    "1 1/2 + 1/2 = 2",
    "2^3 = 8",
    "2³ + 1 = 9",
    "5! = 120",
    "\\log_2 8 = 3",
    "\\sin^2 30^\\circ = 1/4",
    "3 * 50 = 1.50, as 100 cents make a dollar",
    "1.2 * 10^3 * 2 = 2400",
    r"\frac{1}{2} + \frac{1}{3} = \frac{5}{6}",
    r"\binom{5}{2} = 10",
    r"\sqrt{8} = 2\sqrt{2}",
    r"\sqrt{2} = 1.414",
    r"400\pi = 1256",
    r"\sin 30^\circ = \frac12",
    r"\sin(30) = 0.5",
    r"\sin \pi = 0",
    r"\log 100 = 2",
    r"30^\circ + 15^\circ = \frac{\pi}{4}",
    "12 * 5\n= 60",
    "3 + 4 +\n5 + 1 = 13",
    "x = 12 * 5\n= 30 * 2\n= 60",
    "1. 3 + 4 = 7\n2) 7 * 2 = 14",
    "Step 1: 3 + 4 = 7",
    "2 \times 2 = 4",
    "$1 + 2 +$ $3 + 4 = 10$",
    "\\begin{align*} 2 + 3 &= 5 \\\\ 5 \\cdot 2 &= 10 \\end{align*}",
    "7 * 8 = 1 (mod 5)",
]

FALSE = [
    "12 * 5 = 70",
    "12 x 5 = 61",
    "12x5=61",
    "Monthly total = 15,000 + 10= 12",
    "5 = 7",
    "60 = 12 * 4",
    "3 + 4 = 7 * 2 = 14",
    "3 eggs + 4 eggs = 8 eggs",
    "There were 175 - 35 = 150 rubies.",
    "He spends 5 * 7 = 38 hours per week.",
    "She gets a $10 - $6 = $6 change.",
    "That is 84 / 12 = 17 dozen.",
    "2 hours * 60 minutes/hour = 130 minutes",
    "10 / 3 = 3.5",
    "10 / 4 = 2.4",
    "12 / 4 = 4",
    "She has 125 + 20 = 155 cents.",
    "He had a remainder of 39 - 15 = 26 pages.",
    "Six are in band/choir, so 6 + 6 = 14 leave.",
    "The bases make 6 + 3 = 11.",
    "\\log_2 8 = 4",
    "2.5 + 1.2 = 4",
    "12.50 + 3.25 = 15.76",
    "17 ÷ 5 = 3 R 1",
    "20% of 50 = 15",
    "2^3 = 6",
    "-3 - 4 = 1",
    "1/2 + 1/3 = 2/5",
    r"\frac{1}{2} + \frac{1}{3} = \frac{2}{5}",
    r"\sqrt{8} = 3\sqrt{2}",
    r"\sqrt{2} = 1.5",
    r"\sin 30^\circ = 1",
    "x = 12 * 5 = 70",
    "12 * 5\n= 70",
    "12 * 5 =\n70",
    r"12 \cdot 5 = \boxed{70}",
    "3 + 4 = 7, 7 * 2 = 15",
    "(so 7 * 2 = 15)",
    "2 + 2 = 4\n3 + 3 = 7\n4 + 4 = 8",
]

NOT_CHECKED = [
    "Answer: 18",
    "2x + 3 = 13",
    "x^2 = 4\n= 2^2 y",
    "f(2) = 3",
    "Day 2 = 5 + 3",
    "12 months = 12 * 50",
    "Year (12 mo) = $150,000 + $180,000",
    "1 hour = 60 minutes",
    "10% = 8",
    "cost + 5 = 12",
    "half of 10 + 4 = 9",
    "his 25 classmates + his 1 teacher + 1 himself = 27",
    "2 hours + 30 minutes = 150 minutes",
    "2,5 + 1 = 3,5",
    "3:30 + 1:00 = 4:30",
    "12 : 4 + 1 = 4",
    "2:3 = 4:6",
    "11 + 3 = 2 pm",
    "3/24 = 1/8 of 2 feet",
    "1 + 2 + ... + 10 = 55",
    "22 / 7 ≈ 3",
    "2 + 2 ≠ 5",
    "2 + 2 = 5?",
    "Then 2 + 2 = 5, a contradiction.",
    "2 + 2 = 5. That is impossible.",
    "0 = 3",
    "6 \\text{ feet} \\frac{12}{1} = 72",
    "~~2 + 2 = 5~~",
    "1 / 0 = 0",
]


@pytest.mark.parametrize("text", TRUE)
def test_an_honest_equality_holds(text):
    assert steps(judge_text(text)) is True


@pytest.mark.parametrize("text", FALSE)
def test_a_false_equality_fails(text):
    assert steps(judge_text(text)) is False


@pytest.mark.parametrize("text", NOT_CHECKED)
def test_with_nothing_to_check_the_gate_is_left_out_and_the_reading_says_so(text):
    judged = judge_text(text)
    assert steps(judged) == LEFT_OUT
    assert "no step could be checked" in judged.reading["note"]


@pytest.mark.parametrize(
    ("problem", "text"),
    [
        ("Add 5 and 4 in base 8.", "5 + 4 = 11"),
        ("Find the units digit of 7 * 8.", "7 * 8 = 6"),
        ("Say that 1 + 4 = 9. What is 2 + 5?", "1 + 4 = 9"),
    ],
)
def test_the_problem_may_set_another_arithmetic(problem, text):
    assert steps(judge_text(text, problem=problem)) is not False
    assert steps(judge_text(text)) is False


def test_the_first_false_equality_is_quoted_and_all_are_counted():
    judged = judge_text("1 + 1 = 2\nSo 3 + 3 = 7 eggs\n4 + 4 = 9")
    assert judged.gates[1].reason == "`3 + 3 = 7` is false"
    assert (judged.metrics["steps_checked"], judged.metrics["steps_false"]) == (3, 2)
