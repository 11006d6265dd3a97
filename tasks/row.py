"""What the table holds about a task."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Final, Literal, get_args

from pydantic import BaseModel

from ..core.item import Item
from ..core.verdict import Verdict
from .identity import whole_record
from .keys import Key
from .protocols import Cases, Generator, PuzzleReader, Solver, Verifier

Ability = Literal["physical", "logical", "2D spatial", "3D spatial", "temporal"]
ABILITIES: Final[tuple[Ability, ...]] = get_args(Ability)


@dataclass(frozen=True)
class Task:
    name: str
    default_count: int
    """The size of the task's standard set."""
    levels: tuple[str, ...]
    """In the order that reports list them: from easiest to hardest, if they have one."""
    puzzle: type[BaseModel]
    """The record in an item's `puzzle`."""
    options: Callable[[], type[Any]]
    """The dataclass or pydantic model of the generator's options."""
    generator: Callable[[], Generator]
    verifier: Callable[[], Verifier]
    cases: Callable[[], Cases]
    solvers: Callable[[], Sequence[Solver]]
    """The task's cast in the demo."""
    abilities: tuple[Ability, ...]
    """What its gates test. Temporal is for a task whose gates judge the order of the frames."""
    progress: str | None
    """The verdict's metric, from 0 to 1, of how far an attempt got. It may be absent or null."""
    attempted: Callable[[Mapping[str, Any]], bool]
    """Whether the output attempted anything, from its verdict as parsed JSON."""
    frames_needed: Callable[[Item], int]
    """The fewest frames in which a step-by-step solution fits."""
    reference_frames: int | None = None
    """The least length of its reference clip, if that stays a solution when played faster."""
    hints: tuple[str, ...] = ()
    """What a caller may point out in a puzzle picture that is not one of our items."""
    key: Callable[[Key], BaseModel] | None = None
    """Turns `answer` into the puzzle record, for a task that its picture does not determine."""
    puzzle_reader: Callable[[], PuzzleReader] | None = None
    """Gets the record from a picture, so that a text answer can be judged without an item."""
    engines: tuple[str, ...] = ()
    """The OCR engines that can read its outputs. The first is the default."""
    text_solvers: Callable[[], Sequence[Solver]] | None = None
    """The demo's cast on a machine that lacks the default engine."""
    needs_picture: bool = False
    """Its verifier is shown an item's picture as well as the record."""
    identity: Callable[[Any], Iterable[Hashable]] = whole_record
    """A record's keys. For `generate --exclude`, two puzzles that share one are the same."""
    credit: Callable[[Verdict, Any], float] | None = None
    """What a shaped reward pays for, from a verdict and the record, if not simply `progress`."""
    rubric: str | None = None
    """The rubric by which a judge settles what pixels leave undecided. None: it is never asked."""
    text_only_input: bool = False
    """A model gets the prompt alone. The item's picture is a title card, and it has no solution."""
    is_question: bool = False
    """Its record is a `Question`, which a model answers in words from pictures or a clip."""
    demo_options: tuple[Mapping[str, str], ...] | None = None
    """The generator's options for each item of the demo. None: one item of every level."""
    drawing: str = "plain"
    """The module of `report/readings/` that draws a verdict's reading."""
