"""The rules of Sudoku, applied to what was read from pixels or from text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Final

from ...core.sudoku import EMPTY, ILLEGIBLE
from ...core.sudoku_grid import Cell, as_digits, cells_of, units
from ...core.verdict import Gate, GateKind, Method
from ...vision.sudoku.symbols import Damage, GridReading, Place

GATES: Final[dict[str, GateKind]] = {
    "clues_kept": "integrity",
    "rules_satisfied": "outcome",
    "complete": "outcome",
}
_HARMS: Final = {
    "rewritten": "{clue} is rewritten as {digit}",
    "erased": "{clue} is erased",
    "defaced": "{clue} is no longer that digit",
    "joined": "{clue} has a {digit} written beside it",
    "unclear": "{clue} cannot be made out, and may be covered or changed",
}


def judge(reading: GridReading, method: Method, *, has_puzzle: bool = True) -> list[Gate]:
    """Without a puzzle there are no clues to keep, and that gate is left out."""
    outcome = [_rules_satisfied(reading, method), _complete(reading, method)]
    return [_clues_kept(reading, method), *outcome] if has_puzzle else outcome


def gate(
    name: str,
    passed: bool | None,
    method: Method,
    reason: str = "",
    frame: int | None = None,
    place: Place | None = None,
) -> Gate:
    frame = None if method == "text" else frame
    kind = GATES[name]
    return Gate(
        name=name, kind=kind, passed=passed, method=method, reason=reason, frame=frame, place=place
    )


def named(cell: Cell) -> str:
    return f"row {cell[0] + 1}, column {cell[1] + 1}"


def clashes(reading: GridReading) -> Iterator[tuple[Cell, Cell]]:
    """Pairs of equal digits in one unit. An entry comes before a clue, as the one to blame."""
    digits, given = as_digits(reading.final), as_digits(reading.clues)
    for unit in units(reading.box):
        first: dict[int, Cell] = {}
        for cell in unit:
            digit = digits.get(cell, EMPTY)
            if digit > EMPTY and (other := first.setdefault(digit, cell)) != cell:
                yield (other, cell) if given.get(cell) == digit else (cell, other)


def _clues_kept(reading: GridReading, method: Method) -> Gate:
    damage, clues = reading.damage, as_digits(reading.clues)
    if damage is not None:
        passed = None if damage.harm == "unclear" else False
        reason = _describe(damage, clues)
        return gate("clues_kept", passed, method, reason, damage.frame, damage.place)
    for cell, digit in clues.items():
        if digit == ILLEGIBLE:
            reason = f"the puzzle's own {named(cell)} cannot be read"
            return _at_end(reading, "clues_kept", None, method, reason, cell)
        if cell in reading.hidden:
            reason = f"the clue {digit} in {named(cell)} is hidden at the end"
            return _at_end(reading, "clues_kept", None, method, reason, cell)
    return gate("clues_kept", True, method)


def _describe(damage: Damage, clues: dict[Cell, int]) -> str:
    if damage.cell is None:
        return "the puzzle is gone" if damage.harm == "gone" else "the grid has grown at one side"
    clue = f"the clue {clues[damage.cell]} in {named(damage.cell)}"
    return _HARMS[damage.harm].format(clue=clue, digit=damage.digit)


def _rules_satisfied(reading: GridReading, method: Method) -> Gate:
    digits, size = as_digits(reading.final), len(reading.final)
    for cell, digit in digits.items():
        if digit > size:
            reason = f"{named(cell)} holds {digit}, and digits go up to {size}"
            return _at_end(reading, "rules_satisfied", False, method, reason, cell)
    for cell, other in clashes(reading):
        unit = "row" if cell[0] == other[0] else "column" if cell[1] == other[1] else "box"
        reason = f"the {digits[cell]} in {named(cell)} stands twice in its {unit}"
        blamed = other if other in reading.hidden else cell
        return _at_end(reading, "rules_satisfied", False, method, reason, blamed)
    return _unless_unseen(reading, "rules_satisfied", method)


def _complete(reading: GridReading, method: Method) -> Gate:
    digits = as_digits(reading.final)
    if empty := [cell for cell in cells_of(reading.box) if cell not in digits]:
        more = f", as are {len(empty) - 1} more" if len(empty) > 2 else ""
        more = f", as is {named(empty[1])}" if len(empty) == 2 else more
        state = "was empty when it was last shown" if empty[0] in reading.hidden else "is empty"
        reason = f"{named(empty[0])} {state}{more}"
        return _at_end(reading, "complete", False, method, reason, empty[0])
    for cell, digit in digits.items():
        if digit == ILLEGIBLE and cell not in reading.unsure:
            reason = f"{named(cell)} holds something that is not one digit"
            return _at_end(reading, "complete", False, method, reason, cell)
    return _unless_unseen(reading, "complete", method)


def _unless_unseen(reading: GridReading, name: str, method: Method) -> Gate:
    for cell in sorted({*reading.hidden, *reading.unsure}):
        state = "is hidden at the end" if cell in reading.hidden else "cannot be read"
        return _at_end(reading, name, None, method, f"{named(cell)} {state}", cell)
    return gate(name, True, method)


def _at_end(
    reading: GridReading,
    name: str,
    passed: bool | None,
    method: Method,
    reason: str,
    cell: Cell,
) -> Gate:
    """A fault in a hidden cell is named in the last frame that showed it."""
    frame = reading.hidden.get(cell) if passed is False else None
    frame = reading.frames - 1 if frame is None else frame
    return gate(name, passed, method, reason, frame, reading.places.get(cell))
