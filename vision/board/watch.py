"""Watches every frame, and hands over the board only when it has to be read.

It keeps a picture of the board without whatever moves in front of it. Writing only piles up on
that picture, so one reading at the end is enough, unless ink that nobody has read is about to be
wiped, faded, written over or carried out of view. Then the picture is handed over first.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..raster import Array, Mask, Rect, area_of, as_mask, grow, pieces, shared, shrink, without
from .camera import Camera, carried, square
from .ink import contrast_of, ink_of, shrunk
from .motion import LONG_AGO, Motion, light_change, relit
from .padding import view_of
from .settings import SETTINGS

_SOFTENING = 1.4
"""What the watched picture's blur takes from the contrast of a thin stroke."""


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
    """The first frame without ink that has vanished since the last sight, or else 0."""
    hidden: Mask
    """Where something stands in front, so that writing may go on behind it."""
    bare: Array
    """For those places, the last frame in which nothing did."""
    pose: Array
    """3x3, from the first frame to this picture, in the pixels of `luma`."""
    poses: Sequence[Array]
    """The same for each frame so far."""
    last: bool = False
    glimpse: bool = False
    """It is the last frame as it is, with whatever stands in front of the board."""


class Watch:
    def __init__(self, first: Array) -> None:
        self._scale = 1 / math.ceil(math.sqrt(first.size / SETTINGS.watch_pixels))
        self._full = self._full_board = first
        self._seen = self._board = self._weighed = self._watched(first)
        self._camera, self._motion = Camera(), Motion(self._seen)
        self._peak = self._print = _strength(self._board)
        self._ink = ink_of(self._peak)
        self._unread = self._hidden = np.zeros_like(self._ink)
        self._inner = ~self._unread
        """Where ink is judged. A moving camera's edge cuts strokes into other shapes."""
        self._since: Array = np.zeros(self._ink.shape, np.float32)
        self._gone: Array = np.zeros_like(self._since)
        self._bare: Array = np.zeros_like(self._since)
        self._frame = self._last_change = self._held = self._ground = 0
        self._waiting = False
        self.pose: Array = np.eye(3)
        self.poses, self._board_pose = [self.pose], self.pose

    def _watched(self, luma: Array) -> Array:
        """Blurred, so that a thin stroke looks the same wherever it falls between pixels."""
        return cv2.GaussianBlur(shrunk(luma, self._scale), (3, 3), 0)

    def see(self, luma: Array) -> Iterator[Sight]:
        self._frame += 1
        self.poses.append(self.pose)
        small = self._watched(luma)
        if cv2.norm(small, self._seen, cv2.NORM_INF) > SETTINGS.stir:
            yield from self._follow(small)
            self._motion.note(self._seen, small, self._frame)
            self._seen, self._full, self._last_change = small, luma, self._frame
        elif not self._waiting:
            self._held = self._frame
            return
        elif self._frame - self._last_change < SETTINGS.settle:
            return
        yield from self._adopt(last=False)

    def finish(self) -> Iterator[Sight]:
        if self._waiting:
            yield from self._adopt(last=True)
        yield self._sight(last=True)
        if area_of(self._hidden):
            self._full_board, self._board_pose = self._full, self.pose
            self._hidden = np.zeros_like(self._hidden)
            yield from self._change_to(self._seen)
            yield replace(self._sight(), gone=np.zeros_like(self._gone), glimpse=True)

    def _follow(self, small: Array) -> Iterator[Sight]:
        if (step := self._camera.step(self._seen, grow(self._ink, 1), small)) is None:
            return
        view = view_of(small)
        self._inner = shrink(view, 2 * self._motion.reach)
        staying = carried(self._inner, cv2.invertAffineTransform(step), exact=True)
        if area_of(without(self._unread, staying)) >= self._motion.least:
            yield self._sight()
        whole = np.column_stack([step[:, :2], step[:, 2] / self._scale])
        self.pose = self.poses[-1] = square(whole) @ self.pose
        # What comes into view has not moved, and is taken for bare board until it is adopted.
        unknown: Mask = ~(shrink(carried(view, step, exact=True), 1) & view)
        self._ground = int(np.median(self._board[::8, ::8][view[::8, ::8] > 0]))
        self._seen = cv2.copyTo(small, unknown, carried(self._seen, step))
        self._board = cv2.copyTo(small, ~view, carried(self._board, step))
        self._board[(unknown & view) > 0] = self._ground
        self._peak = without(carried(self._peak, step), unknown)
        self._ink, self._unread = (
            without(as_mask(carried(mask, step) > 127), unknown)
            for mask in (self._ink, self._unread)
        )
        self._since, self._gone = (carried(t, step, exact=True) for t in (self._since, self._gone))
        self._bare = carried(self._bare, step, exact=True)
        self._motion.stirred = carried(self._motion.stirred, step, exact=True)
        self._motion.stirred[unknown > 0] = LONG_AGO

    def _adopt(self, *, last: bool) -> Iterator[Sight]:
        """Takes into the board all of the latest frame that has come to rest."""
        frame, motion = self._frame, self._motion
        light = light_change(self._board, self._seen)
        earlier = relit(self._board, light)
        hidden = motion.things(self._seen, earlier, frame)
        blocked: Mask = hidden if last else hidden | motion.unsettled(frame)
        self._waiting = area_of(blocked) > 0
        if area_of(blocked) >= SETTINGS.new_scene * blocked.size:
            if not last and frame - self._held < SETTINGS.patience:
                return
            hidden = blocked = np.zeros_like(blocked)
        board = cv2.copyTo(earlier, blocked, self._seen.copy())
        if cv2.norm(board, self._weighed, cv2.NORM_INF) > SETTINGS.stir / 2:
            yield from self._change_to(board)
        np.copyto(self._bare, self._held, where=self._hidden == 0)
        self._hidden, self._held, self._board = hidden, frame, board
        self._full_board, self._board_pose = self._kept_under(blocked, light), self.pose

    def _change_to(self, board: Array) -> Iterator[Sight]:
        strength, stirred = _strength(board), self._motion.stirred
        ink, near_old = ink_of(strength) & self._inner, grow(self._ink, 1)
        faded = cv2.convertScaleAbs(self._peak, alpha=SETTINGS.faded)
        lost = self._ink & self._inner & as_mask(grow(strength, 1) < faded)
        before = grow(self._peak & near_old, 1)
        if self.pose is not self.poses[0]:  # The problem may be coming back into view.
            pose = np.column_stack([self.pose[:2, :2], self.pose[:2, 2] * self._scale])
            before = cv2.max(before, grow(carried(self._print, pose), 2))
        new = ink & as_mask(cv2.convertScaleAbs(strength, alpha=SETTINGS.faded) > before)
        going = lost & self._unread
        if self._loses(going) or self._overwrites(new) or self._swaps(going, new):
            yield self._sight()
        recent = self._held - 2 * SETTINGS.linger
        went, came, spread = (np.nonzero(m) for m in (lost, new, without(ink, self._ink | new)))
        self._gone[went] = np.where(
            stirred[went] > np.maximum(recent, self._since[went]), stirred[went], self._held + 1
        )
        self._since[spread] = grow(self._since * (self._ink > 0), 1)[spread]
        self._since[came] = np.where(stirred[came] > recent, stirred[came], self._frame)
        self._unread = ink & (new | self._unread | without(grow(self._unread, 1), self._ink))
        self._unread |= self._reshaped(ink, lost, strength)
        self._peak = cv2.max(strength, cv2.bitwise_and(self._peak, without(self._ink, lost)))
        if area_of(lost) + area_of(new) >= 4 * self._motion.least:
            self._camera.release()
        self._weighed, self._ink = board, ink

    def _reshaped(self, ink: Mask, lost: Mask, strength: Array) -> Mask:
        """Characters that lost a stroke and stand firm: a 6 that becomes a 7 gains hardly any."""
        found = np.zeros_like(ink)
        character = SETTINGS.least_character * self._motion.least
        if self._waiting or not self._motion.least / 4 <= area_of(lost) < 2 * character:
            return found
        near = grow(lost, 1)
        for part in pieces(ink & grow(lost, 4 * self._motion.reach), min_area=self._motion.least):
            at = part.box.at
            now, before = (cv2.minMaxLoc(each[at], part.mask)[1] for each in (strength, self._peak))
            if shared(part.mask, near[at]) and now > SETTINGS.firm * before:
                part.paste(found)
        return found

    def _is_marked(self, mask: Mask) -> bool:
        """Lone pixels, which a codec or a moving camera leaves, are no mark."""
        if area_of(mask) < self._motion.least:
            return False
        around = cv2.boxFilter(mask // 255, -1, (5, 5), normalize=False)
        return area_of(mask & as_mask(around >= 5)) >= self._motion.least

    def _loses(self, lost: Mask) -> bool:
        """A stroke or two that shift under a hand, just after it drew them, are not yet written."""
        if area_of(self._hidden) and area_of(lost) < SETTINGS.least_character * self._motion.least:
            lost = lost & as_mask(self._since <= self._frame - SETTINGS.linger)
        return self._is_marked(lost)

    def _swaps(self, lost: Mask, new: Mask) -> bool:
        """One bold digit that becomes another loses only slivers, but gains some beside them."""
        least = self._motion.least
        if area_of(self._hidden) or area_of(lost) < least:
            return False
        return area_of(new & grow(lost, 2 * self._motion.reach)) >= least

    def _overwrites(self, new: Mask) -> bool:
        """New ink in the midst of unread writing that has stood for a while."""
        if area_of(new) < self._motion.least:
            return False
        age = SETTINGS.linger if area_of(self._hidden) else 3 * SETTINGS.settle
        old = self._unread & as_mask(self._since <= self._frame - age)
        reach = 2 * self._motion.reach
        midst = shrink(grow(old, reach), reach + 1)
        return self._is_marked(without(new & midst, grow(self._ink, 1)))

    def _kept_under(self, blocked: Mask, light: float) -> Array:
        """The latest frame at full size, with the board as it was wherever that is blocked."""
        if not area_of(blocked):
            return self._full
        mask = cv2.resize(blocked, self._full.shape[::-1], interpolation=cv2.INTER_NEAREST)
        box, board = Rect.around(mask) or Rect.of(mask), self._full.copy()
        np.copyto(board[box.at], relit(self._board_in(box), light), where=mask[box.at] > 0)
        return board

    def _board_in(self, box: Rect) -> Array:
        if self._board_pose is self.pose:
            return np.asarray(self._full_board[box.at])
        onto = (self.pose @ np.linalg.inv(self._board_pose))[:2]
        onto[:, 2] -= box[:2]
        return cv2.warpAffine(
            self._full_board, onto, box.size, flags=cv2.INTER_CUBIC, borderValue=(self._ground,)
        )

    def _sight(self, *, last: bool = False) -> Sight:
        luma = self._board_in(Rect.of(self._full_board))
        maps = self._ink, self._unread, self._since, self._gone, self._hidden, self._bare
        self._unread, self._gone = np.zeros_like(self._unread), np.zeros_like(self._gone)
        return Sight(self._held, luma, self._scale, *maps, self.pose, self.poses, last)


def _strength(board: Array) -> Array:
    return cv2.convertScaleAbs(contrast_of(board), alpha=_SOFTENING)
