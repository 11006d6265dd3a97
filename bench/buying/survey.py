"""A first look at the items, since which of them are questions decides who is entered."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ...core.errors import FramegateError
from ...core.item import read_item
from ...tasks.table import find_task
from ..item_set import item_folders


@dataclass
class Survey:
    questions: dict[str, str] = field(default_factory=dict)
    """By id: the evidence that each shows unless another is asked for."""
    others: int = 0

    @property
    def only_questions(self) -> bool:
        return bool(self.questions) and not self.others


def survey(root: Path) -> Survey:
    """What is broken is passed over, and named when the items are lined up."""
    found = Survey()
    for listing in item_folders(root):
        with suppress(FramegateError):
            item = read_item(listing.path)
            if find_task(item.task).is_question:
                found.questions[item.id] = str(item.puzzle.get("evidence", "views"))
            else:
                found.others += 1
    return found
