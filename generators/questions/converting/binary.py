"""Questions with two answers: yes or no, or one of two that the question itself names."""

from __future__ import annotations

import re
from typing import Final

from .words import ASKS_WHAT, AUXILIARY, DOUBT, NEGATION, only_echoes, stems_of, words_of

Pair = tuple[str, str]

_SUBJECT: Final = r"(?:he|she|it|they|there)"
_SAYS: Final = re.compile(
    rf"(?P<word>yes|no|true|false)(?:$|[,.;:!]| [-(]| (?={_SUBJECT}\b))"
    rf"|{_SUBJECT} (?P<verb>{AUXILIARY}(?: not)?|cannot|can't|won't)$",
    re.I,
)
_OPENS_POLAR: Final = re.compile(rf"(?:^|[,.;:] ){AUXILIARY} (?!you (?:tell|say|name) wh)", re.I)
_OPPOSITES: Final = (
    "left:right before:after earlier:later closer:farther closer:further nearer:farther "
    "nearer:further above:below higher:lower up:down inside:outside on:off open:closed "
    "clockwise:counterclockwise clockwise:counter-clockwise clockwise:anticlockwise "
    "toward:away towards:away front:behind front:back more:fewer more:less taller:shorter "
    "larger:smaller bigger:smaller faster:slower sitting:standing same:different"
)
_PAIRED: Final = [frozenset(pair.split(":")) for pair in _OPPOSITES.split()]
_BESIDE_OR: Final = re.compile(
    r"([\w-]+)(?: (?:of|to|from|than))?(?: or |/)(?:(?:to|on|in|the|his|her|its|their) )*([\w-]+)",
    re.I,
)
_SET_OFF: Final = re.compile(r"(.*?)(?:[,:?]| -| ?\() ?([^,:?()]+?),? or ([^,:?()]+?)\)?[?.]?")
_BETWEEN: Final = re.compile(
    r"(?:between|of|out of) ([^,]+?) and ([^,]+), (?:who|which)\b.*|(?:who|which)\b[^,]*, between "
    r"([^,]+?) and ([^,?]+)\??",
    re.I,
)
_PREDICATE: Final = re.compile(
    r" (?:closer|nearer|farther|further|taller|shorter|larger|smaller|bigger|higher|lower|faster"
    r"|slower|closest|nearest|farthest|the first|(?:arrive|enter|leave|move|sit|stand)s?)\b",
    re.I,
)
_CANNOT_STAND_ALONE: Final = re.compile(r"a|an|the|up|down|on|out|off|away|them|not", re.I)


def is_polar(question: str) -> bool:
    """It opens as "Is the..." does, perhaps after a clause that sets the scene."""
    return bool(_OPENS_POLAR.search(question))


def yes_or_no(question: str, answer: str) -> Pair | None:
    """The right option and the wrong one. What follows a yes or a no only explains it."""
    says = _SAYS.match(answer)
    if not says or (ASKS_WHAT.search(question) and not is_polar(question)):
        return None
    rest = answer[says.end() :]
    if DOUBT.match(rest.strip(" ,(-")) or re.search(r"\b(?:yes|no)\b(?! (?!in\b)\w)", rest, re.I):
        return None
    if says["verb"] and NEGATION.search(question):
        return None  # "He does" to "Doesn't he...?" is a yes to some, and a no to others.
    word = (says["word"] or ("no" if re.search("not|n'?t", says["verb"], re.I) else "yes")).lower()
    pair = ("True", "False") if word in ("true", "false") else ("Yes", "No")
    return pair if word in ("yes", "true") else (pair[1], pair[0])


def alternatives(question: str) -> Pair | None:
    """Found without the answer, so that neither is worded more like it than the other."""
    if between := _BETWEEN.fullmatch(question):
        first, second = filter(None, between.groups())
        return None if " and " in second else (first, second)
    if (question.count(" or ") or question.count("/")) != 1:
        return None
    set_off = _SET_OFF.fullmatch(question)
    if set_off and not re.match(rf"{AUXILIARY} ", set_off[2], re.I):
        lead = re.split("[,:?]", set_off[1])[-1]
        if ASKS_WHAT.match(lead.strip()) and not ASKS_WHAT.match(set_off[2]):
            return set_off[2], set_off[3]
    opening = [*_OPENS_POLAR.finditer(question)]
    if not opening:
        return None
    clause = question[opening[-1].end() :].rstrip("?. ")
    return None if "," in re.split(" or |/", clause)[0].rstrip(",") else _inline(clause)


def chosen(pair: Pair, question: str, answer: str) -> Pair | None:
    """The one that the answer names, and then the other."""
    said, (first, second) = set(stems_of(answer)), (set(stems_of(one)) for one in pair)
    if NEGATION.search(answer) or DOUBT.search(answer):
        return None
    if not only_echoes(words_of(answer), question):
        return None
    if first != second and said in (first, second):
        return pair if said == first else (pair[1], pair[0])
    named = [bool(said & own) for own in (first - second, second - first)]
    if named[0] == named[1]:
        return None
    right, wrong = pair if named[0] else (pair[1], pair[0])
    # To "Who hands it over...?", the answer "It is handed to the man" means the other one.
    leads = set(stems_of(answer)[:1]) <= set(stems_of(right))
    return (right, wrong) if leads or not re.search(r"\bwho\b", question, re.I) else None


def _inline(clause: str) -> Pair | None:
    beside = _BESIDE_OR.search(clause)
    if beside and {beside[1].lower(), beside[2].lower()} in _PAIRED:
        first, second = (
            "in front" if word == "front" and "behind" in beside[0] else word
            for word in beside.groups()
        )
        return first, second
    before, _, after = clause.replace(", or ", " or ").partition(" or ")
    left, right = before.split(), after.split(",")[0].split()
    if not left or not right:
        return None
    if len(right) == 1:
        is_whole = not any(map(_CANNOT_STAND_ALONE.fullmatch, (*left[-2:], right[0])))
        return (left[-1], right[0]) if is_whole and ", or " not in clause else None
    if len(left) > len(right) and left[1 - len(right) :] == right[1:]:
        return " ".join(left[-len(right) :]), " ".join(right)
    starts = [at for at, word in enumerate(left) if _alike(word, right[0])]
    if starts[:1] == [0] and (predicate := _PREDICATE.search(after)):
        return None if _PREDICATE.search(before) else (before, after[: predicate.start()])
    # With two places at which the first could begin, its end might be taken for the whole.
    inner = [at for at in starts if at]
    return (" ".join(left[inner[0] :]), " ".join(right)) if len(inner) == 1 else None


def _alike(one: str, other: str) -> bool:
    return one.lower() == other.lower() or {one.lower(), other.lower()} == {"a", "an"}
