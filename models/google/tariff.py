"""The most that a request billed in tokens can cost, and what it did cost."""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Final

from ...core.item import Modality
from ...core.model import USUAL_FRAMES, Attachment, Request, Size
from ...core.money import ZERO

_PICTURE_TOKENS: Final = 4480
"""Four times what Gemini 3 counts for an input picture; Omni is reported at 2,040."""
_TILE_TOKENS: Final = 258
_TILE_EDGE: Final = 768
"""Older models count a large picture by tiles."""
FRAME_TOKENS: Final = 1120
"""Four times what Gemini 3 counts for a frame at high resolution."""
_SOUND_TOKENS: Final = 128
"""Four times what it counts for a second of sound."""
_FASTEST_RATE: Final = 24
_SLOWEST_RATE: Final = 0.001
_FRAMING_TOKENS: Final = 64
"""For the marks around a turn and its parts."""


@dataclass(frozen=True, kw_only=True)
class Tokens:
    """As reported. Output and thinking are counted apart."""

    input: int | None
    output: int | None
    thinking: int | None
    input_by_kind: Mapping[str, int]
    output_by_kind: Mapping[str, int]


def most_picture_tokens(size: Size) -> int:
    tiles = math.prod(math.ceil(edge / _TILE_EDGE) + 1 for edge in size)
    return max(_PICTURE_TOKENS, tiles * _TILE_TOKENS)


def watching_rate(clip: Attachment) -> float:
    """Frames a second: Gemini's own one, or more if that would show too few of a short clip."""
    assert clip.seconds
    wished = min(max(USUAL_FRAMES, clip.seconds), clip.frames) / clip.seconds
    return max(round(min(wished, _FASTEST_RATE), 3), _SLOWEST_RATE)


def _most_tokens(attachment: Attachment) -> int:
    if attachment.seconds is None:
        return most_picture_tokens(attachment.size)
    frames = math.ceil(attachment.seconds * watching_rate(attachment)) + 1
    return frames * FRAME_TOKENS + math.ceil(attachment.seconds) * _SOUND_TOKENS


def tallied(counts: Iterable[tuple[str, int]]) -> Mapping[str, int]:
    total: Counter[str] = Counter()
    for kind, count in counts:
        total[kind.lower()] += count
    return dict(total)


@dataclass(frozen=True)
class Tariff:
    modality: Modality
    per_million: Mapping[str, Decimal]
    per_piece: Decimal | None = None
    """Of one picture or clip. It stands in where their tokens have no rate."""

    @property
    def by_piece(self) -> bool:
        return self.per_piece is not None and self.modality not in self.per_million

    @property
    def priced(self) -> bool:
        own_rate = "output" if self.modality == "text" else self.modality
        return self.by_piece or own_rate in self.per_million

    def worst(
        self, request: Request, params: Mapping[str, Any], output_tokens: int, pieces: int = 0
    ) -> Decimal | None:
        # An instruction or a schema joins the prompt.
        text = request.prompt + json.dumps(params)
        seen = most_picture_tokens(request.size)
        if (shown := request.attachments) is not None:
            text += "".join(f"{attachment.label}:" for attachment in shown)
            seen = sum(map(_most_tokens, shown))
        return self.most(text, seen, output_tokens, pieces)

    def most(
        self, text: str, picture_tokens: int, output_tokens: int, pieces: int = 0
    ) -> Decimal | None:
        if not self.priced:
            return None
        # No token is shorter than a byte.
        return (
            self._cost("input", len(text.encode(errors="surrogatepass")) + _FRAMING_TOKENS)
            + self._cost(self._picture_kind, picture_tokens)
            + max(self._cost(kind, output_tokens) for kind in ("output", self._made_kind))
            + self._pieces(pieces)
        )

    def settled(self, tokens: Tokens | None, pieces: int) -> Decimal | None:
        """`pieces` counts the answers, pictures or clips. None where the report has a gap."""
        if not self.priced:
            return None
        if self.by_piece and not self.per_million:
            return self._pieces(pieces) if pieces or tokens else None
        if tokens is None or not tokens.input:
            return None
        output = max(tokens.output or 0, sum(tokens.output_by_kind.values()))
        if pieces and not output:
            return None
        media = sum(count for kind, count in tokens.output_by_kind.items() if kind != "text")
        unsorted_video = self.modality == "video" and not tokens.output_by_kind
        if not media and (unsorted_video or (pieces and self.modality != "text")):
            media = output
        picture = min(tokens.input_by_kind.get("image", tokens.input), tokens.input)
        return (
            self._cost("input", tokens.input - picture)
            + self._cost(self._picture_kind, picture)
            + self._cost("output", output - media + (tokens.thinking or 0))
            + (self._pieces(pieces) if self.by_piece else self._cost(self._made_kind, media))
        )

    @property
    def _picture_kind(self) -> str:
        return "input_image" if "input_image" in self.per_million else "input"

    @property
    def _made_kind(self) -> str:
        return self.modality if self.modality in self.per_million else "output"

    def _cost(self, kind: str, tokens: int) -> Decimal:
        """A kind that the row leaves out costs as much as its dearest."""
        rate = self.per_million.get(kind, max(self.per_million.values(), default=ZERO))
        return rate * tokens / 1_000_000

    def _pieces(self, count: int) -> Decimal:
        return (self.per_piece or ZERO) * count if self.by_piece else ZERO
