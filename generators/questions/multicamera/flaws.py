"""Flaws that a row does not show by itself: it repeats or contradicts another, or is too late."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

import av

from ....core.media.playback import playback_of
from ....core.media.stretch import INSTANT, OVERRUN
from ....core.question import LETTERS, ChoiceKey, NumberKey, TextKey, Window
from ..shards import Stamp, stamp_of
from .answers import alike
from .table import Row


def compared(rows: Sequence[Row]) -> list[Row]:
    """The same rows, with a fault on each repeat, and on both sides of each contradiction."""
    groups: dict[object, list[Row]] = defaultdict(list)
    for row in rows:
        groups[_asked(row)].append(row)
    return [_among(row, groups[_asked(row)]) for row in rows]


def timed(row: Row, clips: Mapping[str, Path]) -> Row:
    """With a window that can be cut from each of those clips, by view, or else with none."""
    if not (window := row.question.window):
        return row
    lengths = [(s, view) for view, file in clips.items() if (s := _seconds(stamp_of(file)))]
    if not lengths:
        return row
    length, view = min(lengths)
    starts_inside = window.start + INSTANT < length
    if starts_inside and window.end <= length + OVERRUN:
        return row
    fitted = Window(start=window.start, end=round(length, 3)) if starts_inside else None
    warning = (
        f"its window from {window.start:g} to {window.end:g} s is beyond the clip of the view "
        f"{view}, which lasts {length:.2f} s, so "
        + ("it ends with that clip" if fitted else "the question has no window")
    )
    question = row.question.model_copy(update={"window": fitted})
    return replace(row, question=question, warnings=(*row.warnings, warning))


def _among(row: Row, group: Sequence[Row]) -> Row:
    """Options in another order make another question, since sets are shuffled on purpose."""
    at_once = [other for other in group if other.question.window == row.question.window]
    if rival := next((other for other in at_once if _answer(other) != _answer(row)), None):
        keys = f"its key is {_answer(row)!r}, but {rival.place} asks the same of the same clips"
        return replace(row, fault=f"{keys} and has {_answer(rival)!r}")
    first = next(other for other in at_once if _options(other) == _options(row))
    if first is not row:
        return replace(row, fault=f"repeats {first.place}")
    if rival := next((other for other in group if _answer(other) != _answer(row)), None):
        warning = (
            f"{rival.place} asks the same of the same clips with another window and another key, "
            "so only window evidence tells them apart"
        )
        return replace(row, warnings=(*row.warnings, warning))
    return row


def _asked(row: Row) -> object:
    return row.sample, tuple(row.views.items()), alike(row.question.text), frozenset(_options(row))


def _options(row: Row) -> list[str]:
    return list(map(alike, row.question.options))


def _answer(row: Row) -> str:
    key = row.question.key
    if isinstance(key, ChoiceKey):
        return _options(row)[LETTERS.index(key.letters[0])]
    if isinstance(key, NumberKey):
        return f"{key.value:.12g} {key.unit}".strip()
    return alike(key.text) if isinstance(key, TextKey) else ""


@lru_cache(maxsize=4096)
def _seconds(clip: Stamp) -> float:
    """0 if its packets do not say. What is wrong with such a file is told when it is decoded."""
    try:
        return playback_of(clip.path, 0).seconds
    except (av.FFmpegError, IndexError):
        return 0
