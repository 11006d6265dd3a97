"""Questions about what someone does, picks up or wears, or where another view shows them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import product
from typing import Final

from ...core.cast import Gesture
from ..dice import Dice
from ..questions.phrasing import capital
from .cues import Cue, edge_cues, gesture_cues
from .query import Finding, Query, with_distractors
from .sightings import Need
from .take import BEATS, GESTURES, LOADS, Take, label_of
from .words import VERBS, article, at, person

_THIRDS: Final = tuple(
    f"in the {third} third of the picture" for third in ("left", "middle", "right")
)
_UNSEEN: Final = "not in the picture"
_OFF_THE_LINE: Final = 0.06
"""Of the picture's width, from a person's middle to the line between two thirds."""


def deed_by_gesture(take: Take, dice: Dice) -> Iterator[Query]:
    return _deeds(take, gesture_cues(take, dice), dice)


def deed_by_place(take: Take, dice: Dice) -> Iterator[Query]:
    return _deeds(take, edge_cues(take, dice), dice)


def load_by_gesture(take: Take, dice: Dice) -> Iterator[Query]:
    return _loads(take, gesture_cues(take, dice), dice)


def load_by_place(take: Take, dice: Dice) -> Iterator[Query]:
    return _loads(take, edge_cues(take, dice), dice)


def shirt_meanwhile(take: Take, dice: Dice) -> Iterator[Query]:
    shirts = [actor.look.shirt for actor in take.actors]
    for cue, gesture in product(gesture_cues(take, dice), dice.shuffled(GESTURES)):
        if gesture != cue.gesture and (found := (solve := partial(_meanwhile, cue, gesture))(take)):
            text = (
                f"At the moment {cue.moment}, someone else {VERBS[gesture].does}. "
                "What colour is that second person's shirt?"
            )
            yield Query(text, with_distractors(found.answer, shirts, dice), solve)


def place_in_other_view(take: Take, dice: Dice) -> Iterator[Query]:
    for cue, view in product(edge_cues(take, dice), take.views):
        text = f"Find {cue.person}. Where is that person in {label_of(view)} at the same moment?"
        yield Query(text, (*_THIRDS, _UNSEEN), partial(_place, cue, view), True, "camera")


def _deeds(take: Take, cues: Iterable[Cue], dice: Dice) -> Iterator[Query]:
    for cue, beat in product(cues, dice.shuffled(BEATS)):
        if found := (solve := partial(_deed, cue, beat))(take):
            pool = [VERBS[gesture].doing for gesture in GESTURES if gesture != cue.gesture]
            text = f"Find {cue.person}. What is that person doing {at(beat)}?"
            deeds = (actor.steps[beat].deed for actor in take.actors)
            made = [VERBS[deed].doing for deed in deeds if deed in GESTURES]
            yield Query(text, with_distractors(found.answer, pool, dice, made), solve)


def _loads(take: Take, cues: Iterable[Cue], dice: Dice) -> Iterator[Query]:
    fetchers = (actor for actor in take.actors if actor.fetches_at is not None)
    fetched = [article(actor.load) for actor in fetchers if actor.load]
    for cue in cues:
        if found := (solve := partial(_load, cue))(take):
            options = with_distractors(found.answer, list(map(article, LOADS)), dice, fetched)
            text = f"Find {cue.person}. What does that person pick up from the floor?"
            yield Query(text, options, solve)


def _deed(cue: Cue, beat: int, take: Take) -> Finding | None:
    if not (subject := cue.find(take)) or subject.beats == (beat,):
        return None
    if (deed := take.actors[subject.who].steps[beat].deed) not in GESTURES:
        return None
    doing = VERBS[deed].doing
    conclusion = f"The clothes are the same, so {at(beat)} that person is {doing}."
    return Finding(doing, conclusion, (subject, Need("deed", subject.who, (beat,))))


def _load(cue: Cue, take: Take) -> Finding | None:
    if not (subject := cue.find(take)):
        return None
    actor = take.actors[subject.who]
    if not actor.load or actor.fetches_at is None:
        return None
    conclusion = f"The clothes are the same, so that person picks up {article(actor.load)}."
    fetching = Need("load", subject.who, (actor.fetches_at,))
    return Finding(article(actor.load), conclusion, (subject, fetching))


def _meanwhile(cue: Cue, gesture: Gesture, take: Take) -> Finding | None:
    if not (first := cue.find(take)):
        return None
    (beat,) = first.beats
    others = [who for who, actor in enumerate(take.actors) if actor.steps[beat].deed == gesture]
    if len(others) != 1:
        return None
    shirt = take.actors[others[0]].look.shirt
    conclusion = f"Both happen {at(beat)}, so the second person's shirt is {shirt}."
    return Finding(shirt, conclusion, (first, Need("deed", others[0], (beat,))), whole_clip=True)


def _place(cue: Cue, view: int, take: Take) -> Finding | None:
    if not (subject := cue.find(take)) or subject.view == view:
        return None
    lens, spot = take.rig[view], take.spot(subject.who, *subject.beats)
    words = f"{capital(at(*subject.beats))} in {label_of(view)}, {person(take, subject.who)} is"
    # The view that is asked about shows, or does not show, only one half of the answer.
    crux = (subject, subject._replace(view=view, outermost=None))
    if lens.hides(spot):
        return Finding(_UNSEEN, f"{words} {_UNSEEN}.", rivals=(subject,))
    column = lens.locates(spot).column
    if not 0 < column < 1 or min(abs(column - 1 / 3), abs(column - 2 / 3)) < _OFF_THE_LINE:
        return None
    return Finding(third := _THIRDS[int(3 * column)], f"{words} {third}.", crux)
