"""What the scripted attempts at a grid share, be it a Sudoku or an ARC task."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic, Self, TypeVar

from .dice import Dice
from .misfit import MisfitError

T = TypeVar("T")
Board = TypeVar("Board")
Shot = TypeVar("Shot")
Window = tuple[int, int]
"""The first and last frame that may be named as the first offence."""


@dataclass
class GridTake(Generic[Board, Shot]):
    """An attempt while it is being scripted."""

    board: Board
    dice: Dice
    shots: list[Shot] = field(default_factory=list)

    @property
    def now(self) -> int:
        """The number of the next frame."""
        return len(self.shots)

    def pick(self, options: Iterable[T]) -> T:
        if not (listed := list(options)):
            raise MisfitError
        return self.dice.choice(listed)


@dataclass(frozen=True)
class Script(Generic[T]):
    play: Callable[[T], Window | None]
    gates: tuple[str, ...] = ()
    still: bool = False
    """Only its last frame is shown."""


@dataclass(frozen=True)
class GridAttempt(Generic[Board, Shot]):
    name: str
    board: Board
    shots: tuple[Shot, ...]
    gate: str | None
    """The gate that must fail. Others may fail too."""
    alternatives: tuple[str, ...]
    window: Window | None
    """None unless a clip changes the puzzle."""

    @classmethod
    def of(
        cls,
        name: str,
        script: Script[Any],
        take: GridTake[Board, Shot],
        window: Window | None,
        **own: Any,
    ) -> Self:
        """From a take that has been played. `own` are the subclass's fields."""
        return cls(
            name=name,
            board=take.board,
            shots=tuple(take.shots[-1:] if script.still else take.shots),
            gate=script.gates[0] if script.gates else None,
            alternatives=script.gates[1:],
            window=None if script.still else window,
            **own,
        )

    @property
    def still(self) -> bool:
        return len(self.shots) == 1

    @property
    def droppable(self) -> frozenset[int]:
        """Every other frame, but none that shows the fault."""
        first, last = self.window or (0, 0)
        return frozenset(n for n in range(1, len(self.shots) - 1, 2) if not first <= n <= last)
