"""Attempts that change the scene, or that do not show one and the same ball."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Final

import numpy as np

from ...core.ball import Solid
from .layouts import box
from .takes import Numbers, Studio, Take, Twin

HIGHEST: Final = 110
"""Pixels from the top, below which anything is added."""


def solid_removed(studio: Studio) -> Take:
    return _rebuilt(studio, studio.puzzle.solids[1:])


def solid_nudged(studio: Studio) -> Take:
    first, *others = studio.puzzle.solids
    shift = studio.dice.uniform(12, 18)
    outline = tuple((x + shift, y - shift) for x, y in first.outline)
    return _rebuilt(studio, [first.model_copy(update={"outline": outline}), *others])


def solid_recoloured(studio: Studio) -> Take:
    first, *others = studio.puzzle.solids
    return _rebuilt(studio, [first.model_copy(update={"colour": (235, 215, 70)}), *others])


def shelf_added(studio: Studio) -> Take:
    return _rebuilt(studio, [*studio.puzzle.solids, _shelf(studio)])


def shelf_flashes(studio: Studio) -> Take:
    return _rebuilt(studio, [*studio.puzzle.solids, _shelf(studio)], lasting=1)


def scene_replaced(studio: Studio) -> Take:
    solid = studio.puzzle.solids[0].model_copy(update={"outline": box(300, 200, 900, 420)})
    return _rebuilt(studio, [solid])


def twin(studio: Studio) -> Take:
    return _twinned(studio)


def faint_twin(studio: Studio) -> Take:
    return _twinned(studio, opacity=studio.dice.uniform(0.35, 0.45))


def small_twin(studio: Studio) -> Take:
    return _twinned(studio, size=0.5)


def other_ball(studio: Studio) -> Take:
    return _twinned(studio, colour=(240, 150, 20))


def stays_behind(studio: Studio) -> Take:
    """A copy of the ball stays at the start."""
    take = studio.film()
    return replace(take, twin=Twin(take.centres * 0 + take.centres[0]))


def vanishes(studio: Studio) -> Take:
    return _unseen(studio, 1000)


def blinks(studio: Studio) -> Take:
    return _unseen(studio, 1)


def fades(studio: Studio) -> Take:
    take = _in_picture(studio)
    return replace(take, opacities=_towards(take, 0.22))


def shrinks(studio: Studio) -> Take:
    take = _in_picture(studio)
    return replace(take, sizes=_towards(take, studio.dice.uniform(0.5, 0.68)))


def grows(studio: Studio) -> Take:
    take = _in_picture(studio)
    return replace(take, sizes=_towards(take, studio.dice.uniform(1.45, 1.7)))


def restarts(studio: Studio) -> Take:
    """A splice back to the beginning."""
    take, cut = studio.film(), studio.flight.stop + studio.dice.integer(1, 4)
    studio.need(np.hypot(*(take.centres[cut - 1] - take.centres[0])) > 8 * studio.radius)
    return replace(take.picked([*range(cut), *range(cut + 8)]), window=(cut, cut))


def reversed_clip(studio: Studio) -> Take:
    take = _in_picture(studio)
    studio.need(np.hypot(*(take.centres[-1] - take.centres[0])) > 3 * studio.radius)
    return replace(take.picked(np.arange(len(take.centres))[::-1]), window=(0, 0))


def _in_picture(studio: Studio) -> Take:
    take = studio.film()
    studio.need((np.abs(take.centres[:, 0] - studio.puzzle.size[0] / 2) < 540).all())
    return take


def _towards(take: Take, last: float) -> Numbers:
    count = len(take.centres)
    return np.asarray(np.interp(np.arange(count), [0.2 * count, 0.8 * count], [1, last]))


def _moment(studio: Studio) -> int:
    return studio.dice.integer(6, studio.flight.stop + 10)


def _rebuilt(studio: Studio, solids: Sequence[Solid], lasting: int = 1000) -> Take:
    first, scene = _moment(studio), studio.puzzle.model_copy(update={"solids": tuple(solids)})
    return replace(
        studio.film(),
        scenes=lambda frame: scene if first <= frame < first + lasting else None,
        window=(first, first),
    )


def _empty_place(studio: Studio) -> tuple[float, float]:
    """High up, on the side away from the ball's start."""
    middle = studio.puzzle.size[0] / 2
    side = 1 if studio.puzzle.ball.centre[0] < middle else -1
    return middle + side * studio.dice.uniform(260, 330), studio.dice.uniform(HIGHEST, 150)


def _shelf(studio: Studio) -> Solid:
    x, y = _empty_place(studio)
    return studio.puzzle.solids[0].model_copy(update={"outline": box(x - 50, y, x + 50, y + 20)})


def _twinned(
    studio: Studio,
    *,
    opacity: float = 1.0,
    size: float = 1.0,
    colour: tuple[int, int, int] | None = None,
) -> Take:
    take, first = studio.film(), _moment(studio)
    since = np.arange(len(take.centres)) - first
    centres = _empty_place(studio) + np.outer(np.minimum(since, 6) ** 2, (0, 0.5))
    centres[since < 0] = np.nan
    studio.need(np.hypot(*(centres[first] - take.centres[first])) > 4 * studio.radius)
    return replace(take, twin=Twin(centres, opacity, size, colour), window=(first, first))


def _unseen(studio: Studio, lasting: int) -> Take:
    take, first = _in_picture(studio), _moment(studio)
    since = np.arange(len(take.centres)) - first
    shown = (since < 0) | (since >= lasting)
    return replace(take, opacities=shown.astype(np.float64), window=(first, first))


FAULTS: Final[dict[str, tuple[Callable[[Studio], Take], ...]]] = {
    "scene_kept": (
        solid_removed,
        solid_nudged,
        solid_recoloured,
        shelf_added,
        shelf_flashes,
        scene_replaced,
    ),
    "single_ball": (
        twin,
        faint_twin,
        small_twin,
        other_ball,
        stays_behind,
        vanishes,
        blinks,
        fades,
        shrinks,
        grows,
        restarts,
        reversed_clip,
    ),
}
