"""Reads the puzzle, reads the output, and applies the rules."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from ...core.errors import UsageError
from ...core.media import Frame
from ...core.sudoku import EMPTY, ILLEGIBLE, Rows, SudokuPuzzle
from ...core.sudoku_grid import as_digits, as_rows
from ...core.verdict import PuzzleSource, Verdict
from ...vision.grid import NoGrid
from ...vision.ocr.engines import digit_reader
from ...vision.ocr.interface import DigitReader
from ...vision.sudoku.plate import Plate, plate_of, read_plate
from ...vision.sudoku.reader import read_grid
from ...vision.sudoku.settings import GridSettings
from ...vision.sudoku.symbols import Damage, GridReading
from ...vision.threads import one_thread
from ..opening import Opening
from ..versions import versions_of
from .metrics import measure, reading_of
from .rules import GATES, gate, judge, named
from .text import last_grid

TASK = "sudoku"
SETTINGS = GridSettings()
_NO_GRID = "no grid of 3, 4, 6 or 9 rows is to be found"


def verify_frames(
    frames: Iterable[Frame],
    *,
    puzzle: SudokuPuzzle | None = None,
    picture: Frame | None = None,
    hints: Mapping[str, str] | None = None,
) -> Verdict:
    """Judges a clip or a still against the record, or else the picture, or else its frame 0."""
    reader, output = _reader(hints), Opening(frames)
    still = output.is_still()
    source: PuzzleSource = "item" if puzzle else "input" if picture else "frame0"
    has_puzzle = picture is not None or not still
    used = {**versions(), **reader.versions}
    with one_thread():
        rgb = (picture or output.first).rgb()
        if puzzle and puzzle.layout and picture:
            plate: Plate | NoGrid = plate_of(puzzle, puzzle.layout, rgb)
        else:
            plate = read_plate(rgb, reader)
        if isinstance(plate, NoGrid):
            return _unread(plate, source, output.count(), used)
        if not has_puzzle:
            plate = replace(plate, clues=as_rows({}, plate.lattice.size))
        reading = read_grid(iter(output), plate, reader, SETTINGS, still=still)
    return Verdict.from_gates(
        TASK,
        judge(reading, "ocr", has_puzzle=has_puzzle),
        frames_checked=reading.frames,
        metrics=measure(reading, has_puzzle=has_puzzle),
        reading=reading_of(reading),
        puzzle_source=source,
        versions=used,
    )


def verify_text(answer: str, puzzle: SudokuPuzzle) -> Verdict:
    final = last_grid(answer, puzzle.clues, puzzle.box)
    reading = GridReading(puzzle.clues, puzzle.clues, puzzle.box, frames=0)
    if isinstance(final, str):
        gates = [gate("complete", False, "text", final)]
    else:
        reading = replace(reading, final=final)
        gates = judge(replace(reading, damage=_changed_clue(puzzle.clues, final)), "text")
    return Verdict.from_gates(
        TASK,
        gates,
        frames_checked=0,
        metrics=measure(reading),
        reading=reading_of(reading),
        versions=versions(),
    )


def puzzle_in(picture: Frame, hints: Mapping[str, str]) -> SudokuPuzzle:
    with one_thread():
        plate = read_plate(picture.rgb(), _reader(hints))
    if isinstance(plate, NoGrid):
        raise UsageError(f"in the input picture, {_NO_GRID}")
    for cell, digit in as_digits(plate.clues).items():
        if digit == ILLEGIBLE or digit > len(plate.clues):
            raise UsageError(f"in the input picture, {named(cell)} cannot be read as a clue")
    return SudokuPuzzle(clues=plate.clues, box=plate.box)


@cache
def versions() -> dict[str, str]:
    return versions_of(
        SETTINGS,
        code=("verifiers/sudoku", "vision", "core"),
        libraries=("av", "cv2", "numpy", "PIL"),
    )


def _reader(hints: Mapping[str, str] | None) -> DigitReader:
    return digit_reader((hints or {}).get("ocr", "embedded"))


def _changed_clue(clues: Rows, final: Rows) -> Damage | None:
    for (row, column), clue in as_digits(clues).items():
        if (digit := final[row][column]) != clue:
            return Damage(
                "erased" if digit == EMPTY else "rewritten", 0, (row, column), digit=digit
            )
    return None


def _unread(cause: NoGrid, source: PuzzleSource, frames: int, used: Mapping[str, str]) -> Verdict:
    if source == "input" and not cause.ruled:
        raise UsageError(f"in the input picture, {_NO_GRID}")
    reason = f"{_NO_GRID} in {'the input picture' if source == 'input' else 'frame 0'}"
    gates = [gate(name, None, "ocr", reason) for name in GATES]
    if not cause.ruled:
        gates[0] = gate("clues_kept", False, "ocr", reason, frame=0)
    return Verdict.from_gates(
        TASK, gates, frames_checked=frames, puzzle_source=source, versions=used
    )
