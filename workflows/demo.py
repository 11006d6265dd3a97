"""Scripted solvers attempt fresh items, and their clips are scored as any model's would be."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from functools import partial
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
_MOST_THREADS: Final = 4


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
    # The last items are questions, whose clips take the longest to film.
    made = {clip.item.id: partial(save_item, clip.item, items) for clip in reversed(clips)}
    writing = [partial(clip.write, outputs) for clip in clips]
    _in_threads("Making items and clips", [*made.values(), *writing], progress)

    score(outputs, items=items, out=run, progress=progress)
    with open_store(run) as store:
        rows = {row.output: row for row in store.rows()}
    verdicts = []
    for clip in clips:
        row = rows[clip.name]
        if row.verdict is None:
            raise RuntimeError(f"{clip.name} could not be scored: {row.reason}")
        verdicts.append(Verdict.model_validate_json(row.verdict))
    drawing = [
        partial(write_evidence, outputs / clip.name, verdict, evidence, item=clip.item)
        for clip, verdict in zip(clips, verdicts, strict=True)
    ]
    _in_threads("Drawing evidence", drawing, progress)

    places = [
        ("Report", run / PAGE_FILE, "open it in a browser"),
        ("Evidence", evidence, "what was read, and each offending frame"),
        ("Outputs", outputs, ""),
        ("Items", items, ""),
        ("Results", run, ""),
    ]
    return [*_account(clips, verdicts), "", *map(printable, notes), *table(places)]


def _in_threads(stage: str, jobs: Sequence[Callable[[], object]], progress: Progress) -> None:
    """A clip's frames cannot go to another process, and encoders let go of the interpreter."""
    threads = ThreadPoolExecutor(min(available_cores(), _MOST_THREADS))
    try:
        for done, job in enumerate(as_completed(map(threads.submit, jobs)), start=1):
            job.result()
            progress(stage, done, len(jobs))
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
