"""Gemini as a judge. It takes a clip as video, at a rate that we set."""

from __future__ import annotations

from contextlib import ExitStack
from dataclasses import replace
from decimal import Decimal
from typing import Final

from google.genai import types

from ...core.model import Delivery, ModelSpec
from ..judge import REPLY_TOKENS, Clip, Inquiry, Picture
from ..prices import Rates
from .attachments import MOST_INLINE_BYTES, fix_rate
from .connection import connected, gemini_address
from .content import TextModel
from .tariff import FRAME_TOKENS, most_picture_tokens
from .uploads import uploaded

_PARAMS: Final = {
    "max_output_tokens": REPLY_TOKENS,
    "media_resolution": "MEDIA_RESOLUTION_HIGH",
}


class GeminiJudge(TextModel):
    usual_frames: Final = 256
    """Half a minute at the physics rubric's rate, for some 70,000 tokens."""

    def __init__(self, spec: ModelSpec, rates: Rates | None) -> None:
        super().__init__(replace(spec, params=_PARAMS), rates or Rates())
        self.address = gemini_address().rstrip("/")

    def worst(self, inquiry: Inquiry, /) -> Decimal | None:
        stills = sum(most_picture_tokens(picture.size) for picture in inquiry.stills)
        seen = stills + FRAME_TOKENS * len(inquiry.frames)
        return self._tariff.most(inquiry.words, seen, REPLY_TOKENS)

    def ask(self, inquiry: Inquiry, seed: int, /) -> Delivery:
        asked = {
            "seed": seed,
            "system_instruction": inquiry.instruction,
            "response_json_schema": inquiry.schema,
            "response_mime_type": None if inquiry.schema is None else "application/json",
        }
        room = MOST_INLINE_BYTES - sum(len(picture.jpeg) for picture in inquiry.stills)
        room //= max(sum(isinstance(part, Clip) for part in inquiry.parts), 1)
        with ExitStack() as uploads:
            parts: list[types.Part] = []
            for part in inquiry.parts:
                if isinstance(part, Clip):
                    parts.append(self._video(part, room, uploads))
                elif isinstance(part, Picture):
                    parts.append(types.Part(text=part.caption))
                    parts.append(types.Part.from_bytes(data=part.jpeg, mime_type="image/jpeg"))
                else:
                    parts.append(types.Part(text=part))
            config = self._config.model_copy(update=asked, deep=True)
            return self._generate(types.Content(role="user", parts=parts), config)

    def _video(self, clip: Clip, room: int, uploads: ExitStack) -> types.Part:
        if len(clip.mp4) <= room:
            part = types.Part.from_bytes(data=clip.mp4, mime_type="video/mp4")
        else:
            uri = uploads.enter_context(uploaded(connected(self._client), clip.mp4))
            part = types.Part.from_uri(file_uri=uri, mime_type="video/mp4")
        fix_rate(part, clip.fps)
        return part
