"""Loading every item under a folder or a URL."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Final, cast

from ..core.errors import UnreadableError, UsageError
from ..core.item import ITEM_FILE, Item, read_item
from ..core.question import Question
from ..tasks.items import PUZZLE_FILES, load_item, puzzle_of
from .database import AUTHORED_FILE, DRAFTS_FILE
from .factors import Factors, factors_of
from .url_folder import UrlFolder, as_location
from .walk import Listing, is_clutter, walk

_DOWNLOADS_AT_ONCE: Final = 8
"""Item files are small, so their time is all latency."""


class PackedItems(Mapping[str, Item]):
    """By id. They are kept compressed, since 100,000 unpacked items fill more than a gigabyte."""

    def __init__(self) -> None:
        self._packed: dict[str, bytes] = {}
        self._last: Item | None = None  # An item's samples are asked for in a row.

    def add(self, item: Item) -> None:
        self._packed[item.id] = zlib.compress(pickle.dumps(item), level=1)

    def __getitem__(self, id: str) -> Item:
        item = self._last
        if item is None or item.id != id:
            item = self._last = cast(Item, pickle.loads(zlib.decompress(self._packed[id])))
        return item

    def __contains__(self, id: object) -> bool:
        return id in self._packed

    def __iter__(self) -> Iterator[str]:
        return iter(self._packed)

    def __len__(self) -> int:
        return len(self._packed)


@dataclass
class ItemSet:
    items: PackedItems = field(default_factory=PackedItems)
    folders: dict[str, str] = field(default_factory=dict)
    factors: dict[str, Factors] = field(default_factory=dict)
    broken: dict[str, UnreadableError] = field(default_factory=dict)
    """By folder name, which is the id that their outputs carry."""

    def add(self, item: Item, folder: Path) -> None:
        self.items.add(item)
        self.folders[item.id] = str(folder)
        if factors := factors_of(item):
            self.factors[item.id] = factors


def load_items(root: Path) -> ItemSet:
    """One broken item does not stop the rest, but a folder with no good one is refused."""
    found = ItemSet()
    for folder, item in scan_items(root):
        if isinstance(item, Item):
            found.add(item, folder)
        else:
            found.broken[folder.name] = item
    found.broken = {name: error for name, error in found.broken.items() if name not in found.items}
    return found


def item_folders(root: Path) -> Iterator[Listing]:
    """With the folders that cannot be listed."""
    for listing in walk(root.parent if root.name == ITEM_FILE and root.is_file() else root):
        if listing.problem:
            yield listing
        elif ITEM_FILE in listing.files:
            listing.folders.clear()
            yield listing


def scan_items(root: Path) -> Iterator[tuple[Path, Item | UnreadableError]]:
    """Each item with its folder, and each id once. Raises at the end if none was good."""
    homes: dict[str, str] = {}
    first_error = None
    for listing in item_folders(root):
        try:
            if listing.problem:
                raise UnreadableError(listing.path, listing.problem)
            item = load_item(listing.path)
        except UnreadableError as error:
            first_error = first_error or error
            yield listing.path, error
            continue
        if (home := homes.get(item.id)) is None:
            homes[item.id] = str(listing.path)
            yield listing.path, item
        elif load_item(home) != item:
            raise UsageError(f"{listing.path}: has the id {item.id}, as has another item in {home}")
    if not homes:
        raise first_error or UnreadableError(root, f"holds no {ITEM_FILE}; {_way_to_items(root)}")


def awaits_review(root: Path) -> Path | None:
    """The folder of drafts or authored questions whose items these would be."""
    for folder in (root, root.parent) if root.name == "items" else (root,):
        if any((folder / name).is_file() for name in (AUTHORED_FILE, DRAFTS_FILE)):
            return folder
    return None


def _way_to_items(root: Path) -> str:
    if folder := awaits_review(root):
        return f"no question has passed review yet: run `framegate review {folder}`"
    return "make items with `framegate generate`"


@contextmanager
def local_items(
    location: Path | str, *, names: frozenset[str] = PUZZLE_FILES, media: bool = False
) -> Iterator[Path]:
    """A local folder as it is, or a temporary copy of the files so named under a URL.

    `media` adds the pictures and clips that questions name.
    A failed download stops everything: an item that is left out would change every score.
    """
    location = as_location(location)
    if isinstance(location, Path):
        yield location
        return
    source = UrlFolder(location)
    with TemporaryDirectory(prefix="framegate-") as scratch:
        copy = Path(scratch) / "items"
        _download(source, names, copy, media)
        try:
            yield copy
        except (UnreadableError, UsageError) as error:
            if str(copy) not in str(error):
                raise
            # The copy is gone by the time that anyone reads the message.
            home = str(source).rstrip("/")
            if isinstance(error, UnreadableError):
                raise UnreadableError(error.source.replace(str(copy), home), error.cause) from None
            raise UsageError(str(error).replace(str(copy), home)) from None


def _download(source: UrlFolder, names: frozenset[str], copy: Path, media: bool) -> None:
    def fetch(name: str) -> None:
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            source.copy(name, copy / name)
        except UnreadableError as error:
            raise UnreadableError(source, f"{name}: {error.cause}") from None

    listed = source.files()
    wanted = [
        name
        for name in listed
        for path in [PurePosixPath(name)]
        if path.name in names and not any(map(is_clutter, path.parts))
    ]
    for name, problem in source.unlisted.items():
        raise UnreadableError(source, f"{name}: {problem}")
    copy.mkdir()
    with ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as threads:
        list(threads.map(fetch, wanted))
        if media:
            named = {file for name in wanted for file in _media_named(copy, name)}
            list(threads.map(fetch, sorted(named.intersection(listed).difference(wanted))))


def _media_named(copy: Path, name: str) -> list[str]:
    """A broken item names none, and is reported when it is loaded."""
    path = PurePosixPath(name)
    with suppress(UnreadableError, UsageError):
        if path.name == ITEM_FILE:
            record = puzzle_of(read_item(copy / name))
            if isinstance(record, Question):
                return [str(path.with_name(medium.file)) for medium in record.media]
    return []
