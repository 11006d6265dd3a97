"""A decoder's frame as a `Frame`, without a copy where the pixel format allows."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import numpy as np
from av import VideoFrame
from av.video.plane import VideoPlane
from av.video.reformatter import VideoReformatter
from numpy.typing import NDArray

from .colour import FULL_RANGE, LIMITED_RANGE, as_rgb, over_white, read_only, to_8_bit, yuv_to_rgb
from .frame import Frame, Pixels

Converter = Callable[[VideoFrame, int], Frame]

_PLANAR_YUV = re.compile(r"yuv(?P<kind>[aj]?)4\d\dp(?:(?P<bits>\d+)le)?")
_GREY = re.compile(r"gray(?:(?P<bits>\d+)le)?")
_BYTE = np.dtype(np.uint8)
_WORD = np.dtype("<u2")


def converter_for(sample: VideoFrame) -> Converter:
    """A converter for frames with this one's size, pixel format and colour tags."""
    if match := _PLANAR_YUV.fullmatch(sample.format.name):
        full_range = match["kind"] == "j" or sample.color_range == FULL_RANGE
        to_rgb = yuv_to_rgb(sample.colorspace, full_range)
        if match["bits"] or match["kind"] == "a":
            return _copying_yuv(to_rgb, int(match["bits"] or 8), full_range)
        return _viewing_yuv(sample, to_rgb)
    if match := _GREY.fullmatch(sample.format.name):
        return _grey(int(match["bits"] or 8), full_range=sample.color_range != LIMITED_RANGE)
    return _through_rgba()


def _viewing_yuv(sample: VideoFrame, to_rgb: NDArray[np.float64]) -> Converter:
    luma, chroma, _ = ((plane.height, plane.width) for plane in sample.planes)
    array, view = np.ndarray, memoryview

    def convert(decoded: VideoFrame, index: int) -> Frame:
        # Nearly every frame comes this way, so `_view` is written out to save its calls.
        y, u, v = decoded.planes
        planes: tuple[Pixels, ...] = (
            array(luma, _BYTE, view(y).toreadonly(), 0, (y.line_size, 1)),
            array(chroma, _BYTE, view(u).toreadonly(), 0, (u.line_size, 1)),
            array(chroma, _BYTE, view(v).toreadonly(), 0, (v.line_size, 1)),
        )
        return Frame(index, planes, to_rgb)

    return convert


def _copying_yuv(to_rgb: NDArray[np.float64], bits: int, full_range: bool) -> Converter:
    def convert(decoded: VideoFrame, index: int) -> Frame:
        planes = decoded.planes
        frame = Frame(index, tuple(_narrow(p, bits, full_range) for p in planes[:3]), to_rgb)
        if len(planes) == 3:
            return frame
        alpha = _narrow(planes[3], bits, full_range=True)
        return Frame.from_rgb(read_only(over_white(frame.rgb(), alpha)), index)

    return convert


def _grey(bits: int, *, full_range: bool) -> Converter:
    to_rgb = yuv_to_rgb(0, full_range)

    def convert(decoded: VideoFrame, index: int) -> Frame:
        luma = _narrow(decoded.planes[0], bits, full_range)
        neutral = read_only(np.full(luma.shape, 128, np.uint8))
        return Frame(index, (luma, neutral, neutral), to_rgb)

    return convert


def _through_rgba() -> Converter:
    reformatter = VideoReformatter()

    def convert(decoded: VideoFrame, index: int) -> Frame:
        rgba = reformatter.reformat(decoded, format="rgba", threads=1).to_ndarray()
        return Frame.from_rgb(read_only(as_rgb(np.asarray(rgba, np.uint8))), index)

    return convert


def _narrow(plane: VideoPlane, bits: int, full_range: bool) -> Pixels:
    if bits == 8:
        return _view(plane, _BYTE)
    # Limited-range levels double with each bit; full range stretches to the largest code.
    white = 2**bits - 1 if full_range else 255 << (bits - 8)
    return read_only(to_8_bit(_view(plane, _WORD), white))


def _view(plane: VideoPlane, dtype: np.dtype[Any]) -> NDArray[Any]:
    buffer = memoryview(plane).toreadonly()
    strides = (plane.line_size, dtype.itemsize)
    return np.ndarray((plane.height, plane.width), dtype, buffer, 0, strides)
