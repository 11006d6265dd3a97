"""The words of a question and of its answer, and whether an answer says anything of its own."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from typing import Final


def listed(words: str) -> frozenset[str]:
    return frozenset(words.split())


ARTICLES: Final = listed("a an the")
AUXILIARY: Final = (
    r"(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would|should)(?:n'?t)?"
)
ASKS_WHAT: Final = re.compile(r"\b(?:what|which|who|whom|whose|where|when|why|how)\b", re.I)
DOUBT: Final = re.compile(
    r"\b(?:or|maybe|perhaps|possibly|probably|likely|about|around|approx\w*|roughly|nearly|almost"
    r"|unless|if|depend\w*|unclear|unsure)\b|[?~]",
    re.I,
)
NEGATION: Final = re.compile(r"\b(?:no|not|never|neither|nor|without)\b|n't\b", re.I)
_FILLERS: Final = ARTICLES | listed(
    "there is are was were be it its he she they them his her their i we can see seen count "
    "visible shown has have in on at to of total altogether exactly only just answer side one"
)
_SIGNS: Final = str.maketrans({"\u2019": "'", "\u2013": "-", "\u2212": "-", "\u2014": " - "})


def plain(text: str) -> str:
    """One line with one kind of dash, quote and digit."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_SIGNS).split())


def words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


def stems_of(text: str) -> list[str]:
    """Crude, but the same for "turn", "turns" and "turned"."""
    lettered = re.sub(r"(?<=\w )A\b|^A$", "a_", text)  # As in "View A", which is no article.
    words = (word for word in words_of(lettered) if word not in ARTICLES)
    return [re.sub(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$", "", word) for word in words]


def only_echoes(words: Iterable[str], question: str) -> bool:
    """Such words can be left out of an answer without changing it."""
    own = " ".join(word for word in words if word not in _FILLERS)
    return set(stems_of(own)) <= set(stems_of(question))
