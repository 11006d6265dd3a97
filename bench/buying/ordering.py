"""Turning the next samples into requests: the picture padded and stored, the worst case priced."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import replace

from ...core.errors import UnreadableError
from ...core.model import SUFFIXES, ProviderError, Request
from ...core.money import ZERO
from ..trace import Trace
from .entrant import Likeness, View
from .ledger import Order
from .lineup import Lineup
from .question_files import QuestionFiles
from .shelf import Shelf
from .standing import Sample, Standing
from .steps.finding import Finder
from .steps.flow import first_step, next_step
from .steps.requests import StepRequests


class Ordering:
    def __init__(self, lineup: Lineup, standing: Standing, shelf: Shelf, finder: Finder) -> None:
        self._lineup, self._standing, self._shelf, self._finder = lineup, standing, shelf, finder
        self._pixels: dict[str, str] = {}

    def prepare(self, samples: Sequence[Sample]) -> list[Order]:
        """The samples are all of one item."""
        files = self._lineup.puzzles[samples[0].item].files()
        return [self._order(sample, sample.entrant.view(files)) for sample in samples]

    def _order(self, sample: Sample, view: View) -> Order:
        entrant, picture = sample.entrant, view.file_digest
        if picture not in self._pixels:
            self._pixels[picture] = view.pixels_digest
        pixels = self._pixels[picture]
        try:
            request, trace = self._request(sample, view)
        except UnreadableError as error:
            # Damage deep in a clip shows only now, and is no reason to stop the other items.
            fault = ProviderError("rejected", f"not sent: {error}")
            return Order(sample, entrant.outline(view), ZERO, picture, pixels, None, fault)
        worst = self._standing.least_reservation(entrant, entrant.worst_cost(request))
        order = Order(sample, request, worst, picture, pixels, self._store(request))
        if not isinstance(view, QuestionFiles):
            return order
        basis = entrant.outline(view).prompt if trace else None
        is_guided = (trace.step if trace else entrant.variant.reasoning) == "guided"
        likeness = Likeness(view.lacks_spares, is_guided)
        return replace(order, trace=trace, basis=basis, likeness=likeness)

    def _request(self, sample: Sample, view: View) -> tuple[Request, Trace | None]:
        """A strategy's is the next step that the sample needs."""
        entrant, finders = sample.entrant, sample.entrant.variant.finders
        if finders is None or not isinstance(view, QuestionFiles):
            return entrant.request(view, sample.number), None
        if len(view.clips) < 2:
            trace = Trace(step="guided", fallback="fewer than two clips")
            return entrant.request(view, sample.number), trace
        steps, found = StepRequests(entrant, view), self._finder.identities(view.clips, finders)
        if (noted := self._standing.noted.get(sample)) is None:
            trace = first_step(found, steps.setting)
        elif (file := self._shelf.folder / noted.reply).is_file():
            reply = file.read_text(encoding="utf-8-sig", errors="replace")
            trace = next_step(noted.trace, reply, found, steps.setting)
        else:  # Its reply was deleted, and the sample cannot go on without one.
            trace = noted.trace
        return steps.request(trace, found, sample.number), trace

    def _store(self, request: Request) -> str | None:
        """The picture, or a list of all that a question is sent with."""
        sheet = self._shelf.keep_input(request.picture) if request.picture else None
        if request.attachments is None:
            return sheet
        listed = [{"label": "Sheet", "file": sheet}] if sheet else []
        for sent in request.attachments:
            file = self._shelf.keep_input(sent.content, SUFFIXES[sent.media_type])
            listed.append({"label": sent.label, "file": file})
        return self._shelf.keep_input(json.dumps(listed, indent=1).encode(), ".json")
