"""All that one `score` is to count, wherever it was read from."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from ..core.errors import UsageError
from ..core.item import Item
from ..tasks.table import find_task
from .factors import Factors
from .foreign import Foreign
from .item_set import ItemSet
from .matching import Matches, Output
from .results import NO_ORIGIN, Origin, Result
from .sets import Member, digest_of, member_of
from .trees import Tree

UNKNOWN: Final = "unknown"
"""The task and level of an item that cannot be read."""
NO_OUTPUT: Final = Result("missing", "no output was found")


@dataclass(frozen=True)
class Told:
    """What the command line says of puzzles that are not our items."""

    task: str | None = None
    hints: Mapping[str, str] = field(default_factory=dict)
    prompt: str | None = None

    def hints_for(self, task: str) -> dict[str, str]:
        return {name: hint for name, hint in self.hints.items() if name in find_task(task).hints}


class Gap(NamedTuple):
    """A sample that counts, and that no verifier gets."""

    item: str
    result: Result
    origin: Origin = NO_ORIGIN
    sample: str | None = None
    name: str | None = None
    """Of its output, if it names one."""


@dataclass
class Roster:
    tree: Tree
    reading: str | None = None
    """How the outputs were understood, in a sentence. None for our own naming."""
    own: ItemSet = field(default_factory=ItemSet)
    foreign: dict[str, Foreign] = field(default_factory=dict)
    """By id. An output may have been given a puzzle of its own."""
    places: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The task and level of every item that counts, be it ours, foreign or broken."""
    groups: dict[str, Factors] = field(default_factory=dict)
    """By item: what its folders say of it."""
    faults: dict[str, str] = field(default_factory=dict)
    """By item: why none of its outputs can be verified."""
    matches: Matches = field(default_factory=Matches)
    gaps: list[Gap] = field(default_factory=list)
    set_aside: list[str] = field(default_factory=list)
    """What is in no score, and why."""
    notes: list[str] = field(default_factory=list)

    def puzzle_of(self, output: Output) -> Item | Foreign:
        return output.puzzle or self.foreign.get(output.item) or self.own.items[output.item]

    def members(self) -> Iterator[Member]:
        """Its set. Where frame 0 is the puzzle, little but the name tells one from another."""
        for id, (task, _) in self.places.items():
            if id in self.own.items:
                yield member_of(self.own.items[id])
            elif task != UNKNOWN:
                given = self.foreign[id].digest if id in self.foreign else None
                yield Member(id, task, digest_of(id, task, {"given": given}))

    def expect(self, items: Sequence[str], models: Iterable[str | None]) -> None:
        """Every model owes an output for each of these items."""
        given = {(output.origin.model, output.item) for output in self.matches.outputs}
        given |= {(gap.origin.model, gap.item) for gap in self.gaps}
        for model in set(models) or {None}:
            self.gaps += [
                Gap(item, self._fault(item) or NO_OUTPUT, Origin(model, self.groups.get(item, ())))
                for item in items
                if (model, item) not in given
            ]

    def settle_faults(self, *, has_judge: bool) -> None:
        """Turns the outputs that cannot be verified into errors."""
        sound, unprompted = [], None
        for output in self.matches.outputs:
            fault = self._fault(output.item)
            if not fault and has_judge and (task := self._lacking_prompt(output)):
                unprompted = (
                    f"a judge of {task} needs the clip's prompt: give --prompt, a .txt file of "
                    "the clip's name, or a list with a prompt column"
                )
                fault = Result("error", unprompted)
            if fault:
                self.gaps.append(Gap(output.item, fault, output.origin, output.sample, output.name))
            else:
                sound.append(output)
        if unprompted and not sound:
            raise UsageError(unprompted)
        self.matches.outputs = sound

    def _fault(self, item: str) -> Result | None:
        return Result("error", self.faults[item]) if item in self.faults else None

    def _lacking_prompt(self, output: Output) -> str | None:
        puzzle = output.puzzle or self.foreign.get(output.item)
        lacks = puzzle and not puzzle.prompt and find_task(puzzle.task).text_only_input
        return puzzle.task if puzzle and lacks else None
