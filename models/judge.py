"""What a model must offer to serve as a judge, and what it is shown."""

from __future__ import annotations

import io
import json
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any, Final, Protocol

from ..core.model import Delivery, Size

REPLY_TOKENS: Final = 8192
"""Seven short answers take a tenth of this. The rest is for thinking, which counts against it."""
_CLIP_QUALITY: Final = 20
"""CRF. Finer than generators deliver, so that the judge blames none of our artefacts on them."""


@dataclass(frozen=True)
class Picture:
    caption: str
    jpeg: bytes
    size: Size


@dataclass(frozen=True)
class Clip:
    """The frames on show at 0, 1/fps, 2/fps... seconds. A frame may come several times."""

    frames: tuple[Picture, ...]
    fps: float

    @cached_property
    def mp4(self) -> bytes:
        """Made from pixels alone, so it holds none of the output's sound, tags or other tracks."""
        import numpy as np
        from PIL import Image

        from ..core.media import write_clip

        pixels = (np.asarray(Image.open(io.BytesIO(frame.jpeg))) for frame in self.frames)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "clip.mp4"
            write_clip(path, pixels, fps=self.fps, crf=_CLIP_QUALITY)
            return path.read_bytes()


@dataclass(frozen=True)
class Inquiry:
    instruction: str
    parts: tuple[str | Picture | Clip, ...]
    schema: Mapping[str, Any] | None
    """Of the reply, as JSON Schema. A server may ignore it. None asks for free text."""

    @property
    def words(self) -> str:
        """All the text that can be billed."""
        said = [self.instruction, json.dumps(self.schema)]
        said += [part for part in self.parts if isinstance(part, str)]
        return "\n".join([*said, *(picture.caption for picture in self.stills + self.frames)])

    @property
    def stills(self) -> list[Picture]:
        return [part for part in self.parts if isinstance(part, Picture)]

    @property
    def frames(self) -> list[Picture]:
        return [frame for part in self.parts if isinstance(part, Clip) for frame in part.frames]


class JudgeModel(Protocol):
    """Like a `Model`, it never sends a paid request twice, and threads may share it."""

    @property
    def address(self) -> str:
        """Two servers may give one name to different models."""

    @property
    def usual_frames(self) -> int:
        """The most frames that it is shown, unless the user sets the rate."""

    def worst(self, inquiry: Inquiry, /) -> Decimal | None:
        """The most that asking once can cost, or None without a price for tokens."""

    def ask(self, inquiry: Inquiry, seed: int, /) -> Delivery:
        """The whole reply as UTF-8, or a ProviderError."""
