"""Verifying outputs beside the buying. A changed verifier or key costs time, never money."""

from __future__ import annotations

import json
from collections import deque
from collections.abc import Callable, Iterable
from functools import cache, partial
from pathlib import Path

from ...core.item import read_item
from ...core.money import ZERO
from ..jobs import Job, needs_engine, verifier_versions
from ..judged.judgements import is_judgeable
from ..judged.referee import Matter, Referee
from ..pool import ClusterFault, Failure, Pool
from ..results import Result, Status
from .ledger import Ledger, storable_reason
from .lineup import Lineup
from .puzzle_files import digest
from .standing import Held, Sample


class Checker:
    def __init__(
        self,
        pool: Pool[tuple[Held, str]],
        ledger: Ledger,
        lineup: Lineup,
        folder: Path,
        ocr: str | None,
        report: Callable[[Sample, Status], None],
        referee: Referee[Sample] | None = None,
    ) -> None:
        self._pool, self._ledger, self._lineup = pool, ledger, lineup
        self._folder, self._ocr, self._report = folder, ocr, report
        self._waiting: deque[Held] = deque()
        self.referee = referee
        self.owed = ZERO
        """What judging its backlog may cost."""
        self.done = 0
        self.fault: str | None = None
        """Why nothing more can be verified."""

    @property
    def backlog(self) -> int:
        return self.unverified + (self.referee.backlog if self.referee else 0)

    @property
    def unverified(self) -> int:
        return len(self._waiting) + self._pool.pending

    @property
    def keeps_up(self) -> bool:
        return self.backlog <= self._pool.capacity

    def review(self, outputs: Iterable[Held]) -> None:
        """Keep each stored result that still holds, and queue the other outputs."""
        for held in outputs:
            rules, file = self._rules(held), self._file_state(held)
            was_rules, _, was_file = (held.checked_under or "").partition(" ")
            # Clips are large, and deleting them is no reason to lose their verdicts.
            if held.status and rules == was_rules and file in (was_file, None):
                self._owe(held.sample, 1)
                self._pass_on(held, held.status)
            else:
                self.add(held)
        self._ledger.forget_results(held.job for held in self._waiting if held.status)

    def add(self, held: Held) -> None:
        self._owe(held.sample, 1)
        self._waiting.append(held)

    def work(self, timeout: float) -> list[tuple[Sample, Status]]:
        """Keep the pool fed, and store what it has finished. Returns the outputs' first results."""
        first_results = []
        while self._waiting and self._pool.pending < 4 * self._pool.capacity:
            self._submit(self._waiting.popleft())
        if ended := self._pool.collect(timeout):
            with self._ledger.budget.transaction():
                for (held, mark), result in ended:
                    if isinstance(result, ClusterFault):
                        self.fault = storable_reason(result.reason)
                        self._waiting.clear()
                        continue
                    if isinstance(result, Failure):
                        result = Result("error", storable_reason(result.reason))
                    status = self._ledger.record(held.job, held.sample.item, result, mark)
                    self._pass_on(held, status)
                    if held.status is None:
                        first_results.append((held.sample, status))
            self.done += len(ended)
        if self.referee:
            for sample, status in self.referee.work(0 if self._pool.pending else timeout):
                self._conclude(sample, status)
        return first_results

    def _pass_on(self, held: Held, status: Status) -> None:
        puzzle = self._lineup.puzzles[held.sample.item]
        if self.referee and is_judgeable(puzzle.task):
            result, item = self._ledger.result_of(held.job), partial(read_item, puzzle.folder)
            self.referee.add(held.sample, Matter(result, self._folder / held.output, item))
        else:
            self._conclude(held.sample, status)

    def _conclude(self, sample: Sample, status: Status) -> None:
        self._owe(sample, -1)
        self._report(sample, status)

    def _owe(self, sample: Sample, outputs: int) -> None:
        self.owed += outputs * self._lineup.judging_cost(sample.entrant, sample.item)

    def _submit(self, held: Held) -> None:
        item = read_item(self._lineup.puzzles[held.sample.item].folder)
        known = self._ledger.known_fingerprints(item.id)
        mark = f"{self._rules(held)} {self._file_state(held)}"
        self._pool.submit((held, mark), Job(self._folder / held.output, item, known, self._ocr))

    def _rules(self, held: Held) -> str:
        puzzle = self._lineup.puzzles[held.sample.item]
        verifier = _verifier_digest(puzzle.task, self._ocr, needs_engine(Path(held.output)))
        return digest(puzzle.record_digest + verifier)

    def _file_state(self, held: Held) -> str | None:
        """A copied file has a new time. It is then hashed, and found to be the same."""
        try:
            status = (self._folder / held.output).stat()
        except OSError:
            return None
        return f"{status.st_size} {status.st_mtime_ns}"


@cache
def _verifier_digest(task: str, ocr: str | None, reads_pixels: bool) -> str:
    return digest(json.dumps(verifier_versions(task, ocr, reads_pixels), sort_keys=True))
