"""Decoding MP4, MOV, WebM, MKV and GIF from start to end, on one thread."""

from __future__ import annotations

import os
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, Final, cast

import av
from av.container import InputContainer
from av.sidedata.sidedata import SideDataContainer
from av.stream import Discard, Disposition
from av.video.codeccontext import VideoCodecContext
from av.video.stream import VideoStream

from ..errors import UnreadableError
from . import limits
from .files import Format, describe
from .frame import Frame
from .orientation import UPRIGHT, Orientation
from .planes import converter_for

ANY_TAGS: Final[dict[str, Any]] = (
    {"metadata_errors": "replace"} if int(av.__version__.partition(".")[0]) < 19 else {}
)
"""For `av.open`, so that a tag in another encoding is no error. PyAV 19 needs and takes nothing."""

DEMUXERS: dict[Format, str] = {"MP4": "mov", "Matroska": "matroska", "GIF": "gif"}

# The demuxer is ours to choose and may use no protocol, so a file cannot make it open another.
NO_OTHER_FILES = {"protocol_whitelist": "none"}
# FFmpeg's own VP8 and VP9 decoders drop the alpha channel.
_ALPHA_DECODERS = {"vp8": "libvpx", "vp9": "libvpx-vp9"}
_NOT_THE_CLIP = Disposition.attached_pic | Disposition.timed_thumbnails
Watcher = Callable[[av.VideoFrame], None]


def read_clip(
    path: Path, file: BinaryIO, kind: Format, watch: Watcher | None = None
) -> Iterator[Frame]:
    """`watch` is shown each of the decoder's frames, just before ours is given."""
    if kind == "GIF":
        # FFmpeg learns a GIF's size only by decoding it, and so could not say why it refused.
        limits.check_size(path, *struct.unpack("<6xHH", file.read(10)))
        file.seek(0)
    try:
        container = av.open(
            file,
            "r",
            format=DEMUXERS[kind],
            container_options=NO_OTHER_FILES,
            # Opening decodes a little, so the limit has to hold already.
            options={"max_pixels": str(limits.MAX_PIXELS)},
            **ANY_TAGS,
        )
    except av.FFmpegError as error:
        raise UnreadableError(path, f"damaged {kind} file: {describe(error)}") from error
    with container:
        stream = _choose_stream(path, container)
        _check_last_packet(path, stream, os.fstat(file.fileno()).st_size)
        yield from _decode(path, container, stream, watch)


def _choose_stream(path: Path, container: InputContainer) -> VideoStream:
    streams = [s for s in container.streams.video if not s.disposition & _NOT_THE_CLIP]
    if not streams:
        found = "audio but " if container.streams.audio else ""
        raise UnreadableError(path, f"the file has {found}no video")
    chosen = max(streams, key=lambda stream: bool(stream.disposition & Disposition.default))
    for stream in container.streams:
        if stream is not chosen:
            stream.discard = Discard.all
    return chosen


def _check_last_packet(path: Path, stream: VideoStream, size: int) -> None:
    """An MP4's data may run "to the end of the file", so only its index shows a cut."""
    index = stream.index_entries
    if len(index) and (last := index[len(index) - 1]).pos + last.size > size:
        raise UnreadableError(path, f"truncated: its index runs past its end at byte {size}")


def _open_decoder(path: Path, stream: VideoStream) -> VideoCodecContext:
    decoder = stream.codec_context
    if not decoder:
        raise UnreadableError(path, "no decoder for its video codec")
    limits.check_size(path, decoder.width, decoder.height)
    limits.check_count(path, stream.frames)
    has_alpha = any(k.lower() == "alpha_mode" and v == "1" for k, v in stream.metadata.items())
    if has_alpha and decoder.name in _ALPHA_DECODERS:
        plain = decoder
        decoder = cast(VideoCodecContext, av.CodecContext.create(_ALPHA_DECODERS[plain.name], "r"))
        decoder.colorspace, decoder.color_range = plain.colorspace, plain.color_range
    # Workers are processes, and threads would only add CPU time.
    decoder.thread_count = 1
    # By default a decoder paints over damage, and its guess would be judged as the model's work.
    decoder.options = {"err_detect": "crccheck+explode", "max_pixels": str(limits.MAX_PIXELS)}
    return decoder


def _decode(
    path: Path, container: InputContainer, stream: VideoStream, watch: Watcher | None
) -> Iterator[Frame]:
    decode = _open_decoder(path, stream).decode
    index, layout, orientation = 0, None, UPRIGHT
    try:
        for packet in container.demux(stream):
            if packet.is_corrupt:
                raise UnreadableError(path, f"truncated or damaged near frame {index}")
            for decoded in decode(packet):
                if decoded.is_corrupt:
                    raise UnreadableError(path, f"damaged at frame {index}")
                if index >= limits.MAX_FRAMES:
                    limits.check_count(path, index + 1)
                current = (
                    decoded.width,
                    decoded.height,
                    decoded.format.name,
                    decoded.colorspace,
                    decoded.color_range,
                )
                if current != layout:
                    limits.check_size(path, decoded.width, decoded.height)
                    layout, convert = current, converter_for(decoded)
                    orientation = _orientation(decoded) or orientation
                frame = convert(decoded, index)
                if orientation is not UPRIGHT:
                    frame = Frame(index, tuple(map(orientation.apply, frame.planes)), frame.to_rgb)
                if watch:
                    decoded.time_base = stream.time_base
                    watch(decoded)
                yield frame
                index += 1
    except av.FFmpegError as error:
        raise UnreadableError(path, f"damaged near frame {index}: {describe(error)}") from error


def _orientation(decoded: av.VideoFrame) -> Orientation | None:
    # `decoded.side_data` would tie the frame into a cycle that keeps its pixels until a collection.
    matrix = SideDataContainer(decoded).get("DISPLAYMATRIX")  # type: ignore[call-arg]
    if matrix is None:
        return None
    orientation = Orientation.from_display_matrix(memoryview(matrix).cast("i"))
    return orientation if any(orientation) else UPRIGHT
