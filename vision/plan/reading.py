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
    Rect,
    area_of,
    drop_thin,
    grow,
    hull,
    in_range,
    without,
)
from .canvas import on_canvas
from .ends import choose_ends
from .floor import choose_floor, choose_wall
from .ground import FRINGE, Ground, covered_by, find_ground, wall_widths_of
from .hints import Hint, Hints
from .marks import (
    MINOR,
    Sign,
    find_islands,
    find_seeds,
    join_parts,
    likely_ends,
    with_outline,
)
from .palette import Palette, read_palette, rgb_of
from .record import Plan, reduce, window_map
from .solids import solid_mask

COARSE_SIDE = 520
MAX_SIDE = 2200
"""A picture is halved until it fits the first, and read finer only if that proves too coarse."""
AMPLE = (3.0, 16.0, 8.0)
"""Pixels across a wall, a corridor and a mark at which a finer reading adds nothing."""
MIN_COVERAGE = 0.5
"""Share of a maze picture that has one of a few flat colours; a photograph has less."""
MIN_CORRIDOR = 4.0
"""Pixels. In narrower corridors nothing can be told apart."""
BOLD = 90.0
"""YCC distance from the floor that a sprite's outline has, and the halo around it has not."""
CRACK = 0.16
"""Corridors. A narrower gap in a wall is no passage."""


@dataclass(frozen=True, slots=True)
class NoPlan:
    reason: str
    blank: bool = False
    """True if there is plainly no maze, and not merely one that cannot be read."""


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
    solid, ruled = solid_mask(palette, floor, wall, surely_wall, covered_by(seeds, rgb))

    rough = find_ground(solid, surely_wall, seeds, likely_ends(seeds)[:2])
    if rough.corridor < MIN_CORRIDOR:
        return NoPlan("the corridors are too narrow to read"), False
    # Mortar between bricks and highlights on a wall have the floor's colour, but no room.
    roomy = drop_thin(~rough.wall, int(CRACK * rough.corridor / 2))
    solid |= ~(rough.wall | roomy | grow(covered_by(seeds, rgb), round(rough.corridor / 4)))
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
    ground = find_ground(solid, surely_wall, signs, ends.signs)
    if ground.corridor < MIN_CORRIDOR:
        return NoPlan("the start lies in no corridor; say which colour is --floor"), False
    widths = wall_widths_of(ground)
    plan = on_canvas(rgb, ground, widths, ends, (rgb_of(floor), rgb_of(wall)), detail)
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


def _second_area(signs: list[Sign]) -> int:
    return sorted([0, 0, *(sign.shape.area for sign in signs)])[-2]


def _signs_in_maze(rgb: Array, seeds: list[Sign], bold: Mask, rough: Ground) -> list[Sign]:
    """Whole sprites, less the logos and captions that lie off the maze."""
    signs = join_parts(rgb, seeds, rough.corridor)
    for ground in (rough.free, ~rough.wall):
        area = without(ground, covered_by(seeds, rgb))
        standing = [sign for sign in signs if area[sign.shape.box.grown(4, Rect.of(area)).at].any()]
        if _second_area(standing) > MINOR * _second_area(signs):
            break
    floor = Rect.around(without(rough.free, grow(covered_by(seeds, rgb), FRINGE))) or Rect.of(rgb)
    floor = floor.grown(2 * FRINGE, Rect.of(rgb))
    within = [sign for sign in standing if sign.shape.box.joined(floor) == floor]
    signs = within if _second_area(within) > MINOR * _second_area(standing) else standing
    if len(signs) < 2:
        islands = find_islands(rgb, rough.wall & hull(rough.free), rough.corridor)
        signs += islands if len(islands) <= 2 - len(signs) else []
    wall_width = wall_widths_of(rough)[1]
    whole = [with_outline(sign, bold, rough.corridor, wall_width) for sign in signs]
    # Two parts of one sprite may only now have met, by way of its pole or outline.
    return join_parts(rgb, whole, rough.corridor) if len(whole) > 2 else whole
