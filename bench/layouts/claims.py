"""Which puzzle an output answers, and whose it is. Ids recur, so its folders must agree too."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Final, NamedTuple

from ..matching import DEFAULT_SAMPLE
from ..walk import storable
from . import names
from .puzzles import LEVEL, SKIN, SPLIT, TASK, Puzzle, fused_facets
from .survey import Survey

_NAMELESS: Final = frozenset({"video", "generated_video", "output"})
_RIVALS_NAMED: Final = 3


class Claim(NamedTuple):
    puzzle: Puzzle
    model: tuple[str, ...]
    sample: str
    home: Path
    """The file or folder that bears the puzzle's name."""


class Claims:
    def __init__(self, survey: Survey, named: Mapping[str, Sequence[Puzzle]]) -> None:
        """`named` has the puzzles by each name that their outputs may bear."""
        self._survey, self._named = survey, named
        self._kinds = {
            value.casefold(): kind
            for puzzles in named.values()
            for puzzle in puzzles
            for kind, value in puzzle.facets.items()
            if kind != SKIN or not value.isdecimal()  # A bare number may as well be a seed.
        }
        self._kinds_beside: dict[tuple[str, ...], str] = {}
        # In a tree that the benchmark shares, whatever lies beside its own folders is no task.
        pictures = {puzzle.picture for puzzles in named.values() for puzzle in puzzles}
        homes = {survey.tree.real(picture.parent) for picture in pictures if picture}
        own = {folder for home in homes for folder in (home, *home.parents)}
        for trail in (survey.trail(f) for f in survey.folders if survey.tree.real(f) not in own):
            if (kind := self._kinds.get(trail[-1].casefold() if trail else "")) in (TASK, SPLIT):
                self._kinds_beside[trail[:-1]] = str(kind)

    def of(self, output: Path) -> Claim | str:
        """Or why there is none."""
        *folders, _ = self._survey.trail(output)
        stem = storable(output.stem if names.is_media(output) else output.name)
        parts, refusal = [*folders, stem], "no item has this id"
        for at in range(max(len(self._survey.above) - 1, 0), len(parts)):
            name = parts[at]
            while name and name not in self._named:
                name = name.rpartition("_")[0]
            if not name:
                continue
            said, rest = self._read(parts[:at])
            puzzle = _choose(self._named[name], said)
            if isinstance(puzzle, str):
                refusal = puzzle
                continue
            tail = parts[at][len(name) + 1 :]
            if puzzle.layout == names.MINIVEO3:
                if not (found := names.MINIVEO3_OUTPUT.fullmatch(tail)):
                    return f"the puzzle or its reference: an output is {name}_inference.mp4"
                tail = found[1] or ""
            runs = [one for one in rest if names.RUN.fullmatch(one)][: len(rest) - 1]
            below = _telling(parts[at + 1 :])
            sample = "/".join(filter(None, (*runs, tail, *below))) or DEFAULT_SAMPLE
            model = tuple(one for one in rest if one not in runs)
            return Claim(puzzle, model, sample, [output, *output.parents][len(parts) - 1 - at])
        return refusal

    def _read(self, folders: Sequence[str]) -> tuple[dict[str, str], list[str]]:
        """What they say of the puzzle, where the nearest counts, and the rest: the model's."""
        said: dict[str, str] = {}
        rest: list[str] = []
        top = len(self._survey.above)
        for at in range(len(folders) - 1, -1, -1):
            name, facets = folders[at], self._facets(folders, at)
            if facets and not facets.keys() & said.keys():
                said |= facets
            elif at >= top:
                rest[:0] = [] if names.CONTAINER.fullmatch(name) else [name]
            else:
                # The root, or what lies above its splits and tasks, is one model's folder.
                if all(map(names.RUN.fullmatch, rest)) and not names.CONTAINER.fullmatch(name):
                    rest.insert(0, name)
                break
        return said, rest

    def _facets(self, folders: Sequence[str], at: int) -> dict[str, str]:
        name, parent = folders[at], folders[at - 1] if at else ""
        child = folders[at + 1] if at + 1 < len(folders) else ""
        if kind := self._kinds.get(name.casefold()):
            return {kind: name}
        if name.isdecimal() and (names.is_task_folder(parent) or names.LEVEL.fullmatch(child)):
            return {SKIN: name}
        if names.LEVEL.fullmatch(name):
            return {LEVEL: name}
        if names.is_task_folder(name) or names.VBVR_SPLIT.fullmatch(parent):
            return {TASK: name}
        if names.SPLIT.fullmatch(name):
            return {SPLIT: name}
        # Beside the folder of a task that we know lies that of another task, and likewise a split.
        kind = self._kinds_beside.get(tuple(folders[:at]))
        if kind and not (self._kinds.get(child.casefold()) == kind or names.SPLIT.fullmatch(child)):
            return fused_facets(name) or {kind: name}
        return fused_facets(name)


def model_names(models: set[tuple[str, ...]]) -> dict[tuple[str, ...], str | None]:
    """Each by its own folder, and by its whole path if two experiments have that folder."""
    namesakes: dict[tuple[str, ...], int] = defaultdict(int)
    for model in models:
        namesakes[model[-1:]] += 1
    shares_top = len({model[:-1] for model in models}) == 1
    return {
        model: "/".join(model[-1:] if shares_top and namesakes[model[-1:]] == 1 else model) or None
        for model in models
    }


def _choose(namesakes: Sequence[Puzzle], said: Mapping[str, str]) -> Puzzle | str:
    fitting = [puzzle for puzzle in namesakes if _fits(puzzle, said)]
    if not fitting:
        return f"no item has this id under {'/'.join(reversed([*said.values()]))}"
    if len(fitting) > 1:
        # Of `maze/hard` and `hard`, the folders `maze/hard` mean the first, and `hard` the second.
        exact = [
            puzzle for puzzle in fitting if puzzle.facets.keys() - {LEVEL} == said.keys() - {LEVEL}
        ]
        fitting = exact if len(exact) == 1 and said.keys() - {LEVEL} else fitting
    if len(fitting) == 1:
        return fitting[0]
    listed = ", ".join(puzzle.label for puzzle in fitting[:_RIVALS_NAMED])
    more = ", ..." * (len(fitting) > _RIVALS_NAMED)
    return (
        f"ambiguous, as {len(fitting)} items have this id ({listed}{more}): put it in folders "
        "named like its item's, or give a narrower --items"
    )


def _fits(puzzle: Puzzle, said: Mapping[str, str]) -> bool:
    for kind, value in said.items():
        own = puzzle.facets.get(kind)
        if own is None:
            # Its own folders do not name the game, but it is no sokoban for that.
            if kind == TASK and names.is_other_game(value):
                return False
        elif names.spelled(own) != names.spelled(value) and not _is_no_clash(puzzle, kind, value):
            return False
    return True


def _is_no_clash(puzzle: Puzzle, kind: str, value: str) -> bool:
    if puzzle.layout == names.MINIVEO3:
        return kind == LEVEL  # Its name holds its size.
    # `maze` may stand for `O-39_maze_data-generator`, but never for VR-Bench's `irregular_maze`.
    task = names.task_named(puzzle.facets[kind]) if kind == TASK else None
    return puzzle.layout != names.VR_BENCH and task == names.spelled(value).removesuffix("s")


def _telling(parts: Sequence[str]) -> list[str]:
    """Of the names below an id's folder, those that tell its samples apart."""
    if len(parts) > 2 and parts[-2] == "video":
        return list(parts[:-2])  # The run's id. The file's own name is the provider's.
    return [part for part in parts if part.casefold() not in _NAMELESS]
