"""What ProcTHOR's assets are, in the catalogue's words."""

from __future__ import annotations

import re
from typing import Final

from ...core.camera import Point3

_NAMES: Final = {
    "armchair": "armchair",
    "bed": "bed",
    "bin": "bin",
    "book": "book",
    "bowl": "bowl",
    "chair": "chair",
    "clothes dryer": "washing machine",
    "coffee table": "coffee table",
    "countertop": "counter",
    "cup": "mug",
    "desk lamp": "table lamp",
    "desk": "desk",
    "dining table": "dining table",
    "dresser": "dresser",
    "floor lamp": "floor lamp",
    "footstool": "stool",
    "fridge": "fridge",
    "garbage bin": "bin",
    "hemnes day bed": "bed",
    "houseplant": "plant",
    "laptop": "laptop",
    "laundry hamper": "laundry basket",
    "microwave": "microwave",
    "mug": "mug",
    "office chair": "chair",
    "ottoman": "stool",
    "shelving unit": "bookshelf",
    "side table": "side table",
    "sink": "washbasin",
    "sofa": "sofa",
    "stool": "stool",
    "television": "television",
    "toilet paper": None,
    "toilet": "toilet",
    "tv stand": "tv stand",
    "vase": "vase",
    "wall decor": "picture",
    "washing machine": "washing machine",
}
"""By the first words of an asset's id, which needs no database. The first match counts."""
_COUNTER: Final = re.compile(r"countertop_([a-z]+)_(\d\d?)x(\d\d?)$", re.IGNORECASE)
_FOOT: Final = 0.3048
_WORKTOP: Final = 0.94


def name_of(asset: str) -> str | None:
    """None for what we have no model of."""
    words = asset.lower().removeprefix("robothor_").replace("_", " ") + " "
    return next((name for start, name in _NAMES.items() if words.startswith(start + " ")), None)


def counter_of(asset: str) -> tuple[str, Point3] | None:
    """A counter's id gives its shape (I, L, C or ISLAND) and its size in feet."""
    if not (match := _COUNTER.match(asset)):
        return None
    return match[1].upper(), (int(match[2]) * _FOOT, int(match[3]) * _FOOT, _WORKTOP)
