"""What was found, set against the ids that the renderer gives each pixel."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
from identity_clips import View

from framegate.core.cast import person_id
from framegate.vision.people import Identities
from framegate.vision.people.records import Box
from framegate.vision.people.sightings import overlap

SAME = 0.3
"""Intersection over union. It is low, since a detector's box takes in a load and hidden limbs."""
SHOWN = 300
"""Pixels from which a person ought to be found: a head and shoulders at the far wall."""

Who = tuple[int, int]
"""The scene, and the place in its cast."""
Marks = dict[str, list[bool]]


class Shown(NamedTuple):
    box: Box
    pixels: int


def people_in(view: View, frame: int) -> dict[Who, Shown]:
    ids, people = view.film.surfaces(view.cast, frame / view.fps).ids, {}
    for place in range(len(view.cast)):
        rows, columns = np.nonzero(ids == person_id(place))
        if len(rows):
            box = columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
            people[view.scene, place] = Shown(box, len(rows))
    return people


def who_is(box: Box, people: dict[Who, Shown]) -> Who | None:
    best = max(people, key=lambda who: overlap(box, people[who].box), default=None)
    return best if best and overlap(box, people[best].box) >= SAME else None


def marks_of(found: Identities, truth: Sequence[dict[Who, Shown]]) -> Marks:
    """`truth` has each view's people at the anchor. A box on nobody makes its matches wrong."""
    marks: Marks = defaultdict(list, {"gate 1 opens": [found.coverage.is_open]})
    groups = []
    for identity in found.identities:
        group = {one.view: who_is(one.box, truth[one.view]) for one in identity.sightings}
        groups.append(group)
        right = [one is not None and one == other for one, other in combinations(group.values(), 2)]
        is_used = found.coverage.is_open and identity.reliability.is_open
        marks["matches right"] += right
        marks["  where both gates open" if is_used else "  where one is shut"] += right
        if found.coverage.is_open:
            marks["gate 2 opens, of everyone"].append(is_used)
            marks["  of those matched"] += [is_used] * bool(right)
    for who in sorted({who for people in truth for who in people}):
        views = [v for v, all_ in enumerate(truth) if who in all_ and all_[who].pixels >= SHOWN]
        marks["people detected"] += [any(g.get(view) == who for g in groups) for view in views]
        if len(views) > 1:
            whole = any(set(g.values()) == {who} and set(views) <= set(g) for g in groups)
            marks["identities right"].append(whole)
            side = "opens" if found.coverage.is_open else "is shut"
            marks[f"  where gate 1 {side}"].append(whole)
    return marks


def best_guesses(
    frames: Sequence[tuple[int, list[int]]], who: Sequence[Who | None], similarity: np.ndarray
) -> list[bool]:
    """Rank-1 accuracy, which no threshold touches. A frame is its view and its rows in `who`.

    Each sighting is looked for in every frame of another view that has it and someone else.
    """
    return [
        who[theirs[similarity[row, theirs].argmax()]] == who[row]
        for (view, ours), (other, theirs) in permutations(frames, 2)
        for row in ours
        if view != other and who[row] and {who[row]} < {who[one] for one in theirs}
    ]
