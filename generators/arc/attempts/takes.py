"""An attempt while it is being scripted: its shots, and the moves that scripts share."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Final

import numpy as np

from ....core.maze import Box
from ....core.media.frame import Pixels
from ...props import PALM, SKINS, Point, Prop, draw_prop
from ...scripts import GridTake
from ..panels import Cells, unpainted
from .boards import Board, Cell, Drawn

ANSWER: Final = -1
"""Its number among a shot's grids."""
OPENING: Final = 3
CLOSING: Final = 4


@dataclass(frozen=True, eq=False)
class Shot:
    grids: tuple[Drawn | None, ...]
    """The givens, then the answer."""
    former: Shot | None = None
    opacity: float = 1
    """Over `former`, during a fade."""
    prop: Prop | None = None
    tip: Point = (0, 0)
    gone: bool = False
    """Even the labels are missing."""

    def having(self, changes: Mapping[int, Drawn | None]) -> Shot:
        grids = list(self.grids)
        for number, drawn in changes.items():
            grids[number] = drawn
        former = self.former and self.former.having(changes)
        return replace(self, grids=tuple(grids), former=former)

    def draw(self, page: Pixels) -> Pixels:
        picture = page.copy()
        if self.gone:
            picture[:] = page[0, 0]
            return picture
        for drawn in filter(None, self.grids):
            drawn.panel.paint(picture, drawn.cells)
        if self.former:
            before = self.former.draw(page)
            differs = picture != before
            blend = self.opacity * picture[differs] + (1 - self.opacity) * before[differs]
            picture[differs] = blend.round()
        if self.prop:
            draw_prop(picture, self.prop, self.tip)
        return picture


@dataclass
class Take(GridTake[Board, Shot]):
    watched: list[Box] = field(default_factory=list)
    """Beside the answer, what has to stay in view for the attempt to be what it claims."""

    def __post_init__(self) -> None:
        self.shots += [Shot((*self.board.givens, self.board.start))] * OPENING

    def cell(self, drawn: Drawn) -> Cell:
        return self.pick((row, column) for row, column in np.ndindex(*drawn.cells.shape))

    def spoiled(self, drawn: Drawn, cell: Cell, *, near: bool = False) -> Drawn:
        """With another of the puzzle's colours in one cell, or with the nearest of all ten."""
        right, palette = int(drawn.cells[cell]), drawn.panel.palette
        others = [c for c in (range(len(palette)) if near else self.board.colours) if c != right]
        if near:
            others = [min(others, key=lambda c: math.dist(palette[c], palette[right]))]
        return drawn.changed(cell, self.pick(others))

    def hold(self, frames: int = CLOSING) -> None:
        self.shots += self.shots[-1:] * frames

    def add(self, changes: Mapping[int, Drawn | None]) -> None:
        """One more frame."""
        self.shots.append(self.shots[-1].having(changes))

    def show(
        self, changes: Mapping[int, Drawn | None], start: int, stop: int | None = None
    ) -> None:
        """Alter frames that are already there, from `start` up to `stop`."""
        self.shots[start:stop] = [shot.having(changes) for shot in self.shots[start:stop]]

    def fade(self, changes: Mapping[int, Drawn | None], frames: int) -> None:
        before = self.shots[-1]
        after = before.having(changes)
        self.shots += [replace(after, former=before, opacity=n / frames) for n in range(1, frames)]
        self.shots.append(after)

    def paint(self, goal: Drawn, order: Cells, steps: int, number: int = ANSWER) -> None:
        """Cells take their colours by their rank in `order`. A missing grid is ruled first."""
        last = self.shots[-1].grids[number]
        if last is None or last.panel != goal.panel or last.cells.shape != goal.cells.shape:
            last = replace(goal, cells=unpainted(goal.cells))
            self.add({number: last})
        ranks = np.unique(order[last.cells != goal.cells])
        for part in np.array_split(ranks, min(steps, len(ranks))) if len(ranks) else ():
            cells = np.where(order <= part[-1], goal.cells, last.cells)
            self.add({number: replace(goal, cells=cells)})

    def solve(self, answer: Drawn | None = None) -> None:
        """In one of the plain manners, and for long enough to plant a fault in."""
        answer = answer or self.board.answer
        rows, columns = np.indices(answer.cells.shape)
        orders = [reading_order(answer), np.asarray(rows), np.asarray(columns), answer.cells]
        if self.dice.chance(0.2):
            self.fade({ANSWER: answer}, 8)
        else:
            self.paint(answer, self.dice.choice(orders), self.dice.integer(6, 12))
        self.hold(max(CLOSING, 14 - self.now))

    def hand(self) -> Prop:
        """Its palm is wider than a cell."""
        pitch = max(drawn.panel.pitch for drawn in (*self.board.givens, self.board.answer))
        unit = max(0.8 * pitch, min(self.board.size) * self.dice.uniform(0.04, 0.07))
        return Prop("hand", round(unit), self.dice.choice(SKINS))

    def cursor(self) -> Prop:
        height = round(min(self.board.size) * self.dice.uniform(0.035, 0.06))
        return Prop("cursor", height, self.dice.choice([(255, 255, 255), (15, 15, 15)]))

    def move(self, prop: Prop, goal: Point, frames: int) -> None:
        """From where the prop is, or else from outside the picture."""
        last = self.shots[-1]
        start = last.tip if last.prop else self._outside(prop, goal)
        for x, y in np.linspace(start, goal, frames + 1)[1:].tolist():
            self.shots.append(replace(last, prop=prop, tip=(x, y)))

    def cover(self, hand: Prop, point: Point) -> None:
        """Lay the palm over a point."""
        self.move(hand, (point[0] - PALM[0] * hand.scale, point[1] - PALM[1] * hand.scale), 4)

    def leave(self) -> None:
        last = self.shots[-1]
        assert last.prop is not None
        self.move(last.prop, self._outside(last.prop, last.tip), 4)
        self.shots[-1] = Shot(last.grids)

    def _outside(self, prop: Prop, near: Point) -> Point:
        return near[0] + prop.scale, self.board.size[1] + 0.5 * prop.scale


def reading_order(drawn: Drawn) -> Cells:
    return np.arange(drawn.cells.size).reshape(drawn.cells.shape)


def redrawn(like: Drawn, cells: Cells, room: Box, scale: float = 1, place: float = 0.5) -> Drawn:
    """At `scale` times the pitch, or as near as fits. `place` is its share of the spare room."""
    (rows, columns), (left, top, right, bottom) = cells.shape, room
    pitch = min(like.panel.pitch * scale, (right - left) / columns, (bottom - top) / rows)
    x = left + round(place * (right - left - columns * pitch))
    y = top + round(place * (bottom - top - rows * pitch))
    line = like.panel.line if pitch >= 12 else min(1, like.panel.line)
    return Drawn(replace(like.panel, left=x, top=y, pitch=pitch, line=line), cells)
