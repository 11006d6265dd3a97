"""Greedy clustering of one moment's sightings into people."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import combinations

import numpy as np

from .likeness import Matrix


def clustered(views: Mapping[int, int], similarity: Matrix, least: float) -> list[list[int]]:
    """`views` gives the view of each row that takes part. The most alike are joined first.

    All in a cluster are alike, so that no chain leads from one person to another, and no two are
    from one view.
    """
    cluster_of = {row: [row] for row in views}
    pairs = (pair for pair in combinations(views, 2) if similarity[pair] >= least)
    for one, other in sorted(pairs, key=lambda pair: -similarity[pair]):
        ours, theirs = cluster_of[one], cluster_of[other]
        joined = sorted(ours + theirs)
        is_apart = len({views[row] for row in joined}) == len(joined)
        if is_apart and similarity[np.ix_(ours, theirs)].min() >= least:
            cluster_of.update(dict.fromkeys(joined, joined))
    return [cluster for row, cluster in cluster_of.items() if row == cluster[0]]
