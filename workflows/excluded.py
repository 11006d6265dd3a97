"""Reading what `exclude` names. All of it is read, since an item that is passed over would leak."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..bench.item_set import local_items
from ..bench.walk import Listing, walk
from ..core.errors import UnreadableError, UsageError
from ..core.item import ITEM_FILE, Item
from ..tasks.items import INPUT_FILE, PROMPT_FILE, ItemSource, load_item

Excluded = ItemSource | Iterable[ItemSource]


def excluded_items(exclude: Excluded) -> Iterator[Item]:
    is_one = isinstance(exclude, Item | str | os.PathLike) or not isinstance(exclude, Iterable)
    sources: Iterable[object] = [exclude] if is_one else exclude  # type: ignore[assignment]
    for source in sources:
        if isinstance(source, Item):
            yield source
        elif source == "":
            raise UsageError("exclude holds an empty path")
        elif isinstance(source, str | os.PathLike):
            with local_items(source if isinstance(source, str) else Path(source)) as root:
                yield from (item for _, item in every_item(root))
        else:
            raise UsageError(f"exclude takes folders and items, not {type(source).__name__}")


def every_item(root: Path, purpose: str = "exclude") -> Iterator[tuple[Path, Item]]:
    """Each with its folder. `purpose` is a verb, for the errors."""
    if root.is_file():
        yield root.parent, load_item(root)
        return
    found = False
    for listing in walk(root):
        _check_whole(listing, purpose)
        if ITEM_FILE in listing.files:
            found = True
            yield listing.path, load_item(listing.path)
    if not found:
        raise UnreadableError(root, f"holds no {ITEM_FILE}, so there is nothing to {purpose}")


def _check_whole(listing: Listing, purpose: str) -> None:
    if listing.problem:
        raise UnreadableError(listing.path, listing.problem)
    if ITEM_FILE not in listing.files and {INPUT_FILE, PROMPT_FILE} <= set(listing.files):
        raise UnreadableError(listing.path, f"cannot {purpose} an item without its {ITEM_FILE}")
    for name in listing.files:
        if not (listing.path / name).exists():
            raise UnreadableError(listing.path / name, "a broken link, which may have led to items")
