"""Math answers that went through a spreadsheet, which rewrites whatever looks like a number."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Final

from ...core.errors import UsageError
from .records import Record

_DECIMAL_COMMA: Final = re.compile(r"-?\d+,\d+(E[+-]\d+)?%?")
_THOUSANDS: Final = re.compile(r"-?[1-9]\d{0,2}([.,])\d{3}")
_MONTH: Final = (
    r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mär|mai|okt|dez|janv|févr|mars|avr|juin"
    r"|juil|août|sept|déc|ene|abr|ago|dic|gen|mag|giu|lug|set|ott|fev|out|mrt|mei)\.?"
)
_DATE: Final = re.compile(
    rf"\d\d?(-|\. ?|/){_MONTH}|{_MONTH}[- /]\d\d|\d\d?月\d\d?日"
    r"|\d\d?([/.])\d\d?\4(20\d\d)|\d\d([/.])\d\d\6\d\d",
    re.I,
)
"""What becomes of the fraction 3/4: `4-Mar`, `03. Apr`, `03/04/26`."""
_ROUNDED: Final = re.compile(r"-?\d[.,]\d{4,5}E\+(1[1-9]|[2-9]\d)")
"""A whole number of twelve digits or more is saved with its first six."""
_CELL_ERROR: Final = re.compile(r"#[A-ZÄÖÜ¿¡/0]{3,}[!?]|#{3,}")


class Answers:
    def __init__(self, records: Sequence[Record]) -> None:
        cells = (
            cell for one in records for cell in (one.cells.get("answer"), *one.others.values())
        )
        self._has_decimal_commas = any(isinstance(c, str) and _is_decimal(c) for c in cells)
        self.decimals: list[int] = []
        """The lines whose comma was read as a decimal point."""

    def of(self, record: Record, typed: str) -> str:
        """Raises UsageError if the key is lost, since a right answer would then fail."""
        if record.delimiter is None:
            return typed
        if any(damage.fullmatch(typed) for damage in (_DATE, _ROUNDED, _CELL_ERROR)):
            raise UsageError(
                f"its answer {typed} looks rewritten by a spreadsheet; format that column as text "
                "and type it again, or give JSON Lines"
            )
        # A spreadsheet saves semicolons only where the comma is the decimal mark.
        if record.delimiter != ";":
            return typed
        if _is_decimal(typed):
            self.decimals.append(record.line)
            return typed.replace(",", ".")
        if (found := _THOUSANDS.fullmatch(typed)) and (
            self._has_decimal_commas or (found[1] == "," and not typed.endswith("0"))
        ):
            whole, decimal = typed.replace(found[1], ""), typed.replace(",", ".")
            raise UsageError(
                f"its answer {typed} may be {whole} or the decimal {decimal}; write {whole}, or "
                f"{decimal}0"
            )
        return typed


def _is_decimal(cell: str) -> bool:
    return bool(_DECIMAL_COMMA.fullmatch(cell) and not _THOUSANDS.fullmatch(cell))
