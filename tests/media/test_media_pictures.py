"""Pictures in every colour mode, and folders of them."""

import numpy as np
import pytest
from media_samples import assert_quadrants, encode, numbered, numbers, quadrants, refusal
from PIL import Image, ImageOps

from framegate.core.errors import UnreadableError
from framegate.core.media import read_frames, read_picture, write_picture


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        ("PNG", "RGB"),
        ("PNG", "P"),
        ("GIF", "P"),
        ("JPEG", "RGB"),
        ("JPEG", "CMYK"),
        ("WEBP", "RGB"),
    ],
)
def test_colour_pictures_by_content(tmp_path, kind, mode):
    image = Image.fromarray(quadrants(65, 49)).convert(mode, palette=Image.Palette.ADAPTIVE)
    image.save(tmp_path / "misnamed.mp4", kind, quality=98)
    (frame,) = read_frames(tmp_path / "misnamed.mp4")
    assert frame.size == (65, 49) and not frame.planes[0].flags.writeable
    assert_quadrants(frame.rgb())


@pytest.mark.parametrize(
    ("mode", "stored", "saving", "shown"),
    [
        ("1", 1, {}, 255),
        ("L", 90, {}, 90),
        ("L", 90, {"transparency": 90}, 255),
        ("LA", (0, 51), {}, 204),
        ("I;16", 90 * 257, {}, 90),
        ("I;16", 300, {"transparency": 300}, 255),
        ("RGBA", (0, 0, 0, 0), {}, 255),
        ("RGBA", (55, 55, 55, 128), {}, 155),
        ("P", 0, {"transparency": 0}, 255),
    ],
)
def test_grey_and_transparent_pictures(tmp_path, mode, stored, saving, shown):
    Image.new(mode, (8, 6), stored).save(tmp_path / "a.png", **saving)
    np.testing.assert_array_equal(read_picture(tmp_path / "a.png").rgb(), np.full((6, 8, 3), shown))


def test_a_transparent_gif_is_white(tmp_path):
    Image.new("P", (8, 6), 0).save(tmp_path / "a.gif", transparency=0)
    assert (read_picture(tmp_path / "a.gif").rgb() == 255).all()


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
@pytest.mark.parametrize("tag", range(10))
def test_exif_orientation_agrees_with_pillow(tmp_path, name, tag):
    exif = Image.Exif()
    exif[0x0112] = tag
    Image.fromarray(quadrants()).save(tmp_path / name, exif=exif)
    with Image.open(tmp_path / name) as image:
        shown = np.asarray(ImageOps.exif_transpose(image))
    np.testing.assert_array_equal(read_picture(tmp_path / name).rgb(), shown)


def test_a_cameras_second_picture_is_not_a_frame(tmp_path):
    preview = Image.new("RGB", (16, 12))
    Image.fromarray(quadrants()).save(tmp_path / "a", "MPO", save_all=True, append_images=[preview])
    assert len(list(read_frames(tmp_path / "a"))) == 1


def fill(folder, names):
    for name, frame in zip(names, numbered(len(names)), strict=True):
        write_picture(folder / name, frame)
    return folder


def test_a_folder_is_read_in_natural_order_without_its_side_files(tmp_path):
    fill(tmp_path, ["f.png", "f1.png", "F2.JPG", "f03.webp", "f9", "f10.png", "f100.png"])
    for name in [".DS_Store", "._f1.png", "Thumbs.db", "prompt.txt", "f1.json"]:
        (tmp_path / name).write_bytes(b"\0\5\x16\7 side file")
    (tmp_path / "empty.log").touch()
    fill(tmp_path / "masks", ["f1.png"])
    encode(tmp_path / "preview.mp4", numbered(2))
    assert numbers(tmp_path) == list(range(7))
    assert [frame.index for frame in read_frames(tmp_path)] == list(range(7))


@pytest.mark.parametrize("content", [b"", b"<html>503</html>", b"\x89PNG\r\n\x1a\n\0\0"])
@pytest.mark.parametrize("suffix", [".png", ""])
def test_a_broken_frame_is_named_and_never_skipped(tmp_path, suffix, content):
    fill(tmp_path, [f"{n}{suffix}" for n in range(3)])
    (tmp_path / f"1{suffix}").write_bytes(content)
    with pytest.raises(UnreadableError) as caught:
        list(read_frames(tmp_path))
    assert caught.value.source == str(tmp_path / f"1{suffix}")


def test_a_frame_in_another_format_is_not_skipped(tmp_path):
    Image.new("RGB", (8, 8)).save(fill(tmp_path, ["0.png", "2.png"]) / "1.bmp")
    assert "not a clip or picture" in refusal(tmp_path)


def test_frames_of_a_folder_take_the_first_ones_size(tmp_path):
    write_picture(tmp_path / "0.png", quadrants())
    write_picture(tmp_path / "1.png", quadrants(100, 30))
    _, second = read_frames(tmp_path)
    assert second.size == (64, 48)
    assert_quadrants(second.rgb())


def test_folders_that_are_not_frames(tmp_path):
    assert "no pictures" in refusal(tmp_path)
    fill(tmp_path, ["input.png"])
    encode(tmp_path / "output.mp4", numbered(2))
    assert "output.mp4" in refusal(tmp_path)
    first, second = map(Image.fromarray, numbered(2))
    first.save(tmp_path / "output.gif", save_all=True, append_images=[second])
    assert "not a single picture" in refusal(tmp_path)
