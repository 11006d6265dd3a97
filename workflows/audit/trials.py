"""One case from planting to its result."""

from __future__ import annotations

import shutil
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from ...bench.audit import Cell, Trial, Unasked, result_of
from ...bench.judged.counsel import Counsel
from ...bench.pool import Failure
from ...bench.walk import storable
from ...tasks.cases import Truth
from .answers import Answer
from .function import OVERDUE
from .misses import save_miss
from .planting import Needs, Planting, arguments_in
from .runner import Errand, InThread, Step, run_here
from .scorers import Scorer, Scoring


@dataclass(frozen=True)
class Trials:
    task: str
    seed: int
    own: bool | None
    gates: Collection[str]
    scorer: Scorer
    needs: Needs
    scores_here: bool
    """A function object stays in this process, since it may be a closure or hold a model."""
    scratch: Path
    out: Path | None
    counsel: Counsel | None = None
    """Of a judge that is the scorer."""

    def run(self, cell: Cell) -> Errand[Cell]:
        """Gives a `Trial`, or the cell itself if the task has no such case."""
        if self.counsel and self.counsel.stopped:
            return Unasked(**dict(cell))
        # Nothing in a path may tell the scorer which cell this is.
        home = Path(mkdtemp(dir=self.scratch))
        truth = yield Planting(self.task, self.seed, cell, self.own, self.needs, home / "case")
        if isinstance(truth, Truth):
            cell = yield from self._score(cell, truth, home / "case")
        elif truth is not None:
            cell = Trial(**dict(cell), result="error", reason=f"no case was made: {truth.reason}")
        shutil.rmtree(home, ignore_errors=True)
        return cell

    def _score(self, cell: Cell, truth: Truth, planted: Path) -> Errand[Cell]:
        # A copy, so that a scorer which moves or rewrites its files spoils no miss.
        copy = shutil.copytree(planted, Path(mkdtemp(dir=self.scratch)), dirs_exist_ok=True)
        scoring = Scoring(self.scorer, arguments_in(copy, truth, self.needs))
        step: Step = InThread(scoring) if self.counsel else scoring
        said = run_here(step) if self.scores_here else (yield step)
        shutil.rmtree(copy, ignore_errors=True)
        if said is None:
            return Unasked(**dict(cell))
        answer = said if isinstance(said, Answer) else _error(said)
        gates = {name: passed for name, passed in answer.gates.items() if name in self.gates}
        wanted = (truth.gate, *truth.alternatives) if truth.gate else ()
        result = result_of(answer.outcome, gates, wanted)
        reason = answer.reason
        if self.counsel and result == "false_pass":  # What it saw where the fault is.
            why = {gate["name"]: gate["reason"] for gate in answer.record["gates"]}
            reason = why.get(truth.gate, reason)
        reason = reason.encode(errors="backslashreplace").decode()
        trial = Trial(**dict(cell), result=result, reason=reason, gates=gates)
        if not trial.is_miss or self.out is None:
            return trial
        saved = save_miss(self.out, planted, trial, truth, answer, self.scorer, self.needs)
        return trial.model_copy(update={"folder": storable(str(saved))})


def _error(failure: object) -> Answer:
    assert isinstance(failure, Failure)
    overdue = failure.reason.endswith(f"died (exit status {OVERDUE})")
    return Answer("error", "no verdict within the timeout" if overdue else failure.reason)
