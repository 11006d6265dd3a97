"""A report in plain text: the scores and conclusions first, and then what lies behind them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from ..bench.sets import whole_fingerprint
from ..bench.stats.ranking import Ranking, Report
from ..core.money import dollars
from .comparisons import conclusions, findings_table, warnings
from .details import details
from .duels import describe_duel, duel_title
from .figures import NOTHING
from .paper import TITLE as PAPER_TITLE
from .paper import describe_paper
from .questions import GRADERS_TITLE, TERMS, graders_table, groups_table, side_by_side
from .scores import sample_notes, score_table
from .sets import distinct_sets, set_table
from .strategy import strategy_tables
from .text import filled_table, printable, table

Paragraphs = Iterator[Sequence[str]]

_TERMS: Final = (
    ("score", "The share of samples that passed every gate. In a mean, each task weighs the same."),
    ("95% interval", "Where the score on many more such items would lie. Repeats count for less."),
    ("outcome only", "The score if only the result counted, and not the rules on the way to it."),
    ("progress", "How far a sample got towards the solution, whether or not it passed."),
    ("pass@k", "The chance that at least one of k samples of an item passes."),
    ("verdicts", "Samples that the gate was applied to. An undecided gate makes a rate a range."),
    ("attempts", "Those of them that did anything. A frozen clip breaks no rule, and is none."),
)
_UNRANKED: Final = "These models ran on different sets, so they are not ranked."
_COMPARISON_TERMS: Final = (
    ("gap", "The first model less the second, in percentage points, on their common items."),
    ("p", "Below 0.05 names a winner. It allows for all the comparisons of this report."),
)


def describe_briefly(report: Report) -> list[str]:
    """The scores, with their intervals and cost per pass, and the comparisons' conclusions."""
    return _joined(_overview(report, is_all=True))


def describe_graded(report: Report) -> list[str]:
    """The same, and how the graders agree."""
    return _joined([*_overview(report, is_all=True), *_judges(report)])


def describe_fully(report: Report) -> list[str]:
    glossary = [*_heading("Terms"), *table(terms(report))]
    return _joined(
        [
            *_overview(report),
            *_paper(report),
            *_sets(report),
            *_spending(report),
            *_judges(report),
            *_details(report),
            glossary,
        ]
    )


def _overview(report: Report, *, is_all: bool = False) -> Paragraphs:
    """`is_all` says that no details follow, which would hold a single model's groups."""
    for ranking in report.rankings:
        yield [*_heading(ranking_title(ranking)), *score_table(ranking.entries)]
        yield [_UNRANKED] * (not ranking.is_ranked)
        yield [note for entry in ranking.entries for note in sample_notes(entry)]
        if len(ranking.entries) > 1:
            yield from side_by_side(ranking.entries)
        elif is_all:
            yield groups_table(list(ranking.entries[0].tasks.values()))
        yield from strategy_tables(ranking.entries)
        yield from map(conclusions, ranking.comparisons)
        yield list(warnings(ranking))
    if len({ranking.judge_only for ranking in report.rankings}) > 1:
        yield ["Scores by a judge alone are ranked apart from measured ones, and never compared."]
    if len({ranking.modality for ranking in report.rankings} - {None}) > 1:
        yield ["Video, image and text models are ranked apart, since their rules differ."]
    if is_all:
        yield [line for line, sets in distinct_sets(report.entries) if whole_fingerprint(sets)]


def _sets(report: Report) -> Paragraphs:
    for place, (line, sets) in enumerate(distinct_sets(report.entries)):
        yield [*_heading("Sets") * (not place), line, *set_table(sets)]


def _paper(report: Report) -> Paragraphs:
    if report.with_paper:
        yield [*_heading(PAPER_TITLE), *describe_paper(report.entries)]


def ranking_title(ranking: Ranking) -> str:
    title = f"{ranking.modality.title()} models" if ranking.modality else "Runs with no output"
    return f"{title}, judge only" if ranking.judge_only else title


def _judges(report: Report) -> Paragraphs:
    if rows := graders_table(report.entries):
        yield [*_heading(GRADERS_TITLE), *filled_table(rows, words=3)]
    for folder, duels in report.duels.items():
        for duel in duels:
            where = f", in {folder}" if len(report.runs) > 1 else ""
            yield [*_heading(duel_title(duel) + where), *describe_duel(duel)]


def _spending(report: Report) -> Paragraphs:
    rows = [
        {
            "run": str(folder),
            "budget": dollars(spent.budget),
            "charged": dollars(spent.charged),
            "of which judging": NOTHING if spent.judging is None else dollars(spent.judging),
            "of which fate unknown": dollars(spent.unknown),
        }
        for folder, spent in report.runs.items()
        if spent
    ]
    if rows:
        yield [*_heading("Spending"), *filled_table(rows, words=1)]


def _details(report: Report) -> Paragraphs:
    for ranking in report.rankings:
        for entry in ranking.entries:
            if sections := list(details(entry)):
                yield [*_heading(entry.label), *sections[0]]
                yield from sections[1:]
        for comparison in ranking.comparisons:
            if lines := findings_table(comparison):
                title = f"{comparison.first.label} (first) against {comparison.second.label}"
                yield [*_heading(f"{title} (second)"), *lines]


def terms(report: Report) -> Sequence[tuple[str, str]]:
    compared = any(ranking.comparisons for ranking in report.rankings)
    return _TERMS + TERMS * report.has_questions + _COMPARISON_TERMS * compared


def _heading(title: str) -> list[str]:
    return [printable(title), "-" * len(printable(title))]


def _joined(paragraphs: Iterable[Sequence[str]]) -> list[str]:
    return [line for paragraph in paragraphs if paragraph for line in ("", *paragraph)][1:]
