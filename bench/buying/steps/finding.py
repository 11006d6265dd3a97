"""Who is in each set of clips. It is worked out once, and kept in the run."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path

from ....core.errors import FramegateError, UnreadableError
from ....core.media import Pixels
from ....vision import people
from ....vision.people import Detector, Embedder, Identities
from ...budget import Budget
from ...pool import Failure
from ..media_files import MediaFile
from ..puzzle_files import digest
from ..variants import Finders

Tools = dict[Finders, tuple[Detector, Embedder]]


def load_tools(wanted: Iterable[Finders]) -> Tools:
    return {
        names: (people.load_detector(names.detector), people.load_embedder(names.embedder))
        for names in wanted
    }


class Finder:
    """A resumed sample must see the labels that its earlier steps saw, on any machine."""

    def __init__(self, budget: Budget, tools: Tools) -> None:
        self._budget, self._tools = budget, tools

    def identities(self, clips: Sequence[MediaFile], names: Finders) -> Identities:
        key = digest(repr([*names, *(clip.pixels_digest for clip in clips)]))
        with self._budget.transaction() as database:
            kept = database.execute("SELECT found FROM identities WHERE clips = ?", (key,))
            if row := kept.fetchone():
                return Identities.model_validate_json(row[0])
        found = self._identify([clip.file() for clip in clips], names)
        with self._budget.transaction() as database:
            database.execute("INSERT INTO identities VALUES (?, ?)", (key, found.model_dump_json()))
        return found

    def _identify(self, files: Sequence[Path], names: Finders) -> Identities:
        try:
            return people.identify(files, *self._tools[names])
        except UnreadableError:
            raise
        except Exception as error:  # Ours, so it must not pass for a gate that stayed shut.
            cause = error if isinstance(error, FramegateError) else Failure.of(error).reason
            raise FramegateError(
                f"finding people with {names.detector} and {names.embedder} failed: {cause}"
            ) from error


def anchor_frames(clips: Sequence[MediaFile], found: Identities) -> list[Pixels]:
    return _anchor_frames(tuple((clip.file(), clip.facts.digest) for clip in clips), found)


@lru_cache(maxsize=4)
def _anchor_frames(files: tuple[tuple[Path, str], ...], found: Identities) -> list[Pixels]:
    """Kept, since each step of a sample marks them anew."""
    return people.anchor_frames([file for file, _ in files], found)
