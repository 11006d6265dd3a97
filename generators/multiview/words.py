"""How questions and their reasoning speak of people and deeds."""

from __future__ import annotations

from typing import Final, NamedTuple

from ...core.cast import Deed, Load
from .take import TIMES, Take, label_of


class Verb(NamedTuple):
    plain: str
    does: str
    doing: str


VERBS: Final[dict[Deed, Verb]] = {
    "wave": Verb("wave one hand", "waves one hand", "waving one hand"),
    "raise both arms": Verb(
        "raise both arms overhead", "raises both arms overhead", "raising both arms overhead"
    ),
    "squat": Verb("do a squat", "does a squat", "doing a squat"),
    "bow": Verb("take a bow", "takes a bow", "taking a bow"),
    "kick": Verb("kick a leg out", "kicks a leg out", "kicking a leg out"),
    "spread both arms": Verb(
        "spread both arms sideways", "spreads both arms sideways", "spreading both arms sideways"
    ),
    "pick up": Verb("pick something up", "picks something up", "picking something up"),
}


def person(take: Take, who: int) -> str:
    return f"the person in the {take.actors[who].look.shirt} shirt"


def camera_of(view: int) -> str:
    return f"the camera of {label_of(view)}"


def article(load: Load) -> str:
    return f"{'an' if load[0] in 'aeiou' else 'a'} {load}"


def at(beat: int) -> str:
    return f"at {TIMES[beat]} s"
