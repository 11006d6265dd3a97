"""Turning the next samples into requests: the picture padded and stored, the worst case priced."""

from __future__ import annotations

from collections.abc import Sequence

from .ledger import Order
from .lineup import Lineup
from .puzzle_files import digest
from .shelf import Shelf
from .standing import Sample, Standing


class Ordering:
    def __init__(self, lineup: Lineup, standing: Standing, shelf: Shelf) -> None:
        self._lineup, self._standing, self._shelf = lineup, standing, shelf
        self._pixels: dict[str, str] = {}

    def prepare(self, samples: Sequence[Sample]) -> list[Order]:
        """The samples are all of one item."""
        files = self._lineup.puzzles[samples[0].item].files()
        if (picture := digest(files.picture)) not in self._pixels:
            self._pixels[picture] = files.pixels_digest
        orders = []
        for sample in samples:
            request = sample.entrant.request(files, sample.number)
            estimate = sample.entrant.worst_cost(request)
            worst = self._standing.least_reservation(sample.entrant, estimate)
            stored = self._shelf.keep_input(request.picture) if request.picture else None
            orders.append(Order(sample, request, worst, picture, self._pixels[picture], stored))
        return orders
