"""`openai/`: OpenAI's image edits and chat, and the servers that speak its routes."""

from __future__ import annotations

import re
from typing import Final

from ...core.item import Modality
from ...core.model import Model, ModelSpec
from ..pinning import metered
from ..prices import Rates

_BY_NAME: Final[dict[Modality, str]] = {
    "image": r"image|dall-e|flux",
    "video": r"(?<![a-z])((fast)?wan|sora|ltx|t?i2v)(?![a-z])|(hunyuan|cog)-?video",
}


def open_model(spec: ModelSpec, rates: Rates | None) -> Model:
    # The SDK takes a second to import.
    from .chat import Chat
    from .edits import ImageEdits
    from .video import Video

    modality = spec.modality or (rates.modality if rates else None) or _guess(spec.name)
    if modality == "video":
        return Video(spec, metered(spec, rates))
    if modality == "image":
        return ImageEdits(spec, metered(spec, rates))
    guessed = f"{spec.name} is taken for a chat model; give --modality if it is not one"
    is_known = modality or spec.only_questions
    return Chat(spec, metered(spec, rates), warnings=() if is_known else (guessed,))


def _guess(name: str) -> Modality | None:
    if "image-to-video" in name.lower():
        return "video"
    return next((kind for kind, words in _BY_NAME.items() if re.search(words, name.lower())), None)
