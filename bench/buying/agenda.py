"""What to buy next: one sample of each item before any repeat, and the same for every model."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..results import Status
from ..stats.draw import draw_order
from ..stats.stopping import Precision
from .entrant import Entrant
from .lineup import Lineup
from .standing import Sample, Standing


class _Turn(NamedTuple):
    number: int
    place: int
    samples: list[Sample]


class Agenda:
    """Each task has its own cursor, since late results can reopen a task that seemed done."""

    def __init__(
        self,
        lineup: Lineup,
        standing: Standing,
        *,
        samples: int,
        seed: int,
        precision: float | None = None,
    ) -> None:
        self._lineup, self._bought, self._samples = lineup, standing.bought, samples
        places: dict[str, list[tuple[int, str]]] = defaultdict(list)
        items = [(puzzle.id, puzzle.task, puzzle.level) for puzzle in lineup.puzzles.values()]
        for place, item in enumerate(draw_order(items, seed)):
            places[lineup.puzzles[item].task].append((place, item))
        self._cursors = {task: self._turns(order) for task, order in places.items()}
        self._heads = {task: next(cursor, None) for task, cursor in self._cursors.items()}
        self._precisions = _precisions(lineup, precision) if precision else {}
        self._precise: dict[str, bool] = {}
        for sample, status in standing.unscored:
            self.record(sample, status)

    @property
    def follows_results(self) -> bool:
        return bool(self._precisions)

    def peek(self) -> list[Sample]:
        """One sample number of one item, for each model that lacks it. Empty at the end."""
        turns = [head for task, head in self._heads.items() if head and not self._is_precise(task)]
        return min(turns, key=lambda turn: turn[:2]).samples if turns else []

    def take(self, samples: Sequence[Sample]) -> None:
        task = self._lineup.puzzles[samples[0].item].task
        self._heads[task] = next(self._cursors[task], None)

    def record(self, sample: Sample, status: Status) -> None:
        if self._precisions:
            task = self._lineup.puzzles[sample.item].task
            self._precisions[task][sample.entrant].add(sample.item, status)
            self._precise.pop(task, None)

    def precise_tasks(self) -> list[str]:
        """Those that were stopped with samples left."""
        return sorted(task for task, head in self._heads.items() if head and self._is_precise(task))

    def _is_precise(self, task: str) -> bool:
        if task not in self._precise:
            models = self._precisions.get(task, {}).values()
            self._precise[task] = bool(models) and all(model.reached for model in models)
        return self._precise[task]

    def _turns(self, order: Sequence[tuple[int, str]]) -> Iterator[_Turn]:
        for number in range(self._samples):
            for place, item in order:
                takers = self._lineup.takers(self._lineup.puzzles[item])
                every = (Sample(entrant, item, number) for entrant in takers)
                if lacking := [sample for sample in every if sample not in self._bought]:
                    yield _Turn(number, place, lacking)


def _precisions(lineup: Lineup, half_width: float) -> dict[str, dict[Entrant, Precision]]:
    takers: dict[str, set[Entrant]] = defaultdict(set)
    for puzzle in lineup.puzzles.values():
        takers[puzzle.task].update(lineup.takers(puzzle))
    return {task: {one: Precision(half_width) for one in some} for task, some in takers.items()}
