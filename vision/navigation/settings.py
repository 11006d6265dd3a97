"""Every threshold that decides a trip through a house, with its unit and its reason."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..walker.settings import WalkSettings


def _walking() -> WalkSettings:
    """In corridors of `TripSettings.corridor`. The prompt forbids jumping and vanishing."""
    return WalkSettings(
        step=1.25,
        stride_slack=2.0,
        longest_step=2.0,
        hidden_pace=2.0,
        blink=1.5,
        blink_share=0.1,
        unseen_share=0.2,
        hidden_way=5.0,
    )


@dataclass(frozen=True, slots=True)
class TripSettings:
    """Lengths are in metres. A size is a share of the agent's area in the input picture."""

    corridor: float = 0.6
    """The unit of the walker's rules: the narrowest gap that an agent is sent through."""
    walking: WalkSettings = field(default_factory=_walking)

    # Figures.
    least_agent: float = 0.12
    """Size down to which a shrinking or partly hidden agent is followed."""
    least_stranger: float = 0.35
    """Size from which a figure of another colour may be the agent, redrawn."""
    least_rival: float = 0.22
    """Size from which another figure is a second agent, and not a speck."""
    largest_agent: float = 2.3
    """Times its first extent. Beyond this a figure stands at no one place."""
    same_colour: float = 40.0
    """Levels of YCC within which two figures are of one paint."""
    surroundings: float = 0.35
    """Around the agent lie its shadow, its glow, and parts that a wall cuts off."""
    longest_shadow: float = 1.0
    """The robot's height. A mere darkening may reach so far from it."""
    reach: float = 1.0
    """From its last place, within which a figure of any colour may be the agent."""

    # The scene.
    least_change: float = 0.05
    """Square metres. A doorway's worth of wall is 0.11 on a map."""
    lasting: int = 3
    flash: float = 1.5
    """A change counts once it lasts so many frames, or at once if so many times as large."""
    swamped: float = 0.2
    """Share of the house that, once changed, means it is gone."""
    never_shown: float = 0.15
    """Share of the house that may lie outside every frame before the scene is in doubt."""

    # The walk.
    false_start: float = 0.55
    """From the start to the first sighting: a body's width, for a look with another anchor."""
    least_fit: float = 0.45
    """Share of a figure that a body on the ground must account for, or else it is in the air."""
    overdrawn: float = 0.3
    """Share of a figure that may lie over what should hide it. A glow and a tall look do."""
    touch: float = 0.05
    """A gap to the goal that still counts as touching: one cell of the ground."""
    askew: float = 65.0
    askew_way: float = 1.2
    """Degrees off its way that an agent may face, and for how far it may exceed them in a turn."""
    views_apart: float = 0.6
    """Between the routes of two views. Each is read to about 0.15."""
    views_lag: float = 1.6
    """Between the two agents at one moment: about a second's walk."""

    # Lines.
    beside_way: float = 0.4
    """A trail this near to where the agent walked is its own."""
    spur: float = 0.7
    """A shorter offshoot or stray piece is a blot, an arrowhead or an overshot corner."""
    dash: float = 0.3
    """The longest gap in a line on open floor."""
    hidden_line: float = 1.8
    """And behind a wall or the agent."""
    broadest_line: float = 0.7
    """Broader paint floods the floor, and shows no way."""
