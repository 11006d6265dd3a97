"""A suite that was written, in words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ..bench.sets import by_task
from ..report.generated import stray_warnings
from ..report.sets import set_table
from ..report.text import counted, printable
from .suite import WrittenSuite


def describe_suite(written: WrittenSuite, out: Path) -> list[str]:
    manifest = written.manifest
    sets = by_task(one.member for one in written.saved)
    cut = f", cut to at most {manifest.count:,} of each task" if manifest.count else ""
    kept = f" ({written.reused:,} were there already)" if written.reused else ""
    math = "the published sets" if manifest.math == "published" else "our own word problems"
    return [
        *set_table({task: sets[task] for task in manifest.tasks}),
        "",
        printable(f"Wrote {counted(manifest.items, 'item')} to {out}{kept}"),
        f"Suite {manifest.suite}{cut}, seed {manifest.seed}. Math is {math}.",
        f"Set fingerprint: {manifest.fingerprint}",
    ]


def suite_warnings(written: WrittenSuite, out: Path) -> Iterator[str]:
    saved, prompt = written.saved, written.manifest.prompt
    for task, group in groupby(saved, lambda one: one.member.task):
        if warned := [one for one in group if one.warning]:
            more = f" {len(warned) - 1:,} more {task} items have a `warning` in their settings."
            yield f"Warning: {warned[0].member.id}: {warned[0].warning}{more * (len(warned) > 1)}"
    if without := dict.fromkeys(one.member.task for one in saved if prompt not in one.prompts):
        yield f"Note: {prompt} models skip {', '.join(without)}, which keep the video prompt."
    yield from stray_warnings(out, by_task(one.member for one in saved))
    if written.warning:
        yield f"Warning: {written.warning}"
