"""From synchronized clips to global identities."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from ...core.errors import UsageError
from .interface import Detector, Embedder
from .moments import candidate_moments, frame_at, frame_times, pictures_at
from .records import Confidence, Identities, Identity, Sighting
from .settings import IdentitySettings


def identify(
    clips: Sequence[str | os.PathLike[str]],
    detector: Detector,
    embedder: Embedder,
    settings: IdentitySettings | None = None,
    *,
    window: tuple[float, float] | None = None,
) -> Identities:
    """The clips start at the same moment. `window`, in seconds, limits the anchor."""
    settings = settings or IdentitySettings()
    if not clips:
        raise UsageError("telling who is who needs at least one clip")
    times = [frame_times(Path(clip)) for clip in clips]
    moments = candidate_moments(times, settings.moments, window)
    frames = [[frame_at(one, moment) for moment in moments] for one in times]
    pictures = [pictures_at(Path(clip), own) for clip, own in zip(clips, frames, strict=True)]
    seen = [
        [
            Sighting(view=view, box=(int(max(a, 0)), int(max(b, 0)), int(c), int(d)), score=score)
            for view, own in enumerate(pictures)
            for a, b, c, d, score in detector.detect(own[moment])
            if score >= settings.least_score and d - b >= settings.least_height
        ]
        for moment in range(len(moments))
    ]
    best = max(range(len(moments)), key=lambda moment: len(seen[moment]))
    people = seen[best]
    crops = [pictures[s.view][best][s.box[1] : s.box[3], s.box[0] : s.box[2]] for s in people]
    rows = np.asarray(embedder.embed(crops), float) if crops else np.zeros((0, 1))
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    cosines = rows @ rows.T
    groups = [[one] for one in range(len(people))]
    for a, b in sorted(np.ndindex(cosines.shape), key=lambda pair: -cosines[pair]):
        first, second = (next(g for g in groups if one in g) for one in (a, b))
        views = [people[one].view for one in first + second]
        if cosines[a, b] >= settings.least_similarity and len(set(views)) == len(views):
            groups.remove(second)
            first += second
    identities = []
    for number, group in enumerate(groups, 1):
        lowest = float(cosines[np.ix_(group, group)].min()) if len(group) > 1 else None
        reliability = Confidence(
            is_open=lowest is not None and lowest >= settings.reliable_similarity,
            reason="seen in one view only" if lowest is None else f"similarity {lowest:.2f}",
        )
        sightings = tuple(people[one] for one in sorted(group))
        identities.append(
            Identity(
                label=f"P{number}", sightings=sightings, similarity=lowest, reliability=reliability
            )
        )
    matched = sum(len(group) for group in groups if len(group) > 1)
    return Identities(
        anchor=moments[best],
        frames=tuple(own[best] for own in frames),
        identities=tuple(identities),
        coverage=Confidence(
            is_open=matched > 0 and matched >= settings.least_coverage * len(people),
            reason=f"{matched} of {len(people)} sightings are matched across views",
        ),
    )
