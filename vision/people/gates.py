"""The two gates. When either is shut, a question is better asked without identities."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations

from .likeness import Likeness, Matrix
from .records import Confidence, Identity, Sighting
from .settings import IdentitySettings
from .sightings import covered


def coverage(identities: Sequence[Identity], settings: IdentitySettings) -> Confidence:
    """Gate 1. Only reliable matches count, or a room of look-alikes would open it."""
    total = sum(len(one.sightings) for one in identities)
    matched = sum(len(one.sightings) for one in identities if one.reliability.is_open)
    if not total:
        return _shut("nobody is found")
    if len({sighting.view for one in identities for sighting in one.sightings}) < 2:
        return _shut("people are found in one view only")
    count = f"{matched} of {total} sightings are reliably matched across views"
    if not matched or matched / total < settings.least_coverage:
        return _shut(f"{count}, and {settings.least_coverage:.0%} are needed")
    return Confidence(is_open=True, reason=count)


def reliability(
    cluster: Sequence[int],
    seen: Sequence[Sighting],
    frames: Sequence[Sequence[int]],
    likeness: Likeness,
    settings: IdentitySettings,
) -> Confidence:
    """Gate 2. `cluster` and each of `frames` list places in `seen`, which holds every moment."""
    if len(cluster) < 2:
        return _shut("seen in one view only")
    for frame in frames:
        for row in set(frame) & set(cluster):
            if covered(seen[row], [seen[other] for other in frame]) > settings.most_covered:
                return _shut("its box is mostly within someone else's")
    similarity, colours = (lowest(cluster, matrix) for matrix in likeness)
    if similarity < settings.reliable_similarity:
        return _shut(f"similarity {similarity:.2f} is under {settings.reliable_similarity:g}")
    if colours < settings.reliable_colours:
        return _shut(f"its colours agree by {colours:.2f}, under {settings.reliable_colours:g}")
    rival = _runner_up(cluster, frames, likeness.similarity)
    if rival is None:
        return Confidence(is_open=True, reason=f"similarity {similarity:.2f}, and nobody else seen")
    told = f"similarity {similarity:.2f}, and {rival:.2f} to someone else"
    if rival >= settings.look_alike or similarity - rival < settings.least_margin:
        return _shut(f"a look-alike is about: {told}")
    return Confidence(is_open=True, reason=told)


def lowest(cluster: Sequence[int], matrix: Matrix) -> float:
    return float(min(matrix[pair] for pair in combinations(cluster, 2)))


def _runner_up(
    cluster: Sequence[int], frames: Sequence[Sequence[int]], similarity: Matrix
) -> float | None:
    """Nobody is in a frame twice, so all but the best match in each frame are someone else."""
    rivals: list[float] = []
    for frame in frames:
        alike = {row: float(similarity[row, cluster].max()) for row in frame}
        rivals += sorted(alike.values())[:-1]
    return max(rivals, default=None)


def _shut(reason: str) -> Confidence:
    return Confidence(is_open=False, reason=reason)
