"""All that a run's labels say: who agrees with whom, and the corrected scores."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from ...core.verdict import Outcome
from .correction import Corrected, corrected_scores
from .label import Key, Label, majority
from .outputs import Output, Population
from .pairing import Pairing, against_verifier, between_reviewers


class Scope(NamedTuple):
    task: str | None = None
    gate: str | None = None
    """None for the outcome."""
    judges: tuple[str, ...] = ()
    """The models that answered this gate in the verifier's place, for some outputs."""


class Comparison(NamedTuple):
    reviewers: tuple[str, ...]
    """None (their consensus) or one against the verifier, or two against each other."""
    scope: Scope
    pairing: Pairing


class Disagreement(NamedTuple):
    output: Output
    label: Label


@dataclass(frozen=True)
class Agreement:
    outputs: int
    labelled: int
    reviewers: Mapping[str, int]
    """How many outputs each has labelled blind."""
    stale: int
    """Labels of outputs that were replaced or removed, or that have no verdict now."""
    revealed: int
    """Labels given or changed after the verdict was seen."""
    comparisons: Sequence[Comparison]
    scores: Sequence[Corrected]
    disagreements: Sequence[Disagreement]


def agreement_of(population: Population, labels: Sequence[Label]) -> Agreement:
    """Only blind labels of present outputs count, and they meet the present verdicts."""
    outputs = population.outputs
    present = [label for label in labels if label.key in outputs]
    blind = [label for label in present if label.blind]
    reviewers: dict[str, list[Label]] = defaultdict(list)
    for label in blind:
        reviewers[label.reviewer].append(label)
    consensus = _consensus(blind, None)
    comparisons = [
        Comparison(names, scope, pairing)
        for scope, asked in _scopes(population)
        for names, pairing in _pairings(asked, scope.gate, reviewers)
        if pairing.counts
    ]
    return Agreement(
        outputs=len(outputs),
        labelled=len(consensus),
        reviewers={name: len(given) for name, given in reviewers.items()},
        stale=len(labels) - len(present),
        revealed=len(present) - len(blind),
        comparisons=sorted(comparisons, key=lambda one: (len(one.reviewers), one.reviewers)),
        scores=corrected_scores(population, consensus) if blind else [],
        disagreements=[
            Disagreement(outputs[label.key], label)
            for label in blind
            if differences(outputs[label.key], label)
        ],
    )


def differences(output: Output, label: Label) -> list[str | None]:
    """The gates that one passed and the other failed, with None for the outcome."""
    return [
        gate
        for gate in (None, *label.gates)
        if {output.answer(gate), label.answer(gate)} == {"pass", "fail"}
    ]


def _scopes(population: Population) -> Iterator[tuple[Scope, list[Output]]]:
    outputs = list(population.outputs.values())
    yield Scope(), outputs
    for task in sorted({output.task for output in outputs}):
        of_task = [output for output in outputs if output.task == task]
        yield Scope(task), of_task
        for gate in {gate: None for output in of_task for gate in output.gates}:
            asked = [output for output in of_task if gate in output.gates]
            judges = sorted({output.judges[gate] for output in asked if gate in output.judges})
            yield Scope(task, gate, tuple(judges)), asked


def _pairings(
    outputs: Sequence[Output], gate: str | None, reviewers: Mapping[str, Sequence[Label]]
) -> Iterator[tuple[tuple[str, ...], Pairing]]:
    everyone = [label for labels in reviewers.values() for label in labels]
    yield (), against_verifier(outputs, gate, _consensus(everyone, gate))
    answers = {name: _consensus(labels, gate) for name, labels in reviewers.items()}
    for name in answers:
        yield (name,), against_verifier(outputs, gate, answers[name])
    for first, second in combinations(answers, 2):
        yield (first, second), between_reviewers(outputs, answers[first], answers[second])


def _consensus(labels: Sequence[Label], gate: str | None) -> dict[Key, Outcome]:
    answers: dict[Key, list[Outcome | None]] = defaultdict(list)
    for label in labels:
        answers[label.key].append(label.answer(gate))
    return {key: answer for key, given in answers.items() if (answer := majority(given))}
