"""Two physics items are the same if they ask for the same event in the same words."""

from __future__ import annotations

import re

from ...core.physics import PhysicsPuzzle


def keys(puzzle: PhysicsPuzzle) -> list[str]:
    return [" ".join(re.findall(r"\w+", puzzle.prompt.casefold()))]
