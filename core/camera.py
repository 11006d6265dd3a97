"""A camera's record. The world is in metres, with x east, y north and z up."""

from __future__ import annotations

from typing import Annotated, Final, Literal

from pydantic import BaseModel, ConfigDict, Field

Point2 = tuple[float, float]
Point3 = tuple[float, float, float]
Lens = Literal["orthographic", "perspective", "panorama"]

_MAX_SIDE: Final = 8192
"""A record is drawn to be verified, so it may not ask for a picture that exhausts memory."""
Side = Annotated[int, Field(gt=0, le=_MAX_SIDE)]


class Record(BaseModel):
    """A frozen record whose numbers are all finite."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Camera(Record):
    """It never rolls. Straight down with a yaw of 90, north is up and east is right."""

    lens: Lens
    position: Point3
    yaw: float
    """Degrees anticlockwise from east, as every heading is."""
    pitch: float = Field(ge=-90, le=90)
    """Degrees above the horizon."""
    span: float = Field(gt=0)
    """Of the picture's width: metres if orthographic, and otherwise degrees. Pixels are square."""
    size: tuple[Side, Side]
    """Width and height in pixels."""
