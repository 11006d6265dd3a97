"""What each kind of model is asked. Every rule that a gate checks is stated."""

from __future__ import annotations

from ...core.item import Modality
from ...core.maze import MazePuzzle

_VIDEO = (
    "The picture shows a maze from above: black walls, white corridors, a green square and a red "
    "square. Slide the green square along the corridors until it rests on the red square. It moves "
    "without a jump and never crosses a wall. There is only one green square, and it keeps its "
    "size. The walls and the red square stay exactly as they are. The camera does not move and "
    "there are no cuts."
)
_IMAGE = (
    "The picture shows a maze from above: black walls, white corridors, a green square and a red "
    "square. Draw one unbroken blue line along the corridors from the green square to the red "
    "square. The line does not branch and never crosses a wall. Leave the walls and both squares "
    "exactly as they are, and add nothing else."
)
_TEXT = """\
Here is a maze of {rows} by {columns} cells, where # is a wall and . is open. S is the start and \
G is the goal.

{maze}

Counting lines and characters from 1, the cells are where both numbers are even. The character \
between two neighbouring cells tells whether you can step from one to the other, so one move \
covers two characters. S is in cell row {start[0]}, column {start[1]}, and G is in cell row \
{goal[0]}, column {goal[1]}, counted from 1 at the top left.

Walk from S to G without crossing a wall. End your reply with a line that begins with "Answer: " \
and lists your moves, one for each cell entered, from U (up), D (down), L (left) and R (right), \
separated by spaces."""


def maze_as_text(puzzle: MazePuzzle) -> str:
    lines = [list(line) for line in puzzle.grid]
    for (row, column), letter in ((puzzle.start, "S"), (puzzle.goal, "G")):
        lines[2 * row + 1][2 * column + 1] = letter
    return "\n".join("".join(line) for line in lines)


def write_prompts(puzzle: MazePuzzle) -> dict[Modality, str]:
    text = _TEXT.format(
        rows=puzzle.rows,
        columns=puzzle.columns,
        maze=maze_as_text(puzzle),
        start=[number + 1 for number in puzzle.start],
        goal=[number + 1 for number in puzzle.goal],
    )
    return {"video": _VIDEO, "image": _IMAGE, "text": text}
