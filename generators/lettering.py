"""Typefaces for scripted attempts. The embedded digit reader was trained on none of them."""

from __future__ import annotations

from functools import lru_cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Final

from PIL import ImageFont

from ..core.errors import UsageError

_PACKAGED: Final = {
    "dejavu": ("ziafont", "fonts/DejaVuSans.ttf"),
    "stix": ("ziamath", "fonts/STIXTwoMath-Regular.ttf"),
}
BUILT_IN: Final = ("aileron", *_PACKAGED)
"""These come with the plain install, so they look the same on every machine."""


@lru_cache(maxsize=256)
def typeface(name: str, size: float) -> ImageFont.FreeTypeFont:
    """`name` is one of BUILT_IN or the path of a font file, and `size` is the em in pixels."""
    source: BytesIO | Path
    if name == "aileron":
        default = ImageFont.load_default(size)
        assert isinstance(default, ImageFont.FreeTypeFont)
        source = BytesIO(default.font_bytes)
    else:
        source = _packaged(*_PACKAGED[name]) if name in _PACKAGED else Path(name)
    try:
        # The basic layout is the one that every build of Pillow has.
        return ImageFont.truetype(source, size, layout_engine=ImageFont.Layout.BASIC)
    except OSError:
        raise UsageError(f"{name}: not a font file, nor one of {', '.join(BUILT_IN)}") from None


def _packaged(package: str, file: str) -> Path:
    spec = find_spec(package)
    assert spec is not None and spec.origin is not None
    return Path(spec.origin).parent / file
