"""Other words for the same colour or the same kind of thing."""

from __future__ import annotations

import re
from typing import Final


def _table(*groups: str) -> dict[str, str]:
    """In each group, the first is the word that the others stand for."""
    return {word: group.split(", ")[0] for group in groups for word in group.split(", ")}


COLOUR_WORDS: Final = _table(
    "white, off-white, ivory",
    "grey, gray, silver",
    "black, charcoal",
    "beige, tan, cream",
    "brown",
    "yellow, mustard, gold, golden",
    "orange",
    "pink",
    "purple, violet, lavender, lilac",
    "teal, turquoise, cyan, blue-green, green-blue",
    "green, olive",
    "red, maroon, crimson, burgundy, scarlet",
    "magenta, fuchsia",
    "blue, navy, indigo",
)
NOUN_WORDS: Final = _table(
    "sofa, couch, settee, loveseat",
    "armchair, arm chair, easy chair, lounge chair",
    "television, tv, tv set, television set",
    "tv stand, television stand, tv cabinet, tv unit, tv console, media console",
    "bookshelf, bookcase, book shelf, bookshelves, shelving unit",
    "fridge, refrigerator",
    "stove, cooker, oven",
    "nightstand, night stand, bedside table, night table",
    "wardrobe, armoire, closet",
    "dresser, chest of drawers",
    "sideboard, credenza, buffet",
    "counter, countertop, kitchen counter, worktop",
    "side table, end table",
    "dining table, dinner table, kitchen table",
    "floor lamp, standing lamp",
    "table lamp, desk lamp, bedside lamp",
    "plant, houseplant, house plant, potted plant",
    "rug, carpet",
    "bathtub, bath, tub, bath tub",
    "washbasin, wash basin, basin, bathroom sink",
    "washing machine, washer",
    "laundry basket, hamper, laundry hamper",
    "bin, trash can, garbage can, trash bin, waste bin, wastebasket, dustbin",
    "picture, painting, artwork, poster, picture frame",
    "laptop, computer, laptop computer",
    "microwave, microwave oven",
    "mug, cup",
)
BROADER: Final = {
    "chair": ("armchair",),
    "sink": ("washbasin",),
    "shelf": ("bookshelf",),
    "cabinet": ("sideboard", "dresser", "wardrobe", "tv stand", "nightstand", "counter"),
}
"""What a word may also mean, beside every name that ends with it."""


def spellings_of(word: str) -> str:
    """A pattern for the word, and for the everyday spellings that mean just the same."""
    same = ({"grey", "gray"}, {"sofa", "couch"}, {"tv", "television"}, {"fridge", "refrigerator"})
    words = next((group for group in same if word in group), {word})
    return f"(?:{'|'.join(map(re.escape, sorted(words)))})"
