"""Maze items: square cells, one solution."""

from __future__ import annotations

from itertools import product
from typing import Final, get_args

from ...core.item import Item
from ...core.maze import Cell, MazeLayout, MazePuzzle
from ..aspects import PICTURE_SIZES, Aspect
from ..dice import Dice, digest
from .graphs import Links, carver, link, routes_from
from .options import LEVEL_SIZES, Algorithm, MazeOptions, Placement, level_of
from .prompts import write_prompts

TASK: Final = "maze"
MARGIN: Final = 0.06
"""Empty share of the picture's shorter side, so that a provider's crop takes no wall."""
WALL_SHARE: Final = 0.25
"""Of the pitch."""
MARKER_SHARE: Final = 0.6
"""Of the corridor."""


def make_item(seed: int, index: int, options: MazeOptions | None = None) -> Item:
    """Consecutive indices cycle through levels, then algorithms, then placements."""
    options = options or MazeOptions()
    # Leaving defaults out lets a later option be added without changing existing items.
    key = (TASK, options.model_dump(exclude_defaults=True), seed, index)
    dice = Dice(*key)
    fixed_level = level_of(options.size) if options.size else options.level
    cycle = list(
        product(
            [options.placement] if options.placement else get_args(Placement),
            [options.algorithm] if options.algorithm else get_args(Algorithm),
            [fixed_level] if fixed_level else list(LEVEL_SIZES),
        )
    )
    placement, algorithm, level = cycle[index % len(cycle)]
    size = options.size or dice.integer(*LEVEL_SIZES[level])
    passages, route = _carve(size, algorithm, placement, dice)
    puzzle = MazePuzzle(
        grid=_grid(size, passages),
        start=route[0],
        goal=route[-1],
        layout=_layout(size, options.aspect),
    )
    return Item(
        id=f"{TASK}-{digest(*key)[:12]}",
        task=TASK,
        level=level,
        seed=seed,
        index=index,
        settings={
            "size": size,
            "algorithm": algorithm,
            "placement": placement,
            "aspect": options.aspect,
        },
        prompts=write_prompts(puzzle),
        puzzle=puzzle.model_dump(mode="json"),
    )


def square_neighbours(rows: int, columns: int) -> dict[Cell, list[Cell]]:
    cells = list(product(range(rows), range(columns)))
    across = [((row, column - 1), (row, column)) for row, column in cells if column]
    down = [((row - 1, column), (row, column)) for row, column in cells if row]
    return link(cells, across + down)


def _carve(
    size: int, algorithm: str, placement: str, dice: Dice
) -> tuple[list[tuple[Cell, Cell]], list[Cell]]:
    neighbours = square_neighbours(size, size)
    while True:
        passages = carver(algorithm)(neighbours, dice)
        if route := _place(link(neighbours, passages), size, placement, dice):
            return passages, route


def _place(links: Links[Cell], size: int, placement: str, dice: Dice) -> list[Cell] | None:
    """A route of at least `size` moves whose ends are not neighbours, or None for another try."""
    corners = [(row, column) for row in (0, size - 1) for column in (0, size - 1)]
    places = {"corner": corners, "random": list(links)}
    start_kind, goal_kind = placement.split("-")
    start = dice.choice(places[start_kind])
    routes = routes_from(links, start)
    goals = [
        goal
        for goal in places[goal_kind]
        if len(routes[goal]) > size and abs(goal[0] - start[0]) + abs(goal[1] - start[1]) > 1
    ]
    return routes[dice.choice(goals)] if goals else None


def _grid(size: int, passages: list[tuple[Cell, Cell]]) -> tuple[str, ...]:
    blocks = [["#"] * (2 * size + 1) for _ in range(2 * size + 1)]
    for one, other in passages:
        for a, b in ((one, one), (one, other), (other, other)):
            blocks[a[0] + b[0] + 1][a[1] + b[1] + 1] = "."
    return tuple("".join(line) for line in blocks)


def _layout(size: int, aspect: Aspect) -> MazeLayout:
    width, height = PICTURE_SIZES[aspect]
    pitch = int(min(width, height) * (1 - 2 * MARGIN) / (size + WALL_SHARE))
    wall = round(pitch * WALL_SHARE)
    corridor = pitch - wall
    span = size * pitch + wall
    return MazeLayout(
        width=width,
        height=height,
        left=(width - span) // 2,
        top=(height - span) // 2,
        corridor=corridor,
        wall=wall,
        # Equal gaps on both sides centre the marker on whole pixels.
        marker=corridor - 2 * round(corridor * (1 - MARKER_SHARE) / 2),
    )
