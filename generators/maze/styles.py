"""Mazes in other people's drawing styles, for testing a verifier that has no item to go by."""

from __future__ import annotations

import colorsys
import math
from collections.abc import Callable
from dataclasses import replace
from typing import Final

import cv2
import numpy as np

from ...core.errors import UsageError
from ...core.maze import MazeLayout
from ..dice import Dice
from .drawing import Drawing, Surface
from .graphs import carver, link, routes_from
from .plans import Plan, edge, hexagon_plan, ring_plan, road_plan, square_plan
from .sprites import RED, Colour, Shape, Sprite, contrasting

WHITE: Final = (255, 255, 255)
BLACK: Final = (0, 0, 0)
FEWEST_MOVES: Final = 5
LONGEST_ROUTE: Final = 32
"""Corridor widths. Longer walks make longer clips and test nothing new."""
_START_SHAPES: Final[tuple[Shape, ...]] = ("disc", "disc", "square", "star", "robot")
_GOAL_SHAPES: Final[tuple[Shape, ...]] = ("disc", "square", "star", "flag", "target")


def _maze(
    plan: Plan,
    dice: Dice,
    floor: Colour,
    wall: Colour,
    *,
    loops: int = 0,
    ends: tuple[int, int] | None = None,
) -> Drawing:
    """Carve a plan, and choose its start, its goal and their markers."""
    nodes = range(len(plan.nodes))
    move = float(np.mean([math.dist(way[0], way[-1]) for way in plan.ways.values()]))
    most_moves = LONGEST_ROUTE * plan.corridor / move
    while True:
        tree = carver(dice.choice(["dfs", "wilson"]))(link(nodes, plan.ways), dice)
        passages = {edge(*pair) for pair in tree}
        passages.update(dice.shuffled(pair for pair in plan.ways if pair not in passages)[:loops])
        start, goal = ends or (dice.choice(nodes), dice.choice(nodes))
        moves = len(routes_from(link(nodes, sorted(passages)), start)[goal]) - 1
        if FEWEST_MOVES <= moves <= most_moves and edge(start, goal) not in plan.ways:
            break
    size = round(plan.corridor * dice.uniform(0.55, 0.8))
    start_colour = contrasting(dice, [floor, wall])
    goal_colour = contrasting(dice, [floor, wall, start_colour])
    return Drawing(
        style="",
        plan=plan,
        passages=frozenset(passages),
        start=start,
        goal=goal,
        start_sprite=Sprite(dice.choice(_START_SHAPES), start_colour, size),
        goal_sprite=Sprite(dice.choice(_GOAL_SHAPES), goal_colour, size),
        floor=Surface.plain(floor, plan.size),
        wall=Surface.plain(wall, plan.size),
    )


def _lattice(
    dice: Dice, wall_share: float, *, margin: float = 0.8, most: int = 9
) -> tuple[int, int, MazeLayout]:
    """Rows, columns and layout of a square maze. Shares and margin are of the corridor."""
    rows = dice.integer(4, most)
    columns = dice.choice([rows, rows, dice.integer(4, most)])
    span = dice.uniform(300, 400)
    corridor = 2 * max(12, round(span / max(rows, columns) / (1 + wall_share) / 2))
    wall = max(2, round(corridor * wall_share))
    edge_gap = round(corridor * margin)
    width, height = (count * (corridor + wall) + wall + 2 * edge_gap for count in (columns, rows))
    layout = MazeLayout(
        width=width + width % 2,
        height=height + height % 2,
        left=edge_gap,
        top=edge_gap,
        corridor=corridor,
        wall=wall,
        marker=corridor,
    )
    return rows, columns, layout


def _tint(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * c) for c in colorsys.hsv_to_rgb(hue % 1, saturation, value))
    return red, green, blue


def _thin(dice: Dice) -> Drawing:
    """A plotting library's figure: thin walls, a faint grid and labelled axes."""
    rows, columns, layout = _lattice(dice, dice.uniform(0.06, 0.14), margin=1.1)
    drawing = _maze(square_plan(rows, columns, layout), dice, WHITE, BLACK)
    page = drawing.floor.picture
    left, top, right, bottom = map(int, drawing.plan.bounds)
    if dice.chance(0.75):
        grey = dice.integer(215, 240)
        page[top:bottom, left + layout.wall // 2 : right : layout.pitch] = grey
        page[top + layout.wall // 2 : bottom : layout.pitch, left:right] = grey
    if dice.chance(0.75):
        nodes = drawing.plan.nodes.astype(int).tolist()
        labels = [(str(n), (x - 3, bottom + 12)) for n, (x, _) in enumerate(nodes[:columns])]
        labels += [(str(n), (left - 12, y + 4)) for n, (_, y) in enumerate(nodes[::columns])]
        for text, place in [*labels, ("col", ((left + right) // 2 - 8, bottom + 23))]:
            cv2.putText(page, text, place, cv2.FONT_HERSHEY_SIMPLEX, 0.33, BLACK, 1, cv2.LINE_AA)
    return drawing


def _blue_blocks(dice: Dice) -> Drawing:
    """A tile game: light-blue blocks to the picture's edge, ruled with grey lines."""
    rows, columns, layout = _lattice(dice, 1, margin=0, most=7)
    drawing = _maze(square_plan(rows, columns, layout), dice, WHITE, (170, 213, 230))
    side = layout.corridor
    for page in (drawing.floor.picture, drawing.wall.picture):
        page[side::side] = page[:, side::side] = (150, 160, 170)
    start, goal = drawing.start_sprite.colour, drawing.goal_sprite.colour
    return replace(
        drawing,
        start_sprite=Sprite("disc", start, round(0.72 * side)),
        goal_sprite=Sprite("square", goal, side),
    )


def _black_blocks(dice: Dice) -> Drawing:
    """Walls that merge with the padding, and often markers as wide as the corridor."""
    rows, columns, layout = _lattice(dice, 1, margin=dice.uniform(0, 1), most=7)
    drawing = _maze(square_plan(rows, columns, layout, solid_outside=True), dice, WHITE, BLACK)
    if dice.chance(0.4):
        return drawing
    return replace(
        drawing,
        start_sprite=Sprite("square", drawing.start_sprite.colour, layout.corridor),
        goal_sprite=Sprite("square", drawing.goal_sprite.colour, layout.corridor),
    )


def _dark(dice: Dice) -> Drawing:
    floor = _tint(dice.uniform(0, 1), dice.uniform(0, 0.6), dice.uniform(0.05, 0.2))
    wall = _tint(dice.uniform(0, 1), dice.uniform(0, 0.5), dice.uniform(0.8, 1))
    return _maze(square_plan(*_lattice(dice, dice.uniform(0.1, 0.4))), dice, floor, wall)


def _colours(dice: Dice) -> Drawing:
    hue = dice.uniform(0, 1)
    light = _tint(hue, dice.uniform(0.1, 0.4), dice.uniform(0.85, 1))
    deep = _tint(hue + dice.uniform(0.2, 0.8), dice.uniform(0.4, 0.9), dice.uniform(0.3, 0.55))
    floor, wall = (light, deep) if dice.chance(0.7) else (deep, light)
    return _maze(square_plan(*_lattice(dice, dice.uniform(0.12, 0.55), most=8)), dice, floor, wall)


def _textured(dice: Dice) -> Drawing:
    """Hedges or bricks on sand: both surfaces are mottled."""
    floor = _tint(dice.uniform(0.08, 0.16), dice.uniform(0.1, 0.3), 0.9)
    wall = _tint(dice.choice([0.03, 0.33, 0.6]), dice.uniform(0.3, 0.6), 0.36)
    drawing = _maze(square_plan(*_lattice(dice, dice.uniform(0.2, 0.5), most=8)), dice, floor, wall)
    width, height = drawing.plan.size
    for page, grain in ((drawing.floor.picture, 9), (drawing.wall.picture, 5)):
        blots = [
            [dice.uniform(-11, 11) for _ in range(width // grain)] for _ in range(height // grain)
        ]
        mottle = cv2.resize(np.array(blots), (width, height), interpolation=cv2.INTER_CUBIC)
        page[:] = np.clip(page + mottle[..., None], 0, 255)
    return drawing


def _hexagons(dice: Dice) -> Drawing:
    radius = dice.integer(2, 4)
    side = dice.uniform(95, 110) / (radius + 0.5) + 3
    plan = hexagon_plan(radius, side, dice.integer(3, 5), solid_outside=dice.chance(0.5))
    return _maze(plan, dice, dice.choice([WHITE, (238, 238, 238)]), (18, 18, 18))


def _rings(dice: Dice) -> Drawing:
    rings = dice.integer(3, 5)
    pitch = dice.uniform(185, 210) / (rings + 0.85)
    plan = ring_plan(rings, pitch, dice.integer(4, 8), solid_outside=dice.chance(0.5))
    return _maze(plan, dice, dice.choice([WHITE, (238, 238, 238)]), (18, 18, 18))


def _roads(dice: Dice) -> Drawing:
    """The one style with loops, so more than one route is legal."""
    plan = road_plan(dice.integer(3, 5), dice.integer(4, 5), dice.uniform(23, 29), dice)
    floor, wall = dice.choice([(WHITE, BLACK), (WHITE, BLACK), ((235, 225, 200), (50, 95, 60))])
    return _maze(plan, dice, floor, wall, loops=dice.integer(1, 3))


def _gaps(dice: Dice) -> Drawing:
    """A puzzle book's maze, with an entrance at the top and an exit at the bottom."""
    rows, columns, layout = _lattice(dice, dice.uniform(0.08, 0.2), margin=1.1)
    way_in, way_out = dice.integer(1, columns - 2), dice.integer(1, columns - 2)
    doors = (0, 2 * way_in + 1), (2 * rows, 2 * way_out + 1)
    plan = square_plan(rows, columns, layout, doors=doors)
    return _maze(plan, dice, WHITE, BLACK, ends=(way_in, (rows - 1) * columns + way_out))


def _twins(dice: Dice) -> Drawing:
    """The start and the goal look exactly alike."""
    drawing = dice.choice([_black_blocks, _hexagons, _rings])(dice)
    shape: Shape = "square" if drawing.goal_sprite.shape == "square" else "disc"
    marker = Sprite(shape, RED, drawing.goal_sprite.size)
    return replace(drawing, start_sprite=marker, goal_sprite=marker)


STYLES: Final[dict[str, Callable[[Dice], Drawing]]] = {
    "thin": _thin,
    "blue_blocks": _blue_blocks,
    "black_blocks": _black_blocks,
    "dark": _dark,
    "colours": _colours,
    "textured": _textured,
    "hexagons": _hexagons,
    "rings": _rings,
    "roads": _roads,
    "gaps": _gaps,
    "twins": _twins,
}


def foreign_drawing(style: str, seed: int) -> Drawing:
    if style not in STYLES:
        raise UsageError(f"no maze style {style!r}; choose from {', '.join(STYLES)}")
    return replace(STYLES[style](Dice("maze style", style, seed)), style=style)
