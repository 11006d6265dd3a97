"""Every threshold of telling who is who, with its reason."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class IdentitySettings:
    moments: int = 3
    """Candidates for the anchor. Each costs one detection in every view."""
    least_score: float = 0.9
    least_height: int = 24
    least_similarity: float = 0.5
    least_coverage: float = 0.5
    reliable_similarity: float = 0.8
