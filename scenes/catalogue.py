"""The kinds of things that furnish a house, and the words for their colours."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Final, Literal

from ..core.camera import Point3
from ..core.house import Rgb, Thing

COLOURS: Final[dict[str, Rgb]] = {
    "white": (236, 234, 228),
    "grey": (138, 140, 143),
    "black": (44, 44, 48),
    "beige": (212, 190, 152),
    "brown": (122, 84, 56),
    "yellow": (222, 194, 88),
    "orange": (216, 142, 70),
    "pink": (226, 168, 180),
    "purple": (130, 98, 150),
    "teal": (66, 134, 136),
    "green": (98, 130, 84),
}
"""All muted. None is red or blue, since prompts use those words for the goal and the agent."""


@dataclass(frozen=True)
class Kind:
    size: Point3
    """Its usual one: from side to side, from back to front, and its height."""
    rooms: tuple[str, ...]
    colours: tuple[str, ...]
    rests_on: Literal["floor", "wall"] | tuple[str, ...] = "floor"
    """A tuple names the kinds on whose flat top it may stand."""
    faces: bool = True
    """Whether its front can be told from its back by looking."""


_CLOTH: Final = ("grey", "beige", "brown", "yellow", "orange", "pink", "purple", "teal", "green")
_WOOD: Final = ("brown", "beige", "white", "black")
_METAL: Final = ("white", "grey", "black")
_GLAZE: Final = ("white", "black", "yellow", "orange", "pink", "purple", "teal")
_WHITE: Final = ("white",)

_LIVING: Final = ("living room",)
_COOKING: Final = ("kitchen",)
_EATING: Final = ("dining room", "kitchen")
_SLEEPING: Final = ("bedroom",)
_WASHING: Final = ("bathroom",)
_WORKING: Final = ("study", "bedroom")
_QUIET: Final = (*_LIVING, *_WORKING)
_DRY: Final = (*_QUIET, "dining room", "hall", "landing")

_TABLES: Final = ("dining table", "coffee table", "side table")
_CHESTS: Final = ("dresser", "sideboard", "nightstand")

KINDS: Final[dict[str, Kind]] = {
    "sofa": Kind((1.9, 0.85, 0.82), _LIVING, _CLOTH),
    "armchair": Kind((0.8, 0.8, 0.85), _QUIET, _CLOTH),
    "coffee table": Kind((1.0, 0.55, 0.42), _LIVING, _WOOD, faces=False),
    "side table": Kind((0.45, 0.45, 0.55), _DRY, _WOOD, faces=False),
    "tv stand": Kind((1.4, 0.4, 0.48), _LIVING, _WOOD),
    "television": Kind((1.05, 0.2, 0.68), _LIVING, ("black",), ("tv stand", "dresser")),
    "bookshelf": Kind((0.9, 0.32, 1.6), _DRY, _WOOD),
    "piano": Kind((1.45, 0.6, 1.2), (*_LIVING, "study", "hall"), ("black", "brown", "white")),
    "floor lamp": Kind((0.38, 0.38, 1.55), _QUIET, _GLAZE, faces=False),
    "plant": Kind((0.48, 0.48, 1.0), _DRY, ("green",), faces=False),
    "rug": Kind((2.0, 1.4, 0.015), _DRY, _CLOTH, faces=False),
    "bench": Kind((1.1, 0.38, 0.45), ("hall", "landing", "bedroom"), _WOOD, faces=False),
    "dining table": Kind((1.4, 0.85, 0.75), _EATING, _WOOD, faces=False),
    "chair": Kind((0.44, 0.46, 0.88), (*_EATING, *_WORKING), (*_WOOD, "yellow", "teal", "orange")),
    "stool": Kind((0.38, 0.38, 0.5), (*_COOKING, *_QUIET), _WOOD, faces=False),
    "sideboard": Kind((1.3, 0.42, 0.8), ("dining room", "hall", "landing", *_LIVING), _WOOD),
    "counter": Kind((0.9, 0.6, 0.9), _COOKING, ("white", "grey", "beige", "teal", "brown")),
    "stove": Kind((0.6, 0.6, 0.9), _COOKING, _METAL),
    "sink": Kind((0.8, 0.6, 0.9), (*_COOKING, "laundry"), ("white", "grey", "beige")),
    "fridge": Kind((0.7, 0.66, 1.75), _COOKING, _METAL),
    "bed": Kind((1.5, 2.05, 0.95), _SLEEPING, _CLOTH),
    "nightstand": Kind((0.42, 0.38, 0.52), _SLEEPING, _WOOD),
    "wardrobe": Kind((1.15, 0.58, 1.9), _SLEEPING, _WOOD),
    "dresser": Kind((1.0, 0.45, 0.85), _SLEEPING, _WOOD),
    "desk": Kind((1.25, 0.62, 0.75), _WORKING, _WOOD),
    "toilet": Kind((0.4, 0.68, 0.78), _WASHING, _WHITE),
    "bathtub": Kind((1.6, 0.74, 0.56), _WASHING, _WHITE, faces=False),
    "washbasin": Kind((0.6, 0.46, 0.88), _WASHING, _WHITE),
    "washing machine": Kind((0.6, 0.6, 0.85), ("laundry", *_WASHING), ("white", "grey")),
    "laundry basket": Kind((0.42, 0.42, 0.55), ("laundry", *_WASHING), _WOOD[:3], faces=False),
    "bin": Kind((0.3, 0.3, 0.42), (*_COOKING, *_WASHING, "study"), _METAL, faces=False),
    "picture": Kind((0.75, 0.04, 0.55), _DRY, _CLOTH[3:], "wall"),
    "mirror": Kind((0.55, 0.04, 0.7), (*_WASHING, "hall"), ("grey",), "wall"),
    "table lamp": Kind((0.26, 0.26, 0.44), _DRY, _GLAZE, (*_CHESTS, "side table", "desk"), False),
    "laptop": Kind((0.34, 0.26, 0.23), _QUIET, _METAL, ("desk", "coffee table")),
    "microwave": Kind((0.48, 0.36, 0.28), _COOKING, _METAL, ("counter",)),
    "vase": Kind((0.16, 0.16, 0.32), _DRY, _GLAZE, (*_TABLES, *_CHESTS[:2]), False),
    "mug": Kind(
        (0.12, 0.09, 0.1), (*_EATING, *_QUIET), _GLAZE, (*_TABLES, "desk", "counter"), False
    ),
    "bowl": Kind((0.26, 0.26, 0.1), (*_EATING, *_LIVING), _GLAZE, (*_TABLES, "counter"), False),
    "book": Kind((0.18, 0.25, 0.05), _DRY, _CLOTH[2:], (*_TABLES[1:], *_CHESTS, "desk"), False),
}

_UNDERFOOT: Final = 0.05
"""Metres. What is no higher than this is walked over."""


def blocks_ground(thing: Thing) -> bool:
    """Rugs do not, nor do things on walls or on other things."""
    return thing.rests_on == "floor" and thing.size[2] > _UNDERFOOT
