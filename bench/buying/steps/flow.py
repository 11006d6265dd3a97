"""From each step to the next. It depends on nothing but the people found and the replies."""

from __future__ import annotations

from collections.abc import Sequence

from ....rubrics.scene_graph.replies import UnusableReplyError, read_graph, read_target
from ....rubrics.scene_graph.wording import Setting
from ....vision.people import Identities
from ...trace import Check, Fallback, Trace


def first_step(found: Identities, setting: Setting) -> Trace:
    coverage = Check(is_open=found.coverage.is_open, reason=found.coverage.reason)
    anchor, people = round(setting.start + found.anchor, 3), len(found.identities)
    trace = Trace(step="target", anchor=anchor, people=people, coverage=coverage)
    return trace if coverage.is_open else _fall_back(trace, "coverage gate shut")


def next_step(trace: Trace, reply: str, found: Identities, setting: Setting) -> Trace:
    if trace.step == "target":
        return _after_target(trace, reply, found)
    try:
        graph = read_graph(reply, setting, trace.targets or ())
    except UnusableReplyError as error:
        return _fall_back(trace, "unusable graph", str(error))
    return trace.model_copy(update={"step": "answer", "graph": graph})


def _after_target(trace: Trace, reply: str, found: Identities) -> Trace:
    try:
        targets = read_target(reply, [one.label for one in found.identities])
    except UnusableReplyError as error:
        return _fall_back(trace, "unusable target reply", str(error))
    if targets is None:
        return _fall_back(trace, "target has no label")
    # A graph of everyone leans on every match, but claims nothing of those seen only once.
    matched = [one.label for one in found.identities if len(one.sightings) > 1]
    similarity = _all_reliable(found, targets or matched)
    trace = trace.model_copy(update={"step": "graph", "targets": targets, "similarity": similarity})
    return trace if similarity.is_open else _fall_back(trace, "similarity gate shut")


def _all_reliable(found: Identities, labels: Sequence[str]) -> Check:
    gates = {label: found.reliability(label) for label in labels}
    shut = {label: gate for label, gate in gates.items() if not gate.is_open}
    reason = "; ".join(f"{label}: {gate.reason}" for label, gate in (shut or gates).items())
    return Check(is_open=bool(gates) and not shut, reason=reason or "nobody is seen in two views")


def _fall_back(trace: Trace, why: Fallback, fault: str | None = None) -> Trace:
    return trace.model_copy(update={"step": "guided", "fallback": why, "fault": fault})
