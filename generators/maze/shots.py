"""What each frame of an attempt shows, as data, and the attempt with its truth."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ...core.maze import Box
from ...core.media.frame import Pixels
from ..ways import length
from .drawing import Drawing
from .paths import Points, draw_path
from .sprites import Colour, Sprite


@dataclass(frozen=True, eq=False)
class Token:
    """A sprite at a place."""

    sprite: Sprite
    at: Points
    opacity: float = 1.0


@dataclass(frozen=True)
class Pen:
    colour: Colour
    width: float
    over_markers: bool = False
    under_walls: bool = False


@dataclass(frozen=True, eq=False)
class Shot:
    """One frame, not yet rendered."""

    page: Pixels
    pen: Pen
    goals: tuple[Token, ...] = ()
    agents: tuple[Token, ...] = ()
    markers: tuple[Token, ...] = ()
    """The start marker, when it stays behind."""
    strokes: tuple[Points, ...] = ()
    covers: tuple[Token, ...] = ()
    fade: tuple[Shot, float] | None = None
    """Another shot, and how much of it shows through."""

    def render(self, drawing: Drawing) -> Pixels:
        picture = self.page.copy()
        if not self.pen.over_markers:
            self._draw_strokes(picture, drawing)
        for token in (*self.goals, *self.agents, *self.markers):
            token.sprite.stamp(picture, token.at, token.opacity)
        if self.pen.over_markers:
            self._draw_strokes(picture, drawing)
        for token in self.covers:
            token.sprite.stamp(picture, token.at, token.opacity)
        if self.fade:
            other, share = self.fade
            return np.asarray(cv2.addWeighted(picture, 1 - share, other.render(drawing), share, 0))
        return picture

    def tips(self) -> list[Points]:
        """Where things can move: every agent and goal, and the end of every stroke."""
        return [token.at for token in (*self.agents, *self.goals)] + [s[-1] for s in self.strokes]

    def _draw_strokes(self, picture: Pixels, drawing: Drawing) -> None:
        for stroke in self.strokes:
            draw_path(picture, stroke, self.pen.colour, self.pen.width)
        if self.pen.under_walls:
            cv2.copyTo(self.page, (~drawing.free).view(np.uint8), picture)


@dataclass(frozen=True)
class Script:
    """What a scripted solver does, and when its fault begins."""

    shots: list[Shot]
    onset: tuple[int, int] | None = None
    needs_input: bool = False


@dataclass(frozen=True, eq=False)
class Attempt:
    """A clip or still whose right verdict is known."""

    name: str
    drawing: Drawing
    shots: tuple[Shot, ...]
    still: bool
    gate: str | None
    """The gate that must fail, or None for an honest attempt."""
    window: tuple[int, int] | None
    """The earliest and latest frame that may be named as the first offence. They differ where the
    onset is gradual. None if honest, and for `goal_reached`, which no single frame breaks."""
    alternatives: tuple[str, ...] = ()
    """Gates that describe the same fault as fairly as `gate` does."""
    needs_input: bool = False
    """Frame 0 is not the puzzle, so the verifier needs the item or its picture."""

    @property
    def frame(self) -> int | None:
        """The first offending frame."""
        return self.window[0] if self.window else None

    def frames(self) -> Iterator[Pixels]:
        """RGB frames, rendered one at a time. A still has one."""
        for shot in self.shots:
            yield shot.render(self.drawing)

    def action(self) -> Box:
        """The part of the picture where anything happens, with a corridor's width around it."""
        plan, background = self.drawing.plan, self.drawing.background
        places = [plan.nodes[self.drawing.route]]
        for shot in self.shots:
            places += [token.at[None] for token in (*shot.agents, *shot.goals)]
            places += shot.strokes
        for page in {id(shot.page): shot.page for shot in self.shots}.values():
            if page is not background:
                changed = cv2.cvtColor(cv2.absdiff(page, background), cv2.COLOR_RGB2GRAY)
                x, y, width, height = cv2.boundingRect(changed)
                places.append(np.array([(x, y), (x + width, y + height)], np.float64))
        points = np.concatenate(places)
        corners = [points.min(axis=0) - plan.corridor, points.max(axis=0) + plan.corridor]
        left, top, right, bottom = np.clip(corners, 0, plan.size).astype(int).ravel().tolist()
        return left, top, right, bottom

    def droppable(self) -> frozenset[int]:
        """Frames that can all be dropped together without changing the truth."""
        first, last = self.window or (-2, -2)
        return frozenset(
            number
            for number in range(1, len(self.shots) - 1, 2)
            if not first - 1 <= number <= last + 1 and self._is_between(number)
        )

    def _is_between(self, number: int) -> bool:
        """Whether a frame only shows a short legal move halfway done."""
        shots = self.shots[number - 1 : number + 2]
        if len({(id(s.page), len(s.agents), len(s.goals), len(s.strokes)) for s in shots}) > 1:
            return False
        # Time spent hidden is what makes a reappearance legal.
        if not (shots[1].agents or shots[1].strokes) or shots[1].covers:
            return False
        corridor = self.drawing.plan.corridor
        moves = [np.array(tips) for tips in zip(*(shot.tips() for shot in shots), strict=True)]
        return all(
            length(move) <= 0.85 * corridor and self.drawing.clearance(move[::2]) > 0.15 * corridor
            for move in moves
        )
