"""Comparisons of models in words and in tables, and what makes them less than fair."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, Final

from ..bench.stats.comparison import Comparison, Finding
from ..bench.stats.interval import Span
from ..bench.stats.mismatches import Mismatch, setting_text
from ..bench.stats.ranking import Ranking
from . import figures
from .questions import key_warnings
from .scores import MEAN
from .sets import set_warnings
from .text import counted, printable, table

UNCLEAR: Final = "cannot be told apart"
_LONGEST_VALUE: Final = 200
"""Characters of a setting. The JSON has all of it."""
_COMMON_SETTINGS: Final = ("duration", "resolution", "template")


def conclusions(comparison: Comparison) -> list[str]:
    title = printable(f"{comparison.first.label} against {comparison.second.label}")
    refused = printable(", ".join(comparison.refused))
    if refused and not comparison.findings:
        return [f"{title}: not compared, since they ran on different sets."]
    if not comparison.findings:
        lacks = bool(comparison.first.unjudged_tasks or comparison.second.unjudged_tasks)
        return [f"{title}: no {'measured ' * lacks}item in common, so they {UNCLEAR}."]
    paired = next(finding.items for finding in comparison.findings if finding.overall)
    lines = [f"{title}, on {counted(paired, 'common item')}:"]
    for finding in comparison.findings:
        if finding.overall:
            lines += _sentences(comparison, finding)
    lines += [
        f"Different items: {counted(count, 'item')} that only {entry.label} has "
        f"{'is' if count == 1 else 'are'} left out."
        for entry, count in (
            (comparison.first, comparison.only_first),
            (comparison.second, comparison.only_second),
        )
        if count and not refused
    ]
    lines += [f"Not compared on {refused}, where they ran on different sets."] * bool(refused)
    return [lines[0], *(f"  {printable(line)}" for line in lines[1:])]


def findings_table(comparison: Comparison) -> list[str]:
    asked = any(map(comparison.chance, comparison.findings))
    scores = ("first", "second", *["chance"] * asked)
    header = ("on", "task", "items", *scores, "gap", "95% interval", "p", "better")
    rows = [
        (
            finding.measure,
            finding.tasks[0] if len(finding.tasks) == 1 else MEAN,
            f"{finding.items:,}",
            figures.percent(finding.first),
            figures.percent(finding.second),
            *[figures.chance(comparison.chance(finding))] * asked,
            figures.points(finding.difference.span),
            figures.points(finding.difference.interval),
            figures.p_value(finding.adjusted_p),
            winner.label if (winner := comparison.winner(finding)) else UNCLEAR,
        )
        for finding in comparison.findings
    ]
    return table([header, *rows], right=range(2, len(header) - 1)) if rows else []


def warnings(ranking: Ranking) -> Iterator[str]:
    yield from set_warnings(ranking.comparisons)
    yield from key_warnings(results for e in ranking.entries for results in e.tasks.values())
    peculiar = [mismatch for mismatch in ranking.mismatches if _is_peculiar(mismatch)]
    for mismatch in ranking.mismatches:
        if mismatch in peculiar:
            continue
        if mismatch.kind == "input":
            yield f"Warning: the same items were sent with different {mismatch.name}s."
            rows = [(label, counted(count, "item")) for label, count in mismatch.values.items()]
        elif mismatch.kind == "setting":
            yield printable(f"Warning: the setting `{mismatch.name}` differs.")
            rows = [(label, _value(value)) for label, value in mismatch.values.items()]
        elif mismatch.name.startswith(("judge", "rubric")):
            yield printable(
                f"Warning: {mismatch.task} was not judged alike: `{mismatch.name}` differs."
            )
            rows = [(label, ", ".join(used)) for label, used in mismatch.values.items()]
        else:
            yield printable(
                f"Warning: {mismatch.task} was verified under different versions of "
                f"`{mismatch.name}`. Repeat the runs' commands to verify again."
            )
            rows = [(label, ", ".join(used)) for label, used in mismatch.values.items()]
        yield from (f"  {line}" for line in table(rows))
    yield from _peculiar_settings(peculiar)
    scored = [entry.label for entry in ranking.entries if entry.contender.modality is None]
    if scored and ranking.comparisons:
        yield printable(f"Note: the settings of {', '.join(scored)} are not known to `score`.")
    if len({entry.summary().tasks for entry in ranking.entries} - {()}) > 1:
        yield "Warning: these models have different tasks, so go by the comparisons, not the means."


def _is_peculiar(mismatch: Mismatch) -> bool:
    """Providers each have arguments of their own, which would bury the differences that count."""
    if mismatch.kind != "setting" or mismatch.name in _COMMON_SETTINGS:
        return False
    return (
        len({setting_text(value) for value in mismatch.values.values() if value is not None}) == 1
    )


def _peculiar_settings(mismatches: Sequence[Mismatch]) -> list[str]:
    held: dict[str, list[str]] = defaultdict(list)
    for mismatch in mismatches:
        for label, value in mismatch.values.items():
            if value is not None:
                held[label].append(f"{mismatch.name}={_value(value)}")
    rows = [(label, ", ".join(settings)) for label, settings in held.items()]
    heading = "Warning: some settings are not common to all."
    return [heading, *(f"  {line}" for line in table(rows))] if rows else []


def _sentences(comparison: Comparison, overall: Finding) -> Iterator[str]:
    gap = overall.difference
    winner = comparison.winner(overall)
    span, interval = (
        figures.points(Span(-ends.high, -ends.low) if winner is comparison.second else ends)
        for ends in (gap.span, gap.interval)
    )
    if winner:
        verdict = f"{winner.label} is better"
    elif gap.span.low < 0 < gap.span.high:
        verdict = f"they {UNCLEAR}, since the unscored samples could favour either"
    elif gap.interval.low > 0 or gap.interval.high < 0:
        verdict = f"they {UNCLEAR}, once the number of comparisons is allowed for"
    else:
        verdict = f"they {UNCLEAR}"
    yield f"On {overall.measure}, {verdict} (gap {span} points, 95% interval {interval})."
    for entry in (comparison.first, comparison.second):
        won = [
            finding.tasks[0]
            for finding in comparison.findings
            if finding.measure == overall.measure
            and not finding.overall
            and comparison.winner(finding) is entry
        ]
        if won and entry is not winner:
            yield f"  But {entry.label} is better at {', '.join(won)}."


def _value(value: Any) -> str:
    text = "(not set)" if value is None else setting_text(value)
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}..."
