"""The people in one frame: a detector's boxes, checked, cut to the frame and freed of doubles."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from ...core.errors import UsageError
from ...core.media import Pixels
from .interface import Detection, Detector
from .records import Box, Sighting
from .settings import IdentitySettings


def sightings_in(
    picture: Pixels, view: int, detector: Detector, settings: IdentitySettings
) -> list[Sighting]:
    """From left to right."""
    height, width = picture.shape[:2]
    kept: list[Sighting] = []
    for *edges, score in sorted(_detections(detector, picture), key=lambda one: -one.score):
        left, top, right, bottom = (
            np.clip(edges, 0, (width, height) * 2).round().astype(int).tolist()
        )
        box = left, top, right, bottom
        if (
            score >= settings.least_score
            and bottom - top >= settings.least_height
            and right - left >= settings.least_height / 4
            and all(overlap(box, other.box) < settings.same_box for other in kept)
        ):
            kept.append(Sighting(view=view, box=box, score=round(score, 3)))
    return sorted(kept, key=lambda sighting: sighting.box)


def crop(picture: Pixels, box: Box) -> Pixels:
    left, top, right, bottom = box
    return picture[top:bottom, left:right].copy()


def overlap(one: Box, other: Box) -> float:
    """Intersection over union."""
    common = _common(one, other)
    return common / (_area(one) + _area(other) - common)


def covered(sighting: Sighting, others: Sequence[Sighting]) -> float:
    """The greatest share of its box that lies in the box of someone else in its view."""
    boxes = [one.box for one in others if one.view == sighting.view and one is not sighting]
    return max((_common(sighting.box, box) for box in boxes), default=0) / _area(sighting.box)


def _common(one: Box, other: Box) -> int:
    across = min(one[2], other[2]) - max(one[0], other[0])
    down = min(one[3], other[3]) - max(one[1], other[1])
    return max(across, 0) * max(down, 0)


def _area(box: Box) -> int:
    return (box[2] - box[0]) * (box[3] - box[1])


def _detections(detector: Detector, picture: Pixels) -> list[Detection]:
    # A copy, since a user's detector may draw on what it is given.
    given = detector.detect(picture.copy())
    try:
        found = [Detection._make(map(float, row)) for row in given]
    except (TypeError, ValueError):
        found = None
    if found is None or not np.isfinite(found).all():
        raise UsageError(
            "a detector must give five numbers a person: left, top, right, bottom, score"
        )
    if wrong := [one.score for one in found if not 0 <= one.score <= 1]:
        raise UsageError(f"a detector's scores must be from 0 to 1, not {wrong[0]:g}")
    return found
