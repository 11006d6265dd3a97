"""Any image backbone of transformers, read so that it tells clothes apart.

A backbone's last layer says "a person" of everyone. So the early layers are read, which still hold
colour and texture. They are pooled in stripes, and what any picture gives is taken off.
"""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import Any, Final

import cv2
import numpy as np

from ...core.errors import UsageError
from ...core.media import Pixels
from .likeness import Matrix, unit_rows
from .pretrained import open_pretrained
from .stripes import stripe_weights

_SIZE: Final = (112, 224)
"""A person's shape, in whole patches of 14 or 16 pixels."""
_EARLY: Final = 0.25
"""The share of the layers that is read."""
_SPREAD: Final = 0.2
_BATCH: Final = 16


class HubEmbedder:
    def __init__(self, name: str) -> None:
        processor, model = open_pretrained(name, "AutoModel", "an embedder")
        self._model = getattr(model, "vision_model", model)
        # Its own processor would cut off the head and the feet, so only its scaling is kept.
        black, white = (_processed(processor, level) for level in (0, 255))
        self._offset, self._gain = _middle(black), (_middle(white) - _middle(black)) / 255
        self._layers = _keep_early_layers(self._model)
        for self._size in (_SIZE, (black.shape[2], black.shape[1])):
            try:
                self._usual = self._pooled(_patchworks()).mean(axis=0)
                return
            except (ValueError, RuntimeError, AssertionError, TypeError, AttributeError) as error:
                cause = " ".join(str(error).split())  # Some take only the size they were taught.
        raise UsageError(f"{name} is no image backbone that gives its hidden states: {cause}")

    def embed(self, crops: Sequence[Pixels]) -> Matrix:
        batches = (crops[start : start + _BATCH] for start in range(0, len(crops), _BATCH))
        pooled = np.concatenate([self._pooled(batch) for batch in batches])
        return unit_rows(pooled - self._usual).reshape(len(crops), -1)

    def _pooled(self, crops: Sequence[Pixels]) -> Matrix:
        """(crops, stripes, features)."""
        pixels = (
            np.stack([_resized(crop, self._size) for crop in crops]) * self._gain + self._offset
        )
        batch = import_module("torch").from_numpy(pixels.astype(np.float32)).permute(0, 3, 1, 2)
        states = self._model(
            pixel_values=batch.to(self._model.device), output_hidden_states=True
        ).hidden_states
        early = states[1 : 1 + (self._layers or _early(len(states) - 1))]
        maps = [self._as_map(state.cpu().numpy()) for state in early]
        pooled = [
            np.einsum("nchw,shw->nsc", one, stripe_weights(one.shape[2], one.shape[3], _SPREAD))
            for one in maps
        ]
        return np.concatenate([unit_rows(layer) for layer in pooled], axis=-1)

    def _as_map(self, state: Matrix) -> Matrix:
        """(crops, channels, rows, columns). A transformer's patches follow its other tokens."""
        if state.ndim == 4:
            return state
        (width, height), (count, tokens, channels) = self._size, state.shape
        patch = next(p for p in range(1, height) if (height // p) * (width // p) <= tokens)
        rows, columns = height // patch, width // patch
        return (
            state[:, -rows * columns :].transpose(0, 2, 1).reshape(count, channels, rows, columns)
        )


def _early(layers: int) -> int:
    return max(1, round(layers * _EARLY))


def _keep_early_layers(model: Any) -> int | None:
    """A plain stack is cut short, which saves most of the time. Returns how many are left."""
    count = getattr(model.config, "num_hidden_layers", None)
    stacks = (
        one for one in model.modules() if isinstance(one, import_module("torch").nn.ModuleList)
    )
    stack = next((one for one in stacks if len(one) == count), None)
    if stack is None or hasattr(model.config, "depths"):
        return None
    del stack[_early(len(stack)) :]
    return len(stack)


def _processed(processor: Any, level: int) -> Matrix:
    plain = np.full((256, 256, 3), level, np.uint8)
    return np.asarray(processor(images=plain, return_tensors="pt")["pixel_values"][0], np.float64)


def _middle(channels: Matrix) -> Matrix:
    return channels[:, channels.shape[1] // 2, channels.shape[2] // 2]


def _resized(crop: Pixels, size: tuple[int, int]) -> Pixels:
    how = cv2.INTER_AREA if len(crop) > size[1] else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(crop, size, interpolation=how))


def _patchworks() -> list[Pixels]:
    """Blocks of random colours. Their mean depends on no footage, so neither does a cosine."""
    blocks = np.random.RandomState(0).randint(0, 256, (32, 6, 3, 3)).astype(np.uint8)
    return list(blocks.repeat(9, axis=1).repeat(9, axis=2))
