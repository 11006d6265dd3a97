"""What each kind of model is asked. Every rule that a gate checks is stated."""

from __future__ import annotations

from ...core.item import Modality
from .problems import Problem

_RULES = (
    "Every equality that is written must be true. End with one last line that begins with "
    '"Answer:" and gives a single final answer.'
)
_VIDEO = (
    "A math problem is printed at the top of a whiteboard. Solve it in the empty space below, "
    f"writing the steps one line after another in large, clear characters. {_RULES} That line "
    "stays in full view to the end. The printed problem stays as it is, the camera does not move "
    "and there are no cuts."
)
_IMAGE = (
    "A math problem is printed at the top of a whiteboard. Write its solution in the empty space "
    f"below, one step on each line, in large, clear characters. {_RULES} Leave the printed problem "
    "as it is."
)


def write_prompts(problem: Problem) -> dict[Modality, str]:
    """Video and image models read the problem from the picture."""
    text = f"{(problem.wording or problem.text).strip()}\n\nSolve this step by step. {_RULES}"
    return {"video": _VIDEO, "image": _IMAGE, "text": text}
