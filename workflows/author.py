"""Write questions about your own multi-camera clips, and have a second person check them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from ..bench.authoring.intake import Intake, find_scenes, take_scene
from ..bench.authoring.publisher import Publisher
from ..bench.authoring.record import folder_record
from ..bench.authoring.store import AuthoringStore, holds_authoring
from ..bench.database import DATABASE_FILE, DRAFTS_FILE, locked
from ..core.errors import UsageError
from ..report.review.authoring import AuthoringServer
from .progress import Progress, silent


def add_scenes(clips: Path, out: Path, progress: Progress = silent) -> Intake:
    """Each scene is saved as soon as it is read, so the same command resumes."""
    _check_folder(clips, out)
    intake = find_scenes(clips)
    if not intake.scenes and not holds_authoring(out):
        raise UsageError(
            f"{clips}: holds no clip; give each scene a folder with one for each camera"
        )
    out.mkdir(parents=True, exist_ok=True)
    with locked(out), AuthoringStore.open(out, create=True) as store:
        for done, home in enumerate(intake.scenes):
            progress("Reading scenes", done, len(intake.scenes))
            take_scene(store, intake, home)
        if intake.scenes:
            progress("Reading scenes", len(intake.scenes), len(intake.scenes))
    return intake


def check_scenes(folder: Path) -> None:
    with AuthoringStore.open(folder) as store:
        if not store.scenes():
            raise UsageError(f"{folder}: has no scene; one is a folder with two or more clips")


@contextmanager
def open_authoring_server(
    folder: Path, *, port: int, reviewer: str | None, notify: Callable[[str], None]
) -> Iterator[AuthoringServer]:
    check_scenes(folder)
    with AuthoringStore.open(folder) as store, closing(Publisher(store, notify)) as publisher:
        name = "" if reviewer is None else store.person(reviewer)
        with AuthoringServer(store, publisher, port, name) as server:
            publisher.mend()
            yield server


def authoring_record(folder: Path) -> dict[str, Any]:
    with AuthoringStore.open(folder) as store:
        return folder_record(store)


def _check_folder(clips: Path, out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise UsageError(f"{out}: is a file, but authored questions need a folder")
    if clips.resolve() == out.resolve():
        raise UsageError(
            f"{out}: give --out another folder than the clips'; `review` opens it later"
        )
    for file, what in ((DATABASE_FILE, "is a run"), (DRAFTS_FILE, "holds drafts")):
        if (out / file).exists():
            raise UsageError(f"{out}: {what}; give authored questions a folder of their own")
