"""Loading every item under a folder."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from ..core.errors import UnreadableError, UsageError
from ..core.item import ITEM_FILE, Item
from ..tasks.items import load_item
from .walk import walk


@dataclass
class ItemSet:
    items: dict[str, Item] = field(default_factory=dict)
    broken: dict[str, UnreadableError] = field(default_factory=dict)
    """By folder name, which is the id that their outputs carry."""


def load_items(root: Path) -> ItemSet:
    """One broken item does not stop the rest, but a folder with no good one is refused."""
    found = ItemSet()
    homes: dict[str, Path] = {}
    for listing in walk(root.parent if root.name == ITEM_FILE and root.is_file() else root):
        if listing.problem:
            found.broken[listing.path.name] = UnreadableError(listing.path, listing.problem)
        if ITEM_FILE not in listing.files:
            continue
        listing.folders.clear()
        try:
            item = load_item(listing.path)
        except UnreadableError as error:
            found.broken[listing.path.name] = error
            continue
        home = homes.setdefault(item.id, listing.path)
        if found.items.setdefault(item.id, item) != item:
            raise UsageError(f"{listing.path}: has the id {item.id}, as has another item in {home}")
    if not found.items:
        raise next(iter(found.broken.values()), None) or UnreadableError(
            root, f"holds no {ITEM_FILE}; make items with `framegate generate`"
        )
    found.broken = {name: error for name, error in found.broken.items() if name not in found.items}
    return found
