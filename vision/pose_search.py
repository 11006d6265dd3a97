"""First guesses at where a reference picture lies in a frame that may be framed in any way."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from .colour import compose
from .raster import Array, Rect

ALIKE = 0.01
"""A frame whose shape is this near to the picture's has only one plain framing."""
THUMBNAIL = 96
"""Pixels along the frame's longer side in the exhaustive search."""
ZOOMS = np.geomspace(0.3, 2.6, 34)
"""The reference's size over the frame's."""
PROFILE = 384
PROFILE_ZOOMS = np.geomspace(0.2, 2.6, 170)


def plain_framings(
    to_picture: Array, picture: tuple[int, int], frame: tuple[int, int], *, alike: float = ALIKE
) -> Iterator[Array]:
    """The whole picture stretched to the frame, fitted inside it, and cropped to fill it."""
    across, down = frame[0] / picture[0], frame[1] / picture[1]
    scales = [(across, down)]
    if abs(across / down - 1) > alike:
        scales += [(min(across, down),) * 2, (max(across, down),) * 2]
    for x, y in scales:
        left, top = (frame[0] - x * picture[0] + x - 1) / 2, (frame[1] - y * picture[1] + y - 1) / 2
        yield compose(np.array([[x, 0, left], [0, y, top]]), to_picture)


def searched_framings(reference: Array, image: Array, likely: list[Array]) -> Iterator[Array]:
    """Poses from the canvas to `image`, the cheapest to find first.

    The exhaustive search tries only the stretches of the `likely` poses.
    """
    target = _busy_boxes(reference)
    for box in _busy_boxes(image):
        for source in target[-2:]:
            yield _box_to_box(source, box)
    across = _profile_matches(_profile(reference, 0), _profile(image, 0))
    down = _profile_matches(_profile(reference, 1), _profile(image, 1))
    for x, left in across:
        for y, top in down:
            yield np.array([[x, 0, left], [0, y, top]])
    for aspect in sorted({round(float(pose[0, 0] / pose[1, 1]), 2) for pose in likely}):
        yield from _template_matches(reference, image, aspect)


def _busy_boxes(image: Array) -> list[Rect]:
    """The picture within each successive plain border: padding, then the page's margin."""
    boxes: list[Rect] = []
    box = Rect.of(image)
    contrast = 0.3 * float(np.ptp(image))
    for _ in range(3):
        cut = image[box.at]
        corners = cut[[0, 0, -1, -1], [0, -1, 0, -1]]
        differs = np.abs(cut - np.float32(np.median(corners))) > contrast
        rows = np.flatnonzero(differs.mean(axis=1) > 0.03)
        columns = np.flatnonzero(differs.mean(axis=0) > 0.03)
        if len(rows) < 12 or len(columns) < 12:
            break
        inner = Rect(int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1)
        if inner.size == box.size:
            break
        boxes.append(inner.moved(box.left, box.top))
        box = boxes[-1].grown(-1, box)
    return boxes


def _box_to_box(source: Rect, target: Rect) -> Array:
    x, y = target.size[0] / source.size[0], target.size[1] / source.size[1]
    (sx, sy), (tx, ty) = source.centre, target.centre
    return np.array([[x, 0, tx - x * sx], [0, y, ty - y * sy]])


def _profile(image: Array, axis: int) -> Array:
    """Mean steepness across one axis. It places each axis alone, so any stretch is found."""
    slope = cv2.Sobel(image, cv2.CV_32F, 1 - axis, axis, ksize=1)
    profile: Array = np.abs(slope).mean(axis=axis)
    return profile


def _profile_matches(reference: Array, seen: Array) -> list[tuple[float, float]]:
    """The two likeliest (scale, offset) pairs."""
    unit = len(seen) / PROFILE
    target = _standardised(seen, PROFILE)
    found = []
    for zoom in PROFILE_ZOOMS:
        size = round(zoom * PROFILE)
        scores = np.correlate(target, _standardised(reference, size), "full")
        best = int(np.argmax(scores))
        scale = size * unit / len(reference)
        offset = (best - size + 1) * unit + (scale - 1) / 2
        found.append((float(scores[best]) / max(size, PROFILE) ** 0.5 / size**0.25, scale, offset))
    found.sort(reverse=True)
    rival = next((one for one in found if abs(one[1] / found[0][1] - 1) > 0.05), found[1])
    return [found[0][1:], rival[1:]]


def _standardised(profile: Array, size: int) -> Array:
    resized = cv2.resize(profile[None], (size, 1), interpolation=cv2.INTER_AREA)
    soft = cv2.GaussianBlur(resized, (7, 1), 1.5)[0]
    standard: Array = (soft - soft.mean()) / (soft.std() + 1e-6)
    return standard


def _template_matches(reference: Array, image: Array, aspect: float) -> Iterator[Array]:
    unit = max(image.shape) / THUMBNAIL
    size = max(8, round(image.shape[1] / unit)), max(8, round(image.shape[0] / unit))
    thumbnail = _detail(cv2.resize(image, size, interpolation=cv2.INTER_AREA))
    height, width = reference.shape
    fitting = min(size[0] / (width * aspect), size[1] / height)
    found = []
    for zoom in ZOOMS * fitting:
        scaled = max(8, round(width * aspect * zoom)), max(8, round(height * zoom))
        template = _detail(cv2.resize(reference, scaled, interpolation=cv2.INTER_AREA))
        x, y = (max(0, s - t) + t // 4 for s, t in zip(scaled, size, strict=True))
        padded = cv2.copyMakeBorder(thumbnail, y, y, x, x, cv2.BORDER_CONSTANT)
        _, score, _, (left, top) = cv2.minMaxLoc(cv2.matchTemplate(padded, template, cv2.TM_CCORR))
        box = Rect(0, 0, *scaled).moved(left - x, top - y)
        found.append((score / (cv2.norm(template) + 1e-6), box))
    to_image = _box_to_box(Rect(0, 0, *size), Rect.of(image))
    for _, box in sorted(found, reverse=True)[:3]:
        yield compose(to_image, _box_to_box(Rect.of(reference), box))


def _detail(image: Array) -> Array:
    """Without its broad shading, so that walls are matched and not padding."""
    values = image.astype(np.float32)
    detail: Array = cv2.GaussianBlur(values, (0, 0), 0.8) - cv2.blur(values, (15, 15))
    return detail
