"""Every threshold of the reading and the rules, with its unit and its reason."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class OdometrySettings:
    """A match is the correlation of a frame's edges with those expected. Levels are of 255."""

    clip_pixels: int = 320 * 180
    still_pixels: int = 960 * 540
    """Frames are read at this area. A robot four metres off is still 30 pixels tall."""
    good_match: float = 0.7
    """From here the camera is known. True views give 0.8 or more, and wrong fits under 0.55."""
    close_match: float = 0.8
    """Only a frame that matches this well elsewhere can fail for a change."""
    foreign_match: float = 0.45
    """A first frame that no framing brings to this is not the item's picture."""
    least_checked: float = 0.7
    """Share of a frame, without its bars, for which there must be an expectation."""
    changed: int = 20
    """Levels beyond all that is expected within a pixel. Codec noise stays under 15."""
    doubtful_change: float = 0.0012
    plain_change: float = 0.004
    """Shares of the frame: a cushion three metres off, and a stool."""
    least_mark: float = 0.0003
    """Share of the frame from which red paint, or a figure like the agent, counts."""
    mark_gone: float = 0.5
    """Share of the goal's visible patch that must have lost its red."""
    filled: float = 0.55
    empty: float = 0.12
    """Shares of the agent's outline that differ from the scene when it is there, and is not."""
    least_visible: float = 0.5
    """Share of its outline without which the agent cannot be placed."""
    other_side: float = 45.0
    """Levels by which a band of the agent differs from its back when it shows another side."""

    start_slack: float = 0.45
    graze: float = 0.12
    """Metres. Places are read to about a tenth of a metre."""
    arrived: float = 0.15
    short: float = 0.35
    """Metres from the agent's centre to the goal: within the first passes, and past the second
    fails. Its radius lies between."""
    step: float = 0.4
    stride_slack: float = 3.0
    longest_step: float = 0.9
    """A step may be so many metres, or so many usual steps up to the longest."""
    backing: float = 0.7
    """Metres that the agent may go against the way that it faces, as in a three-point turn."""
