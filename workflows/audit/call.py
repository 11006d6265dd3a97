"""`framegate.testing.audit`."""

from __future__ import annotations

import math
import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from numbers import Integral, Real
from pathlib import Path
from typing import Any, Final

from ...bench.audit import Audit, Cell, Trial, Unasked, false_fails, false_passes, gate_rates
from ...bench.cores import available_cores
from ...bench.jobs import verifier_versions
from ...bench.judged.counsel import AT_ONCE
from ...bench.pool import Failure
from ...bench.walk import storable
from ...core.errors import UsageError
from ...models.program import scratch_folder
from ...tasks.cases import faults
from ...tasks.engines import engine_for
from ...tasks.judge_choice import Amount, as_dollars, choose_judge
from ...tasks.table import Task, find_task
from ..progress import Progress, silent
from .judge import JudgeScorer
from .matrix import Names, cells_of
from .misses import fresh_folder
from .planting import Needs, puzzles_for
from .runner import Errand, Refusal, Runner
from .scorers import Scorer, scorer_from
from .trials import Trials

_HOPELESS: Final = 12
"""Errors, with not one verdict among them, after which the rest is not worth the wait."""


def audit(
    task: str,
    *,
    scorer: Callable[..., object] | str | None = None,
    attempts: Names = None,
    distortions: Names = None,
    repeat: int = 1,
    seed: int = 0,
    own: bool | None = None,
    threshold: float = 0.5,
    timeout: float = 300,
    ocr: str | None = None,
    workers: int | None = None,
    out: str | os.PathLike[str] | None = None,
    judge: str | None = None,
    budget: Amount | None = None,
    votes: int | None = None,
    judge_fps: float | None = None,
    rubric: str | os.PathLike[str] | None = None,
    judge_price: Amount | None = None,
    progress: Progress = silent,
) -> Audit:
    """Plant every attempt under every distortion, `repeat` times, and count the wrong verdicts.

    `scorer` is a function, "module:function", "file.py:function" or a command with {output} in it.
    By default it is the task's own verifier. A function takes the output's path, and by name any
    of `item`, `input`, `answer` and `task`. It returns a Verdict, a bool, None for undecided, or a
    score, which passes from `threshold` up.

    `attempts` and `distortions` narrow the matrix by names, gates, "honest" or patterns. `own`
    keeps to the task's own items, or to foreign styles. `workers` defaults to every core, and 0
    works in this process. Misses are saved in a new folder under `out`, if that is given.

    `judge` and `budget` put that model on trial in place of a scorer: it alone is asked every
    gate. The other keywords for it are those of `framegate.verify`.

    Raises UsageError for a wrong call, and if the scorer gives nothing but errors.
    """
    row = find_task(task)
    workers = available_cores() if workers is None else workers
    _check_numbers(repeat, seed, workers, threshold, timeout)
    cells = cells_of(task, attempts, distortions, repeat)
    asked = {"votes": votes, "judge_fps": judge_fps, "rubric": rubric, "judge_price": judge_price}
    on_trial = _judge_on_trial(task, judge, budget, asked, has_rival=(scorer, ocr) != (None, None))
    if on_trial and own is False:
        raise UsageError("a judge is told of each case's item, which a foreign puzzle lacks")
    chosen = on_trial or scorer_from(
        scorer, ocr=ocr, threshold=float(threshold), timeout=timeout, in_workers=workers > 0
    )
    versions = _own_versions(row, ocr) if scorer is None and on_trial is None else {}
    here, counsel = callable(scorer), on_trial.counsel if on_trial else None
    gates = dict.fromkeys(faults(task).values())
    with (
        scratch_folder() as scratch,
        closing(Runner(workers, AT_ONCE if counsel else 0)) as runner,
    ):
        needs = _needs_of(chosen, runner, here=here or on_trial is not None)
        own = puzzles_for(row, needs, own)
        with fresh_folder(out, task) as folder:
            trials = Trials(
                task, int(seed), own, gates, chosen, needs, here, scratch, folder, counsel
            )
            # The numbers are hashes, so a scorer can learn nothing from a case's turn.
            errands = map(trials.run, sorted(cells, key=lambda cell: cell.number))
            ended = _gather(runner.results(errands), cells, progress)
            cases = [cell for cell in ended if isinstance(cell, Trial)]
            unasked = [cell for cell in ended if isinstance(cell, Unasked)]
            if on_trial and unasked and not cases:
                raise UsageError(f"no case was judged: {on_trial.why_stopped()}")
            _refuse_if_unmeasured(cases)
            result = Audit(
                task=task,
                scorer=storable(chosen.name),
                seed=int(seed),
                versions=versions,
                false_pass=false_passes(cases),
                false_fail=false_fails(cases),
                gates={gate: gate_rates(cases, gate) for gate in gates},
                cases=cases,
                not_applicable=[cell for cell in ended if not isinstance(cell, Trial | Unasked)],
                folder=storable(str(folder)) if folder else None,
                judge=on_trial.record(unasked) if on_trial else None,
            )
            if folder:
                Path(folder, "audit.json").write_bytes(result.model_dump_json().encode() + b"\n")
    return result


def _judge_on_trial(
    task: str, judge: str | None, budget: Amount | None, asked: dict[str, Any], *, has_rival: bool
) -> JudgeScorer | None:
    choice = choose_judge(judge=judge, budget=budget, **asked)
    if choice is None or budget is None:
        if budget is not None:
            raise UsageError("--budget is for a judge: give --judge MODEL, or leave it out")
        return None
    if has_rival:
        raise UsageError("--judge puts that model alone on trial, so give no --scorer or --ocr")
    return JudgeScorer(task, choice, as_dollars("--budget", budget))


def _check_numbers(repeat: int, seed: int, workers: int, threshold: float, timeout: float) -> None:
    for name, value, least in (("repeat", repeat, 1), ("workers", workers, 0)):
        if not isinstance(value, Integral) or value < least:
            raise UsageError(f"{name} is a whole number from {least}, not {value!r}")
    if not isinstance(seed, Integral):
        raise UsageError(f"seed must be a whole number, not {seed!r}")
    if not (isinstance(threshold, Real) and math.isfinite(threshold)):
        raise UsageError(f"threshold must be a finite number, not {threshold!r}")
    if not (isinstance(timeout, Real) and timeout > 0):
        raise UsageError(f"timeout is a positive number of seconds, not {timeout!r}")


def _own_versions(task: Task, ocr: str | None) -> dict[str, str]:
    """This loads the OCR engine, so missing weights stop the audit before it starts."""
    if engine_for(task, ocr) is None and ocr is not None:
        raise UsageError(f"ocr does not apply to {task.name}, which has no text to read")
    return dict(verifier_versions(task.name, ocr, reads_pixels=not task.is_question))


def _needs_of(scorer: Scorer, runner: Runner, *, here: bool) -> Needs:
    """Asked in a worker, so that a scorer's imports and model are never loaded in this process."""

    def ask() -> Errand[Needs | Failure]:
        return (yield frozenset if here else scorer.needs)  # type: ignore[no-any-return]

    (needs,) = runner.results([ask()])
    if isinstance(needs, Refusal):
        raise UsageError(needs.reason)
    if isinstance(needs, Failure):
        raise UsageError(
            f"the audit cannot start: {needs.reason}; a script must call it under "
            '`if __name__ == "__main__":`, or with workers=0'
        )
    return scorer.needs() if here else needs


def _gather(results: Iterable[Cell], cells: Sequence[Cell], progress: Progress) -> list[Cell]:
    """In the order of the matrix."""
    ended: dict[tuple[str, str, int], Cell] = {}
    first: list[Trial] = []
    progress("Auditing", 0, len(cells))
    for done, cell in enumerate(results, start=1):
        ended[cell.attempt, cell.distortion, cell.number] = cell
        progress("Auditing", done, len(cells))
        if isinstance(cell, Trial) and len(first) < _HOPELESS:
            first.append(cell)
            if len(first) == _HOPELESS:
                _refuse_if_all_erred(first, "first cases")
    return [ended[cell.attempt, cell.distortion, cell.number] for cell in cells]


def _refuse_if_unmeasured(cases: Sequence[Trial]) -> None:
    """Or "no false pass" would be reported of a scorer that never judged a fault."""
    if not cases:
        raise UsageError("the task can make none of these cases; choose other attempts or styles")
    _refuse_if_all_erred(cases, "cases")
    _refuse_if_all_erred([trial for trial in cases if trial.gate], "faults")


def _refuse_if_all_erred(trials: Sequence[Trial], noun: str) -> None:
    if trials and all(trial.result == "error" for trial in trials):
        where = f" (see {trials[0].folder})" if trials[0].folder else ""
        raise UsageError(f"only errors in the {noun}, such as: {trials[0].reason}{where}")
