"""One puzzle with its prompts, as stored in `item.json`."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any, Final, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    ValidationError,
    model_serializer,
)

from .errors import UnreadableError
from .moved import refind_origins

Modality = Literal["video", "image", "text"]

SCHEMA_VERSION: Final = 1
ITEM_FILE: Final = "item.json"
SUITE_FILE: Final = "suite.json"
SUITE_JOURNAL: Final = "suite.unfinished"
_MAX_FILE_BYTES: Final = 16 << 20  # Thousands of times a real item; spares parsing a stray clip.


class Item(BaseModel):
    """A puzzle. It depends only on its task, settings, seed and index."""

    model_config = ConfigDict(frozen=True)

    schema_version: int = Field(default=SCHEMA_VERSION, ge=1, le=SCHEMA_VERSION)
    id: str = Field(pattern=r"^\w[\w.-]*$")
    """Names the item's folder and its outputs, so it holds no separator."""
    task: str
    level: str
    seed: int
    index: int
    settings: dict[str, Any] = Field(default_factory=dict)
    """The generator's options, and what it drew for this item."""
    prompts: dict[Modality, str]
    options: list[str] | None = None
    """Of a choice question, lettered from A. Any other item is stored without this field."""
    puzzle: dict[str, Any]
    """The task's own record, such as `MazePuzzle`, as JSON. It is all that a verifier needs."""

    @model_serializer(mode="wrap")
    def _without_absent_options(self, dump: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        # A return type here would replace the model's JSON schema.
        record = dump(self)
        if self.options is None:
            record.pop("options", None)
        return record


def item_file(path: str | os.PathLike[str]) -> Path:
    """The `item.json` that a path means: itself, or the one in that folder."""
    path = Path(path)
    return path / ITEM_FILE if path.is_dir() else path


def read_item(path: str | os.PathLike[str]) -> Item:
    """Read an item from its folder or its `item.json`."""
    file = item_file(path)
    record = _read_json_object(file)
    version = record.get("schema_version")
    if isinstance(version, int | float) and version > SCHEMA_VERSION:
        raise UnreadableError(
            file,
            f"written by a newer framegate (schema_version {version}, and this one reads up to "
            f"{SCHEMA_VERSION}); upgrade framegate",
        )
    try:
        item = Item.model_validate(record)
    except ValidationError as error:
        raise UnreadableError(file, f"not a valid item: {first_problem(error)}") from None
    try:
        item.model_dump_json()  # As a run does, to store it.
    except ValueError as error:
        half = "it holds half of a surrogate pair, such as \\ud800, which is no character"
        cause = half if "surrogate" in str(error) else "it is nested too deeply"
        raise UnreadableError(file, f"not a valid item: {cause}") from None
    refind_origins(item.puzzle, file.parent)
    return item


def write_item(item: Item, folder: Path) -> None:
    """Write `item.json` whole or not at all, so that an interruption leaves no broken item."""
    partial = folder / f"{ITEM_FILE}.part"
    partial.write_bytes(item.model_dump_json(indent=2).encode() + b"\n")
    partial.replace(folder / ITEM_FILE)


def first_problem(error: ValidationError) -> str:
    """Pydantic's report cut down to one line: the first bad field and what is wrong with it."""
    problem = error.errors()[0]
    field = ".".join(str(part) for part in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    return f"{field}: {message}" if field else message


def _read_json_object(file: Path) -> dict[str, Any]:
    try:
        if file.stat().st_size > _MAX_FILE_BYTES or not file.is_file():
            raise UnreadableError(file, f"not an {ITEM_FILE}; name an item's folder")
        content = file.read_bytes()
    except FileNotFoundError:
        raise UnreadableError(
            file, f"not found; an item is a folder that holds {ITEM_FILE}"
        ) from None
    except OSError as error:
        raise UnreadableError(file, error.strerror or "cannot be opened") from None
    if not content.strip():
        raise UnreadableError(file, "the file is empty")
    try:
        # Given bytes, json detects a byte-order mark and UTF-16, as Windows tools write them.
        record = json.loads(content, object_pairs_hook=_without_repeated_keys)
    except UnicodeDecodeError:
        raise UnreadableError(file, "not JSON text in UTF-8") from None
    except (ValueError, RecursionError) as error:
        raise UnreadableError(file, f"not valid JSON: {error}") from None
    if not isinstance(record, dict):
        raise UnreadableError(file, "not an item: expected one JSON object")
    return record


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    record: dict[str, Any] = {}
    for key, value in pairs:
        if key in record and record[key] != value:
            raise ValueError(f"the key {key!r} has two different values")
        record[key] = value
    return record
