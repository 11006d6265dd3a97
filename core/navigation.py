"""The navigation puzzles' records.

A record carries its own pictures as plates (see `plates.py`). So a verdict needs neither a renderer
nor the user's scan, and an item looks the same in every later release.
"""

from __future__ import annotations

from enum import IntEnum
from typing import Final, Literal, Self

from pydantic import Field, NonNegativeInt, model_validator

from .camera import Camera, Point2, Point3, Record, Side
from .extents import SCENE_SPAN, check_size, check_together, check_view
from .house import House, Thing

FixedTask = Literal["nav-top-down", "nav-3d", "nav-slag"]

AGENT_COLOUR: Final = (0, 0, 255)
GOAL_COLOUR: Final = (255, 0, 0)
TRAIL_COLOUR: Final = (0, 255, 0)


class Cover(IntEnum):
    """What is on a cell of the ground. An agent's centre may be on floor and stairs alone."""

    OUTSIDE = 0
    FLOOR = 1
    STAIRS = 2
    WALL = 3
    FURNITURE = 4
    DROP = 5
    """The edge of a floor, or the side of a flight of stairs."""


class Ground(Record):
    """The walkable surface, with one height at each place. Rows run north and columns east."""

    origin: Point2
    """The centre of the first cell."""
    cell: float = Field(ge=0.005, le=1)
    cover: str
    """A plate of `Cover` values."""
    heights: str
    """A plate of metres."""


class Goal(Record):
    outline: tuple[Point2, ...] = Field(min_length=3)
    """Where on the floor the agent must end. If `marked`, just this is painted red."""
    height: float
    marked: bool
    words: str
    """Such as "the green sofa in the living room". Nothing else in the scene fits them."""
    thing: Thing | None = None
    """What the words name, unless `marked`. The outline takes in its own place too."""


class Body(Record):
    """The agent's size as it is first drawn."""

    radius: float = Field(ge=0.01, le=2)
    height: float = Field(ge=0, le=5)


class Trip(Record):
    """What every navigation task asks."""

    ground: Ground
    start: Point3
    heading: float
    body: Body
    goal: Goal
    route: tuple[Point3, ...] = Field(min_length=2)
    """A shortest way, clear of walls. It serves metrics and solutions, and decides no gate."""

    @model_validator(mode="after")
    def _is_in_one_place(self) -> Self:
        goal = [(*corner, self.goal.height) for corner in self.goal.outline]
        thing = [self.goal.thing.base] if self.goal.thing else []
        points = [self.ground.origin, self.start, *goal, *thing, *self.route]
        check_together(points, SCENE_SPAN, "the ground, the start, the route and the goal")
        return self


class View(Record):
    """One panel of a picture. Its camera looks down."""

    kind: Literal["map", "dollhouse"]
    camera: Camera
    offset: tuple[NonNegativeInt, NonNegativeInt] = (0, 0)
    """Of the panel's top left corner in the picture."""


class FixedPuzzle(Record):
    task: FixedTask
    trip: Trip
    size: tuple[Side, Side]
    views: tuple[View, ...] = Field(min_length=1, max_length=2)
    bare: str
    """A plate of the whole picture, without the agent and the goal's mark."""
    surface: str
    """A plate of the height in metres of what each pixel shows. All that is lower is hidden."""

    @model_validator(mode="after")
    def _views_show_the_start(self) -> Self:
        from .projection import project  # NumPy is slow to import, and the table imports this.

        (x, y, z), radius = self.trip.start, self.trip.body.radius
        sides = [
            (x + east, y + north, z) for east in (-radius, radius) for north in (-radius, radius)
        ]
        for view in self.views:
            check_view(view.camera, self.trip.start)
            ends = zip(view.offset, view.camera.size, self.size, strict=True)
            if any(offset + side > room for offset, side, room in ends):
                raise ValueError(f"the {view.kind} view does not fit in the picture")
            pixels, depths = project(view.camera, sides)
            is_inside = ((pixels >= 0) & (pixels <= view.camera.size)).all() and depths.min() > 0
            if view.camera.pitch >= 0 or not is_inside:
                raise ValueError(f"the {view.kind} view does not look down on the agent's start")
        return self


class ScanFile(Record):
    """A user's mesh, named so that a solution can be rendered from it."""

    path: str
    sha256: str
    stairs: bool = False
    """Its ground is a flight of stairs and the floors that it joins, and not its largest floor."""


class LastMilePuzzle(Record):
    trip: Trip
    camera: Camera
    """The panorama's."""
    size: tuple[Side, Side]
    """Of the picture, which has the panorama in its middle."""
    bare: str
    """A plate of the panorama, without the agent and the goal's mark."""
    depth: str
    """A plate of its depth in metres."""
    scene: House | ScanFile

    @model_validator(mode="after")
    def _panorama_fits(self) -> Self:
        check_view(self.camera, self.trip.start)
        check_size(self.size)
        if any(side > room for side, room in zip(self.camera.size, self.size, strict=True)):
            raise ValueError("the panorama does not fit in the picture")
        return self
