"""A text model's answers, right and wrong."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final

from ...core.errors import UsageError
from ...core.item import Item
from ..dice import Dice
from .attempts import REACHED, WALLS
from .drawing import drawing_of
from .solutions import answer_line, puzzle_of
from .stage import Stage

TEXT_ATTEMPTS: Final[dict[str, str | None]] = {
    "direct": None,
    "detour": None,
    "corrects_itself": None,
    "through_wall": WALLS,
    "leaves_maze": WALLS,
    "stops_short": REACHED,
    "turns_back": REACHED,
    "spoils_its_answer": REACHED,
    "no_answer": REACHED,
}
"""Each answer's name, and the gate that it must fail."""


@dataclass(frozen=True)
class TextAttempt:
    name: str
    text: str
    gate: str | None


def text_attempt(item: Item, name: str, seed: int = 0) -> TextAttempt:
    """Raises `MisfitError` if the maze has no room for that answer."""
    if name not in TEXT_ATTEMPTS:
        raise UsageError(f"no maze answer {name!r}; choose from {', '.join(TEXT_ATTEMPTS)}")
    stage = Stage(drawing_of(item), "agent", Dice("maze answer", name, seed))
    puzzle, route = puzzle_of(item), stage.route

    def line(nodes: list[int]) -> str:
        return answer_line([divmod(node, puzzle.columns) for node in nodes])

    match name:
        case "direct":
            text = line(route)
        case "detour":
            place, way = stage.pick(stage.branches(1), "side way")
            text = line(route[:place] + way + way[-2::-1] + route[place + 1 :])
        case "corrects_itself":
            text = f"{line(route[:-1])}\nWait, that is one move short.\n{line(route)}"
        case "through_wall":
            before, after = stage.shortcut(3)
            text = line(before + after)
        case "leaves_maze":
            row, column = puzzle.start
            above = [(r, column) for r in (*range(row, -1, -1), *range(-1, row))]
            text = answer_line(above + [divmod(node, puzzle.columns) for node in route])
        case "stops_short":
            text = line(route[:-1])
        case "turns_back":
            text = line([*route, route[-2]])
        case "spoils_its_answer":
            text = f"{line(route)}\nNo, that is one move too many.\n{line(route[:-1])}"
        case _:
            text = "I could not find a way through this maze."
    return TextAttempt(name, text + "\n", TEXT_ATTEMPTS[name])
