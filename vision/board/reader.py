"""From a clip or a picture to what the model wrote. It is never told the answer."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ...core.errors import UsageError
from ...core.maze import Box
from ...core.media import Frame
from ...core.writing import Writing, WrittenLine
from ..ocr.interface import TextEngine
from ..raster import Array, Rect, area_of
from .history import (
    is_blotted,
    is_covered,
    is_cut_short,
    is_fresh,
    overdrawn,
    time_of,
    was_wiped,
    window,
)
from .ink import Glyph, luma_of
from .ledger import Entry, Ledger
from .page import Line, Page
from .problem import Problem
from .rows import Row
from .settings import SETTINGS
from .watch import Sight, Watch

_SIGNATURE = re.compile(r"@\w+|(?i:sora|veo|kling ?ai|hailuo ?ai|minimax|runway|pika)[ \d.]*")


@dataclass(frozen=True, slots=True)
class Reading:
    writing: Writing
    frames: int
    full_reads: int
    """How many times the board was laid out and its new lines read."""
    camera_motion: float
    """The furthest that a corner of the picture moved, in picture widths."""
    frame: int
    """The one to show as evidence: the last, unless the latest writing was gone by then."""
    outlines: tuple[Box, ...]
    """Around the lines that stand in that frame."""


def read_board(
    frames: Iterable[Frame], engine: TextEngine, picture: Frame | None, *, read_given: bool = True
) -> Reading:
    """Without `picture`, frame 0 of a clip is the puzzle, and a still is all output."""
    stream = iter(frames)
    first = next(stream, None)
    if first is None:
        raise UsageError("the output has no frames")
    luma = luma_of(first)
    reader = _Reader(engine, luma, first.size[0] / luma.shape[1])
    if picture is not None:
        reader.open(Problem(Page(luma_of(picture), engine)))
    watch, count, motion = None, 1, 0.0
    corners = np.array([[0, luma.shape[1]], [0, luma.shape[0]], [1, 1]])
    for frame in stream:
        if watch is None:
            watch = Watch(luma)
            reader.problem = reader.problem or Problem(reader.opening)
        count += 1
        for sight in watch.see(luma_of(frame)):
            reader.read(sight)
        motion = max(motion, float(np.abs(watch.pose @ corners - corners).max()))
    for sight in watch.finish() if watch else ():
        reader.read(sight)
    if reader.problem is None:
        reader.open(None)
    given = reader.problem.lines if reader.problem and read_given else ()
    lines = reader.ledger.lines()
    shown = (lines[-1].frame or 0) if lines and lines[-1].last_frame is not None else count - 1
    boxes = reader.ledger.outlines(shown, watch.poses[shown] if watch else np.eye(3))
    writing, outlines = Writing(lines, given, reader.unreadable), tuple(map(reader.in_frame, boxes))
    return Reading(writing, count, reader.reads, motion / luma.shape[1], shown, outlines)


class _Reader:
    def __init__(self, engine: TextEngine, first: Array, enlargement: float) -> None:
        self._engine, self._enlargement = engine, enlargement
        self.opening = Page(first, engine)
        self.problem: Problem | None = None
        self.ledger = Ledger()
        self.reads, self.unreadable = 1, 0
        self._onto: Array = np.eye(3)
        """From the puzzle's picture to the first frame."""

    def open(self, problem: Problem | None) -> None:
        """Reads what the first frame has that the puzzle has not."""
        self.problem, page, rows = problem, self.opening, self.opening.rows
        if problem:
            rows, self._onto = problem.unexplained(page)
        for row in page.written(rows):
            if line := self._added(row, page, self._onto):
                written = self._written(line, row.box, 0)
                self.ledger.add(
                    Entry(written, row.box, self.reads, ink=sum(g.area for g in row.glyphs))
                )

    def read(self, sight: Sight) -> None:
        self.ledger.note_losses(sight)
        if not area_of(sight.unread) and not sight.last:
            return
        self.reads += 1
        page, back = Page(sight.luma, self._engine), np.linalg.inv(sight.pose)[:2]
        fresh = [
            row
            for row in page.rows
            if is_fresh(row, sight) or row in page.ready or self.ledger.awaits(row.box.mapped(back))
        ]
        edited = [
            row
            for row in page.rows
            if sight.last and row not in fresh and self.ledger.edited(row.box.mapped(back))
        ]
        for row in page.written([row for row in page.rows if row in fresh or row in edited]):
            cut_short = is_cut_short(row, sight)
            if row in edited and (cut_short or not was_wiped(row, sight)):
                continue
            struck = overdrawn(row, sight)
            line = self._added(row, page, sight.pose @ self._onto, struck)
            if line and sight.glimpse:
                self.ledger.add_glimpse(self._entry(line, row, sight, cut_short))
            elif line:
                self.ledger.add(self._entry(line, row, sight, cut_short), erasure=row in edited)
            elif is_blotted(row, sight) or (struck and not sight.glimpse):
                self.ledger.blot(row.box.mapped(back))

    def _entry(self, line: Line, row: Row, sight: Sight, cut_short: bool) -> Entry:
        began, done = time_of(row, sight)
        place = row.box.mapped(np.linalg.inv(sight.pose)[:2])
        box = place.mapped(sight.poses[min(done, len(sight.poses) - 1)][:2])
        written = self._written(line, box, done)
        ink = area_of(sight.ink[window(row.box, sight).at])
        return Entry(written, place, self.reads, began, ink, 0, cut_short, is_covered(row, sight))

    def _added(
        self, row: Row, page: Page, onto: Array, struck: Sequence[Glyph] = ()
    ) -> Line | None:
        if self.problem:
            self.problem.trim(row, onto)
        line = page.read(row, struck)
        if _is_watermark(line.text, row, Rect.of(page.luma)):
            return None
        if not re.search(r"[0-9A-Za-z]|\w\w", line.text):
            self.unreadable += 1
            return None
        return None if self.problem and self.problem.says(line.text, row, onto) else line

    def _written(self, line: Line, box: Rect, frame: int) -> WrittenLine:
        shown = self.in_frame(box)
        return WrittenLine(line.text, line.confidences, frame, box=shown, withdrawn=line.struck)

    def in_frame(self, box: Rect) -> Box:
        left, top, right, bottom = (round(side * self._enlargement) for side in box)
        return left, top, right, bottom


def _is_watermark(text: str, row: Row, whole: Rect) -> bool:
    if _SIGNATURE.fullmatch(text.strip()):
        return True
    across, down = (share * side for share, side in zip(SETTINGS.corner, whole.size, strict=True))
    box = row.box
    in_corner = (box.right < across or box.left > whole.right - across) and (
        box.bottom < down or box.top > whole.bottom - down
    )
    states = re.search(r"(?i)=|ans|\\boxed|^[^a-z]*\d[^a-z]*$", text)
    return in_corner and row.height < 0.4 * down and not states
