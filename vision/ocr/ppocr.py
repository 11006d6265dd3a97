"""PP-OCR's line detector and recogniser, run by onnxruntime."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import cv2
import numpy as np

from ...core.errors import MissingEngineError
from ...core.media import Pixels
from ..raster import Array, as_mask
from .interface import Text, TextEngine
from .ppocr_weights import HOW_TO_GET, Weights, config_beside, find_weights, named_folder
from .runtime import open_session

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

# What the models were trained with. Channels are in BGR order.
_MEAN = np.array([0.485, 0.456, 0.406], np.float32) * 255
_SPREAD = np.array([0.229, 0.224, 0.225], np.float32) * 255
_STRIDE = 32
_TEXT_PIXEL, _TEXT_LINE, _UNCLIP = 0.2, 0.45, 1.4
_LINE_HEIGHT = 48

_DASHES = ("\N{MINUS SIGN}", "\N{EN DASH}", "\N{EM DASH}", "\N{HYPHEN}")
_CROSSES = ("X", "\N{MULTIPLICATION SIGN}", "\N{GREEK SMALL LETTER CHI}")
_SMALL_CAPITALS = tuple("CKOPSUVWYZ")
_MAX_SIDE = 1600
_MAX_LINE_WIDTH = 3200


def load_ppocr() -> TextEngine:
    """Raises MissingEngineError, with how to get them, if the weights are not to be had."""
    return _engine(named_folder())


@cache
def _engine(folder: str | None) -> PPOCR:
    return PPOCR(find_weights())


class PPOCR:
    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._recogniser = _open(weights.recogniser)
        self._alphabet = _alphabet(self._recogniser, weights.recogniser)
        self._twins = _twins(self._alphabet)

    @cached_property
    def _detector(self) -> InferenceSession:
        """Opened when first needed, since Sudoku finds its own cells."""
        return _open(self._weights.detector)

    @cached_property
    def versions(self) -> Mapping[str, str]:
        import onnxruntime

        return {
            "ocr": "ppocr",
            "ocr_weights": self._weights.digest(),
            "onnxruntime": onnxruntime.__version__,
        }

    def detect(self, picture: Pixels, /) -> list[Array]:
        """Works at the picture's own size up to 1600 px, so the caller chooses the cost."""
        height, width = picture.shape[:2]
        scale = min(1.0, _MAX_SIDE / max(height, width))
        if scale < 1:
            size = max(1, round(width * scale)), max(1, round(height * scale))
            picture = np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA))
        rows, columns = picture.shape[:2]
        padded = cv2.copyMakeBorder(
            picture, 0, -rows % _STRIDE, 0, -columns % _STRIDE, cv2.BORDER_REPLICATE
        )
        likelihood = _run(self._detector, (padded[..., ::-1] - _MEAN) / _SPREAD)[0]
        likelihood = np.ascontiguousarray(likelihood[:rows, :columns])
        contours, _ = cv2.findContours(
            as_mask(likelihood > _TEXT_PIXEL), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE
        )
        lines = (_line_around(contour, likelihood) for contour in contours)
        found = [corners / scale for corners in lines if corners is not None]
        return sorted(found, key=lambda corners: (corners[0, 1], corners[0, 0]))

    def recognise(self, crops: Sequence[Pixels], /) -> list[Text]:
        """One at a time: a batch is no faster on one thread, and its padding changes readings."""
        return [self._recognise(crop) for crop in crops]

    def _recognise(self, crop: Pixels) -> Text:
        if not crop.size:
            return Text("", ())
        height, width = crop.shape[:2]
        across = int(np.clip(round(width * _LINE_HEIGHT / height), 8, _MAX_LINE_WIDTH))
        how = cv2.INTER_AREA if height > _LINE_HEIGHT else cv2.INTER_LINEAR
        line = cv2.resize(crop, (across, _LINE_HEIGHT), interpolation=how)
        padded = np.zeros((_LINE_HEIGHT, max(_LINE_HEIGHT, across + -across % 8), 3), np.float32)
        padded[:, :across] = line[..., ::-1] / np.float32(127.5) - 1
        steps = _run(self._recogniser, padded)
        return _decode(steps, self._alphabet, self._twins, padded.shape[1] / across)


def _open(model: Path) -> InferenceSession:
    try:
        return open_session(model)
    except Exception as error:  # onnxruntime's errors derive straight from Exception.
        raise MissingEngineError(f"{model} is not a usable ONNX model; {HOW_TO_GET}") from error


def _run(session: InferenceSession, image: Array) -> Array:
    batch = np.ascontiguousarray(image.transpose(2, 0, 1)[None], np.float32)
    return np.asarray(session.run(None, {session.get_inputs()[0].name: batch})[0][0])


def _alphabet(session: InferenceSession, model: Path) -> list[str]:
    """What each of the recogniser's classes stands for: a blank, its characters, a space."""
    stored = session.get_modelmeta().custom_metadata_map.get("character")
    characters = stored.removesuffix("\n").split("\n") if stored else _listed_beside(model)
    classes = session.get_outputs()[0].shape[-1]
    if not characters or (isinstance(classes, int) and classes - len(characters) not in (1, 2)):
        raise MissingEngineError(
            f"{model} has no list of characters that fits it, in itself or in an inference.yml "
            f"beside it; {HOW_TO_GET}"
        )
    return ["", *characters, " "]


def _listed_beside(model: Path) -> list[str]:
    import yaml

    config = config_beside(model)
    if config is None:
        return []
    # A base loader keeps every entry a string, whatever it looks like.
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        return list(yaml.load(config.read_bytes(), loader)["PostProcess"]["character_dict"])
    except (yaml.YAMLError, KeyError, TypeError):
        return []


def _line_around(contour: Array, likelihood: Array) -> Array | None:
    """The detector marks the shrunken core of a line, which is grown back here."""
    centre, (along, across), angle = cv2.minAreaRect(contour)
    if min(along, across) < 2:
        return None
    x, y, width, height = cv2.boundingRect(contour)
    inside = np.zeros((height, width), np.uint8)
    cv2.fillPoly(inside, [contour - (x, y)], (255,))
    if cv2.mean(likelihood[y : y + height, x : x + width], inside)[0] < _TEXT_LINE:
        return None
    margin = _UNCLIP * along * across / (along + across)
    corners = cv2.boxPoints((centre, (along + margin, across + margin), angle))
    left, right = np.split(corners[np.argsort(corners[:, 0], kind="stable")], 2)
    left, right = left[np.argsort(left[:, 1])], right[np.argsort(right[:, 1])]
    return np.array([left[0], right[0], right[1], left[1]], np.float64)


def _twins(alphabet: Sequence[str]) -> dict[int, list[int]]:
    """Classes that are one shape in several sizes. A doubt between them is no doubt."""
    groups: dict[str, list[int]] = {}
    for index, character in enumerate(alphabet):
        wide = len(character) == 1 and unicodedata.east_asian_width(character) == "F"
        plain = unicodedata.normalize("NFKC", character) if wide else character
        shape = "-" if plain in _DASHES else "x" if plain in _CROSSES else plain
        groups.setdefault(shape.lower() if shape in _SMALL_CAPITALS else shape, []).append(index)
    return {index: group for group in groups.values() if len(group) > 1 for index in group}


def _decode(
    steps: Array, alphabet: Sequence[str], twins: Mapping[int, list[int]], stretch: float
) -> Text:
    """A run of steps with one likeliest class is one character, and a blank parts two runs."""
    best = steps.argmax(axis=1)
    starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
    text, confidences, positions = "", [], []
    for start, stop in zip(starts, [*starts[1:], len(steps)], strict=True):
        index = int(best[start])
        likelihood = steps[start:stop, twins.get(index, [index])].sum(axis=1)
        for character in alphabet[index]:
            text += character
            confidences.append(min(1.0, float(likelihood.max())))
            positions.append(min(1.0, (start + stop) / 2 / len(steps) * stretch))
    return Text(text, tuple(confidences), tuple(positions))
