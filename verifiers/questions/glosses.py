"""Options in words other than their own, and words beside a letter that are not its option's."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from ...core.question import LETTERS
from ...core.units import UNIT, converted
from . import cues
from .claims import CONTRADICTS
from .clauses import Mention
from .names import things_in
from .phrases import is_common, name_at
from .synonyms import pattern_for

_UNSEEN: Final = re.compile(
    r"\b(?:(?:completely|fully|entirely|totally|wholly) (?:hidden|occluded|blocked|obscured"
    r"|concealed|out of (?:sight|view))|invisible)\b",
    re.I,
)
_YES_OR_NO: Final = re.compile(r"\b(?:would|will|does|can) (?:it|the [a-z ]+?) ([a-z]+)\?", re.I)
_STEP_JOINT: Final = r"(?:,? (?:and )?then |,? and |[,;] ?| ?(?:-?>|\u2192) ?)(?:the )?"
_GLOSS: Final = re.compile(r"(?: - |\)?[.:,]? \(?|\)?\.)(?P<words>[\w ,.<>~-]{1,40}?)\)?\.?$", re.M)
_MEASURE: Final = re.compile(rf"(\d+(?:\.\d+)?) ?({UNIT})?", re.I)
_LEADS: Final = re.compile(rf"(?:^|: )(?:about )?([\d.]+ ?{UNIT}) \((?:option )?$", re.I | re.M)
_ROUGHLY: Final = re.compile(r"^(?:(?:about|around|roughly|approximately|the|an?) |~)", re.I)


def paraphrases(text: str, options: Sequence[str], question: str) -> Iterator[Mention]:
    """ "Completely hidden" is "not visible", and "it won't fit" is "no" to "Would it fit?"."""
    letters = {o.lower().strip("."): a for a, o in zip(LETTERS, options, strict=False)}
    if "not visible" in letters and not any(map(_UNSEEN.search, options)):
        for match in _UNSEEN.finditer(text):
            yield Mention(*match.span(), frozenset(letters["not visible"]))
    if {"yes", "no"} <= set(letters) and (asked := _YES_OR_NO.search(question)):
        moved = [question[thing.start : thing.end] for thing in things_in(question, [])[:1]]
        subjects = ["it", *(rf"the (?:\w+ )?{name.split()[-1]}" for name in moved)]
        statement = re.compile(
            rf"(?:^|[.,:;!] |\b(?:so|but|i think) )(?P<said>(?:{'|'.join(subjects)})(?:'ll|'d)?"
            r"(?: (?:would|will|does|can|should|wo|ca))?(?P<denied> ?not|n't)?"
            rf" {asked[1]}s?)(?= ?(?:[.,;!]|$|because|since|there|in the gap|the gap))",
            re.I | re.M,
        )
        for match in statement.finditer(text):
            start, end = match.span("said")
            sentence = re.split(r"[.\n]", text[:start])[-1] + re.split(r"[.\n]", text[end:])[0]
            if not cues.SUPPOSES.search(sentence):
                yield Mention(start, end, frozenset(letters["no" if match["denied"] else "yes"]))


def sequences(text: str, options: Sequence[str]) -> Iterator[Mention]:
    """Where each option is a list, a list is read to its end. One that is none keeps its words."""
    lists = [option.lower().strip(".").split(", ") for option in options]
    steps = {step: pattern_for(step) for parts in lists for step in parts}
    if any(len(parts) < 2 for parts in lists) or not all(steps.values()):
        return
    step = rf"\b(?:{'|'.join(sorted(steps.values(), key=len, reverse=True))})\b"
    for run in re.finditer(rf"{step}(?:{_STEP_JOINT}{step})+", text, re.I):
        said = [
            next(name for name, ways in steps.items() if re.fullmatch(ways, words, re.I))
            for words in re.findall(step, run[0], re.I)
        ]
        goes_on = re.compile(_STEP_JOINT, re.I).match(text, run.end())
        said += name_at(text, goes_on.end())[:1] if goes_on else []
        opening = re.search(rf"([a-z]+){_STEP_JOINT}$", text[: run.start()][-40:], re.I)
        if opening and opening[1].lower() != "order" and not is_common(opening[1].lower()):
            said = [opening[1], *said] if len(opening[1]) > 1 else said
        meant = [letter for letter, parts in zip(LETTERS, lists, strict=False) if parts == said]
        yield Mention(*run.span(), frozenset(meant or [", ".join(said)]))


def with_glosses(text: str, mentions: Sequence[Mention], options: Sequence[str]) -> list[Mention]:
    """In "A. 5 m", the letter is contradicted unless its option allows of 5 m."""
    own = dict(zip(LETTERS, options, strict=False))
    checked = list(mentions)
    for place, mention in enumerate(mentions):
        option = own.get("".join(map(str, mention.values)))
        gloss = None if mention.worded else _GLOSS.match(text, mention.end)
        following = mentions[place + 1].start if place + 1 < len(mentions) else len(text)
        leads = None if mention.worded else _LEADS.search(text[: mention.start][-40:])
        if option and leads and _differs(leads[1], option.lower(), is_set_off=False):
            checked[place] = replace(mention, flaw=CONTRADICTS)
        if not (option and gloss and gloss.end() <= following):
            continue
        words = _ROUGHLY.sub("", gloss["words"].lower())
        if _differs(words, option.lower(), is_set_off=gloss.start("words") > mention.end + 1):
            checked[place] = replace(mention, flaw=CONTRADICTS)
    return checked


def _differs(gloss: str, option: str, *, is_set_off: bool) -> bool:
    if _MEASURE.search(option) and re.match(r"(?:\w+ than |over |under |[<>] ?)?\d", gloss):
        said = _MEASURE.fullmatch(gloss)
        return not (said and _allows(option, float(said[1]), said[2]))
    words = re.findall(r"[a-z]+", gloss)
    if ", " in option and words and set(words) <= set(re.findall(r"[a-z]+", option)):
        return True  # A part of a list.
    if _MEASURE.search(option) and is_set_off and re.search(rf"[a-z] {UNIT}$", gloss):
        return True  # A measure in words.
    is_a_name = is_set_off and 0 < len(words) <= 4 and not any(map(is_common, words))
    return is_a_name and not re.search(pattern_for(gloss), option)


def _allows(option: str, value: float, unit: str | None) -> bool:
    measures = _MEASURE.findall(option)
    if unit and (wanted := measures[-1][1]):
        same = converted(value, unit, wanted)
        if same is None:
            return False
        value = same
    bounds = [float(number) for number, _ in measures]
    if re.search(r"less than|under|below|<", option):
        return value <= bounds[0]
    if re.search(r"(?:more|greater) than|over|above|>", option):
        return value >= bounds[0]
    return min(bounds) <= value <= max(bounds)
