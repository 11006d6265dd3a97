"""How long an interrupted command waits for the requests that it has paid for."""

from __future__ import annotations

import math
import sys
from typing import Final

_UNATTENDED: Final = 10
"""Seconds. Whatever stops a run that has no terminal will not wait long, nor ask a second time."""


def patience() -> float:
    return math.inf if sys.stderr.isatty() else _UNATTENDED
