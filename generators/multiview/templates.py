"""The table of templates: three for each category."""

from __future__ import annotations

from typing import Final, NamedTuple

from ...core.errors import UsageError
from . import attributes, counts, distances, poses
from .options import Level, MultiviewOptions
from .query import Template


class Row(NamedTuple):
    type: str
    template: Template
    level: Level = "dynamic"


ROWS: Final = (
    Row("implicit_attribute", attributes.deed_by_gesture),
    Row("explicit_attribute", attributes.deed_by_place),
    Row("implicit_distance", distances.closer_to_thing),
    Row("explicit_distance", distances.nearest_to_camera),
    Row("camera_pose", poses.camera_direction, "static"),
    Row("counting", counts.count_people),
    Row("implicit_attribute", attributes.load_by_gesture),
    Row("explicit_attribute", attributes.place_in_other_view, "static"),
    Row("implicit_distance", distances.nearest_to_thing),
    Row("explicit_distance", distances.closer_to_camera),
    Row("camera_pose", poses.camera_from_person),
    Row("counting", counts.count_deeds),
    Row("implicit_attribute", attributes.shirt_meanwhile),
    Row("explicit_attribute", attributes.load_by_place),
    Row("implicit_distance", distances.closer_to_person),
    Row("explicit_distance", distances.gap_to_camera),
    Row("camera_pose", poses.camera_turn, "static"),
    Row("counting", counts.count_hats),
)
"""Any six in a row are of the six categories."""


def rows_for(options: MultiviewOptions) -> list[Row]:
    rows = [
        row
        for row in ROWS
        if options.type in (None, row.type) and options.level in (None, row.level)
    ]
    if not rows:
        raise UsageError(f"every {options.type} question is dynamic, and none is {options.level}")
    return rows
