"""Telling what `score` was given: our items, a benchmark, a plain folder or a list."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Final

from ..core.errors import UsageError
from ..core.item import ITEM_FILE
from ..core.urls import shown
from ..tasks.table import find_task
from .database import RUN_FILES
from .item_set import awaits_review, load_items, local_items
from .layouts import names
from .layouts.benchmarks import benchmark_roster, implied_puzzles
from .layouts.catalogue import Catalogue
from .layouts.plain import plain_roster
from .layouts.puzzles import TASK, pictured_puzzles
from .layouts.survey import Survey
from .matching import match_outputs
from .question_facts import media_files
from .roster import UNKNOWN, Roster, Told
from .trees import LocalTree, open_tree
from .url_folder import as_location
from .walk import storable

Location = Path | str
_OF_LEVEL: Final = ("images", "states")
"""VR-Bench's two folders, of which either stands for both."""


def gather(
    outputs: Location, items: Location | None, told: Told, run: Path, scratch: Path
) -> Roster:
    """Changes nothing in the run. What it downloads goes into `scratch`."""
    told = _checked(told)
    if isinstance(file := as_location(outputs), Path) and file.is_file():
        return _of_list(file, items, told, run, scratch)
    if items is not None:
        if (held := _benchmark(items, run, scratch)) and (puzzles := pictured_puzzles(held)):
            made = Survey(open_tree(outputs), run, scratch)
            return benchmark_roster(made, held, puzzles, told, _shown(items))
        if held and held.media and not awaits_review(held.root):
            raise UsageError(
                f"{_shown(items)}: holds no {ITEM_FILE}, and no puzzle of VBVR, VMEvalKit, "
                "VR-Bench or MiniVeo3; the outputs come first, and the puzzles after --items. For "
                "pictures of your own, give a list with an input column"
            )
        return _of_own(outputs, items, told, run)
    made = Survey(open_tree(outputs), run, scratch)
    if _holds_own(made):
        return _of_own(outputs, None, told, run)
    # A stray first frame among someone's clips is not the puzzle of them all.
    pictured = [
        puzzle
        for puzzle in pictured_puzzles(made)
        if puzzle.picture != made.first_frame_in(made.root)
        or puzzle.item_file
        or names.is_task_folder(puzzle.facets[TASK])
    ]
    if puzzles := pictured or implied_puzzles(made, told.task):
        return benchmark_roster(made, made, puzzles, told, _shown(outputs))
    return plain_roster(made, told, _shown(outputs))


def _checked(told: Told) -> Told:
    if told.task is not None:
        told = replace(told, task=names.chosen_task(told.task))
        row = find_task(str(told.task))
        for name in told.hints.keys() - set(row.hints):
            raise UsageError(f"--{name} does not apply to {row.name}")
        if told.prompt is not None and not row.rubric:
            raise UsageError(f"--prompt does not apply to {row.name}, whose every gate is measured")
    if told.hints:
        from ..vision.plan.hints import Hint

        for name, hint in told.hints.items():
            Hint.parse(f"--{name}", hint)
    return told


def _benchmark(items: Location, run: Path, scratch: Path) -> Survey | None:
    """None if these are items as `generate` writes them."""
    if isinstance(place := as_location(items), Path):
        if not place.is_dir():
            return None
        if place.name in _OF_LEVEL and all(place.with_name(one).is_dir() for one in _OF_LEVEL):
            items = place.parent
    survey = Survey(open_tree(items), run, scratch)
    return None if _holds_own(survey) else survey


def _holds_own(survey: Survey) -> bool:
    """An export has its `item.json` beside a first frame."""
    return any(
        ITEM_FILE in listing.files and not survey.first_frame_in(folder)
        for folder, listing in survey.folders.items()
    )


def _of_own(outputs: Location, items: Location | None, told: Told, run: Path) -> Roster:
    """With no `items`, they lie among the outputs."""
    if told.hints or told.prompt is not None:
        option = next(iter(told.hints), "prompt")
        raise UsageError(f"leave --{option} out: an item already holds its whole puzzle")
    place = outputs if items is None else items
    with local_items(place, names=frozenset({ITEM_FILE})) as folder:
        own = load_items(folder)
    roster = Roster(open_tree(outputs), own=own)
    _enter_own(roster)
    roster.matches = match_outputs(
        roster.tree,
        {*own.items, *own.broken},
        items=place,
        run=run,
        media=lambda id: media_files(own.items[id]) if id in own.items else (),
    )
    if told.task:
        _pick(roster, told.task, _shown(place))
    roster.matches.outputs = [
        replace(output, item=storable(output.item))
        for output in roster.matches.outputs
        if storable(output.item) in roster.places and not (items is None and output.is_reference)
    ]
    roster.expect(list(roster.places), [None])
    return roster


def _enter_own(roster: Roster) -> None:
    roster.places |= {item.id: (item.task, item.level) for item in roster.own.items.values()}
    for name, error in roster.own.broken.items():
        reason = f"its item cannot be read: {Path(error.source).name}: {error.cause}"
        roster.places[storable(name)] = UNKNOWN, UNKNOWN
        roster.faults[storable(name)] = storable(reason)


def _pick(roster: Roster, task: str, where: object) -> None:
    tasks = {own for own, _ in roster.places.values()}
    if task not in tasks:
        raise UsageError(f"{where}: holds no {task} item, only {', '.join(sorted(tasks))}")
    others = sorted(tasks - {task, UNKNOWN})
    roster.places = {id: place for id, place in roster.places.items() if place[0] not in others}
    roster.set_aside += [f"{other}: --task is {task}" for other in others]


def _of_list(file: Path, items: Location | None, told: Told, run: Path, scratch: Path) -> Roster:
    from .lists.listed import add_list  # Late, since reading text loads the video libraries.

    if file.name in RUN_FILES and file.resolve().parent == run.resolve():
        raise UsageError(f"{file}: would be overwritten by the run; give another --out")
    roster, given = Roster(LocalTree(file.parent)), None
    if items is not None:
        if (held := _benchmark(items, run, scratch)) and (puzzles := pictured_puzzles(held)):
            catalogue = Catalogue(roster, held, puzzles, told)
            catalogue.check(_shown(items))
            given = {puzzle.label: id for puzzle, id in catalogue.ids.items()}
            for name, (first, *rivals) in catalogue.named.items():
                if not rivals and first in catalogue.ids:
                    given[name] = catalogue.ids[first]
        else:
            with local_items(items, names=frozenset({ITEM_FILE})) as folder:
                roster.own = load_items(folder)
            _enter_own(roster)
            given = {id: id for id in roster.places}
    add_list(roster, file, told, given)
    return roster


def _shown(location: Location) -> object:
    return place if isinstance(place := as_location(location), Path) else shown(place)
