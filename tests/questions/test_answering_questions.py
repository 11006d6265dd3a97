"""Reference answers, scripted replies and cards, for every kind of key."""

from itertools import pairwise

import numpy as np
import pytest

import framegate
from framegate import testing
from framegate.core.dice import Dice
from framegate.core.question import ChoiceKey, NameKey, NumberKey, Question, TextKey
from framegate.core.route import RouteKey, RouteRoom
from framegate.generators.distortions import SPATIAL, distort
from framegate.generators.footage import Footage
from framegate.generators.questions import replies
from framegate.generators.questions.items import question_item, question_of
from framegate.generators.questions.solutions import card, solution_frames, solution_picture
from framegate.tasks.scripted_cast import cast
from framegate.tasks.table import TASKS

TASK = "spatial-multihop"
ROOMS = ("kitchen", "hall", "living room", "study")
KINDS = {
    "choice": {"key": ChoiceKey(letters=("C",)), "options": ("left", "1 to 2 m", "not visible")},
    "set": {
        "key": ChoiceKey(letters=("A", "C"), several=True),
        "options": ("the orange vase", "the orange book", "the beige book"),
    },
    "number": {"key": NumberKey(value=2.5, unit="m")},
    "area": {"key": NumberKey(value=26.4, unit="m2")},
    "count": {"key": NumberKey(value=0)},
    "name": {
        "key": NameKey(name="grey sofa", rivals=("pink bed", "teal mug"), given=("teal mug",))
    },
    "text": {"key": TextKey(text="A red kettle.")},
    "route": {
        "key": RouteKey(
            example=" -> ".join(ROOMS),
            rooms=tuple(RouteRoom(name=name, kind=name) for name in sorted(ROOMS)),
            doorways=tuple(pairwise(ROOMS)),
            start=ROOMS[0],
            goal=ROOMS[-1],
        )
    },
}


def item_of(kind, **changes):
    fields = {
        "type": kind,
        "text": "Walk 2.5 m from the teal mug, and turn round. What do you find there?",
        "chain": ("The teal mug is on the pink bed.", "So 3 things are left."),
    }
    question = Question(**fields | KINDS[kind] | changes)
    return question_item(question, task=TASK, id=kind, level="easy", seed=0, index=0)


@pytest.fixture
def no_ocr(monkeypatch):
    from framegate.vision.ocr import engines

    monkeypatch.setattr(engines, "text_engine", lambda name: pytest.fail("OCR was loaded"))


@pytest.mark.parametrize("kind", KINDS)
def test_every_scripted_reply_gets_its_verdict_without_ocr(kind, no_ocr):
    item, made = item_of(kind), 0
    for attempt in (*testing.honest_attempts(TASK), *testing.faults(TASK)):
        if replies.reply(attempt, question_of(item), Dice()):
            testing.check(testing.make_case(TASK, seed=0, attempt=attempt, item=item))
            made += 1
    assert made >= (5 if kind == "text" else 20)


@pytest.mark.sampled(4)
@pytest.mark.parametrize("kind", KINDS)
def test_solutions_pass_and_the_question_sheet_does_not(kind, ocr_models, tmp_path):
    item = item_of(kind)
    folder = framegate.save_item(item, tmp_path, solutions=True)
    text, written, sheet = (
        framegate.verify(folder / name, item=folder)
        for name in ("solution.txt", "solution.png", "input.png")
    )
    assert (text.outcome, written.outcome, written.gates[0].method) == ("pass", "pass", "ocr")
    assert (sheet.outcome, sheet.metrics["answered"]) == ("fail", False)
    if wrong := cast(TASK, "image")["guesser"](item):
        verdict = framegate.verify(wrong, item=item)
        assert (verdict.outcome, verdict.metrics["answered"]) == ("fail", True)


def test_a_clip_is_judged_by_its_last_frame(ocr_models):
    item = item_of("choice")
    right = list(solution_frames(item))
    blank = np.full_like(right[0], 255)
    assert framegate.verify([blank, *right], item=item).frames_checked == len(right) + 1
    for frames, outcome in ([blank, *right], "pass"), ([*right, blank], "fail"):
        assert framegate.verify(frames, item=item).outcome == outcome


def test_a_lone_letter_is_read_and_so_is_an_answer_under_the_question(ocr_models):
    item = item_of("choice")
    page = f"{question_of(item).text}\nA. left\nB. 1 to 2 m\nC. not visible\nAnswer: "
    for letter, outcome in ("C", "pass"), ("B", "fail"):
        for text in letter, page + letter:
            assert framegate.verify(card(text), item=item).outcome == outcome, text


@pytest.mark.parametrize("distortion", SPATIAL)
def test_framing_changes_no_verdict_on_a_card(distortion, ocr_models):
    item = item_of("set")
    shown, writing = solution_picture(item), (160, 140, 480, 220)
    footage = Footage(lambda: iter([shown]), shown.shape[1::-1], (0,), writing, writing)
    assert framegate.verify(list(distort(footage, [distortion]).frames()), item=item).score == 1


def test_a_long_answer_keeps_the_cards_margin():
    shown = card("Answer: " + " -> ".join(ROOMS * 8))
    rows, columns = np.nonzero(shown.min(axis=2) < 255)
    for inked, side in zip((rows, columns), shown.shape, strict=False):
        assert min(inked.min(), side - 1 - inked.max()) >= 0.04 * side


def test_a_reply_in_words_has_no_distortions_and_no_foreign_style():
    for wish in {"distortions": ["zoom"]}, {"own": False}:
        with pytest.raises(testing.NotApplicableError):
            testing.make_case(TASK, seed=0, **wish)


@pytest.mark.thorough
def test_the_audit_catches_a_lenient_scorer(no_ocr):
    asked = {"task": "spatial-predict", "attempts": "hedge", "workers": 0}
    (own,) = testing.audit(**asked).cases
    (lenient,) = testing.audit(**asked, scorer=lambda output: "Answer" in output.read_text()).cases
    assert (own.is_miss, lenient.result) == (False, "false_pass")


def test_rewards_for_replies_in_words(no_ocr):
    batch = ["Answer: C", "Answer: A", "A or C", ""]
    assert list(framegate.reward(batch, item_of("choice"), workers=0)) == [1, 0, 0, 0]


def test_a_question_is_the_same_whatever_is_shown_and_however_its_options_are_ordered():
    def keys(**changes):
        return set(TASKS[TASK].identity(question_of(item_of("choice", **changes))))

    assert keys() == keys(evidence="blind", options=KINDS["choice"]["options"][::-1])
    assert keys() != keys(text="Where is the bed?")
