"""One row per task. A row imports its generator or verifier only when it is asked for."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Final

from pydantic import BaseModel

from ..core.errors import UsageError
from ..core.maze import MazePuzzle
from .protocols import Generator, Solver, Verifier


@dataclass(frozen=True)
class Task:
    name: str
    default_count: int
    """The size of the task's standard set."""
    levels: tuple[str, ...]
    """From easiest to hardest."""
    puzzle: type[BaseModel]
    """The record in an item's `puzzle`."""
    options: Callable[[], type[Any]]
    """The dataclass or pydantic model of the generator's options."""
    generator: Callable[[], Generator]
    verifier: Callable[[], Verifier]
    solvers: Callable[[], Sequence[Solver]]
    """The task's cast in the demo."""
    hints: tuple[str, ...] = ()
    """What a caller may point out in a puzzle picture that is not one of our items."""


def _maze_options() -> type[Any]:
    from ..generators.maze import MazeOptions

    return MazeOptions


def _maze_generator() -> Generator:
    from ..generators import maze

    return maze


def _maze_verifier() -> Verifier:
    from ..verifiers import maze

    return maze


def _maze_solvers() -> Sequence[Solver]:
    from .maze_solvers import SOLVERS

    return SOLVERS


_ROWS: Final = (
    Task(
        name="maze",
        default_count=240,
        levels=("easy", "medium", "hard"),
        puzzle=MazePuzzle,
        options=_maze_options,
        generator=_maze_generator,
        verifier=_maze_verifier,
        solvers=_maze_solvers,
        hints=("agent", "goal", "floor"),
    ),
)
TASKS: Final = {task.name: task for task in _ROWS}


def find_task(name: str) -> Task:
    if name not in TASKS:
        raise UsageError(f"unknown task {name!r}; the tasks are: {', '.join(TASKS)}")
    return TASKS[name]
