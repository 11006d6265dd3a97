"""Where a command's items and outputs are."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ...core.item import Item
from ..foreign import Foreign
from ..results import Row
from ..transfer import Parcel, Remote


@dataclass(frozen=True)
class Sources:
    item: Callable[[str], tuple[Item, Path] | None]
    """By id: the item and its folder. None for one that this command was not given."""
    output: Callable[[Row], Path | Remote | Parcel]
    inside: bool = False
    """The outputs are the run's own files already."""
    foreign: Callable[[Row], Foreign | None] = lambda row: None
    """A row's puzzle, if that is none of our items."""
