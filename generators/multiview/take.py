"""One recording: its cameras, and what each person does at each of four moments."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Final, NamedTuple, get_args

from ...core.camera import Point2
from ...core.cast import Deed, Gesture, Load, Look, Person, Stop
from ...core.question import Window
from .lens import Lens
from .venue import Rig, Venue

TIMES: Final = (2, 8, 14, 20)
"""Seconds: the middles of the beats, in which everyone stops."""
BEATS: Final = range(len(TIMES))
FPS: Final = 10
FRAMES: Final = (TIMES[0] + TIMES[-1]) * FPS + 1
GESTURES: Final[tuple[Gesture, ...]] = get_args(Gesture)
LOADS: Final[tuple[Load, ...]] = get_args(Load)
LAG: Final = 0.2
"""Seconds by which one may be early or late."""
_HALF_A_STOP: Final = 1.4
_HELD: Final = 0.7
"""Seconds on each side of a beat's middle in which every gesture is at its height."""


class Step(NamedTuple):
    spot: Point2
    heading: float
    deed: Deed = "stand"


class Actor(NamedTuple):
    look: Look
    steps: tuple[Step, ...]
    load: Load | None = None
    lag: float = 0

    @property
    def fetches_at(self) -> int | None:
        return next((beat for beat in BEATS if self.steps[beat].deed == "pick up"), None)

    def load_at(self, beat: int) -> Load | None:
        """What they hold as that beat ends."""
        return self.load if beat >= (self.fetches_at or 0) else None

    def with_step(self, beat: int, step: Step) -> Actor:
        return self._replace(steps=(*self.steps[:beat], step, *self.steps[beat + 1 :]))

    def doing(self, beat: int, deed: Deed) -> Actor:
        return self.with_step(beat, self.steps[beat]._replace(deed=deed))

    def marks_on(self, lens: Lens) -> Iterator[tuple[object, ...]]:
        """All about them that could reach that camera's pixels."""
        for beat, step in enumerate(self.steps):
            if not lens.hides(step.spot):
                yield "stop", self.look, self.lag, beat, step, self.load_at(beat)
        for beat, (left, reached) in enumerate(pairwise(self.steps)):
            if not lens.hides_walk(left.spot, reached.spot):
                yield "walk", self.look, self.lag, beat, left[:2], reached[:2], self.load_at(beat)

    def record(self) -> Person:
        stops = tuple(
            Stop(
                place=step.spot,
                heading=step.heading,
                start=round(time + self.lag - _HALF_A_STOP, 2),
                end=round(time + self.lag + _HALF_A_STOP, 2),
                deed=step.deed,
            )
            for time, step in zip(TIMES, self.steps, strict=True)
        )
        return Person(look=self.look, stops=stops, load=self.load)


class Take(NamedTuple):
    venue: Venue
    rig: Rig
    actors: tuple[Actor, ...]
    designated: int = 0
    """So many of the first cameras are the question's views."""
    left_out: int | None = None
    """One of those, to try whether the others would do."""

    @property
    def views(self) -> list[int]:
        return [view for view in range(self.designated) if view != self.left_out]

    def with_actors(self, changed: dict[int, Actor]) -> Take:
        return self._replace(
            actors=tuple(changed.get(who, actor) for who, actor in enumerate(self.actors))
        )

    def doing(self, who: int, beat: int, deed: Deed) -> Take:
        return self.with_actors({who: self.actors[who].doing(beat, deed)})

    def spot(self, who: int, beat: int) -> Point2:
        return self.actors[who].steps[beat].spot


def label_of(view: int) -> str:
    return f"View {view + 1}"


def window_of(beats: set[int]) -> Window:
    """Four frames from its first to its last show each of those beats."""
    first, last = min(beats), max(beats)
    if last - first == 2 and len(beats) == 3:
        first, last = BEATS[0], BEATS[-1]
    return Window(start=TIMES[first] - _HELD, end=TIMES[last] + _HELD)
