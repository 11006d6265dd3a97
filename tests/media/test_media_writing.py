"""Written clips and pictures, checked with decoders other than our reader."""

import av
import numpy as np
import pytest
from media_samples import assert_quadrants, numbered, numbers, quadrants
from PIL import Image

from framegate.core.errors import UsageError
from framegate.core.media import write_clip, write_picture
from framegate.core.media.yuv import Yuv420Canvas


def decode(path):
    with av.open(str(path)) as container:
        return list(container.decode(video=0))


@pytest.mark.parametrize(("colour", "tag"), [("bt601", 6), ("bt709", 1)])
@pytest.mark.parametrize("name", ["a.mp4", "a.mov", "a.mkv"])
def test_colours_are_tagged_and_true(tmp_path, name, colour, tag):
    write_clip(tmp_path / name, [quadrants()], colour=colour, crf=10)
    (frame,) = decode(tmp_path / name)
    assert (frame.format.name, frame.colorspace, frame.color_range) == ("yuv420p", tag, 1)
    assert_quadrants(frame.to_ndarray(format="rgb24"))


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv"])
def test_the_same_frames_give_the_same_bytes(tmp_path, name):
    for folder in ("one", "two"):
        write_clip(tmp_path / folder / name, iter(numbered(20)))
    assert (tmp_path / "one" / name).read_bytes() == (tmp_path / "two" / name).read_bytes()
    assert numbers(tmp_path / "one" / name) == list(range(20))


def test_a_width_that_is_not_whole_blocks_is_reproducible_too(tmp_path):
    frames, results = [np.roll(quadrants(66, 50), 3 * step, axis=1) for step in range(20)], set()
    for _ in range(8):
        write_clip(tmp_path / "a.mp4", frames)
        results.add((tmp_path / "a.mp4").read_bytes())
    assert len(results) == 1


def test_an_odd_size_grows_by_one(tmp_path):
    write_clip(tmp_path / "a.mp4", [quadrants(65, 49)[:, ::-1]])
    rgb = decode(tmp_path / "a.mp4")[0].to_ndarray(format="rgb24")
    assert rgb.shape == (50, 66, 3)
    assert_quadrants(rgb, quadrants()[:, ::-1])


@pytest.mark.parametrize(
    ("timing", "times"),
    [
        ({"fps": 10}, [0, 0.1, 0.2, 0.3]),
        ({"fps": 12.5}, [0, 0.08, 0.16, 0.24]),
        ({"timestamps": [0, 0.01, 0.5, 3]}, [0, 0.01, 0.5, 3]),
    ],
)
def test_frame_times(tmp_path, timing, times):
    write_clip(tmp_path / "a.mp4", numbered(4), **timing)
    assert [frame.time for frame in decode(tmp_path / "a.mp4")] == pytest.approx(times)


def test_converting_only_changed_rows_equals_converting_all():
    random, rgb, canvas = np.random.default_rng(0), quadrants(66, 50), Yuv420Canvas(50, 66, 1)
    for step in range(40):
        if step % 5:
            rgb[random.integers(50), random.integers(66)] = random.integers(0, 256, 3)
        np.testing.assert_array_equal(canvas.draw(rgb), Yuv420Canvas(50, 66, 1).draw(rgb))


@pytest.mark.parametrize(
    ("frames", "options"),
    [
        ([], {}),
        ([quadrants() / 255], {}),
        ([quadrants(), quadrants(32, 32)], {}),
        (numbered(2), {"fps": 0}),
        (numbered(2), {"timestamps": [0]}),
        (numbered(2), {"timestamps": [1, 1]}),
    ],
)
def test_a_wrong_call_leaves_no_file(tmp_path, frames, options):
    with pytest.raises(UsageError):
        write_clip(tmp_path / "a.mp4", frames, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("name", "kind"), [("a.png", "PNG"), ("a.JPG", "JPEG"), ("a.webp", "WEBP")]
)
def test_pictures(tmp_path, name, kind):
    write_picture(tmp_path / name, quadrants())
    with Image.open(tmp_path / name) as image:
        assert image.format == kind
        assert_quadrants(np.asarray(image), tolerance=2 if kind == "JPEG" else 0)
