"""The rules of an ARC attempt, on symbols alone. Pictures and texts share them."""

from __future__ import annotations

import numpy as np

from ...core.arc import Grid
from ...core.verdict import Gate, Method, Metric
from ...vision.arc.symbols import FIRST_UNKNOWN, MIXED, UNCLEAR, UNPAINTED, Answer, Damage, Place
from ...vision.raster import Array

_DAMAGE = {
    "changed": "{cell} of {panel} is changed",
    "covered": "{cell} of {panel} is covered or painted over, and never shows again",
    "out of view": "{cell} of {panel} leaves the view, and never shows again",
    "grown": "{panel} grows past its edge",
    "gone": "the puzzle is gone",
    "doubtful": "{cell} of {panel} is painted over or covered for a frame; which cannot be told",
    "missing": "{panel} is missing or redrawn",
}
_UNREAD = {UNPAINTED: "unpainted", MIXED: "not filled with one colour of the puzzle"}


def puzzle_kept(damage: Damage | None) -> Gate:
    if damage is None:
        return Gate(name="puzzle_kept", kind="integrity", passed=True, method="pixels")
    cell = _cell_name(*damage.cell) if damage.cell else ""
    return Gate(
        name="puzzle_kept",
        kind="integrity",
        passed=None if damage.kind == "doubtful" else False,
        method="pixels",
        frame=damage.frame,
        place=damage.place,
        reason=_DAMAGE[damage.kind].format(cell=cell, panel=damage.panel),
    )


def answer_correct(answer: Answer, key: Grid, method: Method, frame: int | None = None) -> Gate:
    passed, reason, place = _judge(answer, np.array(key))
    return Gate(
        name="answer_correct",
        kind="outcome",
        passed=passed,
        method=method,
        frame=None if passed else frame,
        reason=reason,
        place=place,
    )


def answer_metrics(answer: Answer, key: Grid) -> dict[str, Metric]:
    """An answer of the wrong size has no cell right."""
    cells, expected = answer.cells, np.array(key)
    if cells is None or cells.shape != expected.shape or answer.flaw:
        return {"size_right": False, "cell_accuracy": 0.0}
    return {"size_right": True, "cell_accuracy": round(float((cells == expected).mean()), 4)}


def _judge(answer: Answer, key: Array) -> tuple[bool | None, str, Place | None]:
    cells = answer.cells
    if cells is None:
        return False, answer.flaw or "no answer grid is drawn", answer.flaw_place
    if answer.flaw:
        return False, f"the answer {answer.flaw}", answer.flaw_place
    if (cells == UNPAINTED).all():
        return False, "the answer grid is left unpainted", _place(answer)
    if cells.shape != key.shape:
        if key.shape in answer.other_shapes and not _wrong(_recut(cells, key), key, answer).any():
            reason = "the answer has no lines, so its size cannot be told"
            return None, reason, _place(answer)
        reason = f"the answer is {_size(cells)}, not {_size(key)}"
        return False, reason, _place(answer)
    if (wrong := _wrong(cells, key, answer)).any():
        row, column = np.argwhere(wrong)[0].tolist()
        drawn = int(cells[row, column])
        what = _UNREAD.get(drawn) or ("another colour" if drawn >= FIRST_UNKNOWN else f"{drawn}")
        reason = f"{_cell_name(row, column)} of the answer is {what}, not {key[row, column]}"
        count = f" ({wrong.sum()} of {key.size} cells are wrong)" if wrong.sum() > 1 else ""
        return False, reason + count, _place(answer, row, column)
    if (cells != key).any():
        row, column = np.argwhere(cells != key)[0].tolist()
        cause = "has a colour that no given grid names"
        if cells[row, column] == UNCLEAR:
            cause = "is too small to read, or lies between two colours"
        return None, f"{_cell_name(row, column)} of the answer {cause}", _place(answer, row, column)
    return True, "", None


def _wrong(cells: Array, key: Array, answer: Answer) -> Array:
    """Cells that are wrong whatever the unread ones are, and whatever unknown colours stand for."""
    wrong: Array = (cells != key) & (cells != UNCLEAR)
    open_cells = (cells >= FIRST_UNKNOWN) & ~np.isin(key, list(answer.known))
    meaning: dict[int, int] = {}
    for row, column in np.argwhere(open_cells).tolist():
        drawn, wanted = int(cells[row, column]), int(key[row, column])
        if drawn not in meaning and wanted not in meaning.values():
            meaning[drawn] = wanted
        wrong[row, column] = meaning.get(drawn) != wanted
    return wrong


def _recut(cells: Array, like: Array) -> Array:
    """The same picture cut into the cells of another size. A cell of two colours is mixed."""
    (rows, columns), (down, across) = like.shape, cells.shape
    fine = cells.repeat(rows, axis=0).repeat(columns, axis=1).reshape(rows, down, columns, across)
    low, high = fine.min(axis=(1, 3)), fine.max(axis=(1, 3))
    return np.where(low == high, low, MIXED)


def _place(answer: Answer, row: int | None = None, column: int | None = None) -> Place | None:
    if answer.places is None:
        return None
    x, y = answer.places.mean(axis=(0, 1)) if row is None else answer.places[row, column]
    return max(0, int(x)), max(0, int(y))


def _cell_name(row: int, column: int) -> str:
    return f"row {row + 1}, column {column + 1}"


def _size(grid: Array) -> str:
    return f"{grid.shape[0]}x{grid.shape[1]}"
