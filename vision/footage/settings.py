"""Every threshold that decides a frozen clip or a cut, with its unit and its reason."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class FootageSettings:
    """Levels are of 255. Either finding fails a clip unasked, so both err towards no finding."""

    stir: int = 12
    """Levels by which a thumbnail's pixel must change to have moved. Codec noise stays under 8."""
    stirred_pixels: int = 4
    """So many of them are a thing that moves: a drop 2% of the picture wide."""
    block_slack: float = 7.0
    block_share: float = 0.45
    """A block is found again if it differs by no more levels than the first, or this share of its
    own contrast."""
    cut: float = 0.6
    """Share of the picture's detail that a cut loses from one frame to the next."""
    peak: float = 1.3
    """A cut changes the picture this many times as much as the steps beside it."""
    calm: float = 0.7
    """The steps on both sides of a cut lose at most this share of what it does. A splash or a whip
    pan loses much for several frames."""
    jolt: float = 3.5
    least_jolt: float = 1.5
    """A step this many times its neighbours, and of this many levels, is worth a closer look."""
