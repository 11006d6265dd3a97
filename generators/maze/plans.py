"""Floor plans: where a maze's cells lie, and which pixels are floor for any set of passages."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from ...core.maze import Cell, MazeLayout, MazePuzzle
from ...core.media.frame import Pixels
from ..dice import Dice
from .items import square_neighbours
from .paths import Points, draw_path

Edge = tuple[int, int]
"""Two neighbouring nodes, the lower number first."""


def edge(one: int, other: int) -> Edge:
    return min(one, other), max(one, other)


@dataclass(frozen=True, eq=False)
class Plan:
    """A maze's geometry before any passage is carved. Lengths are in pixels."""

    size: tuple[int, int]
    nodes: Points
    ways: dict[Edge, Points]
    """The centre line between each pair of neighbours, whether or not a wall blocks it."""
    corridor: float
    cell: float
    """One step of an agent that moves cell by cell."""
    bounds: tuple[float, float, float, float]
    """(left, top, right, bottom) of the outer wall."""
    floor: Callable[[frozenset[Edge]], Pixels]
    """255 on the floor and 0 in walls, given the open edges."""


def square_plan(
    rows: int,
    columns: int,
    layout: MazeLayout,
    *,
    solid_outside: bool = False,
    doors: tuple[Cell, ...] = (),
) -> Plan:
    """Nodes are numbered row by row. `doors` are grid blocks left open in the outer wall."""
    grid = (("." * (2 * columns + 1)),) * (2 * rows + 1)
    lattice = MazePuzzle(grid=grid, start=(0, 0), goal=(rows - 1, columns - 1), layout=layout)
    neighbours = square_neighbours(rows, columns)
    cells = list(neighbours)
    nodes = np.array([lattice.centre(cell) for cell in cells])
    pairs = [
        (a[0] * columns + a[1], b[0] * columns + b[1])
        for a in cells
        for b in neighbours[a]
        if a < b
    ]
    right, bottom = lattice.block_box(2 * rows, 2 * columns)[2:]

    def floor(passages: frozenset[Edge]) -> Pixels:
        mask = np.full((layout.height, layout.width), 0 if solid_outside else 255, np.uint8)
        mask[layout.top : bottom, layout.left : right] = 0
        joined = [(cell, cell) for cell in cells] + [(cells[a], cells[b]) for a, b in passages]
        for block in [*doors, *((a[0] + b[0] + 1, a[1] + b[1] + 1) for a, b in joined)]:
            x0, y0, x1, y1 = lattice.block_box(*block)
            mask[y0:y1, x0:x1] = 255
        return mask

    return Plan(
        size=(layout.width, layout.height),
        nodes=nodes,
        ways={pair: nodes[list(pair)] for pair in pairs},
        corridor=layout.corridor,
        # Where walls are as thick as corridors, a viewer counts each block as a cell.
        cell=layout.corridor if layout.wall == layout.corridor else layout.pitch,
        bounds=(layout.left, layout.top, right, bottom),
        floor=floor,
    )


def hexagon_plan(radius: int, side: float, wall: int, *, solid_outside: bool) -> Plan:
    """A hexagon of hexagons, `radius` cells from the middle to the edge."""
    pitch = side * math.sqrt(3)
    extent = np.array([1.5 * radius * side + side, (radius + 0.5) * pitch]) + wall
    size, middle = _page(extent, side)
    axial = [(q, r) for q, r in product(range(-radius, radius + 1), repeat=2)]
    axial = [(q, r) for q, r in axial if abs(q + r) <= radius]
    nodes = middle + np.array([(1.5 * side * q, pitch * (r + q / 2)) for q, r in axial])
    corners = _arc(np.zeros(2), side, 0, 2 * math.pi, 7)
    ways: dict[Edge, Points] = {}
    sides: list[tuple[Edge | None, Points]] = []
    for node, (q, r) in enumerate(axial):
        for corner, (dq, dr) in enumerate([(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)]):
            beyond = (q + dq, r + dr)
            pair = edge(node, axial.index(beyond)) if beyond in axial else None
            sides.append((pair, nodes[node] + corners[corner : corner + 2]))
            if pair:
                ways[pair] = nodes[list(pair)]

    def floor(passages: frozenset[Edge]) -> Pixels:
        mask = np.full(size[::-1], 0 if solid_outside else 255, np.uint8)
        for centre in nodes:
            cv2.fillPoly(mask, [np.rint(centre + corners - 0.5).astype(np.int32)], (255,))
        for pair, line in sides:
            if pair not in passages:
                draw_path(mask, line, (0,), wall)
        return mask

    return Plan(size, nodes, ways, side - wall, pitch, _bounds(middle, extent), floor)


def ring_plan(rings: int, pitch: float, wall: int, *, solid_outside: bool) -> Plan:
    """Up to five rings round a central room, joined by doors where their cells line up."""
    counts = (4, 8, 16, 16, 16)[:rings]
    room = 0.85 * pitch
    outer = room + rings * pitch
    extent = np.full(2, outer + wall)
    size, middle = _page(extent, 0.7 * pitch)
    places = [(ring, k / count) for ring, count in enumerate(counts) for k in range(count)]
    number = {place: node for node, place in enumerate(places, start=1)}

    def at(radius: float, turn: float) -> Points:
        return _arc(middle, radius, 2 * math.pi * turn, 0, 1)

    nodes = np.concatenate([[middle], *(at(room + (r + 0.5) * pitch, t) for r, t in places)])
    ways: dict[Edge, Points] = {}
    spokes: dict[Edge, Points] = {}
    doors: list[Edge] = []
    for (ring, turn), node in number.items():
        inner, span = room + ring * pitch, 1 / counts[ring]
        beside = number[ring, (turn + span) % 1]
        arc = _arc(middle, inner + pitch / 2, 2 * math.pi * turn, 2 * math.pi * (turn + span), 9)
        ways[edge(node, beside)] = arc if node < beside else arc[::-1]
        ends = [at(radius, turn + span / 2) for radius in (inner, inner + pitch)]
        spokes[edge(node, beside)] = np.concatenate(ends)
        within = number.get((ring - 1, turn)) if ring else 0
        if within is not None:
            doors.append((within, node))
            ways[within, node] = nodes[[within, node]]

    def floor(passages: frozenset[Edge]) -> Pixels:
        mask = np.full(size[::-1], 0 if solid_outside else 255, np.uint8)
        rim = _arc(middle, outer, 0, 2 * math.pi, 120)
        cv2.fillPoly(mask, [np.rint(rim - 0.5).astype(np.int32)], (255,))
        for ring in range(rings + 1):
            draw_path(mask, _arc(middle, room + ring * pitch, 0, 2 * math.pi, 120), (0,), wall)
        for door in passages.intersection(doors):
            draw_path(mask, ways[door], (255,), pitch - wall - 3)
        for pair, line in spokes.items():
            if pair not in passages:
                draw_path(mask, line, (0,), wall)
        return mask

    return Plan(size, nodes, ways, pitch - wall, pitch, _bounds(middle, extent), floor)


def road_plan(rows: int, columns: int, width: float, dice: Dice) -> Plan:
    """Bent roads between scattered junctions. All that is not road is wall."""
    spacing, scatter, bend = 3.2 * width, 0.55 * width, 0.25 * width
    reach = np.array([columns - 1, rows - 1]) * spacing / 2
    extent = reach + scatter + width
    size, middle = _page(extent, 0.6 * width)

    def nudge(most: float) -> Points:
        return np.array([dice.uniform(-most, most), dice.uniform(-most, most)])

    neighbours = square_neighbours(rows, columns)
    cells = list(neighbours)
    nodes = np.array([middle - reach + np.array(c[::-1]) * spacing + nudge(scatter) for c in cells])
    pairs = [(cells.index(a), cells.index(b)) for a in cells for b in neighbours[a] if a < b]
    ways = {
        (a, b): np.array([nodes[a], (nodes[a] + nodes[b]) / 2 + nudge(bend), nodes[b]])
        for a, b in pairs
    }

    def floor(passages: frozenset[Edge]) -> Pixels:
        mask = np.zeros(size[::-1], np.uint8)
        for pair in sorted(passages):
            draw_path(mask, ways[pair], (255,), width)
        return mask

    return Plan(size, nodes, ways, width, 1.2 * width, _bounds(middle, extent), floor)


def _arc(centre: Points, radius: float, first: float, last: float, count: int) -> Points:
    angles = np.linspace(first, last, count)
    return np.asarray(centre + radius * np.column_stack([np.cos(angles), np.sin(angles)]))


def _page(extent: Points, margin: float) -> tuple[tuple[int, int], Points]:
    """An even picture size, as codecs want, and its middle."""
    middle = np.ceil(extent + margin)
    return (2 * int(middle[0]), 2 * int(middle[1])), middle


def _bounds(middle: Points, extent: Points) -> tuple[float, float, float, float]:
    left, top, right, bottom = np.concatenate([middle - extent, middle + extent]).tolist()
    return left, top, right, bottom
