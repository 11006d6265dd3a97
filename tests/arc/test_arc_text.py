"""A text model's answer is the last grid that it states, however that is written."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import framegate
from framegate.core.arc import ArcPair, ArcPuzzle
from framegate.core.arc_files import task_file_text
from framegate.verifiers.arc import verify_text

KEY = [[0, 1, 2], [3, 0, 9]]


def task_for(key):
    pair = ArcPair(input=[[5, 5], [5, 0]], output=key)
    return ArcPuzzle(examples=[pair], test=pair)


RIGHT = [
    "0 1 2\n3 0 9",
    "012\n309\n",
    "0,1,2\n3,0,9",
    "0\t1\t2\n3\t0\t9",
    "0 1 2\n\n3 0 9",
    "Answer: 0 1 2; 3 0 9",
    "**Answer:**\n```\n0 1 2\n3 0 9\n```\nI hope that this helps with all 3 examples.",
    '{"output": [[0, 1, 2], [3, 0, 9]]}',
    "array([[0., 1., 2.],\n       [3., 0., 9.]])",
    "[[0 1 2]\n [3 0 9]]",
    "Row 1: 0 1 2\nRow 2: 3 0 9",
    "| 0 | 1 | 2 |\n|---|---|---|\n| 0 | 1 | 2 |\n| 3 | 0 | 9 |",
    r"$\begin{bmatrix} 0 & 1 & 2 \\ 3 & 0 & 9 \end{bmatrix}$",
    "| |0|1|2|\n|-|-|-|-|\n|0|0|1|2|\n|1|3|0|9|",
    "Answer:\n0 1 2\n3 0 9\n\nThe cells that changed:\n(0, 1)\n(1, 2)",
    "<answer>\n0 1 2\n3 0 9\n</answer>",
    "<think>\nPerhaps\n1 1 1\n2 2 2\n</think>\n0 1 2\n3 0 9",
    "The input is\n5 5\n5 0\nand so the output is\n0 1 2\n3 0 9",
    "[[1, 1], [1, 1]] is wrong.\nFinal answer:\n0 1 2\n3 0 9",
    "\uff10 \uff11 \uff12\n\uff13\u00a0\uff10 \uff19",
]
WRONG = {
    "": "states no grid",
    "I cannot tell.": "states no grid",
    "<think>\nPerhaps\n0 1 2\n3 0 9\n</think>\nI give up.": "states no grid",
    "<think>\nPerhaps\n0 1 2\n3 0 9\n": "states no grid",
    "0 1 2\n3 0 9\nNo, rather:\n0 1 2\n3 0 8": "row 2, column 3 of the answer is 8, not 9",
    "0 1 2\n3 0 9\nWait, row 2 should be 3 0 8.": "takes its last grid back",
    "0 1 2\n3 0": "differ in length",
    "0 1 2\n3 0 19": "no colour from 0 to 9",
    "[[0, 1, 2], [-3, 0, 9]]": "no colour from 0 to 9",
    "0 1 2\n3 0 9\n0 0 0": "is 3x3, not 2x3",
    "0 1 2 3 0 9": "is 1x6, not 2x3",
    "0 3\n1 0\n2 9": "is 3x2, not 2x3",
}


@pytest.mark.parametrize("text", RIGHT)
def test_a_right_grid_passes_in_any_spelling(text):
    verdict = verify_text(text, task_for(KEY))
    assert (verdict.outcome, verdict.reading["answer"]) == ("pass", KEY)
    assert [(gate.name, gate.method) for gate in verdict.gates] == [("answer_correct", "text")]


@pytest.mark.parametrize(("text", "reason"), WRONG.items())
def test_anything_else_fails_with_its_cause(text, reason):
    verdict = verify_text(text, task_for(KEY))
    assert verdict.outcome == "fail"
    assert reason in verdict.reason


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(encoding, newline, tmp_path):
    answer, task = tmp_path / "answer.txt", tmp_path / "task.json"
    answer.write_text("Answer:\n0 1 2 \n3 0 9\n", encoding=encoding, newline=newline)
    task.write_text(task_file_text(task_for(KEY)), encoding=encoding)
    assert framegate.verify(answer, task="arc", answer=task).outcome == "pass"


@given(
    arrays(np.int64, array_shapes(min_dims=2, max_dims=2, max_side=8), elements=st.integers(0, 9)),
    st.sampled_from([" ", ", ", "", None]),
)
def test_any_grid_is_read_back(grid, gap):
    rows = grid.tolist()
    text = json.dumps(rows) if gap is None else "\n".join(gap.join(map(str, r)) for r in rows)
    verdict = verify_text(f"Example 1 has\n5 5\n5 0\n\nAnswer:\n{text}", task_for(rows))
    assert verdict.reading["answer"] == rows


def test_an_input_quoted_after_the_answer_is_no_answer_unless_it_is_called_one():
    task = task_for(KEY)
    quoted = "\n".join(" ".join(map(str, row)) for row in task.test.input)
    assert verify_text(f"0 1 2\n3 0 9\nCompare the input:\n{quoted}", task).outcome == "pass"
    assert verify_text(f"0 1 2\n3 0 9\nFinal answer:\n{quoted}", task).outcome == "fail"


@given(st.text("0123456789[](),;|-*. \n:Answer\u0663\u00b2", max_size=60))
def test_no_text_is_an_error(text):
    assert verify_text(text, task_for([[7] * 30] * 3)).outcome == "fail"
