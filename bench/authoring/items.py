"""The items of accepted questions: ordinary folders under `items/`."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path
from typing import Final

from ...core.briefing import brief
from ...core.dice import digest
from ...core.item import ITEM_FILE, Item, write_item
from ...core.media import write_picture
from ...core.question import Medium, Origin, Question, Window, chance_among
from ...generators.questions.items import question_item, question_of
from ...generators.questions.media import write_medium
from ...generators.questions.origins import copy_original, origin_of
from ...tasks.items import INPUT_FILE, PROMPT_FILE, PUZZLE_FILES, draw_item
from ..database import MEDIA_FOLDER
from ..drafts.items import ITEMS_FOLDER
from .history import History
from .scene import Scene
from .store import AuthoringStore
from .wording import Wording

TASK: Final = "spatial-multiview"
_CUTS: Final = f"{MEDIA_FOLDER}/cuts"


def item_id(scene: Scene, id: int, wording: Wording) -> str:
    """An edit gives another, so that no reply to the old words is marked against the new."""
    sources = [camera.source for camera in scene.cameras[: len(wording.offsets)]]
    return f"{TASK}-{digest(sources, id, wording.model_dump())[:12]}"


def has_item(folder: Path, scene: Scene, history: History) -> bool:
    home = _home(folder, item_id(scene, history.id, history.wording))
    return all((home / name).is_file() for name in _files(history.wording))


def align_item(store: AuthoringStore, id: int) -> None:
    """Clips are cut with the store unlocked. What makes the folder an item is written under it."""
    with store.transaction():
        history = store.history(id)
        scene, is_accepted = store.scene(history.scene), history.state == "accepted"
        remove_items(store.folder, scene, history, but=history.wording if is_accepted else None)
    if not is_accepted or has_item(store.folder, scene, history):
        return
    item = _item(store.folder, scene, history)
    home = _home(store.folder, item.id)
    _write_all_but_the_record(item, home, store.folder / _CUTS)
    with store.transaction():
        if store.history(id).stamp == history.stamp:
            write_item(item, home)
            return
    align_item(store, id)  # Someone took a step meanwhile.


def remove_items(folder: Path, scene: Scene, history: History, but: Wording | None = None) -> None:
    """Of each of its wordings. Only our own files go, and first the one that makes it an item."""
    for wording in {wording for _, wording in history.versions} - {but}:
        home = _home(folder, item_id(scene, history.id, wording))
        for name in (ITEM_FILE, *_files(wording)):
            with suppress(FileNotFoundError, NotADirectoryError):
                (home / name).unlink()
        with suppress(OSError):
            home.rmdir()


def _home(folder: Path, item: str) -> Path:
    return folder / ITEMS_FOLDER / TASK / item


def _files(wording: Wording) -> list[str]:
    return [*PUZZLE_FILES, *(_view_file(at + 1) for at in range(len(wording.views)))]


def _view_file(number: int) -> str:
    return f"view-{number}.mp4"


def _write_all_but_the_record(item: Item, home: Path, cuts: Path) -> None:
    """A camera is cut once for all of its scene's questions."""
    question = question_of(item)
    for medium in brief(question).media:
        recipe = digest(medium.origin and medium.origin.sha256, medium.part and dict(medium.part))
        if not (cut := cuts / f"{recipe[:32]}.mp4").is_file():
            write_medium(question, medium.model_copy(update={"file": cut.name}), cuts)
        copy_original(origin_of(cut), home / medium.file)
    write_picture(home / INPUT_FILE, draw_item(item))
    (home / PROMPT_FILE).write_bytes(item.prompts["text"].encode() + b"\n")


def _item(folder: Path, scene: Scene, history: History) -> Item:
    wording = history.wording
    spares = (place for place in range(len(wording.offsets)) if place not in wording.views)
    places = enumerate((*wording.views, *spares), start=1)
    question = Question(
        type=wording.category,
        text=wording.text,
        options=wording.options,
        key=wording.key,
        chance=chance_among(len(wording.options)) if wording.options else None,
        labels="authored",
        media=tuple(_medium(folder, scene, wording, place, number) for number, place in places),
        window=Window(start=wording.start, end=wording.end),
    )
    # The folder may keep a clip re-encoded, and an export must know the user's own file again.
    recordings = [camera.source for camera in scene.cameras[: len(wording.offsets)]]
    return question_item(
        question,
        task=TASK,
        id=item_id(scene, history.id, wording),
        level=wording.level,
        seed=0,
        index=history.id,
        settings={"source": "authored", "scene": scene.name, "recordings": recordings},
    )


def _medium(folder: Path, scene: Scene, wording: Wording, place: int, number: int) -> Medium:
    """It always has a part, so that no model gets a sound or a tag that no reviewer did."""
    camera = scene.cameras[place]
    return Medium(
        file=_view_file(number),
        role="clip" if place in wording.views else "spare",
        label=f"View {number}",
        origin=Origin(path=str(folder.resolve() / camera.file), sha256=camera.sha256),
        part=Window(start=wording.offsets[place], end=camera.seconds),
    )
