"""Another benchmark's puzzles as a run's items, each with an id, a task and a level."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress

from ...core.errors import UnreadableError, UsageError
from ...tasks.items import PROMPT_FILE, load_item
from ..fingerprint import file_digest
from ..foreign import NO_LEVEL, foreign_puzzle
from ..roster import UNKNOWN, Roster, Told
from ..walk import storable
from . import names
from .puzzles import LEVEL, SKIN, SPLIT, TASK, Puzzle
from .states import State, hints_from, read_state
from .survey import Survey


class Catalogue:
    """It enters into the roster those that can be scored."""

    def __init__(self, roster: Roster, survey: Survey, puzzles: Sequence[Puzzle], told: Told):
        self._roster, self._survey, self._told = roster, survey, told
        self.puzzles = _distinct(survey, puzzles)
        self.ids: dict[Puzzle, str] = {}
        self.aside: dict[Puzzle, tuple[str, str]] = {}
        """The others, each with its task's name and the reason."""
        self.named: dict[str, list[Puzzle]] = defaultdict(list)
        self._folders = {puzzle.facets.get(TASK) for puzzle in self.puzzles}
        for puzzle in self.puzzles:
            self.named[puzzle.name].append(puzzle)
            self._enter_own(puzzle) if puzzle.item_file else self._enter_foreign(puzzle)
        self._add_groups()

    @property
    def layout(self) -> str:
        return " and ".join(sorted({puzzle.layout for puzzle in self.puzzles}))

    def check(self, where: object) -> None:
        if not self.ids:
            reasons = [f"{name}: {why}" for name, why in dict.fromkeys(self.aside.values())]
            more = f"; and {len(reasons) - 3} more" * (len(reasons) > 3)
            raise UsageError(
                f"{where}: is in the {self.layout} layout, but nothing in it can be scored "
                f"({'; '.join(reasons[:3])}{more})"
            )

    def _enter_own(self, puzzle: Puzzle) -> None:
        assert puzzle.item_file
        roster, file = self._roster, self._survey.local(puzzle.item_file)
        try:
            item = load_item(file)
        except UnreadableError as error:
            id = self.ids[puzzle] = puzzle.label
            roster.faults[id] = storable(f"its item cannot be read: {file.name}: {error.cause}")
            roster.places[id] = UNKNOWN, UNKNOWN
            return
        if self._told.task not in (None, item.task):
            self.aside[puzzle] = item.task, f"--task is {self._told.task}"
            return
        if item.id not in roster.own.items:
            roster.own.add(item, file.parent)
            self.named[item.id].append(puzzle)
        elif roster.own.items[item.id] != item:
            raise UsageError(f"{puzzle.label}: has the id {item.id}, as has another item")
        self.ids[puzzle], roster.places[item.id] = item.id, (item.task, item.level)

    def _enter_foreign(self, puzzle: Puzzle) -> None:
        roster, survey = self._roster, self._survey
        state = read_state(survey.text(puzzle.state)) if puzzle.state else State()
        name = state.game or puzzle.facets.get(TASK)
        task, objection = self._task_of(puzzle, name, state)
        if task is None or (objection := names.lacks_of(task)):
            self.aside[puzzle] = name or puzzle.layout, str(objection)
            return
        id = self.ids[puzzle] = puzzle.label
        roster.places[id] = task, puzzle.facets.get(LEVEL, NO_LEVEL).lower()
        picture = puzzle.picture and survey.local(puzzle.picture)
        prompt = puzzle.picture and survey.text(puzzle.picture.with_name(PROMPT_FILE))
        hints, found = self._told.hints_for(task), {}
        if task == "maze" and picture and state.grid and not hints:
            found = hints_from(state.grid, picture)
        try:
            roster.foreign[id] = foreign_puzzle(
                id,
                task,
                input=picture,
                hints=hints or found,
                prompt=prompt or self._told.prompt,
                hints_may_miss=bool(found),
            )
        except UsageError as error:
            roster.faults[id] = storable(str(error))

    def _task_of(
        self, puzzle: Puzzle, name: str | None, state: State
    ) -> tuple[str | None, str | None]:
        """Or why it has none."""
        chosen, folder = self._told.task, puzzle.facets.get(TASK, "")
        if names.is_other_game(name or "") or names.is_other_game(folder):
            return None, "framegate has no verifier for it"
        own = names.task_named(name) if name else None
        if puzzle.layout == names.MINIVEO3 or (state.grid and not name):
            own = "maze"
        if own:
            return (own, None) if chosen in (None, own) else (None, f"--task is {chosen}")
        if chosen and len(self._folders) == 1:
            return chosen, None
        if not name and len(self._folders) == 1:
            return None, "no folder names its task; give --task, such as --task maze"
        alone = "give its folder alone, with" if len(self._folders) > 1 else "give"
        return None, f"its name is none of framegate's tasks; if it is one, {alone} --task"

    def _add_groups(self) -> None:
        """The split and the skin, and whatever else tells one task's puzzles apart."""
        folders: dict[str, set[str | None]] = defaultdict(set)
        for puzzle, id in self.ids.items():
            folders[self._roster.places[id][0]].add(puzzle.facets.get(TASK))
        for puzzle, id in self.ids.items():
            is_one_kind = len(folders[self._roster.places[id][0]]) == 1
            self._roster.groups[id] = tuple(
                ("kind" if kind == TASK else kind if kind in (SPLIT, SKIN) else "folder", value)
                for kind, value in puzzle.facets.items()
                if kind != LEVEL and not (kind == TASK and is_one_kind)
            )


def _distinct(survey: Survey, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    """Copies become one. Folders that we do not know become facets if they tell puzzles apart."""
    namesakes = Counter(puzzle.label for puzzle in puzzles)
    kept: dict[tuple[str, object], Puzzle] = {}
    for puzzle in puzzles:
        content: object = puzzle.picture
        if namesakes[puzzle.label] > 1 and puzzle.picture:
            with suppress(OSError):
                content = file_digest(survey.local(puzzle.item_file or puzzle.picture))
        if (first := kept.setdefault((puzzle.label, content), puzzle)) is not puzzle:
            first.files += puzzle.files
    distinct = list(kept.values())
    clashes = len({puzzle.label for puzzle in distinct}) < len(distinct)
    for depth in range(1, max(len(puzzle.beyond) for puzzle in distinct) + 1):
        values = [
            puzzle.beyond[-depth] if len(puzzle.beyond) >= depth else "" for puzzle in distinct
        ]
        for puzzle, value in zip(distinct, values, strict=True):
            is_split = depth == 1 and puzzle.layout == names.VBVR and SPLIT not in puzzle.facets
            is_copied = namesakes[puzzle.label] > 1 and not clashes
            if value and len(set(values)) > 1 and (clashes or is_split) and not is_copied:
                puzzle.facets = {SPLIT if is_split else f"folder {depth}": value, **puzzle.facets}
    return distinct
