"""Column arithmetic, whose last term, rule and result would pass for a fraction."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence

from ..ocr.interface import Text
from .ink import box_around
from .rows import Row
from .settings import SETTINGS
from .stacks import Stack, Unit

_NUMBER = r"\$?\d[\d,. ]*"
_OPERATED = rf"[-+x\N{{MULTIPLICATION SIGN}}] ?{_NUMBER}"


def column_sums(
    rows: Sequence[Row], read: Callable[[Sequence[Unit]], Text]
) -> Iterator[tuple[Row, Row, Text]]:
    """The first term's row, the row of the rest, and the whole as one equality."""
    for row in rows:
        stack = max(row.units, key=lambda unit: unit.box.size[0])
        if not isinstance(stack, Stack) or len(stack.parts) != 2:
            continue
        beside = [unit for unit in row.units if unit is not stack]
        above = _next_to(row, rows, -1)
        if not above or any(unit.box.centre[1] > stack.sign.box.top for unit in beside):
            continue
        first, term, result = map(read, (above.units, [*beside, *stack.parts[0]], stack.parts[1]))
        shapes = (_NUMBER, _OPERATED, f"-?{_NUMBER}")
        if not all(map(re.fullmatch, shapes, (first.text, term.text, result.text))):
            continue
        # With more terms, carries or partial products, these three need not agree.
        whole = not _next_to(above, rows, -1) and not _next_to(row, rows, 1)
        equals = (1.0, 1.0 if whole else SETTINGS.doubt, 1.0)
        confidences = (*first.confidences, 1.0, *term.confidences, *equals, *result.confidences)
        yield above, row, Text(f"{first.text} {term.text} = {result.text}", confidences)


def _next_to(row: Row, rows: Sequence[Row], side: int) -> Row | None:
    """The short row just above (-1) or below (1), in the same column."""
    height = row.height
    near = [
        other
        for other in rows
        if side * (other.box.centre[1] - row.box.centre[1]) > 0
        and other.box.gap(row.box) < 1.2 * height
        and box_around((other.box, row.box)).size[0] < row.box.size[0] + 2 * height
    ]
    return min(near, key=lambda other: other.box.gap(row.box), default=None)
