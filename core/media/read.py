"""One way in for every kind of output: a clip, a picture, a folder of frames, or arrays."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, TypeAlias

from numpy.typing import NDArray
from PIL import Image

from ..errors import UnreadableError
from .arrays import SOURCE_NAME, read_arrays
from .clip import DEMUXERS, read_clip
from .completeness import check_complete
from .conform import conform
from .files import identify, is_folder, open_local
from .folder import list_frames
from .frame import Frame
from .picture import read_picture_file

Source: TypeAlias = (
    str | os.PathLike[str] | NDArray[Any] | Image.Image | Iterable[NDArray[Any] | Image.Image]
)

_NOT_MEDIA = "not a clip or picture (MP4, MOV, WebM, MKV, GIF, PNG, JPEG or WebP)"


def read_frames(source: Source) -> Generator[Frame, None, None]:
    """Every frame once, upright and in display order. There is always at least one.

    All frames have the size, plane shapes and `to_rgb` object of the first.
    Raises UnreadableError, possibly after some frames. Closing the generator closes the file.
    """
    if isinstance(source, str | os.PathLike):
        name = os.fspath(source)
        if not name:
            # `Path("")` is the current folder, whose pictures nobody asked for.
            raise UnreadableError('""', "the path is empty")
        path = Path(name)
        frames = _read_folder(path) if is_folder(path) else _read_file(path)
    else:
        name, frames = SOURCE_NAME, read_arrays(source)
    with closing(frames):
        frame = None
        for frame in conform(frames):
            yield frame
    if frame is None:
        raise UnreadableError(name, "there are no frames")


def read_picture(source: Source) -> Frame:
    """The first frame."""
    with closing(read_frames(source)) as frames:
        return next(frames)


def _read_file(path: Path) -> Generator[Frame, None, None]:
    with open_local(path) as file:
        kind = identify(file)
        if kind is None:
            raise UnreadableError(path, _NOT_MEDIA)
        check_complete(path, file, kind)
        yield from (read_clip if kind in DEMUXERS else read_picture_file)(path, file, kind)


def _read_folder(folder: Path) -> Generator[Frame, None, None]:
    for index, path in enumerate(list_frames(folder)):
        with closing(_read_file(path)) as frames:
            frame = next(frames, None)
            if frame is None or next(frames, None) is not None:
                raise UnreadableError(path, "not a single picture, so not a frame of its folder")
        yield Frame(index, frame.planes, frame.to_rgb)
