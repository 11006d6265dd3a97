"""What a clip plainly shows, by the renderer's ids and depths."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Final

import numpy as np

from ...core.camera import Camera
from ...core.house import Thing
from ...core.projection import project
from ...scenes.built import Built
from ...scenes.doorways import Doorway
from ...scenes.relations.boxes import corners, heading
from ...scenes.relations.exposure import exposure
from ...scenes.relations.placing import is_in
from ...scenes.relations.sight import framed_share
from ...scenes.scene import Surfaces

_SHRINK: Final = 4
_EVERY: Final = 3
"""Every third frame is checked, at a quarter of its width."""
PLAIN_PIXELS: Final = 400
"""Of the clip's own: a patch of 20 by 20, in which a vase can be told from a lamp."""
_GLIMPSE_PIXELS: Final = 100
_LEAST_FRAMED: Final = 0.6
"""Of its box, which reaches well beyond a near thing's outline."""
_HUGE: Final = 20_000
"""Pixels: a tenth of the picture. A bed that fills it is plain, though its foot is cut off."""
_MOST_HIDDEN: Final = 0.5
_BEST_FRAMES: Final = 2
"""Of a thing's, in which it is measured how much is hidden."""


@dataclass(frozen=True)
class Seen:
    plain: frozenset[int]
    """Things that show from inside their room, and are once mostly in the picture and unhidden."""
    glimpsed: frozenset[int]
    """All that could be noticed, even through a doorway."""
    doorways: frozenset[Doorway]
    """Those that are looked through, from their source."""


def seen_in(scene: Built, cameras: Sequence[Camera], doorways: Sequence[Doorway]) -> Seen:
    size = cameras[0].size[0] // _SHRINK, cameras[0].size[1] // _SHRINK
    small = [camera.model_copy(update={"size": size}) for camera in cameras[::_EVERY]]
    views = [(camera, scene.surfaces(camera)) for camera in small]
    inside = [[is_in(room, camera.position[:2]) for camera in small] for room in scene.rooms]
    most = max((thing.id for thing in scene.things), default=0)
    pixels = _SHRINK**2 * np.array(
        [np.bincount(view.ids[view.ids > 0], minlength=most + 1) for _, view in views]
    )

    def is_plain(thing: Thing) -> bool:
        shown = pixels[:, thing.id]
        if (shown * inside[thing.room]).max() < PLAIN_PIXELS:
            return False
        large = (at for at in np.argsort(-shown, kind="stable") if shown[at] >= PLAIN_PIXELS)
        framed = (views[at] for at in large if shown[at] >= _HUGE or _is_framed(thing, small[at]))
        return any(
            exposure(scene.things, camera, view.ids, thing).hidden <= _MOST_HIDDEN
            for camera, view in islice(framed, _BEST_FRAMES)
        )

    def is_shown(way: Doorway) -> bool:
        within = (view for view, there in zip(views, inside[way.source], strict=True) if there)
        return any(_looks_through(way, *view) for view in within)

    return Seen(
        frozenset(thing.id for thing in scene.things if is_plain(thing)),
        frozenset(np.flatnonzero(pixels.max(axis=0) >= _GLIMPSE_PIXELS).tolist()),
        frozenset(filter(is_shown, doorways)),
    )


def _is_framed(thing: Thing, camera: Camera) -> bool:
    outline, depths = project(camera, corners(thing))
    return bool(depths.min() > 0) and framed_share(outline, camera) >= _LEAST_FRAMED


def _looks_through(way: Doorway, camera: Camera, view: Surfaces) -> bool:
    """Nothing stands before the middle half of it, at the height of a handle."""
    across = heading(way.ahead + 90) * way.width / 4
    points = [(*(across * side + way.centre), 1.0) for side in (-1, 0, 1)]
    pixels, depths = project(camera, points)
    pixels = pixels.round()
    if depths.min() <= 0 or (pixels < 0).any() or (pixels >= camera.size).any():
        return False
    columns, rows = pixels.astype(int).T
    return bool((view.depth[rows, columns] > depths).all())
