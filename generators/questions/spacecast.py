"""SpaceCast-Bench's own questions, from its Parquet release."""

from __future__ import annotations

import hashlib
import io
import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Final

from ...core.errors import UnreadableError, UsageError
from ...core.item import Item
from ...core.media.files import identify
from ...core.question import LETTERS, Evidence, Frame, Medium, Origin, Question, Role, chance_among
from .published import (
    Entry,
    Fields,
    choice_key,
    entry_at,
    files_under,
    options_in,
    published_item,
    row_named,
    selected,
    text_in,
)
from .shards import PICTURES, Stamp, embedded_pictures, read_columns, stamp_of

TASK: Final = "spatial-predict"
CREDIT: Final = "SpaceCast-Bench (Li et al., 2026, arXiv:2610.12402)"
_NEEDED: Final = ("question_uid", "question", "options", "answer", "level")
_OPTIONAL: Final = (
    "source_type", "type", "dataset", "scene_id", "multi_select", "option_labels", "image_roles",
)  # fmt: skip
_FRAMES: Final[dict[str, Frame]] = {
    "_agent": "camera",
    "_object_centric": "object",
    "_allocentric": "world",
}
_SUFFIXES: Final = {"JPEG": "jpg", "PNG": "png", "WebP": "webp"}


@dataclass(frozen=True)
class _Row(Entry):
    shard: Path
    number: int
    roles: tuple[str, ...]


def count(source: str | os.PathLike[str], level: str | None = None, type: str | None = None) -> int:
    return len(_chosen(source, level, type))


def make_item(
    source: str | os.PathLike[str],
    seed: int,
    index: int,
    *,
    level: str | None = None,
    type: str | None = None,
    evidence: Evidence = "views",
) -> Item:
    """`source` is a Parquet file, or a folder of shards."""
    row = entry_at(_chosen(source, level, type), source, index, evidence)
    pictures = embedded_pictures(row.shard, row.number)
    with row_named(row.shard, row.number):
        media = _media(row, pictures)
    return published_item(TASK, row, media, seed, index, evidence)


def _chosen(source: str | os.PathLike[str], level: str | None, type: str | None) -> list[_Row]:
    shards = files_under(Path(source), [".parquet"])
    if not shards:
        raise UsageError(f"{source}: holds no Parquet file, in itself or in its data folder")
    tests = [shard for shard in shards if shard.name.startswith("test")]
    return selected(_rows(tuple(map(stamp_of, tests or shards))), source, level, type)


@lru_cache(maxsize=4)
def _rows(shards: tuple[Stamp, ...]) -> list[_Row]:
    rows: dict[object, _Row] = {}
    for shard in shards:
        columns, records = read_columns(shard.path, (*_NEEDED, *_OPTIONAL))
        if lacking := [name for name in (*_NEEDED, PICTURES) if name not in columns]:
            cause = f"not SpaceCast-Bench: it has no column {', '.join(lacking)}"
            raise UnreadableError(shard.path, cause)
        for number, fields in enumerate(records):
            with row_named(shard.path, number):
                row = _row(fields, shard.path, number)
                if (first := rows.setdefault(row.identity, row)) is not row:
                    raise ValueError(
                        f"its question_uid is also in row {first.number + 1} of {first.shard.name}"
                    )
    if not rows:
        raise UnreadableError(shards[0].path, "holds no questions")
    return list(rows.values())


def _row(fields: Fields, shard: Path, number: int) -> _Row:
    options, uid = options_in(fields), text_in(fields, "question_uid")
    if (fields.get("option_labels") or None) not in (None, list(LETTERS[: len(options)])):
        raise ValueError("option_labels are not the letters from A, in order")
    several, roles = fields.get("multi_select"), fields.get("image_roles")
    if not isinstance(several, bool | None):
        raise ValueError(f"multi_select should be true or false, and is {several!r}")
    key = choice_key(fields["answer"], options, several=several)
    type = text_in(fields, "source_type", "type")
    question = Question(
        type=type,
        frame=next((frame for ending, frame in _FRAMES.items() if type.endswith(ending)), None),
        text=text_in(fields, "question"),
        options=options,
        key=key,
        chance=chance_among(len(options), several=key.several),
        labels="published",
    )
    scene = {name: text_in(fields, name, needed=False) for name in ("dataset", "scene_id")}
    return _Row(
        identity=(uid,),
        level=text_in(fields, "level"),
        question=question,
        settings={"source": CREDIT, "question_uid": uid, **scene},
        shard=shard,
        number=number,
        roles=tuple(map(str, roles)) if isinstance(roles, list) else (),
    )


def _media(row: _Row, pictures: list[bytes]) -> list[Medium]:
    """In the row's order, which is anchor A, the bridges and anchor B unless its roles differ."""
    if len(pictures) > len(LETTERS):
        raise ValueError(f"it has more than {len(LETTERS)} pictures")
    if not pictures or not all(pictures):
        raise ValueError("its pictures are not embedded")
    if row.roles and len(row.roles) != len(pictures):
        raise ValueError(f"it has {len(pictures)} pictures, and {len(row.roles)} image_roles")
    media: list[Medium] = []
    for place, content in enumerate(pictures):
        is_bridge = "bridge" in row.roles[place] if row.roles else 0 < place < len(pictures) - 1
        role: Role = "bridge" if is_bridge else "anchor"
        before = sum(medium.role == role for medium in media)
        label = f"Bridge {before + 1}" if is_bridge else f"View {LETTERS[before]}"
        if (suffix := _SUFFIXES.get(identify(io.BytesIO(content)) or "")) is None:
            raise ValueError(f"picture {place + 1} is not JPEG, PNG or WebP")
        sha256 = hashlib.sha256(content).hexdigest()
        origin = Origin(path=str(row.shard), sha256=sha256, row=row.number, place=place)
        file = f"{label.lower().replace(' ', '-')}.{suffix}"
        media.append(Medium(file=file, role=role, label=label, origin=origin))
    return media
