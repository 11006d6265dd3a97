"""Plates: pictures and maps as base64 text, for a record to carry."""

from __future__ import annotations

import base64
import binascii
import io
from typing import Any, Final

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .errors import UsageError

_JPEG_QUALITY: Final = 90
_MAX_PIXELS: Final = 1 << 24
_STEPS_PER_METRE: Final = 100
_LOWEST: Final = -20.0
"""Metres. A plate of lengths holds centimetres above this, in 16 bits."""


def pack_picture(rgb: NDArray[np.uint8], *, quality: int = _JPEG_QUALITY) -> str:
    """Lossy, so unpack it again before drawing on it."""
    return _packed(rgb, "JPEG", quality=quality, subsampling=0, optimize=True)


def pack_labels(labels: NDArray[np.uint8]) -> str:
    return _packed(labels, "PNG")


def pack_metres(metres: NDArray[np.floating[Any]]) -> str:
    """To the centimetre. Infinities become the least and the greatest length that it can hold."""
    steps = np.clip(np.rint((metres - _LOWEST) * _STEPS_PER_METRE), 0, np.iinfo(np.uint16).max)
    return _packed(steps.astype(np.uint16), "PNG")


def unpack(plate: str) -> NDArray[np.uint8]:
    """A picture as RGB, or labels."""
    return _unpacked(plate).astype(np.uint8, copy=False)


def unpack_metres(plate: str) -> NDArray[np.float32]:
    return _unpacked(plate).astype(np.float32) / np.float32(_STEPS_PER_METRE) + np.float32(_LOWEST)


def unpack_view(picture: str, metres: str) -> tuple[NDArray[np.uint8], NDArray[np.float32]]:
    """A picture, and a length for each of its pixels."""
    rgb, lengths = unpack(picture), unpack_metres(metres)
    if rgb.shape != (*lengths.shape, 3):
        raise UsageError("a picture inside the item has the wrong size; generate the item again")
    return rgb, lengths


def _packed(values: NDArray[Any], kind: str, **options: Any) -> str:
    content = io.BytesIO()
    Image.fromarray(values).save(content, kind, **options)
    return base64.b64encode(content.getvalue()).decode()


def _unpacked(plate: str) -> NDArray[Any]:
    try:
        content = io.BytesIO(base64.b64decode(plate, validate=True))
        with Image.open(content, formats=("JPEG", "PNG")) as image:
            if image.width * image.height > _MAX_PIXELS:
                raise UsageError("a picture inside the item is too large to be one of ours")
            return np.array(image)
    except (binascii.Error, OSError, SyntaxError, ValueError, Image.DecompressionBombError):
        raise UsageError("a picture inside the item is damaged; generate the item again") from None
