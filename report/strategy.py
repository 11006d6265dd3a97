"""The scene-graph strategy in a report: its gates, its fallbacks, and its score each way."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from ..bench.factors import Factors
from ..bench.stats.entry import Entry
from ..bench.stats.strategy import WAYS, StrategySums, Way, checks_of
from ..bench.trace import Trace
from ..rubrics.scene_graph.replies import graph_text
from . import figures
from .figures_json import Record, chance_keys, estimate_record
from .text import NOTHING, filled_table, printable

_CAVEAT: Final = "The two scores are of different questions, so their gap is not the graph's gain."


class Line(NamedTuple):
    name: str
    samples: int
    of: int
    factor: tuple[str, str] | None = None
    """By which the page's list finds those samples."""
    way: Way | None = None

    @property
    def share(self) -> str:
        return f"{self.samples / self.of:.1%}" if self.of else NOTHING


def lines_of(sums: StrategySums) -> Iterator[Line]:
    for gate, (opened, reached) in sums.gates.items():
        yield Line(f"{gate} gate opened", opened, reached, (f"{gate} gate", "open"))
    for step, way in sums.ways.items():
        name = WAYS[step]
        yield Line(f"answered {name}", way.counts.total(), sums.samples, ("answered", name), way)
    for cause, count in sums.fallbacks.most_common():
        yield Line(f"fell back: {cause}", count, sums.samples, ("fallback", cause))
    if sums.unfinished:
        yield Line("stopped before the answer", sums.unfinished, sums.samples)


def trace_filters(trace: Trace | None) -> Factors:
    if trace is None:
        return ()
    gates = checks_of(trace).items()
    return (
        *((f"{gate} gate", "open" if check.is_open else "shut") for gate, check in gates),
        *([("answered", WAYS[trace.step])] if trace.is_last else []),
        *([("fallback", trace.fallback)] if trace.fallback else []),
    )


def strategy_tables(entries: Sequence[Entry]) -> Iterator[list[str]]:
    for entry in entries:
        for task, results in entry.tasks.items():
            if (sums := results.strategy).samples:
                lines = filled_table([_row(line) for line in lines_of(sums)], words=1)
                lines += [_CAVEAT] * all(way.score for way in sums.ways.values())
                yield [printable(f"{entry.label} on {task}"), *(f"  {line}" for line in lines)]


def _row(line: Line) -> dict[str, str]:
    score, chance = (line.way.score, line.way.chance) if line.way else (None, None)
    return {
        "scene graph": line.name,
        "samples": f"{line.samples:,} of {line.of:,}",
        "share": line.share,
        "score": figures.score(score) if line.way and line.samples else NOTHING,
        "95% interval": figures.interval(score),
        "chance": figures.chance(chance),
    }


def strategy_keys(sums: StrategySums) -> Record:
    if not sums.samples:
        return {}
    ways = {
        WAYS[step].replace(" ", "_"): {
            "samples": way.counts.total(),
            "score": estimate_record(way.score),
            **chance_keys(way.chance),
        }
        for step, way in sums.ways.items()
    }
    record = {
        "samples": sums.samples,
        "gates": {gate: count._asdict() for gate, count in sums.gates.items()},
        "fallbacks": dict(sums.fallbacks.most_common()),
        **ways,
        "unfinished": sums.unfinished,
    }
    return {"scene_graph": record}


def shown_trace(stored: str) -> Record:
    trace = Trace.model_validate_json(stored)
    return {**trace.model_dump(mode="json"), "graph": trace.graph and graph_text(trace.graph)}
