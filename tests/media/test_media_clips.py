"""Clips read as a player shows them, whatever their container, codec and tags."""

import gc
import weakref
from fractions import Fraction

import av
import numpy as np
import pytest
from media_samples import assert_quadrants, encode, numbered, numbers, quadrants, refusal
from PIL import Image

from framegate.core.media import read_frames, read_picture, write_clip

QUIET_X265 = {"x265-params": "log-level=none:pools=none"}


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("a.mp4", {}),
        ("a.mp4", {"muxer_options": {"movflags": "faststart"}}),
        ("a.mp4", {"muxer_options": {"movflags": "frag_keyframe+empty_moov"}}),
        ("a.mp4", {"codec": "libx265", "options": QUIET_X265}),
        ("a.mp4", {"codec": "mpeg4"}),
        ("a.mov", {"codec": "prores_ks", "pixels": "yuv422p10le"}),
        ("a.mov", {"codec": "mjpeg", "pixels": "yuvj420p", "full_range": True}),
        ("a.mkv", {}),
        ("a.mkv", {"codec": "ffv1", "pixels": "bgr0"}),
        ("a.webm", {"codec": "libvpx"}),
        ("a.webm", {"codec": "libvpx-vp9"}),
        ("a.webm", {"codec": "libvpx", "muxer_options": {"live": "1"}}),
    ],
)
def test_every_frame_comes_once_in_order_whatever_the_name(tmp_path, name, settings):
    path = encode(tmp_path / name, numbered(9), **settings).rename(tmp_path / "misnamed.png")
    assert numbers(path) == list(range(9))
    assert [frame.index for frame in read_frames(str(path))] == list(range(9))


@pytest.mark.parametrize("full_range", [False, True])
@pytest.mark.parametrize("matrix", ["itu601", "itu709", "bt2020"])
@pytest.mark.parametrize("pixels", ["yuv420p", "yuv422p", "yuv444p", "yuv420p10le", "yuv444p10le"])
def test_one_grid_reads_the_same_under_every_colour_tag(tmp_path, pixels, matrix, full_range):
    tags = {"pixels": pixels, "matrix": matrix, "full_range": full_range}
    path = encode(tmp_path / "a.mp4", [quadrants()], options={"qp": "1"}, **tags)
    assert_quadrants(read_picture(path).rgb(), tolerance=3)


def test_an_untagged_clip_is_bt601_even_in_high_definition(tmp_path):
    assert_quadrants(read_picture(encode(tmp_path / "a.mp4", [quadrants(1280, 720)])).rgb())


@pytest.mark.parametrize("full_range", [False, True])
@pytest.mark.parametrize("pixels", ["gray", "gray10le"])
def test_grey_clip(tmp_path, pixels, full_range):
    path = tmp_path / "a.mkv"
    with av.open(str(path), "w") as container:
        stream = container.add_stream("ffv1", 24, width=16, height=16, pix_fmt=pixels)
        stream.codec_context.color_range = 2 if full_range else 1
        level = 40 if full_range else 50
        samples = np.full((16, 16), level, np.uint8)
        samples = samples if pixels == "gray" else samples.astype(np.uint16) * 4
        frame = av.VideoFrame.from_ndarray(samples, pixels)
        container.mux([*stream.encode(frame), *stream.encode()])
    assert (read_picture(path).rgb() == 40).all()


def test_odd_size(tmp_path):
    frame = read_picture(encode(tmp_path / "a.webm", [quadrants(65, 49)], codec="libvpx-vp9"))
    assert frame.size == (65, 49)
    assert_quadrants(frame.rgb())


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("turns", range(4))
def test_display_matrix(tmp_path, turns, mirror):
    def tag(stream):
        stream.set_display_rotation(90 * turns, hflip=mirror)

    shown = np.rot90(quadrants(), turns)
    shown = shown[:, ::-1] if mirror else shown
    frames = list(read_frames(encode(tmp_path / "a.mov", [quadrants()] * 2, prepare=tag)))
    assert frames[-1].rgb().shape == shown.shape
    assert_quadrants(frames[-1].rgb(), shown)


@pytest.mark.parametrize(
    ("name", "codec", "pixels"),
    [
        ("a.webm", "libvpx-vp9", "yuva420p"),
        ("a.mov", "prores_ks", "yuva444p10le"),
        ("a.mov", "qtrle", "argb"),
    ],
)
def test_alpha_is_shown_over_white(tmp_path, name, codec, pixels):
    rgba = np.dstack([quadrants(), np.full((48, 64), 255, np.uint8)])
    rgba[:24, :32] = 0
    shown = quadrants()
    shown[:24, :32] = 255
    frames = list(read_frames(encode(tmp_path / name, [rgba] * 3, codec=codec, pixels=pixels)))
    assert len(frames) == 3
    assert_quadrants(frames[-1].rgb(), shown)


def test_variable_frame_rate_keeps_the_number_of_one_bad_frame(tmp_path):
    frames = [np.zeros((48, 64, 3), np.uint8)] * 20
    frames[13] = np.full((48, 64, 3), 200, np.uint8)
    gaps = np.random.default_rng(1).choice([0.001, 0.04, 2.0], 20)
    write_clip(tmp_path / "a.mp4", frames, timestamps=np.cumsum(gaps))
    assert numbers(tmp_path / "a.mp4") == [0] * 13 + [20] + [0] * 6


def test_the_headers_frame_count_is_not_believed(tmp_path):
    flags = {"movflags": "frag_keyframe"}
    path = encode(tmp_path / "a.mp4", numbered(12), options={"g": "4"}, muxer_options=flags)
    with av.open(str(path)) as container:
        assert 0 < container.streams.video[0].frames < 12
    assert numbers(path) == list(range(12))


def test_a_one_frame_clip_is_a_picture(tmp_path):
    (frame,) = read_frames(encode(tmp_path / "a.mp4", [quadrants()]))
    assert_quadrants(frame.rgb())


def test_later_frames_take_the_first_frames_size_and_colour_tags(tmp_path):
    parts = [
        encode(tmp_path / "1.h264", [quadrants()] * 2, matrix="itu601"),
        encode(tmp_path / "2.h264", [quadrants(128, 64)] * 2, matrix="itu601"),
        encode(tmp_path / "3.h264", [quadrants()] * 2, matrix="itu709", pixels="yuv444p"),
    ]
    (tmp_path / "all.h264").write_bytes(b"".join(part.read_bytes() for part in parts))
    with av.open(str(tmp_path / "all.h264")) as raw, av.open(str(tmp_path / "a.mp4"), "w") as out:
        stream = out.add_stream_from_template(raw.streams.video[0])
        for index, packet in enumerate(p for p in raw.demux() if p.size):
            packet.stream, packet.time_base = stream, Fraction(1, 24)
            packet.pts = packet.dts = index
            packet.duration = 1
            out.mux(packet)
    frames = list(read_frames(tmp_path / "a.mp4"))
    assert len(frames) == 6
    for frame in frames:
        assert [plane.shape for plane in frame.planes] == [(48, 64), (24, 32), (24, 32)]
        assert frame.to_rgb is frames[0].to_rgb
        assert_quadrants(frame.rgb(), tolerance=6)


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.png"])
def test_animated_pictures(tmp_path, name):
    first, *rest = (Image.new("RGB", (32, 24), (10 * n,) * 3) for n in range(5))
    durations = [20, 500, 0, 40, 40]
    first.save(
        tmp_path / name, save_all=True, append_images=rest, duration=durations, lossless=True
    )
    assert numbers(tmp_path / name) == list(range(5))


def test_an_apng_poster_is_not_a_frame(tmp_path):
    poster, *rest = (Image.new("RGB", (32, 24), (10 * n,) * 3) for n in (9, 0, 1))
    poster.save(tmp_path / "a.png", save_all=True, append_images=rest, default_image=True)
    assert numbers(tmp_path / "a.png") == [0, 1]


def write_streams(path, *, cover, video):
    with av.open(str(path), "w") as container:
        work = []
        if cover:
            stream = container.add_stream("mjpeg", 1, width=64, height=48, pix_fmt="yuvj420p")
            stream.disposition = av.stream.Disposition.attached_pic
            work.append((stream, [av.VideoFrame.from_ndarray(quadrants())]))
        silence = av.AudioFrame.from_ndarray(np.zeros((1, 4096), np.float32), "fltp", "mono")
        silence.sample_rate = 8000
        work.append((container.add_stream("aac", 8000, layout="mono"), [silence]))
        if video:
            stream = container.add_stream("libx264", 24, width=64, height=48)
            work.append((stream, map(av.VideoFrame.from_ndarray, numbered(4))))
        for stream, frames in work:
            for frame in [*frames, None]:
                container.mux(stream.encode(frame))
    return path


def test_cover_art_and_audio_are_passed_over(tmp_path):
    assert numbers(write_streams(tmp_path / "a.mp4", cover=True, video=True)) == [0, 1, 2, 3]


@pytest.mark.parametrize("cover", [False, True])
def test_audio_alone_is_unreadable(tmp_path, cover):
    assert "audio but no video" in refusal(
        write_streams(tmp_path / "a.mp4", cover=cover, video=False)
    )


def test_planes_are_read_only_views_that_outlive_the_reader(tmp_path):
    path = encode(tmp_path / "a.mp4", numbered(9))
    frames = list(read_frames(path))
    for held, fresh in zip(frames, read_frames(path), strict=True):
        assert held.to_rgb is fresh.to_rgb
        for plane, again in zip(held.planes, fresh.planes, strict=True):
            assert not plane.flags.writeable and not plane.flags.owndata
            np.testing.assert_array_equal(plane, again)


def test_frames_are_freed_without_the_cycle_collector(tmp_path):
    def live_frames():
        return sum(type(thing) is av.VideoFrame for thing in gc.get_objects())

    path = encode(tmp_path / "a.mp4", numbered(20))
    gc.collect()
    gc.disable()
    try:
        before = live_frames()
        planes = [weakref.ref(frame.planes[0]) for frame in read_frames(path)]
        assert live_frames() == before
        assert not any(plane() is not None for plane in planes)
    finally:
        gc.enable()
