"""From a clip or a picture to what the model wrote. It is never told the answer."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ...core.errors import UsageError
from ...core.media import Frame
from ...core.writing import Writing, WrittenLine
from ..ocr.interface import TextEngine
from ..raster import Array, Rect, area_of, as_mask, grow
from .ink import Glyph, luma_of
from .ledger import Entry, Ledger, window
from .marks import is_overdrawn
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

    @property
    def fullest_frame(self) -> int:
        """The one to show as evidence: the last, unless the latest writing was gone by then."""
        lines = self.writing.lines
        faded = lines and lines[-1].last_frame is not None
        return (lines[-1].frame or 0) if faded else self.frames - 1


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
    writing = Writing(reader.ledger.lines(), given, reader.unreadable)
    return Reading(writing, count, reader.reads, motion / luma.shape[1])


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
        fresh = [row for row in page.rows if _is_fresh(row, sight)]
        edited = [
            row
            for row in page.rows
            if sight.last and row not in fresh and self.ledger.edited(row.box.mapped(back))
        ]
        for row in page.written([row for row in page.rows if row in fresh or row in edited]):
            cut_short = _is_cut_short(row, sight)
            if row in edited and (cut_short or not _was_wiped(row, sight)):
                continue
            if line := self._added(row, page, sight.pose @ self._onto, _overdrawn(row, sight)):
                self.ledger.add(self._entry(line, row, sight, cut_short), erasure=row in edited)

    def _entry(self, line: Line, row: Row, sight: Sight, cut_short: bool) -> Entry:
        at = window(row.box, sight).at
        times = sight.since[at][sight.unread[at] > 0]
        if times.size:
            began, done = np.percentile(times, (50, 97), method="nearest").astype(int).tolist()
        else:
            began = done = sight.frame
        place = row.box.mapped(np.linalg.inv(sight.pose)[:2])
        box = place.mapped(sight.poses[min(done, len(sight.poses) - 1)][:2])
        written = self._written(line, box, done)
        return Entry(written, place, self.reads, began, area_of(sight.ink[at]), cut_short=cut_short)

    def _added(
        self, row: Row, page: Page, onto: Array, struck: Sequence[Glyph] = ()
    ) -> Line | None:
        if self.problem:
            self.problem.trim(row, onto)
        line = page.read(row, struck)
        if _is_watermark(line.text, row, Rect.of(page.luma)):
            return None
        if not re.search(r"[0-9A-Za-z=]|\w\w", line.text):
            self.unreadable += 1
            return None
        return None if self.problem and self.problem.says(line.text, row, onto) else line

    def _written(self, line: Line, box: Rect, frame: int) -> WrittenLine:
        left, top, right, bottom = (round(side * self._enlargement) for side in box)
        shown = left, top, right, bottom
        return WrittenLine(line.text, line.confidences, frame, box=shown, withdrawn=line.struck)


def _is_fresh(row: Row, sight: Sight) -> bool:
    """Whether one of its marks is largely unread ink, or has a new stroke."""
    if not area_of(sight.unread[window(row.box, sight).at]):
        return False
    stroke = 0.4 * row.height * sight.scale
    for glyph in row.glyphs:
        at = window(glyph.box, sight).at
        if area_of(sight.unread[at]) > max(1, min(0.15 * area_of(sight.ink[at]), stroke)):
            return True
    around = window(row.box.grown(round(row.height), Rect.of(sight.luma)), sight).at
    return any(g.ring for g in row.glyphs) and area_of(sight.unread[around]) > row.height


def _overdrawn(row: Row, sight: Sight) -> list[Glyph]:
    found: list[Glyph] = []
    if sight.gone[window(row.box, sight).at].any():
        return found  # Writing that replaced other writing shares some of its strokes.
    for glyph in row.glyphs:
        at = window(glyph.box, sight).at
        ink = sight.ink[at]
        if glyph.height > 0.8 * row.height and not glyph.sign and ink.size:
            own = grow(cv2.resize(glyph.mask, ink.shape[::-1], interpolation=cv2.INTER_AREA), 1)
            found += [glyph] * is_overdrawn(sight.since[at], ink & as_mask(own > 0))
    return found


def _is_cut_short(row: Row, sight: Sight) -> bool:
    whole, reach = Rect.of(sight.luma), round(0.5 * row.height)
    if row.box.grown(3, whole).size != (row.box.size[0] + 6, row.box.size[1] + 6):
        return True
    around = Rect(row.box.right, row.box.top, row.box.right + reach, row.box.bottom)
    return area_of(sight.hidden[window(around, sight).at]) > 0


def _was_wiped(row: Row, sight: Sight) -> bool:
    """Whether the ground beside it is the board's own, and not that of something resting on it."""
    reach = round(row.height)
    wider = Rect(row.box.left - reach, row.box.top, row.box.right + reach, row.box.bottom)
    box = wider.grown(0, Rect.of(sight.luma))
    grounds = [
        np.median(part) for part in np.array_split(sight.luma[box.at].T, 2 + box.size[0] // reach)
    ]
    middle = np.median(grounds)
    return bool(max(abs(grounds[0] - middle), abs(grounds[-1] - middle)) < SETTINGS.stir)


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
