"""What a model is shown of a question: its designated views, within its time window."""

from __future__ import annotations

import threading
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Final

from ...core.briefing import brief, is_clip
from ...core.errors import UsageError
from ...generators.questions.media import write_medium
from ...models.judge import Clip, Picture
from ...rubrics.converting import Parts
from ...rubrics.screening import Rate, screen
from .sources import Source

_FPS: Final = 2
_FEWEST_FRAMES: Final = 2
_ONE_AT_A_TIME: Final = threading.Lock()
"""Decoding and drawing gain nothing from threads, which are there to wait for replies."""


def views_of(source: Source, most_frames: int) -> Parts:
    """`most_frames` are shared among the clips. No file's name, tag or sound is among the parts."""
    question = source.question
    window = question.window if any(map(is_clip, question.media)) else None
    media = brief(question, "window" if window else "views").media
    if not media:
        raise UsageError("it has no picture or clip to show a model")
    rate = Rate(_FPS, max(most_frames // max(sum(map(is_clip, media)), 1), _FEWEST_FRAMES))
    parts: list[str | Picture | Clip] = []
    if window:
        parts.append(
            f"Each clip is cut to {window.start:g} s to {window.end:g} s of the recording. Its "
            "frames are timed from the cut, and times in the question from the recording's start."
        )
    with _ONE_AT_A_TIME, TemporaryDirectory(prefix="framegate-") as scratch:
        for medium in media:
            file = source.folder / medium.file if source.folder else None
            if not (file and file.is_file()):
                file = write_medium(question, medium, Path(scratch))
            seen = screen(file, rate, ())
            if seen.clip:
                parts += [f"{medium.label}, at {seen.clip.fps:g} frames a second:", seen.clip]
            else:
                parts.append(replace(seen.last, caption=f"{medium.label}:"))
    return tuple(parts)
