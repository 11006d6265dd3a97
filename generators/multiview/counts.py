"""Questions that count people over all the views, each person once."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import Final

from ...core.cast import Deed
from ..dice import Dice
from ..questions.phrasing import listing
from .query import Finding, Query
from .sightings import Need
from .take import BEATS, GESTURES, Take
from .words import VERBS

_EVERYONE: Final = ("4", "5", "6", "7")
_SOME: Final = ("2", "3", "4", "5")
"""The same four for every answer, so that a count's rank among them tells nothing."""
_OPENING: Final = "In all the views together, how many different people"


def count_people(take: Take, dice: Dice) -> Iterator[Query]:
    yield Query(f"{_OPENING} appear?", _EVERYONE, partial(_present, False), ordered=True)


def count_hats(take: Take, dice: Dice) -> Iterator[Query]:
    yield Query(f"{_OPENING} wear a hat?", _SOME, partial(_present, True), ordered=True)


def count_deeds(take: Take, dice: Dice) -> Iterator[Query]:
    for gesture in dice.shuffled(GESTURES):
        text = f"{_OPENING} {VERBS[gesture].plain} at some time?"
        yield Query(text, _SOME, partial(_doing, gesture), ordered=True)


def _present(in_hats: bool, take: Take) -> Finding:
    people = (who for who, actor in enumerate(take.actors) if actor.look.hat or not in_hats)
    needs = tuple(Need("presence", who, tuple(BEATS)) for who in people)
    return _counted(take, needs, "wear a hat" if in_hats else "appear")


def _doing(deed: Deed, take: Take) -> Finding:
    needs = tuple(
        Need("deed", who, beats)
        for who, actor in enumerate(take.actors)
        if (beats := tuple(beat for beat in BEATS if actor.steps[beat].deed == deed))
    )
    return _counted(take, needs, VERBS[deed].plain)


def _counted(take: Take, needs: tuple[Need, ...], what: str) -> Finding:
    shirts = listing([take.actors[need.who].look.shirt for need in needs] or ["none"])
    conclusion = f"The shirts of those who {what} are {shirts}. That makes {len(needs)} people."
    return Finding(str(len(needs)), conclusion, needs, whole_clip=True)
