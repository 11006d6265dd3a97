"""The object boxes of real scans, from a `*_meta_info_*.json` file of VSI-Bench."""

from __future__ import annotations

import json
import math
import os
from pathlib import Path
from typing import Annotated, Final

import numpy as np
from pydantic import Field, NonNegativeFloat, TypeAdapter, ValidationError

from ...core.camera import Point3, Record
from ...core.errors import UnreadableError
from ...core.house import Thing
from ...core.item import first_problem
from ...core.media.files import open_local
from .support import with_supports

_THINNEST: Final = 0.001
"""Metres. A scanned screen or hob may have no thickness at all."""


class _Box(Record):
    centroid: Point3
    lengths: tuple[NonNegativeFloat, NonNegativeFloat, NonNegativeFloat] = Field(
        alias="axesLengths"
    )
    axes: Annotated[tuple[float, ...], Field(alias="normalizedAxes", min_length=9, max_length=9)]
    """Three rows, each a unit vector."""


class _Room(Record):
    object_bbox: dict[str, list[_Box]]


def read_scanned_rooms(path: str | os.PathLike[str]) -> dict[str, tuple[Thing, ...]]:
    """By scene. A box has no colour, and its `front` only says how it lies, not what it faces."""
    with open_local(Path(path)) as file:
        content = file.read()
    try:
        rooms = TypeAdapter(dict[str, _Room]).validate_python(json.loads(content))
    except ValidationError as error:
        raise UnreadableError(path, f"not the boxes of scans: {first_problem(error)}") from None
    except ValueError as error:
        raise UnreadableError(path, f"not valid JSON: {error}") from None
    return {name: _things(room) for name, room in rooms.items()}


def _things(room: _Room) -> tuple[Thing, ...]:
    boxes = [(name, box) for name, boxes in sorted(room.object_bbox.items()) for box in boxes]
    return with_supports([_thing(id, *named) for id, named in enumerate(boxes, start=1)])


def _thing(id: int, name: str, box: _Box) -> Thing:
    """A box that leans is set upright."""
    axes = np.reshape(box.axes, (3, 3))
    up = int(np.abs(axes[:, 2]).argmax())
    across, deep = (axis for axis in range(3) if axis != up)
    width, depth, height = (max(box.lengths[axis], _THINNEST) for axis in (across, deep, up))
    x, y, z = box.centroid
    return Thing(
        id=id,
        name=name.replace("_", " ").lower(),
        colour="",
        room=0,
        base=(x, y, z - height / 2),
        size=(width, depth, height),
        front=math.degrees(math.atan2(axes[deep, 1], axes[deep, 0])) % 360,
    )
