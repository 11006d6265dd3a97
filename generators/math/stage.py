"""A board that is written on over time, and the frames that show it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

import cv2

from ...core.maze import Box
from ...core.media import Pixels
from ..dice import Dice
from ..misfit import MisfitError
from .hand import draw_hand
from .handwriting import Pen, Stroke, bounds
from .ink import Colour, blank, paint

OPENING: Final = 4
"""Frames of the bare puzzle."""
_CHARACTERS_PER_FRAME: Final = 2


class BoardFullError(MisfitError):
    """Smaller writing may fit."""


@dataclass(frozen=True)
class Board:
    picture: Pixels
    problem_box: Box
    work_box: Box
    ink: Colour


@dataclass
class Mark:
    stroke: Stroke
    start: int
    fading: tuple[int, int] | None = None
    """The last frame at full strength, and the first in which it is gone."""

    def opacity(self, frame: int) -> float:
        return (frame >= self.start) * _remaining(self.fading, frame)


@dataclass
class Stage:
    """Each action takes place at `now` and moves it on."""

    board: Board
    pen: Pen
    dice: Dice
    pause: int = 8
    """Frames for which each line stands before the next thing happens."""
    gradual: bool = False
    """Character by character, not a line at a time."""
    holder: str | None = None
    """What is seen writing: "hand", "pen" or nothing."""
    now: int = OPENING
    marks: list[Mark] = field(default_factory=list)
    tips: dict[int, tuple[int, int]] = field(default_factory=dict)
    blackout: tuple[int, int] | None = None
    used: float = 0
    """Pixels of the work box's height."""
    lines: list[str] = field(default_factory=list)
    """All that was written, erased or not."""

    def write(self, text: str, *, ring: str | None = None, label: str = "") -> list[Mark]:
        """A new line. A ring, "box" or "circle", goes round `text` and not round its label."""
        self.lines.append(label + (rf"\boxed{{{text}}}" if ring else text))
        before, indent = self.pen.write(label, self.dice)
        strokes, _ = self.pen.write(text, self.dice)
        if ring:
            strokes.append(self._ring(bounds(strokes), ring))
            indent += 0.1 * self.pen.size - bounds(strokes)[0]
        return self.add_line([*before, *(stroke.moved(indent, 0) for stroke in strokes)])

    def add_line(self, strokes: list[Stroke]) -> list[Mark]:
        left, top, right, bottom = self.board.work_box
        start, above, end, below = bounds(strokes)
        size = self.pen.size
        x = left - start + size * (0.1 + self.pen.jitter * self.dice.uniform(0, 0.4))
        y = top + self.used + max(-above, 0.8 * size)
        if x + end > right or y + below > bottom:
            raise BoardFullError
        self.used = y - top + max(below, 0.2 * size) + 0.4 * size
        return self.draw([stroke.moved(x, y) for stroke in strokes])

    def draw(self, strokes: list[Stroke]) -> list[Mark]:
        marks = []
        for number, stroke in enumerate(strokes):
            self.now += self.gradual and number > 0 and number % _CHARACTERS_PER_FRAME == 0
            marks.append(Mark(stroke, self.now))
            height, width = stroke.mask.shape
            self.tips[self.now] = (stroke.x + width, stroke.y + height * 2 // 3)
        self.marks += marks
        self.now += self.pause
        return marks

    def strike(self, marks: list[Mark]) -> None:
        left, top, right, bottom = bounds([mark.stroke for mark in marks])
        middle, over = (top + bottom) / 2, 0.1 * self.pen.size
        slope = self.dice.choice([0.04, 0.3, 0.45]) * (bottom - top)
        # A level line through a stacked fraction would hide in its bar.
        slope = 0.4 * (bottom - top) if bottom - top > 1.4 * self.pen.size else slope
        crossed = slope > 0.35 * (bottom - top) and self.dice.chance(0.5)
        self.draw(
            [
                self.pen.line([(left - over, middle + rise), (right + over, middle - rise)])
                for rise in ((slope, -slope) if crossed else (slope,))
            ]
        )

    def fade(self, marks: list[Mark], frames: int) -> None:
        for mark in marks:
            mark.fading = (self.now - 1, self.now - 1 + frames)
        self.now += frames

    def erase(self, line: list[Mark]) -> None:
        """Wipe the last line, so that the next one takes its place."""
        self.fade(line, self.dice.choice([1, 3]))
        top = bounds([mark.stroke for mark in line])[1]
        self.used = max(0, top - self.board.work_box[1])

    def fade_to_black(self, frames: int) -> None:
        self.blackout = (self.now - 1, self.now - 1 + frames)
        self.now += frames

    def frames(self) -> Iterator[Pixels]:
        """Equal frames are one array, so a reader must not change them."""
        written, shown = self.board.picture, [0.0] * len(self.marks)
        for frame in range(self.now):
            wanted = [mark.opacity(frame) for mark in self.marks]
            if wanted != shown:
                if any(0 < old != new for old, new in zip(shown, wanted, strict=True)):
                    written, shown = self.board.picture, [0.0] * len(self.marks)
                written = self._painted(written, shown, wanted)
                shown = wanted
            yield self._filmed(written, frame)

    def last_picture(self) -> Pixels:
        wanted = [mark.opacity(self.now) for mark in self.marks]
        return self._painted(self.board.picture, [0.0] * len(wanted), wanted)

    def _painted(self, picture: Pixels, shown: list[float], wanted: list[float]) -> Pixels:
        picture = picture.copy()
        for mark, old, new in zip(self.marks, shown, wanted, strict=True):
            if new != old:
                paint(picture, mark.stroke.mask, mark.stroke.x, mark.stroke.y, self.board.ink, new)
        return picture

    def _filmed(self, picture: Pixels, frame: int) -> Pixels:
        if self.holder and (tip := self._tip(frame)):
            picture = picture.copy()
            draw_hand(picture, tip, self.pen.size, self.board.ink, held=self.holder == "hand")
        if (light := _remaining(self.blackout, frame)) < 1:
            dark = blank((picture.shape[1], picture.shape[0]), (0, 0, 0))
            picture = cv2.addWeighted(picture, light, dark, 0, 0).astype("uint8")
        return picture

    def _tip(self, frame: int) -> tuple[int, int] | None:
        """Between lines the pen travels to the next. After the last it leaves the picture."""
        away = (self.board.picture.shape[1], self.board.picture.shape[0])
        path = {1: away, **self.tips, max(self.tips, default=0) + 4: away}
        if not min(path) < frame < max(path):
            return None
        before, after = max(f for f in path if f <= frame), min(f for f in path if f > frame)
        share = (frame - before) / (after - before)
        x, y = (round(a + (b - a) * share) for a, b in zip(path[before], path[after], strict=True))
        return x, y

    def _ring(self, box: Box, kind: str) -> Stroke:
        left, top, right, bottom = box
        x, y, room = (left + right) / 2, (top + bottom) / 2, 0.25 * self.pen.size
        across, down = (right - left) / 2 + room, (bottom - top) / 2 + room
        if kind == "box":
            shake = 0.06 * self.pen.size * self.pen.jitter
            corners = [
                (x + i * across + self.dice.uniform(-shake, shake), y + j * down + shake * i / 2)
                for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))
            ]
            return self.pen.line([*corners, corners[0]])
        # A hand's circle overshoots, and does not quite meet itself.
        start, drift = self.dice.uniform(0, math.tau), 0.08 * self.pen.jitter
        turns = [(start + math.tau * n / 48, 1.22 + drift * n / 48) for n in range(52)]
        return self.pen.line(
            [(x + r * across * math.cos(t), y + r * down * math.sin(t)) for t, r in turns]
        )


def _remaining(fading: tuple[int, int] | None, frame: int) -> float:
    if fading is None:
        return 1.0
    return min(1.0, max(0.0, (fading[1] - frame) / (fading[1] - fading[0])))
