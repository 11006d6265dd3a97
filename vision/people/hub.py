"""Detectors and embedders that transformers can load."""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...core.errors import MissingEngineError
from ...core.media import Pixels
from .interface import Detection


class HubDetector:
    def __init__(self, name: str) -> None:
        self._processor, self._model = _load(name, "AutoModelForObjectDetection")
        labels = self._model.config.id2label.items()
        self._people = {number for number, label in labels if label.lower() == "person"}

    def detect(self, picture: Pixels) -> list[Detection]:
        inputs = self._processor(images=picture, return_tensors="pt").to(self._model.device)
        (found,) = self._processor.post_process_object_detection(
            self._model(**inputs), threshold=0.3, target_sizes=[picture.shape[:2]]
        )
        rows = zip(*(found[key].tolist() for key in ("boxes", "scores", "labels")), strict=True)
        return [
            Detection._make([*box, score]) for box, score, label in rows if label in self._people
        ]


class HubEmbedder:
    def __init__(self, name: str) -> None:
        self._processor, self._model = _load(name, "AutoModel")

    def embed(self, crops: Sequence[Pixels]) -> NDArray[np.float32]:
        inputs = self._processor(images=list(crops), return_tensors="pt").to(self._model.device)
        return np.asarray(self._model(**inputs).pooler_output.flatten(1).cpu())


def _load(name: str, kind: str) -> tuple[Any, Any]:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # Read once, as the library is imported.
    torch, transformers = import_module("torch"), import_module("transformers")
    source = str(Path(name).expanduser())
    try:
        processor = transformers.AutoImageProcessor.from_pretrained(source, trust_remote_code=False)
        model = getattr(transformers, kind).from_pretrained(source, trust_remote_code=False)
    except Exception as error:  # Its errors share no base.
        raise MissingEngineError(
            f"{name} cannot be loaded: {str(error).splitlines()[0]}"
        ) from error
    device = "cuda" if torch.cuda.is_available() else "cpu"
    return processor, model.to(device).eval().requires_grad_(False)
