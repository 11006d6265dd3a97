"""The `paddleocr` package as an engine, on onnxruntime and on the weights that `ppocr` uses."""

from __future__ import annotations

import os
import shutil
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from importlib.metadata import version
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, Final

import numpy as np
import yaml

from ...core.errors import MissingEngineError
from ...core.media import Pixels
from ..raster import Array
from .interface import Text, TextEngine
from .ppocr_weights import HOW_TO_GET, Weights, config_beside, find_weights, named_folder
from .runtime import SESSION_OPTIONS, open_session, quiet_onnxruntime

_READ: Final = {"DecodeImage": {"channel_first": False, "img_mode": "BGR"}}
_DETECTOR: Final = {
    "Global": {"model_name": "PP-OCRv6_small_det"},
    "PreProcess": {
        "transform_ops": [
            _READ,
            {"DetResizeForTest": None},
            {"NormalizeImage": {"order": "hwc"}},
            {"ToCHWImage": None},
        ]
    },
    "PostProcess": {
        "name": "DBPostProcess",
        "thresh": 0.2,
        "box_thresh": 0.45,
        "unclip_ratio": 1.4,
    },
}
_RECOGNISER: Final = {
    "Global": {"model_name": "PP-OCRv6_small_rec"},
    # The usual least width of 320 would make a lone digit cost as much as a line.
    "PreProcess": {"transform_ops": [_READ, {"RecResizeImg": {"image_shape": [3, 48, 48]}}]},
}


def load_paddleocr() -> TextEngine:
    """Raises MissingEngineError, with how to get it, if the package or the weights are absent."""
    return _engine(_package(), named_folder())


def _package() -> ModuleType:
    # Each is read once, on import. Without the first, paddleocr probes four model hosts.
    os.environ["PADDLE_PDX_DISABLE_MODEL_SOURCE_CHECK"] = "True"
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    quiet_onnxruntime()
    try:
        import paddleocr
    except ImportError as error:
        cause = "is not installed" if error.name == "paddleocr" else f"does not load ({error})"
        raise MissingEngineError(
            f"paddleocr {cause}; install the extra: pip install 'framegate[paddleocr]'"
        ) from error
    package: ModuleType = paddleocr
    return package


@cache
def _engine(package: ModuleType, folder: str | None) -> PaddleOCR:
    return PaddleOCR(package, find_weights())


class PaddleOCR:
    def __init__(self, package: ModuleType, weights: Weights) -> None:
        self._package, self._weights = package, weights
        decoding = {"name": "CTCLabelDecode", "character_dict": _characters(weights.recogniser)}
        settings = {**_RECOGNISER, "PostProcess": decoding}
        self._recogniser = _open(package.TextRecognition, weights.recogniser, settings)
        predictor = self._recogniser.paddlex_predictor
        predictor.post_op = _WithSteps(predictor.post_op)

    @cached_property
    def _detector(self) -> Any:
        return _open(self._package.TextDetection, self._weights.detector, _DETECTOR)

    @cached_property
    def versions(self) -> Mapping[str, str]:
        libraries = {name: version(name) for name in ("paddleocr", "paddlex", "onnxruntime")}
        return {"ocr": "paddleocr", "ocr_weights": self._weights.digest(), **libraries}

    def detect(self, picture: Pixels, /) -> list[Array]:
        (found,) = self._detector.predict(_bgr(picture), limit_side_len=1600, limit_type="max")
        lines = [np.asarray(corners, np.float64) for corners in found["dt_polys"]]
        return sorted(lines, key=lambda corners: (corners[0, 1], corners[0, 0]))

    def recognise(self, crops: Sequence[Pixels], /) -> list[Text]:
        return [self._recognise(crop) if crop.size else Text("", ()) for crop in crops]

    def _recognise(self, crop: Pixels) -> Text:
        (read,) = self._recogniser.predict(_bgr(crop))
        steps: list[tuple[str, float]] = read["rec_score"]
        # A crop that is taller than it is wide is padded on the right.
        stretch = max(1.0, crop.shape[0] / crop.shape[1]) / len(steps)
        confidences, positions, start = [], [], 0
        for characters, group in groupby(steps, key=lambda step: step[0]):
            run = [probability for _, probability in group]
            confidences += [max(run)] * len(characters)
            positions += [min(1.0, (start + len(run) / 2) * stretch)] * len(characters)
            start += len(run)
        return Text(read["rec_text"], tuple(confidences), tuple(positions))


class _WithSteps:
    """Makes a line's score the likeliest character at each step along it, with its probability.

    paddleocr reports only a line's mean, in which one doubtful digit would go unnoticed.
    """

    def __init__(self, decoder: Any) -> None:
        self._decoder = decoder
        self._alphabet = ["", *decoder.character[1:]]

    def __call__(self, outputs: Sequence[Array], **options: object) -> tuple[object, object]:
        texts, _ = self._decoder(outputs, **options)
        return texts, [
            [(self._alphabet[step.argmax()], float(step.max())) for step in line]
            for line in outputs[0]
        ]


def _open(kind: Any, model: Path, settings: Mapping[str, Any]) -> Any:
    """paddleocr takes only a folder with fixed file names, which it reads once."""
    with TemporaryDirectory() as folder:
        shutil.copyfile(model, Path(folder, "inference.onnx"))
        Path(folder, "inference.yml").write_text(yaml.safe_dump(settings), encoding="utf-8")
        try:
            return kind(
                model_name=settings["Global"]["model_name"],
                model_dir=folder,
                device="cpu",
                engine="onnxruntime",
                engine_config=dict(SESSION_OPTIONS),
            )
        except Exception as error:  # onnxruntime's errors derive straight from Exception.
            raise _unusable(model, error) from error


def _characters(model: Path) -> list[str]:
    """rapidocr's recogniser holds its alphabet, and the hub's has it in a file beside it."""
    try:
        if stored := open_session(model).get_modelmeta().custom_metadata_map.get("character"):
            return str(stored).removesuffix("\n").split("\n")
        if config := config_beside(model):
            settings = yaml.load(config.read_bytes(), yaml.BaseLoader)
            return list(settings["PostProcess"]["character_dict"])
    except Exception as error:
        raise _unusable(model, error) from error
    raise MissingEngineError(f"{model} comes with no list of characters; {HOW_TO_GET}")


def _unusable(model: Path, error: Exception) -> MissingEngineError:
    cause = " ".join(f"{type(error).__name__}: {error}".split())[:200]
    return MissingEngineError(f"paddleocr cannot open {model} ({cause}); {HOW_TO_GET}")


def _bgr(picture: Pixels) -> Array:
    return np.ascontiguousarray(picture[..., ::-1])
