"""A clip's frames at given moments, so that synchronized views show the same ones."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...core.media.stretch import INSTANT, read_timed
from ...core.model import Attachment
from ...rubrics.screening import as_picture


class Moments(NamedTuple):
    """Evenly over `span` seconds of a file. A single one is from the middle."""

    number: int
    span: float
    start: float
    """When the file's first frame is, on the clock of the question."""


def frames_at(clip: Path, label: str, moments: Moments) -> Iterator[Attachment]:
    """What is on the screen at each. A clip that ends early lacks the later ones."""
    count, span, start = moments
    times = np.linspace(0, span, count).tolist() if count > 1 else [span / 2]
    taken = 0

    def attached() -> Attachment:
        picture = as_picture(label, shown.frame.rgb())
        name = frame_label(label, taken + 1, count, start + times[taken])
        return Attachment(
            label=name, content=picture.jpeg, media_type="image/jpeg", size=picture.size
        )

    with closing(read_timed(clip)) as frames:
        for shown in frames:
            while taken < count and times[taken] < shown.end - INSTANT:
                yield attached()
                taken += 1
    # Clips of one length may still end a frame apart.
    while taken < count and times[taken] <= 2 * shown.end - shown.start + INSTANT:
        yield attached()
        taken += 1


def frame_label(label: str, number: int, count: int, seconds: float) -> str:
    return f"{label}, frame {number} of {count}, at {seconds:.1f} s"
