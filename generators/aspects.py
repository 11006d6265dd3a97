"""The shapes in which a flat puzzle is drawn."""

from __future__ import annotations

from typing import Final, Literal

Aspect = Literal["1:1", "16:9", "9:16"]
PICTURE_SIZES: Final[dict[Aspect, tuple[int, int]]] = {
    "1:1": (720, 720),
    "16:9": (1280, 720),
    "9:16": (720, 1280),
}
