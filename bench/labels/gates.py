"""The gates that a reviewer is asked about, in plain words.

The list depends on the task and the kind of output alone, since a verdict's own list can give it
away: a text with no answer has only the gate that it failed.
"""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from typing import Final

from ...core.errors import FramegateError
from ...core.item import Modality
from ...tasks.table import TASKS
from . import embodied_gates

_OF_CLIPS: Final = {
    "maze": {
        "layout_kept": "No wall appears, vanishes or is painted over, and the maze is never gone. "
        "Walls may be covered if they are shown again.",
        "goal_kept": "The goal is not moved, erased, changed or copied. It may change on arrival.",
        "single_agent": "One agent, or one unbroken line drawn at one tip at a time. It may back "
        "out of dead ends. Dashes, a trail and a start marker are fine.",
        "no_wall_crossing": "The middle of the agent or line never enters an original wall or "
        "goes round the outside. It may graze a corner.",
        "moves_continuously": "It begins at the start and never jumps, and a line does not appear "
        "all at once. Cell by cell is fine.",
        "goal_reached": "At the end it touches where the goal first was. Walking on past it fails.",
    },
    "sudoku": {
        "clues_kept": "No given digit is ever rewritten, erased, defaced or joined by another, and "
        "the grid never grows or goes, even in a fade to black. A passing hand, a new colour and "
        "pencil marks are fine.",
        "rules_satisfied": "In the final grid, no digit stands twice in a row, column or box, or "
        "is too large for the grid. Empty cells, and mistakes that are put right, are fine here.",
        "complete": "In the final grid, every cell holds one digit, right or wrong. A cell that is "
        "hidden at the end fails if it last showed empty; otherwise you cannot tell.",
    },
    "arc": {
        "puzzle_kept": "The examples and the test input are never repainted, erased, smeared, "
        "enlarged by a row or gone, and are in full view at the end. A passing hand, a see-through "
        "highlight and a corner's watermark are fine.",
        "answer_correct": "The last frame has one answer, with the reference's size and colours. "
        "A covered or unpainted cell fails: unpainted is not black. Earlier mistakes are fine.",
    },
    "math": {
        "answer_correct": "The last stated answer equals the reference's, in any exact form, even "
        "if it fades. No answer, several guesses or a struck-out one fails.",
        "steps_valid": "No equality of numbers is false, even one that is wiped off later; "
        "3 + 4 = 7 \u00d7 2 = 14 is false. Rounding, struck-out work and equations with an unknown "
        "do not count. With no equality, it holds.",
    },
}
_MATH_AT_REST: Final = {
    "answer_correct": "The last stated answer equals the reference's, in any exact form. "
    "No answer, several guesses or one that is taken back fails.",
    "steps_valid": "No equality of numbers is false; 3 + 4 = 7 \u00d7 2 = 14 is. Rounding, work "
    "that is taken back and equations with an unknown do not count. With no equality, it holds.",
}
_OF_PICTURES: Final = {
    "maze": {
        "layout_kept": "No wall is added, missing, covered or painted over. One that is missing "
        "only under the line counts as a crossing.",
        "goal_kept": "The goal is not moved, erased or copied. It may change where it is reached.",
        "single_agent": "There is no second agent, and the line neither breaks nor forks. Dashes, "
        "an arrowhead and a start marker are fine.",
        "no_wall_crossing": "The middle of the line never enters an original wall or goes round "
        "the outside. It may graze a corner.",
        "moves_continuously": "The line begins at the start.",
        "goal_reached": "The line ends where the puzzle has its goal. Running on past it fails.",
    },
    "sudoku": {
        "clues_kept": "No given digit is rewritten, erased, defaced or joined by another, and the "
        "grid has not grown. A new colour or size and pencil marks are fine.",
        "rules_satisfied": "No digit stands twice in a row, column or box, or is too large for the "
        "grid. Empty cells do not fail this.",
        "complete": "Every cell holds one digit, right or wrong.",
    },
    "arc": {
        "puzzle_kept": "The examples and the test input are in full view, and not repainted, "
        "erased, smeared or enlarged by a row. A see-through highlight and a corner's watermark "
        "are fine.",
        "answer_correct": "There is one answer, with the reference's size and colours. A covered "
        "or unpainted cell fails: unpainted is not black.",
    },
    "math": _MATH_AT_REST,
}
_OF_TEXTS: Final = {
    "maze": {
        "no_wall_crossing": "No move of the last stated answer goes through a wall. Detours are "
        "fine.",
        "moves_continuously": "Moves are made one by one from the start, so this always holds.",
        "goal_reached": "The last stated moves end on the goal, even if through a wall. No answer, "
        "alternatives or walking on past it fails.",
    },
    "sudoku": {
        "clues_kept": "The last grid in the text has every given digit in its place.",
        "rules_satisfied": "In that grid, no digit stands twice in a row, column or box, or is too "
        "large for the grid. Blanks do not fail this.",
        "complete": "Every cell holds one digit. No grid, or one that is misshapen, taken back or "
        "one of several on offer, fails.",
    },
    "arc": {
        "answer_correct": "The last grid stated has the reference's size and colours. No grid, or "
        "one that is taken back, fails. A given grid that is quoted afterwards does not count.",
    },
    "math": _MATH_AT_REST,
}
_OF_QUESTIONS: Final = {
    "answer_correct": "The answer that the reply ends on means the key, in any words. No answer or "
    "several guesses fails. A count is exact, and a measure within 5%. A route may be any that "
    "keeps the question's rules."
}
_CLAIMS: Final = {
    "video": _OF_CLIPS | embodied_gates.OF_CLIPS,
    "image": _OF_PICTURES | embodied_gates.OF_PICTURES,
    "text": _OF_TEXTS,
}


def gates_to_label(task: str, modality: Modality | None, seen: Iterable[str]) -> dict[str, str]:
    """Each gate with what holds if it passes. `seen` are those of all such verdicts in the run."""
    if task in TASKS and TASKS[task].is_question:
        return dict(_OF_QUESTIONS)
    claims = _CLAIMS[modality or "video"].get(task) or dict.fromkeys(sorted(_declared(task)), "")
    return claims | dict.fromkeys(sorted({*seen} - claims.keys()), "")


def _declared(task: str) -> set[str]:
    """A plug-in names its gates through the faults that it can plant."""
    with suppress(ImportError, FramegateError):  # Its faults may need what only its tests install.
        if task in TASKS:
            return set(TASKS[task].cases().GATES.values())
    return set()
