"""Synchronized views as one picture, as in MVVBench: a row a view, and a column a moment."""

from __future__ import annotations

import io
from collections.abc import Sequence
from contextlib import closing
from typing import Final

from PIL import Image, ImageDraw, ImageOps

from ...bench.buying.media_files import MediaFile
from ...core.errors import UnreadableError
from ...core.media import Pixels
from ...core.media.stretch import at_moments, read_timed
from ...core.model import Attachment
from ...generators.lettering import typeface

_TILE: Final = 640
"""Pixels of a frame's longer side, at most."""
_CAPTION: Final = 32
_EM: Final = 24
_GUTTER: Final = 8
_NARROWEST: Final = 240
"""A column holds its caption even if its frames are tiny."""
_INK: Final = (24, 24, 28)
_JPEG_QUALITY: Final = 92


def panel_of(clips: Sequence[MediaFile], times: Sequence[float]) -> list[Attachment]:
    font = typeface("dejavu", _EM)
    rows = [[_tile(frame) for frame in _frames(clip, times)] for clip in clips]
    width = max(_NARROWEST, *(tile.width for row in rows for tile in row)) + _GUTTER
    heights = [_CAPTION + max(tile.height for tile in row) + _GUTTER for row in rows]
    page = Image.new("RGB", (len(times) * width + _GUTTER, sum(heights)), "white")
    for place, (clip, row) in enumerate(zip(clips, rows, strict=True)):
        for column, (time, tile) in enumerate(zip(times, row, strict=True)):
            x, y = _GUTTER + column * width, sum(heights[:place])
            caption = f"{clip.label}, {time:g} s"
            ImageDraw.Draw(page).text((x, y + _CAPTION / 2), caption, _INK, font, "lm")
            page.paste(tile, (x, y + _CAPTION))
    page.save(file := io.BytesIO(), "JPEG", quality=_JPEG_QUALITY, subsampling="4:4:4")
    content = file.getvalue()
    return [Attachment(label="Panel", content=content, media_type="image/jpeg", size=page.size)]


def panel_words(clips: Sequence[MediaFile], times: Sequence[float]) -> str:
    *earlier, last = (f"{time:g} s" for time in times)
    return (
        "You are given one panel of frames from synchronized views of one scene. Its rows, from "
        f"the top, are {', '.join(clip.label for clip in clips)}. Its columns, from the left, show "
        f"the moments at {', '.join(earlier)} and {last}. These times, like any in the question, "
        "count from the start of the full clips."
    )


def _frames(clip: MediaFile, times: Sequence[float]) -> list[Pixels]:
    """What is on the screen at each."""
    found: list[Pixels] = []
    with closing(read_timed(clip.file())) as frames:
        for shown, due in at_moments(frames, [time - clip.start for time in times]):
            found += [shown.frame.rgb() for _ in due]
            if len(found) == len(times):
                return found
    raise UnreadableError(clip.file(), f"has no frame at {times[len(found)]:g} s")


def _tile(frame: Pixels) -> Image.Image:
    tile = Image.fromarray(frame)
    fits = max(tile.size) <= _TILE
    return tile if fits else ImageOps.contain(tile, (_TILE, _TILE), Image.Resampling.LANCZOS)
