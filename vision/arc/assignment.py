"""Chooses one place for each given grid, so that all share one palette and none overlap.

Grids that look alike are told apart as a person would: an output follows its input closely.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..raster import Array
from .colours import STANDARD, apart, distances, weights
from .matching import DISTINCT, Match
from .settings import SETTINGS
from .sheet import Area, Given

_BEAM = 24


@dataclass(frozen=True)
class Choice:
    placed: dict[int, Match]
    """By index into the givens."""
    palette: Array
    cost: float


def detail(grid: Array) -> int:
    """How many of its borders change colour, which is how hard it is to match by chance."""
    return int((grid[1:] != grid[:-1]).sum() + (grid[:, 1:] != grid[:, :-1]).sum())


def assign(givens: Sequence[Given], options: Sequence[list[Match]]) -> Choice:
    beam = [Choice({}, np.full_like(STANDARD, np.nan), 0.0)]
    for index in sorted(range(len(givens)), key=lambda k: -detail(givens[k].grid)):
        grown = list(beam)
        for choice in beam:
            for match in options[index]:
                cost = _cost(givens, choice, index, match)
                if cost is not None:
                    palette = np.where(np.isnan(choice.palette), match.colours, choice.palette)
                    placed = {**choice.placed, index: match}
                    grown.append(Choice(placed, palette, choice.cost + cost))
        beam = sorted(grown, key=lambda choice: choice.cost)[:_BEAM]
    best = min(beam, key=lambda choice: choice.cost + _loose_ends(givens, choice))
    placed = dict(best.placed)
    for index in placed:
        if givens[index].role == "test":
            placed[index] = _original(placed[index], options[index], best)
    return Choice(placed, best.palette, best.cost)


def _original(test: Match, options: list[Match], choice: Choice) -> Match:
    """Of a test input and its copy in the answer's place, the first is meant."""
    for other in options:
        free = not any(other.area.shared(taken.area) for taken in choice.placed.values())
        alike = other.error < test.error + 0.04 and _same_palette(choice.palette, other)
        same_size = np.abs(np.log(other.pitch / test.pitch)).max() < 0.1
        before = _follows(other.area, test.area) and not _follows(test.area, other.area)
        if free and alike and same_size and before:
            return other
    return test


def _cost(givens: Sequence[Given], choice: Choice, index: int, match: Match) -> float | None:
    """Below zero for a place that is worth taking, and None for one that cannot be."""
    given, others = givens[index], choice.placed
    for other in others.values():
        if match.area.shared(other.area) > 0.05 * min(match.area.surface, other.area.surface):
            return None
    if not _same_palette(choice.palette, match):
        return None
    cost = 12 * match.error - 3 - min(detail(given.grid), 30) / 10 - 0.5 * match.outline
    there = ~np.isnan(match.colours[:, 0])
    cost -= 0.4 * float((apart(match.colours, STANDARD)[there] < SETTINGS.same_colour).mean())
    if others:
        ratios = np.log([match.pitch / other.pitch for other in others.values()])
        skew = float(np.abs(np.median(ratios[:, 0] - ratios[:, 1])))
        if skew > 0.2 and detail(given.grid) < 12:
            return None
        cost += min(3 * skew, 1.0) + min(0.8 * float(np.abs(ratios[:, 0]).min()), 2.0)
        lines = [other.ruled for other in others.values() if other.ruled is not None]
        if lines and match.ruled is not None:
            cost += 0.6 * abs(match.ruled - float(np.mean(lines)))
    for known, other in others.items():
        first, second = (other, match) if known < index else (match, other)
        if _paired(given, givens[known]):
            cost += _strain(first.area, second.area)
        elif not _follows(first.area, second.area):
            cost += 0.1
    # Of two alike, the first is meant.
    return cost + 1e-4 * (match.area.left + match.area.top)


def _same_palette(palette: Array, match: Match) -> bool:
    there = np.flatnonzero(~np.isnan(match.colours[:, 0]))
    table = distances(match.colours[there], palette, weights(float(match.pitch.min())))
    own = table[np.arange(len(there)), there]
    nearest = table.min(axis=1)
    same = (own < SETTINGS.answer_colour) & (own <= nearest + 4)
    return bool(np.where(np.isinf(own), nearest > DISTINCT * 0.7, same).all())


def _paired(one: Given, other: Given) -> bool:
    return one.number == other.number and {one.role, other.role} == {"input", "output"}


def _follows(first: Area, second: Area) -> bool:
    return second.left >= first.right - 2 or second.top >= first.bottom - 2


def _strain(source: Area, result: Area) -> float:
    """How unlike an input and its output two places are."""
    left, top, right, bottom = source.within(result)
    in_line = right > left or bottom > top
    far = source.gap(result) / max(*source.size, *result.size)
    return 0.8 * (not in_line) + 0.6 * (not _follows(source, result)) + min(0.4 * far, 1.0) - 1


def _loose_ends(givens: Sequence[Given], choice: Choice) -> float:
    """A picture shows whole examples, and one test input."""
    placed = [givens[index] for index in choice.placed]
    tests = sum(given.role == "test" for given in placed)
    lone = sum(g.role != "test" and not any(_paired(g, other) for other in placed) for g in placed)
    return 8.0 * (tests == 0) + 3.5 * max(0, tests - 1) + 4.5 * lone
