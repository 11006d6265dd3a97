"""A digest of all that a verdict depends on: the output's bytes, the item and the verifier."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from ..core.item import Item
from .walk import is_clutter

if TYPE_CHECKING:
    from .foreign import Foreign


def fingerprint(output: Path, item: Item | Foreign, versions: Mapping[str, str]) -> str | None:
    """None if the output cannot be opened. Times and folders play no part, so copies agree."""
    try:
        content = folder_digest(output) if output.is_dir() else file_digest(output)
    except OSError:
        return None
    puzzle = item.model_dump(mode="json") if isinstance(item, Item) else [item.id, item.digest]
    # The extension decides whether text counts as an answer.
    parts = [content, output.suffix.lower(), puzzle, dict(versions)]
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def file_digest(path: Path) -> str:
    if not path.is_file():  # Opening a pipe would wait for its writer.
        raise FileNotFoundError(path)
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def folder_digest(folder: Path) -> str:
    """Names count here, because they order the frames."""
    files = sorted(path for path in folder.iterdir() if not is_clutter(path.name))
    listing = [(path.name, file_digest(path)) for path in files]
    return hashlib.sha256(json.dumps(listing).encode()).hexdigest()
