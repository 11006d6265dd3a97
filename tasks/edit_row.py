"""The table's row for `spatial-edit`."""

from __future__ import annotations

from typing import Final

from ..core.edit import EditPuzzle
from . import attempted, lengths
from .lazy import lazy
from .row import Task

EDIT_ROWS: Final = (
    Task(
        name="spatial-edit",
        default_count=120,
        levels=("easy", "medium", "hard"),
        puzzle=EditPuzzle,
        options=lazy("generators.edit", "EditOptions"),
        generator=lazy("generators.edit"),
        verifier=lazy("verifiers.edit"),
        cases=lazy("generators.edit.cases"),
        solvers=lambda: lazy("tasks.case_solvers", "solvers_of")()("spatial-edit"),
        demo_options=({"level": "easy", "type": "move"},),
        abilities=("3D spatial",),
        drawing="edit",
        progress="progress",
        attempted=attempted.edit,
        frames_needed=lengths.edit,
    ),
)
