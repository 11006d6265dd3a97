"""Which files of a folder are its frames, and in what order."""

from __future__ import annotations

import re
from pathlib import Path

from ..errors import UnreadableError
from . import limits
from .files import Format, describe, identify, open_local

# A file so named is meant as a frame. Skipping it when it is broken, or in a format that we do
# not read, could skip the one frame in which a rule was broken.
_PICTURE_SUFFIXES = frozenset(
    {".png", ".apng", ".jpg", ".jpeg", ".jfif", ".webp", ".gif"}
    | {".bmp", ".tif", ".tiff", ".avif", ".heic", ".exr", ".ppm", ".pgm"}
)
_PICTURES = ("PNG", "JPEG", "WebP", "GIF")
_CLIPS = ("MP4", "Matroska")


def list_frames(folder: Path) -> list[Path]:
    """The pictures directly in `folder`, with `2.png` before `10.png`."""
    try:
        files = [p for p in folder.iterdir() if not p.name.startswith(".") and not p.is_dir()]
    except OSError as error:
        raise UnreadableError(folder, describe(error)) from error
    kinds = {
        path: _identify(path) for path in files if path.suffix.lower() not in _PICTURE_SUFFIXES
    }
    frames = [path for path in files if path not in kinds or kinds[path] in _PICTURES]
    clips = sorted(path.name for path, kind in kinds.items() if kind in _CLIPS)
    # A clip beside one picture is an output and its puzzle. Beside many, it is their preview.
    if clips and len(frames) <= 1:
        raise UnreadableError(folder, f"not a folder of frames: name a file, such as {clips[0]}")
    if not frames:
        raise UnreadableError(folder, "the folder holds no pictures")
    # A broken file is a frame, too, if only its number sets it apart from one.
    series = {_series(path) for path in frames}
    frames = list({*frames, *(path for path in files if _series(path) in series)})
    limits.check_count(folder, len(frames))
    return sorted(frames, key=lambda path: (_natural(path.stem), _natural(path.name), path.name))


def _identify(path: Path) -> Format | None:
    try:
        with open_local(path) as file:
            return identify(file)
    except UnreadableError:
        return None


def _series(path: Path) -> str:
    return re.sub(r"\d+", "0", path.name)


def _natural(name: str) -> list[str | int]:
    parts = re.split(r"(\d+)", name.casefold())
    # Text and numbers alternate, so two keys always compare like with like.
    return [int(part) if position % 2 else part for position, part in enumerate(parts)]
