"""Reads the options that a reply chooses, by their letters or their words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Final

from ...core.question import LETTERS
from .claims import CONTRADICTS, HEDGES, Claim
from .clauses import Mention
from .directions import DIRECTION, IDIOMS, as_direction, direction_in
from .glosses import paraphrases, sequences, with_glosses
from .names import is_name, named_among, things_in
from .plain import plain, unnumbered
from .settling import settle
from .subjects import Topic
from .synonyms import pattern_for

_LEAST_LETTERS: Final = 8
"""A letter up to H is heard even if it is no option, so that "B, E" is not taken for "B"."""
_WORD: Final = re.compile(
    r"(?<![A-Za-z0-9_])(?<!\w')(?<!\b[a-z]\.)[A-Za-z]+(?![A-Za-z0-9_]|'[a-z]|\.[a-z]\.)"
)
_NAMES_A_VIEW: Final = re.compile(
    r"\b(?i:view|image|picture|photo|frame|camera|anchor|point|room|figure|clip|video|step|plan):?"
    r"(?: [A-Z]|s [A-Z](?:(?:, | and | to | or )[A-Z])*| [A-Z] (?:and|to) [A-Z])\b|\bfrom A to B\b"
    r"|\b(?i:n/a|a\.i\.|q&a)"
)
_AFTER_A_LETTER: Final = re.compile(
    r" (?:is|are|was|and|or|nor|but|because|since|as|so|would|could|might|may|must|should|can|does"
    r"|seems|appears|looks|says|fits|matches|which|the|it|not|only|if|with|then|too|has|isn't"
    r"|doesn't|cannot|given|based|best|moves|goes|rests|stays|[b-i])\b",
    re.I,
)
_PAIRED: Final = re.compile(
    r"[ .):\],(\"'=-]*(?:(?:i\.e\.,?|which is|that is|to|on|in|the|an?) )*", re.I
)
_EVERY: Final = re.compile(
    r"\ball(?: (?:of (?:them|these|the above|the (?:options|choices))|(?:the |\w+ )?(?:options"
    r"|choices))"
    r"|(?: (?:three|four|five|six))?(?=\.?$)|(?= (?:except|but)\b))"
    r"(?:,? (?:except|but)(?: for)?(?: options?)? (?-i:([A-Z](?:(?:,| and|, and) [A-Z])*))\b)?"
    r"(?!,? (?:except|but))",
    re.I | re.M,
)
_AND_HEIGHT: Final = re.compile(r"(?: and|,|/) ?(?:above|below|up|down)\.?$", re.I | re.M)
_NEARLY: Final = re.compile(r"\b(?:almost|nearly) $", re.I)
_ORDINALS: Final = ("first", "second", "third", "fourth", "fifth", "sixth")
_ORDINAL: Final = re.compile(rf"\b({'|'.join(_ORDINALS)}) (?:option|choice)\b", re.I)


def read_choice(
    text: str, options: Sequence[str], *, several: bool, question: str = ""
) -> Claim | None:
    """`text` is plain. A direction that is no option is given in its own words."""
    options = [plain(option) for option in options]
    text = unnumbered(_without_option_list(text, options))
    # "B is right" chooses B, whatever "right" is the text of.
    text = re.sub(
        r"\b((?:[A-H]\)?|[Tt]hat|[Tt]his)(?: is|'s| are| seems)) right\b(?![- ]\w)",
        r"\1 correct",
        text,
    )
    worded = _by_words(text, options, question)
    if several and not all(mention.aside for mention in worded):
        # What is said of one thing may put it in the set, so that the rest are not the whole of it.
        worded = [replace(mention, aside=False) for mention in worded]
    found = _longest([*worded, *_by_letter(text, options), *_by_count(text, options)])
    return settle(text, with_glosses(text, _paired(text, found), options), several=several)


def _without_option_list(text: str, options: Sequence[str]) -> str:
    """All of them in order are an echo, unless they are given as the answer."""
    entries = (
        rf"\(?{letter}[.):] ?{re.escape(option.rstrip('.'))}\.?"
        for letter, option in zip(LETTERS, options, strict=False)
    )
    pattern = r"[,;]?\s+".join(entries)

    def kept(echo: re.Match[str]) -> str:
        before = text[max(echo.start() - 20, 0) : echo.start()]
        return echo[0] if re.search(r"answer(?::|s are:?| is:?)\s*$", before, re.I) else "\n"

    return re.sub(pattern, kept, text, flags=re.I) if len(options) > 1 else text


def _by_words(text: str, options: Sequence[str], question: str) -> list[Mention]:
    things = [re.sub(r"^(?:the|an?) ", "", option.lower()) for option in options]
    if all(map(is_name, things)):
        letters = list(zip(LETTERS, things, strict=False))
        named = [
            replace(mention, values=meant)
            for mention in things_in(text, things)
            if (meant := frozenset(a for a, thing in letters if thing in mention.values))
        ]
        return named_among(text, named, things, question)
    topic = Topic(question)
    found = [*sequences(text, options), *_by_phrase(text, options, topic)]
    are_nouns = not any(t.count(" ") > 1 or "," in t or DIRECTION.search(t) for t in things)
    if are_nouns and any(things_in(thing, []) for thing in things):
        return named_among(text, _longest(found), [], question)
    return [
        replace(mention, aside=mention.aside or topic.is_missed_by(text, mention))
        for mention in (*found, *paraphrases(text, options, question))
        if not _NEARLY.search(text[: mention.start][-8:]) or re.search(r"\d", "".join(options))
    ]


def _by_phrase(text: str, options: Sequence[str], topic: Topic) -> Iterator[Mention]:
    directions: dict[str, set[str]] = {}
    phrases: dict[str, set[str]] = {}
    for letter, option in zip(LETTERS, options, strict=False):
        if direction := as_direction(option):
            directions.setdefault(direction, set()).add(letter)
        elif option.upper() not in ("", *LETTERS):
            for phrase in _phrases(option):
                phrases.setdefault(phrase, set()).add(letter)
    for phrase, letters in phrases.items():
        for match in re.finditer(phrase, text, re.I):
            yield Mention(*match.span(), frozenset(letters))
    for match in DIRECTION.finditer(_masked(IDIOMS, text)) if directions else ():
        direction = direction_in(match[0])
        mention = Mention(*match.span(), frozenset(directions.get(direction, {direction})))
        flaw = HEDGES if _AND_HEIGHT.match(text, match.end()) else ""
        yield replace(mention, flaw=flaw, aside=topic.is_turned_round_by(text, mention))


def _phrases(option: str) -> Iterator[str]:
    """Patterns for "near (1 to 2 m)": the whole, and each of its halves."""
    halves = re.fullmatch(r"(.+?) ?\((.+)\)\.?|(.+?): (.+)", option)
    for part in (option, *filter(None, halves.groups() if halves else ())):
        if body := pattern_for(part):
            yield rf"(?<![\w-])(?<!\d[.,]){body}(?!\w|-\w|[.,]\d)"


def _by_letter(text: str, options: Sequence[str]) -> Iterator[Mention]:
    own = LETTERS[: len(options)]
    heard = LETTERS[: max(len(options), _LEAST_LETTERS)]
    masked = _masked(_NAMES_A_VIEW, text)
    for word in _WORD.finditer(masked):
        letters = word[0].upper()
        if len(letters) == 1:
            is_letter = letters in heard and not _is_a_word(word)
        else:
            is_letter = _is_a_run(word, own)
        if is_letter:
            yield Mention(*word.span(), frozenset(letters), lettered=True, worded=False)


def _masked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: "_" * len(found[0]), text)


def _is_a_word(letter: re.Match[str]) -> bool:
    """The article, the pronoun, or a unit."""
    before = letter.string[max(letter.start() - 12, 0) : letter.start()]
    after = letter.string[letter.end() : letter.end() + 30]
    if re.match(r"-[a-z]{2}", after) or (letter[0].islower() and re.search(r"\d[ -]$", before)):
        return True
    if letter[0] not in "aAiI" or not re.match(r" [\w\"]", after):
        return False
    if re.search(r"(?:option|choice|letter) $", before, re.I):
        return False
    if letter[0] != "A":
        return not re.match(r" (?:and|or|is|because|[b-h])\b", after)
    inside_sentence = re.search(r"[a-zA-Z,] $", before)
    return not (inside_sentence or _AFTER_A_LETTER.match(after) or DIRECTION.match(after[1:]))


def _is_a_run(word: re.Match[str], letters: str) -> bool:
    """Such as "AC". In lower case it must stand alone, since "ad" and "be" are words."""
    run = word[0].upper()
    if not set(run) <= set(letters) or len(set(run)) < len(run):
        return False
    before = word.string[max(word.start() - 8, 0) : word.start()]
    alone = re.search(r"(?:^|\n|: )$", before) and re.match(
        r"\.?(?:\n|$)", word.string[word.end() :][:2]
    )
    return word[0].isupper() or bool(alone and list(run) == sorted(run))


def _by_count(text: str, options: Sequence[str]) -> Iterator[Mention]:
    letters = LETTERS[: len(options)]
    for every in _EVERY.finditer(text):
        if re.search(r"(?:^|[\n:.,]|\b(?:is|are|so|choose)) ?$", text[: every.start()][-20:], re.I):
            yield Mention(*every.span(), frozenset(letters) - set(every[1] or ""))
    for ordinal in _ORDINAL.finditer(text):
        letter = LETTERS[_ORDINALS.index(ordinal[1].lower())]
        yield Mention(*ordinal.span(), frozenset(letter), lettered=True, worded=False)


def _longest(mentions: Iterable[Mention]) -> list[Mention]:
    """Of those that overlap, the first to begin and then the longest."""
    kept: list[Mention] = []
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        if not kept or mention.start >= kept[-1].end:
            kept.append(mention)
    return kept


def _paired(text: str, mentions: Sequence[Mention]) -> list[Mention]:
    """ "B. left" and "left (B)" are one mention, whose halves must agree."""
    merged: list[Mention] = []
    for mention in mentions:
        last = merged[-1] if merged else None
        if last is None or last.lettered == mention.lettered or (last.lettered and last.worded):
            merged.append(mention)
            continue
        gap = text[last.end : mention.start]
        letter, words = (last, mention) if last.lettered else (mention, last)
        agree = letter.values <= words.values
        if not (
            _PAIRED.fullmatch(gap)
            if last.lettered
            else re.fullmatch(r"\)? ?\((?:[Oo]ption )?", gap)
        ):
            merged.append(mention)
        elif not agree and re.fullmatch(r"\)?\. (?:The|An?|On|In|To) .*", gap):
            merged.append(mention)  # A new sentence, which may begin with anything.
        else:
            values = letter.values if agree else letter.values | words.values
            flaw = "" if agree else CONTRADICTS
            merged[-1] = replace(
                last,
                end=mention.end,
                values=values,
                lettered=True,
                worded=True,
                flaw=flaw,
                aside=False,
            )
    return merged
