"""One LaTeX formula as a shape."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, Final

from .glyphs import outline_of
from .shapes import Shape, TypesetError, bar, placed

_EM: Final = 24.0


@lru_cache(maxsize=4096)
def formula(latex: str, *, display: bool = False) -> Shape:
    import ziamath

    node = ziamath.Latex(latex, size=_EM, inline=not display).node
    shape = placed(_pieces(node, 0, 0))
    return Shape(shape.parts, node.bbox.xmax / _EM, shape.ascent, shape.descent)


def _pieces(node: Any, x: float, y: float) -> Iterator[tuple[Shape, float, float]]:
    kind = type(node).__name__
    if hasattr(node, "nodexy"):
        for (dx, dy), child in zip(node.nodexy, node.nodes, strict=False):
            yield from _pieces(child, x + dx / _EM, y + dy / _EM)
    elif kind == "Glyph":
        _, right, bottom, top = (side / _EM for side in node.bbox)
        yield Shape(((outline_of(node.glyph), 0, 0, node.size / _EM),), right, top, -bottom), x, y
    elif kind == "HLine":
        yield bar(node.length / _EM, node.lw / _EM), x, y
    else:
        raise TypesetError("a mark")
