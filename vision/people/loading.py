"""A detector or an embedder by name: a hub model, a folder, or `package.module:object`."""

from __future__ import annotations

import pkgutil
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Final, cast

from ...core.errors import MissingEngineError, UsageError
from .interface import Detector, Embedder

DETECTOR: Final = "facebook/detr-resnet-50"
EMBEDDER: Final = "facebook/dinov2-small"

_EXTRA: Final = ("torch", "torchvision", "transformers", "timm")
_OBJECT: Final = re.compile(r"[^\W\d][\w.]*:[^\W\d][\w.]*")


def check_installed(detector: str = DETECTOR, embedder: str = EMBEDDER) -> None:
    """Raises MissingEngineError if either needs the extra and it is absent. Imports nothing."""
    if _is_own(detector) and _is_own(embedder):
        return
    if missing := [module for module in _EXTRA if find_spec(module) is None]:
        raise MissingEngineError(
            f"finding people needs {', '.join(missing)}: pip install 'framegate[scene-graph]'"
        )


def load_detector(name: str = DETECTOR) -> Detector:
    if _is_own(name):
        return cast(Detector, _own(name, "detect"))
    check_installed(name, name)
    from .hub_detector import HubDetector

    return HubDetector(name)


def load_embedder(name: str = EMBEDDER) -> Embedder:
    if _is_own(name):
        return cast(Embedder, _own(name, "embed"))
    check_installed(name, name)
    from .hub_embedder import HubEmbedder

    return HubEmbedder(name)


def _is_own(name: str) -> bool:
    return bool(_OBJECT.fullmatch(name)) and not Path(name).is_dir()


def _own(name: str, method: str) -> object:
    """The object itself, or what a class or a function of no arguments makes."""
    try:
        found = pkgutil.resolve_name(name)
        if isinstance(found, type) or (callable(found) and not hasattr(found, method)):
            found = found()
    except Exception as error:  # The user's code may raise anything.
        cause = " ".join(str(error).split())
        raise UsageError(f"{name} cannot be loaded: {type(error).__name__}: {cause}") from error
    if not callable(getattr(found, method, None)):
        raise UsageError(f"{name} has no method `{method}`")
    return found
