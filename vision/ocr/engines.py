"""The engines by name. Each is loaded once, and none stands in for one that is missing."""

from __future__ import annotations

from functools import cache

from ...core.errors import UsageError
from .interface import DigitReader, TextEngine


def text_engine(name: str) -> TextEngine:
    """Raises MissingEngineError, with how to get it, if the engine or its weights are absent."""
    if name == "ppocr":
        from .ppocr import load_ppocr

        return load_ppocr()
    if name == "paddleocr":
        from .paddle import load_paddleocr

        return load_paddleocr()
    raise UsageError(f"no OCR engine {name!r} reads lines of text; choose ppocr or paddleocr")


def digit_reader(name: str) -> DigitReader:
    if name == "embedded":
        return _embedded()
    from .line_digits import LineDigits

    return LineDigits(text_engine(name))


@cache
def _embedded() -> DigitReader:
    from .embedded import EmbeddedDigits

    return EmbeddedDigits()
