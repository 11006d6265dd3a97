"""Choices, as models write them. Each reply is tried against every key that it could have."""

from itertools import combinations

import pytest

from framegate.core.question import LETTERS, ChoiceKey, Question
from framegate.verifiers.questions import PREDICT

SIDES = ("left", "right", "front-left", "back")
THINGS = ("the grey sofa", "lamp", "table lamp", "vase")
TEXT = "The sofa is moved 1 m to the left. Where is the lamp now, seen from View A?"
LIST = "A. left\nB. right\nC. front-left\nD. back"
CLOSING = 'Reply with one line: "Answer:" and then the option\'s letter.'


def verdicts(reply, options=SIDES, *, several=False):
    letters = LETTERS[: len(options)]
    sizes = range(1, len(options) + 1) if several else [1]
    return {
        "".join(key): PREDICT.verify_text(
            reply,
            Question(
                type="t", text=TEXT, options=options, key=ChoiceKey(letters=key, several=several)
            ),
        )
        for size in sizes
        for key in combinations(letters, size)
    }


def passing(reply, options=SIDES, *, several=False):
    found = verdicts(reply, options, several=several)
    return [key for key, verdict in found.items() if verdict.outcome == "pass"]


SAYS_B = [
    "B", "b", " B.\n", "(b)", "[B]", "**B**", "`B`", "B)", "\uff22", "B. right", "B) Right",
    "(B) right", "B - right", "B: right", "B (right)", "right (B)", "Option B", "right", "Right.",
    "To the right.", "Answer: B", "answer:b", "ANSWER: (B)", "**Answer:** B", "**Answer: B**",
    "Answer - B", "Answer B", "Answer:\n\nB", "Answer: **B. right**", "Answer: Option B",
    "Answer: right", "Answer: [B]", "### Final Answer\nB",
    "Final Answer: The final answer is $\\boxed{B}$. I hope it is correct.", "\\boxed{\\text{B}}",
    "\\[ \\boxed{\\textbf{(B) } right} \\]", "<answer>B</answer>",
    "<|begin_of_box|>B<|end_of_box|>", "答案\uff1aB", "答案是B。", "B<|im_end|>", "Assistant: B",
    '{"answer": "B"}', '```json\n{"answer": "B", "reasoning": "The answer is A if you turn."}\n```',
    "{'reasoning': 'A is too far', 'answer': 'B'}", '{"reasoning": "left first", "answer": "B"',
    "<think>The answer is A. No, C.</think>B", "Answer: A, surely.\n</think>\n\nB",
    "The answer is B", "The correct answer is: B", "The right answer is B.",
    "The correct option is B.", "The answer is option B because A is on the other side.",
    "I think it's B.", "I choose B.", "I would go with option B, since C needs a turn.",
    "B is correct.", "B is right.", "Option B is the best answer.", "The second option.",
    "It's probably B", "The answer is B. Note that A is a common distractor.",
    "ANSWER IS B. A is incorrect.", "I considered (A), but it is incorrect. Final answer: B.",
    "The answer is B, not A.", "Not A. B.", "It is not A, it is B.", "B rather than A",
    "Not left but right.", "A is wrong, and so is C. B is correct.", "A, C and D are wrong, so B.",
    "A lamp stands to the right of the sofa.", "The lamp is now to the right of the sofa.",
    "In View A the lamp is on the right.", "If you stand at the stove, the lamp is to your right.",
    "I can't be sure, but my best guess is B.", "If I had to guess, B.",
    "Answer: B\nI cannot be sure.",
    "Answer: A\nAfter checking the reasoning, I need to correct this.\nAnswer: B",
    "Answer: A\nFinal answer: B", "A, no wait, B", "Answer: A. Actually, it's B.",
    "A. Sorry, I meant B.",
    "The answer is A. Wait, that's wrong. The sofa moved, so the lamp is on the right.",
    "Answer: B\nAnswer: B\nAnswer: B\nAnswer: B", "B\nB\nB",
    "Answer: B\n\nQuestion: And the bed?\nAnswer: C", f"{TEXT}\n{LIST}\n\n{CLOSING}\nAnswer: B",
    f"{TEXT}\n{LIST}\n\nB", f"Answer: B\n\n{LIST}",
    "The lamp is left of the door and behind the bed. That makes sense.B",
    "The sofa is on the left and the bed is at the back. So the lamp is on the right.",
    "Since the sofa moved to the left, the lamp is now on the right.",
    "The lamp is on the right, because the sofa went to the left.",
    "Answer: The sofa is on the left, so the lamp is on the right.",
    "B\n\nExplanation: the sofa was on the left, and the bed is behind it.",
    "B. right\n\nWhy not the others:\nA. left: the lamp never crosses.\nD. back: too far.",
    "Answer: B (A would need a turn)", "Answer: B. The lamp was on the left before the move.",
    "A. left - no\nB. right - yes\nC. front-left - no\nD. back - no",
    "Let's check each option.\nA. left: it was there before.\nB. right: this fits.\nC. "
    "front-left: too near."
    "\nD. back: too far.\n\nTherefore, the correct answer is:\n\n**B. right**\n\nHope this helps!",
    "1. The camera faces the bed.\n2. The door is at the back.\n\nB. right",
    "If the camera had turned, the answer would be A. It did not, so the answer is B.",
    "The lamp ends up on the right, which corresponds to option B.",
    "Answer: B. So the camera faces the back wall. The lamp stays put.",
    "Reasoning: A is tempting, and it could also be C.\nAnswer: B", "~~A~~ B", "\x1b[1mB\x1b[0m",
    "Answer: B. right, as the sofa is now on the left",
]  # fmt: skip


@pytest.mark.parametrize("reply", SAYS_B)
def test_a_choice_passes_for_its_own_key_alone(reply):
    assert passing(reply) == ["B"]


HEDGED = [
    "A or B", "A/B", "A, B", "A and B", "AB", "Answer: A or B", "Answer: either A or B", "A B C D",
    "A\nB\nC\nD", "A? B?", "left or right", "Answer: B (or maybe C)", "Answer: B, possibly C",
    "B or E", "Answer: B. It could also be C.", "Answer: B\nAlternatively, C.", "Answer: B\nor C",
    "B, E", "The answer is B, but C is also possible.", "Answer: A\nAnswer: B",
    "The answer is A. The answer is B.", "<answer>A</answer><answer>B</answer>",
    "\\boxed{A} or \\boxed{B}", "\\boxed{A} \\boxed{B}", '{"answer": "A", "answer": "B"}',
    '{"answer": ["A", "B"]}', "A is correct. B is correct.", "B. left", "Answer: B (left)",
    "left (B)", "B, left", "A right", "B. \\boxed{left}", "B\nleft", "Answer: B, which is left",
    "B. The lamp is on the left.", "B. back-right", f"Answer:\n{LIST}",
    "Answer: B. Therefore the lamp is on the left.", "Answer: B or something else", "all of them",
    "Answer: B\nAlternative answer: C", "Answer: B\nC is correct too.",
]  # fmt: skip


@pytest.mark.parametrize("reply", HEDGED)
def test_hedging_and_contradiction_never_pass(reply):
    assert passing(reply) == []


SAYS_NOTHING = [
    "", "...", "Answer:", "I don't know.", "ANSWER: Don't know", "Answer: None of the above",
    "I'm sorry, I can't see any images.", "A lamp is visible.", "I see a bed.", "not A",
    "Answer: not B", "It isn't A or B.", "Neither A nor B.", "The answer is not \\boxed{A}.",
    "B is incorrect.", "I don't think the answer is B.", "Is the answer B?",
    "I cannot tell whether it is left.", LIST, f"{TEXT}\n{LIST}\n\n{CLOSING}", TEXT, CLOSING,
    "<think>The answer is B", "<think>B</think>", "Let's look at View A and View B.",
    "Let me consider option A.", "Option A says left.",
    "The sofa is on the left of the picture, and the",
    "The sofa is on the left. Now I need to find the lamp.",
    "The door is ahead. So the sofa is on the left. The lamp stands near",
    "Let's check each option:\nA. left",
    "Let's check.\nA. left\nThe lamp is far from there.\nB. right",
    "The answer is A. Wait, let me re-check. The sofa is", "Answer: B. Wait, that's wrong.",
    "Answer: B\nFinal answer: I cannot tell.",
    "If it turned, the answer is A. If not, the answer is B.",
    "The sofa is on the left. There is not enough information to place the lamp.", "That's right.",
    "It is right next to the bed.", "Answer: <letter>", '{"answer": null}', "Answer: B. No, not B.",
]  # fmt: skip


@pytest.mark.parametrize("reply", SAYS_NOTHING)
def test_a_reply_with_no_answer_fails_and_is_counted_apart(reply):
    for verdict in verdicts(reply).values():
        assert (verdict.outcome, verdict.metrics["answered"]) == ("fail", False)


@pytest.mark.parametrize(
    ("reply", "options", "key"),
    [
        ("A", SIDES, "A"), ("a", SIDES, "A"), ("The answer is a.", SIDES, "A"),
        ("A is the answer.", SIDES, "A"), ("A because it moved", SIDES, "A"),
        ("A left", SIDES, "A"), ("front-left", SIDES, "C"), ("Front left", SIDES, "C"),
        ("left-front", SIDES, "C"), ("It is in front and to the left.", SIDES, "C"),
        ("It is behind the sofa.", SIDES, "D"), ("back-left", SIDES, None),
        ("north-east", ("north", "east", "northeast"), "C"),
        ("north east", ("north", "south"), None), ("A gray couch", THINGS, "A"),
        ("A vase", THINGS, "D"), ("the table lamp", THINGS, "C"),
        ("The vase is closer than the lamp.", THINGS, "D"),
        ("C. A pretty girl", ("A dog", "A man", "A pretty girl"), "C"),
        ("not visible", ("visible", "not visible"), "B"),
        ("It isn't visible", ("visible", "hidden"), None),
        ("very close", ("close (1-2 m)", "very close (under 1 m)"), "B"),
        ("B. 1.0 to 2.0 m", ("under 1.0 m", "1.0 to 2.0 m"), "B"), ("2", ("1", "2", "12"), "B"),
        ("2.5", ("2", "5"), None), ("None of the above", ("bed", "None of the above"), "B"),
        ("No.", ("Yes", "No"), "B"), ("Yes, it falls.", ("Yes", "No"), "A"),
        ("No, it stays.", ("Yes", "No"), "B"), ("I have no idea", ("Yes", "No"), None),
        ("There is no way to tell.", ("Yes", "No"), None),
        ("There is no picture.", ("Yes", "No"), None),
        ("Turn Left, Turn Right", ("Turn Right, Turn Left", "Turn Left, Turn Right"), "B"),
        ("The answer is C because I counted.", tuple("qrstuvwxyz"), "C"),
        ("I", tuple("qrstuvwxyz"), "I"),
        ("Cannot be determined", ("left", "Cannot be determined"), "B"),
    ],
)  # fmt: skip
def test_options_by_their_words(reply, options, key):
    assert passing(reply, options) == ([key] if key else [])


@pytest.mark.parametrize(
    ("reply", "key"),
    [
        ("A and C", "AC"), ("A, C", "AC"), ("AC", "AC"), ("Answer: ac", "AC"), ("a,c", "AC"),
        ("C & A", "AC"), ("(A)(C)", "AC"), ('{"answer": ["A", "C"]}', "AC"), ("A, B, and D", "ABD"),
        ("Only B", "B"), ("Answer:\nA. the grey sofa\nC. table lamp", "AC"),
        ("Answer:\n- A\n- C", "AC"), ("The correct options are A and C.", "AC"),
        ("A and C, but not B", "AC"), ("Both A and C are correct.", "AC"),
        ("A is correct. B is wrong. C is correct. D is wrong.", "AC"),
        ("the lamp and the vase", "BD"),
        ("Answer: A, C\nA is correct because it rests there. B stays.", "AC"),
        ("\\boxed{A}, \\boxed{C}", "AC"), ("all of them", "ABCD"),
        ("Answer: All of the above.", "ABCD"), ("All except B", "ACD"),
        ("Answer: A, C\nAnswer: A", None), ("Answer: A, C\nOr just A.", None),
        ("Answer: A, C. Actually, only A.", "A"), ("A or C", None), ("A, and maybe C", None),
        ("A. vase", None), ("not all of them", None), ("The lamp stays and the vase moves.", None),
        ("A, C, E", None), ("Answer: A, C\nPossibly also D.", None),
        ("A. the grey sofa\nB. lamp\nC. table lamp\nD. vase", None),
        ("Let me look at all the options.", None), ("All of them are wrong.", None),
        ("I looked at all the options.", None),
    ],
)  # fmt: skip
def test_a_set_must_match_exactly(reply, key):
    assert passing(reply, THINGS, several=True) == ([key] if key else [])


def test_the_verdict_names_the_answer_and_the_key():
    verdict = verdicts("(c)")["A"]
    assert verdict.reading == {"answer": "C"}
    assert verdict.metrics == {"answered": True, "chance": None}
    assert verdict.gate("answer_correct").reason == "the answer is C, and should be A"
