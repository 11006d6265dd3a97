"""Who was found in which view, and whether that can be relied on."""

from __future__ import annotations

from ...core.camera import Record

Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels of the view's own frames."""


class Confidence(Record):
    """One of the two gates."""

    is_open: bool
    reason: str


class Sighting(Record):
    view: int
    """The clip's place among those given, from 0."""
    box: Box
    score: float


class Identity(Record):
    label: str
    """P1, P2 and so on, as drawn on the pictures."""
    sightings: tuple[Sighting, ...]
    """At the anchor, in the order of the views, and at most one in each."""
    similarity: float | None
    """The lowest between two sightings. None if there is only one."""
    reliability: Confidence
    """Gate 2, if this person is the target."""


class Identities(Record):
    anchor: float
    """Seconds from the start of the clips."""
    frames: tuple[int, ...]
    """The anchor's frame in each clip."""
    identities: tuple[Identity, ...]
    coverage: Confidence
    """Gate 1: enough of the people at the anchor are matched across views."""

    def named(self, label: str) -> Identity | None:
        wanted = label.strip().upper()
        return next((one for one in self.identities if one.label == wanted), None)

    def reliability(self, label: str) -> Confidence:
        """Gate 2. It is shut for a label that nobody has."""
        if target := self.named(label):
            return target.reliability
        return Confidence(is_open=False, reason="the target is none of the people found")
