"""How a generator makes a picture its own: other light on a thing, and a redrawn whole."""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np

from ...core.dice import Dice
from ...core.media.frame import Pixels
from ...core.projection import rays
from ...scenes.edited import EditedRoom
from ...scenes.scene import Rendering
from ...vision.raster import Array, Rect, as_mask


def relit(room: EditedRoom, drawn: Rendering, dice: Dice) -> Pixels:
    """By a lamp of some strength and tint, from any side."""
    colour, box = drawn.colour.copy(), Rect.around(as_mask(drawn.ids > 0))
    if box is None or min(box.size) < 3:
        return colour
    ys, xs = np.mgrid[box.at]
    points = rays(room.camera, np.dstack([xs, ys]))[1] * drawn.depth[box.at].clip(0, 30)[..., None]
    normals = np.cross(*np.gradient(points, axis=(0, 1)))
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True) + 1e-12
    lamp = np.array([dice.uniform(-1, 1), dice.uniform(-1, 1), 0.5])
    facing = cv2.medianBlur((normals @ (lamp / np.linalg.norm(lamp))).astype(np.float32), 5)
    tint = np.array([dice.uniform(0.97, 1.03) for _ in "rgb"]) * dice.uniform(0.85, 1.1)
    colour[box.at] = (colour[box.at] * (1 + 0.2 * facing[..., None]) * tint).clip(0, 255)
    return colour


def restyler(size: tuple[int, int], dice: Dice) -> Callable[[Pixels], Pixels]:
    """Edges wander, light pools, contrast and colour shift, and texture softens or roughens."""
    rng, unit = np.random.default_rng(dice.integer(0, 10**9)), size[0] / 1280

    def field(cells: int, most: float) -> Array:
        coarse = rng.uniform(-most, most, (cells * 9 // 16 + 1, cells)).astype(np.float32)
        return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)

    ys, xs = np.indices(size[::-1], np.float32)
    wander = dice.uniform(0.5, 2) * unit
    xs, ys = xs + field(10, wander), ys + field(10, wander)
    light = cv2.merge([1 + field(4, dice.uniform(0.02, 0.08))] * 3)
    curve = (255 * np.linspace(0, 1, 256) ** dice.uniform(0.88, 1.14)).round().astype(np.uint8)
    vivid = dice.uniform(0.85, 1.18)
    colours = vivid * np.eye(3) + (1 - vivid) * np.array([0.299, 0.587, 0.114])
    blur, sharpness = dice.uniform(0.8, 2) * unit, dice.choice([0, 0, 0.5, 1.6])
    grain = cv2.merge([rng.normal(0, dice.choice([0, 3, 6]), size[::-1]).astype(np.float32)] * 3)

    def restyled(picture: Pixels) -> Pixels:
        moved = cv2.remap(picture, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        soft = cv2.GaussianBlur(moved, (0, 0), blur)
        toned = cv2.LUT(cv2.addWeighted(moved, sharpness, soft, 1 - sharpness, 0), curve)
        return (cv2.transform(toned, colours) * light + grain).clip(0, 255).astype(np.uint8)

    return restyled


def without_margin(room: EditedRoom, picture: Pixels, dice: Dice) -> Pixels:
    """Zoomed until the margin is gone, or with the margin painted over."""
    across, down = room.margin
    view = picture[down:-down, across:-across]
    way = dice.choice(["zoomed", "zoomed", "outpainted", "black"])
    if way == "zoomed":
        x, y = (round(side * dice.uniform(0, 0.02)) for side in room.size)
        return np.asarray(cv2.resize(view[y : len(view) - y, x : view.shape[1] - x], room.size))
    border = cv2.BORDER_REPLICATE if way == "outpainted" else cv2.BORDER_CONSTANT
    return np.asarray(cv2.copyMakeBorder(view, down, down, across, across, border))
