"""Maze items, their pictures and their reference solutions."""

import random
import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError
from scipy import ndimage

from framegate.core.maze import GOAL_COLOUR, START_COLOUR, TRAIL_COLOUR, MazePuzzle
from framegate.generators.dice import Dice
from framegate.generators.maze import (
    TEXT_ATTEMPTS,
    MazeOptions,
    draw_puzzle,
    drawing_of,
    make_item,
    solution_frames,
    solution_picture,
    solution_text,
    text_attempt,
)
from framegate.generators.maze.graphs import carve_wilson
from framegate.generators.maze.items import square_neighbours

STEPS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def count_solutions(puzzle):
    """By brute force on the grid's characters, with none of the generator's own code."""
    goal = tuple(2 * n + 1 for n in puzzle.goal)
    stack, found = [(tuple(2 * n + 1 for n in puzzle.start),)], 0
    while stack:
        path = stack.pop()
        found += path[-1] == goal
        for down, across in STEPS.values():
            row, column = path[-1][0] + down, path[-1][1] + across
            if puzzle.grid[row][column] == "." and (row, column) not in path:
                stack.append((*path, (row, column)))
    return found


def broken_gate(puzzle, text):
    answers = re.findall(r"^Answer: (.*)$", text, re.MULTILINE)
    row, column = puzzle.start
    for move in answers[-1].split() if answers else []:
        down, across = STEPS[move]
        if puzzle.grid[2 * row + 1 + down][2 * column + 1 + across] == "#":
            return "no_wall_crossing"
        row, column = row + down, column + across
    return None if (row, column) == puzzle.goal else "goal_reached"


@settings(derandomize=True, deadline=None, max_examples=80, database=None)
@given(st.integers(), st.integers(0, 10**6), st.none() | st.integers(3, 16))
def test_every_maze_has_exactly_one_solution(seed, index, size):
    item = make_item(seed, index, MazeOptions(size=size))
    puzzle = MazePuzzle.model_validate(item.puzzle)
    assert count_solutions(puzzle) == 1
    assert ndimage.label(np.array([list(line) for line in puzzle.grid]) == ".")[1] == 1
    assert broken_gate(puzzle, solution_text(item)) is None
    assert len(solution_text(item).split()) - 1 >= puzzle.rows


def test_an_item_depends_only_on_its_options_seed_and_index():
    state = random.getstate()
    item = make_item(0, 0, MazeOptions())
    assert random.getstate() == state
    assert item.id == "maze-1278f18d6133"
    assert solution_text(item) == "Answer: U U L L U U L D D D L D"
    assert item == make_item(0, 0, MazeOptions(aspect="16:9"))
    others = [make_item(0, 1), make_item(1, 0), make_item(0, 0, MazeOptions(level="easy"))]
    assert len({other.id for other in [item, *others]}) == 4


def test_240_items_are_spread_evenly():
    items = [make_item(3, index) for index in range(240)]
    kinds = Counter((i.level, i.settings["algorithm"], i.settings["placement"]) for i in items)
    assert len(kinds) == 24
    assert set(kinds.values()) == {10}
    assert [item.level for item in items[:3]] == ["easy", "medium", "hard"]
    for level, sizes in (("easy", {3, 4, 5}), ("medium", {6, 7, 8, 9}), ("hard", {10, 11, 12, 13})):
        assert {item.settings["size"] for item in items if item.level == level} == sizes
    for item in items:
        for end, kind in zip(("start", "goal"), item.settings["placement"].split("-"), strict=True):
            assert kind == "random" or set(item.puzzle[end]) <= {0, item.settings["size"] - 1}


def test_wilson_draws_every_tree_equally_often():
    neighbours, dice = square_neighbours(2, 3), Dice("trees")
    trees = Counter(frozenset(map(frozenset, carve_wilson(neighbours, dice))) for _ in range(3000))
    assert len(trees) == 15
    assert all(150 < count < 250 for count in trees.values())


@pytest.mark.parametrize(
    ("aspect", "shape"), [("1:1", (720, 720)), ("16:9", (720, 1280)), ("9:16", (1280, 720))]
)
@pytest.mark.parametrize("size", [3, 8, 13, 25])
def test_the_picture_is_the_record_inside_a_margin(aspect, shape, size):
    item = make_item(1, size, MazeOptions(size=size, aspect=aspect))
    puzzle, picture = MazePuzzle.model_validate(item.puzzle), draw_puzzle(item)
    expected = np.full((*shape, 3), 255, np.uint8)
    boxes = [(box, 0) for box in puzzle.wall_boxes()]
    boxes += [(puzzle.marker_box(puzzle.start), START_COLOUR)]
    boxes += [(puzzle.marker_box(puzzle.goal), GOAL_COLOUR)]
    for (left, top, right, bottom), colour in boxes:
        expected[top:bottom, left:right] = colour
        assert min(left, shape[1] - right) >= 0.05 * shape[1]
        assert min(top, shape[0] - bottom) >= 0.05 * shape[0]
    assert np.array_equal(picture, expected)
    assert np.array_equal(drawing_of(item).picture(), expected)


@pytest.mark.parametrize(("index", "frame_count"), [(0, 192), (2, 216)])
def test_the_reference_clip_walks_from_the_puzzle_to_the_goal(index, frame_count):
    item = make_item(0, index)
    puzzle, picture = MazePuzzle.model_validate(item.puzzle), draw_puzzle(item)
    walls = picture.max(axis=2) == 0
    corners = []
    for frame in solution_frames(item):
        assert corners or np.array_equal(frame, picture)
        green = frame[..., 1] == START_COLOUR[1]
        assert not (green & walls).any()
        corners.append((green.any(axis=0).argmax(), green.any(axis=1).argmax()))
    assert len(corners) == frame_count
    assert corners[-1] == puzzle.marker_box(puzzle.goal)[:2]
    longest = max(np.hypot(*np.subtract(a, b)) for a, b in pairwise(corners))
    assert longest <= 0.4 * puzzle.layout.corridor


def test_the_reference_picture_joins_the_markers_over_floor_only():
    item = make_item(0, 1)
    before, after = draw_puzzle(item), solution_picture(item)
    drawn = (before != after).any(axis=2)
    assert (before[drawn] == 255).all()
    assert (after[drawn] == TRAIL_COLOUR).all()
    assert ndimage.label(np.ptp(after, axis=2) > 0)[1] == 1


def test_the_text_prompt_holds_the_maze():
    item = make_item(0, 0)
    unmarked = item.prompts["text"].replace("S", ".").replace("G", ".")
    assert "\n".join(item.puzzle["grid"]) in unmarked
    assert "Answer: " in item.prompts["text"]


@pytest.mark.parametrize("name", TEXT_ATTEMPTS)
def test_a_text_attempt_breaks_the_gate_it_names(name):
    for index in (1, 4, 5):
        item = make_item(0, index)
        answer = text_attempt(item, name)
        assert broken_gate(MazePuzzle.model_validate(item.puzzle), answer.text) == answer.gate


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"size": 2}, "greater than or equal to 3"),
        ({"level": "easy", "size": 12}, "size 12 is hard, not easy"),
        ({"algorithm": "prim"}, "'dfs' or 'wilson'"),
        ({"colour": "red"}, "Extra inputs"),
    ],
)
def test_bad_options_say_why(options, message):
    with pytest.raises(ValidationError, match=message):
        MazeOptions(**options)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"grid": []}, "needs rows"),
        ({"grid": ["###", "#."]}, "one length"),
        ({"grid": ["####"] * 3}, "odd number"),
        ({"grid": ["###", "#x#", "###"]}, "'x'"),
        ({"grid": ["#" * 11] * 11}, "start is in a wall"),
        ({"goal": [9, 0]}, "goal is outside"),
        ({"start": [0, 0], "goal": [0, 0]}, "same cell"),
        ({"layout": {"width": 100}}, "does not fit"),
        ({"layout": {"width": 10**6}}, "pixels a side"),
        ({"layout": {"marker": 500}}, "wider than the corridor"),
        ({"layout": {"wall": 0}}, "greater than 0"),
    ],
)
def test_a_malformed_record_says_why(change, message):
    record = make_item(0, 0).puzzle
    layout = record["layout"] | change.get("layout", {})
    with pytest.raises(ValidationError, match=message):
        MazePuzzle.model_validate(record | change | {"layout": layout})
