"""A counted noun's other number. A doubtful one is None, since bad grammar marks an option out."""

from __future__ import annotations

import re
from typing import Final

from .words import listed, words_of

_PAIRS: Final = (
    "person:people man:men woman:women child:children foot:feet tooth:teeth mouse:mice die:dice "
    "goose:geese knife:knives shelf:shelves bookshelf:bookshelves leaf:leaves loaf:loaves "
    "half:halves scarf:scarves glove:gloves stove:stoves move:moves sleeve:sleeves bus:buses "
    "vase:vases case:cases suitcase:suitcases house:houses tomato:tomatoes potato:potatoes "
    "shoe:shoes baby:babies lady:ladies body:bodies battery:batteries entry:entries "
    "hoodie:hoodies cookie:cookies tie:ties sheep:sheep fish:fish deer:deer"
)
_PLURALS: Final = dict(pair.split(":") for pair in _PAIRS.split())
_SINGULARS: Final = {plural: one for one, plural in _PLURALS.items()} | {"persons": "person"}
_NO_SINGULAR: Final = listed("scissors pants jeans shorts trousers clothes tongs series species")
_HISSING: Final = r"(?:ss|x|ch|sh)"


def singular_of(plural: str) -> str | None:
    if (known := _SINGULARS.get(plural.lower())) is not None:
        return _cased(known, plural)
    if re.search(rf"{_HISSING}es$", plural):
        return plural[:-2]
    is_regular = re.search(r"\w\w(?<![sui])(?<![ivos]e)s$", plural)
    return plural[:-1] if is_regular and plural.lower() not in _NO_SINGULAR else None


def plural_of(noun: str, question: str) -> str | None:
    """Only the question can show that a word after "one" is the noun."""
    if (known := _PLURALS.get(noun.lower())) is not None:
        return _cased(known, noun)
    forms = f"{noun}s", f"{noun}es", f"{noun[:-1]}ies"
    return next((form for form in forms if form.lower() in words_of(question)), None)


def _cased(word: str, like: str) -> str:
    return word.capitalize() if like[0].isupper() else word
