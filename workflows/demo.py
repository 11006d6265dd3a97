"""Scripted solvers attempt fresh items, and their clips are scored as any model's would be."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final

from ..bench.cores import available_cores
from ..bench.database import PAGE_FILE
from ..bench.store import open_store
from ..core.errors import MissingEngineError, UsageError
from ..core.item import Item
from ..core.media import Pixels, write_clip
from ..core.verdict import Verdict
from ..report.gates import describe_failure
from ..report.text import counted, printable, table
from ..tasks.engines import engine_versions
from ..tasks.generate import generate
from ..tasks.items import save_item
from ..tasks.protocols import Solver
from ..tasks.table import TASKS, Task
from .evidence import write_evidence
from .progress import Progress, silent
from .score import score

_SEED: Final = 0
_FOLDERS: Final = ("items", "outputs", "run", "evidence")
_MARK_FILE: Final = ".framegate-demo"
_MOST_WRITERS: Final = 4


@dataclass(frozen=True)
class _Clip:
    solver: Solver
    item: Item
    answer: Iterable[Pixels] | str

    @property
    def name(self) -> str:
        return f"{self.item.id}_{self.solver.name}.{'txt' if self.is_text else 'mp4'}"

    @property
    def is_text(self) -> bool:
        return isinstance(self.answer, str)

    def write(self, folder: Path) -> None:
        if isinstance(self.answer, str):
            folder.mkdir(exist_ok=True)
            (folder / self.name).write_text(self.answer, encoding="utf-8")
        else:
            write_clip(folder / self.name, self.answer)


def run_demo(out: Path, *, progress: Progress = silent) -> list[str]:
    """Returns an account of who passed, why the others did not, and where to look."""
    _claim(out)
    items, outputs, run, evidence = (out / name for name in _FOLDERS)
    clips: list[_Clip] = []
    notes = []
    for task in TASKS.values():
        solvers = task.solvers
        try:
            if not task.is_question:  # Its solvers reply in words.
                engine_versions(task, None)
        except MissingEngineError as error:
            if task.text_solvers is None:
                raise
            solvers = task.text_solvers
            notes += [f"The {task.name} answers were verified as text, not from clips: {error}", ""]
        clips += _cast(task, solvers())
    for clip in clips:  # An earlier demo may have given the same answer in the other form.
        (outputs / clip.name).with_suffix(".mp4" if clip.is_text else ".txt").unlink(
            missing_ok=True
        )
    for item in {clip.item.id: clip.item for clip in clips}.values():
        save_item(item, items)
    _write_all(clips, outputs, progress)

    score(outputs, items=items, out=run, progress=progress)
    with open_store(run) as store:
        rows = {row.output: row for row in store.rows()}
    verdicts = []
    for clip in clips:
        row = rows[clip.name]
        if row.verdict is None:
            raise RuntimeError(f"{clip.name} could not be scored: {row.reason}")
        verdicts.append(Verdict.model_validate_json(row.verdict))
        write_evidence(outputs / clip.name, verdicts[-1], evidence, item=clip.item)
        progress("Drawing evidence", len(verdicts), len(clips))

    places = [
        ("Report", run / PAGE_FILE, "open it in a browser"),
        ("Evidence", evidence, "what was read, and each offending frame"),
        ("Outputs", outputs, ""),
        ("Items", items, ""),
        ("Results", run, ""),
    ]
    return [*_account(clips, verdicts), "", *map(printable, notes), *table(places)]


def _write_all(clips: Sequence[_Clip], folder: Path, progress: Progress) -> None:
    """In threads, since the frames are generators and the encoder lets go of the interpreter."""
    with ThreadPoolExecutor(min(available_cores(), _MOST_WRITERS)) as threads:
        written = threads.map(lambda clip: clip.write(folder), clips)
        try:
            for done, _ in enumerate(written, start=1):
                progress("Making clips", done, len(clips))
        finally:
            threads.shutdown(cancel_futures=True)


def _claim(out: Path) -> None:
    """The demo overwrites only what an earlier demo wrote."""
    if not (out / _MARK_FILE).exists():
        for name in _FOLDERS:
            if (out / name).exists():
                raise UsageError(f"{out / name}: is not the demo's; give another folder with --out")
    out.mkdir(parents=True, exist_ok=True)
    (out / _MARK_FILE).touch()


def _cast(task: Task, solvers: Sequence[Solver]) -> Iterator[_Clip]:
    """An honest solver attempts every item. Each cheat attempts one, in turn."""
    levels = [{"level": level} for level in task.levels]
    choices: Sequence[Mapping[str, Any]] = (
        levels if task.demo_options is None else task.demo_options
    )
    items = [next(generate(task.name, seed=_SEED, **options)) for options in choices]
    for turn, solver in enumerate(solvers if items else ()):
        first = turn % len(items)
        for item in items[first:] + items[:first]:
            if (answer := solver.attempt(item)) is not None:
                yield _Clip(solver, item, answer)
                if not solver.honest:
                    break


def _account(clips: Sequence[_Clip], verdicts: Sequence[Verdict]) -> list[str]:
    lines = []
    for clip, verdict in zip(clips, verdicts, strict=True):
        lines.append(
            f"{verdict.outcome.upper()}  {clip.solver.name} {clip.solver.habit} "
            f"({clip.item.level} {clip.item.task})"
        )
        lines += [f"      {printable(line)}" for line in describe_failure(verdict)]
    passed = sum(verdict.outcome == "pass" for verdict in verdicts)
    frames = counted(sum(verdict.frames_checked for verdict in verdicts), "frame")
    return [*lines, "", f"{passed} of {len(clips)} outputs passed. All {frames} were checked."]
