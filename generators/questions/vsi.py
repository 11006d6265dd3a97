"""Questions in the layout of VSI-Bench: a table, and clips at `<dataset>/<scene_name>.mp4`."""

from __future__ import annotations

import os
import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Final

from ...core.errors import UnreadableError, UsageError
from ...core.item import Item
from ...core.question import ChoiceKey, Evidence, Medium, NumberKey, Question, TextKey, chance_among
from ..math.published.records import read_records
from .origins import origin_of
from .published import (
    Entry,
    Fields,
    choice_key,
    entry_at,
    files_under,
    open_key,
    options_in,
    published_item,
    row_named,
    selected,
    text_in,
    tidy,
)
from .shards import Stamp, stamp_of

TASK: Final = "spatial-multihop"
CREDIT: Final = "VSI-Bench (Yang et al., 2025, arXiv:2412.14171), or a set in its layout"
UNRATED: Final = "unrated"
"""The level of a question that its source gives none."""
_SUFFIXES: Final = (".jsonl", ".json", ".parquet")
_HALVES: Final = {"test_debiased", "test_pruned"}
"""The release's two parts, which together are the whole."""
_UNITS: Final = {
    "object_abs_distance": "m",
    "object_size_estimation": "cm",
    "room_size_estimation": "m2",
}
"""For a question that does not name its own."""


@dataclass(frozen=True)
class _Row(Entry):
    table: Path
    clip: Path
    """Relative to the set's folder."""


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
    """`source` is the set's folder, or its table. A blind question does without its clip."""
    rows = _chosen(source, level, type)
    row = entry_at(rows, source, index, evidence)
    if clip := _clip_of(row):
        media = [Medium(file="clip.mp4", role="clip", label="a clip", origin=origin_of(clip))]
    elif evidence == "blind":
        media = []
    else:
        showing = {other.clip: other for other in rows}
        absent = sum(_clip_of(other) is None for other in showing.values())
        raise UnreadableError(
            _folders(row)[-1] / row.clip,
            f"no such clip ({absent} of the {len(showing)} clips of these questions are missing); "
            "unpack each data set's clips into a folder of its name, beside the questions",
        )
    return published_item(TASK, row, media, seed, index, evidence)


def _folders(row: _Row) -> list[Path]:
    folder = row.table.parent
    return [folder, folder.parent] if folder.name == "data" else [folder]


def _clip_of(row: _Row) -> Path | None:
    return next((file for folder in _folders(row) if (file := folder / row.clip).is_file()), None)


def _chosen(source: str | os.PathLike[str], level: str | None, type: str | None) -> list[_Row]:
    return selected(_rows(tuple(map(stamp_of, tables_at(Path(source))))), source, level, type)


def tables_at(source: Path) -> list[Path]:
    """A download may hold the same questions in several forms, of which one is read."""
    files = [file for file in files_under(source, _SUFFIXES) if "dataset_info" not in file.name]
    whole = [file for suffix in _SUFFIXES for file in files if file.name.lower() == f"test{suffix}"]
    shards = [file for file in files if re.fullmatch(r"test-\d+-of-\d+", file.stem)]
    halves = [file for file in files if file.stem in _HALVES and file.suffix == ".parquet"]
    if tables := whole[:1] or shards or halves or (files if len(files) == 1 else []):
        return tables
    if not files:
        raise UsageError(f"{source}: holds no questions in a .jsonl, .json or .parquet file")
    names = ", ".join(file.name for file in files[:3])
    raise UsageError(f"{source}: several files could hold the questions ({names}); name one")


@lru_cache(maxsize=4)
def _rows(tables: tuple[Stamp, ...]) -> list[_Row]:
    rows = []
    met: Counter[object] = Counter()
    for table in tables:
        for number, fields in enumerate(read_records(table.path)):
            with row_named(table.path, number):
                if not isinstance(fields, dict):
                    raise ValueError("not an object with a question and its ground_truth")
                row = _row(fields, table.path)
            rows.append(replace(row, identity=(*row.identity, met[row.identity])))
            met[row.identity] += 1
    return rows


def _row(fields: Fields, table: Path) -> _Row:
    dataset, scene = (_file_name(fields, name) for name in ("dataset", "scene_name"))
    type, text = text_in(fields, "question_type"), tidy(text_in(fields, "question"))
    options = options_in(fields)
    key = _key(fields, options, text, type)
    question = Question(
        type=type,
        frame="object" if type.startswith("object_rel_direction") else None,
        text=text,
        options=options,
        key=key,
        chance=chance_among(len(options), several=key.several) if key.kind == "choice" else None,
        labels="published",
    )
    rated = re.search(r"_(easy|medium|hard)$", type)
    level = text_in(fields, "level", "difficulty", needed=False).lower()
    settings = {"source": CREDIT, "dataset": dataset, "scene_name": scene}
    if own_id := text_in(fields, "id", needed=False):
        settings["source_id"] = own_id
    return _Row(
        identity=(dataset, scene, text, options),
        level=level or (rated[1] if rated else UNRATED),
        question=question,
        settings=settings,
        table=table,
        clip=Path(dataset, f"{scene}.mp4"),
    )


def _file_name(fields: Fields, name: str) -> str:
    """A table must not be able to have a clip from elsewhere on the machine sent to a model."""
    text = text_in(fields, name)
    if re.search(r"[/\\:\x00]", text) or not text.strip("."):
        raise ValueError(f"{name} should be a plain name, and is {text!r}")
    return text


def _key(
    fields: Fields, options: tuple[str, ...], text: str, type: str
) -> ChoiceKey | NumberKey | TextKey:
    if options and isinstance(listed := fields.get("ground_truth"), list):
        return choice_key(listed, options, several=None)
    truth = tidy(text_in(fields, "ground_truth"))
    if options:
        return choice_key(truth, options, several=None)
    return open_key(truth, text, _UNITS.get(type, ""))
