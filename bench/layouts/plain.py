"""A folder of clips or pictures with no items. Each is its own puzzle, read from frame 0."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from ...core.errors import UsageError
from ...tasks.table import find_task
from ..foreign import NO_LEVEL, foreign_puzzle
from ..matching import DEFAULT_SAMPLE, Output
from ..results import Origin
from ..roster import Roster, Told
from . import names
from .companions import companions, is_like_solution
from .survey import Survey


def plain_roster(survey: Survey, told: Told, where: object) -> Roster:
    task = _task(survey, told, where)
    roster = Roster(survey.tree, f"Read as a plain folder of {task} outputs, with no items.")
    frames, refused = frame_folders(survey, by_number=True), dict(survey.others())
    clips = {file.with_suffix("") for file in survey.media if names.is_clip(file)}
    outputs, aside = [], Counter[str]()
    for path in dict.fromkeys(f.parent if f.parent in frames else f for f in survey.media):
        below = path.relative_to(survey.root)
        if other := next((name for name in below.parts[:-1] if _is_other(name, task)), None):
            aside[other] += 1
        elif names.is_reference(below / "frame" if path in frames else below):
            refused[path] = "named like a puzzle or a reference, and not like a model's output"
        elif names.is_picture(path) and path.with_suffix("") in clips:
            refused[path] = "a picture beside its clip, such as the input or a thumbnail"
        else:
            outputs.append(path)
    belows = [path.relative_to(survey.root) for path in outputs]
    refused |= {survey.root / below: why for below, why in companions(belows).items()}
    outputs = [path for path in outputs if path not in refused]
    if not outputs:
        raise UsageError(
            f"{where}: holds no clip or picture of {task} to score; for text answers, or files "
            "named like references, give a list or --items"
        )
    stems = Counter(path if path in frames else path.with_suffix("") for path in outputs)
    has_folders = len({path.parent for path in outputs}) > 1
    for path in outputs:
        stem = path if path in frames else path.with_suffix("")
        name, id = survey.name(path), survey.name(stem if stems[stem] == 1 else path)
        note = stem.parent / f"{stem.name}.txt"
        if prompt := survey.text(note) if find_task(task).rubric else None:
            refused.pop(note, None)
        roster.foreign[id] = foreign_puzzle(
            id, task, hints=told.hints_for(task), prompt=prompt or told.prompt
        )
        roster.places[id] = task, NO_LEVEL
        origin = Origin(groups=(("folder", survey.name(path.parent)),) if has_folders else ())
        roster.matches.outputs.append(Output(id, DEFAULT_SAMPLE, path, name, origin))
    roster.matches.unmatched = sorted((survey.name(file), why) for file, why in refused.items())
    roster.set_aside = [
        f"{name} (outputs: {count:,}): it is not {task}" for name, count in sorted(aside.items())
    ]
    if doubted := [name for name in map(survey.name, outputs) if is_like_solution(Path(name))]:
        roster.notes.append(
            "Warning: some outputs are named like reference solutions, and count: "
            f"{len(doubted):,}, such as {doubted[0]}. Move them away if no model made them."
        )
    if filmed := [survey.name(path) for path in outputs if path in frames]:
        roster.notes.append(
            f"Folders read as the frames of one clip: {len(filmed):,}, such as {filmed[0]}. If "
            "each picture is an output, give a list."
        )
    return roster


def frame_folders(survey: Survey, *, by_number: bool) -> set[Path]:
    """Those that hold only `frame…` pictures or, below the root, only numbered ones."""
    held: dict[Path, list[Path]] = {}
    for file in survey.media:
        held.setdefault(file.parent, []).append(file)
    return {
        folder
        for folder, files in held.items()
        if len(files) > 1 and all(map(names.is_picture, files))
        if all(file.name.lower().startswith("frame") for file in files)
        or (folder.name.lower().endswith("frames") and folder != survey.root)
        or (by_number and folder != survey.root and all(f.stem.isdecimal() for f in files))
    }


def _task(survey: Survey, told: Told, where: object) -> str:
    folder = "".join(survey.above[-1:])
    # A folder that is merely called `maze` may hold any other benchmark's kind of maze.
    task = told.task or (names.task_named(folder) if folder.lower().endswith("_task") else None)
    if task is None:
        raise UsageError(
            f"{where}: is in no layout that tells its task; give --task, such as --task maze, "
            "or --items with the items that these outputs answer"
        )
    if names.is_task_folder(folder) and names.is_other_game(folder):
        raise UsageError(f"{where}: framegate has no verifier for {folder}")
    if lack := names.lacks_of(task):
        raise UsageError(lack)
    return task


def _is_other(folder: str, task: str) -> bool:
    return names.is_task_folder(folder) and names.task_named(folder) != task
