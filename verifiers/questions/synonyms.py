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
_INTERCHANGEABLE: Final = (
    ("grey", "gray"),
    ("sofa", "couch"),
    ("tv", "television"),
    ("fridge", "refrigerator"),
    ("partly", "partially"),
    ("fully", "completely", "entirely"),
    ("hidden", "occluded"),
    ("not", "isn't"),
    ("m", "meter", "meters", "metre", "metres"),
    ("more than", "over", "greater than", ">"),
    ("less than", "under", "<"),
)
_WAYS: Final = {word: f"(?:{'|'.join(group)})" for group in _INTERCHANGEABLE for word in group}
_WORD: Final = re.compile(
    r"(?:more|less|greater) than|\d+(?:\.\d+)?|isn't|[^\W\d_]+|[<>%]|(?<!\w)(?<!\w )-(?=\d)"
)
_JOINT: Final = r"[^\w\n]{0,3}"


def pattern_for(phrase: str) -> str:
    """Matches its words in any everyday spelling. Empty if it has none."""
    phrase = re.sub(r"^(?:an?|the|(?:it|they)(?= \w+ \w+ \w)) ", "", phrase.lower())
    if phrase.strip(".") == "no":
        return r"no(?! (?!because|since|as\b)[a-z]|[,.!] ?(?:wait|sorry|hold on)\b)"  # "No idea"
    if span := re.fullmatch(r"(?:between )?([\d.]+) ?(?:to|and|-) ?([\d.]+ ?[a-z]*)", phrase):
        low, high = map(pattern_for, span.groups())
        return rf"(?:between )?{low}(?: ?[a-z]{{1,2}})? ?(?:to|and|-) ?{high}"
    return _JOINT.join(map(_spellings, _WORD.findall(phrase)))


def _spellings(word: str) -> str:
    if whole := re.fullmatch(r"(\d+)(?:\.0+)?", word):
        return rf"{whole[1]}(?:\.0+)?"
    return _WAYS.get(word) or re.escape(word)
