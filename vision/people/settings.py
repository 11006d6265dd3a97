"""Every threshold of telling who is who, with its reason."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class IdentitySettings:
    """The similarities suit the default embedder, and were chosen on the scenes of seed 1."""

    moments: int = 3
    """Candidates for the anchor. Each costs one detection in every view."""
    least_score: float = 0.9
    """DETR gives a whole person nearly 1, and a limb or a sliver of someone less."""
    least_height: int = 24
    """Pixels. In a smaller box, the clothes are lost in the codec's blocks of colour."""
    same_box: float = 0.7
    """Intersection over union, from which two boxes are one person found twice."""
    colour_weight: float = 0.5
    """The colours' share of a similarity, beside the embedder's. Each errs in its own way."""
    least_similarity: float = 0.75
    """To be joined at all. Below it, different people begin to be joined."""
    least_coverage: float = 0.4
    """Gate 1, as a share of the anchor's sightings. Two views that show three people and two,
    with one in common, just reach it. Views that need each other seldom share more."""
    most_covered: float = 0.7
    """Gate 2, as a share of a box. Past it, a crop may show the clothes of the one in front."""
    reliable_similarity: float = 0.8
    """Gate 2. It leaves room above the similarity at which people are joined."""
    reliable_colours: float = 0.75
    """Gate 2. An embedder that finds everyone alike cannot make up for other clothes."""
    look_alike: float = 0.75
    """Gate 2. If someone else is alike enough to be joined, the match may be luck."""
    least_margin: float = 0.1
    """Gate 2: how far a match must lead the most alike other person."""
