"""A row of training data, and the pictures that rows share."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Final, NamedTuple

from ...core.model import Attachment
from .entries import Entry

PICTURES: Final = "pictures"
_SUFFIXES: Final = {"image/jpeg": "jpg", "image/png": "png"}

Turn = dict[str, object]


class UnfitError(Exception):
    """The item makes no row of this format. The message is the reason that it is counted under."""


class Picture(NamedTuple):
    label: str
    file: str
    """Relative to its split's folder."""


@dataclass(frozen=True)
class Row:
    entry: Entry
    pictures: Sequence[Picture]
    columns: Mapping[str, object]
    """The format's own."""


class Album:
    """Pictures under the hash of their content, so that each is stored once."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._made: dict[Hashable, list[Picture]] = {}

    def pictures(self, recipe: Hashable, make: Callable[[], Iterable[Attachment]]) -> list[Picture]:
        """`make` is called once for a recipe, since many questions are asked of one clip."""
        if recipe not in self._made:
            self._made[recipe] = list(map(self._kept, make()))
        return self._made[recipe]

    def _kept(self, picture: Attachment) -> Picture:
        name = hashlib.sha256(picture.content).hexdigest()[:24]
        file = f"{PICTURES}/{name}.{_SUFFIXES[picture.media_type]}"
        if not (path := self._folder / file).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(picture.content)
        return Picture(picture.label, file)


def user_turn(pictures: Iterable[Picture], prompt: str) -> Turn:
    """Each picture after its label, and then the prompt, as `bench` sends them."""
    parts: list[dict[str, str]] = []
    for picture in pictures:
        parts += [_text(f"{picture.label}:"), {"type": "image"}]
    return {"role": "user", "content": [*parts, _text(prompt)]}


def assistant_turn(reply: str) -> Turn:
    return {"role": "assistant", "content": [_text(reply)]}


def _text(text: str) -> dict[str, str]:
    return {"type": "text", "text": text}
