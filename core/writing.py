"""What was written on a board or in a text answer: the symbols that the math rules judge."""

from __future__ import annotations

from dataclasses import dataclass

from .maze import Box


@dataclass(frozen=True, slots=True)
class WrittenLine:
    """One line that the model added. The problem's own print is not among them."""

    text: str
    r"""Plain text, with a stacked fraction as `\frac{a}{b}`, an exponent as `^{n}`, a subscript as
    `_{n}`, and a boxed or circled part as `\boxed{...}`."""
    confidences: tuple[float, ...] = ()
    """From 0 to 1, for each character of `text`. Empty for typed text, which is certain."""
    frame: int | None = None
    """The first frame that shows the line as it was read."""
    last_frame: int | None = None
    """The last frame that shows it, if it was gone before the end."""
    box: Box | None = None
    """In the pixels of `frame`."""
    withdrawn: bool = False
    """Struck out, or replaced by other writing in its place. A fade-out withdraws nothing."""


@dataclass(frozen=True, slots=True)
class Writing:
    lines: tuple[WrittenLine, ...]
    """In the order stated: by time, and in reading order among those that came together."""
    given: tuple[str, ...] = ()
    """The lines that stand in the puzzle picture."""
    unreadable: int = 0
    """Added lines of ink from which no text could be read."""
