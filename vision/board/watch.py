"""Watches every frame, and hands over the board only when it has to be read.

It keeps a picture of the board without whatever moves in front of it. Writing only piles up on
that picture, so one reading at the end is enough, unless ink that nobody has read is about to be
wiped, faded, written over or carried out of view. Then the picture is handed over first.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from ..raster import Array, Mask, area_of, as_mask, drop_thin, grow, shrink, without
from .camera import carried, landmarks, movement, square
from .ink import contrast_of, ink_of, shrunk, side_of
from .settings import SETTINGS

_LONG_AGO = -1000


@dataclass(frozen=True, slots=True)
class Sight:
    """The board at one time. All but `luma` are `scale` times as large as it."""

    frame: int
    luma: Array
    scale: float
    ink: Mask
    unread: Mask
    since: Array
    """For ink, the frame from which it has stood."""
    gone: Array
    """The last frame that showed ink which has vanished since the last sight, or else -1."""
    hidden: Mask
    """Where something stands in front, so that writing may go on behind it."""
    pose: Array
    """3x3, from the first frame to this picture, in the pixels of `luma`."""
    poses: Sequence[Array]
    """The same for each frame so far."""
    last: bool = False


class Watch:
    def __init__(self, first: Array) -> None:
        self._scale = 1 / max(1, math.ceil(math.sqrt(first.size / SETTINGS.watch_pixels) - 0.1))
        self._full = self._full_board = first
        self._seen = self._board = shrunk(first, self._scale)
        side = side_of(self._seen)
        self._thing = max(2, round(SETTINGS.thing * side / 2))
        self._least = max(4, round((SETTINGS.least_mark * side) ** 2))
        self._peak = contrast_of(self._board)
        self._ink = ink_of(self._peak)
        self._unread = np.zeros_like(self._ink)
        self._pending = self._hidden = np.zeros_like(self._ink)
        self._since = np.zeros(self._ink.shape, np.float32)
        self._gone = np.full(self._ink.shape, -1, np.float32)
        self._stirred = np.full(self._ink.shape, _LONG_AGO, np.float32)
        self._points: Array | None = None
        self._frame = self._last_stir = self._last_rest = self._held = 0
        self.pose = np.eye(3)
        self._poses = [self.pose]

    def see(self, luma: Array) -> Iterator[Sight]:
        self._frame += 1
        self._poses.append(self.pose)
        small = shrunk(luma, self._scale)
        if cv2.norm(small, self._seen, cv2.NORM_INF) > SETTINGS.stir:
            yield from self._follow(small)
            moved = _differing(small, self._seen)
            self._stirred[moved > 0] = self._frame
            self._seen, self._full = small, luma
            self._last_stir = self._frame if area_of(moved) else self._last_stir
        elif self._frame - self._last_stir not in (SETTINGS.settle, SETTINGS.linger):
            self._held += self._held == self._frame - 1 and not area_of(self._pending)
            return
        yield from self._adopt(last=False)

    def finish(self) -> Iterator[Sight]:
        yield from self._adopt(last=True)
        yield self._sight(last=True)

    def _follow(self, small: Array) -> Iterator[Sight]:
        if self._points is None:
            self._points = landmarks(self._board, grow(self._ink, 1))
        if (affine := movement(self._seen, small, self._points)) is None:
            return
        in_view = shrink(np.pad(np.full_like(self._ink[1:-1, 1:-1], 255), 1), 1)
        staying = carried(in_view, cv2.invertAffineTransform(affine), exact=True, beyond=0)
        # Ink that has only just come into view is at the edge too, but is moving away from it.
        if area_of(self._unread & without(in_view, staying)) >= self._least / 2:
            yield self._sight()
        whole = np.column_stack([affine[:, :2], affine[:, 2] / self._scale])
        self.pose = self._poses[-1] = square(whole) @ self.pose
        self._full_board = carried(self._full_board, whole)
        self._seen, self._board = carried(self._seen, affine), carried(self._board, affine)
        self._peak = carried(self._peak, affine, beyond=0)
        self._ink, self._unread = (
            carried(mask, affine, exact=True, beyond=0) for mask in (self._ink, self._unread)
        )
        self._since, self._gone, self._stirred = (
            carried(times, affine, exact=True) for times in (self._since, self._gone, self._stirred)
        )
        self._points = None

    def _adopt(self, *, last: bool) -> Iterator[Sight]:
        """Takes into the board all of the latest frame that has come to rest."""
        hidden, unsettled = self._in_motion(last)
        blocked = hidden | unsettled
        if area_of(blocked) < SETTINGS.new_scene * blocked.size:
            self._last_rest = self._frame
        elif last or self._frame - self._last_rest >= SETTINGS.patience:
            self._last_rest, blocked = self._frame, np.zeros_like(blocked)
        else:
            self._pending = blocked
            return
        board = _kept_under(blocked, self._seen, self._board)
        contrast = contrast_of(board)
        ink = ink_of(contrast)
        lost = self._ink & as_mask(grow(contrast, 1) < SETTINGS.faded * self._peak)
        lost &= as_mask(self._peak >= SETTINGS.least_ink)
        new = ink & as_mask(SETTINGS.faded * contrast > grow(self._peak & grow(self._ink, 1), 1))
        if self._is_marked(lost & self._unread) or self._overwrites(new):
            yield self._sight()
        self._gone[lost > 0] = np.maximum(self._stirred[lost > 0] - 1, self._held)
        since = np.where(self._stirred > self._held - SETTINGS.linger, self._stirred, self._frame)
        standing = cv2.dilate(np.where(self._ink > 0, self._since, 0), np.ones((3, 3), np.uint8))
        self._since = np.where(new > 0, since, np.where(self._ink > 0, self._since, standing))
        self._unread = ink & (new | self._unread | without(grow(self._unread, 1), self._ink))
        self._peak = np.where((lost | ~self._ink) > 0, contrast, cv2.max(self._peak, contrast))
        if area_of(lost) + area_of(new) >= self._least:
            self._points = None
        self._board, self._ink, self._held = board, ink, self._frame
        self._full_board = _kept_under(blocked, self._full, self._full_board)
        self._pending, self._hidden = blocked, hidden

    def _in_motion(self, last: bool) -> tuple[Mask, Mask]:
        """Hands and other things in front of the board, and marks that have only just changed."""
        lately = as_mask(self._stirred > self._frame - SETTINGS.linger)
        moving = as_mask(self._stirred > self._frame - SETTINGS.settle)
        unsettled = np.zeros_like(moving) if last else grow(moving, self._thing)
        if not area_of(lately):
            return lately, unsettled
        sample = self._seen[::8, ::8].astype(np.int16) - self._board[::8, ::8]
        drift = float(np.clip(np.median(sample), -SETTINGS.stir, SETTINGS.stir))
        changed = cv2.absdiff(self._seen, cv2.add(self._board, np.array(drift)))
        things = drop_thin(as_mask(changed > SETTINGS.stir), self._thing)
        if area_of(things) > SETTINGS.new_scene * things.size:
            return (things if area_of(moving) > self._least else np.zeros_like(things)), unsettled
        if not area_of(things):
            return things, unsettled
        count, labels = cv2.connectedComponents(grow(things, 2 * self._thing))
        astir = np.bincount(labels[lately > 0], minlength=count) >= self._least
        # What came at once and has not moved since is a panel or bold writing, and no hand.
        for label in np.flatnonzero(astir[1:]) + 1:
            times = self._stirred[(labels == label) & (things > 0)]
            sudden = np.ptp(np.percentile(times, (5, 95))) <= 1 and self._is_alone(labels, label)
            astir[label] = not (
                sudden and (last or times.max() <= self._frame - 2 * SETTINGS.settle)
            )
        astir[0] = False
        return as_mask(astir[labels]), unsettled

    def _is_alone(self, labels: Array, label: int) -> bool:
        """An arm reaches in from the edge."""
        rim = np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]])
        return label not in rim

    def _is_marked(self, mask: Mask) -> bool:
        return area_of(mask) >= self._least and area_of(_clusters(mask)) >= self._least

    def _overwrites(self, new: Mask) -> bool:
        """New ink in the midst of unread writing that has stood for a while."""
        if area_of(new) < self._least:
            return False
        old = self._unread & as_mask(self._since <= self._frame - 3 * SETTINGS.settle)
        midst = shrink(grow(old, 2 * self._thing), 2 * self._thing + 1)
        return self._is_marked(new & midst & ~grow(self._ink, 1))

    def _sight(self, *, last: bool = False) -> Sight:
        sight = Sight(
            self._frame if last else self._held,
            self._full_board,
            self._scale,
            self._ink,
            self._unread,
            self._since,
            self._gone,
            self._hidden,
            self.pose,
            self._poses,
            last,
        )
        self._unread, self._gone = np.zeros_like(self._unread), np.full_like(self._gone, -1)
        return sight


def _differing(one: Array, other: Array) -> Mask:
    """Where a level is not to be found within a pixel in the other picture."""
    beyond = [
        cv2.max(cv2.subtract(a, grow(b, 1)), cv2.subtract(shrink(b, 1), a))
        for a, b in ((one, other), (other, one))
    ]
    return as_mask(cv2.max(*beyond) > SETTINGS.stir)


def _clusters(mask: Mask) -> Mask:
    """Without the lone pixels that a codec or a moving camera leaves."""
    return mask & as_mask(cv2.boxFilter(mask // 255, -1, (5, 5), normalize=False) >= 4)


def _kept_under(blocked: Mask, latest: Array, earlier: Array) -> Array:
    if not area_of(blocked):
        return latest
    mask = cv2.resize(blocked, latest.shape[::-1], interpolation=cv2.INTER_NEAREST)
    return cv2.copyTo(earlier, mask, latest.copy())
