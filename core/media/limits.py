"""How large an input may be. Past these, a file is a mistake that would exhaust the machine."""

from __future__ import annotations

from ..errors import UnreadableError

MAX_PIXELS = 8192 * 8192
"""Per frame: twice 8K, eight times 4K."""
MAX_FRAMES = 250_000
"""Over an hour at 60 frames a second."""
MAX_TEXT_BYTES = 4 * 2**20
"""About a million tokens."""


def check_size(source: object, width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise too_many_pixels(source, f"{width}x{height}")


def too_many_pixels(source: object, size: str = "the picture") -> UnreadableError:
    return UnreadableError(source, f"{size} is past the limit of {MAX_PIXELS:,} pixels a frame")


def check_count(source: object, frames: int) -> None:
    if frames > MAX_FRAMES:
        raise UnreadableError(source, f"past the limit of {MAX_FRAMES:,} frames")
