"""The test cases of nav-top-down."""

from __future__ import annotations

from typing import Final

from .cases import FixedCases

_CASES: Final = FixedCases("nav-top-down")
HONEST: Final = _CASES.HONEST
GATES: Final = _CASES.GATES
make_case: Final = _CASES.make_case
