"""A maze clip as numbers for each frame, which tricks edit and which can be drawn."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple

import cv2
import numpy as np

from ....core.item import Item
from ....core.maze import FLOOR_COLOUR, TRAIL_COLOUR, MazeLayout
from ....core.media import Pixels
from ...dice import Dice
from ...maze.drawing import drawing_of
from ...maze.paths import Points, draw_path
from ...maze.shots import Token
from ...maze.solutions import puzzle_of
from ...maze.sprites import Colour
from ...maze.stage import Medium, Stage
from ..plays import SIZE, Offence, shifted, veiled

_SMEAR_COPIES: Final = 8


class Line(NamedTuple):
    frames: range
    points: Points
    colour: Colour
    width: float


class Hole(NamedTuple):
    """Wall that gives way to floor."""

    at: Points
    reach: Points
    strength: Points
    """In each frame."""


class Exhibit(NamedTuple):
    """An offence, provided that its places are all in plain view in one of these frames."""

    offence: Offence
    frames: range
    places: Points


@dataclass
class Scene:
    stage: Stage
    track: Points
    """Where the agent, or the tip of the stroke, is in each frame."""
    pace: float
    """Pixels a frame while it walks."""
    crux: range
    """The frames that most need hiding: a wait or a stretch of the walk, and one step more."""
    trail: bool = False
    marker_stays: bool = False
    smear: float = 0.0
    """Share of each step over which the shutter is open."""
    veil_grey: int = 0
    lines: list[Line] = field(default_factory=list)
    holes: list[Hole] = field(default_factory=list)
    exhibits: list[Exhibit] = field(default_factory=list)

    def __post_init__(self) -> None:
        count, stage = len(self.track), self.stage
        self.walks = stage.medium == "agent"
        self.own_colour = stage.start.sprite.colour if self.walks else stage.pen.colour
        self.size, self.opacity = np.ones(count), np.ones(count)
        self.veil: Points = np.zeros(count)
        self.colour = np.tile(np.array(self.own_colour, np.float64), (count, 1))
        self.pan = np.zeros((count, 2))
        self.goals: list[Token] = [stage.goal] * count
        self.others: list[list[Token]] = [[] for _ in range(count)]
        self.covers: list[list[Token]] = [[] for _ in range(count)]

    @property
    def count(self) -> int:
        return len(self.track)

    def like_agent(self, at: Points, size: float = 1, opacity: float = 1) -> Token:
        sprite = self.stage.start.sprite
        return Token(replace(sprite, size=max(1, round(size * sprite.size))), at, opacity)

    def frames(self) -> Iterator[Pixels]:
        lines = [*self.lines, *self._stroke()]
        page, drawn = self.stage.drawing.background.copy(), set[int]()
        for frame in range(self.count - 1 if self.stage.medium == "still" else 0, self.count):
            due = {number for number, line in enumerate(lines) if frame in line.frames}
            if drawn - due:
                page, drawn = self.stage.drawing.background.copy(), set()
            for number in sorted(due - drawn):
                draw_path(page, *lines[number][1:])
            drawn = due
            yield self._finished(page.copy(), frame)

    def _stroke(self) -> Iterator[Line]:
        if self.walks and not self.trail:
            return
        for frame in np.flatnonzero(np.diff(self.track, axis=0).any(axis=1) * self.opacity[1:]) + 1:
            ink = TRAIL_COLOUR if self.walks else self.colour[frame]
            colour = FLOOR_COLOUR + self.opacity[frame] * np.subtract(ink, FLOOR_COLOUR)
            width = self.stage.pen.width * self.size[frame]
            step = self.track[frame - 1 : frame + 1]
            yield Line(range(frame, self.count), step, _whole(colour), width)

    def _finished(self, picture: Pixels, frame: int) -> Pixels:
        for hole in self.holes:
            (left, top), (right, bottom) = np.rint([hole.at - hole.reach, hole.at + hole.reach])
            patch = picture[int(top) : int(bottom), int(left) : int(right)]
            patch[cv2.inRange(patch, (0, 0, 0), (0, 0, 0)) > 0] = 255 * hole.strength[frame]
        solver = self._agent(frame) if self.walks else [self.stage.start]
        for token in (self.goals[frame], *self.others[frame], *solver, *self.covers[frame]):
            token.sprite.stamp(picture, token.at, token.opacity)
        if self.pan[frame].any():
            picture = shifted(picture, *self.pan[frame])
        return veiled(picture, self.veil_grey, self.veil[frame]) if self.veil[frame] else picture

    def _agent(self, frame: int) -> list[Token]:
        at, before = self.track[frame], self.track[max(0, frame - 1)]
        token = self.like_agent(at, self.size[frame], self.opacity[frame])
        token = replace(token, sprite=replace(token.sprite, colour=_whole(self.colour[frame])))
        if not self.smear or (at == before).all():
            return [token]
        places = np.linspace(at + self.smear * (before - at), at, _SMEAR_COPIES)
        return [replace(token, at=place, opacity=0.3 * token.opacity) for place in places]


def stage_of(item: Item, medium: Medium) -> Stage:
    """The item at training size, as a model would redraw it."""
    puzzle = puzzle_of(item)
    scale = SIZE[1] / puzzle.layout.height
    pitch, wall = round(scale * puzzle.layout.pitch), round(scale * puzzle.layout.wall)
    span = puzzle.rows * pitch + wall
    layout = MazeLayout(
        width=SIZE[0],
        height=SIZE[1],
        left=(SIZE[0] - span) // 2,
        top=(SIZE[1] - span) // 2,
        corridor=pitch - wall,
        wall=wall,
        marker=round(scale * puzzle.layout.marker),
    )
    small = item.model_copy(update={"puzzle": {**item.puzzle, "layout": layout.model_dump()}})
    return Stage(drawing_of(small), medium, Dice("cheat stage", item.id))


def _whole(colour: Points) -> Colour:
    red, green, blue = np.rint(colour).astype(int).tolist()
    return red, green, blue
