"""Reads a floor plan from nothing but a picture of the puzzle."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ...core.errors import UsageError
from ..colour import compose, length, to_ycc, tone_map
from ..raster import (
    Array,
    Mask,
    Piece,
    Rect,
    area_of,
    as_mask,
    depth,
    drop_thin,
    grow,
    hull,
    in_range,
    region_at,
    ridge_widths,
    without,
)
from .ends import Ends, choose_ends
from .floor import choose_floor, choose_wall, corridor_width, floor_widths, solid_mask, walled_area
from .hints import Hint, Hints
from .marks import (
    MINOR,
    Sign,
    find_islands,
    find_seeds,
    join_parts,
    likely_ends,
    sharpened,
    with_outline,
)
from .palette import Palette, read_palette, rgb_of
from .record import Mark, Plan, canvas_scale, reduce, window_map

COARSE_SIDE = 660
MAX_SIDE = 2200
"""A picture is halved until it fits the first, and read finer only if that proves too coarse."""
AMPLE = (3.0, 16.0, 8.0)
"""Pixels across a wall, a corridor and a mark at which a finer reading adds nothing."""
MIN_COVERAGE = 0.5
"""Share of a maze picture that has one of a few flat colours; a photograph has less."""
MIN_CORRIDOR = 4.0
"""Pixels. In narrower corridors nothing can be told apart."""
OUTER_BAND = 0.35
"""Corridors of the outer wall that are watched, where it runs on into the padding."""
BOLD = 90.0
"""YCC distance from the floor that a sprite's outline has, and the halo around it has not."""
CRACK = 0.16
"""Corridors. A narrower gap in a wall is no passage."""
FRINGE = 2
"""Pixels around a mark in which its colour bleeds."""


@dataclass(frozen=True, slots=True)
class NoPlan:
    reason: str
    blank: bool = False
    """True if there is plainly no maze, and not merely one that cannot be read."""


@dataclass(frozen=True, slots=True)
class _Ground:
    """Masks at the picture's own resolution."""

    wall: Mask
    free: Mask
    inside: Mask | None
    """The area within the outer wall, where the page is floor-coloured and open to the maze."""
    corridor: float
    cell: float


def read_plan(rgb: Array, hints: Hints, *, detail: float = 1.0) -> Plan | NoPlan:
    size = rgb.shape[1], rgb.shape[0]
    levels = [rgb]
    while max(levels[-1].shape[:2]) > COARSE_SIDE * detail and min(levels[-1].shape[:2]) > 64:
        finer = levels[-1]
        levels.append(reduce(finer, (finer.shape[1] // 2, finer.shape[0] // 2)))
    finest, *coarser = [level for level in levels if max(level.shape) <= MAX_SIDE] or levels[-1:]
    for level in reversed(coarser):
        with suppress(UsageError):  # A hint may name a mark that only a finer level shows.
            plan, ample = _read_level(level, size, hints, detail)
            if ample:
                return plan
    return _read_level(finest, size, hints, detail)[0]


def _read_level(
    rgb: Array, size: tuple[int, int], hints: Hints, detail: float
) -> tuple[Plan | NoPlan, bool]:
    """The plan, and whether this resolution was ample for it."""
    width, height = size
    rgb = np.ascontiguousarray(rgb)
    to_picture = window_map(Rect(0, 0, width, height), (rgb.shape[1], rgb.shape[0]))
    hints = Hints(
        *(_rescaled(hint, (width, height), rgb) for hint in (hints.agent, hints.goal, hints.floor))
    )
    palette = read_palette(rgb)
    if len(palette.structural) < 2 or palette.coverage < MIN_COVERAGE:
        return NoPlan("no maze is to be seen", blank=True), False
    seeds = find_seeds(rgb, palette)
    floor = _floor_colour(rgb, palette, seeds, hints)
    wall = choose_wall(palette, floor, seeds)
    if wall is None:
        return NoPlan("no maze is to be seen", blank=True), False
    surely_wall = palette.where(palette.distance_to(wall) < 0.35 * length(wall - floor))
    solid, ruled = solid_mask(palette, floor, wall, surely_wall, _covered(seeds, rgb))

    rough = _ground(solid, surely_wall, seeds, likely_ends(seeds)[:2])
    if rough.corridor < MIN_CORRIDOR:
        return NoPlan("the corridors are too narrow to read"), False
    # Mortar between bricks and highlights on a wall have the floor's colour, but no room.
    roomy = drop_thin(~rough.wall, int(CRACK * rough.corridor / 2))
    solid |= ~(rough.wall | roomy | grow(_covered(seeds, rgb), round(rough.corridor / 4)))
    bold = solid & palette.where(palette.distance_to(floor) > BOLD)
    if length(wall - floor) < BOLD:
        bold = without(bold, grow(surely_wall, 2))
    signs = _signs_in_maze(rgb, seeds, bold, rough)
    ends = choose_ends(rgb, signs, hints, rough.corridor)
    if len(ends.signs) < 2:
        found = "only one mark" if ends.signs else "no start or goal"
        return NoPlan(
            f"the puzzle shows {found}; say where they are with --agent and --goal"
        ), False
    ground = _ground(solid, surely_wall, signs, ends.signs)
    if ground.corridor < MIN_CORRIDOR:
        return NoPlan("the start lies in no corridor; say which colour is --floor"), False
    widths = _wall_widths(ground)
    plan = _on_canvas(rgb, ground, widths, ends, (rgb_of(floor), rgb_of(wall)), detail)
    sizes = widths[0], ground.corridor, min(sign.shape.box.extent for sign in ends.signs)
    to_picture = compose(to_picture, plan.to_picture)
    plan = replace(plan, ruled=ruled, to_picture=to_picture, picture_size=size)
    plan = replace(plan, plain=_is_plain(plan))
    return plan, all(have >= need for have, need in zip(sizes, AMPLE, strict=True))


def _is_plain(plan: Plan) -> bool:
    tones = cv2.transform(plan.bare, tone_map(plan.floor_rgb, plan.wall_rgb))
    coloured = ~in_range(tones, (0, 112, 112), (255, 144, 144)) & plan.watched
    return area_of(coloured) < plan.corridor


def _rescaled(hint: Hint | None, size: tuple[int, int], rgb: Array) -> Hint | None:
    if hint is None or hint.place is None:
        return hint
    if not Rect(0, 0, *size).holds(hint.place):
        raise hint.error(f"that is outside the {size[0]}x{size[1]} puzzle picture")
    x, y = (int(value * rgb.shape[1] / size[0]) for value in hint.place)
    return replace(hint, place=(min(x, rgb.shape[1] - 1), min(y, rgb.shape[0] - 1)))


def _floor_colour(rgb: Array, palette: Palette, seeds: list[Sign], hints: Hints) -> Array:
    if hints.floor is None:
        return choose_floor(palette, likely_ends(seeds)[:2]) if seeds else _lightest(palette)
    place, named = hints.floor.place, hints.floor.rgb
    meant = to_ycc(rgb[round(place[1]), round(place[0])] if place else np.asarray(named))
    return min(palette.structural, key=lambda colour: float(length(colour - meant)))


def _lightest(palette: Palette) -> Array:
    return max(palette.structural, key=lambda colour: float(colour[0]))


def _covered(signs: list[Sign], like: Array) -> Mask:
    mask = np.zeros(like.shape[:2], np.uint8)
    for sign in signs:
        mask[sign.shape.box.at] |= sign.shape.mask
    return mask


def _ground(solid: Mask, surely_wall: Mask, signs: list[Sign], ends: list[Sign]) -> _Ground:
    marks = _covered(signs, solid)
    beyond = without(solid, grow(marks, FRINGE))
    wall = without(solid & (grow(beyond, FRINGE) | surely_wall), marks)
    for sign in ends:
        _open_outline(wall, sign)
    open_floor = ~wall
    reached = np.zeros_like(wall) if ends else open_floor
    for sign in ends:
        reached |= region_at(open_floor, sign.centre)
    inside = walled_area(wall, reached)
    if inside is not None and ends:
        within = open_floor & _with_doorsteps(inside, ends, corridor_width(reached & inside))
        from_first = region_at(within, ends[0].centre)
        if all(from_first[round(y), round(x)] for x, y in (sign.centre for sign in ends)):
            return _Ground(wall, from_first, inside, *floor_widths(from_first & inside))
    elif inside is not None:
        reached &= inside
    return _Ground(wall, reached, None, *floor_widths(reached))


def _open_outline(wall: Mask, sign: Sign) -> None:
    """Takes away an outline in the walls' colour that would shut a mark in."""
    window = sign.shape.box.grown(sign.shape.box.extent // 2 + 2, Rect.of(wall))
    own = np.zeros(window.size[::-1], np.uint8)
    own[sign.shape.box.moved(-window.left, -window.top).at] = hull(sign.shape.mask)
    away = depth(~own)
    centre = sign.centre[0] - window.left, sign.centre[1] - window.top
    for outline in range(sign.shape.box.extent // 5 + 2):
        opened = without(wall[window.at], as_mask(away < outline))
        if away[region_at(~opened, centre) > 0].max(initial=0) > outline + 2:
            wall[window.at] = opened
            return


def _with_doorsteps(inside: Mask, ends: list[Sign], corridor: float) -> Mask:
    """Adds the way in to a start or goal that is drawn in or outside the entrance."""
    allowed = inside.copy()
    outside_by = depth(~inside)
    for sign in ends:
        x, y = (round(value) for value in sign.centre)
        radius = outside_by[y, x] + max(corridor, sign.shape.box.extent)
        cv2.circle(allowed, (x, y), round(float(radius)), (255,), -1)
    return allowed


def _wall_widths(ground: _Ground) -> tuple[float, float]:
    """The thinnest walls' width and the usual one, both capped at a corridor."""
    whole = Rect.of(ground.free)
    window = (Rect.around(ground.free) or whole).grown(round(ground.corridor), whole)
    near = grow(ground.free[window.at], round(ground.corridor))
    widths = ridge_widths(ground.wall[window.at] & near)
    if not len(widths):
        return ground.corridor, ground.corridor
    thin, usual = np.minimum(np.percentile(widths, (15, 50)), ground.corridor)
    return float(thin), float(usual)


def _second_area(signs: list[Sign]) -> int:
    return sorted([0, 0, *(sign.shape.area for sign in signs)])[-2]


def _signs_in_maze(rgb: Array, seeds: list[Sign], bold: Mask, rough: _Ground) -> list[Sign]:
    """Whole sprites, less the logos and captions that lie off the maze."""
    signs = join_parts(rgb, seeds, rough.corridor)
    for ground in (rough.free, ~rough.wall):
        area = without(ground, _covered(seeds, rgb))
        standing = [sign for sign in signs if area[sign.shape.box.grown(4, Rect.of(area)).at].any()]
        if _second_area(standing) > MINOR * _second_area(signs):
            break
    floor = Rect.around(without(rough.free, grow(_covered(seeds, rgb), FRINGE))) or Rect.of(rgb)
    floor = floor.grown(2 * FRINGE, Rect.of(rgb))
    within = [sign for sign in standing if sign.shape.box.joined(floor) == floor]
    signs = within if _second_area(within) > MINOR * _second_area(standing) else standing
    if len(signs) < 2:
        islands = find_islands(rgb, rough.wall & hull(rough.free), rough.corridor)
        signs += islands if len(islands) <= 2 - len(signs) else []
    wall_width = _wall_widths(rough)[1]
    whole = [with_outline(sign, bold, rough.corridor, wall_width) for sign in signs]
    # Two parts of one sprite may only now have met, by way of its pole or outline.
    return join_parts(rgb, whole, rough.corridor) if len(whole) > 2 else whole


def _on_canvas(
    rgb: Array,
    ground: _Ground,
    wall_widths: tuple[float, float],
    ends: Ends,
    colours: tuple[Array, Array],
    detail: float,
) -> Plan:
    (thin, usual), (floor, wall) = wall_widths, colours
    watched = hull(ground.free if ground.inside is None else ground.free | ground.inside)
    band = grow(watched, round(max(2.0, min(usual + 1, OUTER_BAND * ground.corridor))))
    watched |= band & ground.wall
    maze = Rect.around(watched) or Rect.of(rgb)
    window = maze.grown(round(0.5 * ground.corridor), Rect.of(rgb))
    smallest = min(sign.shape.box.extent for sign in ends.signs)
    scale = canvas_scale(
        corridor=ground.corridor, wall=thin, mark=smallest, extent=maze.extent, detail=detail
    )
    size = max(1, round(window.size[0] * scale)), max(1, round(window.size[1] * scale))

    def small(mask: Mask) -> Mask:
        return as_mask(reduce(mask[window.at], size) > 127)

    lifted = grow(
        _covered([s for i, s in enumerate(ends.signs) if i not in ends.bare], rgb), FRINGE
    )
    bare = rgb.copy()
    for colour, part in ((floor, without(lifted, ground.wall)), (wall, lifted & ground.wall)):
        box = Rect.around(part)
        if box is not None:
            bare[box.at][part[box.at] > 0] = colour.round()
    to_source = window_map(window, size)
    to_canvas = cv2.invertAffineTransform(to_source)
    small_wall = as_mask(reduce(ground.wall[window.at], size) > 110)
    return Plan(
        picture=reduce(rgb[window.at], size),
        bare=reduce(bare[window.at], size),
        free=without(small(ground.free), small_wall),
        wall=small_wall,
        watched=small(watched),
        marks=[
            _mark(sign, sharpened(sign, rgb, colours), to_canvas, size, index not in ends.bare)
            for index, sign in enumerate(ends.signs)
        ],
        start=ends.start,
        goal=ends.goal,
        floor_rgb=floor,
        wall_rgb=wall,
        corridor=ground.corridor * scale,
        wall_width=usual * scale,
        pitch=(ground.cell + usual) * scale,
        ruled=False,
        to_picture=to_source,
        picture_size=(rgb.shape[1], rgb.shape[0]),
    )


def _mark(sign: Sign, sharp: Sign, to_canvas: Array, size: tuple[int, int], drawn: bool) -> Mark:
    """The footprint holds every pixel that the sign colours; its size is that of `sharp`."""
    shift = np.array([[1.0, 0, sign.shape.box.left], [0, 1.0, sign.shape.box.top]])
    outline = cv2.warpAffine(hull(sign.shape.mask), compose(to_canvas, shift), size) > 127
    x, y = to_canvas @ (*sign.centre, 1.0)
    x, y = min(max(x, 0), size[0] - 1), min(max(y, 0), size[1] - 1)
    outline[round(y), round(x)] = True
    mask = as_mask(outline)
    box = Rect.around(mask)
    assert box is not None
    area = float(sharp.shape.area * to_canvas[0, 0] * to_canvas[1, 1])
    footprint = Piece(box, mask[box.at], area_of(mask))
    corners = cv2.convexHull(cv2.findNonZero(sharp.shape.mask)).reshape(-1, 2) + sharp.shape.box[:2]
    corners = (corners[:, None] + ((0.4, 0), (-0.4, 0), (0, 0.4), (0, -0.4))).reshape(-1, 2)
    corners = np.column_stack([corners, np.ones(len(corners))]) @ to_canvas.T
    return Mark(footprint, corners, area, (float(x), float(y)), sign.rgb, drawn)
