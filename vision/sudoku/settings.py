"""Every threshold of the Sudoku reader, with its unit and its reason."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class GridSettings:
    noise: int = 16
    """Levels of 255. A codec's ringing stays under this once a frame is reduced."""
    stir: float = 0.2
    """Of a cell's contrast. A cell is read again when any pixel has changed by more."""
    digit_pixels: int = 22
    """The height at which a digit is followed. A 3 and an 8 still differ by several pixels."""
    sure: float = 0.9
    """The reader's probability from which it is believed."""
    certain: float = 0.98
    """From this probability its word alone keeps a clue. Half a 7 still reads as a likely 7."""
    faded: float = 0.12
    """Of a clue's first contrast. A ghost as faint as this has been erased."""

    rim: float = 0.16
    """Of a cell. Grid lines and selection borders lie this near its edge."""
    deepest_shadow: float = 0.55
    """Of the paper's brightness. Anything darker may be a thing."""
    halo: float = 0.05
    """Of a cell. A cursor's pale outline, or a moving thing's blur, hides ink this far from it."""
    lost_ink: float = 0.2
    """Of a digit's ink. With more gone where bare paper shows, it was changed."""
    missed_ink: float = 0.04
    new_ink: float = 0.15
    """Of a digit's ink. With so much gone and so much new beside a pen, it is in doubt."""
    alike: float = 0.05
    """Of a digit's ink. With less added and lost together, it is the same print."""
    same_shape: float = 0.95
    """Correlation with its print. In one font an 8 and a 9 come to about 0.9."""
    unlike: float = 0.3
    """Of a digit's ink. With more added and lost together, it is plainly not that digit."""
    mostly_shown: float = 0.8
    """Of a digit's ink. With this much in sight and unchanged, a cover hides nothing that tells."""
    most_strokes: int = 7
    """Separate pieces of ink in a cell. More are writing, since a thing is all of a piece."""
    travel: float = 3.0
    """Cells. A pointer that lands on a clue was within this distance a frame before."""

    lines_held: float = 0.55
    """Of the inner lines in view. With fewer where they were, the grid is looked for afresh."""
    by_chance: float = 0.3
    """Of the inner lines. Any picture shows this many stretches of line where they would be."""
    remnant: float = 0.15
    """Of the clues. With fewer in sight, and no more lines than by chance, the puzzle is gone."""
    steady: float = 0.008
    """Cells. The camera has not moved while every corner stays this close."""

    settled: int = 3
    """Frames that an entry must stand to count as written. Half a digit can look like another."""
