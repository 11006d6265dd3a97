"""Putting things into a picture, and taking them out, without lighting the room again."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Final

import cv2
import numpy as np

from ...core.camera import Point2
from ...core.dice import Dice
from ...core.house import Thing
from ...core.media.frame import Pixels
from ...core.projection import project
from ...scenes.edited import EditedRoom
from ...scenes.relations.boxes import corners
from ...scenes.scene import Rendering
from ...vision.raster import Array, Mask, Rect, as_mask, depth, grow, hull

FILLS: Final = ("telea", "navier-stokes", "rows", "grain", "reinvented")
_NEARER: Final = 0.25
"""Metres. A flat cut-out is hidden only by what is this much in front of it."""


def eased(count: int) -> list[float]:
    return [(1 - math.cos(math.pi * (step + 1) / count)) / 2 for step in range(count)]


def mixed(one: Pixels, other: Pixels, share: float) -> Pixels:
    return np.asarray(cv2.addWeighted(one, 1 - share, other, share, 0))


def dissolve(one: Pixels, other: Pixels, count: int) -> Iterator[Pixels]:
    return (mixed(one, other, (step + 1) / (count + 1)) for step in range(count))


def covered(picture: Pixels, paint: Pixels, mask: Mask, opacity: float = 1) -> Pixels:
    """With a soft edge."""
    result = picture.copy()
    if box := Rect.around(mask):
        at = box.grown(2, Rect.of(mask)).at
        weights = cv2.GaussianBlur(mask[at].astype(np.float32), (3, 3), 0.6) * (opacity / 255)
        # The paint is spread by a pixel, since what lies beyond its mask is not its colour.
        spread = np.where(mask[at][..., None], paint[at], grow(paint[at] & mask[at][..., None], 1))
        result[at] = cv2.blendLinear(spread, picture[at], weights, 1 - weights)
    return result


def unhidden(room: EditedRoom, drawn: Rendering, slack: float = 0) -> Mask:
    behind = room.vacated.depth
    return as_mask((drawn.ids > 0) & (drawn.depth < behind + slack) & (behind > 0))


def standing(room: EditedRoom, picture: Pixels, load: Sequence[Thing]) -> Pixels:
    """The picture with those things in it, on a plain shadow."""
    drawn = room.alone(load)
    return covered(shadowed(room, picture, load[0]), drawn.colour, unhidden(room, drawn))


def shadowed(
    room: EditedRoom,
    picture: Pixels,
    thing: Thing,
    *,
    light: float = 0.7,
    throw: Point2 = (0, 0),
    softness: float = 0.008,
) -> Pixels:
    """`throw` is metres along the floor for each of height, and `softness` a share of the width."""
    points = corners(thing)
    points[4:] += np.array([*throw, -1]) * thing.size[2]
    pixels, depths = project(room.camera, points)
    if depths.min() < 0.3:
        return picture
    shade = np.zeros(picture.shape[:2], np.uint8)
    cv2.fillConvexPoly(shade, cv2.convexHull(pixels.round().astype(np.int32)), (255,))
    side = 2 * round(softness * room.size[0]) + 1
    soft = cv2.min(cv2.blur(shade, (side, side)), room.ground)
    lit = cv2.convertScaleAbs(soft, alpha=light - 1, beta=255)
    return np.asarray(cv2.multiply(picture, cv2.merge([lit] * 3), scale=1 / 255))


def cut_out(room: EditedRoom, place: Point2, scale: float = 1) -> tuple[Pixels, Mask]:
    """The thing as the picture shows it, slid to that place and scaled for its distance."""
    old, (x, y, z), height = room.before, room.thing.base, room.thing.size[2]
    pixels, depths = project(
        room.camera, [[(*at, up) for up in (z, z + height / 2)] for at in ((x, y), place)]
    )
    nearer = float(depths[0, 1] / depths[1, 1])
    warp = np.column_stack(
        [nearer * scale * np.eye(2), pixels[1, 0] - nearer * scale * pixels[0, 0]]
    )
    colour, mask = (cv2.warpAffine(one, warp, room.size) for one in (old.colour, room.silhouette))
    away = cv2.warpAffine(old.depth, warp, room.size, flags=cv2.INTER_NEAREST) / nearer
    behind = room.vacated.depth
    shows = ((away < behind + _NEARER) | (room.ground > 0)) & (behind > 0)
    return np.asarray(colour), as_mask((mask > 160) & shows)


def filled(room: EditedRoom, dice: Dice) -> Pixels:
    """The picture with the thing painted out from its surroundings. Its old shadow stays."""
    way, picture = dice.choice(FILLS), room.before.colour.copy()
    hole = hull(room.silhouette) if dice.chance(0.4) else room.silhouette
    hole = grow(hole, round(dice.uniform(0.003, 0.007) * room.size[0]))
    across, down = room.margin
    view = Rect(across, down, room.size[0] - across, room.size[1] - down)
    at = (Rect.around(hole) or view).grown(12, view).at
    part, mask = picture[at], hole[at]
    if way == "reinvented":
        part[:] = covered(
            part, _reinvented(room.vacated.colour[at], mask, room.size[0], dice), mask
        )
        return picture
    if way in FILLS[:2]:
        method = cv2.INPAINT_TELEA if way == "telea" else cv2.INPAINT_NS
        part[:] = cv2.inpaint(part, mask, 3, method)
        return picture
    fill, columns = part.copy(), np.arange(mask.shape[1])
    for row, gap in zip(fill, mask > 0, strict=True):
        for channel in range(3 if not gap.all() else 0):
            row[gap, channel] = np.interp(columns[gap], columns[~gap], row[~gap, channel])
    fill = np.asarray(cv2.GaussianBlur(fill, (0, 0), room.size[0] / 320))
    if way == "grain":
        fill = (fill + _grain(room, fill, dice)).clip(0, 255).astype(np.uint8)
    part[:] = covered(part, fill, mask)
    return picture


def _reinvented(hidden: Pixels, hole: Mask, width: int, dice: Dice) -> Pixels:
    """As sharp as what was hidden, and joined to its surroundings, but laid out otherwise."""
    freedom = np.minimum(depth(hole) / (0.04 * width), 1) * 0.012 * width
    ys, xs = np.indices(hole.shape, np.float32)
    across, down = (freedom * np.float32(dice.uniform(-1, 1)) for _ in "xy")
    return np.asarray(cv2.remap(hidden, xs + across, ys + down, cv2.INTER_LINEAR))


def _grain(room: EditedRoom, like: Pixels, dice: Dice) -> Array:
    """Slanted joints and mottling that the real floor does not have."""
    ys, xs = np.indices(like.shape[:2]) * 640 / room.size[0]
    joints = (ys + dice.uniform(-0.6, 0.6) * xs) % dice.uniform(8, 16) < 1
    mottling = np.random.default_rng(dice.integer(0, 10**9)).normal(0, 3, joints.shape)
    grain: Array = mottling[..., None] - 0.12 * like * joints[..., None]
    return grain
