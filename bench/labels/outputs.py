"""The outputs of a run that can be labelled: those with a verdict, each distinct one once."""

from __future__ import annotations

import hashlib
import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

from ...core.errors import UsageError
from ...core.item import Modality
from ...core.verdict import Outcome
from ..kept.index import read_index
from ..results import Row
from ..runs import Run, read_run
from ..stats.entry import Entry
from ..stats.gather import entries_of
from ..stats.labels import label_apart
from ..stats.sample import sample_of
from .contents import Contents
from .gates import gates_to_label
from .label import Key
from .store import Labels, copy_of_labels

_GATE_ANSWERS: Final[dict[bool | None, Outcome]] = {True: "pass", False: "fail", None: "undecided"}
_ID_BYTES: Final = 12


class Stratum(NamedTuple):
    """Within one, the queue is in random order. So its labelled outputs stand for the others."""

    task: str
    model: str
    verdicts: tuple[str, ...]
    """The present one last. One that changed since labelling began was drawn at another rate."""


class Copy(NamedTuple):
    """A sample. Several have one output if their bytes are the same."""

    entry: Entry
    row: Row


@dataclass(eq=False)
class Output:
    key: Key
    stratum: Stratum
    outcome: Outcome
    results: Mapping[str, Outcome]
    """The verifier's, by gate."""
    gates: Mapping[str, str] = field(default_factory=dict)
    """Those that a reviewer is asked about."""
    copies: list[Copy] = field(default_factory=list)
    frames: int = 0
    """A picture has one, and a text none."""
    judges: Mapping[str, str] = field(default_factory=dict)
    """By gate: the model whose opinion stands in `results`."""

    @property
    def id(self) -> str:
        """It tells nothing of the verdict or the file's name, and survives re-scoring."""
        return hashlib.blake2b(json.dumps(self.key).encode(), digest_size=_ID_BYTES).hexdigest()

    @property
    def task(self) -> str:
        return self.stratum.task

    def answer(self, gate: str | None) -> Outcome | None:
        """The verifier's, for that gate or for the whole output."""
        return self.outcome if gate is None else self.results.get(gate)

    def check_frames(self, frames: Iterable[int]) -> None:
        if (last := max(frames, default=-1)) >= self.frames:
            has = f"ends at frame {self.frames - 1}, counting from 0" if self.frames else "has none"
            raise UsageError(f"there is no frame {last}: this output {has}")


class Population(NamedTuple):
    entries: Sequence[Entry]
    outputs: Mapping[Key, Output]
    found: Mapping[str, str]
    """The contents that had to be read."""

    def record(self, labels: Labels) -> None:
        """Before any label is read or given under it."""
        labels.record_contents(self.found)
        labels.record_draw({key: one.stratum.verdicts for key, one in self.outputs.items()})


def read_population(folder: Path) -> Population:
    """It holds no lock meanwhile, since the first reading of a large run's files is slow."""
    with read_run(folder) as run, read_index(folder) as index:
        with copy_of_labels(folder) as labels:
            contents, drawn = Contents(folder, index, labels.contents()), labels.drawn()
        return _population(run, contents, drawn)


def _population(run: Run, contents: Contents, drawn: Mapping[Key, tuple[str, ...]]) -> Population:
    label_apart(entries := entries_of(run))
    outputs: dict[Key, Output] = {}
    kinds: dict[tuple[str, Modality | None], list[Output]] = defaultdict(list)
    for contender in run.contenders():
        by_modality = {e.modality: e for e in entries if e.contender.id == contender.id}
        for row in run.rows(contender):
            if row.status not in ("pass", "fail", "undecided"):
                continue
            sample, key = sample_of(row), Key(row.item, contents.of(row, contender))
            entry = by_modality.get(contender.modality or sample.modality)
            entry = entry or next(e for e in by_modality.values() if row.task in e.tasks)
            if key not in outputs:
                before = drawn.get(key, ())
                verdicts = before if before[-1:] == (row.status,) else (*before, row.status)
                results = {gate.name: _GATE_ANSWERS[gate.passed] for gate in sample.gates}
                stratum = Stratum(row.task, entry.label, verdicts)
                judged = (gate.name for gate in sample.gates if gate.method == "judge")
                judges = dict.fromkeys(judged, sample.judge) if sample.judge else {}
                frames = contents.frames(row)
                outputs[key] = Output(
                    key, stratum, row.status, results, frames=frames, judges=judges
                )
                kinds[row.task, entry.modality].append(outputs[key])
            outputs[key].copies.append(Copy(entry, row))
    for (task, modality), alike in kinds.items():
        gates = gates_to_label(task, modality, {name for one in alike for name in one.results})
        for output in alike:
            output.gates = gates
    return Population(entries, outputs, contents.found)
