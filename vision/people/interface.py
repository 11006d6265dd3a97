"""What a detector and an embedder must do. A user's own need not import anything of ours."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from numpy.typing import ArrayLike

from ...core.media import Pixels


class Detection(NamedTuple):
    """A person's box in pixels, and the detector's confidence from 0 to 1."""

    left: float
    top: float
    right: float
    bottom: float
    score: float


class Detector(Protocol):
    def detect(self, picture: Pixels) -> Iterable[Sequence[float]]:
        """The people in an RGB picture, each as the five numbers of a `Detection`."""
        ...


class Embedder(Protocol):
    def embed(self, crops: Sequence[Pixels]) -> ArrayLike:
        """One row for each RGB crop. Rows are compared by their cosine."""
        ...
