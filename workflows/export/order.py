"""What the user asks of an export."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Final, Literal

from ...core.model import USUAL_FRAMES

FORMAT_NAMES: Final = ("chat", "curriculum", "rl")
"""Those of `formats.FORMATS`, which is too slow to import for a line of help."""
Reserved = Literal["standard", "published"]
"""Benchmarks that are known without being named."""

REPLAY: Final = 0.2
"""Ours: the account of SpaceCast-Bench's curriculum gives no share."""


@dataclass(frozen=True, kw_only=True)
class ExportOrder:
    items: tuple[Path | str, ...]
    format: str
    out: Path
    version: str
    """framegate's, for the manifest."""
    benchmarks: tuple[Path | str, ...] = ()
    no_benchmark: bool = False
    allowed: tuple[Reserved, ...] = ()
    drop_overlap: bool = False
    validation: float = 0
    """The share of the scenes."""
    replay: float = REPLAY
    """The share of a curriculum's second stage that is from its first."""
    frames: int = USUAL_FRAMES
    seed: int = 0
