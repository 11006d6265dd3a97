"""Finds PP-OCR's weights: in the user's folder, in the hub's cache, or on the hub."""

from __future__ import annotations

import hashlib
import os
import re
from dataclasses import dataclass
from pathlib import Path

from ...core.errors import MissingEngineError

FOLDER_VARIABLE = "FRAMEGATE_OCR_MODELS"
DETECTOR_REPO = "PaddlePaddle/PP-OCRv6_small_det_onnx"
RECOGNISER_REPO = "PaddlePaddle/PP-OCRv6_small_rec_onnx"
HOW_TO_GET = (
    f"download {DETECTOR_REPO} and {RECOGNISER_REPO} from huggingface.co "
    f"into one folder, and set {FOLDER_VARIABLE} to it"
)

_MODEL, _CONFIG = "inference.onnx", "inference.yml"
_FIRST_ANSWER_SECONDS = 3
# As deep as a hub cache keeps a model: hub/<repository>/snapshots/<commit>/inference.onnx.
_MAX_DEPTH = 4


@dataclass(frozen=True, slots=True)
class Weights:
    detector: Path
    recogniser: Path

    def digest(self) -> str:
        """Of the two models' bytes, so that it does not depend on their names."""
        digest = hashlib.sha256()
        for path in (self.detector, self.recogniser):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()[:16]


def named_folder() -> str | None:
    return os.environ.get(FOLDER_VARIABLE, "").strip() or None


def find_weights() -> Weights:
    """A folder that the user names is the only place looked in: nothing is then downloaded."""
    folder = named_folder()
    return _from_hub() if folder is None else weights_in(Path(folder).expanduser())


def weights_in(folder: Path) -> Weights:
    if not folder.is_dir():
        raise MissingEngineError(f"{FOLDER_VARIABLE} names {folder}, no folder; {HOW_TO_GET}")
    models = [
        path
        for depth in range(_MAX_DEPTH + 1)
        for path in sorted(folder.glob("*/" * depth + "*.onnx"))
        if path.is_file()
    ]
    # Of several sizes and versions, take the one that framegate is measured with.
    models.sort(key=lambda path: [word not in str(path).lower() for word in ("v6", "small")])
    found = []
    for role, name in (("det", "detection"), ("rec", "recognition")):
        model = next((path for path in models if _role(path, folder) == role), None)
        if model is None:
            raise MissingEngineError(f"no PP-OCR {name} model (.onnx) in {folder}; {HOW_TO_GET}")
        found.append(model)
    return Weights(*found)


def config_beside(model: Path) -> Path | None:
    """The hub's models keep their settings, and the recogniser its alphabet, in this file."""
    candidates = (model.with_suffix(".yml"), model.with_name(_CONFIG))
    return next((path for path in candidates if path.is_file()), None)


def _role(model: Path, folder: Path) -> str | None:
    """`det` or `rec`, from the nearest name that says so, or else from the model's settings."""
    for name in reversed(model.relative_to(folder).parts):
        if match := re.search(r"(?<![a-z])(det|rec)(?:ect|ogni|(?![a-z]))", name.lower()):
            return match[1]
    if model.name == _MODEL and (config := config_beside(model)):
        settings = config.read_bytes()
        for role, step in (("det", b"DBPostProcess"), ("rec", b"CTCLabelDecode")):
            if step in settings:
                return role
    return None


def _from_hub() -> Weights:
    detector, _ = _hub_files(DETECTOR_REPO)
    recogniser, _ = _hub_files(RECOGNISER_REPO)
    return Weights(detector, recogniser)


def _hub_files(repo: str) -> list[Path]:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"  # Read once, as the library is imported.
    import huggingface_hub as hub

    cached = [hub.try_to_load_from_cache(repo, name) for name in (_MODEL, _CONFIG)]
    if all(isinstance(path, str) for path in cached):
        return [Path(str(path)) for path in cached]
    try:
        # A download retries for minutes, so first ask once whether the hub answers at all.
        url = hub.hf_hub_url(repo, _MODEL)
        hub.get_hf_file_metadata(url, timeout=_FIRST_ANSWER_SECONDS)
        return [Path(hub.hf_hub_download(repo, name)) for name in (_MODEL, _CONFIG)]
    except Exception as error:  # Its errors share no base: it has changed its HTTP library twice.
        status = getattr(getattr(error, "response", None), "status_code", None)
        cause = f"HTTP {status}" if status else type(error).__name__
        raise MissingEngineError(
            f"the PP-OCR weights are not on this machine and could not be fetched ({cause}); "
            + HOW_TO_GET
        ) from error
