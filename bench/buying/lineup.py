"""The models and puzzles of one command. Items stay on the disk, so that any number of them fit."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ...core.errors import UnreadableError, UsageError
from ...core.item import Modality, read_item
from ...core.money import ZERO
from ...tasks.table import find_task
from ..factors import Factors, factors_of
from ..item_set import scan_items
from ..sets import Member, member_of
from .entrant import UNLIKE, Entrant, Likeness
from .puzzle_files import PuzzleFiles, digest
from .question_files import QuestionFiles
from .steps.requests import StepRequests
from .variants import Finders

if TYPE_CHECKING:
    from ..judged.quote import JudgeQuote


class Quote(NamedTuple):
    """What one entrant would be asked about one puzzle."""

    prompt_digest: str
    picture_digest: str
    costs: tuple[Decimal, ...]
    """The worst case of each request that one sample can take."""
    likeness: Likeness = UNLIKE
    """What is sure before any step. A sample with several may yet fall back to `guided`."""


class Skip(NamedTuple):
    entrant: Entrant
    task: str
    cause: str


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    task: str
    level: str
    source: str | None
    folder: str
    record_digest: str
    edited: bool
    edited_from: Modality | None
    frames_needed: int
    factors: Factors
    quotes: tuple[Quote | None, ...]
    """In the order of the entrants. None for one that skips it."""

    def files(self) -> PuzzleFiles:
        return PuzzleFiles(Path(self.folder), read_item(self.folder))


@dataclass
class Lineup:
    entrants: Sequence[Entrant]
    puzzles: dict[str, Puzzle] = field(default_factory=dict)
    members: list[Member] = field(default_factory=list)
    """The whole set, with the items that every model skips."""
    broken: list[UnreadableError] = field(default_factory=list)
    list_prices: dict[Entrant, Decimal] = field(default_factory=dict)
    """The table's worst case for the first puzzle, where --price overrides it."""
    skipped: Counter[Skip] = field(default_factory=Counter)
    """How many items."""
    judge: JudgeQuote | None = None

    @property
    def tasks(self) -> list[str]:
        return sorted({puzzle.task for puzzle in self.puzzles.values()})

    def quote(self, entrant: Entrant, puzzle: Puzzle) -> Quote | None:
        return puzzle.quotes[self.entrants.index(entrant)]

    def quotes(self, entrant: Entrant) -> dict[str, Quote]:
        """By item, for those that it does not skip."""
        quoted = ((id, self.quote(entrant, puzzle)) for id, puzzle in self.puzzles.items())
        return {id: quote for id, quote in quoted if quote}

    @property
    def finders(self) -> set[Finders]:
        """Those that have clips to look at."""
        return {
            entrant.variant.finders
            for entrant in self.entrants
            if entrant.variant.finders
            if any(len(quote.costs) > 1 for quote in self.quotes(entrant).values())
        }

    def judging_cost(self, entrant: Entrant, item: str) -> Decimal:
        """The most that judging one of its outputs is expected to cost."""
        return self.judge.of(self.puzzles[item].task, entrant.profile) if self.judge else ZERO

    def takers(self, puzzle: Puzzle) -> list[Entrant]:
        return [one for one, quote in zip(self.entrants, puzzle.quotes, strict=True) if quote]


def line_up(root: Path, entrants: Sequence[Entrant]) -> Lineup:
    """A broken item is left out for every model, but a folder with no good one is refused."""
    lineup = Lineup(entrants)
    for folder, item in scan_items(root):
        try:
            if isinstance(item, UnreadableError):
                raise item
            _enter(lineup, PuzzleFiles(folder, item))
        except UnreadableError as error:
            lineup.broken.append(error)
    if not lineup.puzzles and not lineup.skipped:
        raise lineup.broken[0]
    for entrant in entrants:
        first = entrant.view(_first_taken(lineup, entrant).files())
        if entrant.listed and (price := entrant.listed.estimate(entrant.outline(first))):
            lineup.list_prices[entrant] = price
    return lineup


def _enter(lineup: Lineup, files: PuzzleFiles) -> None:
    causes = {one: one.hindrance(files) for one in lineup.entrants if one.is_meant_for(files)}
    if takers := [entrant for entrant, cause in causes.items() if not cause]:
        lineup.puzzles[files.item.id] = _puzzle(files, lineup.entrants, takers)
    lineup.members.append(member_of(files.item))
    task = files.item.task
    lineup.skipped.update(Skip(one, task, cause) for one, cause in causes.items() if cause)


def _first_taken(lineup: Lineup, entrant: Entrant) -> Puzzle:
    for puzzle in lineup.puzzles.values():
        if lineup.quote(entrant, puzzle):
            return puzzle
    causes = [f"{skip.task}: {skip.cause}" for skip in lineup.skipped if skip.entrant is entrant]
    causes += [str(error) for error in lineup.broken[:1]]
    raise UsageError(f"{entrant.name} can attempt none of these items ({'; '.join(causes)})")


def _quote(files: PuzzleFiles, entrant: Entrant) -> Quote:
    view = entrant.view(files)
    request = entrant.outline(view)
    asked = digest(request.prompt), view.file_digest
    if not isinstance(view, QuestionFiles):
        return Quote(*asked, (entrant.worst_cost(request),))
    if entrant.variant.finders and len(view.clips) > 1:
        return Quote(*asked, StepRequests(entrant, view).worst_costs(), Likeness(view.lacks_spares))
    is_guided = entrant.variant.reasoning in ("guided", "scene-graph")
    return Quote(*asked, (entrant.worst_cost(request),), Likeness(view.lacks_spares, is_guided))


def _puzzle(files: PuzzleFiles, entrants: Sequence[Entrant], takers: Sequence[Entrant]) -> Puzzle:
    item = files.item
    makes_clips = any(entrant.profile.frames for entrant in entrants)
    return Puzzle(
        id=item.id,
        task=item.task,
        level=item.level,
        source=item.settings.get("source"),
        folder=str(files.folder),
        record_digest=digest(item.model_dump_json()),
        edited=files.edited_prompt is not None,
        edited_from=files.edited_from if files.edited_prompt else None,
        frames_needed=find_task(item.task).frames_needed(item) if makes_clips else 0,
        factors=factors_of(item),
        quotes=tuple(_quote(files, one) if one in takers else None for one in entrants),
    )
