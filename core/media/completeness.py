"""Checking a file's framing before it is decoded.

Decoders play whatever they can: a clip that was cut short ends early without complaint, and a
damaged stretch of Matroska is skipped. Either would be judged as what the model made.
"""

from __future__ import annotations

import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from ..errors import UnreadableError
from .files import Format

_BLOCK = 1 << 16

_MP4_BOXES_WITH_FRAMES = (b"moov", b"moof", b"mdat")
_SEGMENT = 0x18538067
_CLUSTER = 0x1F43B675
_TRACK_NUMBER = 0xD7
_FRAME_BLOCKS = (0xA3, 0xA1)
# Stepped into rather than over: the above, the track list, a track, and a group of blocks.
_PARENTS = (_SEGMENT, _CLUSTER, 0x1654AE6B, 0xAE, 0xA0)


class _FramingError(Exception):
    pass


def check_complete(path: Path, file: BinaryIO, kind: Format) -> None:
    """Raise UnreadableError if the file ends early or its framing is broken, else rewind it."""
    size = os.fstat(file.fileno()).st_size
    try:
        _CHECKS[kind](file, size)
    except EOFError:
        raise UnreadableError(path, f"truncated {kind} file: it ends at byte {size}") from None
    except _FramingError as error:
        raise UnreadableError(path, f"damaged {kind} file: {error}") from None
    file.seek(0)


def _take(file: BinaryIO, count: int) -> bytes:
    data = file.read(count)
    if len(data) < count:
        raise EOFError
    return data


def _check_mp4(file: BinaryIO, size: int) -> None:
    seen: set[bytes] = set()
    position, awaiting_data, promised = 0, False, 0
    while position + 8 <= size:
        file.seek(position)
        length, name = int.from_bytes(_take(file, 4)), _take(file, 4)
        if length == 1:
            length = int.from_bytes(_take(file, 8))
        elif length == 0 and name == b"mdat":
            length = size - position
        if length < 8 or position + length > size:
            if name in _MP4_BOXES_WITH_FRAMES:
                raise EOFError
            break
        if name == b"sidx":
            promised = max(promised, position + length + _indexed_bytes(file))
        seen.add(name)
        awaiting_data = name == b"moof" or (awaiting_data and name != b"mdat")
        position += length
    if awaiting_data or promised > size or not seen >= {b"moov", b"mdat"}:
        raise EOFError
    # Cameras append data of their own to a plain MP4. After a fragment, it is a lost fragment.
    if position < size and b"moof" in seen and b"mfra" not in seen:
        raise EOFError


def _indexed_bytes(file: BinaryIO) -> int:
    """How many bytes of fragments a segment index says follow it."""
    width = 8 if _take(file, 12)[0] else 4
    gap = int.from_bytes(_take(file, 2 * width)[width:])
    references = int.from_bytes(_take(file, 4)[2:])
    return gap + sum(int.from_bytes(_take(file, 12)[:4]) & 0x7FFFFFFF for _ in range(references))


def _check_matroska(file: BinaryIO, size: int) -> None:
    position, end, cluster_end = 0, size, 0
    tracks: set[int] = set()
    while position < end:
        file.seek(position)
        number, marker = _variable_integer(file, widest=4)
        element = number | marker
        length, marker = _variable_integer(file, widest=8)
        start = file.tell()
        # All ones is "unknown", which live recorders write for segments and clusters.
        stop = start if length == marker - 1 else start + length
        if position < cluster_end < stop:
            raise _FramingError(f"the block at byte {position} overruns its cluster")
        if stop > size:
            raise EOFError
        if element == _SEGMENT and stop > start:
            end = stop
        elif element == _CLUSTER:
            cluster_end = stop
        elif element == _TRACK_NUMBER:
            tracks.add(int.from_bytes(_take(file, min(length, 8))))
        elif element in _FRAME_BLOCKS and _variable_integer(file, widest=8)[0] not in tracks:
            raise _FramingError(f"the block at byte {position} belongs to no track")
        position = start if element in _PARENTS else stop


def _variable_integer(file: BinaryIO, *, widest: int) -> tuple[int, int]:
    """An EBML number, and apart from it the leading bit that marks its width."""
    first = _take(file, 1)
    width = 9 - first[0].bit_length()
    if width > widest:
        raise _FramingError(f"no valid element at byte {file.tell() - 1}")
    marker = 1 << 7 * width
    return int.from_bytes(first + _take(file, width - 1)) - marker, marker


def _check_gif(file: BinaryIO, size: int) -> None:
    _skip_palette(file, flags=_take(file, 13)[10])
    while (introducer := _take(file, 1)) != b";":
        if introducer == b",":
            _skip_palette(file, flags=_take(file, 9)[8])
        elif introducer != b"!":
            raise _FramingError(f"no valid block at byte {file.tell() - 1}")
        length = _take(file, 2)[1]
        while length:
            length = _take(file, length + 1)[length]


def _skip_palette(file: BinaryIO, *, flags: int) -> None:
    if flags & 0x80:
        _take(file, 6 << (flags & 7))


def _check_png(file: BinaryIO, size: int) -> None:
    file.seek(8)
    name = b""
    while name != b"IEND":
        position = file.tell()
        length, name = int.from_bytes(_take(file, 4)), _take(file, 4)
        checksum = zlib.crc32(name)
        for done in range(0, length, _BLOCK):
            checksum = zlib.crc32(_take(file, min(_BLOCK, length - done)), checksum)
        # Pillow checks every chunk but the ones that hold the pixels.
        if int.from_bytes(_take(file, 4)) != checksum and name in (b"IDAT", b"fdAT"):
            raise _FramingError(f"wrong checksum for the chunk at byte {position}")


def _check_jpeg(file: BinaryIO, size: int) -> None:
    # Pillow notices a cut itself, unless anything in the process set LOAD_TRUNCATED_IMAGES, as
    # training code often does. Segments are stepped over since a thumbnail has an end mark too.
    file.seek(2)
    while (marker := _take(file, 2)) != b"\xff\xda":
        if marker[0] != 0xFF or marker[1] in (0x00, 0xFF):
            file.seek(-1, os.SEEK_CUR)
        else:
            file.seek(max(int.from_bytes(_take(file, 2)) - 2, 0), os.SEEK_CUR)
    window = b""
    while b"\xff\xd9" not in window:
        window = window[-1:] + _take(file, 1) + file.read(_BLOCK)


def _check_webp(file: BinaryIO, size: int) -> None:
    if 8 + int.from_bytes(_take(file, 8)[4:], "little") > size:
        raise EOFError


_CHECKS: dict[Format, Callable[[BinaryIO, int], None]] = {
    "MP4": _check_mp4,
    "Matroska": _check_matroska,
    "GIF": _check_gif,
    "PNG": _check_png,
    "JPEG": _check_jpeg,
    "WebP": _check_webp,
}
