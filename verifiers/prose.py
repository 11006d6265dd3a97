"""What the words around a grid say about it."""

from __future__ import annotations

import re
from typing import Final

THOUGHT: Final = re.compile(r"<(think|thinking|thought)>.*?(?:</\1>|\Z)", re.I | re.S)
"""One that was cut off runs to the end."""
RETRACTION: Final = re.compile(
    r"\b(?:that|this|it)(?:.s| is| was) (?:wrong|incorrect|not (?:right|correct))"
    r"|\b(?:row |column |r)\d[^.\n]{0,24} should (?:be|read)\b"
    r"|\bI (?:made a mistake|could not|cannot|can.t)\b",
    re.I,
)
TAKEN_BACK: Final = "the text takes its last grid back, and gives no whole one in its place"
