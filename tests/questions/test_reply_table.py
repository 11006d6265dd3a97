"""More replies, each with the one answer that it gives, or null. They are model-labelled."""

import json
from pathlib import Path

import pytest

from framegate.verifiers.questions.choices import read_choice
from framegate.verifiers.questions.conclusion import own_words
from framegate.verifiers.questions.names import read_name
from framegate.verifiers.questions.numbers import read_number

QUESTIONS = json.loads(Path(__file__).with_name("replies.json").read_text("utf-8"))


def answer_in(reply, asked):
    text = own_words(reply)
    if "unit" in asked:
        claim = read_number(text, asked["unit"])
    elif "names" in asked:
        claim = read_name(text, asked["names"], asked["given"])
    else:
        claim = read_choice(text, asked["options"], several=asked["several"])
    if claim is None or claim.flaw or (len(claim.values) > 1 and not asked.get("several")):
        return None
    return "".join(sorted(f"{value:g}" if "unit" in asked else value for value in claim.values))


@pytest.mark.parametrize("asked", QUESTIONS)
def test_each_reply_gives_its_answer_and_no_other(asked):
    assert [[answer_in(reply, asked), reply] for _, reply in asked["replies"]] == asked["replies"]
