"""Small ARC pictures as other people draw them, made without the product's own drawing code."""

from dataclasses import dataclass

import cv2
import numpy as np

from framegate.core.arc import PALETTE, ArcPair, ArcPuzzle
from framegate.core.media import Frame
from framegate.verifiers.arc import verify_frames

UNPAINTED = -1
PURE = (
    *((0, 0, 0), (0, 0, 255), (255, 0, 0), (0, 255, 0), (255, 255, 0)),
    *((128, 128, 128), (255, 0, 255), (255, 128, 0), (0, 255, 255), (128, 64, 0)),
)
SKIN = (224, 172, 140)
TEST, ANSWER = 4, 5
"""Panels are numbered in reading order: two examples, the test input and the answer."""


def mirror_task(seed=0, shape=(4, 5), colours=(1, 2, 3, 4, 8)):
    """Each output is its input flipped from left to right."""
    rng = np.random.default_rng(seed)
    pairs = []
    for _ in range(3):
        grid = rng.choice(colours, shape) * (rng.random(shape) < 0.6)
        pairs.append(ArcPair(input=grid.tolist(), output=grid[:, ::-1].tolist()))
    return ArcPuzzle(examples=pairs[:2], test=pairs[2])


@dataclass(frozen=True)
class Sketch:
    task: ArcPuzzle = mirror_task()  # noqa: RUF009
    pitch: int = 16
    line: int = 1
    ink: tuple = (90, 90, 90)
    page: tuple = (255, 255, 255)
    blank: tuple = (255, 255, 255)
    palette: tuple = PALETTE
    downward: bool = False
    offer: str = "grid"
    """What stands in the answer's place at first: grid, frame, copy, black or nothing."""
    clipped: bool = False
    """Grids lack their right and bottom lines."""

    @property
    def key(self):
        return np.array(self.task.test.output)

    @property
    def grids(self):
        return [np.array(grid) for grid in self.task.given_grids]

    @property
    def slot(self):
        sides = np.max([grid.shape[::-1] for grid in (*self.grids, self.key)], axis=0)
        return (sides + 2) * self.pitch + 30

    def corner(self, panel):
        place = divmod(panel, 2) if self.downward else divmod(panel, 2)[::-1]
        return self.slot * place + 44

    def centre(self, panel, row, column):
        x, y = self.corner(panel) + (np.array([column, row]) + 0.5) * self.pitch
        return int(x), int(y)

    def puzzle(self):
        pairs = len(self.task.examples) + 1
        width, height = self.slot * ((pairs, 2) if self.downward else (2, pairs)) + 50
        picture = np.full((height, width, 3), self.page, np.uint8)
        for panel, grid in enumerate(self.grids):
            picture = self.painted(picture, panel, grid)
            label = (self.corner(panel) - (0, 12)).tolist()
            cv2.putText(picture, ("In", "Out")[panel % 2], label, 0, 0.45, self.ink, 1, cv2.LINE_AA)
        last = len(self.grids)
        if self.offer == "frame":
            corner = self.corner(last) - 6
            cv2.rectangle(picture, corner.tolist(), (corner + self.slot - 26).tolist(), self.ink, 2)
        offers = {"grid": self.key * 0 + UNPAINTED, "copy": self.grids[-1], "black": self.key * 0}
        return self.painted(picture, last, offers[self.offer]) if self.offer in offers else picture

    def painted(self, picture, panel, cells):
        picture, (left, top) = picture.copy(), self.corner(panel) - self.line // 2
        colours = np.array([*self.palette, self.blank], np.uint8)[np.array(cells)]
        block = colours.repeat(self.pitch, 0).repeat(self.pitch, 1)
        if not self.clipped:
            block = np.pad(block, ((0, self.line), (0, self.line), (0, 0)))
        for step in range(self.line):
            block[step :: self.pitch] = block[:, step :: self.pitch] = self.ink
        picture[top : top + block.shape[0], left : left + block.shape[1]] = block
        return picture

    def solved(self, answer=None):
        return self.painted(self.puzzle(), len(self.grids), self.key if answer is None else answer)

    def clip(self, answer=None):
        """The puzzle, a frame for each row of the answer, and a last look."""
        answer = np.array(self.key if answer is None else answer)
        rows = np.arange(len(answer))[:, None]
        steps = [self.solved(np.where(rows <= row, answer, UNPAINTED)) for row in rows.ravel()]
        return [self.puzzle(), *steps, steps[-1]]

    def altered(self, picture, panel, row, column):
        return self.painted(picture, panel, with_other_colour(self.grids[panel], row, column))

    def verify(self, frames, *, input=None):
        stream = (Frame.from_rgb(rgb, index) for index, rgb in enumerate(frames))
        picture = None if input is None else Frame.from_rgb(input)
        return verify_frames(stream, puzzle=self.task, picture=picture)

    def verify_still(self, picture):
        return self.verify([picture], input=self.puzzle())


def with_other_colour(grid, row, column):
    grid = np.array(grid)
    grid[row, column] = 3 if grid[row, column] == 2 else 2
    return grid


def with_hand(picture, tip, colour=SKIN):
    """An arm from the lower right, and a fingertip at `tip`."""
    picture, (x, y) = picture.copy(), tip
    cv2.line(picture, (x + 45, y + 45), (x + 600, y + 500), colour, 44, cv2.LINE_AA)
    cv2.line(picture, (x, y), (x + 45, y + 45), colour, 19, cv2.LINE_AA)
    return picture


def filmed(picture, zoom=1.0, shift=(0, 0)):
    height, width = picture.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), 0, zoom)
    matrix[:, 2] += shift
    return cv2.warpAffine(picture, matrix, (width, height), borderValue=picture[0, 0].tolist())


def failed(verdict):
    return {gate.name: gate.frame for gate in verdict.gates if gate.passed is False}
