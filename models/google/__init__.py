"""`google/NAME`: the Gemini API's video, image and text models."""

from __future__ import annotations

from ...core.errors import UsageError
from ...core.item import Modality
from ...core.model import Model, ModelSpec
from ..prices import Rates


def open_model(spec: ModelSpec, rates: Rates | None) -> Model:
    rates = rates or Rates()
    if spec.name.startswith("veo"):
        raise UsageError(f"a Gemini API key cannot reach Veo; use vertex/ for {spec.name}")
    modality = spec.modality or rates.modality or guessed_modality(spec.name)
    if modality == "video":
        from .omni import Omni

        return Omni(spec, rates)
    from .content import ImageModel, TextModel

    return ImageModel(spec, rates) if modality == "image" else TextModel(spec, rates)


def guessed_modality(name: str) -> Modality:
    if "omni" in name or "video" in name:
        return "video"
    return "image" if "image" in name or "banana" in name else "text"
