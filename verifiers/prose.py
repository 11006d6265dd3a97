"""What the words around an answer say about it."""

from __future__ import annotations

import re
from typing import Final

RETRACTION: Final = re.compile(
    r"\b(?:that|this|it)(?:.s| is| was) (?:wrong|incorrect|not (?:right|correct))"
    r"|\b(?:row |column |r)\d[^.\n]{0,24} should (?:be|read)\b"
    r"|\bI (?:made a mistake|could not|cannot|can.t)\b",
    re.I,
)
TAKEN_BACK: Final = "the text takes its last grid back, and gives no whole one in its place"
