"""Small clips and pictures for the media tests, encoded without the writer under test."""

from fractions import Fraction

import av
import numpy as np
import pytest

from framegate.core.errors import UnreadableError
from framegate.core.media import read_frames

COLOURS = [(255, 0, 0), (0, 200, 0), (0, 116, 217), (240, 220, 30)]
MATRICES = {"itu601": 6, "itu709": 1, "bt2020": 9}


def quadrants(width=64, height=48):
    """Four colours, so that every turn, mirror and colour matrix looks different."""
    rgb = np.empty((height, width, 3), np.uint8)
    y, x = height // 2, width // 2
    rgb[:y, :x], rgb[:y, x:], rgb[y:, :x], rgb[y:, x:] = COLOURS
    return rgb


def assert_quadrants(rgb, expected=None, tolerance=4):
    def centres(picture):
        height, width = picture.shape[:2]
        return picture[height // 4 :: height // 2, width // 4 :: width // 2].astype(int)

    expected = quadrants() if expected is None else expected
    np.testing.assert_allclose(centres(rgb), centres(expected), atol=tolerance)


def numbered(count, width=64, height=48):
    """Frames whose top half spells their number in grey, above seeded noise."""
    frames = np.random.default_rng(0).integers(0, 256, (count, height, width, 3), np.uint8)
    frames[:, : height // 2] = 10 * np.arange(count)[:, None, None, None]
    return frames


def numbers(source):
    return [round(frame.rgb()[:8].mean() / 10) for frame in read_frames(source)]


def refusal(source):
    """The cause for which a source is unreadable, checked to be one line."""
    with pytest.raises(UnreadableError) as caught:
        list(read_frames(source))
    assert "\n" not in str(caught.value)
    return caught.value.cause


def encode(
    path,
    frames,
    *,
    codec="libx264",
    pixels="yuv420p",
    matrix=None,
    full_range=False,
    muxer_options=None,
    options=None,
    prepare=None,
):
    with av.open(str(path), "w", container_options=muxer_options or {}) as container:
        stream = container.add_stream(codec, 24, options or {})
        stream.height, stream.width = frames[0].shape[:2]
        stream.pix_fmt, stream.thread_count = pixels, 1
        if matrix:
            stream.codec_context.colorspace = MATRICES[matrix]
            stream.codec_context.color_range = 2 if full_range else 1
        if prepare:
            prepare(stream)
        for index, array in enumerate(frames):
            frame = av.VideoFrame.from_ndarray(array, "rgba" if array.shape[2] == 4 else "rgb24")
            if pixels.startswith(("yuv", "gray")):
                frame = frame.reformat(
                    format=pixels,
                    dst_colorspace=matrix or "itu601",
                    dst_color_range=2 if full_range else 1,
                )
            frame.pts, frame.time_base = index, Fraction(1, 24)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())
    return path


def packet_spans(path):
    with av.open(str(path)) as container:
        return [(packet.pos, packet.size) for packet in container.demux(video=0) if packet.size]
