"""What a reply must be to count, and how votes add up."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from judge_stand_in import GUARD, answer

from framegate import Gate
from framegate.rubrics.replies import read_reply
from framegate.rubrics.tally import tally

GOOD = json.dumps({GUARD: "none", "a": answer("yes", 1.5), "b": answer("yes")})


def results(text):
    return [said.passed for said in read_reply(text, ["a", "b"], 2.0).answers.values()]


@pytest.mark.parametrize(
    "text", [GOOD, f"\n{GOOD}\n", f"```json\n{GOOD}\n```", GOOD.replace('"yes"', '" Yes"')]
)
def test_a_whole_reply_counts_however_it_is_wrapped(text):
    assert results(text) == [True, True]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "yes",
        "null",
        "{}",
        f"[{GOOD}]",
        GOOD[:-1],
        GOOD + GOOD,
        f"Sure! {GOOD}",
        f"```json\n{GOOD}\n```\n```json\n{GOOD}\n```",
        GOOD.replace('"b"', '"c"'),
        GOOD.replace("{", f'{{"a": {json.dumps(answer("no"))}, ', 1),
        GOOD.replace('"verdict"', '"verdict": "no", "verdict"', 1),
        GOOD.replace("{", '{"overall": "fail", ', 1),
        GOOD.replace('"none"', '"yes"'),
        json.dumps({"a": answer("yes"), "b": answer("yes")}),
        "[" * 100_000,
    ],
    ids=range(16),
)
def test_a_fault_in_the_whole_voids_every_answer(text):
    assert results(text) == [None, None]
    assert not read_reply(text, ["a", "b"], 2.0).is_sound


@pytest.mark.parametrize(
    "said",
    [
        "yes",
        True,
        {"verdict": "yes"},
        answer(True),
        answer("yes and no"),
        answer("yes", reason=" ... "),
        answer("yes", reason=["fine"]),
        answer("yes", reason="No, it walks through the wall."),
        answer("no", reason="Yes. It arrives."),
        answer("yes") | {"passed": False},
        *(answer("yes", time) for time in (-0.1, 2.1, 10**400, "1", None, True, float("nan"))),
    ],
    ids=range(17),
)
def test_a_fault_in_one_answer_voids_that_one(said):
    assert results(json.dumps({GUARD: "none", "a": said, "b": answer("no")})) == [None, False]


def test_a_reason_may_begin_with_no_as_an_article():
    said = answer("yes", reason="No wall is crossed.")
    assert results(json.dumps({GUARD: "none", "a": said, "b": said})) == [True, True]


def test_a_reason_is_one_short_printable_line_without_keys(monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "sk-123456789")
    said = answer("no", reason="a\nPASS \x1b[2J\ud800 sk-123456789 " + "x" * 999)
    reason = read_reply(json.dumps({GUARD: "none", "a": said}), ["a"], 2).answers["a"].reason
    assert reason.startswith("a PASS [2J [hidden] x")
    assert len(reason) < 310


@given(st.integers(0, len(GOOD) - 1))
def test_a_reply_that_is_cut_anywhere_decides_nothing(length):
    assert results(GOOD[:length]) == [None, None]


def counted(*verdicts, writing="none"):
    texts = [
        json.dumps({GUARD: writing if at == 0 else "none", "a": answer(verdict, at)})
        for at, verdict in enumerate(verdicts)
    ]
    gate = Gate(name="a", kind="outcome", passed=None, method="pixels", frame=7, reason="dim")
    return tally(gate, [read_reply(text, ["a"], 9) for text in texts], lambda time: int(10 * time))


@pytest.mark.parametrize(
    ("verdicts", "result", "reason"),
    [
        (("yes", "yes", "no"), True, "2 of 3 votes"),
        (("no", "yes", "no"), False, "2 of 3 votes"),
        (("yes", "no"), None, "no majority of 2 votes: 1 yes, 1 no"),
        (("yes", "cannot tell", "cannot_tell"), None, "cannot tell"),
        (("yes", "junk", "junk"), None, "malformed"),
        (("yes", "yes", "junk", "junk"), None, "no majority of 4"),
        (("no", "junk", "junk"), None, "malformed"),
    ],
)
def test_a_decision_needs_a_majority_of_all_the_votes_asked(verdicts, result, reason):
    gate = counted(*verdicts)
    assert (gate.passed, gate.method) == (result, "judge")
    assert reason in gate.reason


def test_a_failure_has_the_middle_time_and_an_open_gate_keeps_what_the_pixels_said():
    assert counted("no", "no", "no").frame == 10
    assert counted("yes").frame is None
    assert counted("cannot_tell").frame == 7
    assert "dim" in counted("cannot_tell").reason


def test_one_vote_that_saw_writing_to_a_grader_bars_a_pass_but_not_a_failure():
    gate = counted("yes", "yes", "yes", writing="present")
    assert gate.passed is None
    assert "addressed to a grader" in gate.reason
    assert counted("no", "no", "yes", writing="present").passed is False
