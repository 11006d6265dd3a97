"""The reward for exported RL prompts."""

import pickle
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

import framegate
from framegate.core.question import ChoiceKey, NumberKey, Question
from framegate.workflows.reward.exact_match import key_column


def key_of(letters, several=False):
    key = ChoiceKey(letters=letters, several=several)
    options = ("left", "right", "behind", "in front")
    return key_column(Question(type="t", text="Where is it?", options=options, key=key))


SINGLE = [key_of((letter,)) for letter in "ABCD"]
SETS = [key_of(some, True) for size in range(1, 5) for some in combinations("ABCD", size)]


def earned(reply, keys):
    return framegate.exact_match_reward(completions=[reply] * len(keys), key=keys)


def test_it_takes_what_trl_passes():
    reward = pickle.loads(pickle.dumps(framegate.exact_match_reward))
    completions = [
        [{"role": "assistant", "content": "Answer: B"}],
        [{"role": "assistant", "content": [{"type": "text", "text": " Answer: C"}]}],
        [{"role": "assistant", "content": "I can't tell."}, {"role": "tool", "content": "B"}],
        "**b**",
    ]
    more = {"prompts": [[]] * 4, "completion_ids": [[1]] * 4, "trainer_state": None}
    assert reward(completions=completions, key=[SINGLE[1]] * 4, **more) == [1, 0, 0, 1]


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "Answer: A, B, C, D",
        "ABCD",
        "A\nB\nC\nD",
        "Answer: A or B",
        "Answer: A/B",
        "Answer: B. It could also be C.",
        "Answer: A\nAnswer: B\nAnswer: C\nAnswer: D",
        "A. left\nB. right\nC. behind\nD. in front",
        "Answer: left or right",
        "Answer: B. left",
    ],
)
def test_a_list_or_a_hedge_earns_nothing_under_any_key(reply):
    assert earned(reply, SINGLE) == [0] * 4


PIECES = [*"ABCD", "Answer:", "or", "and", "not", ",", ".", "\n", "left", "right", "no wait", "all"]


@pytest.mark.thorough
@given(st.lists(st.sampled_from(PIECES), max_size=10).map(" ".join))
def test_no_reply_earns_under_two_keys(reply):
    assert sum(earned(reply, SINGLE)) <= 1 and sum(earned(reply, SETS)) <= 1


def test_a_set_and_a_count_must_be_exact():
    both = [key_of(("A", "C"), True)]
    assert [earned(f"Answer: {said}", both) for said in ("A, C", "A", "A, B, C")] == [[1], [0], [0]]
    count = [key_column(Question(type="t", text="How many?", key=NumberKey(value=3)))]
    assert [earned(f"Answer: {said}", count) for said in ("3", "2-4", "3 or 4")] == [[1], [0], [0]]


@pytest.mark.parametrize("key", [None, ["B"], [None], SINGLE, SINGLE[0]])
def test_a_missing_or_foreign_key_is_an_error_and_never_a_zero(key):
    with pytest.raises(framegate.UsageError, match="export --format rl"):
        framegate.exact_match_reward(completions=["B"], key=key)
