"""What the names of other benchmarks' files and folders mean."""

from __future__ import annotations

import re
import unicodedata
from pathlib import PurePath
from typing import Final

from ...tasks.table import TASKS, find_task
from ..matching import CLIP_SUFFIXES, PICTURE_SUFFIXES

VBVR: Final = "VBVR"
VMEVALKIT: Final = "VMEvalKit"
VR_BENCH: Final = "VR-Bench"
MINIVEO3: Final = "MiniVeo3"

FIRST_FRAME: Final = "first_frame"
QUESTION_FOLDER: Final = "question"
"""VMEvalKit copies the puzzle and its solution into one beside each output."""

VBVR_SPLIT: Final = re.compile(r"(in|out[-_]of)[-_]domain(_\d+)?|(open|hidden)_\d+", re.I)
SPLIT: Final = re.compile(rf"{VBVR_SPLIT.pattern}|train|test|eval|val|validation", re.I)
VBVR_ID: Final = re.compile(r"\d{5}(?![^_])")
VMEVALKIT_TASK: Final = re.compile(r".+_task", re.I)
LEVEL: Final = re.compile(r"easy|medium|hard", re.I)
VR_BENCH_ID: Final = re.compile(rf"({LEVEL.pattern})_\d{{4,}}(?![^_])", re.I)
MINIVEO3_ID: Final = re.compile(r"(maze[^_]*(?:_[a-z]+)*)_\d{3,}(?![^_])", re.I)
MINIVEO3_OUTPUT: Final = re.compile(r"(?:00_)?inference(?:_(.*))?", re.I)
"""What follows the id. Without it, a clip is the reference."""
RUN: Final = re.compile(
    r"(run|seed|sample|try|trial|attempt|take)[-_ ]?\d[\d_-]*|\d\d?|20\d\d-?\d\d-?\d\d[\d_T-]*",
    re.I,
)
"""A folder that holds one more try of the same model. A longer number is a checkpoint's."""
MADE: Final = re.compile(r"video|\d+(_.*)?|.*(output|generated|inference|sample).*", re.I)
"""A file that may be a model's even though it lies in the puzzle's own folder."""
CONTAINER: Final = re.compile(r"(outputs?|results?|videos?|images?|clips?|generated)", re.I)
"""A folder whose name tells nothing."""

# The formats that we cannot read are here too, so that they count as unreadable, not as absent.
_CLIPS: Final = CLIP_SUFFIXES | {".gif", ".m4v", ".apng", ".avi", ".mpg", ".mpeg", ".wmv", ".flv"}
_PICTURES: Final = PICTURE_SUFFIXES | {".jfif", ".bmp", ".tif", ".tiff", ".avif", ".heic"}
_REFERENCE: Final = re.compile(
    r"(^|[-_ .])(first[-_ ]?frame|final[-_ ]?frame|ground[-_ ]?truth)(?![a-z])"
    r"|(^|[-_ .])(gt|reference)$|^solution$",
    re.I,
)
_INPUT: Final = re.compile(r"(^|[-_ .])(input|input[-_ ]image)$", re.I)
_REFERENCE_FOLDER: Final = re.compile(
    r"(ground[-_ ]?truths?|gt|references?)([-_ ]videos?)?|question", re.I
)
_TRIMMINGS: Final = re.compile(r"^[a-z]+-\d+-|(-task)?-data-generator$|-task$")
_MAZES: Final = frozenset({"mazes", "regular-maze", "irregular-maze", "pathfinder"})
_OTHER_GAMES: Final = re.compile(
    r"(^|-)(chess|sokoban|trap-?field|raven|rotation|clock|tetris|object-subtraction"
    r"|maze-?3d|3d-?maze)(-|$)"
)


def is_clip(file: PurePath) -> bool:
    return file.suffix.lower() in _CLIPS


def is_picture(file: PurePath) -> bool:
    return file.suffix.lower() in _PICTURES


def is_media(file: PurePath) -> bool:
    return is_clip(file) or is_picture(file)


def is_reference(file: PurePath) -> bool:
    """By its path below the outputs folder: a puzzle or a solution, which no model made."""
    return bool(
        _REFERENCE.search(file.stem)
        or (is_picture(file) and _INPUT.search(file.stem))
        or any(map(_REFERENCE_FOLDER.fullmatch, file.parts[:-1]))
    )


def spelled(name: str) -> str:
    """As our tasks are spelled."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", name).strip().casefold())


def task_named(name: str) -> str | None:
    """Our task, if the name can mean no other: `key_door_maze` has rules that we do not check."""
    bare = _TRIMMINGS.sub("", spelled(name))
    return "maze" if bare in _MAZES else bare if bare in list(TASKS) else None


def is_other_game(name: str) -> bool:
    """Known to be none of our tasks, whatever `--task` says."""
    return bool(_OTHER_GAMES.search(spelled(name)))


def is_task_folder(name: str) -> bool:
    """Not `wan-chess-lora`, which is a model's."""
    plain = spelled(name)
    return bool(task_named(name) or _OTHER_GAMES.fullmatch(plain)) or plain.endswith(
        ("-task", "-data-generator")
    )


def chosen_task(typed: str) -> str:
    """Raises UsageError. A plug-in's name is taken as it is typed."""
    return find_task(typed if typed in TASKS else task_named(typed) or typed).name


def lacks_of(task: str) -> str | None:
    """Why a picture is not enough to judge this task."""
    row = find_task(task)
    if row.key:
        return f"{task} needs each puzzle's answer: give a list with an answer column"
    if row.is_question or task == "spatial-edit":
        return f"{task} can be judged only against its items: give --items"
    return None
