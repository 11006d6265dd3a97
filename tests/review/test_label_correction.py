"""The queue, and the figures that rest on it being a stratified sample."""

import random
from collections import Counter
from itertools import pairwise

import pytest
from label_runs import Made, key_of, population

from framegate.bench.labels.correction import corrected_scores
from framegate.bench.labels.formulas import kappa_of
from framegate.bench.labels.label import majority
from framegate.bench.labels.pairing import against_verifier
from framegate.bench.labels.queue import queue_of


def made(**counts):
    return [Made(f"{status}{n}", status) for status, count in counts.items() for n in range(count)]


def corrected(samples, labels):
    return corrected_scores(population(samples), {key_of(one): a for one, a in labels.items()})


def test_rare_verdicts_are_not_swamped_and_tasks_and_models_are_mixed():
    samples = [
        one._replace(item=f"{task}{one.item}", task=task, model=model)
        for task in ("arc", "maze")
        for model in "ab"
        for one in made(fail=500, undecided=20, **{"pass": 20})
    ]
    outputs = list(population(samples).outputs.values())
    queue = queue_of(outputs)
    assert queue == queue_of(outputs[::-1]) != queue_of(outputs, seed=1)
    assert len(queue) == len({output.id for output in queue}) == len(samples)
    assert min(Counter(output.outcome for output in queue[:90]).values()) >= 20
    assert len({output.stratum for output in queue[:36]}) == 12


def test_one_verdict_does_not_foretell_the_next():
    outputs = population(made(fail=3000, **{"pass": 1000})).outputs.values()
    verdicts = [output.outcome for output in queue_of(outputs)[:1600]]
    for start in (0, 1):
        steps = Counter(list(pairwise(verdicts))[start::2])
        assert all(160 < count < 240 for count in steps.values()) and len(steps) == 4


def test_within_a_stratum_every_output_is_as_likely_to_come_first():
    outputs = population(made(fail=4)).outputs.values()
    firsts = Counter(queue_of(outputs, seed)[0] for seed in range(1200))
    assert all(250 < firsts[output] < 350 for output in outputs)


def test_labels_stand_for_their_stratum_and_resolve_the_undecided():
    samples = made(fail=80, undecided=10, **{"pass": 10})
    labels = dict.fromkeys(samples[:7], "fail") | {samples[7]: "pass"}
    labels |= {samples[80]: "pass", samples[81]: "fail"} | dict.fromkeys(samples[90:95], "pass")
    (score,) = corrected(samples, labels)
    assert score.verifier.score == pytest.approx((0.1, 0.2))
    assert score.corrected.score == pytest.approx((0.25, 0.25))
    assert (score.samples, score.labelled, score.unknown) == (100, 15, 0)


def test_what_no_label_speaks_for_makes_a_range():
    samples = made(fail=50, missing=20, **{"pass": 30})
    labels = {samples[0]: "fail", samples[1]: "fail"}
    (score,) = corrected(samples, labels)
    assert (score.corrected.score, score.unknown) == (pytest.approx((0, 0.5)), 50)
    (score,) = corrected(samples, labels | {samples[70]: "pass", samples[71]: "undecided"})
    assert (score.corrected.score, score.unknown) == (pytest.approx((0.15, 0.5)), 20)


def test_a_few_agreeing_labels_leave_a_wide_interval():
    samples = made(fail=1800, **{"pass": 200})
    widths = []
    for count in (3, 30, 200):
        chosen = samples[:count] + samples[-count:]
        (score,) = corrected(samples, {one: one.status for one in chosen})
        assert score.corrected.score == pytest.approx((0.1, 0.1))
        widths.append(score.corrected.interval.width)
    assert widths[0] > 0.5 > widths[1] > widths[2] > score.verifier.interval.width


def test_labels_that_repeat_every_verdict_give_the_reports_figures():
    rng = random.Random(0)
    samples = [
        Made(f"{task}{item}", rng.choice(["pass", "fail", "fail", "refused"]), str(n), task=task)
        for task, items in (("arc", 8), ("maze", 30))
        for item in range(items)
        for n in range(3)
    ]
    scores = corrected(samples, {one: one.status for one in samples if one.status != "refused"})
    assert [score.task for score in scores] == ["arc", "maze", None]
    for score in scores:
        assert sum(score.corrected, ()) == pytest.approx(sum(score.verifier, ()))


def test_copies_of_an_output_share_its_label_across_samples_and_models():
    same = [Made("i", "fail", str(n), "same", model=model) for model in "ab" for n in range(3)]
    other = Made("j", "fail", model="b")
    first, second = corrected([*same, other], {same[0]: "pass"})
    assert (first.labelled, first.corrected.score) == (3, (1, 1))
    # The shared output was drawn as a's, so it says nothing of those that only b made.
    assert (second.labelled, second.corrected.score) == (3, (0.75, 1))


def test_the_consensus_is_the_majority_of_those_who_could_tell():
    assert majority(["pass", "undecided", "undecided"]) == "pass"
    assert majority(["pass", "fail", "fail"]) == "fail"
    assert majority(["pass", "fail"]) == "undecided"
    assert majority([None]) is None


@pytest.mark.sampled(4)
@pytest.mark.parametrize(
    ("items", "repeats", "passes", "errors", "undecided", "labels"),
    [
        (120, 1, 0.1, (0.05, 0.2), 0.1, 30),
        (60, 1, 0.5, (0.3, 0.3), 0, 30),
        (120, 1, 0.03, (0.01, 0.1), 0, 12),
        (25, 5, 0.4, (0.1, 0.1), 0.9, 40),
    ],
)
def test_intervals_cover_the_truth(items, repeats, passes, errors, undecided, labels):
    """An item's samples are all right or all wrong, which is the hardest case."""
    rng, runs, covered, bias = random.Random(0), 200, Counter(), 0
    for seed in range(runs):
        truth = {}
        for item in range(items):
            is_right = rng.random() < passes
            for number in range(repeats):
                status = "pass" if is_right ^ (rng.random() < errors[is_right]) else "fail"
                status = "undecided" if rng.random() < undecided else status
                truth[Made(str(item), status, str(number))] = "pass" if is_right else "fail"
        whole, answers = population(truth), {key_of(one): truth[one] for one in truth}
        queue = queue_of(whole.outputs.values(), seed)
        given = {output.key: answers[output.key] for output in queue[:labels]}
        estimate = corrected_scores(whole, given)[0].corrected
        pairing = against_verifier(queue, None, given)
        cells = Counter((one.status, answer) for one, answer in truth.items())
        wrong = list(truth.values()).count("fail")
        table = [cells[a, b] for a in ("pass", "fail") for b in ("pass", "fail")]
        for name, found, true in [
            ("more items", estimate, passes),
            ("this run", estimate, 1 - wrong / len(truth)),
            ("false passes", pairing.rate("false_pass").in_run, cells["pass", "fail"] / wrong),
            ("kappa", pairing.kappa_in_run, kappa_of(*table)),
        ]:
            if found:
                covered[name] += found.interval.low - 1e-9 <= true <= found.interval.high + 1e-9
                covered[name, "given"] += 1
        bias += (sum(estimate.score) / 2 - passes) / runs
        covered["width"] += estimate.interval.width / runs
    for name in ("more items", "this run", "false passes", "kappa"):
        assert covered[name] >= 0.93 * covered[name, "given"] > 0.7 * runs
    assert abs(bias) < 0.02
    assert covered["width"] < 0.55
