"""The two types that ask how far apart two things are."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import Final

from ...core.dice import Dice
from ...core.house import Thing
from ...scenes.relations.boxes import gap
from ...scenes.relations.directions import RELATIVE
from ...scenes.relations.distances import distance_band
from . import wording
from .pairs import Shift, carrier_of, pairs_in, shifts_of, with_carrier
from .plan import METRES, Found, Plan
from .site import Site
from .views import Sides, cross_views, spots_for

_LEAST_MARGIN: Final = 0.2
_MARGIN: Final = 0.12
"""From a boundary: in metres, and as a share of the distance. Furniture is the only scale."""
_CASES_TRIED: Final = 24

_Case = tuple[Thing, Thing, Sides, Shift | None]


def find_distance(site: Site, plan: Plan, dice: Dice) -> Found | None:
    cases = _moved(site, plan, dice) if plan.type.action else _still(site, plan, dice)
    for one, other, sides, shift in islice(cases, _CASES_TRIED):
        if not (cameras := cross_views(site, sides, plan.bridges, dice)):
            continue
        chain = [f"Their nearest surfaces are {gap(one, other):.1f} m apart."]
        told = ""
        if shift:
            told = wording.move_words(shift.mover, shift.metres, RELATIVE[shift.way])
            chain.append(f"After the move, they are {gap(shift.of(one), other):.1f} m apart.")
        text = wording.joined(
            wording.sides_words(sides.in_a, sides.in_b),
            wording.CAMERA_FRAME if shift else "",
            told,
            wording.distance_words(one, other, shift is not None),
        )
        return Found(
            site.house,
            cameras,
            (*sides.in_a, *sides.in_b),
            text,
            tuple(dice.shuffled(wording.BANDS)),
            (wording.BANDS[plan.answer],),
            tuple(chain),
            shift.move if shift else None,
            told,
        )
    return None


def _plain_band(one: Thing, other: Thing) -> int | None:
    return distance_band(one, other, margin=max(_LEAST_MARGIN, _MARGIN * gap(one, other)))


def _still(site: Site, plan: Plan, dice: Dice) -> Iterator[_Case]:
    for one, other in pairs_in(site, dice):
        if _plain_band(one, other) == plan.answer:
            # A view between two things that are near each other cannot help showing both.
            yield one, other, Sides((one,), (other,), apart=False), None


def _moved(site: Site, plan: Plan, dice: Dice) -> Iterator[_Case]:
    for one, other in pairs_in(site, dice):
        mover = carrier_of(site, one, other)
        if mover is None or distance_band(one, other, margin=0) == plan.answer:
            continue
        in_a = with_carrier(one, mover)
        yaws = sorted(set(site.yaws[spots_for(site, in_a, [other])].tolist()))
        metres = [plan.metres] if plan.is_strict else dice.shuffled(METRES)
        found = (
            (one, other, Sides(in_a, (other,), yaw, apart=False), shift)
            for yaw in dice.shuffled(yaws)[:2]
            for shift in shifts_of(mover, yaw, dice.shuffled(range(8)), metres)
            if _plain_band(shift.of(one), other) == plan.answer and site.fits(shift.move)
        )
        yield from islice(found, 1)
