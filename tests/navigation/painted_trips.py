"""Attempts painted straight onto an item's picture, as someone without its generator would."""

from functools import cache

import cv2
import numpy as np

import framegate
from framegate.core.navigation import FixedPuzzle
from framegate.core.projection import project
from framegate.tasks.table import find_task

BLUE = (0, 0, 255)


@cache
def trip(task):
    (item,) = framegate.generate(
        task, count=1, seed=0, floors="one", distance="short", goal="marked"
    )
    return Trip(item)


class Trip:
    def __init__(self, item):
        self.item, self.puzzle = item, FixedPuzzle.model_validate(item.puzzle)
        self.generator = find_task(item.task).generator()
        self.picture = self.generator.draw_puzzle(item)
        self.route = np.array(self.puzzle.trip.route)
        self.way = np.vstack([self.route[::2], self.route[[-1, -1]]])

    def pixels(self, points):
        return project(self.puzzle.views[0].camera, points)[0]

    @property
    def metre(self):
        return np.linalg.norm(np.diff(self.pixels(self.route[0] + [(0, 0, 0), (1, 0, 0)]), axis=0))

    def inpainted(self):
        red, _, blue = cv2.split(self.picture)
        marker = cv2.dilate((cv2.subtract(blue, red) > 110).view(np.uint8), np.ones((7, 7)))
        return cv2.inpaint(self.picture, marker, 3, cv2.INPAINT_TELEA)

    def solution(self, every=8):
        frames = self.generator.solution_frames(self.item)
        return [frame for number, frame in enumerate(frames) if number % every == every - 1]

    def discs(self, page, way, colour=BLUE, *, trail=None):
        frames, centres = [], np.rint(self.pixels(way)).astype(np.int32)
        for count, centre in enumerate(centres, 1):
            frame = page.copy()
            if trail:
                cv2.polylines(frame, [centres[:count]], False, trail, 5)
            frames.append(cv2.circle(frame, centre.tolist(), round(0.22 * self.metre), colour, -1))
        return frames

    def triangles(self, page, turn=0.0):
        centres, frames = self.pixels(self.way), []
        for number, centre in enumerate(centres):
            near = min(number, len(centres) - 4)
            ahead = complex(*(centres[near + 1] - centres[near]))
            corners = np.exp(1j * (np.angle(ahead) + turn + np.arange(3) * 2 * np.pi / 3))
            outline = centre + 0.3 * self.metre * np.column_stack([corners.real, corners.imag])
            frames.append(cv2.fillPoly(page.copy(), [np.rint(outline).astype(np.int32)], BLUE))
        return frames

    def verify(self, frames):
        return framegate.verify(np.stack(frames), item=self.item)


def failed(verdict):
    return {gate.name for gate in verdict.gates if gate.passed is False}
