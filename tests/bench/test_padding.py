"""The input keeps all of its content and its proportions, whatever shape a model takes."""

import io
from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import settings as hypothesis_settings
from hypothesis import strategies as st
from PIL import Image

import framegate
from framegate.models.padding import pad, padded_size
from framegate.tasks.table import find_task

WIDE, TALL, SQUARE = (1280, 720), (720, 1280), (1024, 1024)
PAPER, INK = (250, 240, 200), (0, 0, 90)


def encoded(pixels, kind="PNG"):
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, kind, compress_level=1)
    return file.getvalue()


def decoded(picture):
    with Image.open(io.BytesIO(picture), formats=["PNG"]) as image:
        return np.asarray(image)


def sheet(width, height, margin=10):
    pixels = np.full((height, width, 3), PAPER, np.uint8)
    pixels[margin:-margin, margin:-margin] = INK
    return pixels


@pytest.mark.parametrize(
    ("size", "sizes", "chosen"),
    [
        ((900, 500), [TALL, SQUARE, WIDE], WIDE),
        ((500, 900), [WIDE, SQUARE, TALL], TALL),
        ((600, 500), [WIDE, TALL, SQUARE], SQUARE),
        ((500, 500), [WIDE, TALL], WIDE),
        ((500, 500), [TALL, WIDE], TALL),
        ((960, 540), [(1920, 1080), (640, 360), WIDE], WIDE),
        ((3840, 2160), [WIDE, (1920, 1080)], (1920, 1080)),
        ((333, 77), [], (333, 77)),
    ],
)
def test_the_nearest_shape_is_chosen(size, sizes, chosen):
    assert padded_size(size, sizes) == chosen


@pytest.mark.parametrize("sizes", [[], [(50, 90), (90, 50)]])
def test_a_picture_that_fits_keeps_its_bytes(sizes):
    picture = encoded(sheet(90, 50))
    assert pad(picture, sizes) == (picture, (90, 50))


sides = st.tuples(st.integers(80, 240), st.integers(80, 240))


@hypothesis_settings(max_examples=60)
@given(sides, sides)
def test_nothing_is_cropped_or_stretched(size, target):
    picture, got = pad(encoded(sheet(*size)), [target])
    pixels = decoded(picture)
    assert got == target == pixels.shape[1::-1]
    scale = min(target[0] / size[0], target[1] / size[1])
    rows, columns = np.nonzero(pixels[..., 0] < 125)
    for inked, side, whole in zip((columns, rows), size, target, strict=True):
        assert np.ptp(inked) + 1 == pytest.approx((side - 20) * scale, abs=1.5)
        assert (inked.min() + inked.max() + 1) / 2 == pytest.approx(whole / 2, abs=1)
    assert pad(encoded(sheet(*size)), [target])[0] == picture


def test_padding_alone_changes_no_pixel_and_continues_the_margin():
    pixels = np.random.default_rng(0).integers(0, 256, (60, 60, 3), np.uint8)
    pixels[0] = pixels[-1] = PAPER
    padded = decoded(pad(encoded(pixels), [(100, 60)])[0])
    assert (padded[:, 20:80] == pixels).all()
    assert (padded[:, :20] == PAPER).all() and (padded[:, 80:] == PAPER).all()


def test_other_pictures_become_opaque_pngs():
    assert decoded(pad(encoded(sheet(90, 50), "JPEG"), [])[0]).shape == (50, 90, 3)
    clear = np.zeros((50, 50, 4), np.uint8)
    assert (decoded(pad(encoded(clear), [(90, 50)])[0]) == 255).all()


@pytest.mark.parametrize("content", [b"", b"no picture", encoded(sheet(90, 50))[:80]])
def test_a_damaged_picture_is_unreadable(content):
    with pytest.raises(framegate.UnreadableError):
        pad(content, [SQUARE])


@pytest.mark.sampled(4)
@pytest.mark.parametrize("size", [SQUARE, (832, 480), TALL])
@pytest.mark.parametrize("task", ["maze", "sudoku", "arc", "math"])
def test_a_padded_reference_picture_passes(task, size, request):
    if task == "math":
        request.getfixturevalue("ocr_models")
    item = next(framegate.generate(task, seed=1, level="medium"))
    solution = find_task(task).generator().solution_picture(item)
    padded = decoded(pad(encoded(solution), [size])[0])
    assert framegate.verify(padded, item=item).outcome == "pass"


@pytest.mark.thorough
def test_a_padded_reference_clip_passes():
    item = next(framegate.generate("maze", seed=1, size=4))
    frames = islice(find_task("maze").generator().solution_frames(item), 0, None, 6)
    padded = [decoded(pad(encoded(frame), [(480, 480)])[0]) for frame in frames]
    assert framegate.verify(np.stack(padded), item=item).outcome == "pass"
