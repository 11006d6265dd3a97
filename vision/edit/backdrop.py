"""The backdrop of a room whose margin an output may keep, drop, recolour or paint into."""

from __future__ import annotations

from ...core.media import Frame
from ..backdrop.backdrop import FEATURE, Backdrop
from ..camera import Camera
from ..raster import grow
from .stage import Stage


class RoomBackdrop(Backdrop):
    def __init__(self, stage: Stage) -> None:
        picture = stage.known.before.colour
        super().__init__(picture, lively=stage.silhouette)
        self._camera = Camera(
            picture,
            ~grow(stage.silhouette | ~stage.view, 4),
            channel=0,
            palette=None,
            feature=FEATURE,
            to_picture=self.to_picture,
            picture_size=self.canvas.size,
        )

    def read_exactly(self, frame: Frame) -> None:
        """After `advance`, which lets faint changes wait: the end of a fade is one."""
        self._read_all(frame, None, moved=False)
