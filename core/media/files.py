"""Opening a local file, and telling its format from its first bytes."""

from __future__ import annotations

import stat
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, Literal

from ..errors import EmptyFileError, UnreadableError

Format = Literal["MP4", "Matroska", "GIF", "PNG", "JPEG", "WebP"]

_SIGNATURES: dict[bytes, Format] = {
    b"\x1a\x45\xdf\xa3": "Matroska",
    b"GIF87a": "GIF",
    b"GIF89a": "GIF",
    b"\x89PNG\r\n\x1a\n": "PNG",
    b"\xff\xd8\xff": "JPEG",
}
_FIRST_BOXES = (b"ftyp", b"moov", b"free", b"skip", b"wide", b"pnot")
# These share MP4's boxes but store a picture as tiles, of which a clip reader would see one.
_TILED_PICTURE_BRANDS = (b"heic", b"heix", b"mif1", b"avif")


@contextmanager
def open_local(path: Path) -> Iterator[BinaryIO]:
    """Open a regular, non-empty file. Decoders get this handle, and never interpret the name."""
    try:
        # Checked before opening, because opening a pipe waits for its writer.
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnreadableError(path, "not a regular file")
        if status.st_size == 0:
            raise EmptyFileError(path, "the file is empty")
        file = path.open("rb")
    except (OSError, ValueError) as error:
        raise UnreadableError(path, describe(error)) from error
    with file:
        try:
            yield file
        except OSError as error:
            raise UnreadableError(path, describe(error)) from error


def is_folder(path: Path) -> bool:
    """False for a path that cannot be examined too, so that opening it reports why."""
    try:
        return path.is_dir()
    except OSError:
        return False


def describe(error: Exception) -> str:
    """Another library's error as the end of a line, without its error number or file name."""
    message = " ".join(str(getattr(error, "strerror", None) or error).split())
    return message[:1].lower() + message[1:] if message[1:2].islower() else message


def identify(file: BinaryIO) -> Format | None:
    """The format of an open file, which is left at its start."""
    head = file.read(12)
    file.seek(0)
    for signature, name in _SIGNATURES.items():
        if head.startswith(signature):
            return name
    if head[:4] == b"RIFF" and head[8:] == b"WEBP":
        return "WebP"
    # The zero of a box's length keeps a sentence such as "The free cell..." from matching.
    if (head[4:8] in _FIRST_BOXES and head[0] == 0) or head[4:8] == b"mdat":
        return None if head[8:] in _TILED_PICTURE_BRANDS else "MP4"
    return None
