"""The floor plan of one of our own items, drawn from its record, so nothing has to be guessed."""

from __future__ import annotations

import cv2
import numpy as np

from ...core.maze import FLOOR_COLOUR, GOAL_COLOUR, START_COLOUR, WALL_COLOUR, Box, Cell, MazePuzzle
from ...vision.colour import apply_linear
from ...vision.plan.record import Mark, Plan, canvas_scale, window_map
from ...vision.raster import Array, Piece, Rect, as_mask, without


def plan_of(puzzle: MazePuzzle, *, detail: float = 1.0) -> Plan:
    layout = puzzle.layout
    maze = Rect(layout.left, layout.top, *puzzle.block_box(2 * puzzle.rows, 2 * puzzle.columns)[2:])
    window = maze.grown(layout.corridor // 2, Rect(0, 0, layout.width, layout.height))
    scale = canvas_scale(
        corridor=layout.corridor,
        wall=layout.wall,
        mark=layout.marker,
        extent=maze.extent,
        detail=detail,
    )
    size = round(window.size[0] * scale), round(window.size[1] * scale)
    to_picture = window_map(window, size)

    def coverage(axis: int, boxes: list[Box]) -> Array:
        """For each canvas pixel along one axis, the share of it that lies in each box."""
        edges = np.linspace(window[axis], window[axis + 2], size[axis] + 1)[:, None]
        low, high = np.array(boxes)[:, axis], np.array(boxes)[:, axis + 2]
        overlap = np.minimum(edges[1:], high) - np.maximum(edges[:-1], low)
        shares: Array = (np.maximum(overlap, 0) / (edges[1] - edges[0])).astype(np.float32)
        return shares

    def covered_by(box: Box) -> Array:
        shares: Array = coverage(1, [box]) * coverage(0, [box]).T
        return shares

    blocks = np.array([[block == "#" for block in line] for line in puzzle.grid], np.float32)
    rows = coverage(1, [puzzle.block_box(row, 0) for row in range(blocks.shape[0])])
    columns = coverage(0, [puzzle.block_box(0, column) for column in range(blocks.shape[1])])
    walls = apply_linear(apply_linear(rows, blocks.T), columns)
    floor, wall = np.array(FLOOR_COLOUR, np.float64), np.array(WALL_COLOUR, np.float64)
    bare = cv2.merge(
        [cv2.convertScaleAbs(walls, alpha=w - f, beta=f) for f, w in zip(floor, wall, strict=True)]
    )
    picture = bare.copy()

    def draw_mark(cell: Cell, colour: tuple[int, int, int]) -> Mark:
        shares = covered_by(puzzle.marker_box(cell))
        touched, box = Rect.around(as_mask(shares > 0)), Rect.around(as_mask(shares >= 0.5))
        assert touched is not None and box is not None
        picture[touched.at] = np.rint(floor + shares[touched.at][..., None] * (colour - floor))
        mask = as_mask(shares[box.at] >= 0.5)
        footprint = Piece(box, mask, cv2.countNonZero(mask))
        x, y = to_canvas(to_picture, np.array([puzzle.centre(cell)]))[0].tolist()
        left, top, right, bottom = puzzle.marker_box(cell)
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        return Mark(
            footprint,
            to_canvas(to_picture, corners),
            float(shares.sum()),
            (x, y),
            np.array(colour, np.float64),
        )

    marks = [draw_mark(puzzle.start, START_COLOUR), draw_mark(puzzle.goal, GOAL_COLOUR)]
    watched, wall_mask = as_mask(covered_by(maze) >= 0.5), as_mask(walls >= 0.5)
    return Plan(
        picture=picture,
        bare=bare,
        free=without(watched, wall_mask),
        wall=wall_mask,
        watched=watched,
        marks=marks,
        start=0,
        goal=1,
        floor_rgb=floor,
        wall_rgb=wall,
        corridor=layout.corridor * scale,
        wall_width=layout.wall * scale,
        pitch=layout.pitch * scale,
        ruled=False,
        to_picture=to_picture,
        picture_size=(layout.width, layout.height),
    )


def to_canvas(to_picture: Array, points: Array) -> Array:
    """The record measures from pixel edges, and the canvas from pixel centres."""
    mapped: Array = (points - 0.5 - to_picture[:, 2]) / np.diag(to_picture)
    return mapped
