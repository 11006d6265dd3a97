"""The items of approved drafts: ordinary folders under `items/`."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Final

from ...core.dice import digest
from ...core.item import ITEM_FILE, Item
from ...core.media.files import identify, open_local
from ...core.question import Medium, Origin
from ...generators.questions.items import question_item
from ...tasks.items import PUZZLE_FILES, save_item
from .entry import Entry

TASK: Final = "spatial-multihop"
ITEMS_FOLDER: Final = "items"
_CLIP_FILES: Final[dict[str | None, str]] = {
    "MP4": "clip.mp4",
    "Matroska": "clip.mkv",
    "GIF": "clip.gif",
    "PNG": "clip.png",
    "WebP": "clip.webp",
}


def item_id(entry: Entry) -> str:
    """An edit gives another, so that no reply to the old words is marked against the new."""
    return f"{TASK}-{digest(entry.clip.sha256, entry.id, entry.draft.model_dump())[:12]}"


def publish(folder: Path, entry: Entry) -> None:
    if not (_home(folder, entry) / ITEM_FILE).exists():
        save_item(_item(folder, entry), folder / ITEMS_FOLDER)


def withdraw(folder: Path, entry: Entry) -> None:
    """Only our own files go, and first the one that makes it an item."""
    home = _home(folder, entry)
    for name in (ITEM_FILE, *PUZZLE_FILES, *_CLIP_FILES.values()):
        with suppress(FileNotFoundError, NotADirectoryError):
            (home / name).unlink()
    with suppress(OSError):
        home.rmdir()


def _home(folder: Path, entry: Entry) -> Path:
    return folder / ITEMS_FOLDER / TASK / item_id(entry)


def _item(folder: Path, entry: Entry) -> Item:
    original = folder / entry.clip.media["original"]
    with open_local(original) as file:
        name = _CLIP_FILES.get(identify(file), "clip.mp4")
    origin = Origin(path=str(original.absolute()), sha256=entry.clip.sha256)
    return question_item(
        entry.draft.as_question(Medium(file=name, role="clip", label="the clip", origin=origin)),
        task=TASK,
        id=item_id(entry),
        level=entry.level,
        seed=0,
        index=entry.id,
        settings={"source": "drafts", "clip": entry.clip.name, "drafted_by": entry.model},
    )
