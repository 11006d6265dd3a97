"""Draw the evidence for a verdict, from the same arguments that gave it."""

from __future__ import annotations

from pathlib import Path

from ..core.media import read_frames, read_picture, read_text_answer
from ..core.verdict import Verdict
from ..report.evidence import draw_evidence
from ..tasks.items import ItemSource, draw_item


def write_evidence(
    output: Path,
    verdict: Verdict,
    folder: Path,
    *,
    item: ItemSource | None = None,
    input: Path | None = None,
) -> list[Path]:
    """Returns the pictures written. Each is named after the output, so they can share a folder."""
    is_text = read_text_answer(output) is not None
    puzzle = None
    if item is not None:
        puzzle = draw_item(item)
    elif input is not None or verdict.frames_checked > 1 or verdict.task == "maze":
        puzzle = read_picture(input or output).rgb()
    frames = () if is_text else read_frames(output)
    name = output.resolve().name if output.is_dir() else output.stem
    return draw_evidence(verdict, puzzle, frames, folder=folder, name=name)
