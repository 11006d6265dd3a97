"""The edit puzzle's record: one view of a house, and the change to be drawn into it."""

from __future__ import annotations

from typing import Annotated, Self

from pydantic import Field, model_validator

from .camera import Camera, Record
from .change import Move, Orbit, Remove
from .extents import check_view
from .house import House

Edit = Annotated[Move | Orbit | Remove, Field(discriminator="kind")]
_Margin = Annotated[int, Field(ge=0, le=1024)]


class EditPuzzle(Record):
    house: House
    """Before the change."""
    camera: Camera
    margin: tuple[_Margin, _Margin]
    """Empty pixels beside the camera's view, and above and below it."""
    change: Edit

    @property
    def size(self) -> tuple[int, int]:
        """Of the whole picture."""
        (width, height), (across, down) = self.camera.size, self.margin
        return width + 2 * across, height + 2 * down

    @model_validator(mode="after")
    def _can_be_drawn(self) -> Self:
        if self.camera.lens != "perspective":
            raise ValueError("the camera's lens is not a perspective")
        check_view(self.camera, self.house.corner)
        named = {self.change.thing, getattr(self.change, "about", self.change.thing)}
        if missing := named - {thing.id for thing in self.house.things}:
            raise ValueError(f"the house has no thing with the id {min(missing)}")
        return self
