"""Copying one puzzle or output into the run, in a form that a browser can show.

They are copies and not links, since an encoder that overwrites an output writes through a link.
"""

from __future__ import annotations

import errno
import shutil
from contextlib import suppress
from pathlib import Path
from typing import Any, Final, get_args

import av

from ...core.errors import UnreadableError
from ...core.item import Item, Modality
from ...core.media import read_frames, read_picture, write_clip, write_picture
from ...core.media.files import Format, identify, open_local
from ...core.media.playback import Playback, playback_of
from ...core.media.text import read_reply
from ...tasks.items import INPUT_FILE, draw_item
from ...tasks.table import find_task
from ..database import MEDIA_FOLDER
from ..fingerprint import folder_digest
from ..foreign import Foreign
from .questions import shown_question

Kept = tuple[dict[str, Any], list[str]]
"""A record for the viewer, and the files that it names, relative to the run."""

_PICTURES: Final[dict[Format | None, str]] = {"PNG": ".png", "JPEG": ".jpg", "WebP": ".webp"}
_UNTIMED_FPS: Final = 12
"""For a folder of frames, which has no rate of its own."""
_PREVIEW_CRF: Final = 20
_LONGEST_TEXT: Final = 50_000
"""Characters shown of a text answer, from its end, where the answer is."""
_SPARE_BYTES: Final = 100 << 20
"""Left free on the disk, for the results and the report."""


def keep_puzzle(run: Path, stem: str, item: Item, folder: Path) -> Kept:
    picture, given = f"{MEDIA_FOLDER}/{stem}.png", folder / INPUT_FILE
    if given.is_file():
        _copy(given, run / picture)
    else:
        write_picture(run / picture, draw_item(item))
    task, layout = find_task(item.task), item.puzzle.get("layout")
    has_size = isinstance(layout, dict) and {"width", "height"} <= layout.keys()
    record: dict[str, Any] = {
        "puzzle": picture,
        # A reading's places are in the picture as it was drawn, and input.png may be resized.
        "puzzle_size": [layout["width"], layout["height"]] if layout and has_size else None,
        "prompts": item.prompts,
        "reference": task.generator().solution_text(item).strip() if task.key else None,
    }
    if task.is_question:
        record["question"] = question = shown_question(item)
        record["reference"] = question["key"]
    return record, [picture]


def keep_foreign(run: Path, stem: str, puzzle: Foreign, shown: Path | None) -> Kept:
    """`shown` is its picture, or the output whose frame 0 stands for it."""
    picture = None
    if shown is not None:
        with suppress(UnreadableError):  # The sample's own result says so.
            if not (run / (name := f"{MEDIA_FOLDER}/{stem}.png")).exists():
                _check_room(run, 0)
                write_picture(run / name, read_picture(shown).rgb())
            picture = name
    record = {
        "puzzle": picture,
        "from_frame0": picture is not None and puzzle.input is None,
        "prompts": dict.fromkeys(get_args(Modality), puzzle.prompt),
        "reference": puzzle.answer if isinstance(puzzle.answer, str) else None,
    }
    return record, [picture] if picture else []


def keep_output(run: Path, stem: str, output: Path, frames: int, *, inside: bool) -> Kept:
    """`frames` is how many the verifier read. One that is `inside` the run is used where it is."""
    suffix, record = _as_it_is(output, frames)
    original = None
    if inside and suffix in (None, output.suffix):
        original = output.relative_to(run).as_posix()
    elif output.is_dir():
        record["digest"] = folder_digest(output)  # Its frames are not kept, but a label names them.
    else:
        original = f"{MEDIA_FOLDER}/{stem}{suffix or '.original'}"
        _copy(output, run / original)
    source = original
    if suffix is None:
        source = f"{MEDIA_FOLDER}/{stem}{'.mp4' if frames > 1 else '.png'}"
        _check_room(run, 0)
        if frames > 1:
            pixels = (frame.rgb() for frame in read_frames(output))
            write_clip(run / source, pixels, fps=record["fps"], crf=_PREVIEW_CRF)
        else:
            write_picture(run / source, read_picture(output).rgb())
    files = [file for file in {source, original} if file]
    return {**record, "frames": frames, "src": source, "original": original}, files


def found_in_place(run: Path, output: str, frames: int) -> dict[str, Any] | None:
    """The record of an output in the run that a browser shows as it is. Writes nothing."""
    try:
        suffix, record = _as_it_is(run / output, frames)
    except (UnreadableError, av.FFmpegError):
        return None
    return {**record, "frames": frames, "src": output, "original": output} if suffix else None


def _as_it_is(output: Path, frames: int) -> tuple[str | None, dict[str, Any]]:
    """The extension under which a browser shows the file, if any, and what it then shows."""
    if (text := read_reply(output)) is not None:
        cut = len(text) - _LONGEST_TEXT
        note = f"The first {cut:,} characters are left out." if cut > 0 else None
        return ".txt", {"kind": "text", "text": text[-_LONGEST_TEXT:], "note": note}
    if frames <= 1:
        if output.is_dir():
            return None, {"kind": "picture"}
        with open_local(output) as file:
            return _PICTURES.get(identify(file)), {"kind": "picture"}
    playback = Playback([], None) if output.is_dir() else playback_of(output, frames)
    record = {"kind": "clip", "fps": playback.fps or _UNTIMED_FPS}
    if playback.suffix is None:
        # A whole rate, so that the encoder stores exactly the one that the player assumes.
        fps = max(1, round(playback.fps or _UNTIMED_FPS))
        return None, {**record, "fps": fps, "note": "Encoded again for the browser."}
    return playback.suffix, {**record, "times": None if playback.is_even else playback.times}


def _copy(source: Path, target: Path) -> None:
    _check_room(target.parent, source.stat().st_size)
    target.unlink(missing_ok=True)
    shutil.copyfile(source, target)


def _check_room(folder: Path, size: int) -> None:
    if shutil.disk_usage(folder).free < size + _SPARE_BYTES:
        raise OSError(errno.ENOSPC, "the disk is nearly full")
