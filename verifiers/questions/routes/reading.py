"""The one route that a reply gives: by arrows, in numbered steps or in prose."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final, NamedTuple

from ....core.route import RouteRoom
from .. import cues
from .mentions import mentions_in
from .strays import STEP, is_movement, with_strays
from .visits import visits_in

HEDGES: Final = "the reply offers more than one route"

_ARROW: Final = re.compile(
    r"\s*(?:(?<![-=])[-=]*>{1,2}|-?&gt;|[\u2192\u2193\u21d2\u21e8\u2794\u279c-\u27a4\u27f6\u27f9]"
    r"|\\(?:long)?[rR]ightarrow|\\to\b)\s*"
)
_NUMBER: Final = re.compile(r"(?<!\S)(?:step |\()?(\d{1,2})[.):](?=\s)", re.I)
_WRAPPED: Final = re.compile(r"\n(?=room\b|[A-H](?: ?[-\u2192]|\.?$))", re.M)
"""A line that breaks inside a room's name, as on a card."""
_SENTENCE_END: Final = re.compile(r"\n|(?<=[.!?])\s+(?!->)")
_BARE_GAP: Final = re.compile(r"(?:\W|\b(?:the|and|then)\b)+", re.I)
_OR: Final = re.compile(
    r"(?:^|[,;(])\W*or\b|\bor,? (?:else|the|via|through|by|you|go|take)\b|\bor\W*$|^ ?/ ?$"
    r"|\b(?:either|alternativ\w+|otherwise|maybe|perhaps|possibly|optional\w*)\b",
    re.I,
)
_OR_ELSE: Final = re.compile(r"(?i:\W*or\b)| ?/|(?:,| and| &) [A-H]\W*$")
"""After the last room."""
_ANOTHER: Final = re.compile(
    r"^\W*or\b|\b(?:alternativ\w+|otherwise|(?:could|can|might|may) also|also (?:works|possible"
    r"|valid)|(?:another|other|second|backup) (?:\w+ )?(?:route|way|path|option|possibility)"
    r"|(?:route|path|option|way) (?:2|B|two)|if (?:not|that|this))\b",
    re.I,
)
_SUMS_UP: Final = re.compile(
    r"^\W*(?:so|therefore|thus|hence|overall|in (?:short|summary|all)|summary)\b"
    r"|\b(?:final|full|complete|whole|combined|correct(?:ed)?) (?:route|path)\b"
    r"|^\W*(?:(?:the|my) )?(?:route|path)(?: is|:)",
    re.I,
)
_REJECTED: Final = re.compile(
    r"^\W*not\b|\b(?:not|never|(?:can|won|don|mustn)'t|cannot)(?: (?:be|go|take|use))?:? "
    r"(?:the )?\w+(?: \w+)? ->"
    r"|->[^,;(]{0,200} (?:is|would be) (?:not|wrong|invalid|incorrect|blocked"
    r"|impossible|forbidden)|->[^,;(]{0,200} (?:does not|doesn't|won't|will not) work",
    re.I,
)
_NO_ROUTE: Final = re.compile(
    r"\bno (?:(?:valid|possible|such|legal|allowed) )?(?:route|path|way|solution)\b"
    r"(?! (?:through|via|to (?:tell|know|be))\b)|\b(?:unreachable|(?:cannot|can't) be (?:reached"
    r"|done))\b(?! (?:directly|from|through|via))|(?:^|\b(?:it|this|task)(?: is|'s) )"
    r"(?:impossible|not possible)(?=\.|$)",
    re.I | re.M,
)
_RECOUNTS: Final = re.compile(
    r"[^>]*?\b(?:(?:walk|walk-?through|video|clip|camera|tour) (?:goes|went|visits|shows|passes"
    r"|moves|order)|i (?:saw|considered|tried)|rooms (?:seen|shown|i see))\b",
    re.I,
)
"""Before rooms that are not given as the route."""
_OF_A_DOOR: Final = re.compile(r"the direct (?:door|doorway|way|route) is\b", re.I)
_BACKWARDS: Final = re.compile(r"<[-=](?![-=]*>)|[\u2190\u21d0\u27f5]|\\leftarrow")
_GOES_ON: Final = re.compile(
    rf"^{STEP}|^\W*(?:and )?(?:then|next|finally|lastly|after\w*|from there|continue|go|walk"
    r"|head|enter|cut|pass|cross|exit|leave|return|take|turn|proceed|move|step)\b",
    re.I,
)
_STARTS: Final = re.compile(rf"^{STEP}|\b(?:start|begin)(?:s|n?ing)? (?:in|at|from)\b", re.I)
_REMARK: Final = re.compile(r"^\W*(?:(?:this|that|it)(?! (?:leads|opens|brings))|note)\b", re.I)


class Route(NamedTuple):
    rooms: list[str]
    flaw: str = ""
    """Why it cannot pass, wherever it leads."""


@dataclass(frozen=True)
class _Sentence:
    words: str
    rooms: list[str]
    is_whole: bool
    """It is written as a route or a leg of one, and not as a step."""
    wavers: bool
    sums_up: bool


def read_route(text: str, rooms: Sequence[RouteRoom], *, is_slot: bool = False) -> Route:
    """`is_slot` if the text follows an answer label, and so must begin with the route."""
    if _NO_ROUTE.search(text) or (is_slot and not _opens_with_route(text, rooms)):
        return Route([])
    sentences = list(_sentences(text, rooms))
    wholes = [place for place, sentence in enumerate(sentences) if sentence.is_whole]
    if wholes:
        # What leads up to it is reasoning. What follows only explains it, unless it walks on.
        first = wholes[0]
        while first and sentences[first - 1].rooms and _GOES_ON.search(sentences[first].words):
            first -= 1
        later = (s for s in sentences[first + 1 :] if s.is_whole or _GOES_ON.search(s.words))
        told = [sentences[first], *later]
    else:
        first = next((at for at, s in enumerate(sentences) if _STARTS.search(s.words)), 0)
        told = [sentence for sentence in sentences[first:] if not _REMARK.search(sentence.words)]
    routes = _routes([sentence for sentence in told if sentence.rooms])
    if not routes or not any(mentions_in(text, rooms)):
        return Route([])
    names = _resolved(routes[-1], rooms)
    if any(_BACKWARDS.search(sentence.words) for sentence in told):
        return Route(names, "the route's arrows point backwards")
    has_rivals = any(_resolved(route, rooms) != names for route in routes)
    if has_rivals or any(sentence.wavers for sentence in told) or _offers_another(sentences):
        return Route(names, HEDGES)
    kinds = {room.kind for room in rooms} - {room.name for room in rooms}
    vague = next((name for name in names if name in kinds), None)
    return Route(names, f"the route does not say which {vague} it means" if vague else "")


def _opens_with_route(text: str, rooms: Sequence[RouteRoom]) -> bool:
    """Or with words that only lead up to one, such as "Here is the route"."""
    for words in filter(None, _SENTENCE_END.split(_marked(text))):
        if (cues.REFUSES.search(words) or cues.NONE.match(words)) and "->" not in words:
            return False
        if any(mentions_in(words, rooms)):
            return True
        if not (words.endswith(":") or is_movement(words) or _OF_A_DOOR.match(words)):
            return False
    return False


def _is_room(words: str, rooms: Sequence[RouteRoom]) -> bool:
    """Whether it is a room's name alone, as on one line of a list."""
    return any(room.start == 0 and room.end >= len(words) - 1 for room in mentions_in(words, rooms))


def _sentences(text: str, rooms: Sequence[RouteRoom]) -> Iterator[_Sentence]:
    """Without those that the reply rejects or takes back."""
    pieces = list(filter(None, map(str.strip, _SENTENCE_END.split(_marked(text)))))
    last = max((at for at, words in enumerate(pieces) if cues.RETRACTS.search(words)), default=-1)
    if last >= 0:
        pieces[: last + 1] = [cues.RETRACTS.split(pieces[last])[-1] or "."]
    for heading, words, following in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if _RECOUNTS.match(words) or (heading[-1:] == ":" and _RECOUNTS.match(heading)):
            continue
        is_guess = "->" in words and not cues.SUPPOSES.search(words)
        if _REJECTED.search(words) or (cues.REFUSES.search(words) and not is_guess):
            continue
        # In "Kitchen to study: kitchen -> hall -> study", the route follows the colon.
        label = words.partition("->")[0].rfind(":") if "->" in words else -1
        named = [mention for mention in mentions_in(words, rooms) if mention.start > label]
        is_item = words[0] == STEP or _is_room(heading, rooms) or _is_room(following, rooms)
        visits = visits_in(words, with_strays(words, named, start=label + 1, is_item=is_item))
        written = sorted(visits)
        gaps = [words[one.end : other.start] for one, other in pairwise(written)]
        sums_up = bool(_SUMS_UP.search(words) or (heading[-1:] == ":" and _SUMS_UP.search(heading)))
        opening = words[: written[0].start].rpartition(":")[2] if written else ""
        is_list = all(map(_BARE_GAP.fullmatch, [f" {opening}", *gaps]))
        is_whole = any("->" in gap for gap in gaps) or (
            len(gaps) > 1 and (is_list or sums_up) and words[0] != STEP
        )
        ending = words[written[-1].end :] if written else ""
        wavers = any(map(_OR.search, gaps)) or bool(_OR_ELSE.match(ending))
        yield _Sentence(words, [visit.name for visit in visits], is_whole, wavers, sums_up)


def _marked(text: str) -> str:
    """With one spelling of an arrow, and each numbered step on a line of its own."""
    expected = 1

    def step(number: re.Match[str]) -> str:
        nonlocal expected
        begins_line = number.start() == 0 or number.string[number.start() - 1] == "\n"
        if int(number[1]) != expected and not begins_line:
            return number[0]
        expected = int(number[1]) + 1
        return f"\n{STEP}"

    return _ARROW.sub(" -> ", _NUMBER.sub(step, _WRAPPED.sub(" ", text)))


def _routes(sentences: Iterable[_Sentence]) -> list[list[str]]:
    """Steps and legs are joined. A route that sums up replaces those that were tried before it."""
    routes: list[list[str]] = []
    is_summed = False
    for sentence in sentences:
        joins = routes and routes[-1][-1] == sentence.rooms[0]
        replaces = (sentence.sums_up and not is_summed) or cues.CORRECTS.search(sentence.words)
        if sentence.is_whole and replaces and not joins:
            routes = [list(sentence.rooms)]
        elif routes and (not sentence.is_whole or joins or _GOES_ON.search(sentence.words)):
            routes[-1] += sentence.rooms
        else:
            routes.append(list(sentence.rooms))
        is_summed = is_summed or sentence.sums_up
    return routes


def _offers_another(sentences: Sequence[_Sentence]) -> bool:
    """Words such as "alternatively", with rooms both before them and after."""
    named = [place for place, sentence in enumerate(sentences) if sentence.rooms]
    later = sentences[named[0] + 1 : named[-1] + 1]
    return any(_ANOTHER.search(sentence.words.lstrip(STEP)) for sentence in later)


def _resolved(names: Iterable[str], rooms: Sequence[RouteRoom]) -> list[str]:
    """To name a room again, even as plain "the bedroom", is to stay in it."""
    kinds = {room.name: room.kind for room in rooms}
    route: list[str] = []
    for name in names:
        if not route or name not in (route[-1], kinds.get(route[-1])):
            route.append(name)
    return route
