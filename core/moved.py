"""Finding a question's originals again after the folder that holds them and it was moved."""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import Any


def refind_origins(puzzle: dict[str, Any], folder: Path) -> None:
    """Each origin that is gone is looked for above the item, by its folder's name and its own.

    A wrong find does no harm, since an origin is held against its hash whenever it is used.
    """
    media = puzzle.get("media")
    for medium in media if isinstance(media, list) else ():
        match medium:
            case {"origin": {"path": str(path)} as origin} if not _is_file(path):
                names = re.split(r"[/\\]", path)[-2:]  # It may come from another system.
                places = (above.joinpath(*names) for above in folder.resolve().parents)
                origin["path"] = str(next(filter(_is_file, places), path))


def _is_file(path: str | Path) -> bool:
    return os.path.isfile(path)  # noqa: PTH113 (Path's raises for a folder that may not be read.)
