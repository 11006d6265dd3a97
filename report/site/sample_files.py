"""The samples as scripts beside the page, since a page on a disk can load nothing else.

The list has a short line for each sample. What the viewer shows is loaded a few samples at a time.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Final

from ...bench.factors import Factors
from ...bench.results import Row
from ...bench.stats.sample import GateResult, Sample
from ..assets import script_json
from .folder import Draft

_DETAILS_SIZE: Final = 500_000
"""Characters: one file loads within a frame or two, and 100,000 samples make some hundreds."""
_LIST_SIZE: Final = 2_000_000
_LONGEST_REASON: Final = 300
"""Characters in the list. The viewer has all of it."""


class _Scripts:
    """Records, written out whenever they fill a file."""

    def __init__(self, draft: Draft, size: int) -> None:
        self._draft, self._size = draft, size
        self._files: list[dict[str, object]] = []
        self._lines: list[str] = []
        self._held = 0

    def add(self, record: object) -> None:
        # As text for JSON.parse: in a script's own object, a key `__proto__` would be lost.
        text = script_json(record).replace("\\", "\\\\").replace("'", "\\'")
        self._lines.append(f"'{text}',\n")
        self._held += len(text)
        if self._held >= self._size:
            self._flush()

    def finish(self) -> list[dict[str, object]]:
        if self._lines:
            self._flush()
        return self._files

    def _flush(self) -> None:
        name = self._draft.add_script(
            f"document.currentScript.records = [\n{''.join(self._lines)}];\n"
        )
        self._files.append({"src": name, "count": len(self._lines)})
        self._lines, self._held = [], 0


def _is_judged(gate: GateResult, sample: Sample) -> bool:
    """Not a gate that only waits for a judge."""
    return gate.method == "judge" and (gate.passed is not None or sample.judge is not None)


class SampleFiles:
    def __init__(self, draft: Draft) -> None:
        self._list, self._details = _Scripts(draft, _LIST_SIZE), _Scripts(draft, _DETAILS_SIZE)
        self._kinds: dict[tuple[object, ...], int] = {}
        """What filters ask of a sample, which is the same for very many."""
        self._kind_file = _Scripts(draft, _LIST_SIZE)
        self._count = 0

    def add(
        self,
        models: Sequence[int],
        row: Row,
        sample: Sample,
        factors: Factors,
        exhibit: dict[str, Any],
    ) -> None:
        """`models` are the places, in the page's own list, of those whose figures count it."""
        gates = tuple((gate.name, gate.passed, _is_judged(gate, sample)) for gate in sample.gates)
        cell = tuple(": ".join(factor) for factor in factors)
        kind = (tuple(models), row.task, row.level, row.status, sample.attempted, gates, cell)
        if kind not in self._kinds:
            self._kinds[kind] = len(self._kinds)
            self._kind_file.add(kind)
        reason = row.reason[:_LONGEST_REASON]
        self._list.add((self._kinds[kind], row.item, row.sample, row.output, reason))
        self._details.add(exhibit)
        self._count += 1

    def finish(self) -> dict[str, object]:
        return {
            "count": self._count,
            "kinds": self._kind_file.finish(),
            "list": self._list.finish(),
            "details": self._details.finish(),
        }
