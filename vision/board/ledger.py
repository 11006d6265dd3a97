"""Every line that was read, and what became of it: finished, gone, or replaced."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

import numpy as np

from ...core.writing import WrittenLine
from ..raster import Array, Rect
from .history import window
from .ink import overlap
from .settings import SETTINGS
from .watch import Sight

_WIPED = 0.4
"""Share of a line's ink whose loss ends the line. Less is an edit, or a cover's edge."""


@dataclass(eq=False)
class Entry:
    line: WrittenLine
    place: Rect
    """In the pixels of the first frame, as if the camera had not moved."""
    reading: int
    """Lines of one reading stand side by side, and cannot replace each other."""
    began: int = 0
    """The frame by which half of it was written."""
    ink: int = 0
    lost: int = 0
    cut_short: bool = False
    """A hand or the picture's edge may have hidden part of it."""
    covered: bool = False
    """It was a hand, and the end of the line has not been seen since."""

    @property
    def stated(self) -> WrittenLine:
        if not self.covered or not self.line.confidences:
            return self.line
        return replace(self.line, confidences=(*self.line.confidences[:-1], SETTINGS.doubt))


class Ledger:
    def __init__(self) -> None:
        self._entries: list[Entry] = []

    def note_losses(self, sight: Sight) -> None:
        for entry in self._entries:
            gone = sight.gone[window(entry.place.mapped(sight.pose[:2]), sight).at]
            gone = gone[gone > 0]
            entry.lost += gone.size
            if entry.line.last_frame is None and entry.lost > _WIPED * entry.ink and gone.size:
                last = max(int(np.median(gone)) - 1, entry.line.frame or 0)
                entry.line = replace(entry.line, last_frame=last)

    def awaits(self, place: Rect) -> bool:
        """Whether a line here has yet to be seen to its end."""
        return any(old.covered for old in self._at(place))

    def edited(self, place: Rect) -> bool:
        """Whether a line that stood here has lost some of its ink."""
        return any(old.lost > 0.3 * old.ink / len(old.line.text) for old in self._at(place))

    def add(self, new: Entry, *, erasure: bool = False) -> None:
        """With `erasure`, the line has no new ink, and counts only for what was wiped from it."""
        text = _bare(new.line.text)
        for old in self._at(new.place) if erasure else ():
            # The same figures, read better, are no later statement.
            if old.line.last_frame is None and _figures(old.line.text) == _figures(new.line.text):
                old.line = replace(old.line, text=new.line.text, confidences=new.line.confidences)
                return
        for old in self._at(new.place):
            if old.reading == new.reading:
                continue
            before, standing = _bare(old.line.text), old.line.last_frame is None
            if new.line.withdrawn:
                if standing:  # It was read before it was struck out.
                    old.line = replace(old.line, withdrawn=True)
                    return
            elif text == before:
                seen = new.line if old.covered else old.line
                old.line = replace(old.line, text=seen.text, confidences=seen.confidences)
                old.line, old.lost = replace(old.line, last_frame=None), 0
                old.cut_short &= new.cut_short
                old.covered &= new.covered
                return
            elif text in before and standing and not erasure and (new.cut_short or not old.lost):
                return
            elif old.cut_short or (standing and _grew(old, new, before, text)):
                self._entries.remove(old)
                new.began = min(new.began, old.began) if standing else new.began
            elif any(character.isdigit() for character in text) or (standing and not old.lost):
                last = max((new.line.frame or 0) - 1, old.line.frame or 0)
                last = last if standing else old.line.last_frame or last
                old.line = replace(old.line, withdrawn=True, last_frame=last)
        self._entries.append(new)

    def blot(self, place: Rect) -> None:
        """Lines here were drawn over until they could not be read."""
        for old in self._at(place):
            if old.line.last_frame is None:
                old.line = replace(old.line, withdrawn=True)

    def add_glimpse(self, new: Entry) -> None:
        """A line that was seen only under a hand or its shadow may add to one, but not undo it."""
        text, known = _bare(new.line.text), self._at(new.place)
        before = [_bare(old.line.text) for old in known if old.line.last_frame is None]
        if before == [text]:
            self.add(new)
        elif all(text.startswith(old[:-1]) and len(text) > len(old) for old in before):
            for old in known:
                old.cut_short |= old.line.last_frame is None
            self.add(new)

    def _at(self, place: Rect) -> list[Entry]:
        return [
            old
            for old in self._entries
            if not old.line.withdrawn
            and max(overlap(place, old.place), overlap(old.place, place)) > 0.4
        ]

    def outlines(self, frame: int, pose: Array) -> list[Rect]:
        """Where the lines that stand in this frame are."""
        return [
            entry.place.mapped(pose[:2])
            for entry in self._entries
            if (entry.line.frame or 0) <= frame
            and (entry.line.last_frame is None or frame <= entry.line.last_frame)
        ]

    def lines(self) -> tuple[WrittenLine, ...]:
        """By time. Lines that were being written together stand in reading order."""
        groups: list[list[Entry]] = []
        for entry in sorted(self._entries, key=lambda entry: entry.began):
            if groups and entry.began <= max(other.line.frame or 0 for other in groups[-1]) + 1:
                groups[-1].append(entry)
            else:
                groups.append([entry])
        return tuple(entry.stated for group in groups for entry in self._in_reading_order(group))

    def _in_reading_order(self, group: list[Entry]) -> list[Entry]:
        ordered: list[Entry] = []
        for entry in sorted(group, key=self._entries.index):
            below = (n for n, other in enumerate(ordered) if other.place.top >= entry.place.bottom)
            at = next(below, len(ordered))
            ordered.insert(at if entry.began <= _end(ordered[at:]) else len(ordered), entry)
        return ordered


def _end(entries: list[Entry]) -> int:
    return max((entry.line.frame or 0 for entry in entries), default=0)


def _bare(text: str) -> str:
    return re.sub(r"\\boxed|[\s{}]", "", text) + "□" * ("\\boxed" in text)


def _figures(text: str) -> list[str]:
    return re.findall(r"-?\d[\d.,]*", text)


def _grew(old: Entry, new: Entry, before: str, text: str) -> bool:
    """Whether the old reading was of this line half written."""
    if text.startswith(before.removesuffix("□")):
        return True
    intact = old.lost < 0.2 * old.ink / max(1, len(before))
    return intact and (len(text) > len(before) or overlap(new.place, old.place) < 0.8)
