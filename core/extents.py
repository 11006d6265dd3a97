"""Limits on a record's geometry. A record is drawn to be verified, and past these it cannot be."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Final

from .camera import Camera

HOUSE_SPAN: Final = 120.0
"""Metres. The rooms of a house that we load span up to 100, and things may stand outside them."""
SCENE_SPAN: Final = 2000.0
"""Metres. A camera with a narrow lens stands far back from its scene."""
_FARTHEST: Final = 1e8
"""Metres from the origin. A surveyed scan keeps its place on the globe."""
_NARROWEST: Final = 0.01
"""Of a view, in degrees or metres."""
_MOST_PIXELS: Final = 1 << 22
"""Four times our largest view. A ray is cast for each."""


def check_together(points: Iterable[Sequence[float]], span: float, what: str) -> None:
    """Points in two dimensions and in three may be mixed."""
    points = list(points)
    for axis in range(3):
        places = [point[axis] for point in points if len(point) > axis] or [0]
        low, high = min(places), max(places)
        if high - low > span:
            raise ValueError(f"{what} are more than {span:g} m apart")
        if max(-low, high) > _FARTHEST:
            raise ValueError(f"{what} are more than {_FARTHEST:g} m from the origin")


def check_view(camera: Camera, scene: Sequence[float]) -> None:
    """`scene` is any point of what it looks at."""
    widest = {"orthographic": SCENE_SPAN, "perspective": 179, "panorama": 360}[camera.lens]
    if not _NARROWEST <= camera.span <= widest:
        raise ValueError(f"the span of a {camera.lens} camera is from {_NARROWEST} to {widest:g}")
    check_size(camera.size)
    check_together([camera.position, scene], SCENE_SPAN, "a camera and its scene")


def check_size(size: tuple[int, int]) -> None:
    if size[0] * size[1] > _MOST_PIXELS:
        raise ValueError(f"a view of {size[0]}x{size[1]} has over {_MOST_PIXELS:,} pixels")
