"""One way in for every kind of output: a clip, a picture, a folder of frames, or arrays."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any, TypeAlias

from numpy.typing import NDArray
from PIL import Image

from ..errors import UnreadableError
from .arrays import SOURCE_NAME, read_arrays
from .clip import DEMUXERS, read_clip
from .files import identify, open_local
from .folder import list_frames
from .frame import Frame
from .picture import read_picture_file

Source: TypeAlias = (
    str | os.PathLike[str] | NDArray[Any] | Image.Image | Iterable[NDArray[Any] | Image.Image]
)

_NOT_MEDIA = "not a clip or picture (MP4, MOV, WebM, MKV, GIF, PNG, JPEG or WebP)"


def read_frames(source: Source) -> Generator[Frame, None, None]:
    """Every frame once, upright and in display order. There is always at least one.

    Raises UnreadableError, possibly after some frames. Closing the generator closes the file.
    """
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        if not name:
            # `Path("")` is the current folder, whose pictures nobody asked for.
            raise UnreadableError('""', "the path is empty")
        frames = _read_folder(Path(name)) if os.path.isdir(name) else _read_file(Path(name))  # noqa: PTH112
    else:
        name, frames = SOURCE_NAME, read_arrays(source)
    first = next(frames, None)
    if first is None:
        raise UnreadableError(name, "there are no frames")
    yield first
    del first
    yield from frames


def read_picture(source: Source) -> Frame:
    """The first frame."""
    with closing(read_frames(source)) as frames:
        return next(frames)


def _read_file(path: Path) -> Iterator[Frame]:
    with open_local(path) as file:
        kind = identify(file)
        if kind is None:
            raise UnreadableError(path, _NOT_MEDIA)
        yield from (read_clip if kind in DEMUXERS else read_picture_file)(path, file, kind)


def _read_folder(folder: Path) -> Iterator[Frame]:
    index = 0
    for path in list_frames(folder):
        for frame in _read_file(path):
            yield Frame(index, frame.planes, frame.to_rgb)
            index += 1
