"""What each kind of model is asked. Every rule that a gate checks is stated."""

from __future__ import annotations

from ...core.arc import ArcPuzzle, Grid
from ...core.item import Modality
from .options import AnswerSize

_PUZZLE = (
    "The picture shows pairs of coloured grids. In each example, one and the same rule turns the "
    "grid before the arrow into the grid after it. Work out the rule and apply it to the grid "
    "labelled Test."
)
_PLACES: dict[AnswerSize, str] = {
    "shown": "Paint the result into the white grid that the test's arrow points to, and keep that "
    "grid's rows and columns as they are.",
    "hidden": "Draw the result as one grid of square cells, with thin lines between them, inside "
    "the empty frame that the test's arrow points to. Its number of rows and columns is yours to "
    "work out, and it need not fill the frame.",
}
_PAINT = "Give each of its cells one flat colour, the black ones too: a white cell is unfinished."
_VIDEO = (
    "Paint step by step, and show the finished grid until the end. The examples and the test's "
    "first grid stay exactly as they are in every frame. The camera does not move and there are no "
    "cuts."
)
_IMAGE = "Leave the examples and the test's first grid exactly as they are, and add nothing else."
_TEXT = """\
Each grid below is written one row to a line, and each digit from 0 to 9 is a colour. In each \
example, one and the same rule turns the input into the output.

{examples}

Test input:
{test}

Work out the rule and apply it to the test input.{size} End your reply with a line that says \
"Answer:", followed by the output grid, written in the same way."""


def grid_as_text(grid: Grid) -> str:
    return "\n".join(" ".join(map(str, row)) for row in grid)


def write_prompts(puzzle: ArcPuzzle, answer_size: AnswerSize) -> dict[Modality, str]:
    examples = "\n\n".join(
        f"Example {number} {part}:\n{grid_as_text(grid)}"
        for number, pair in enumerate(puzzle.examples, 1)
        for part, grid in (("input", pair.input), ("output", pair.output))
    )
    answer = puzzle.test.output
    size = f" The output is {len(answer)} by {len(answer[0])} cells (rows by columns)."
    task = f"{_PUZZLE} {_PLACES[answer_size]} {_PAINT}"
    text = _TEXT.format(
        examples=examples,
        test=grid_as_text(puzzle.test.input),
        size=size if answer_size == "shown" else "",
    )
    return {"video": f"{task} {_VIDEO}", "image": f"{task} {_IMAGE}", "text": text}
