"""Pairs each thing with its kind's model."""

from __future__ import annotations

from typing import Final

from ...core.dice import Dice
from ...core.house import Thing
from ..catalogue import COLOURS
from ..render.kit import Kit, frame_of
from ..render.paints import Paint
from . import bathroom, decor, kitchen, seats, small, storage, tables
from .joinery import Model

MODELS: Final[dict[str, Model]] = {
    "sofa": seats.sofa,
    "armchair": seats.sofa,
    "chair": seats.chair,
    "stool": seats.stool,
    "bench": seats.bench,
    "bed": seats.bed,
    "pillow": seats.pillow,
    "dining table": tables.dining_table,
    "coffee table": tables.coffee_table,
    "side table": tables.side_table,
    "desk": tables.desk,
    "wardrobe": storage.wardrobe,
    "dresser": storage.dresser,
    "nightstand": storage.nightstand,
    "sideboard": storage.sideboard,
    "tv stand": storage.tv_stand,
    "bookshelf": storage.bookshelf,
    "piano": storage.piano,
    "counter": kitchen.counter,
    "sink": kitchen.sink,
    "stove": kitchen.stove,
    "fridge": kitchen.fridge,
    "microwave": kitchen.microwave,
    "washing machine": kitchen.washing_machine,
    "toilet": bathroom.toilet,
    "bathtub": bathroom.bathtub,
    "washbasin": bathroom.washbasin,
    "laundry basket": bathroom.laundry_basket,
    "bin": bathroom.pedal_bin,
    "floor lamp": decor.floor_lamp,
    "table lamp": decor.table_lamp,
    "plant": decor.plant,
    "rug": decor.rug,
    "picture": decor.picture,
    "mirror": decor.mirror,
    "television": small.television,
    "laptop": small.laptop,
    "vase": small.vase,
    "mug": small.mug,
    "bowl": small.bowl,
    "book": small.book,
    "bottle": small.bottle,
    "ball": small.ball,
}


def model_for(name: str) -> Model:
    """An "office chair" is a chair."""
    return MODELS.get(name) or MODELS.get(name.rpartition(" ")[2], small.anything)


def kit_of(thing: Thing) -> Kit:
    """Its details depend on its id, name and size, so it looks the same wherever it is moved."""
    across, along, _ = frame_of(thing.front, thing.size)
    x, y, z = (thing.base - (across + along) / 2).tolist()
    kit = Kit(thing.id, (x, y, z), thing.front, thing.size)
    paint = Paint(COLOURS.get(thing.colour, COLOURS["grey"]))
    model_for(thing.name)(kit, paint, Dice(thing.name, thing.id, str(thing.size)))
    return kit
