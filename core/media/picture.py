"""Decoding PNG, JPEG and WebP, still or animated."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import ExifTags, Image, ImageFile, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from ..errors import UnreadableError
from . import limits
from .colour import as_rgb, to_8_bit
from .files import Format, describe
from .frame import Frame, Pixels
from .orientation import UPRIGHT, Orientation

# Called directly, since `Image.open` would apply a size limit and warnings of its own, and would
# present the preview or depth map inside a camera's JPEG as a second frame.
OPENERS: dict[Format, type[ImageFile.ImageFile]] = {
    "PNG": PngImagePlugin.PngImageFile,
    "JPEG": JpegImagePlugin.JpegImageFile,
    "WebP": WebPImagePlugin.WebPImageFile,
}

PILLOW_ERRORS = (OSError, SyntaxError, ValueError, EOFError, struct.error)
"""What Pillow raises for a damaged file."""


def read_picture_file(path: Path, file: BinaryIO, kind: Format) -> Iterator[Frame]:
    try:
        with OPENERS[kind](file) as image:
            limits.check_size(path, *image.size)
            for index, pixels in enumerate(image_frames(path, image)):
                yield Frame.from_rgb(pixels, index)
    except Image.DecompressionBombError as error:
        raise limits.too_many_pixels(path) from error
    except PILLOW_ERRORS as error:
        raise UnreadableError(path, f"damaged {kind} file: {describe(error)}") from error


def image_frames(source: object, image: Image.Image) -> Iterator[Pixels]:
    """Every frame of an image that may be animated."""
    count = getattr(image, "n_frames", 1)
    limits.check_count(source, count)
    # An APNG may start with a poster for viewers that cannot animate, which is not a frame.
    first = 1 if count > 1 and image.info.get("default_image") else 0
    for position in range(first, count):
        image.seek(position)
        yield image_pixels(image)


def image_pixels(image: Image.Image) -> Pixels:
    """The image's current frame as upright, read-only RGB."""
    if image.mode.startswith("I"):
        # Pillow's own conversion would clip 16-bit grey at 255.
        samples = np.asarray(image)
        pixels = to_8_bit(samples.astype(np.float32), 65535)
        if "transparency" in image.info:
            pixels[samples == image.info["transparency"]] = 255
    else:
        mode = "RGBA" if image.has_transparency_data else "RGB"
        pixels = np.asarray(image if image.mode == mode else image.convert(mode))
    return _orientation(image).apply(as_rgb(pixels))


def _orientation(image: Image.Image) -> Orientation:
    try:
        return Orientation.from_exif(image.getexif().get(ExifTags.Base.Orientation))
    except PILLOW_ERRORS:
        # Viewers show a picture with broken metadata as it is stored.
        return UPRIGHT
