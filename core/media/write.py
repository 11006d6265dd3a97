"""Writing clips and pictures. The same frames always give the same bytes."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from itertools import chain, count
from pathlib import Path
from typing import Literal

import av
import cv2
import numpy as np
from PIL import Image

from ..errors import UsageError
from .colour import BT601, BT709, LIMITED_RANGE
from .frame import Pixels
from .yuv import Yuv420Canvas

Colour = Literal["bt601", "bt709"]

_MATRIX_TAGS: dict[Colour, int] = {"bt601": BT601, "bt709": BT709}
_MUXERS = {".mov": "mov", ".mkv": "matroska"}
_TICKS_PER_SECOND = 90_000
_JPEG_QUALITY = 95
_ENCODER_OPTIONS = {
    "chroma_sample_location": "center",
    # Without this, x264's vector code gives other bytes from run to run at some widths.
    "x264-params": "cpu-independent=1",
}


def write_clip(
    path: str | os.PathLike[str],
    frames: Iterable[Pixels],
    *,
    fps: float | Fraction = 24,
    crf: float = 23,
    preset: str = "veryfast",
    timestamps: Iterable[float] | None = None,
    colour: Colour = "bt709",
) -> None:
    """Encode RGB frames as H.264 in 4:2:0, one at a time.

    `timestamps` gives each frame's time in seconds, for a variable frame rate. An odd width or
    height grows by one repeated row or column, as 4:2:0 H.264 has only even sizes.
    """
    if not fps > 0:
        raise UsageError(f"fps must be positive, not {fps}")
    pictures = iter(frames)
    first = next(pictures, None)
    if first is None:
        raise UsageError(f"{path}: a clip needs at least one frame")
    _check_rgb(first)
    rate = Fraction(fps).limit_denominator(1001)
    time_base = 1 / rate if timestamps is None else Fraction(1, _TICKS_PER_SECOND)
    ticks = count() if timestamps is None else _ticks(timestamps)
    muxer = _MUXERS.get(Path(path).suffix.lower(), "mp4")
    with (
        _replacing(Path(path)) as partial,
        partial.open("wb") as file,
        av.open(file, "w", format=muxer, container_options={"fflags": "+bitexact"}) as container,
    ):
        options = {"crf": str(crf), "preset": preset, **_ENCODER_OPTIONS}
        stream = container.add_stream("libx264", rate, options)
        encoder = stream.codec_context
        encoder.height, encoder.width = (side + side % 2 for side in first.shape[:2])
        encoder.pix_fmt, encoder.time_base, encoder.thread_count = "yuv420p", time_base, 1
        encoder.colorspace, encoder.color_range = _MATRIX_TAGS[colour], LIMITED_RANGE
        # Our frames are sRGB, which has the primaries of BT.709 whichever matrix carries them.
        encoder.color_primaries = encoder.color_trc = BT709
        canvas = Yuv420Canvas(encoder.height, encoder.width, _MATRIX_TAGS[colour])
        for rgb in chain([first], pictures):
            _check_rgb(rgb)
            if rgb.shape != first.shape:
                raise UsageError(f"frames differ in shape: {first.shape}, then {rgb.shape}")
            picture = av.VideoFrame.from_ndarray(canvas.draw(_even(rgb)), "yuv420p")
            picture.pts, picture.time_base = next(ticks), time_base
            container.mux(stream.encode(picture))
        container.mux(stream.encode())


def write_picture(path: str | os.PathLike[str], rgb: Pixels) -> None:
    """Write JPEG or lossless WebP if the name ends so, and otherwise PNG."""
    _check_rgb(rgb)
    image, suffix = Image.fromarray(rgb), Path(path).suffix.lower()
    with _replacing(Path(path)) as partial:
        if suffix in (".jpg", ".jpeg"):
            image.save(partial, "JPEG", quality=_JPEG_QUALITY, subsampling="4:4:4")
        elif suffix == ".webp":
            image.save(partial, "WEBP", lossless=True)
        else:
            image.save(partial, "PNG")


@contextmanager
def _replacing(path: Path) -> Iterator[Path]:
    """A hidden file that becomes `path` once whole, so an interruption leaves no half output."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.urandom(8).hex()}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _ticks(timestamps: Iterable[float]) -> Iterator[int]:
    previous = -1
    for seconds in timestamps:
        tick = round(seconds * _TICKS_PER_SECOND)
        if tick <= previous:
            raise UsageError(f"timestamps must rise from 0 or later, but one is {seconds}")
        yield tick
        previous = tick
    raise UsageError("there are fewer timestamps than frames")


def _check_rgb(rgb: Pixels) -> None:
    if rgb.dtype != np.uint8 or rgb.ndim != 3 or rgb.shape[2] != 3 or rgb.size == 0:
        raise UsageError(f"expected uint8 of shape (height, width, 3), not {rgb.dtype} {rgb.shape}")


def _even(rgb: Pixels) -> Pixels:
    height, width = rgb.shape[:2]
    if height % 2 or width % 2:
        rgb = np.asarray(cv2.copyMakeBorder(rgb, 0, height % 2, 0, width % 2, cv2.BORDER_REPLICATE))
    return np.ascontiguousarray(rgb)
