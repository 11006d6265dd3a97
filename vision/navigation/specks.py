"""A faint or patterned change shows only in specks, each too small to count. They add up."""

from __future__ import annotations

from collections.abc import Sequence

from .figures import Figure


def largest_cluster(specks: Sequence[Figure], reach: float) -> list[Figure]:
    """Of those that lie, one to the next, within so many pixels."""
    clusters: list[list[Figure]] = []
    for speck in specks:
        joined, apart = [speck], []
        for cluster in clusters:
            if any(speck.whole.box.gap(other.whole.box) <= reach for other in cluster):
                joined += cluster
            else:
                apart.append(cluster)
        clusters = [*apart, joined]
    return max(clusters, key=lambda cluster: sum(one.whole.area for one in cluster), default=[])
