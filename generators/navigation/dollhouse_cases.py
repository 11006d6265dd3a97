"""The test cases of nav-3d."""

from __future__ import annotations

from typing import Final

from .cases import FixedCases

_CASES: Final = FixedCases("nav-3d")
HONEST: Final = _CASES.HONEST
GATES: Final = _CASES.GATES
make_case: Final = _CASES.make_case
