"""Templates, orders, and reading what a model wrote."""

import json
from collections import Counter

import pytest
from draft_stand_in import KEY, WRONG, written

from framegate.core.errors import UnreadableError
from framegate.rubrics.drafting.reply import DUPLICATE, read_drafts
from framegate.rubrics.drafting.request import orders_for
from framegate.rubrics.drafting.templates import KINDS, LEVELS, load_templates

ORDERS = orders_for(16, KINDS, LEVELS)


def choice(number=0, **changes):
    return written("counterfactual", "easy", number, **changes)


def read(*drafts):
    return read_drafts(json.dumps({"questions": drafts}), ORDERS, [], "clip")


@pytest.mark.parametrize("kinds", [KINDS, KINDS[:1], KINDS[:3]])
@pytest.mark.parametrize("levels", [LEVELS, LEVELS[1:]])
def test_orders_are_even_and_a_larger_count_extends_them(kinds, levels):
    orders = orders_for(24, kinds, levels)
    assert len(set(orders)) == 24
    assert orders[:5] == orders_for(5, kinds, levels)
    assert set(Counter(order[:2] for order in orders).values()) == {24 / len(kinds) / len(levels)}


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"question": " ?"}, "question is empty"),
        ({"question": "If the {object} fell, where would it land?"}, "braces"),
        ({"question": "Which? A) cup B) jar C) pot"}, "lists options"),
        ({"question": "far " * 400}, "1,200 characters"),
        ({"answer": "..."}, "answer is empty"),
        ({"answer": None}, "its answer is absent"),
        ({"answer": "B"}, "points to other options"),
        ({"chain": ["It is so.", " "]}, "2 to 12 steps"),
        ({"chain": "It is so."}, "its chain is absent or of the wrong type"),
        ({"wrong_answers": ["a cup"]}, "3 to 8 options"),
        ({"wrong_answers": ["A Red box.", *WRONG]}, "two options are the same"),
        ({"wrong_answers": ["None of the above", *WRONG]}, "points to other options"),
        ({"kind": "counting"}, "unknown"),
        ({"level": "medium"}, "unknown"),
    ],
)
def test_a_malformed_draft_is_dropped_alone(changes, reason):
    harvest = read(choice() | changes, choice(1))
    assert [draft.text for draft, _ in harvest.drafts] == [choice(1)["question"]]
    (dropped,) = harvest.dropped
    assert reason in dropped.reason


@pytest.mark.parametrize(
    "form",
    [
        '{{"questions": [{0}, {1}]}}',
        "Here you are [as asked]:\n```json\n[\n{0},\n{1},\n]\n```\nEnjoy!",
        '<think>Say {{"questions": []}}?</think>{{"notes": "x", "questions": [{0}, {1}]}}',
    ],
)
def test_a_server_may_ignore_the_schema(form):
    loose = choice(1, kind="Counterfactual", level="Easy ", answer=f"C. {KEY}.", extra=1)
    harvest = read_drafts(form.format(*map(json.dumps, (choice(), loose))), ORDERS, [], "clip")
    assert [draft.answer for draft, _ in harvest.drafts] == [KEY, KEY]
    assert not harvest.dropped


@pytest.mark.parametrize("tail", ['{"kind": "coun', "[" * 100_000, ""])
def test_what_comes_before_a_break_is_kept(tail):
    harvest = read_drafts(f'{{"questions": [{json.dumps(choice())}, {tail}', ORDERS, [], "clip")
    assert (len(harvest.drafts), len(harvest.dropped)) == (1, 1)


def test_repeats_and_surplus_are_dropped_but_a_mirrored_question_is_not():
    text = "Seen from the door, what stands to the left of the tall lamp by the sofa?"
    harvest = read(
        choice(question=text),
        choice(question=text.upper(), answer="the fern"),
        choice(question=text.replace("stands", "is")),
        choice(question=text.replace("left", "right"), answer="the fern"),
        choice(5),
    )
    assert [draft.answer for draft, _ in harvest.drafts] == [KEY, "the fern"]
    assert [one.reason for one in harvest.dropped][:2] == [DUPLICATE, DUPLICATE]
    assert "no more of its kind" in harvest.dropped[2].reason


def test_the_keys_letter_tells_nothing():
    drafts = [read(choice(number)).drafts[0][0] for number in range(800)]
    places = Counter(draft.options.index(KEY) for draft in drafts)
    assert all(160 < places[place] < 240 for place in range(4))
    other_key = choice(answer=WRONG[0], wrong_answers=[KEY, *WRONG[1:]])
    assert read(other_key).drafts[0][0].options == drafts[0].options


def test_characters_that_hide_or_break_text_are_taken_out():
    ((draft, _),) = read(choice(question="Where\x1b\x00 is\n\u202eit\ud800 \U000e0041now?")).drafts
    assert draft.text == "Where is it now?"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_own_templates_replace_only_what_they_give(tmp_path, encoding):
    file = tmp_path / "own.toml"
    file.write_text('[Route-Planning]\r\nEasy = "Où va {x}?"\r\n', encoding, newline="")
    ours, own = load_templates(), load_templates(file)
    assert own["route_planning"].easy == ("Où va {x}?",)
    assert own["route_planning"].hard == ours["route_planning"].hard
    assert own["counterfactual"] == ours["counterfactual"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[counterfactual]", "holds no template"),
        ("[counting]\neasy = ['x']", "'counting' is not one of"),
        ("[counterfactual]\nmedium = ['x']", "no field 'medium'"),
        ("[counterfactual]\neasy = []", "easy"),
        ("[counterfactual]\neasy = [' ']", "it is empty"),
        ("easy = [", "not valid TOML"),
    ],
)
def test_a_wrong_file_of_templates_is_named(tmp_path, text, cause):
    (tmp_path / "own.toml").write_text(text)
    with pytest.raises(UnreadableError, match=cause):
        load_templates(tmp_path / "own.toml")
