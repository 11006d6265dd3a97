"""One LaTeX formula as a shape, laid out by ziamath."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, Final

from .dialect import standard_latex, top_level_split
from .glyphs import outlines_of
from .mathml import to_mathml
from .shapes import Shape, TypesetError, bar, placed

BROKEN: Final = "LaTeX that cannot be typeset"
_EM: Final = 24.0
_WIDEST_WHOLE: Final = 20
"""In ems. A wider formula would force the print of a square board to shrink."""
_OPERATOR_SPACE: Final = 0.22
_MARKUP: Final = re.compile(
    r"\\begin\{array\}(?:\[.\])?\{[^{}]*\}|\\(?:begin|end|(?:text)?color)\{[^{}]*\}|\\(?:[a-zA-Z]+|.)"
)
_BREAK_AFTER: Final = r"[=<>+,]|\\(?:[lg]eq?|neq?|equiv|q?quad)(?![a-zA-Z])"


def breakable(latex: str, *, display: bool = False) -> list[Shape]:
    """The formula whole, or if it is long, in parts between which a line may break."""
    whole = formula(latex, display=display)
    if whole.width <= _WIDEST_WHOLE or re.search(r"\\(over|choose|atop)\b", latex):
        return [whole]
    parts = [part for part in top_level_split(latex, _BREAK_AFTER, keep=True) if part.strip()]
    shapes = [formula(part, display=display) for part in parts]
    # The space between words stands in for the one after an operator.
    return [
        *(replace(shape, width=shape.width - _OPERATOR_SPACE) for shape in shapes[:-1]),
        shapes[-1],
    ]


@lru_cache(maxsize=4096)
def formula(latex: str, *, display: bool = False) -> Shape:
    from ziamath.zmath import Math

    latex = standard_latex(latex)
    if not latex:
        return Shape()
    try:
        mathml = to_mathml(latex, display=display)
        node = Math(mathml, size=_EM).node
    except Exception as error:  # Neither library's errors share a base.
        raise TypesetError(BROKEN) from error
    if any({"solid", "dashed"} & set(" ".join(e.attrib.values()).split()) for e in mathml.iter()):
        raise TypesetError("a ruled array inside a formula")
    leaves = list(_leaves(node, 0, 0))
    # The libraries print a command that they do not know, and skip what they cannot place.
    drawn = "".join(getattr(leaf, "char", "") for leaf, _, _ in leaves)
    if re.search(r"\\[a-zA-Z]{2}", drawn) or _alphanumerics(
        _MARKUP.sub("", latex)
    ) - _alphanumerics(drawn):
        raise TypesetError(BROKEN)
    shape = placed(piece for leaf in leaves for piece in _pieces(*leaf))
    return Shape(shape.parts, node.bbox.xmax / _EM, shape.ascent, shape.descent)


def _alphanumerics(text: str) -> Counter[str]:
    return Counter(re.findall("[0-9a-zA-Z]", unicodedata.normalize("NFKD", text)))


def _leaves(node: Any, x: float, y: float) -> Iterator[tuple[Any, float, float]]:
    if not hasattr(node, "nodexy"):
        yield node, x, y
        return
    for (dx, dy), child in zip(node.nodexy, node.nodes, strict=False):
        yield from _leaves(child, x + dx / _EM, y + dy / _EM)


def _pieces(node: Any, x: float, y: float) -> Iterator[tuple[Shape, float, float]]:
    kind = type(node).__name__
    if node.phantom or getattr(node, "lw", None) == 0:
        return
    if kind == "Glyph":
        _, right, bottom, top = (side / _EM for side in node.bbox)
        parts = tuple((outline, 0, 0, node.size / _EM) for outline in outlines_of(node.glyph))
        yield Shape(parts, right, top, -bottom), x, y
    elif kind == "HLine":
        yield bar(node.length / _EM, node.lw / _EM), x, y
    elif kind == "Box":
        width, height, rule = node.width / _EM, node.height / _EM, node.lw / _EM
        yield from ((bar(width + rule, rule), x, edge) for edge in (y - height, y))
        yield from ((bar(rule, height), edge, y - height) for edge in (x, x + width))
    else:
        raise TypesetError(BROKEN)
