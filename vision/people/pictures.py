"""What a VLM is shown of the identities: a montage, and the anchor frames with boxes."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Final

import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

from ...core.errors import UsageError
from ...core.media import Pixels
from .moments import pictures_at
from .records import Box, Identities
from .sightings import overlap

_CELL: Final = (112, 192)
_GAP: Final = 8
_HEADING: Final = 28
_SIDE: Final = 76
_PAPER, _EMPTY, _INK = "white", "#e6e6e6", "black"
_MARK: Final = "#00ffff"
"""One colour for all, so that no box's colour is taken for that of someone's clothes."""


def anchor_frames(clips: Sequence[str | os.PathLike[str]], found: Identities) -> list[Pixels]:
    """One for each view, unmarked. So a stored result and its clips give every picture."""
    pairs = zip(clips, found.frames, strict=True)
    return [pictures_at(Path(clip), [frame])[0] for clip, frame in pairs]


def montage(
    frames: Sequence[Pixels], found: Identities, names: Sequence[str] | None = None
) -> Pixels:
    """A column for each identity and a row for each view, named "View 1"... or by `names`."""
    names = names or [f"View {view + 1}" for view in range(len(frames))]
    font = ImageFont.load_default(18)
    side = max(_SIDE, *(round(font.getlength(name)) + 2 * _GAP for name in names))
    across, down = _CELL[0] + _GAP, _CELL[1] + _GAP
    size = (side + across * len(found.identities), _HEADING + down * len(frames))
    sheet = Image.new("RGB", size, _PAPER)
    draw = ImageDraw.Draw(sheet)
    for view, name in enumerate(names):
        draw.text((side / 2, _HEADING + down * view + _CELL[1] / 2), name, _INK, font, "mm")
    for column, identity in enumerate(found.identities):
        left = side + across * column
        draw.text((left + _CELL[0] / 2, _HEADING / 2), identity.label, _INK, font, "mm")
        boxes = {sighting.view: sighting.box for sighting in identity.sightings}
        for view, frame in enumerate(frames):
            sheet.paste(_cell(frame, boxes.get(view)), (left, _HEADING + down * view))
    return np.array(sheet)


def highlighted(
    frames: Sequence[Pixels], found: Identities, target: str | None = None
) -> list[Pixels]:
    """Each view's anchor frame with everyone boxed and labelled, or only the target."""
    shown = found.identities
    if target is not None:
        if (identity := found.named(target)) is None:
            raise UsageError(f"nobody has the label {target!r}")
        shown = (identity,)
    pictures = [Image.fromarray(frame).copy() for frame in frames]
    for view, picture in enumerate(pictures):
        boxes = {who.label: one.box for who in shown for one in who.sightings if one.view == view}
        _mark(picture, boxes)
    return [np.array(picture) for picture in pictures]


def _cell(frame: Pixels, box: Box | None) -> Image.Image:
    if box is None:
        cell = Image.new("RGB", _CELL, _EMPTY)
        middle = (_CELL[0] / 2, _CELL[1] / 2)
        ImageDraw.Draw(cell).text(middle, "not found", _INK, ImageFont.load_default(14), "mm")
        return cell
    return ImageOps.pad(Image.fromarray(frame).crop(box), _CELL, color=_EMPTY)


def _mark(picture: Image.Image, boxes: dict[str, Box]) -> None:
    """The labels come last, so that no box strikes one out."""
    unit = max(2, round(min(picture.size) / 180))
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(7 * unit)
    for left, top, right, bottom in boxes.values():
        draw.rectangle((left - unit, top - unit, right + unit, bottom + unit), None, _MARK, unit)
    tags: list[Box] = []
    for label, box in boxes.items():
        size = round(font.getlength(label)) + 2 * unit, 8 * unit
        tags.append(tag := _free_corner(box, size, picture.size, tags))
        draw.rectangle(tag, _MARK)
        draw.text(((tag[0] + tag[2]) / 2, (tag[1] + tag[3]) / 2), label, _INK, font, "mm")


def _free_corner(box: Box, size: tuple[int, int], room: tuple[int, int], taken: list[Box]) -> Box:
    """Above a box, or else below it, wherever a label covers least of the others."""
    width, height = size
    across = [max(0, min(x, room[0] - width)) for x in (box[0], box[2] - width)]
    down = [max(0, min(y, room[1] - height)) for y in (box[1] - height - 1, box[3])]
    corners = [(x, y, x + width, y + height) for y in down for x in across]
    return min(corners, key=lambda tag: sum(overlap(tag, other) for other in taken))
