"""From synchronized clips to global identities."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

from ...core.errors import UsageError
from .gates import coverage
from .interface import Detector, Embedder
from .likeness import likeness_of
from .matching import at_the_anchor
from .moments import candidate_moments, frame_at, frame_times, pictures_at
from .records import Identities, Sighting
from .settings import IdentitySettings
from .sightings import crop, sightings_in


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
    if isinstance(clips, str | os.PathLike) or not clips:
        raise UsageError("telling who is who needs a list of clips")
    times = [frame_times(Path(clip)) for clip in clips]
    moments = candidate_moments(times, settings.moments, window)
    frames = [[frame_at(own, moment) for moment in moments] for own in times]
    pictures = [pictures_at(Path(clip), own) for clip, own in zip(clips, frames, strict=True)]
    seen: list[list[list[Sighting]]] = []
    crops = []
    for views in zip(*pictures, strict=True):
        seen.append([sightings_in(one, view, detector, settings) for view, one in enumerate(views)])
        crops += [crop(views[one.view], one.box) for frame in seen[-1] for one in frame]
    likeness = likeness_of(crops, embedder, settings.colour_weight)
    anchor, identities = at_the_anchor(seen, likeness, settings)
    return Identities(
        anchor=round(moments[anchor], 3),
        frames=tuple(own[anchor] for own in frames),
        identities=identities,
        coverage=coverage(identities, settings),
    )
