"""Files that are no output but go with one, such as `a_solution.mp4` and `thumbs/a.jpg`.

A model's own clip may be called `solution` too, so a name counts only beside its namesake.
"""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Final

from . import names

_SOLUTION: Final = frozenset(
    {"solution", "solutions", "gt", "ref", "refs", "reference", "expected", "oracle"}
)
_STILL: Final = frozenset(
    {"thumb", "thumbs", "thumbnail", "thumbnails", "poster", "posters", "preview", "previews"}
    | {"cover", "input", "inputs", "puzzle", "puzzles", "first", "last", "start", "frame"}
    | {"mp4", "mov", "webm", "mkv"}
)
_ONLY_STILLS: Final = frozenset({"thumbs", "thumbnails", "inputs"})
"""Folders whose pictures no model made, whatever else there is."""


def is_like_solution(path: Path) -> bool:
    return bool(_said(path) & _SOLUTION)


def companions(paths: Sequence[Path]) -> dict[Path, str]:
    """Each with the reason. The paths are relative to the outputs folder."""
    others = _Namesakes(path for path in paths if not is_like_solution(path))
    clips = _Namesakes(filter(names.is_clip, paths))
    found = {}
    for path in paths:
        said = _said(path)
        if said & _SOLUTION and (twin := others.of(path, _SOLUTION)):
            found[path] = f"named like the reference solution of {twin.name}"
        elif not names.is_picture(path):
            continue
        elif said & _STILL and (twin := clips.of(path, _STILL)):
            found[path] = f"a picture of {twin.name}, such as its input or a thumbnail"
        elif _ONLY_STILLS & {part.casefold() for part in path.parts[:-1]}:
            found[path] = "in a folder of inputs or thumbnails"
    return found


class _Namesakes:
    def __init__(self, paths: Iterable[Path]) -> None:
        self._by_word: dict[str, set[Path]] = defaultdict(set)
        for path in paths:
            for word in _words([path.stem]):
                self._by_word[word].add(path)

    def of(self, path: Path, ignored: frozenset[str]) -> Path | None:
        """One whose name has all the other words of this one's, and lacks one of those."""
        held = sorted((self._by_word[word] for word in _words([path.stem]) - ignored), key=len)
        alike = sorted(held[0].intersection(*held[1:])) if held else []
        return next((one for one in alike if (_said(path) & ignored) - _said(one)), None)


def _said(path: Path) -> set[str]:
    return _words([*path.parts[:-1], path.stem])


def _words(parts: Iterable[str]) -> set[str]:
    text = unicodedata.normalize("NFC", " ".join(parts)).casefold()
    return set(re.findall(r"mp4|\d+|[^\W\d_]+", text))
