"""Reads which of a scene's things a reply names. It is not told which of them is right."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Final

from ...scenes.catalogue import KINDS
from .asserting import is_aside
from .claims import HEDGES, Claim
from .clauses import Mention
from .plain import unnumbered
from .settling import settle
from .strangers import strangers_in
from .synonyms import BROADER, COLOUR_WORDS, NOUN_WORDS

VAGUE: Final = "could mean more than one thing in the scene"


def _any_of(words: Iterable[str]) -> str:
    ordered = sorted(set(words), key=lambda word: (-len(word), word))
    return "|".join("[ -]".join(map(re.escape, re.split("[ -]", word))) for word in ordered)


_COLOUR: Final = rf"(?:{_any_of(COLOUR_WORDS)})\b"
_COLOURS: Final = rf"{_COLOUR}(?:(?:, | or | and |/|-| ){_COLOUR}){{0,3}}"
_NO_ADJECTIVE: Final = r"(?:is|are|was|on|in|by|of|to|and|or|the|an?|near|with|not|one|but)\b"
_TO_NOUN: Final = (
    rf"(?:\)?[ ,-]{{1,2}}(?:(?!{_NO_ADJECTIVE})[a-z]+[ -]){{0,2}}?"
    r"|[\"',\s]{1,6}(?:name|object)[\"']?: [\"']?)"
)
_TO_COLOUR: Final = (
    r"[\"',.\s(:-]{1,6}"
    r"(?:(?:which|that|it|its|is|it's|in|the|colou?r(?:ed)?)[\"':]* [\"']?){0,4}"
)
_PLACES: Final = re.compile(
    r"(?P<verb>\b(?:is|are|\w+(?:s|ed|ing)|up|be) (?:\w+ly )?)?"
    r"\b(?:(?:next|close|closer|closest|nearest|adjacent) to|(?:left|right|front|top|north"
    r"|south|east"
    r"|west) of|(?:across|farthest|furthest) from|beside|near|nearest|behind|under|below|above"
    r"|opposite|facing|by|on|onto|in|inside|between) (?:the |an? )?$",
    re.I,
)
_PART: Final = re.compile(
    r"(?:'s)? (?:cushion|pillow|cover|leg|door|drawer|handle|shade|remote|mat|cloth)s?\b", re.I
)
"""A sofa cushion is no sofa."""
_LISTED: Final = re.compile(r"(?:, |,? (?:and|or) |/)(?:the |an? )?", re.I)


def read_name(
    text: str, names: Collection[str], given: Collection[str], question: str = ""
) -> Claim | None:
    """`given` are the names that the question uses. A thing not in the scene keeps its words."""
    text = unnumbered(text.replace("_", " "))
    mentions = _weighed(text, things_in(text, names), question)
    answers = list(_without_landmarks(text, mentions, set(given)))
    claim = settle(text, answers)
    if claim is None and not answers:
        claim = settle(text, [mention for mention in mentions if mention.values <= set(given)])
    return claim


def is_name(words: str) -> bool:
    """Whether it is a colour and a noun, and no more."""
    colour, noun = _parts(words)
    return colour is not None and (noun in KINDS or noun.isalpha()) and not re.search(_COLOUR, noun)


def things_in(text: str, names: Collection[str]) -> list[Mention]:
    """Those things, and any others of a known kind."""
    return list(_mentions(text, names))


def named_among(
    text: str, options: Sequence[Mention], names: Collection[str], question: str
) -> list[Mention]:
    """The mentions of options that are things, and of any rival that the question does not name."""
    spans = {place for option in options for place in range(option.start, option.end)}
    others = [m for m in things_in(text, names) if spans.isdisjoint(range(m.start, m.end))]
    mentions = _weighed(text, [*options, *others], question)
    asked = question.lower()
    return [
        mention
        for mention in _without_landmarks(text, mentions, set())
        if mention.start in spans or text[mention.start : mention.end].lower() not in asked
    ]


def _weighed(text: str, known: Sequence[Mention], question: str) -> list[Mention]:
    mentions = sorted([*known, *strangers_in(text, known)], key=lambda mention: mention.start)
    return [replace(mention, aside=is_aside(text, mention, question)) for mention in mentions]


def _parts(name: str) -> tuple[str | None, str]:
    """Its colour, if it has one, and its noun."""
    first, _, rest = name.lower().partition(" ")
    colour, noun = (
        (COLOUR_WORDS[first], rest) if rest and first in COLOUR_WORDS else (None, name.lower())
    )
    return colour, NOUN_WORDS.get(noun, noun)


@lru_cache(maxsize=64)
def _phrase(own: frozenset[str]) -> re.Pattern[str]:
    nouns = _any_of([*own, *(noun.split()[-1] for noun in own), *NOUN_WORDS, *BROADER, *KINDS])
    return re.compile(
        rf"\b(?:(?P<before>{_COLOURS}){_TO_NOUN})?(?P<noun>{nouns})(?:e?s)?\b(?! room\b)"
        rf"(?(before)|(?:{_TO_COLOUR}(?P<after>{_COLOURS})(?! (?!one\b|in\b)[a-z]))?)",
        re.I,
    )


def _mentions(text: str, names: Collection[str]) -> Iterator[Mention]:
    things = {name: _parts(name) for name in names}
    phrase = _phrase(frozenset(noun for _, noun in things.values()))
    for match in phrase.finditer(text):
        said = match["noun"].lower().replace("-", " ")
        noun = NOUN_WORDS.get(said, said)
        words = re.findall(_COLOUR, (match["before"] or match["after"] or "").lower())
        colours = {COLOUR_WORDS.get(word) or COLOUR_WORDS[word.replace(" ", "-")] for word in words}
        # "In the picture" speaks of what the model was shown.
        if (
            noun == "picture"
            and not colours
            and re.search(r"\b(?:in|from) th\w+ $", text[: match.start()][-12:], re.I)
        ):
            continue
        if part := _PART.match(text, match.end()):
            noun += part[0].lower()
        meant = _meant(noun, colours, things)
        flaw = HEDGES if len(colours) > 1 else VAGUE if len(meant) > 1 else ""
        words_used = " ".join([*sorted(colours), noun])
        yield Mention(*match.span(), frozenset(meant or [words_used]), flaw=flaw)


def _meant(noun: str, colours: set[str], things: dict[str, tuple[str | None, str]]) -> list[str]:
    """The things of exactly that noun, or else those that it is a broader word for."""
    fitting = {
        name: own
        for name, (colour, own) in things.items()
        if not colours or colour in (None, *colours)
    }
    exact = [name for name, own in fitting.items() if own == noun]
    return exact or [
        name
        for name, own in fitting.items()
        if own.endswith(f" {noun}") or own in BROADER.get(noun, ())
    ]


def _without_landmarks(text: str, mentions: list[Mention], given: set[str]) -> Iterator[Mention]:
    """In "the mug on the desk", the desk only says which mug. So do the question's own things."""
    for place, mention in enumerate(mentions):
        last = mentions[place - 1] if place else None
        gap = text[last.end if last else 0 : mention.start]
        if mention.values <= given:
            following = mentions[place + 1] if place + 1 < len(mentions) else None
            after = text[mention.end : following.start] if following else ""
            listed = (last and _LISTED.fullmatch(gap) and not last.values <= given) or (
                following
                and _LISTED.fullmatch(after)
                and after[0] != ","
                and not following.values <= given
            )
            if listed:
                yield mention
        elif not (placed := _PLACES.search(gap[-60:])):
            yield mention
        elif placed["verb"] and last and last.values <= given and not re.search(r"[.\n]", gap):
            yield mention  # "The mug is on the desk" answers a question about the mug.
        elif re.search(r"(?:^|: )on (?:the |an? )?$", text[: mention.start][-20:], re.I):
            yield mention
