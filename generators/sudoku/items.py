"""Sudoku items: one solution, and a level by the number of clues."""

from __future__ import annotations

from typing import Final, get_args

from ...core.item import Item
from ...core.sudoku import BOXES, SudokuLayout, SudokuPuzzle
from ...core.sudoku_grid import as_rows
from ..aspects import PICTURE_SIZES, Aspect
from ..dice import Dice, digest
from .grids import make_puzzle
from .options import CLUE_COUNTS, STANDARD_SIZES, Level, SudokuOptions
from .prompts import write_prompts

TASK: Final = "sudoku"
MARGIN: Final = 0.06
"""Share of the picture's shorter side, up to the middle of the outer line."""


def make_item(seed: int, index: int, options: SudokuOptions | None = None) -> Item:
    """Consecutive indices cycle through the sizes and the levels together."""
    options = options or SudokuOptions()
    # Leaving defaults out lets a later option be added without changing existing items.
    key = (TASK, options.model_dump(exclude_defaults=True), seed, index)
    dice = Dice(*key)
    sizes = (options.size,) if options.size else STANDARD_SIZES
    levels: tuple[Level, ...] = (options.level,) if options.level else get_args(Level)
    # Two and three have no common factor, so six indices meet every pair.
    size, level = sizes[index % len(sizes)], levels[index % len(levels)]
    clues = make_puzzle(BOXES[size], dice.integer(*CLUE_COUNTS[size][level]), dice)
    puzzle = SudokuPuzzle(
        clues=as_rows(clues, size), box=BOXES[size], layout=_layout(size, options.aspect)
    )
    return Item(
        id=f"{TASK}-{digest(*key)[:12]}",
        task=TASK,
        level=level,
        seed=seed,
        index=index,
        settings={"size": size, "clues": len(clues), "aspect": options.aspect},
        prompts=write_prompts(puzzle),
        puzzle=puzzle.model_dump(mode="json"),
    )


def _layout(size: int, aspect: Aspect) -> SudokuLayout:
    width, height = PICTURE_SIZES[aspect]
    cell = int(min(width, height) * (1 - 2 * MARGIN) / size)
    left, top = (width - size * cell) // 2, (height - size * cell) // 2
    return SudokuLayout(width=width, height=height, left=left, top=top, cell=cell)
