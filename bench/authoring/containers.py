"""Clips in the containers of camcorders and surveillance recorders, which no model writes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import tee
from pathlib import Path
from typing import Final

import av
import numpy as np
from av.container import InputContainer

from ...core.errors import UnreadableError
from ...core.media import Pixels, limits, write_clip
from ...core.media.clip import ANY_TAGS, NO_OTHER_FILES
from ...core.media.files import describe, open_local
from ...core.media.stretch import INSTANT

_SIGNATURES: Final = {
    "avi": rb"RIFF....AVI ",
    # Packets of 188 bytes, or of 192 in AVCHD.
    "mpegts": rb"(G.{187}){4}|(....G.{187}){4}",
    "mpeg": rb"\x00\x00\x01\xba",
    "flv": rb"FLV\x01",
    "asf": rb"\x30\x26\xb2\x75\x8e\x66\xcf\x11",
    "mxf": rb"\x06\x0e\x2b\x34\x02\x05\x01\x01",
}
_HEAD: Final = 1024
_USUAL_FPS: Final = 25
_CRF: Final = 18
"""The clip has been compressed once already, so it should lose little more."""
_LONGEST_GAP: Final = 60
"""Seconds. A longer one is a recorder's clock that was set, and not frames that were dropped."""


def other_container(path: Path) -> str | None:
    """Its demuxer, by its first bytes."""
    with suppress(UnreadableError), open_local(path) as file:
        head = file.read(_HEAD)
        return next((n for n, mark in _SIGNATURES.items() if re.match(mark, head, re.DOTALL)), None)
    return None


def write_as_mp4(path: Path, demuxer: str, target: Path) -> None:
    try:
        with (
            open_local(path) as file,
            av.open(
                file,
                "r",
                format=demuxer,
                container_options=NO_OTHER_FILES,
                options={"max_pixels": str(limits.MAX_PIXELS)},
                **ANY_TAGS,
            ) as container,
        ):
            if not container.streams.video or not container.streams.video[0].codec_context:
                raise UnreadableError(path, "the file has no video that can be decoded")
            fps = container.streams.video[0].guessed_rate or _USUAL_FPS
            pictures, times = tee(_timed(path, container, float(1 / fps)))
            write_clip(
                target,
                (pixels for pixels, _ in pictures),
                fps=fps,
                crf=_CRF,
                timestamps=(time for _, time in times),
            )
    except av.FFmpegError as error:
        raise UnreadableError(path, f"damaged: {describe(error)}") from None


def _timed(path: Path, container: InputContainer, step: float) -> Iterator[tuple[Pixels, float]]:
    """From 0. AVI has no true timestamps, so a frame that lacks a likely one follows by a step."""
    size, time, latest = None, -step, None
    for count, frame in enumerate(container.decode(video=0), start=1):
        limits.check_count(path, count)
        limits.check_size(path, frame.width, frame.height)
        size = size or (frame.width, frame.height)
        stamp = frame.time if container.format.name != "avi" else _place_in_avi(frame)
        gap = 0 if stamp is None or latest is None else stamp - latest
        time, latest = time + (gap if INSTANT < gap < _LONGEST_GAP else step), stamp
        yield np.asarray(frame.reformat(*size, "rgb24").to_ndarray(), np.uint8), time
    if size is None:
        raise UnreadableError(path, "there are no frames")


def _place_in_avi(frame: av.VideoFrame) -> float | None:
    """Its times of decoding rise and show dropped frames, where the others may be out of order."""
    return None if frame.dts is None or not frame.time_base else float(frame.dts * frame.time_base)
