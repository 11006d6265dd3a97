"""What the page may ask and do. No verdict leaves here before that reviewer's own label is in."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Lock
from typing import Any, Final

from ...bench.database import DATABASE_FILE, MEDIA_FOLDER
from ...bench.labels.agreement import agreement_of, differences
from ...bench.labels.contents import file_in
from ...bench.labels.label import Label, gated, note_text, reviewer_name
from ...bench.labels.outputs import Output, Population, read_population
from ...bench.labels.queue import queue_of
from ...bench.labels.store import Labels, writing_labels
from ...bench.runs import read_run
from ...core.errors import UsageError
from ...core.verdict import Outcome
from ..exhibits import open_exhibits
from .findings import disagreement_cells, overview, sections, worst_first
from .serving import Reply

# Named one by one, so that whatever an exhibit gains stays hidden.
_BLIND: Final = (
    "item",
    "task",
    "level",
    "prompt",
    "reference",
    "question",
    "puzzle",
    "puzzle_size",
)
_BLIND_MEDIA: Final = ("kind", "frames", "fps", "times", "width", "height", "text", "note")


class Desk:
    """For several threads and reviewers at once."""

    def __init__(self, run: Path) -> None:
        self.run = run
        self._lock = Lock()
        self._stamp: object = None
        self._refresh()

    def queue(self, typed: str) -> Reply:
        self._refresh()
        with writing_labels(self.run) as labels:
            name = _name(labels, typed)
            given = {label.key for label in labels.standing(name)}
        queue = self._queue
        done = [id for id, output in queue.items() if output.key in given]
        return {"reviewer": name, "queue": list(queue), "done": done}

    def reviewers(self) -> Reply:
        with writing_labels(self.run) as labels:
            return {"reviewers": labels.reviewers()}

    def sample(self, typed: str, id: str) -> Reply:
        if self._exhibit(self._output(id))["media"]["kind"] == "none":
            self._refresh()  # Scoring again takes away the media of the verdicts that it replaces.
        output = self._output(id)
        with writing_labels(self.run) as labels:
            given = labels.standing(_name(labels, typed), output.key)
        exhibit = self._exhibit(output)
        media = {name: exhibit["media"].get(name) for name in _BLIND_MEDIA}
        shown = {name: exhibit.get(name) for name in (exhibit if given else _BLIND)}
        shown["media"] = media | {"src": exhibit["media"]["src"] and f"media/{id}/output"}
        shown["puzzle"] = exhibit["puzzle"] and f"media/{id}/puzzle"
        if "puzzle_is_frame0" in exhibit and not given:
            # A foreign puzzle goes by a path, which may name its model.
            shown |= {"item": "", "puzzle_is_frame0": exhibit["puzzle_is_frame0"]}
        reply: Reply = {"id": id, "gates": list(output.gates.items()), "exhibit": shown}
        if given:
            reply["model"] = output.copies[0].entry.label
            reply["labels"] = [_record(label) for label in given]
            reply["disagrees"] = bool(differences(output, given[0]))
        return reply

    def label(
        self, typed: str, id: str, gates: Mapping[str, Outcome], frames: Mapping[str, int]
    ) -> Reply:
        """The first is blind. A later one is kept beside it, unless it is the same one again."""
        output = self._output(id)
        if not gates or not gates.keys() <= output.gates.keys():
            raise UsageError(f"a label answers some of these gates: {', '.join(output.gates)}")
        gates = {gate: gates[gate] for gate in output.gates if gate in gates}
        frames = {gate: frame for gate, frame in frames.items() if gates.get(gate) == "fail"}
        output.check_frames(frames.values())
        with writing_labels(self.run) as labels:
            name = _name(labels, typed)
            given = labels.standing(name, output.key)
            if not given or (given[-1].gates, given[-1].frames) != (gates, frames):
                outcome = gated(gates, output.gates)
                labels.add([Label(output.key, name, outcome, gates, frames, blind=not given)])
        return self.sample(name, id)

    def note(self, typed: str, id: str, note: str) -> Reply:
        output, note = self._output(id), note_text(note)
        with writing_labels(self.run) as labels:
            if not (given := labels.standing(_name(labels, typed), output.key)):
                raise UsageError("a note needs a label")
            if given[0].note != note:
                labels.add([replace(given[0], note=note)])
        return {}

    def agreement(self, typed: str) -> Reply:
        """Only over what this reviewer has labelled, since the others may be ahead of them."""
        self._refresh()
        with writing_labels(self.run) as labels:
            name, everyone = _name(labels, typed), labels.standing()
        seen = {label.key for label in everyone if label.reviewer == name}
        found = agreement_of(self._population, [label for label in everyone if label.key in seen])
        return {
            "overview": overview(found),
            "sections": [section._asdict() for section in sections(found) if section.rows],
            "disagreements": [
                {"id": one.output.id, "cells": disagreement_cells(one)}
                for one in worst_first(found.disagreements)
            ],
        }

    def file(self, id: str, part: str) -> Path | None:
        if (output := self._queue.get(id)) is None:
            return None
        exhibit = self._exhibit(output)
        names = {"output": exhibit["media"]["src"], "puzzle": exhibit["puzzle"]}
        return file_in(self.run, names.get(part))

    def check(self) -> None:
        """That there is something to look at."""
        if not self._queue:
            raise UsageError(f"{self.run}: has no output with a verdict, so nothing to label")
        shown = (self._exhibit(output)["media"] for output in self._queue.values())
        if (first := next(shown))["kind"] == "none" and all(m["kind"] == "none" for m in shown):
            raise UsageError(f"{self.run}: {first['note']}")

    def _output(self, id: str) -> Output:
        if (output := self._queue.get(id)) is None:
            raise UsageError("this output is no longer in the run; load the page again")
        return output

    def _exhibit(self, output: Output) -> dict[str, Any]:
        entry, row = output.copies[0]
        with read_run(self.run) as run, open_exhibits(run) as exhibits:
            return exhibits.of(row, entry.contender)

    def _refresh(self) -> None:
        with self._lock:
            if (stamp := _stamp(self.run)) != self._stamp:
                population = read_population(self.run)
                with writing_labels(self.run) as labels:
                    population.record(labels)
                self._population: Population = population
                self._queue = {one.id: one for one in queue_of(population.outputs.values())}
                self._stamp = stamp


def _stamp(run: Path) -> list[tuple[int, int]]:
    """It changes when `score` or `bench` does. A mere reader leaves an empty log."""
    stamps = []
    for name in (DATABASE_FILE, f"{DATABASE_FILE}-wal", MEDIA_FOLDER):
        with suppress(OSError):
            if (found := (run / name).stat()).st_size:
                stamps.append((found.st_size, found.st_mtime_ns))
    return stamps


def _name(labels: Labels, typed: str) -> str:
    return reviewer_name(typed, labels.reviewers())


def _record(label: Label) -> Reply:
    return {name: getattr(label, name) for name in ("outcome", "gates", "frames", "note", "blind")}
