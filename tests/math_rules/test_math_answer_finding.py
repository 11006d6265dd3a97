"""Which value of a text is its answer. Each text is tried with its own key and with the others."""

import pytest
from math_judging import answer, judge_text

PROBLEM = "A hen lays 16 eggs. Ann eats 7 and sells the rest for $2 each. What does she earn?"

EIGHTEEN = [
    "18",
    "$18.",
    "18 dollars",
    "Answer: 18",
    "ANSWER = 18",
    "Ans. 18",
    "Ans 18",
    "**Answer:** $18",
    "**Final Answer: 18**",
    "### Final answer\n\n18",
    "Answer:\n\\[\n18\n\\]",
    "Final Answer: The final answer is $18$. I hope it is correct.",
    "The answer to the question is 18 dollars.",
    "So 18 is the answer.",
    "This gives an answer of 18.",
    "Result: 18",
    "#### 18",
    "<answer>18</answer>",
    '{"reasoning": "9 * 2", "answer": "18"}',
    "<think>The answer is 20.</think>\nAnswer: 18",
    "答案：18元",  # noqa: RUF001
    "Answer: eighteen",
    "Answer: 18 USD",
    "Answer - 18",
    "Answer: 18 🎉",
    "The answer would be 18.",
    "Answer: 18\nConfidence: 95%",
    "Answer: 18\n(Note: assumes all 9 eggs are sold.)",
    "Answer: 18 - the money she earns",
    "9 * 2 = 18 <- answer",
    "She does not waste any, so she earns 18 dollars.",
    "Answer: 20\nNo, 18.",
    "Answer: 18 months",
    "Answer: 18.00",
    "Answer: 18 (9 * 2)",
    "Answer: 18 dollars (from 9 eggs)",
    "Answer: 18, not 20",
    "Answer: x = 18",
    "Answer: 9 * 2 = 18",
    "Answer: She earns $18 from the 16 eggs.",
    "The answer is 18 because 9 eggs are left.",
    r"\boxed{18}",
    r"So she earns $\boxed{\$18}$ a day.",
    r"\[ \boxed{\text{18 dollars}} \]",
    r"\fbox{Answer: 18}",
    r"9 eggs, or \boxed{18} dollars",
    "\\boxed{18}\nThis uses all 9 eggs.",
    "16 - 7 = 9\n9 * 2 = 18",
    "16 - 7 = 9, 9 * 2 = 18",
    "(16 - 7) * 2\n= 9 * 2\n= 18",
    "9 eggs * $2 per egg = $18",
    "Total = 18",
    "2x = 36\nx = 18",
    "x = 9, y = 18",
    "16 - 7 = 9\nSo she earns $18 every day.",
    "16 - 7 = 9, so she earns $18.",
    "Since 9 eggs are left, her income is 18 dollars.",
    "9 * 2 = 18\nStep 3",
    "Answer: 20\nAnswer: 18",
    "Answer: ~~20~~ 18",
    "Answer: 20\nWait, that is wrong.\n9 * 2 = 18",
    "Answer: 20\nActually it is 18.",
    "Answer: 20, no wait, 18",
    "Answer: 20\n9 * 2 = 18",
    "Answer: 18\nCheck: 18 / 2 = 9",
    "Answer: 18\nCheck:\n18 / 2 = 9",
    "Answer: 18\nWait, let me check: 18 / 2 = 9. Yes.",
    "Answer: 18\n18 / 9 = 2",
    "Answer: 18\nExplanation:\n16 - 7 = 9\n9 * 2 = 18",
    "Answer:\n16 - 7 = 9\n9 * 2 = 18",
    "Answer: 18. This answer is reasonable.",
    "x = 18\nCheck:\n18 / 2 = 9",
    "Maybe the answer is 20.\nFinal answer: 18",
    "A tempting wrong answer is 20. The answer is 18.",
]

NO_SINGLE_ANSWER = [
    "",
    "I cannot solve this.",
    "Answer:",
    "Answer: ?",
    "Answer: 18 or 20",
    "Answer: 20 or 18",
    "Answer: 9, 18, 20",
    "Answer: 18 20",
    "Answer: 18 and 20",
    "Answer: 18 eggs or 20 eggs",
    "Answer: 18 (or 20)",
    "Answer: 18 (maybe 20)",
    "Answer: 18, but it could be 20",
    "Answer: either 18 or 20",
    "Answer: between 18 and 20",
    "Answer: 18 to 20",
    "Answer: 18; 20",
    "Answer: 18\nor 20",
    "Answer: 20 or\n18",
    "Answer:\n18\n20",
    "Answer: 20\nOr maybe the answer is 18.",
    "Answer: ±18",
    "Answer: 18 ± 2",
    "18? 20?",
    "20?   18?",
    "9\n20\n18",
    "- 20\n- 18",
    "1. 20\n2. 18",
    "Maybe 20.\nMaybe 18.",
    "It is 20 or 18.",
    "One guess is 20, another is 18.",
    "x = 20 or x = 18",
    "x = 20, x = 18",
    "x = 18, 20",
    "x_1 = 20, x_2 = 18",
    r"\boxed{20} or \boxed{18}",
    r"\boxed{20} \boxed{18}",
    r"\boxed{20, 18}",
    r"\boxed{18} or 20",
    "\\boxed{20}\n\\boxed{18}",
    "\\[\\boxed{20}\\] or \\[\\boxed{18}\\]",
    "The answer is not 18.",
    "The answer isn't 18.",
    r"It is not \boxed{18}.",
    "Answer: 18 is wrong",
    "Answer: 18\nNo, that is wrong.",
    "Answer: 18\nFinal answer: I do not know",
    "Answer: ~~18~~",
    "9 * 2 = 18\nAnswer: ~~18~~",
    "Answer: at least 18",
    "Answer: less than 18",
    "Answer: half of 18",
    "Answer: 18 squared",
    "Answer: 18 and a half",
    "Answer: 18 tenths",
    "Answer: 18 or more",
    "Answer: up to 18",
    "The answer is 20 or the answer is 18",
    "Possible answer: 20\nPossible answer: 18",
    "2\\boxed{18}",
    "\\boxed{18}/5",
    "\\frac{\\boxed{18}}{5}",
    "\\boxed{18} million",
    "18 is not the answer",
    "Answer: 18\nThe answer is unknown.",
    "Answer: x > 18",
    "Answer: x ≠ 18",
    "Is the answer 18?",
    "If the answer is 18, then all is well.",
    "2x = 18",
    "Answer: 2x = 18",
    "She can sell 7 of the 18 kinds.",
    "20 - y = 18",
    "9 * 2 = 18\n18 + 5 =",
    "<think>The answer is 18.",
    "Kc18q) xq + Dv = y)(w",
    PROBLEM,
]


def verdicts(text, problem=PROBLEM):
    return {key: answer(judge_text(text, key, problem)) for key in ("18", "20", "9", "2", "16")}


@pytest.mark.parametrize("text", EIGHTEEN)
def test_the_last_stated_answer_passes_and_no_other_number(text):
    assert verdicts(text) == {"18": True, "20": False, "9": False, "2": False, "16": False}


@pytest.mark.parametrize("text", NO_SINGLE_ANSWER)
def test_no_answer_fails_with_every_key(text):
    assert set(verdicts(text).values()) == {False}


@pytest.mark.parametrize(
    "text",
    [
        "Answer: 18\nSo in the end she really earns 20 dollars.",
        "Answer: 18\nSolution:\n10 * 2 = 20",
        "She earns 18 dollars on Monday and then 20 dollars on Friday.",
    ],
)
def test_two_readings_that_disagree_are_undecided_unless_both_are_wrong(text):
    assert verdicts(text) == {"18": None, "20": None, "9": False, "2": False, "16": False}


def test_unlabelled_prose_that_goes_on_to_other_numbers_does_not_pass():
    text = "There are 18 points on the circle in all. If n = 4 we have a hexagon."
    assert answer(judge_text(text)) is None


@pytest.mark.parametrize(
    ("problem", "text", "key", "expected"),
    [
        ("Solve 24 - y = 12.", "24 - y = 12", "12", False),
        ("Solve 24 - y = 12.", "y = 12", "12", True),
        ("If x = 5, find 2x - 5.", "x = 5", "5", False),
        ("The mean is 12. Find the median.", "The mean is 12.", "12", False),
        ("Which is largest: 5, 12, 9?", "Answer: 12", "12", True),
        ("Which is largest: 5, 12, 9?", "5, 12, 9", "12", False),
        ("What is 23 * 47?", "Answer: 23 * 47", "1081", False),
        ("Simplify 6/8.", "Answer: 6/8", "3/4", False),
        ("Is 1/2 or 1/3 larger?", "Answer: 1/2", "0.5", True),
        ("Find m + n.", "m + n = 25", "25", True),
        ("Find m.", "m + n = 25", "25", False),
    ],
)
def test_a_copy_of_the_problem_is_no_answer(problem, text, key, expected):
    assert answer(judge_text(text, key, problem)) is expected


def test_the_reading_does_not_depend_on_the_key():
    text = "16 - 7 = 9\nAnswer: 20\nAnswer: 18"
    readings = [judge_text(text, key).reading for key in ("18", "20", "9", "(1, 2)")]
    assert all(reading == readings[0] for reading in readings)
    assert (readings[0]["answer"], readings[0]["answer_form"]) == ("18", "labelled")


def test_an_option_letter_is_undecided_when_the_key_is_its_value():
    problem = "What is half of 36? (A) 9 (B) 18"
    assert answer(judge_text("Answer: (B)", "18", problem)) is None
    assert answer(judge_text("Answer: (B) 18", "18", problem)) is True
    assert answer(judge_text("Answer: (A)", "B", problem)) is False
