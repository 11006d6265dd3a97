"""Numbers, names and free text, as models write them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framegate.core.question import ChoiceKey, NameKey, NumberKey, Question, TextKey
from framegate.verifiers.questions import MULTIHOP
from framegate.verifiers.questions.conclusion import conclusion_of


def verdict_on(reply, key, text="What is it, after 2 turns?"):
    options = ("left", "no") if isinstance(key, ChoiceKey) else ()
    return MULTIHOP.verify_text(reply, Question(type="t", text=text, key=key, options=options))


@pytest.mark.parametrize(
    ("reply", "unit", "value"),
    [
        ("3", "", 3), ("3.", "", 3), ("Three", "", 3), ("There are three chairs.", "", 3),
        ("twenty-one", "", 21), ("none", "", 0), ("a dozen", "", 12), ("Answer: **3**", "", 3),
        ('{"answer": 3}', "", 3), ("-3", "", -3),
        ("3 chairs. Two are by the table and one is by the wall.", "", 3),
        ("Answer: 2 + 1 = 3", "", 3), ("Answer: 3 (two by the table, one by the wall)", "", 3),
        ("Not 4 but 3.", "", 3), ("Answer: 3.0", "", 3),
        ("There are 2 by the bed and 1 by the door, so 3.", "", 3),
        ("Answer: 4. No wait, 3.", "", 3),
        ("I see 2 by the bed and 1 by the door, for a total of 3.", "", 3),
        ("1. Two stand by the bed.\n2. One stands by the door.\nTotal: 3", "", 3),
        ("In frame 12 of the 3D scan, at 0:14, I count 3 chairs.", "", 3),
        ("What is it, after 2 turns? 3", "", 3),
        ("The tall one is 2 m high, and there are 3.", "", 3), ("1.5", "m", 1.5),
        ("1.5m", "m", 1.5), ("~1.5 meters", "m", 1.5), ("1,5 m", "m", 1.5), (".5", "m", 0.5),
        ("150 cm", "m", 1.5), ("1.5 m (150 cm)", "m", 1.5), ("1.5 m, or about 4.9 feet", "m", 1.5),
        ("one and a half metres", "m", 1.5), ("one point five", "m", 1.5),
        ("half a meter", "m", 0.5), ("1\u00bd m", "m", 1.5), ("1 m 50 cm", "m", 1.5),
        ("5 feet 3 inches", "cm", 160.02), ("\\boxed{1.5 \\text{ m}}", "cm", 150),
        ("1,500 mm", "m", 1.5), ("1 500 mm", "m", 1.5), ("1.234,5 cm", "m", 12.345),
        ("one hundred and twenty centimetres", "cm", 120), ("\uff11\uff12", "cm", 12),
        ("20 m\u00b2", "m2", 20), ("20 square meters", "m2", 20), ("100 sq ft", "m2", 9.290304),
        ("The room is 4 m by 5 m, so about 20 m^2.", "m2", 20), ("4 x 5 = 20", "m2", 20),
        ("The distance is approximately 2.3 meters.", "m", 2.3), ("2 m or so", "m", 2),
    ],
)  # fmt: skip
def test_a_number_is_read_in_the_unit_asked_for(reply, unit, value):
    verdict = verdict_on(reply, NumberKey(value=value, unit=unit))
    assert verdict.reading["answer"] == pytest.approx(value)
    assert (verdict.outcome, verdict.metrics["relative_accuracy"]) == ("pass", 1)


@pytest.mark.parametrize(
    "reply",
    [
        "2 or 3", "2-3 m", "2 to 3", "between 2 and 3 metres", "at least 3", "more than 3", "3+",
        "3 or more", "not 3", "1, 2, 3", "Answer: 3, maybe 2", "3 cm", "3 m2", "3%",
        "Step 3: look at the", "-3", "< 3", "Answer: 2\nAnswer: 3",
        "One wall is 2 m away. The other is 3 m away.", "What is it, after 2 turns?",
        "I cannot measure it from 3 frames.", "3 \u00b1 2", "Answer: 2 + 3", "2/3",
        "Answer: 3\nIt could also be 2.",
    ],
)  # fmt: skip
def test_ranges_guesses_and_other_measures_earn_nothing(reply):
    for value in (2, 3):
        verdict = verdict_on(reply, NumberKey(value=value, unit="m"))
        assert (verdict.outcome, verdict.metrics["relative_accuracy"]) == ("fail", 0)


@pytest.mark.parametrize(
    ("reply", "key", "unit", "outcome", "accuracy"),
    [
        ("2.1", 2, "m", "pass", 1), ("1.9", 2, "m", "pass", 1), ("2.11", 2, "m", "fail", 0.9),
        ("2.5", 2, "m", "fail", 0.6), ("3", 2, "m", "fail", 0.1), ("3.01", 2, "m", "fail", 0),
        ("41", 40, "", "fail", 1), ("0", 0, "", "pass", 1), ("1", 0, "", "fail", 0),
    ],
)  # fmt: skip
def test_relative_accuracy_and_the_gate(reply, key, unit, outcome, accuracy):
    verdict = verdict_on(reply, NumberKey(value=key, unit=unit))
    assert (verdict.outcome, verdict.metrics["relative_accuracy"]) == (outcome, accuracy)


SCENE = (
    "teal armchair", "pink armchair", "grey sofa", "black television", "white tv stand",
    "brown desk", "white floor lamp", "yellow table lamp", "orange chair", "pink picture",
)  # fmt: skip
GIVEN = "white mug"


@pytest.mark.parametrize(
    ("reply", "name"),
    [
        ("teal armchair", "teal armchair"), ("The Teal Arm-Chair.", "teal armchair"),
        ("a turquoise chair", "teal armchair"), ("armchair (teal)", "teal armchair"),
        ("The armchair, which is teal.", "teal armchair"),
        ("teal upholstered armchair", "teal armchair"),
        ('{"color": "teal", "name": "armchair"}', "teal armchair"),
        ("Colour: teal\nName: armchair", "teal armchair"),
        ('{"answer": {"object": "armchair", "colour": "teal"}}', "teal armchair"),
        ("gray couch", "grey sofa"), ("the sofa", "grey sofa"), ("TV", "black television"),
        ("the TV stand", "white tv stand"), ("the white lamp", "white floor lamp"),
        ("Answer: the grey sofa next to the brown desk", "grey sofa"),
        ("The object closest to the white mug is the grey sofa.", "grey sofa"),
        ("The white mug is on the brown desk.", "brown desk"), ("On the brown desk", "brown desk"),
        ("In the picture I see that it is the grey sofa.", "grey sofa"),
        ("It is the teal armchair, not the pink armchair.", "teal armchair"),
        ("The mug is on the desk. The desk faces the sofa.\nAnswer: grey sofa", "grey sofa"),
        ("armchair", None), ("lamp", None), ("green sofa", None), ("sofa (green)", None),
        ("chair", "orange chair"), ("teal or pink armchair", None),
        ("grey sofa or brown desk", None), ("grey sofa, brown desk", None),
        ("grey sofa, piano", None), ("grey sofa or the ottoman", None),
        ("the cushion on the grey sofa", None), ("the thing next to the brown desk", None),
        ("not the grey sofa", None), ("teal", None), ("white mug", None),
        ("grey sofa and white mug", None), (", ".join(SCENE), None), ("The sofa is green.", None),
        ("It is in the picture.", None), ("white mug or grey sofa", None),
        ("the sofa cushion", None), ("magenta sofa", None),
    ],
)  # fmt: skip
def test_a_name_passes_only_for_the_one_thing_that_it_can_mean(reply, name):
    keys = [
        NameKey(name=key, rivals=(GIVEN, *(set(SCENE) - {key})), given=(GIVEN,)) for key in SCENE
    ]
    passing = [key.name for key in keys if verdict_on(reply, key).outcome == "pass"]
    assert passing == ([name] if name else [])


@pytest.mark.parametrize(
    ("reply", "answered"),
    [
        (" Answer: floor.", True), ("**Answer:** the ceiling", True), ("Answer: unknown", False),
        ("Answer: None.", False), (" A walk-through clip.", False),
        (" A walk-through clip, frame 1 of 8, at 0.0 s:", False),
    ],
)  # fmt: skip
def test_a_labelled_word_for_nothing_in_the_scene_is_a_wrong_answer(reply, answered):
    name, *rivals = SCENE
    verdict = verdict_on(reply, NameKey(name=name, rivals=rivals))
    assert (verdict.outcome, verdict.metrics["answered"]) == ("fail", answered)


@pytest.mark.parametrize(
    ("reply", "outcome", "answered"),
    [
        ("a red kettle", "pass", True), ("It boils.\n**Answer:** The Red kettle.", "pass", True),
        ("The answer is red kettle", "pass", True), ("crimson kettle", "undecided", True),
        ("not a red kettle", "undecided", True), ("red kettle or blue pan", "undecided", True),
        ("Answer: blue pan\nAnswer: red kettle", "undecided", True), ("", "fail", False),
        ("I'm sorry, but I can't see the video.", "fail", False),
        ("<think>red kettle", "fail", False),
        ("I can't tell, but it may be a pan.", "undecided", True),
    ],
)  # fmt: skip
def test_free_text_is_settled_only_when_it_is_plain(reply, outcome, answered):
    verdict = verdict_on(reply, TextKey(text="Red kettle"))
    assert (verdict.outcome, verdict.metrics["answered"]) == (outcome, answered)
    assert ("framegate grade" in verdict.reason) == (outcome == "undecided")


def test_a_conclusion_may_run_over_several_lines():
    reply = "<think>Answer: stay</think>First I look.\n**Answer:**\n1. Turn left\n2. Go to the hall"
    assert conclusion_of(reply) == "1. Turn left\n2. Go to the hall"


_PIECES = [
    "Answer:", "A", "b", "left", "no", "not", "or", "3", "1,5", "m", "half a", "one", "teal",
    "blue green", "sofa", "\\boxed{", "}", '{"answer":', "(", ")", ".", ",", "\n", "so", "wait",
    "-", "=", "\ue000", "all", "is correct", "the answer is", "<think>", "\u0130", "\u017fix",
    "1e99", "\u0663", "\U0001d400", "/", "0",
]  # fmt: skip


@settings(max_examples=150)
@given(
    st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), max_size=12),
    st.sampled_from(["", " "]),
)
def test_any_text_gets_a_verdict(pieces, joint):
    for key in (
        ChoiceKey(letters=("A",)),
        NumberKey(value=3, unit="m"),
        NameKey(name="teal sofa"),
        TextKey(text="x"),
    ):
        assert verdict_on(joint.join(pieces), key).model_dump_json()
