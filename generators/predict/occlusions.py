"""The three types that ask how much of a thing View A's camera sees."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Final

import numpy as np

from ...core.camera import Camera
from ...core.change import Move, Remove
from ...core.dice import Dice
from ...core.house import Thing
from ...core.projection import project
from ...scenes.built import Built
from ...scenes.relations.boxes import corners, heading
from ...scenes.relations.changes import changed, changed_things, find
from ...scenes.relations.directions import RELATIVE
from ...scenes.relations.exposure import exposure
from ...scenes.relations.placing import is_movable
from ...scenes.relations.sight import CLEAR, Occlusion, Sighting, sighting
from ...scenes.relations.support import load_of
from ..questions.phrasing import capital
from . import wording
from .pairs import carrier_of, shifts_of, with_carrier
from .plan import SIDEWAYS, Found, Plan
from .site import Site
from .views import each, views_to

_SPOTS_TRIED: Final = 28
"""For each thing."""
_CASES_TRIED: Final = 12
_HIDDEN_AT_FIRST: Final = 0.6
"""The most of a thing that may be hidden in the only view that shows it."""
_EDGE: Final = 8
_SWAY: Final = 0.1
"""The answer holds if the lens is so many degrees wider or narrower, or so many metres aside."""
_MISJUDGED: Final = 0.1
"""It also holds for a move that is longer or shorter by this share."""
_LEAST_SIDE: Final = 40
"""Pixels."""


@dataclass(frozen=True)
class _Case:
    spot: int
    thing: Thing
    in_a: tuple[Thing, ...] = ()
    change: Move | Remove | None = None
    words: str = ""


def find_occlusion(site: Site, plan: Plan, dice: Dice) -> Found | None:
    wanted = list(wording.OCCLUSIONS)[plan.answer]
    search = {"move": _moved, "remove": _uncovered}.get(plan.type.action or "", _still)
    things = dice.shuffled(thing for thing in site.nameable if thing.rests_on != "wall")
    # Few moves can end in all three ways.
    answers_needed = (2 if plan.type.action == "move" else 3) if plan.is_strict else 1

    def cases_of(thing: Thing) -> Iterator[_Case]:
        for group in search(site, plan, thing, dice):
            labels = [_after(site, c.spot, thing, c.change).occlusion for c in group]
            # A group shares its words. The more answers it holds, the less they give away.
            if len(set(labels) - {None}) >= answers_needed:
                found = (c for c, label in zip(group, labels, strict=True) if label == wanted)
                yield from (
                    c for c in found if _is_plain(site, c, wanted) and _changes(site, c, wanted)
                )

    cases = (case for thing in things for case in islice(cases_of(thing), 2))
    for case in islice(cases, _CASES_TRIED):
        alone = case.thing in case.in_a
        if not site.shows(case.spot, case.in_a, _HIDDEN_AT_FIRST):
            continue
        camera = site.camera(case.spot)
        cameras = [camera] if alone else views_to(site, case.spot, case.thing, plan.bridges, dice)
        if cameras and _rendered(site, case) == wanted:
            return _found(site, case, cameras, wanted, dice)
    return None


def _spots(site: Site, thing: Thing, dice: Dice) -> Iterator[int]:
    """They frame the whole of it, in a room from which it can be seen."""
    near = np.isin(site.rooms, site.rooms[site.likely(thing)])
    return each((site.framing(thing) == 8) & near & site.open, dice)


def _still(site: Site, plan: Plan, thing: Thing, dice: Dice) -> Iterator[list[_Case]]:
    yield [_Case(spot, thing) for spot in islice(_spots(site, thing, dice), _SPOTS_TRIED)]


def _uncovered(site: Site, plan: Plan, thing: Thing, dice: Dice) -> Iterator[list[_Case]]:
    """For each thing that may hide it. Spots from which it does come first."""
    spots = list(islice(_spots(site, thing, dice), _SPOTS_TRIED))
    hiding = {spot: site.sighting(spot, thing).blockers for spot in spots}
    for id in dice.shuffled(sorted(frozenset().union(*hiding.values()))):
        blocker, removal = find(site.things, id), Remove(thing=id)
        if blocker not in site.nameable or not is_movable(blocker):
            continue
        if thing.id in load_of(site.things, id):
            continue
        turned_away = islice(each(site.likely(blocker) & (site.framing(thing) == 0), dice), 4)
        seeing = [spot for spot in spots if site.likely(blocker)[spot]]
        behind = [spot for spot in seeing if id in hiding[spot]]
        others = [spot for spot in seeing if id not in hiding[spot]]
        cases = [
            _Case(spot, thing, (blocker,), removal, wording.remove_words(blocker))
            for spot in (*behind, *others, *turned_away)
        ]
        # A thing comes into full view by the removal, and not of itself.
        yield [c for c in cases if site.sighting(c.spot, thing).occlusion != "clear"]


def _moved(site: Site, plan: Plan, thing: Thing, dice: Dice) -> Iterator[list[_Case]]:
    """The thing itself moves, or is carried."""
    if (mover := carrier_of(site, thing)) is None:
        return
    spots = list(each(site.likely(thing) & site.likely(mover), dice))
    shown = with_carrier(thing, mover)
    for way in [plan.way] if plan.is_strict else dice.shuffled(SIDEWAYS)[:3]:
        words = wording.move_words(mover, plan.metres, RELATIVE[way])
        cases = (
            _Case(spot, thing, shown, shift.move, words)
            for spot in spots
            for shift in shifts_of(mover, int(site.yaws[spot]), [way], [plan.metres])
            if site.fits(shift.move)
        )
        yield list(islice(cases, _SPOTS_TRIED))


def _changes(site: Site, case: _Case, wanted: Occlusion) -> bool:
    """Whether the answer differs from what View A shows, where the question needs it to."""
    if isinstance(case.change, Move) or (case.change and wanted == "clear"):
        return site.exposure(case.spot, case.thing).occlusion not in (wanted, None)
    return True


def _is_plain(site: Site, case: _Case, wanted: Occlusion) -> bool:
    """It is large enough to judge, and a near miss of a wall or of the edge decides nothing."""
    things = changed_things(site.things, case.change) if case.change else site.things
    camera, thing = site.camera(case.spot), find(things, case.thing.id)
    outline, depths = project(camera, corners(thing))
    if depths.min() > 0 and np.ptp(outline, axis=0).min() < _LEAST_SIDE:
        return False
    x, y, z = camera.position
    across, up = (heading(camera.yaw + 90) * _SWAY).tolist()
    span = camera.span + (_EDGE if wanted == "not visible" else -_EDGE)
    updates: list[Mapping[str, object]] = [
        {"span": span},
        *({"position": (x + side * across, y + side * up, z)} for side in (-1, 1)),
    ]
    near_misses = [(things, camera.model_copy(update=update)) for update in updates]
    if isinstance(move := case.change, Move):
        for share in (1 - _MISJUDGED, 1 + _MISJUDGED):
            other = Move(thing=move.thing, by=(move.by[0] * share, move.by[1] * share))
            near_misses.append((changed_things(site.things, other), camera))
    for scene, lens in near_misses:
        seen = sighting(scene, site.shell, lens, find(scene, thing.id))
        partly = seen.least > CLEAR and seen.most < 1
        if not (partly if wanted == "occluded" else seen.occlusion == wanted):
            return False
    return True


def _after(site: Site, spot: int, thing: Thing, change: Move | Remove | None) -> Sighting:
    if change is None or (isinstance(change, Remove) and not site.sighting(spot, thing).blockers):
        return site.sighting(spot, thing)
    things = changed_things(site.things, change)
    return sighting(things, site.shell, site.camera(spot), find(things, thing.id))


def _rendered(site: Site, case: _Case) -> Occlusion | None:
    """The boxes' label must also be that of the pixels."""
    scene = Built(changed(site.house, case.change)) if case.change else site.scene
    camera, thing = site.camera(case.spot), find(scene.things, case.thing.id)
    return exposure(scene.things, camera, scene.surfaces(camera).ids, thing).occlusion


def _found(site: Site, case: _Case, cameras: list[Camera], wanted: Occlusion, dice: Dice) -> Found:
    in_b = () if case.thing in case.in_a else (case.thing,)
    text = wording.joined(
        wording.sides_words(case.in_a, in_b),
        wording.CAMERA_FRAME if isinstance(case.change, Move) else "",
        case.words,
        wording.occlusion_words(case.thing, case.change is not None),
    )
    seen = _after(site, case.spot, case.thing, case.change)
    blockers = [find(site.things, id) for id in sorted(seen.blockers)]
    return Found(
        site.house,
        cameras,
        (*case.in_a, *in_b),
        text,
        tuple(dice.shuffled(wording.OCCLUSIONS.values())),
        (wording.OCCLUSIONS[wanted],),
        (_reason(case.thing, seen, blockers),),
        case.change,
        case.words,
        tuple(blockers),
    )


def _reason(thing: Thing, seen: Sighting, blockers: Sequence[Thing]) -> str:
    if not seen.framed:
        return capital(f"{wording.the(thing)} is outside the picture.")
    if seen.occlusion == "clear":
        return f"Nothing stands between the camera and {wording.the(thing)}."
    share = "All" if seen.least == 1 else f"About {round((seen.least + seen.most) * 5) * 10}%"
    before = f" Before it: {', '.join(map(wording.the, blockers))}." if blockers else ""
    behind = "walls or furniture" if blockers else "a wall"
    return f"{share} of {wording.the(thing)} is behind {behind}.{before}"
