"""Any object detector of transformers that has a class for people."""

from __future__ import annotations

from importlib import import_module
from typing import Final

import numpy as np

from ...core.errors import UsageError
from ...core.media import Pixels
from .interface import Detection
from .pretrained import open_pretrained

_PEOPLE: Final = ("person", "people", "pedestrian", "human")
_LEAST_SCORE: Final = 0.1
"""Below anything that the settings would keep."""
_SHORTEST_SIDE: Final = 360
"""Pixels. Smaller frames are enlarged to it. Enlarging further costs much and finds few more."""


class HubDetector:
    def __init__(self, name: str) -> None:
        self._processor, model = open_pretrained(name, "AutoModelForObjectDetection", "a detector")
        labels = model.config.id2label.items()
        self._people = {number for number, label in labels if label.strip().lower() in _PEOPLE}
        if not self._people:
            raise UsageError(f"{name} detects no people: none of its classes is `person`")
        # Convolutions take a third less CPU time in this layout.
        self._layout = import_module("torch").channels_last
        self._model = model.to(memory_format=self._layout)

    def detect(self, picture: Pixels) -> list[Detection]:
        inputs = self._processor(
            images=np.array(picture),
            input_data_format="channels_last",
            return_tensors="pt",
            **self._size(picture),
        ).to(self._model.device)
        inputs["pixel_values"] = inputs["pixel_values"].contiguous(memory_format=self._layout)
        (found,) = self._processor.post_process_object_detection(
            self._model(**inputs), threshold=_LEAST_SCORE, target_sizes=[picture.shape[:2]]
        )
        rows = zip(*(found[key].tolist() for key in ("boxes", "scores", "labels")), strict=True)
        return [Detection._make([*box, score]) for box, score, kind in rows if kind in self._people]

    def _size(self, picture: Pixels) -> dict[str, dict[str, int]]:
        """Nothing for a model that takes one fixed size."""
        shortest, longest = map(self._processor.size.get, ("shortest_edge", "longest_edge"))
        if not (shortest and longest):
            return {}
        side = min(shortest, max(_SHORTEST_SIDE, min(picture.shape[:2])))
        return {"size": {"shortest_edge": side, "longest_edge": longest}}
