"""Taking the user's scenes into the folder. Each folder of clips is one, known by its bytes."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path, PurePosixPath

from ...core.errors import UnreadableError
from ..drafts.clips import FoundClips, UserClip, find_clips
from ..walk import storable
from .containers import other_container
from .footage import Kept, keep_footage
from .scene import Scene
from .store import AuthoringStore


@dataclass
class Intake:
    found: FoundClips
    scenes: dict[Path, list[str]]
    """For each folder, the names of its clips, in the order of their numbers."""
    added: list[str] = field(default_factory=list)
    grown: list[str] = field(default_factory=list)
    """Known scenes that have gained a camera."""
    known: int = 0
    lone: list[str] = field(default_factory=list)
    """Folders with fewer than two readable clips."""


def find_scenes(clips: Path) -> Intake:
    if clips.is_file():
        raise UnreadableError(clips, "is a file; name a folder with a clip for each camera")
    if not clips.is_dir():
        raise UnreadableError(clips, "no such folder")
    found, scenes = find_clips(clips, also=other_container), defaultdict(list)
    for name in sorted(found.paths, key=_as_numbered):
        scenes[found.paths[name].parent].append(name)
    return Intake(found, dict(scenes))


def take_scene(store: AuthoringStore, intake: Intake, home: Path) -> None:
    """A scene is the same one if it has only gained or lost clips."""
    names = _by_hash(intake, home)
    name = str(PurePosixPath(intake.scenes[home][0]).parent)
    name = storable(home.resolve().name or "scene") if name == "." else name
    scenes = store.scenes()
    scene = next((one for one in scenes if _is_same(one, set(names))), None)
    if not scene and len(names) < 2:
        intake.lone.append(name)
        return
    cameras = scene.cameras if scene else ()
    whole = {one.source for one in cameras if (store.folder / one.file).is_file()}
    kept: dict[str, Kept] = {}
    for source, clip in names.items():
        if source not in whole:
            with _noting(intake, clip):
                path = intake.found.paths[clip]
                kept[source] = keep_footage(store.folder, path, storable(path.name), source)
    # What is unreadable is no part of it, so this may be a known scene after all.
    sound = {*kept, *(whole & names.keys())}
    scene = scene or next((one for one in scenes if _is_same(one, sound)), None)
    if not scene and len(kept) < 2:
        intake.lone.append(name)
        return
    places = {one.source: place for place, one in enumerate(scene.cameras if scene else ())}
    if not scene:
        intake.added.append(name := _unused(name, scenes))
    elif kept.keys() - places.keys():
        intake.grown.append(scene.name)
    else:
        intake.known += 1
    with store.transaction():
        id = scene.id if scene else store.add_scene(name)
        for source, one in kept.items():
            store.keep_camera(id, places.setdefault(source, len(places)), *one)


def _by_hash(intake: Intake, home: Path) -> dict[str, str]:
    names: dict[str, str] = {}
    for name in intake.scenes[home]:
        with _noting(intake, name):
            source = UserClip(name, intake.found.paths[name]).sha256
            intake.found.copies += source in names
            names.setdefault(source, name)
    return names


def _is_same(scene: Scene, sources: set[str]) -> bool:
    own = {camera.source for camera in scene.cameras}
    return bool(sources) and (own <= sources or sources <= own)


def _unused(name: str, scenes: list[Scene]) -> str:
    taken = {scene.name for scene in scenes}
    others = (f"{name} ({number})" for number in count(2))
    return name if name not in taken else next(one for one in others if one not in taken)


def _as_numbered(name: str) -> list[str | int]:
    """So that cam2 comes before cam10."""
    parts = re.split(r"([0-9]{1,18})", name.casefold())
    return [int(part) if place % 2 else part for place, part in enumerate(parts)]


@contextmanager
def _noting(intake: Intake, name: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        intake.found.unreadable[name] = error.cause
