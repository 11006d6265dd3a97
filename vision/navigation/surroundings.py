"""How much of a change beside the agent is more than its shadow, its glow and its trail."""

from __future__ import annotations

from typing import Final

import numpy as np

from ..raster import Array, Mask, area_of, as_mask, depth, shared
from .figures import Figure
from .settings import TripSettings
from .stage import UNDERFOOT, Panel, Stage
from .walked import Walked

THING_LOST: Final = 0.4
"""Share of a named thing. An agent's shadow falls on the floor, and at most on its edge."""
LEAST_BEYOND: Final = 2
"""Times the least change, since the agent's own blur is counted with it."""


class Surroundings:
    """A float is how many times over the change is large enough to count."""

    def __init__(
        self, panel: Panel, stage: Stage, settings: TripSettings, spared: Mask, walked: Walked
    ) -> None:
        """`spared` is where on the canvas the agent may leave marks, beside its way."""
        self._spared, self._walked = spared, walked
        self._glow, self._shadow = np.multiply(
            (settings.surroundings, settings.longest_shadow), panel.metre
        ).tolist()
        self._least = LEAST_BEYOND * settings.least_change * panel.metre**2
        self._thing = panel.goal & as_mask(stage.surface > stage.goal.height + UNDERFOOT)
        lost = max(THING_LOST * area_of(self._thing), self._least)
        self._least_of_thing = np.inf if stage.goal.marked else lost

    def beyond_reach(self, figure: Figure, agent: Figure) -> float:
        if _beside(figure, agent) < self._least:
            return 0.0
        away = _distances(figure, agent)
        beyond = (figure.unshaded & as_mask(away > self._glow)) | as_mask(away > self._shadow)
        at = figure.whole.box.at
        counted = figure.whole.mask & ~(self._spared[at] | self._walked.band[at])
        return float(shared(beyond, counted) / self._least)

    def over_named_goal(self, figure: Figure, agent: Figure) -> float:
        """Also where it has only grown darker, as a pale thing does that gives way to floor."""
        if _beside(figure, agent) < self._least_of_thing:
            return 0.0
        return float(self.on_named_goal(figure, agent) / self._least_of_thing)

    def on_named_goal(self, figure: Figure, agent: Figure) -> int:
        """In pixels, beyond the agent's blur."""
        lost = figure.whole.mask & self._thing[figure.whole.box.at]
        return shared(lost, as_mask(_distances(figure, agent) > self._glow / 3))


def _beside(figure: Figure, agent: Figure) -> int:
    return figure.whole.area - (agent.body.area if figure is agent else 0)


def _distances(figure: Figure, agent: Figure) -> Array:
    """From the agent's body, over the figure's box."""
    both = figure.whole.box.joined(agent.body.box)
    body = np.zeros(both.size[::-1], np.uint8)
    body[agent.body.box.moved(-both.left, -both.top).at] = agent.body.mask
    return depth(~body)[figure.whole.box.moved(-both.left, -both.top).at]
