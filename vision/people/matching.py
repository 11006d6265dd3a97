"""From the sightings of several moments to the identities of the best one. It sees no pixels."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import count

from .clusters import clustered
from .gates import lowest, reliability
from .likeness import Likeness
from .records import Identity, Sighting
from .settings import IdentitySettings


def at_the_anchor(
    moments: Sequence[Sequence[Sequence[Sighting]]], likeness: Likeness, settings: IdentitySettings
) -> tuple[int, tuple[Identity, ...]]:
    """The anchor's place in `moments`, which holds each moment's sightings view by view.

    `likeness` has a row for each sighting, in that order.
    """
    seen = [sighting for views in moments for frame in views for sighting in frame]
    numbers = count()
    rows = [[[next(numbers) for _ in frame] for frame in views] for views in moments]
    frames = [frame for views in rows for frame in views]

    def identities(views: list[list[int]]) -> tuple[Identity, ...]:
        present = {row: seen[row].view for frame in views for row in frame}
        clusters = clustered(present, likeness.similarity, settings.least_similarity)
        return tuple(
            Identity(
                label=f"P{number}",
                sightings=tuple(seen[row] for row in cluster),
                similarity=round(lowest(cluster, likeness.similarity), 3) if cluster[1:] else None,
                reliability=reliability(cluster, seen, frames, likeness, settings),
            )
            for number, cluster in enumerate(sorted(clusters, key=len, reverse=True), 1)
        )

    return max(enumerate(map(identities, rows)), key=lambda moment: _joint_visibility(moment[1]))


def _joint_visibility(identities: Sequence[Identity]) -> tuple[int, ...]:
    """Those whom several views show come first. Then the people outside the fullest view."""
    views = Counter(sighting.view for one in identities for sighting in one.sightings)
    return (
        sum(len(one.sightings) for one in identities if one.reliability.is_open),
        sum(len(one.sightings) for one in identities if len(one.sightings) > 1),
        views.total() - max(views.values(), default=0),
        views.total(),
    )
