"""A hidden thought is never the answer, whatever the task and however it is marked."""

import json

import pytest

from framegate.core.replies import without_thoughts
from framegate.rubrics.converting import read_distractors
from framegate.rubrics.grading import grading_inquiry
from framegate.rubrics.scene_graph.replies import UnusableReplyError, read_target
from framegate.verifiers.arc.text import last_grid as arc_grid
from framegate.verifiers.math.text import writing_of
from framegate.verifiers.maze.text import parse_moves
from framegate.verifiers.questions.plain import plain
from framegate.verifiers.sudoku.text import last_grid as sudoku_grid

SOLVED = ((1, 2, 3, 4), (3, 4, 1, 2), (2, 1, 4, 3), (4, 3, 2, 1))
CLUES = ((1, 0, 0, 0), (0, 0, 1, 0), (0, 1, 0, 0), (0, 0, 0, 1))
THOUGHTS = [
    "<think>\n{}\n</think>",
    "<reasoning>\n{}\n</reasoning>",
    "<ANALYSIS>\n{}\n</ANALYSIS>",
    "{}\n</think>",
    "[THINK]\n{}\n[/THINK]",
    "<|begin_of_thought|>\n{}\n<|end_of_thought|>",
    "<think>\n<analysis>So.</analysis>\n{}\n</think>",
    "<think><think>\n{}\n</think>",
    "<think>No <reasoning> tags.\n{}\n</think>",
    "<thinking>\n{}\n</think>",
]
CUT_OFF = ["<think>\n{}", "<scratchpad>\n{}", "<think>\n<analysis>So.</analysis>\n{}"]


def target(reply):
    try:
        return read_target(reply, ["P1"])
    except UnusableReplyError:
        return None


READERS = {
    "maze": ("Answer: R R D", lambda text: parse_moves(text) == "rrd"),
    "sudoku": (
        "\n".join(" ".join(map(str, row)) for row in SOLVED),
        lambda text: sudoku_grid(text, CLUES, (2, 2)) == SOLVED,
    ),
    "arc": ("1 2 3\n4 5 6", lambda text: arc_grid(text, []) == [[1, 2, 3], [4, 5, 6]]),
    "math": ("Answer: 18", lambda text: any("18" in line.text for line in writing_of(text).lines)),
    "question": ("Answer: kettle", lambda text: "kettle" in plain(text)),
    "grader": ("A kettle.", lambda text: "kettle" in grading_inquiry("What?", "pot", text).words),
    "target": ("Target: P1", lambda text: target(text) == ("P1",)),
    "options": (json.dumps({"distractors": ["a"]}), lambda text: read_distractors(text) == ("a",)),
}


@pytest.mark.parametrize("reader", READERS)
def test_an_answer_counts_only_outside_a_thought(reader):
    answer, finds = READERS[reader]
    for thought in THOUGHTS + CUT_OFF:
        assert not finds(thought.format(answer)), thought
    for thought in THOUGHTS:
        assert finds(f"{thought.format('Let me see.')}\n{answer}"), thought


def test_words_on_both_sides_of_a_thought_are_kept_apart():
    assert without_thoughts("1<think>2</think>3<thought>4", gap="|") == "1|3"
