"""Frames passed in memory."""

import itertools

import numpy as np
import pytest
from media_samples import numbered, numbers, refusal
from PIL import Image

from framegate.core.media import read_frames, read_picture

CLIP = numbered(6, 20, 16)
GREY = CLIP[..., 0]


class Tensor:
    def __array__(self, dtype=None, copy=None):
        return CLIP.transpose(0, 3, 1, 2)


def read_all(source):
    return np.stack([frame.rgb() for frame in read_frames(source)])


@pytest.mark.parametrize(
    "source",
    [
        CLIP,
        CLIP[None],
        CLIP.transpose(0, 3, 1, 2),
        CLIP.transpose(3, 0, 1, 2),
        np.asfortranarray(CLIP),
        CLIP.astype(np.uint16) * 257,
        (CLIP.astype(np.uint16) * 257).astype(">u2"),
        CLIP.astype(np.int64),
        CLIP / 255,
        (CLIP / 255).astype(np.float16),
        list(CLIP),
        [frame.transpose(2, 0, 1) for frame in CLIP],
        [Image.fromarray(frame) for frame in CLIP],
        np.concatenate([CLIP, np.full_like(CLIP[..., :1], 255)], axis=3),
        Tensor(),
    ],
    ids=lambda source: f"{getattr(source, 'dtype', type(source).__name__)}",
)
def test_every_spelling_of_one_clip(source):
    np.testing.assert_array_equal(read_all(source), CLIP)


@pytest.mark.parametrize("source", [CLIP[2], CLIP[2].transpose(2, 0, 1), Image.fromarray(CLIP[2])])
def test_one_picture(source):
    np.testing.assert_array_equal(read_all(source), CLIP[2:3])


def test_grey():
    shown = np.repeat(GREY[..., None], 3, axis=3)
    for clip in (GREY, GREY[..., None], GREY[:, None], list(GREY)):
        np.testing.assert_array_equal(read_all(clip), shown)
    for picture in (GREY[1], GREY[1:2], Image.fromarray(GREY[1].astype(np.int32))):
        np.testing.assert_array_equal(read_all(picture), shown[1:2])


def test_slight_overshoot_is_clipped():
    rgb = read_picture(np.tile([-0.1, 0.2, 1.1], (8, 8, 1))).rgb()
    assert (rgb == (0, 51, 255)).all()


def test_an_endless_iterable_is_read_lazily():
    assert read_picture(itertools.repeat(CLIP[0])).size == (20, 16)


def test_a_reused_buffer_does_not_change_frames_that_are_held():
    canvas = np.zeros((8, 8, 3), np.uint8)

    def render():
        for level in (1, 2):
            canvas[:] = level
            yield canvas

    assert [frame.rgb()[0, 0, 0] for frame in list(read_frames(render()))] == [1, 2]


def test_an_opened_animation_is_a_clip(tmp_path):
    first, *rest = (Image.new("RGB", (8, 8), (10 * n,) * 3) for n in range(3))
    first.save(tmp_path / "a.gif", save_all=True, append_images=rest)
    with Image.open(tmp_path / "a.gif") as image:
        assert numbers(image) == [0, 1, 2]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ([], "no frames"),
        (CLIP[:0], "no pixels"),
        ([CLIP[0, :0]], "no pixels"),
        (np.zeros(9), "shape (9,)"),
        (np.stack([CLIP, CLIP]), "neither one picture nor one clip"),
        (np.zeros((6, 7, 8, 9)), "not grey, RGB or RGBA"),
        (CLIP.astype(float), "scale them to 0 to 1"),
        (CLIP / 127.5 - 1, "scale them to 0 to 1"),
        (CLIP.astype(int) * 2, "not 0 to 255"),
        (np.full((8, 8), np.nan), "NaN"),
        (np.zeros((8, 8), complex), "dtype"),
        (None, "not NoneType"),
        (b"\x89PNG", "not bytes"),
        ([CLIP[0], "1.png"], "frame 1 is str"),
        (np.broadcast_to(np.uint8(0), (50_000, 50_000, 3)), "past the limit"),
        (np.broadcast_to(np.uint8(0), (10**6, 8, 8, 3)), "past the limit"),
    ],
)
def test_refusals(source, cause):
    assert cause in refusal(source)
