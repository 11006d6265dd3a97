"""A scene's geometry as text, for a model that is to reason without pictures."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Final

from ...core.camera import Camera
from ...core.house import Thing
from .boxes import Solid
from .naming import name_of

_LEGEND: Final = (
    "3D metadata, before any change. Units are metres, with x east, y north and z up. A heading is "
    "in degrees anticlockwise from east. Objects and walls are upright boxes: centre (x, y, z), "
    "size (side to side, back to front, height), and the heading that the front faces."
)


def metadata_text(
    things: Sequence[Thing], shell: Sequence[Solid] = (), cameras: Mapping[str, Camera] = {}
) -> str:
    """Things are in the order of their names, which tells nothing of the question."""
    lines = [
        _LEGEND,
        *(_camera_line(label, camera) for label, camera in cameras.items()),
        *sorted(_box_line(name_of(thing), thing) for thing in things),
        *(_box_line("wall", box) for box in shell),
    ]
    return "\n".join(lines)


def _box_line(name: str, solid: Solid) -> str:
    centre = (*solid.base[:2], solid.base[2] + solid.size[2] / 2)
    front = round(solid.front) % 360
    return f"{name}: centre {_triple(centre)}, size {_triple(solid.size)}, heading {front}"


def _camera_line(label: str, camera: Camera) -> str:
    return (
        f"camera of {label}: position {_triple(camera.position)}, "
        f"heading {round(camera.yaw) % 360}, pitch {camera.pitch:g}, "
        f"horizontal field of view {camera.span:g}, picture {camera.size[0]}x{camera.size[1]}"
    )


def _triple(numbers: Sequence[float]) -> str:
    return f"({', '.join(f'{round(number, 2) + 0.0:.2f}' for number in numbers)})"
