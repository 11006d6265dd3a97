"""`fal/`: video and image endpoints on fal's queue, over plain HTTP."""

from __future__ import annotations

import re

from ...core.errors import UsageError
from ...core.item import Modality
from ...core.model import Model, ModelSpec
from ..pinning import metered
from ..prices import Rates


def open_model(spec: ModelSpec, rates: Rates | None) -> Model:
    # These bring httpx2, which a command that opens no model should not wait for.
    from .image import Image
    from .video import Video

    if not re.fullmatch(r"\w[\w.-]*(/\w[\w.-]*)+", spec.name, re.ASCII):
        raise UsageError(
            f"{spec.name!r} is not a fal endpoint, such as fal-ai/wan/v2.2-a14b/image-to-video"
        )
    if "text-to-" in spec.name and "text-to-video" not in spec.name:
        raise UsageError(f"{spec.name} takes no picture, so it would never see the puzzle")
    modality = spec.modality or (rates.modality if rates else None) or _guess(spec.name)
    if modality == "video":
        return Video(spec, metered(spec, rates))
    if modality == "image":
        return Image(spec, metered(spec, rates))
    raise UsageError(f"say what {spec.name} makes on fal: --modality video or --modality image")


def _guess(name: str) -> Modality | None:
    if re.search(r"video|[it]2v", name, re.IGNORECASE):
        return "video"
    return "image" if re.search(r"image|edit|kontext", name, re.IGNORECASE) else None
