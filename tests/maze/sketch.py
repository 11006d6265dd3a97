"""A second maze painter, so that the verifier is not tested on its generator's looks alone."""

from __future__ import annotations

import random
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

import framegate
from framegate.core.media import write_clip, write_picture

RED, GREEN, BLUE = (225, 30, 30), (20, 180, 60), (30, 60, 230)
BLACK, WHITE, GREY = (0, 0, 0), (255, 255, 255), (128, 128, 128)


def disc(colour, size=0.3):
    def draw(picture, at, corridor):
        cv2.circle(picture, _pixel(at), round(size * corridor), colour, -1, cv2.LINE_AA)

    return draw


def block(colour, size=0.3):
    def draw(picture, at, corridor):
        reach = size * corridor
        cv2.rectangle(
            picture, _pixel(np.subtract(at, reach)), _pixel(np.add(at, reach - 1)), colour, -1
        )

    return draw


def ring(colour):
    def draw(picture, at, corridor):
        cv2.circle(picture, _pixel(at), round(0.3 * corridor), colour, 3, cv2.LINE_AA)

    return draw


def letter(text, colour):
    def draw(picture, at, corridor):
        scale = corridor / 42
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, 2)
        origin = _pixel((at[0] - width / 2, at[1] + height / 2))
        cv2.putText(picture, text, origin, cv2.FONT_HERSHEY_SIMPLEX, scale, colour, 2, cv2.LINE_AA)

    return draw


def layered(*sprites):
    def draw(picture, at, corridor):
        for sprite in sprites:
            sprite(picture, at, corridor)

    return draw


def _pixel(at):
    return round(float(at[0])), round(float(at[1]))


@dataclass(frozen=True)
class Sketch:
    seed: int = 0
    cells: int = 5
    corridor: int = 44
    wall: int = 8
    margin: int = 30
    floor_colour: tuple = WHITE
    wall_colour: tuple = BLACK
    page_colour: tuple | None = None
    agent: object = disc(GREEN)
    goal: object = block(RED)
    decorate: object = None
    """Called with the sketch, the bare picture and the wall mask."""

    def but(self, **changes):
        return replace(self, **changes)

    @cached_property
    def parents(self):
        dice, parents, stack = random.Random(self.seed), {(0, 0): None}, [(0, 0)]
        while stack:
            row, column = stack[-1]
            around = [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]
            fresh = [c for c in around if c not in parents and 0 <= min(c) <= max(c) < self.cells]
            if fresh:
                cell = fresh[int(dice.random() * len(fresh))]
                parents[cell] = stack[-1]
                stack.append(cell)
            else:
                stack.pop()
        return parents

    @cached_property
    def route(self):
        cells = [(self.cells - 1, self.cells - 1)]
        while self.parents[cells[-1]]:
            cells.append(self.parents[cells[-1]])
        return np.array([self.centre(cell) for cell in reversed(cells)])

    def centre(self, cell):
        first = self.margin + self.wall + self.corridor / 2
        return first + np.array(cell[::-1]) * (self.corridor + self.wall)

    @cached_property
    def bare(self):
        side = 2 * self.margin + self.cells * (self.corridor + self.wall) + self.wall
        inside = slice(self.margin, side - self.margin)
        walls = np.zeros((side, side), bool)
        walls[inside, inside] = True
        for cell, parent in self.parents.items():
            ends = np.array([self.centre(cell), self.centre(parent or cell)])
            left, top = _pixel(ends.min(axis=0) - self.corridor / 2)
            right, bottom = _pixel(ends.max(axis=0) + self.corridor / 2)
            walls[top:bottom, left:right] = False
        picture = np.full((side, side, 3), self.page_colour or self.floor_colour, np.uint8)
        picture[inside, inside] = self.floor_colour
        picture[walls] = self.wall_colour
        if self.decorate:
            self.decorate(self, picture, walls)
        return picture

    def frame(self, at=None, sprite=None):
        picture = self.bare.copy()
        self.goal(picture, self.route[-1], self.corridor)
        if at is not None:
            (sprite or self.agent)(picture, at, self.corridor)
        return picture

    @property
    def puzzle(self):
        return self.frame(self.route[0])

    def places(self, per_cell=3):
        steps = np.linspace(0, len(self.route) - 1, per_cell * (len(self.route) - 1) + 1)
        return np.column_stack([np.interp(steps, range(len(self.route)), v) for v in self.route.T])

    def walk(self, per_cell=3):
        return [self.frame(at) for at in self.places(per_cell)]

    def drawn(self, points=None, colour=BLUE, width=0.2):
        picture, points = self.puzzle, self.route if points is None else points
        line = np.rint(points).astype(np.int32)
        cv2.polylines(
            picture, [line], False, colour, max(1, round(width * self.corridor)), cv2.LINE_AA
        )
        return picture

    def drawing(self, **pen):
        places = self.places()
        return [self.drawn(places[:count], **pen) for count in range(1, len(places) + 1)]


def judged(folder, frames, puzzle=None, **hints):
    """The verdict after a real encode: H.264 for a clip, JPEG for a still."""
    picture = None
    if puzzle is not None:
        picture = folder / "input.png"
        write_picture(picture, puzzle)
    output = folder / ("output.mp4" if len(frames) > 1 else "output.jpg")
    if len(frames) > 1:
        write_clip(output, frames, preset="veryfast")
    else:
        write_picture(output, frames[0])
    return framegate.verify(output, task="maze", input=picture, **hints)


def failed(verdict):
    return {gate.name: gate.frame for gate in verdict.gates if gate.passed is False}
