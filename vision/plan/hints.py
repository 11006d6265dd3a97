"""What a user can say to settle an ambiguous picture: a colour or a place."""

from __future__ import annotations

import re
from dataclasses import dataclass

import numpy as np
from PIL import ImageColor

from ...core.errors import UsageError
from ..raster import Array, Point

_PLACE = re.compile(r"\(?\s*(\d+(?:\.\d*)?)\s*[,; ]\s*(\d+(?:\.\d*)?)\s*\)?")


@dataclass(frozen=True, slots=True)
class Hint:
    name: str
    text: str
    rgb: Array | None = None
    place: Point | None = None

    @classmethod
    def parse(cls, name: str, text: str) -> Hint:
        text = text.strip()
        if match := _PLACE.fullmatch(text):
            return cls(name, text, place=(float(match[1]), float(match[2])))
        spelling = f"#{text}" if re.fullmatch(r"[0-9a-fA-F]{6}", text) else text.replace(" ", "")
        try:
            return cls(name, text, rgb=np.array(ImageColor.getrgb(spelling)[:3], np.float64))
        except ValueError:
            raise UsageError(
                f"{name} {text!r} is neither a colour (red, #ff0000) nor a place (X,Y in pixels)"
            ) from None

    def error(self, cause: str) -> UsageError:
        return UsageError(f"{self.name} {self.text!r}: {cause}")


@dataclass(frozen=True, slots=True)
class Hints:
    agent: Hint | None = None
    goal: Hint | None = None
    floor: Hint | None = None
