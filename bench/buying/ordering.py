"""Turning the next samples into requests: the picture padded and stored, the worst case priced."""

from __future__ import annotations

import json
from collections.abc import Sequence

from ...core.errors import UnreadableError
from ...core.model import SUFFIXES, ProviderError, Request
from ...core.money import ZERO
from .entrant import View
from .ledger import Order
from .lineup import Lineup
from .shelf import Shelf
from .standing import Sample, Standing


class Ordering:
    def __init__(self, lineup: Lineup, standing: Standing, shelf: Shelf) -> None:
        self._lineup, self._standing, self._shelf = lineup, standing, shelf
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
            request = entrant.request(view, sample.number)
        except UnreadableError as error:
            # Damage deep in a clip shows only now, and is no reason to stop the other items.
            fault = ProviderError("rejected", f"not sent: {error}")
            return Order(sample, entrant.outline(view), ZERO, picture, pixels, None, fault)
        worst = self._standing.least_reservation(entrant, entrant.worst_cost(request))
        return Order(sample, request, worst, picture, pixels, self._store(request))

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
