"""A question's pictures and clips as the parts of a Gemini request."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Final

from google.genai import Client, types

from ...core.model import Attachment
from .tariff import watching_rate
from .uploads import uploaded

MOST_INLINE_BYTES: Final = 14_000_000
"""In base64 this stays under 20 MB, the lowest limit that the API has had for a request."""


@contextmanager
def attached(shown: Sequence[Attachment], store: Client | None) -> Iterator[list[types.Part]]:
    """Each after its label. Clips are uploaded to `store`, if any, when all would not fit."""
    if sum(len(attachment.content) for attachment in shown) <= MOST_INLINE_BYTES:
        store = None
    with ExitStack() as uploads:
        parts = []
        for attachment in shown:
            content, kind = attachment.content, attachment.media_type
            if store and attachment.seconds:
                uri = uploads.enter_context(uploaded(store, content, kind))
                part = types.Part.from_uri(file_uri=uri, mime_type=kind)
            else:
                part = types.Part.from_bytes(data=content, mime_type=kind)
            if attachment.seconds:
                fix_rate(part, watching_rate(attachment))
            parts += [types.Part(text=f"{attachment.label}:"), part]
        yield parts


def fix_rate(clip: types.Part, fps: float) -> None:
    """Left alone, Gemini takes one frame a second, or picks its own."""
    clip.video_metadata = types.VideoMetadata(fps=fps)
    clip.media_processing = types.MediaProcessing.STATIC
