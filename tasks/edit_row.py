"""The table's row for `spatial-edit`."""

from __future__ import annotations

from typing import Final

from .row import Task

EDIT_ROWS: Final[tuple[Task, ...]] = ()
