"""The questions to convert: the items under a folder, or the rows of a hand-written file."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...core.errors import UnreadableError, UsageError
from ...core.item import ITEM_FILE, Item
from ...core.question import Medium, Question
from ...generators.math.published.records import read_records
from ...generators.questions import mvvbench, vsi
from ...generators.questions.items import question_of
from ...generators.questions.origins import origin_of
from ..item_set import item_folders, scan_items
from ..question_facts import is_question


@dataclass(frozen=True)
class Source:
    item: Item
    folder: Path | None
    """None for a row of a file."""

    @cached_property
    def question(self) -> Question:
        question = question_of(self.item)
        return question.model_copy(update={"media": tuple(map(self._at_hand, question.media))})

    def _at_hand(self, medium: Medium) -> Medium:
        """An item that was sent to someone has its own copies, but no originals."""
        if medium.origin and self.folder and not Path(medium.origin.path).is_file():
            with suppress(UnreadableError):
                copy = origin_of(self.folder / medium.file)
                if medium.part or copy.sha256 == medium.origin.sha256:
                    return medium.model_copy(update={"origin": copy, "part": None})
        return medium


@dataclass
class Sources:
    questions: list[Source] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    others: int = 0
    """Items that are no questions."""


def read_sources(path: Path, out: Path | None) -> Sources:
    """What `out` holds is passed over, should it lie within."""
    if not path.exists():
        raise UsageError(f"{path}: no such file or folder")
    found = Sources()
    is_table = not next(item_folders(path), None) if path.is_dir() else path.name != ITEM_FILE
    if path.is_dir() and not is_table and out:
        is_table = all(_is_within(one.path, out) for one in item_folders(path))
    for folder, item in _rows(path) if is_table else scan_items(path):
        if folder and out and _is_within(folder, out):
            continue
        if isinstance(item, UnreadableError):
            found.unreadable.append(str(item))
        elif is_question(item.task):
            found.questions.append(Source(item, folder))
        else:
            found.others += 1
    if not found.questions:
        raise UsageError(found.unreadable[0] if found.unreadable else f"{path}: holds no question")
    return found


def _is_within(folder: Path, out: Path) -> bool:
    return folder.resolve().is_relative_to(out.resolve())


def _rows(path: Path) -> Iterator[tuple[Path | None, Item | UnreadableError]]:
    """A row whose clip is missing does not stop the rest."""
    if not _is_as_vsi(path):
        yield from ((None, row) for row in mvvbench.to_convert(path))
        return
    for index in range(vsi.count(path)):
        try:
            yield None, vsi.make_item(path, 0, index)
        except UnreadableError as error:
            yield None, error


def _is_as_vsi(path: Path) -> bool:
    with suppress(UsageError):
        first = read_records(vsi.tables_at(path)[0])[0]
        return isinstance(first, dict) and "ground_truth" in first and "views" not in first
    return False
