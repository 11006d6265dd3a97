"""One row per task. A row imports its generator or verifier only when it is asked for."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Final

from ..core.arc import ArcPuzzle
from ..core.ball import BallPuzzle
from ..core.errors import UsageError
from ..core.math import MathPuzzle
from ..core.maze import MazePuzzle
from ..core.navigation import FixedPuzzle, LastMilePuzzle
from ..core.physics import SPORTS, PhysicsPuzzle
from ..core.sudoku import SudokuPuzzle
from . import attempted, credit, lengths
from .edit_row import EDIT_ROWS
from .identity import keys_in
from .keys import arc_key, math_key
from .lazy import lazy
from .plug_ins import finding
from .protocols import Solver
from .question_rows import QUESTION_ROWS
from .row import ABILITIES, Ability, Task

__all__ = ["ABILITIES", "TASKS", "Ability", "Task", "find_task"]


_LEVELS: Final = ("easy", "medium", "hard")


def _navigation(name: str, package: str, *abilities: Ability) -> Task:
    cell = {"quality": "high", "distance": "long", "goal": "marked"}
    floors = "several" if name == "nav-3d" else "one"
    is_fixed = package.startswith("navigation.")
    options = (
        ("navigation.options", "NavigationOptions") if is_fixed else (package, "LastMileOptions")
    )
    return Task(
        name=name,
        default_count=120,
        levels=_LEVELS,
        puzzle=FixedPuzzle if is_fixed else LastMilePuzzle,
        options=lazy(f"generators.{options[0]}", options[1]),
        generator=lazy(f"generators.{package}"),
        verifier=lazy(f"verifiers.{package}"),
        identity=keys_in("navigation"),
        drawing="path",
        cases=lazy(f"generators.{package}{'_' if is_fixed else '.'}cases"),
        solvers=_cast(name),
        abilities=abilities,
        progress="progress",
        credit=credit.walk,
        attempted=attempted.trip,
        frames_needed=lengths.trip,
        reference_frames=lengths.REFERENCE if is_fixed else None,
        needs_picture=True,
        rubric="navigation",
        # The last mile renders every frame, which would double the demo's time.
        demo_options=(cell | {"floors": floors},) if is_fixed else (),
    )


def _judged_physics(name: str, member: str, levels: tuple[str, ...]) -> Task:
    return Task(
        name=name,
        default_count=25,
        levels=levels,
        puzzle=PhysicsPuzzle,
        options=lazy("generators.physics.items", "PhysicsOptions"),
        generator=lazy("generators.physics.items", member),
        verifier=lazy("verifiers.physics", member),
        identity=keys_in("physics"),
        cases=lazy("generators.physics.cases", member),
        solvers=_cast(name),
        abilities=("physical", "temporal"),
        progress=None,
        attempted=attempted.physics,
        frames_needed=lengths.motion,
        rubric="physics",
        text_only_input=True,
        demo_options=(),
    )


def _cast(task: str) -> Callable[[], Sequence[Solver]]:
    return lambda: lazy("tasks.case_solvers", "solvers_of")()(task)


_ROWS: Final = (
    Task(
        name="maze",
        default_count=240,
        levels=_LEVELS,
        puzzle=MazePuzzle,
        options=lazy("generators.maze", "MazeOptions"),
        generator=lazy("generators.maze"),
        verifier=lazy("verifiers.maze"),
        identity=keys_in("maze"),
        drawing="path",
        cases=lazy("generators.maze.cases"),
        solvers=lazy("tasks.maze_solvers", "SOLVERS"),
        abilities=("logical", "2D spatial", "temporal"),
        progress="progress",
        credit=credit.walk,
        attempted=attempted.maze,
        frames_needed=lengths.maze,
        reference_frames=lengths.REFERENCE,
        hints=("agent", "goal", "floor"),
    ),
    Task(
        name="sudoku",
        default_count=300,
        levels=_LEVELS,
        puzzle=SudokuPuzzle,
        options=lazy("generators.sudoku", "SudokuOptions"),
        generator=lazy("generators.sudoku"),
        verifier=lazy("verifiers.sudoku"),
        identity=keys_in("sudoku"),
        drawing="sudoku",
        cases=lazy("generators.sudoku.cases"),
        solvers=lazy("tasks.sudoku_solvers", "SOLVERS"),
        abilities=("logical", "2D spatial"),
        progress="blanks_right",
        credit=credit.sudoku,
        attempted=attempted.sudoku,
        frames_needed=lengths.sudoku,
        reference_frames=lengths.REFERENCE,
        puzzle_reader=lazy("verifiers.sudoku", "puzzle_in"),
        engines=("embedded", "ppocr", "paddleocr"),
        needs_picture=True,
    ),
    Task(
        name="arc",
        default_count=456,
        levels=_LEVELS,
        puzzle=ArcPuzzle,
        options=lazy("generators.arc", "ArcOptions"),
        generator=lazy("generators.arc"),
        verifier=lazy("verifiers.arc"),
        identity=keys_in("arc"),
        drawing="arc",
        cases=lazy("generators.arc.cases"),
        solvers=lazy("tasks.arc_solvers", "SOLVERS"),
        abilities=("logical", "2D spatial"),
        progress="cell_accuracy",
        credit=credit.arc,
        attempted=attempted.arc,
        frames_needed=lengths.arc,
        reference_frames=lengths.REFERENCE,
        key=arc_key,
    ),
    Task(
        name="math",
        default_count=327,
        levels=_LEVELS,
        puzzle=MathPuzzle,
        options=lazy("generators.math", "MathOptions"),
        generator=lazy("generators.math"),
        verifier=lazy("verifiers.math"),
        identity=keys_in("math"),
        drawing="math",
        cases=lazy("generators.math.cases"),
        solvers=lazy("tasks.math_solvers", "SOLVERS"),
        abilities=("logical",),
        progress=None,
        attempted=attempted.math_problem,
        frames_needed=lengths.math_problem,
        reference_frames=lengths.REFERENCE,
        key=math_key,
        engines=("ppocr", "paddleocr"),
        text_solvers=lazy("tasks.math_solvers", "TEXT_SOLVERS"),
        needs_picture=True,
    ),
    _navigation("nav-last-mile", "last_mile", "physical", "3D spatial", "temporal"),
    _navigation("nav-top-down", "navigation.top_down", "physical", "2D spatial", "temporal"),
    _navigation("nav-3d", "navigation.dollhouse", "physical", "3D spatial", "temporal"),
    _navigation("nav-slag", "navigation.slag", "physical", "2D spatial", "3D spatial", "temporal"),
    _judged_physics("physics-concepts", "CONCEPTS", ("easy", "hard")),
    _judged_physics("physics-sports", "SPORTS", SPORTS),
    Task(
        name="physics-ball",
        default_count=60,
        levels=_LEVELS,
        puzzle=BallPuzzle,
        options=lazy("generators.ball", "BallOptions"),
        generator=lazy("generators.ball"),
        verifier=lazy("verifiers.ball"),
        drawing="path",
        cases=lazy("generators.ball.cases"),
        solvers=_cast("physics-ball"),
        demo_options=({"level": "easy"},),
        abilities=("physical", "temporal"),
        progress="progress",
        attempted=attempted.trip,
        frames_needed=lengths.motion,
    ),
    *QUESTION_ROWS,
    *EDIT_ROWS,
)
_BUILT_IN: Final = {task.name: task for task in _ROWS}


def find_task(name: str, *, otherwise: str = "") -> Task:
    """A built-in task or a plug-in's. Raises UsageError if it is unknown, broken or disputed.

    `otherwise` says what else the name could have been.
    """
    if name not in _BUILT_IN and name not in finding.claims():
        finding.look_again()
    rivals = finding.claims().get(name)
    if name in _BUILT_IN:
        if rivals:
            raise UsageError(
                f"the task {name!r} is built in, but {' and '.join(rivals)} claims it too; "
                "rename or uninstall that plug-in"
            )
        return _BUILT_IN[name]
    if not rivals:
        known = ", ".join({**_BUILT_IN, **finding.claims()})
        raise UsageError(f"unknown task {name!r}; the tasks are: {known}{otherwise}")
    return finding.load(name)


class _Tasks(Mapping[str, Task]):
    """Looks up any task that works, but lists only the built-in ones, so as to import no plug-in.

    A run can thus be reported on a machine where its plug-in is absent or broken.
    """

    def __getitem__(self, name: str) -> Task:
        if name in _BUILT_IN:
            return _BUILT_IN[name]
        try:
            return finding.load(name)
        except UsageError:
            raise KeyError(name) from None

    def __iter__(self) -> Iterator[str]:
        return iter(_BUILT_IN)

    def __len__(self) -> int:
        return len(_BUILT_IN)


TASKS: Final[Mapping[str, Task]] = _Tasks()
