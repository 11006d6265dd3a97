"""A maze as it is drawn, whatever the shape of its cells: all that an attempt needs to know."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import NDArray

from ...core.item import Item
from ...core.maze import FLOOR_COLOUR, GOAL_COLOUR, START_COLOUR, WALL_COLOUR, Cell
from ...core.media.frame import Pixels
from ..ways import resample
from .graphs import link, routes_from
from .paths import Points
from .plans import Edge, Plan, edge, square_plan
from .solutions import open_links, puzzle_of
from .sprites import Colour, Sprite


@dataclass(frozen=True, eq=False)
class Surface:
    """What the floor or the walls look like."""

    colour: Colour
    picture: Pixels
    """A whole page of it, with any texture, grid lines and labels."""

    @classmethod
    def plain(cls, colour: Colour, size: tuple[int, int]) -> Surface:
        return cls(colour, np.tile(np.full((1, size[0], 3), colour, np.uint8), (size[1], 1, 1)))


@dataclass(frozen=True, eq=False)
class Drawing:
    style: str
    plan: Plan
    passages: frozenset[Edge]
    start: int
    goal: int
    start_sprite: Sprite
    goal_sprite: Sprite
    floor: Surface
    wall: Surface

    @cached_property
    def walls(self) -> list[Edge]:
        """The pairs of neighbours with a wall between them."""
        return [pair for pair in self.plan.ways if pair not in self.passages]

    @cached_property
    def links(self) -> dict[int, list[int]]:
        return link(range(len(self.plan.nodes)), sorted(self.passages))

    @cached_property
    def route(self) -> list[int]:
        """The solution with the fewest moves."""
        return routes_from(self.links, self.start)[self.goal]

    @cached_property
    def free(self) -> NDArray[np.bool_]:
        return self.plan.floor(self.passages) > 127

    @cached_property
    def background(self) -> Pixels:
        """The maze without its markers. Shared between frames, so never drawn on."""
        return self.paint(self.passages)

    def paint(self, passages: frozenset[Edge]) -> Pixels:
        """The background as it would be with other passages open."""
        weight = self.plan.floor(passages).astype(np.float32) / 255
        page = cv2.blendLinear(self.floor.picture, self.wall.picture, weight, 1 - weight)
        return np.asarray(page)

    def picture(self) -> Pixels:
        """The puzzle as a model would be given it."""
        page = self.background.copy()
        self.goal_sprite.stamp(page, self.plan.nodes[self.goal])
        self.start_sprite.stamp(page, self.plan.nodes[self.start])
        return page

    def way(self, one: int, other: int) -> Points:
        """The centre line from one node to its neighbour."""
        line = self.plan.ways[edge(one, other)]
        return line if one < other else line[::-1]

    def clearance(self, path: Points) -> float:
        """How near the path comes to a wall, in pixels; 0 if it enters one."""
        x, y = resample(path, 0.5).astype(int).T
        return float(self._room[y, x].min())

    @cached_property
    def _room(self) -> NDArray[np.float32]:
        return np.asarray(cv2.distanceTransform(self.free.astype(np.uint8), cv2.DIST_L2, 5))


def drawing_of(item: Item) -> Drawing:
    """One of our own items. Its `picture()` is `draw_puzzle(item)`, pixel for pixel."""
    puzzle = puzzle_of(item)
    plan = square_plan(puzzle.rows, puzzle.columns, puzzle.layout)

    def node(cell: Cell) -> int:
        return cell[0] * puzzle.columns + cell[1]

    links = open_links(puzzle)
    return Drawing(
        style="own",
        plan=plan,
        passages=frozenset(edge(node(a), node(b)) for a in links for b in links[a]),
        start=node(puzzle.start),
        goal=node(puzzle.goal),
        start_sprite=Sprite("square", START_COLOUR, puzzle.layout.marker),
        goal_sprite=Sprite("square", GOAL_COLOUR, puzzle.layout.marker),
        floor=Surface.plain(FLOOR_COLOUR, plan.size),
        wall=Surface.plain(WALL_COLOUR, plan.size),
    )
