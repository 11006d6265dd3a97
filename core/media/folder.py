"""Which files of a folder are its frames, and in what order."""

from __future__ import annotations

import re
from pathlib import Path

from ..errors import UnreadableError
from . import limits
from .files import describe, identify, open_local

# A file so named is meant as a frame. Skipping it when it is broken, or in a format that we do
# not read, could skip the one frame in which a rule was broken.
_PICTURE_SUFFIXES = frozenset(
    {".png", ".apng", ".jpg", ".jpeg", ".jfif", ".webp", ".gif"}
    | {".bmp", ".tif", ".tiff", ".avif", ".heic", ".exr", ".ppm", ".pgm"}
)


def list_frames(folder: Path) -> list[Path]:
    """The pictures directly in `folder`, with `2.png` before `10.png`."""
    try:
        files = [p for p in folder.iterdir() if not p.name.startswith(".") and not p.is_dir()]
    except OSError as error:
        raise UnreadableError(folder, describe(error)) from error
    frames = [path for path in files if _is_frame(path)]
    if not frames:
        raise UnreadableError(folder, "the folder holds no pictures")
    # A broken file is a frame, too, if only its number sets it apart from one.
    series = {_series(path) for path in frames}
    frames = list({*frames, *(path for path in files if _series(path) in series)})
    limits.check_count(folder, len(frames))
    return sorted(frames, key=_natural_key)


def _is_frame(path: Path) -> bool:
    if path.suffix.lower() in _PICTURE_SUFFIXES:
        return True
    try:
        with open_local(path) as file:
            return identify(file) in ("PNG", "JPEG", "WebP", "GIF")
    except UnreadableError:
        return False


def _series(path: Path) -> str:
    return re.sub(r"\d+", "0", path.name)


def _natural_key(path: Path) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", path.name.casefold())
    # Text and numbers alternate, so two keys always compare like with like.
    return [int(part) if position % 2 else part for position, part in enumerate(parts)], path.name
