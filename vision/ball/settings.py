"""Every threshold that decides a ball's clip, with its unit and its reason."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class BallSettings:
    """Lengths are in radii of the ball, and areas in its area, unless they say otherwise."""

    # What is seen.
    least_piece: float = 0.1
    """The least area that is a ball, or a twin."""
    least_change: float = 0.25
    """The least area that is a change to the scene. A codec's smears stay under half of it."""
    shadow_depth: float = 0.5
    """Share of the light that a shadow leaves, at least."""
    shadow_area: float = 2.5
    shadow_reach: float = 2.2
    """From the ball's centre. Further away a shadow must lie on a solid."""
    never_shown: float = 0.3
    """Share of the solids that may be in no frame."""
    noise: float = 0.2
    """Canvas pixels by which a centre is uncertain."""

    # One ball.
    start_slack: float = 1.5
    """From its place in the picture, in frame 0: a provider may drop the first few frames."""
    sizes: tuple[float, float] = (0.8, 1.22)
    """Of the radius. Blur and soft edges stay within 0.12."""
    longest: float = 2.0
    """Length over width, before blur. A ball squashed to 0.75 of its height has 1.8."""
    roundness: float = 0.968
    """Between a blurred ball's 0.985 and a square's 0.955. An impact may dent it for a moment."""
    faintest: float = 0.4
    """Share of its first contrast."""
    leap: float = 3.6
    """Times the steps around it. Two frames dropped in a row make 3."""

    # Time.
    same_place: float = 0.4
    """Canvas pixels: twice the noise. A frame in which the ball moved less may be a repeat."""
    released: float = 0.12
    """Until the ball is this far from its start it is held, however it trembles."""
    longest_repeat: int = 5
    """Frames, unless the whole clip repeats more. A stutter shows a frame four times."""

    # Solids.
    touch: float = 0.22
    """A gap that still counts as touching."""
    squash: float = 0.5
    """How much nearer than its radius the centre may come to a solid, for a moment."""
    sunk: float = 0.25
    """The same, for longer than an impact lasts."""
    level: float = 0.14
    """Sine of the steepest slope, 8 degrees, on which a ball may come to rest."""
    grip: float = 1.5
    """The highest coefficient of friction. Rubber on concrete has 1."""

    # Gravity.
    least_samples: int = 5
    """Places in a flight that measures gravity: two more than a parabola needs."""
    precision: float = 0.15
    """The relative standard error at which it counts as measured."""
    stray: float = 0.12
    stray_share: float = 0.01
    """A flight may depart from its parabola by the first, or by this share of its extent."""
    gravity_spread: float = 0.15
    """Share by which flights may differ in their acceleration."""
    sideways: float = 0.06
    """Share of gravity: a camera tilted by 3.5 degrees."""
    slope_pull: float = 0.35
    """The least share of gravity along a slope that moves a ball. A hollow one rolls with 0.6."""
    kick: float = 0.07
    """Share of its speed that a bounce may turn sideways beyond what spin explains."""

    # Energy.
    gain: float = 0.3
    gain_share: float = 0.03
    """Height that may seem gained: the first, and this share of the height fallen."""
    lain: int = 2
    """Times the longest repeat for which a ball must lie in one place to have come to rest."""
    stir: float = 1.0
    """How far it may then go on the level. On a slope of 3 degrees, it has sunk by then."""
    liveliest: float = 1.06
    """The highest restitution that may be a misread 1."""
    inertia: float = 2 / 3
    """A hollow ball's, which stores the most energy in its spin."""
    least_grip: float = 0.1
    """The friction with which spin and rolling come to agree, at least."""


SIGMAS = 3.0
"""Standard errors that a measurement is given before it counts against a clip."""
