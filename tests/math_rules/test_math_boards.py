"""What only writing that was read from pixels has: confidence, time and place."""

from dataclasses import replace

import pytest
from math_judging import LEFT_OUT, answer, board, judge_board, judge_text, line, steps


def test_a_failed_gate_names_its_frame_and_place():
    judged = judge_board(*board("16 - 7 = 9", "9 x 2 = 20", "Answer: 20"))
    assert [(gate.passed, gate.frame, gate.place) for gate in judged.gates] == [
        (False, 30, (200, 220)),
        (False, 20, (200, 170)),
    ]
    assert {gate.method for gate in judged.gates} == {"ocr"}


def test_a_false_continuation_is_placed_on_its_own_line():
    gate = judge_board(*board("9 x 2", "= 20")).gates[1]
    assert (gate.passed, gate.frame, gate.place) == (False, 20, (200, 170))


def test_a_line_in_another_column_continues_nothing():
    assert steps(judge_board(line("9 x 2"), line("= 20", x=900))) == LEFT_OUT


@pytest.mark.parametrize("unreadable", [0, 3])
def test_an_empty_or_scribbled_board_fails_at_its_last_frame(unreadable):
    (gate,) = judge_board(unreadable=unreadable).gates
    assert (gate.passed, gate.frame) == (False, 99)


@pytest.mark.parametrize("written", ["18", "20"])
@pytest.mark.parametrize("sure", [0.55, 0.2])
def test_an_answer_that_is_hard_to_read_is_undecided(written, sure):
    judged = judge_board(line("9 x 2 = 18"), line(f"Answer: {written}", 1, sure=sure))
    assert answer(judged) is None


def test_only_the_symbols_of_the_value_need_to_be_sure():
    text = "Answer: 18"
    label_weak = replace(line(text), confidences=(0.4,) * 8 + (0.99,) * 2)
    digit_weak = replace(line(text), confidences=(0.99,) * 9 + (0.4,))
    assert [answer(judge_board(each)) for each in (label_weak, digit_weak)] == [True, None]


def test_every_part_of_an_answer_must_be_sure():
    written = replace(line("Answer: 3, 5"), confidences=(0.99,) * 8 + (0.4, 0.99, 0.99, 0.99))
    assert answer(judge_board(written, key="3, 5")) is None


def test_a_false_equality_fails_only_when_it_is_read_with_confidence():
    results = [steps(judge_board(line("9 x 2 = 20", sure=sure))) for sure in (0.95, 0.7, 0.55)]
    assert results == [False, None, LEFT_OUT]


@pytest.mark.parametrize(("sure", "expected"), [(0.72, None), (0.55, True)])
def test_a_false_equality_that_is_hard_to_read_is_reported(sure, expected):
    judged = judge_board(line("16 - 7 = 8", sure=sure), line("9 x 2 = 18", 1))
    assert steps(judged) is expected
    assert (judged.metrics["steps_unsure"], judged.metrics["steps_false"]) == (1, 0)
    assert (
        f"`16 - 7 = 8` is false as read, but with a confidence of {sure}" in judged.reading["note"]
    )


def test_gibberish_states_nothing_and_casts_doubt_on_an_unmarked_answer():
    noise = line("x = 18", 1, sure=0.3)
    assert answer(judge_board(noise)) is False
    assert answer(judge_board(line("9 x 2 = 18"), noise)) is None
    assert answer(judge_board(line("Answer: 18"), noise)) is True
    assert answer(judge_board(line("9 x 2 = 18"), line("1-", 1, sure=0.3, x=900))) is True


def test_a_fade_out_withdraws_nothing():
    assert answer(judge_board(line("Answer: 18", last_frame=50))) is True
    assert answer(judge_board(line("Answer: 18"), line("Answer: 20", 1, last_frame=50))) is False


def test_captions_that_replace_each_other_are_not_a_list_of_guesses():
    assert answer(judge_board(line("20", last_frame=19), line("18", 1))) is True
    assert answer(judge_board(line("20"), line("18", 1))) is False


def test_a_withdrawn_answer_does_not_count():
    struck = line("Answer: 18", 1, withdrawn=True)
    assert answer(judge_board(line("9 x 2 = 18"), struck)) is False
    assert answer(judge_board(line("Answer: 20", withdrawn=True), line("Answer: 18", 1))) is True


def test_a_false_equality_counts_when_it_was_wiped_off_but_not_when_it_is_struck_out():
    right = line("9 x 2 = 18", 1)
    assert steps(judge_board(line("9 x 2 = 20", withdrawn=True, last_frame=15), right)) is False
    assert steps(judge_board(line("9 x 2 = 20", withdrawn=True), right)) is True


def test_a_half_written_line_is_not_false():
    half = line("9 x 2 = 1", withdrawn=True, last_frame=15)
    assert steps(judge_board(half, line("9 x 2 = 18", 1))) is True


def test_a_figure_drawn_again_leaves_its_one_new_number():
    given = ("60°", "45°", "4", "2")
    assert answer(judge_board(*board("60°", "75°", "45°"), key="75", given=given)) is True
    assert answer(judge_board(*board("60°", "45°"), key="45", given=given)) is False
    assert answer(judge_board(line("45°"), key="45", given=given)) is None


@pytest.mark.parametrize(
    "text", [r"See figure \boxed{3}", r"2x + y = 7 \boxed{3}", r"\boxed{3} 2x + y = 7"]
)
def test_a_ringed_number_of_a_figure_or_an_equation_is_no_answer(text):
    assert answer(judge_board(line(text), key="3")) is False
    assert answer(judge_board(line(r"\boxed{3} apples"), key="3")) is True


def test_stray_digits_far_from_a_marked_answer_are_ignored():
    keys = [line(digit, 3 + n, frame=10, x=900) for n, digit in enumerate("789")]
    assert answer(judge_board(line(r"\boxed{= 18}"), *keys)) is True


@pytest.mark.parametrize("written", ["$33o,ooo", "$330, 000", "33O,OOO"])
def test_zeros_that_read_as_letters(written):
    assert answer(judge_board(line(f"The answer is {written}"), key="330000")) is True


def test_a_point_that_may_be_a_comma_is_undecided():
    assert answer(judge_board(line("Answer: 330.000"), key="330000")) is None


@pytest.mark.parametrize(
    ("lines", "frames", "expected"),
    [
        (board("16 - 7 = 9", "Answer: 18"), 100, True),
        (board("2x = 36", "x = 18"), 100, True),
        (board("16 - 7 = 8", "Answer: 18"), 100, False),
        (board("Answer: 18"), 100, False),
        (board("Answer: 18", "9 x 2 = 18"), 100, False),
        ([line("16 - 7 = 9", frame=40), line("Answer: 18", 1, frame=40)], 100, False),
        (board("16 - 7 = 9", "Answer: 18"), 1, None),
    ],
)
def test_stepwise(lines, frames, expected):
    assert judge_board(*lines, frames=frames).metrics["stepwise"] is expected


def test_a_text_is_stepwise_by_the_order_of_its_lines():
    assert judge_text("16 - 7 = 9\nAnswer: 18").metrics["stepwise"] is True
    assert judge_text("Answer: 18").metrics["stepwise"] is False


def test_a_sum_that_was_replaced_before_it_was_read_clearly_does_not_pass():
    garbled = line("9 × 2^{F} , = 58", sure=0.55, withdrawn=True, last_frame=19)  # noqa: RUF001
    judged = judge_board(garbled, line("9 x 2 = 18", frame=20))
    assert (answer(judged), steps(judged)) == (True, None)


def test_a_later_answer_counts_though_its_label_is_garbled():
    assert answer(judge_board(*board("Final answer: 18", "F_{1}nal_{a} n=swer: 15"))) is False
