"""One open question on its way to multiple choice."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...core.item import Item
from ...core.question import Question
from ...generators.questions.converting import Reading, read_pair
from .sources import Source


@dataclass
class Conversion:
    source: Source
    reading: Reading
    """Of the source's own question and answer."""
    rewritten: Question | None = None
    """An open question that takes the place of a binary one."""
    options: list[str] = field(default_factory=list)
    """The key, and then a model's distractors, once the judge has accepted them."""
    notes: list[str] = field(default_factory=list)
    """What was rejected or went wrong, in order."""
    item: Item | None = None
    """In the folder, from this command or an earlier one."""

    @property
    def question(self) -> Question:
        return self.rewritten or self.source.question

    @property
    def count(self) -> int | None:
        count = (read_pair(self.rewritten) if self.rewritten else self.reading).count
        return count.value if count else None

    @property
    def is_ready(self) -> bool:
        """For an item, which a two-option one from an earlier command gives way to."""
        if self.item:
            return self.rewritten is not None
        return bool(self.options or self.reading.pair) or self.count is not None

    def needs_model(self, *, rewrites: bool) -> bool:
        if self.reading.type == "binary":
            return rewrites and not (self.item and len(self.item.options or ()) > 2)
        return self.reading.type == "descriptive" and not self.item
