"""The items that an export reads, each cut down to what is decided by, since sets are large."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from ...bench.item_set import local_items
from ...core.dice import digest
from ...core.errors import UsageError
from ...core.item import Item, read_item
from ...core.question import Question
from ...generators.questions import mvvbench, spacecast, vsi
from ...generators.questions.origins import origin_of
from ...tasks.identity.scenes import Scene, scene_of
from ...tasks.items import puzzle_of
from ..excluded import every_item
from .order import Reserved

_STANDARD_SEED: Final = 0
"""`generate`'s default. Other options under it may draw on the standard set's houses."""
_PUBLISHED: Final = (spacecast.CREDIT, vsi.CREDIT, mvvbench.CREDIT)
"""A conversion may change a question's labels, but it keeps its credit."""


@dataclass(frozen=True)
class Entry:
    file: Path
    """Its folder, or its item.json under any name."""
    id: str
    task: str
    level: str
    type: str
    labels: str
    credit: str
    """Empty for our own."""
    scene: Scene
    reserved: Reserved | None
    """The well-known benchmark that it is from."""
    content: str
    """A digest that does not change when the item is moved."""

    @property
    def folder(self) -> Path:
        return self.file.parent if self.file.is_file() else self.file

    def item(self) -> Item:
        return read_item(self.file)


def read_entries(sources: Sequence[Path | str], purpose: str, copies: ExitStack) -> Iterator[Entry]:
    """`copies` keeps what is downloaded from a URL."""
    for source in sources:
        root = copies.enter_context(local_items(source, media=True))
        for folder, item in every_item(root, purpose):
            yield _entry(root if root.is_file() else folder, folder, item)


def each_once(entries: Iterator[Entry]) -> list[Entry]:
    """In an order that depends neither on where they are nor on how they were listed."""
    found: dict[str, Entry] = {}
    for entry in entries:
        if (first := found.setdefault(entry.id, entry)).content != entry.content:
            raise UsageError(f"{entry.file}: has the id {entry.id}, as has another in {first.file}")
    return [found[id] for id in sorted(found)]


def _entry(file: Path, folder: Path, item: Item) -> Entry:
    puzzle = puzzle_of(item)
    question = puzzle if isinstance(puzzle, Question) else None
    # As they stand: a clip of ours may come back as an import, and a file may have been replaced.
    shown = [folder / medium.file for medium in question.media] if question else []
    hashes = [origin_of(one).sha256 for one in shown if one.is_file()]
    try:
        scene = scene_of(puzzle, item.settings, hashes)
    except UsageError as error:
        raise UsageError(f"{file}: {error}") from None
    return Entry(
        file=file,
        id=item.id,
        task=item.task,
        level=item.level,
        type=question.type if question else "",
        labels=str(item.settings.get("labels") or question.labels) if question else "",
        credit=str(item.settings.get("source") or ""),
        scene=scene,
        reserved=_reserved(item, question) if question else None,
        content=digest(item.task, puzzle.model_dump(mode="json", exclude={"media"})),
    )


def _reserved(item: Item, question: Question) -> Reserved | None:
    if question.labels == "published" or item.settings.get("source") in _PUBLISHED:
        return "published"
    return "standard" if question.house and item.seed == _STANDARD_SEED else None
