"""Sudoku items: one solution by an independent count, levels, pictures and references."""

import math
from collections import Counter
from itertools import islice, pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import framegate
from framegate.core.errors import UsageError
from framegate.generators.sudoku import (
    SudokuOptions,
    draw_puzzle,
    make_item,
    solution_frames,
    solution_picture,
    solution_text,
)

SIZES = st.sampled_from([3, 4, 6, 9])
LEVELS = ("easy", "medium", "hard")


def solutions(grid, box):
    """Plain backtracking, which shares nothing with the generator."""

    def allowed(row, column):
        top, left = row - row % box[0], column - column % box[1]
        seen = {*grid[row], *(line[column] for line in grid)}
        seen.update(d for line in grid[top : top + box[0]] for d in line[left : left + box[1]])
        return set(range(1, len(grid) + 1)) - seen

    blanks = [(r, c) for r, line in enumerate(grid) for c, digit in enumerate(line) if not digit]
    if not blanks:
        yield [list(line) for line in grid]
        return
    row, column = min(blanks, key=lambda cell: len(allowed(*cell)))
    for digit in allowed(row, column):
        grid[row][column] = digit
        yield from solutions(grid, box)
        grid[row][column] = 0


def inked(picture, item):
    at, size = item.puzzle["layout"], item.settings["size"]
    span, cell = at["cell"] * size, at["cell"]
    grid = picture[at["top"] : at["top"] + span, at["left"] : at["left"] + span, 0]
    return grid.reshape(size, cell, size, cell)[:, 8:-8, :, 8:-8].min(axis=(1, 3)) < 128


@pytest.fixture(scope="module")
def standard():
    return list(framegate.generate("sudoku"))


def test_the_count_of_solutions_can_exceed_one():
    assert len(list(solutions([[0] * 4 for _ in range(4)], (2, 2)))) == 288


def test_the_standard_set_has_fifty_of_each_size_and_level(standard):
    counts = Counter((item.settings["size"], item.level) for item in standard)
    assert counts == {(size, level): 50 for size in (4, 9) for level in LEVELS}
    assert len({item.id for item in standard}) == 300
    assert len({str(item.puzzle["clues"]) for item in standard}) == 300


@pytest.mark.parametrize("size", [4, 9])
def test_a_harder_level_always_has_fewer_clues(standard, size):
    items = [item for item in standard if item.settings["size"] == size]
    clues = [[np.count_nonzero(i.puzzle["clues"]) for i in items if i.level == x] for x in LEVELS]
    assert all(min(easier) > max(harder) for easier, harder in pairwise(clues))


@settings(max_examples=80)
@given(st.integers(0, 2**64), SIZES, st.sampled_from(LEVELS))
def test_the_reference_is_the_only_solution(seed, size, level):
    item = make_item(seed, 0, SudokuOptions(size=size, level=level))
    stated = [list(map(int, line.split())) for line in solution_text(item).splitlines()]
    grid = [list(row) for row in item.puzzle["clues"]]
    assert list(islice(solutions(grid, item.puzzle["box"]), 2)) == [stated]
    tall, wide = item.puzzle["box"]
    boxes = np.reshape(stated, (wide, tall, tall, wide)).swapaxes(1, 2).reshape(size, size)
    for units in (stated, np.transpose(stated), boxes):
        assert (np.sort(units) == np.arange(1, size + 1)).all()


def test_items_stay_the_same(standard):
    assert standard[0].id == "sudoku-1b449493c5f1"
    assert standard[0].puzzle["clues"] == [[3, 0, 4, 1], [1, 4, 3, 2], [0, 1, 0, 0], [0, 3, 1, 0]]
    assert make_item(0, 7) == standard[7]
    assert make_item(1, 7).puzzle != standard[7].puzzle


@pytest.mark.parametrize("size", [3, 4, 6, 9])
@pytest.mark.parametrize("aspect", ["16:9", "9:16", "1:1"])
def test_pictures_show_the_clues_within_a_margin(size, aspect):
    item = make_item(0, 1, SudokuOptions(size=size, aspect=aspect))
    picture = draw_puzzle(item)
    assert (inked(picture, item) == (np.array(item.puzzle["clues"]) > 0)).all()
    assert inked(solution_picture(item), item).all()
    y, x = (math.ceil(0.04 * side) for side in picture.shape[:2])
    assert all(r.min() == 255 for r in (picture[:y], picture[-y:], picture[:, :x], picture[:, -x:]))


def test_the_reference_clip_fills_one_cell_at_a_time(standard):
    item = standard[5]
    counts = []
    for frame in solution_frames(item):
        counts.append(inked(frame, item).sum())
    assert (len(counts), counts[0], counts[-1]) == (192, item.settings["clues"], 81)
    assert set(np.diff(counts)) == {0, 1}
    assert (frame == solution_picture(item)).all()


def test_prompts_state_the_rules_of_the_size(standard):
    assert "3 . 4 1\n1 4 3 2\n. 1 . .\n. 3 1 ." in standard[0].prompts["text"]
    for prompt in make_item(0, 0, SudokuOptions(size=6)).prompts.values():
        assert "box of 2 rows by 3 columns" in prompt
    for prompt in make_item(0, 0, SudokuOptions(size=3)).prompts.values():
        assert "Latin square" in prompt and "box" not in prompt


def test_another_size_is_refused():
    with pytest.raises(UsageError, match="3, 4, 6 or 9 cells a side, not 5"):
        framegate.generate("sudoku", size=5)
