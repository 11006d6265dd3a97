"""What a scripted attempt raises where it cannot be played."""

from __future__ import annotations

from ..core.errors import UsageError


class MisfitError(UsageError):
    """The puzzle has no room for this attempt, such as no dead end for a detour."""
