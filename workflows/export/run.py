"""An export from start to end. Every refusal comes before anything appears at `out`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from ...core.errors import UsageError
from ...report.text import counted
from ..progress import Progress, silent
from .entries import Entry, each_once, read_entries
from .folder import check_free, whole, write_split
from .formats import FORMATS, Format
from .manifest import Manifest, benchmark_of, split_of, tally, write_papers
from .order import ExportOrder, Reserved
from .overlap import overlaps, refusal, scene_names, validation_scenes
from .questions import Workshop
from .rows import Album, Row, UnfitError

_LeftOut = dict[str, list[str]]


def export(order: ExportOrder, progress: Progress = silent) -> Manifest:
    format = FORMATS[order.format]
    _check(order)
    with ExitStack() as stack:
        benchmark = _benchmark(order.benchmarks, stack)
        entries = each_once(read_entries(order.items, "export", stack))
        left_out: _LeftOut = defaultdict(list)
        for entry in entries:
            if not format.takes(entry):
                left_out[f"this format takes no {entry.task} item"].append(entry.id)
        entries = list(filter(format.takes, entries))
        found = overlaps(entries, benchmark, order.allowed)
        if found and (not order.drop_overlap or len(found) == len(entries)):
            raise refusal(found, len(entries))
        dropped = {one.entry.id: f"shares {one.mark} with {one.other}" for one in found}
        entries = [entry for entry in entries if entry.id not in dropped]

        folder = stack.enter_context(whole(order.out))
        with TemporaryDirectory(dir=folder) as scratch:
            shop = Workshop(Album(Path(scratch)), Path(scratch), order.frames)
            rows = _rows(entries, format, shop, left_out, progress)
            scenes = scene_names(entries)
            splits = _splits(rows, scenes, format, order)
            for name, split in splits.items():
                write_split(folder / name, split, Path(scratch), scenes)
        reserved = [kind for kind in get_args(Reserved) if kind not in order.allowed]
        manifest = Manifest(
            framegate=order.version,
            format=order.format,
            options={
                name: getattr(order, name) for name in ("seed", "validation", *format.options)
            },
            benchmark=benchmark_of(benchmark, reserved),
            splits={name: split_of(one, scenes, format.tallied) for name, one in splits.items()},
            sources=tally(row.entry.credit for row in rows),
            overlapping=dropped,
            left_out=left_out,
        )
        write_papers(folder, manifest, format.about)
    return manifest


def _check(order: ExportOrder) -> None:
    if order.benchmarks and order.no_benchmark:
        raise UsageError("give --benchmark or --no-benchmark, not both")
    if not order.benchmarks and not order.no_benchmark:
        raise UsageError(
            "name the items that you test on with --benchmark DIR, so that their scenes stay out "
            "of training; if there are none, give --no-benchmark"
        )
    for name in ("validation", "replay"):
        if not 0 <= getattr(order, name) < 1:
            raise UsageError(f"--{name} is a share, from 0 up to but not including 1")
    check_free(order.out)


def _benchmark(sources: Sequence[Path | str], copies: ExitStack) -> list[Entry]:
    entries: list[Entry] = []
    for source in sources:
        read = read_entries([source], "hold out", copies)
        if not (in_scenes := [entry for entry in read if entry.scene.marks]):
            raise UsageError(f"{source}: none of its items is set in a scene, so none is held out")
        entries += in_scenes
    return sorted(entries, key=lambda entry: entry.id)


def _rows(
    entries: Sequence[Entry], format: Format, shop: Workshop, left_out: _LeftOut, progress: Progress
) -> list[Row]:
    rows = []
    for done, entry in enumerate(entries, start=1):
        try:
            rows.append(format.row(entry, shop))
        except UnfitError as reason:
            left_out[str(reason)].append(entry.id)
        progress("Exporting", done, len(entries))
    if not rows:
        reasons = (f"{why} ({counted(len(ids), 'item')})" for why, ids in left_out.items())
        raise UsageError(f"nothing is left to export: {'; '.join(reasons)}")
    return rows


def _splits(
    rows: Sequence[Row], scenes: Mapping[str, str], format: Format, order: ExportOrder
) -> dict[str, Sequence[Row]]:
    held = validation_scenes((scenes[row.entry.id] for row in rows), order.validation, order.seed)
    train = [row for row in rows if scenes[row.entry.id] not in held]
    splits = {"train": format.arranged(train, order, True)}
    if validation := [row for row in rows if scenes[row.entry.id] in held]:
        splits["validation"] = format.arranged(validation, order, False)
    return splits
