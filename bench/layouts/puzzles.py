"""Finding another benchmark's puzzles: by their pictures, or else by its outputs' names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final

from ...core.item import ITEM_FILE
from . import names
from .survey import Survey

SPLIT: Final = "split"
TASK: Final = "task"
SKIN: Final = "skin"
LEVEL: Final = "level"
_FUSED: Final = re.compile(rf"(.+)_(\d+)(?:_({names.LEVEL.pattern}))?", re.I)
"""VR-Bench also writes `maze/1/easy` as `maze_1_easy`."""


@dataclass(eq=False)
class Puzzle:
    layout: str
    name: str
    """By which its outputs go. Other tasks, splits and skins use it too."""
    facets: dict[str, str]
    """What its folders say, from the outermost inwards."""
    beyond: tuple[str, ...] = ()
    """The folders between the root and those."""
    picture: Path | None = None
    state: Path | None = None
    files: list[Path] = field(default_factory=list)
    """All that the benchmark itself holds of it."""

    @property
    def label(self) -> str:
        """The same at whichever level of the benchmark the user points."""
        return "/".join((*self.facets.values(), self.name))

    @property
    def item_file(self) -> Path | None:
        return next((file for file in self.files if file.name == ITEM_FILE), None)


def pictured_puzzles(survey: Survey) -> list[Puzzle]:
    found = [
        puzzle
        for folder in survey.folders
        for finder in (_in_own_folder, _of_vr_bench, _of_miniveo3)
        for puzzle in finder(survey, folder)
    ]
    # An image model's outputs may lie in an `images/` too, but without the states.
    has_states = any(puzzle.state for puzzle in found)
    return [
        puzzle
        for puzzle in found
        if puzzle.layout != names.VR_BENCH
        or not has_states
        or (puzzle.picture and puzzle.picture.parent.with_name("states") in survey.folders)
    ]


def implied_puzzle(survey: Survey, output: Path) -> Puzzle | None:
    """The puzzle that an output's path names, if that path is in one of the layouts."""
    *folders, _ = survey.trail(output)
    parts, top = [*folders, output.stem], len(survey.above)
    if (found := names.MINIVEO3_ID.match(output.stem)) and names.MINIVEO3_OUTPUT.fullmatch(
        output.stem[found.end() + 1 :]
    ):
        return _miniveo3(found[0], found[1])
    for at in range(len(parts) - 1, max(top - 1, 1) - 1, -1):
        parent = parts[at - 1]
        in_split = at > 1 and names.VBVR_SPLIT.fullmatch(parts[at - 2])
        if names.VMEVALKIT_TASK.fullmatch(parent) and at < len(folders):
            domain = parent.casefold().removesuffix("task")
            if folders[-1] == "video" or parts[at].casefold().startswith(domain):
                return _in_task_folder(parts[at], parts[:at], len(parts))
        if (found := names.VBVR_ID.match(parts[at])) and (in_split or names.is_task_folder(parent)):
            puzzle = _in_task_folder(found[0], parts[:at], len(parts))
            between = [one for one in parts[top : at - 1] if not names.CONTAINER.fullmatch(one)]
            if len(between) > 1 and puzzle.layout == names.VBVR:  # A model's folder, and a split.
                puzzle.facets = {SPLIT: parts[at - 2], **puzzle.facets}
            return puzzle
    if found := names.VR_BENCH_ID.match(output.stem):
        return Puzzle(names.VR_BENCH, found[0], _game_facets(folders, top, found[1])[0])
    return None


def name_splits(puzzles: Sequence[Puzzle], items: Survey, outputs: Survey) -> None:
    """A folder of any name above a VBVR task is a split, if the outputs have it there too."""
    held = {items.tree.real(one.picture.parent).parent for one in puzzles if one.picture}
    repeated = {
        outputs.trail(folder)[-2:]
        for folder in outputs.folders
        if outputs.tree.real(folder) not in held
    }
    for puzzle in puzzles:
        if puzzle.layout == names.VBVR and puzzle.picture and SPLIT not in puzzle.facets:
            above = items.trail(puzzle.picture)[-4:-2]
            if len(above) == 2 and above in repeated:
                puzzle.facets, puzzle.beyond = (
                    {SPLIT: above[0], **puzzle.facets},
                    puzzle.beyond[:-1],
                )


def fused_facets(name: str) -> dict[str, str]:
    found = _FUSED.fullmatch(name)
    if not (found and names.is_task_folder(found[1])):
        return {}
    return {TASK: found[1], SKIN: found[2], **({LEVEL: found[3]} if found[3] else {})}


def _in_own_folder(survey: Survey, folder: Path) -> Iterator[Puzzle]:
    picture, trail = survey.first_frame_in(folder), survey.trail(folder)
    if picture and len(trail) > 1 and trail[-1] != names.QUESTION_FOLDER:
        puzzle = _in_task_folder(trail[-1], trail[:-1], len(survey.above))
        puzzle.picture = picture
        files = (folder / name for name in survey.folders[folder].files)
        puzzle.files = [
            f for f in files if not names.is_media(f) or names.is_reference(Path(f.name))
        ]
        yield puzzle


def _in_task_folder(name: str, folders: Sequence[str], top: int) -> Puzzle:
    """`top` is how many of the folders are the root or above it."""
    *rest, task = folders
    is_kit = names.VMEVALKIT_TASK.fullmatch(task) or not name.isdecimal()
    facets = {TASK: task}
    if rest and names.SPLIT.fullmatch(rest[-1]):
        facets = {SPLIT: rest.pop(), **facets}
    return Puzzle(names.VMEVALKIT if is_kit else names.VBVR, name, facets, tuple(rest[top:]))


def _of_vr_bench(survey: Survey, folder: Path) -> Iterator[Puzzle]:
    trail = survey.trail(folder)
    if trail[-1:] != ("images",):
        return
    videos = survey.folders.get(folder.parent / "videos")
    references: dict[str, list[Path]] = {}
    for file in (videos.path / name for name in videos.files) if videos else ():
        for stem in (file.stem, file.stem.rpartition("_")[0]):
            references.setdefault(stem, []).append(file)
    for picture in (folder / name for name in survey.folders[folder].files):
        state = folder.parent / "states" / f"{picture.stem}.json"
        named, stated = names.VR_BENCH_ID.fullmatch(picture.stem), survey.holds(state)
        if names.is_picture(picture) and (named or stated):
            facets, beyond = _game_facets(trail[:-1], len(survey.above), named and named[1])
            files = [picture, *[state] * stated, *references.get(picture.stem, ())]
            name = survey.trail(picture.with_suffix(""))[-1]
            yield Puzzle(
                names.VR_BENCH, name, facets, beyond, picture, state if stated else None, files
            )


def _game_facets(
    folders: Sequence[str], top: int, level: str | None
) -> tuple[dict[str, str], tuple[str, ...]]:
    """Of `<split>/<game>/<skin>/<level>`, of which any may be absent; and the other folders."""
    found: dict[str, str] = {}
    beyond: list[str] = []
    for at in range(len(folders) - 1, -1, -1):
        name, follows_game = folders[at], at > 0 and names.is_task_folder(folders[at - 1])
        said = fused_facets(name)
        if names.LEVEL.fullmatch(name):
            said = {LEVEL: name}
        elif names.is_task_folder(name):
            said = {TASK: name}
        elif names.SPLIT.fullmatch(name):
            said = {SPLIT: name}
        elif TASK not in found and (
            (follows_game and LEVEL in found) or (name.isdecimal() and (found or follows_game))
        ):
            said = {SKIN: name}
        if said and not said.keys() & found.keys():
            found |= said
        elif at >= top:
            beyond.insert(0, name)
        elif not names.CONTAINER.fullmatch(name):
            break
    if level:
        found.setdefault(LEVEL, level)
    return {kind: found[kind] for kind in (SPLIT, TASK, SKIN, LEVEL) if kind in found}, (*beyond,)


def _of_miniveo3(survey: Survey, folder: Path) -> Iterator[Puzzle]:
    for picture in (folder / name for name in survey.folders[folder].files):
        found = names.MINIVEO3_ID.match(picture.stem)
        if found and picture.stem == f"{found[0]}_00" and names.is_picture(picture):
            puzzle = _miniveo3(found[0], found[1])
            puzzle.picture, puzzle.beyond = picture, survey.trail(folder)[len(survey.above) :]
            others = (folder / f"{found[0]}{suffix}" for suffix in (".mp4", ".txt", ".json"))
            puzzle.files = [picture, *filter(survey.holds, others)]
            yield puzzle


def _miniveo3(name: str, size: str) -> Puzzle:
    return Puzzle(names.MINIVEO3, name, {LEVEL: size})
