"""What a caller may fix about a math item."""

from __future__ import annotations

from typing import Final, Literal

from pydantic import BaseModel, ConfigDict

from .problems import Level

Aspect = Literal["1:1", "16:9", "9:16"]
PICTURE_SIZES: Final[dict[Aspect, tuple[int, int]]] = {
    "1:1": (720, 720),
    "16:9": (1280, 720),
    "9:16": (720, 1280),
}


class MathOptions(BaseModel):
    """Whatever is left unset varies from item to item."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    aspect: Aspect = "16:9"
