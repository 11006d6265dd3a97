"""What a clip or still shows, as data, and its frames."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ...core.media.frame import Pixels
from ...core.projection import Floats
from .. import ways
from .board import Board, Heights, Window
from .figures import Look
from .painter import draw_figure
from .trails import Ink, Trail
from .walks import Walk


@dataclass(frozen=True, eq=False)
class Actor:
    """A figure in one panel."""

    panel: int
    look: Look
    walk: Walk
    opacity: Floats
    """In each frame."""


@dataclass(frozen=True, eq=False)
class Edit:
    """A part of the scene, painted otherwise."""

    window: Window
    colours: Pixels
    surface: Heights
    strength: Floats
    """In each frame."""


Effect = Callable[[Pixels, int], Pixels]
"""Changes a finished frame, given its number."""


@dataclass(frozen=True, eq=False)
class Film:
    board: Board
    length: int
    actors: tuple[Actor, ...]
    trails: tuple[Trail, ...] = ()
    edits: tuple[Edit, ...] = ()
    effects: tuple[Effect, ...] = ()

    def frames(self, first: int = 0) -> Iterator[Pixels]:
        board = self.board
        inks = [Ink(trail, board.panels[trail.panel], board.surface) for trail in self.trails]
        walked = [ways.along(actor.walk.places) for actor in self.actors]
        for frame in range(first, self.length):
            picture, surface = self._scene(frame)
            for ink in inks:
                ink.draw(picture, frame)
            for actor, metres in zip(self.actors, walked, strict=True):
                if opacity := float(actor.opacity[frame]):
                    draw_figure(
                        picture,
                        surface,
                        board.panels[actor.panel],
                        actor.look,
                        actor.walk.places[frame],
                        actor.walk.headings[frame],
                        walked=metres[frame],
                        opacity=opacity,
                    )
            for effect in self.effects:
                picture = effect(picture, frame)
            yield picture

    def last_frame(self) -> Pixels:
        return next(self.frames(self.length - 1))

    def _scene(self, frame: int) -> tuple[Pixels, Heights]:
        picture, surface = self.board.page.copy(), self.board.surface
        for edit in self.edits:
            if share := float(edit.strength[frame]):
                part = picture[edit.window]
                part[:] = cv2.addWeighted(part, 1 - share, edit.colours, share, 0)
            if share > 0.5:
                surface = np.copy(surface)
                surface[edit.window] = edit.surface
        return picture, surface
