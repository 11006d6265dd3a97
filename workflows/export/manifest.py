"""What an export holds and what it was held against, for programs and as a dataset card."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Final

from pydantic import BaseModel

from ...core.dice import digest
from ...report.text import counted, printable
from .entries import Entry
from .rows import Row

MANIFEST_FILE: Final = "manifest.json"
CARD_FILE: Final = "README.md"
_FIELDS: Final = ("task", "level", "type", "labels")
_LABELS: Final = {
    "geometry": "computed from the scene's geometry",
    "simulation": "computed by simulating the scene",
    "published": "as their source gives them",
    "model-labelled": "written by a model",
    "authored": "written in framegate's review page",
}
_OURS: Final = (
    "framegate's generators, on its own scenes or on any that were given to them with `--scenes`"
)


class Split(BaseModel):
    rows: int
    scenes: int
    pictures: int
    counts: dict[str, dict[str, int]]
    """For each column, the rows with each value."""


class Benchmark(BaseModel):
    items: int
    """Those that were named, and are set in a scene."""
    digest: str
    """Of their ids."""
    reserved: list[str]
    """The well-known benchmarks that were held out too."""


class Manifest(BaseModel):
    """It holds no time and no path, so the same call always writes the same one."""

    schema_version: int = 1
    framegate: str
    format: str
    options: dict[str, int | float]
    benchmark: Benchmark
    splits: dict[str, Split]
    sources: dict[str, int]
    """Items by their credit, which is empty for generated ones."""
    overlapping: dict[str, str]
    """For each item that was dropped, what it shares with a benchmark."""
    left_out: dict[str, list[str]]
    """For each reason, the ids of the items that make no row."""


def benchmark_of(entries: Iterable[Entry], reserved: Iterable[str]) -> Benchmark:
    ids = sorted({entry.id for entry in entries})
    return Benchmark(items=len(ids), digest=digest(ids)[:16], reserved=list(reserved))


def split_of(rows: Sequence[Row], scenes: Mapping[str, str], columns: Sequence[str]) -> Split:
    counts = {name: tally(getattr(row.entry, name) for row in rows) for name in _FIELDS}
    counts |= {name: tally(str(row.columns[name]).lower() for row in rows) for name in columns}
    return Split(
        rows=len(rows),
        scenes=len({scenes[row.entry.id] for row in rows}),
        pictures=len({picture.file for row in rows for picture in row.pictures}),
        counts=counts,
    )


def tally(values: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(values).items()))


def write_papers(folder: Path, manifest: Manifest, about: str) -> None:
    (folder / MANIFEST_FILE).write_bytes(manifest.model_dump_json(indent=2).encode() + b"\n")
    (folder / CARD_FILE).write_bytes("\n".join([*_card(manifest, about), ""]).encode())


def _card(manifest: Manifest, about: str) -> list[str]:
    splits = manifest.splits
    labels = sorted({name for split in splits.values() for name in split.counts["labels"]})
    return [
        # With `configs` here, `datasets` would cache the folder by its name alone, and so give
        # stale rows for a new export, and dead paths for one that was moved.
        *("---", f"pretty_name: framegate {manifest.format} data", "tags:", "- framegate", "---"),
        *("", f"# framegate {manifest.format} data", ""),
        f"Written by `framegate export` {manifest.framegate}. {about}",
        *("", "```python", 'rows = datasets.load_dataset("path/to/this/folder")', "```"),
        *("", "## Counts", ""),
        *_table(splits),
        *("", "## Credit", ""),
        *(
            f"- {_literal(source) if source else _OURS}: {counted(count, 'item')}"
            for source, count in manifest.sources.items()
        ),
        *("", "Imported scenes, clips and questions keep their own licences."),
        *("", "## Where the answers come from", ""),
        *(f"- `{name}`: {_LABELS[name]}" for name in labels if name in _LABELS),
        *("", "## Benchmark scenes", ""),
        *_held_out(manifest),
    ]


def _table(splits: Mapping[str, Split]) -> list[str]:
    def line(name: str, numbers: Iterable[int]) -> str:
        return f"| {name} | {' | '.join(f'{number:,}' for number in numbers)} |"

    lines = [f"| | {' | '.join(splits)} |", f"|---|{'--:|' * len(splits)}"]
    for name in ("rows", "scenes", "pictures"):
        lines.append(line(name.capitalize(), (getattr(one, name) for one in splits.values())))
    for column in splits["train"].counts:
        counts = [split.counts[column] for split in splits.values()]
        for value in sorted({value for count in counts for value in count}):
            lines.append(line(f"{column}: {_literal(value)}", (c.get(value, 0) for c in counts)))
    return lines


def _held_out(manifest: Manifest) -> list[str]:
    held, left_out = manifest.benchmark, sum(map(len, manifest.left_out.values()))
    return [
        f"- No row shares a scene with the {counted(held.items, 'benchmark item')} that were named."
        if held.items
        else "- **No benchmark items were named**, so none were compared.",
        *(
            f"- Items {words} were held out."
            if kind in held.reserved
            else f"- **Items {words} were allowed**, so do not test on those."
            for kind, words in (
                ("standard", "generated with seed 0"),
                ("published", "of published benchmarks"),
            )
        ),
        f"- Dropped for an overlap: {len(manifest.overlapping):,}. Left out otherwise: "
        f"{left_out:,}. `{MANIFEST_FILE}` names them.",
    ]


def _literal(text: str) -> str:
    """So that a user's words are no markup, link or tag."""
    return re.sub(r"[\\`*_\[\]<>|&#~$!]", r"\\\g<0>", printable(text))
