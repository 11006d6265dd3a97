"""Text answers go through the same rules as pixels."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sudoku_sketch import SOLVED, Sketch, rows

import framegate
from framegate.core.sudoku import SudokuPuzzle
from framegate.verifiers.sudoku import verify_text

GRID = Sketch()
PUZZLE = SudokuPuzzle(clues=rows(GRID.clues, 4), box=(2, 2))
RIGHT = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1"
WRONG = "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 2"


def each(template):
    return "\n".join(template.format(*row, n=n) for n, row in enumerate(SOLVED[4], 1))


SPELLINGS = {
    "spaces": RIGHT,
    "packed": each("{}{}{}{}"),
    "one line": "Answer: 1234341221434321.",
    "slashes": "The grid: 1234/3412/2143/4321",
    "commas": each("{}, {}, {}, {}"),
    "lists": "Solution: [[1,2,3,4],[3,4,1,2],[2,1,4,3],[4,3,2,1]]",
    "json": '```json\n{"grid": [\n' + each("  [{}, {}, {}, {}],") + "\n]}\n```",
    "indented json": json.dumps({"grid": rows(GRID.solution, 4), "sure": 0.95}, indent=2),
    "numpy": repr(np.array(rows(GRID.solution, 4))),
    "labelled lists": each("Row {n}: [{}, {}, {}, {}]"),
    "puzzle quoted after": f"{RIGHT}\n\nThe puzzle was:\n{rows(GRID.clues, 4)}",
    "checked after": f"{RIGHT}\nThe first column is\n1 3 2 4\nas it should be.",
    "after a thought": f"<think>{WRONG}\nThat is wrong.</think>{RIGHT}",
    "fenced": f"```text\n{RIGHT}\n```\nEach row has 1 to 4.",
    "labelled rows": each("**Row {n}:** {} {} {} {}"),
    "numbered rows": each("{n}. {} {} {} {}"),
    "bullets": each("- {} {} {} {}"),
    "table": "| C1 | C2 | C3 | C4 |\n|---|---|---|---|\n" + each("| **{}** | {} | {} | {} |"),
    "table with labels": "|  | 1 | 2 | 3 | 4 |\n|-|-|-|-|-|\n"
    + each("| {n} | {} | {} | {} | {} |"),
    "boxes": "1 2 | 3 4\n3 4 | 1 2\n----+----\n2 1 | 4 3\n\n4 3 | 2 1",
    "latex": "\\[\\begin{array}{|cc|cc|}\\hline\n" + each("{}&{}&{}&{}\\\\") + "\\end{array}\\]",
    "tagged": f"<answer>{RIGHT}</answer>",
    "wide digits": RIGHT.translate({ord(d): 0xFF10 + int(d) for d in "1234"}),
    "after a wrong try": f"{WRONG}\nThat has two 2s. Again:\n{RIGHT}\nDone.",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_of_the_solution_passes(name):
    verdict = verify_text(SPELLINGS[name], PUZZLE)
    assert (verdict.outcome, verdict.reading["final"]) == ("pass", rows(GRID.solution, 4))


@pytest.mark.parametrize(
    ("text", "gate"),
    [
        (WRONG, "rules_satisfied"),
        (f"{RIGHT}\nNo, rather:\n{WRONG}", "rules_satisfied"),
        (f"{RIGHT}\n\n{WRONG}", "rules_satisfied"),
        (RIGHT[:-1] + ".", "complete"),
        (RIGHT[:-1] + "0", "complete"),
        (RIGHT[:-1] + "11", "complete"),
        (RIGHT[:-8], "complete"),
        (f"{RIGHT}\nNo, rather:\n{WRONG[:-2]}", "complete"),
        (f"<think>\n{RIGHT}\n</think>\nNo luck.", "complete"),
        (f"{RIGHT}\nWait. Row 4 should be 4 3 1 2.", "complete"),
        (f"{RIGHT}\nFor the last row, take\n4 3 1 2", "complete"),
        (f"Either\n{WRONG}\n\nor\n{RIGHT}", "complete"),
        (f"4 3 2 2\n{RIGHT}", "complete"),
        ("I cannot solve it.", "complete"),
        (RIGHT.translate(str.maketrans("12", "21")), "clues_kept"),
    ],
)
def test_a_faulty_text_fails_its_gate(text, gate):
    failed = verify_text(text, PUZZLE).gate(gate)
    assert (failed.passed, failed.method, failed.frame) == (False, "text", None)


@given(row=st.integers(0, 3), column=st.integers(0, 3), digit=st.integers(0, 9))
def test_any_other_digit_in_any_cell_fails(row, column, digit):
    grid = rows(GRID.solution, 4)
    is_same, grid[row][column] = grid[row][column] == digit, digit
    assert verify_text(str(grid), PUZZLE).outcome == ("pass" if is_same else "fail")


@given(st.text("0123456789 \n|.,[]\\:-é²"))
def test_noise_fails_without_an_error(text):
    assert verify_text(text, PUZZLE).outcome == "fail"


def test_a_puzzle_with_no_solution_is_judged_without_one():
    digits = ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4........."
    clues = [[int(d) if d != "." else 0 for d in digits[at : at + 9]] for at in range(0, 81, 9)]
    verdict = verify_text(digits, SudokuPuzzle(clues=clues, box=(3, 3)))
    assert (verdict.outcome, verdict.metrics["blanks_right"]) == ("fail", None)


def test_a_text_is_judged_against_a_picture_of_its_puzzle(tmp_path):
    (answer := tmp_path / "answer.md").write_text(RIGHT, encoding="utf-16")
    assert framegate.verify(answer, task="sudoku", input=GRID.draw()).outcome == "pass"
    with pytest.raises(framegate.UsageError, match="input picture"):
        framegate.verify(answer, task="sudoku")
