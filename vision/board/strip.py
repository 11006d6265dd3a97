"""Reads a line: its runs are set side by side at one size, and the markup is put back after.

The recogniser knows only level text, and misreads a lone sign or digit that it reads well in
company. So a whole line goes to it as one strip.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from ..ocr.interface import Text, TextEngine
from ..raster import Array, Rect, as_mask, grow, without
from .ink import Glyph, mask_of
from .settings import SETTINGS
from .spans import OVER, Run, Span, spans_of
from .spelling import Symbol, least, misplaced, spelled, trimmed
from .stacks import Unit, glyphs_of

_STRIP, _HEIGHT, _BASELINE, _GAP = 48, 27, 36, 8
_SIGNS = "+-=÷./\N{MULTIPLICATION SIGN}"
_PART_OF_EQUALS = "=-_二\N{EN DASH}\N{EM DASH}\N{MINUS SIGN}"
_LONGEST = 1200
"""Pixels of a strip. The recogniser loses short parts of a longer one."""
_USUAL_SHAPE = 0.72
"""A character's width over its height."""
_RESTORED = 0.85
"""The confidence of a sign or point that the ink shows and the recogniser passed over."""


@dataclass(slots=True)
class _Seen:
    character: str
    confidence: float
    x: float
    """In the picture."""


def read_line(units: Sequence[Unit], contrast: Array, engine: TextEngine) -> Text:
    spans = spans_of(units)
    parts = _read(spans, contrast, engine)
    if plain := misplaced(spans, parts):
        spans = spans_of(units, plain)
        parts = _read(spans, contrast, engine)
    text = spelled(spans, parts)
    if not SETTINGS.doubt < _weakest_figure(text) < SETTINGS.sure:
        return text
    # Writing may be stretched or squeezed, so a doubt is worth a second look at another width.
    tall = [g.width / g.height for g in glyphs_of(units) if g.height > 2 * g.stroke] or [1]
    widening = 1.3 if np.median(tall) < _USUAL_SHAPE else 0.77
    spans = [replace(s, widening=widening) if isinstance(s, Run) else s for s in spans]
    return max(text, spelled(spans, _read(spans, contrast, engine)), key=_weakest_figure)


def _weakest_figure(text: Text) -> float:
    pairs = zip(text.text, text.confidences, strict=True)
    return min((c for each, c in pairs if each.isdigit() or each in _SIGNS), default=1.0)


def _read(spans: Sequence[Span], contrast: Array, engine: TextEngine) -> list[list[Symbol]]:
    pictures = [_picture(span, contrast) for span in spans]
    runs = [span for span in spans if isinstance(span, Run)]
    if not runs:
        return [[(character, 1.0) for character in str(span)] for span in spans]
    if len(runs) > 1 and sum(picture.shape[1] for picture in pictures) > _LONGEST:
        cut = spans.index(runs[len(runs) // 2])
        return _read(spans[:cut], contrast, engine) + _read(spans[cut:], contrast, engine)
    strip = cv2.cvtColor(255 - np.hstack(pictures), cv2.COLOR_GRAY2RGB)
    (text,) = engine.recognise([np.asarray(strip)])
    if len(runs) > 1 and not text.positions:
        return [_read([span], contrast, engine)[0] for span in spans]
    edges = np.cumsum([0, *(picture.shape[1] for picture in pictures)])
    found: list[list[_Seen]] = [[] for _ in spans]
    for character, confidence, position in zip(*_columns(text), strict=True):
        x = position * edges[-1]
        index = min(int(np.searchsorted(edges, x, "right")) - 1, len(spans) - 1)
        if not text.positions:
            index = spans.index(runs[0])
        if isinstance(run := spans[index], Run):
            along = (x - edges[index] - _GAP) * run.height / _HEIGHT / run.widening
            found[index].append(_Seen(character, confidence, run.box.left + along))
    parts = []
    for span, seen in zip(spans, found, strict=True):
        if not isinstance(span, Run):
            parts.append([(character, 1.0) for character in span])
            continue
        checked = _checked(span, seen) if text.positions else seen
        symbols = [(each.character, each.confidence) for each in checked]
        if len(runs) > 1 and least(symbols) < 0.8 and len(span.glyphs) <= 4:
            (again,) = _read([span], contrast, engine)
            if len(trimmed(again)) >= len(trimmed(symbols)) and least(again) > least(symbols):
                symbols = again
        parts.append(symbols)
    return parts


def _columns(text: Text) -> tuple[str, Sequence[float], Sequence[float]]:
    return text.text, text.confidences, text.positions or [0.5] * len(text.text)


def _picture(span: Span, contrast: Array) -> Array:
    """Light on black. Of the markup only a fraction's bar is drawn, as a slash."""
    if isinstance(span, str):
        blank = np.zeros((_STRIP, 18 if span == OVER else 0), np.uint8)
        return cv2.line(blank, (3, 40), (14, 7), (255,), 2, cv2.LINE_AA) if blank.size else blank
    box = span.box.grown(2, Rect.of(contrast))
    own, ink = mask_of(span.glyphs, box), contrast[box.at]
    strength = max(1.0, float(np.percentile(ink[own > 0], 85)))
    # Hairlines are too faint to belong to a glyph, but not to be read.
    foreign = grow(as_mask(ink > 0.5 * strength) & ~grow(own, 1), 1)
    ink = cv2.convertScaleAbs(
        cv2.bitwise_and(ink, cv2.max(without(grow(own, 2), foreign), own)), alpha=255 / strength
    )
    scale = _HEIGHT / span.height
    if scale < 0.7:
        ink = cv2.GaussianBlur(ink, (0, 0), 0.4 / scale)
    across = scale * span.widening
    shift = box.left - span.box.left
    rise = box.top - span.base_at(box.left)
    onto = np.array(
        [[across, 0, _GAP + shift * across], [-span.slope * scale, scale, _BASELINE + rise * scale]]
    )
    size = round(span.box.size[0] * across) + 2 * _GAP, _STRIP
    return cv2.warpAffine(ink, onto, size, flags=cv2.INTER_CUBIC)


def _checked(run: Run, seen: list[_Seen]) -> list[_Seen]:
    """Holds the reading to the ink. A dropped sign, point or digit would change a number."""
    for glyph in run.glyphs:
        kind, x = glyph.sign or _kind(glyph, run), glyph.box.centre[0]
        slack = (0.45 if kind in (".", "?") else 0.25) * run.height
        marked = [each for each in seen if each.character != " "]
        near = [e for e in marked if glyph.box.left - slack <= e.x <= glyph.box.right + slack]
        if kind == "÷":
            taken = min(near, key=lambda each: abs(each.x - x), default=None)
            if taken and not taken.character.isdigit():
                seen.remove(taken)
            seen.append(_Seen(kind, 1.0, x))
        elif kind == "=":
            signs = [e for e in near if not e.character.isalnum() or not e.character.isascii()]
            taken = min(signs, key=lambda each: abs(each.x - x), default=None)
            if taken is None:
                seen.append(_Seen(kind, _RESTORED, x))
            elif taken.character in _PART_OF_EQUALS:
                taken.character, taken.confidence = kind, max(taken.confidence, _RESTORED)
        elif kind in ("-", "."):
            missed = _stands_alone(glyph, run) and all(e.character.isalnum() for e in near)
            if missed and next((e.character for e in marked if e.x > x), "").isdigit():
                seen.append(_Seen(kind, _RESTORED, x))
        elif kind and not near:
            for each in marked:
                if abs(each.x - x) < glyph.width / 2 + 1.2 * run.height:
                    each.confidence = min(each.confidence, SETTINGS.doubt)
        seen.sort(key=lambda each: each.x)
    return seen


def _kind(glyph: Glyph, run: Run) -> str:
    """A minus or division sign, a point, some tall character, or nothing to rely on."""
    lift = (run.base_at(glyph.box.left) - glyph.box.centre[1]) / run.height
    if glyph.is_dash and glyph.width > 0.2 * run.height and 0.2 < lift < 0.7:
        x, y = glyph.box.centre
        dots = [
            g for g in run.glyphs if g.width < 0.7 * glyph.width and g.height < 0.4 * run.height
        ]
        sides = {g.box.centre[1] > y for g in dots if abs(g.box.centre[0] - x) < glyph.width / 2}
        return "÷" if len(sides) == 2 else "-"
    if 0.08 * run.height < min(glyph.box.size) and max(glyph.box.size) < 0.3 * run.height:
        return "." if -0.05 < lift < 0.2 else ""
    return "?" if glyph.height > 0.7 * run.height or min(glyph.box.size) > 0.45 * run.height else ""


def _stands_alone(glyph: Glyph, run: Run) -> bool:
    x = glyph.box.centre[0]
    return not any(g is not glyph and g.box.left <= x < g.box.right for g in run.glyphs)
