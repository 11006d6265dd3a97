"""Where a command's items and outputs are."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ...core.item import Item
from ..foreign import Foreign
from ..results import Row
from ..roster import Roster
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


def sources_of(roster: Roster) -> Sources:
    items, folders = roster.own.items, roster.own.folders
    outputs = {(output.name, output.origin.line): output for output in roster.matches.outputs}

    def foreign(row: Row) -> Foreign | None:
        output = outputs.get((str(row.output), row.origin.line))
        return (output.puzzle if output else None) or roster.foreign.get(row.item)

    return Sources(
        item=lambda id: (items[id], Path(folders[id])) if id in items else None,
        output=lambda row: roster.tree.output(outputs[str(row.output), row.origin.line].path),
        foreign=foreign,
    )
