"""A judge behind `/chat/completions`. Servers differ on video, so a clip goes as pictures."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any, Final

from ...core.model import Delivery, ModelSpec
from ..judge import REPLY_TOKENS, Clip, Inquiry, Picture
from ..pinning import metered
from ..prices import Rates
from .chat import TILED_PICTURE_TOKENS, Chat, picture_part
from .tokens import most_picture_tokens, most_text_tokens


class ChatJudge:
    usual_frames: Final = 32
    """Each is a whole picture to the model, and more would overflow a modest context."""

    def __init__(self, spec: ModelSpec, rates: Rates | None) -> None:
        spec = replace(spec, params={"max_completion_tokens": REPLY_TOKENS})
        self._chat = Chat(spec, metered(spec, rates), warnings=())
        self._least_picture_tokens = TILED_PICTURE_TOKENS if self._chat.counts_tiles else 0
        self.address = str(self._chat.server.url).rstrip("/")

    def worst(self, inquiry: Inquiry, /) -> Decimal | None:
        seen = sum(
            max(most_picture_tokens(picture.size), self._least_picture_tokens)
            for picture in inquiry.stills + inquiry.frames
        )
        return self._chat.worst(most_text_tokens(inquiry.words) + seen)

    def ask(self, inquiry: Inquiry, seed: int, /) -> Delivery:
        messages = [
            {"role": "system", "content": inquiry.instruction},
            {"role": "user", "content": [sent for part in inquiry.parts for sent in _parts(part)]},
        ]
        form = {"name": "answers", "schema": inquiry.schema, "strict": True}
        wanted = {"response_format": {"type": "json_schema", "json_schema": form}}
        return self._chat.send(messages, seed, **({} if inquiry.schema is None else wanted))


def _parts(part: str | Picture | Clip) -> Iterator[dict[str, Any]]:
    if isinstance(part, str):
        yield {"type": "text", "text": part}
        return
    for picture in dict.fromkeys(part.frames) if isinstance(part, Clip) else (part,):
        yield {"type": "text", "text": picture.caption}
        yield picture_part(picture.jpeg, "image/jpeg")
