"""What the reader hands to the rules. Places are cells of the terrain; events are on the canvas."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..raster import Array
from ..walker.symbols import Event, Path, View


@dataclass(frozen=True, slots=True)
class Track:
    """What one panel shows: an agent's sightings, or in a still a line."""

    path: Path
    seen: bool = True
    """If not, there never was an agent, and the path is only the start."""
    fronts: Array | None = None
    """For each sighting, three headings that the agent may face, in degrees. NaN if unread."""
    top: float = 0.0
    """Metres from the ground to the agent's top."""
    branches: Sequence[Path] = ()
    spurs: Sequence[Path] = ()
    scene_change: Event | None = None
    scene_doubt: Event | None = None
    goal_doubt: Event | None = None
    goal_change: Event | None = None
    second_agent: Event | None = None
    off_ground: Event | None = None
    """The agent or its trail is where nothing that keeps to the floor could be drawn."""
    stray_trail: Event | None = None
    unseen: Event | None = None
    """A still's line is whole only if a hidden stretch is taken on trust."""


@dataclass(frozen=True, slots=True)
class Journey:
    tracks: Sequence[Track]
    frames: int
    frame_size: tuple[int, int]
    views: Sequence[View]
    gone: int | None
    """The first frame that does not show the house."""
    adrift: int | None
    """From this frame on the camera is not where the puzzle has it, so nothing can be measured."""
    cut: int | None
    """The first frame to open another scene."""
    never_shown: float
    """Share of the house that no frame showed."""
