"""Whether a stroke's lines are the work of one pen."""

from __future__ import annotations

from collections import Counter
from itertools import groupby

import numpy as np

from .centre_lines import Line
from .symbols import Event, Path, earliest


def not_one_pen(
    lines: list[Line], paths: list[Path], *, still: bool, backflow: float
) -> Event | None:
    """A still shows no order, so there any fork is a second line."""
    if still:
        return paths[1].event(0, "the stroke forks") if len(paths) > 1 else None
    return earliest(*(_drawn_ahead(path, backflow) for path in paths), _two_tips(lines, paths))


def _drawn_ahead(path: Path, allowed: float) -> Event | None:
    """A stretch that appeared before the line had got to it."""
    early = path.frames < np.maximum.accumulate(path.frames)
    # The median keeps one late pixel, such as a dash's gap, from making all beyond it early.
    half = max(1, int(allowed / 2))
    padded = np.pad(path.frames, half, mode="edge")
    smooth = np.median(np.lib.stride_tricks.sliding_window_view(padded, 2 * half + 1), axis=1)
    early &= smooth < np.maximum.accumulate(smooth) - 1
    if early.sum() <= allowed:
        return None
    first = int(np.flatnonzero(early)[np.argmin(path.frames[early])])
    return path.event(first, "the stroke grows from a second place")


def _two_tips(lines: list[Line], paths: list[Path]) -> Event | None:
    """One pen leaves a line only to draw a branch of it, so it returns once for each at most."""
    if len(paths) < 2:
        return None
    returns = Counter(line.parent for line in lines[1:])
    # At a line's root and at its soft tip, pixels turn to paint at any time.
    growth = sorted(
        {(int(frame), index) for index, path in enumerate(paths) for frame in path.frames[2:-2]}
    )
    visits: Counter[int] = Counter()
    for index, run in groupby(growth, key=lambda grown: grown[1]):
        visits[index] += 1
        if visits[index] > returns[index] + 2:
            frame = next(run)[0]
            at = int(np.argmax(paths[index].frames >= frame))
            tip: Path = paths[index]
            return tip.event(at, "the stroke grows at two tips at once")
    return None
