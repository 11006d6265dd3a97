"""All that the viewer shows of one sample, as JSON. Paths are relative to the run folder."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Final

from ..bench.contender import Contender
from ..bench.kept.index import Index, Record, given_name, output_name, puzzle_name, read_index
from ..bench.results import Row
from ..bench.runs import Run
from .strategy import shown_trace

_MODALITIES: Final = {"clip": "video", "picture": "image", "text": "text"}
_NO_MEDIA: Final = {"kind": "none", "src": None, "original": None, "note": None}
_NOT_KEPT: Final = "This run holds no copy of the output for a browser. To add one, repeat {}."
_SCORE: Final = "its `score` command with --media"
_BENCH: Final = "its `bench` command, which buys nothing twice"


class Exhibits:
    def __init__(self, run: Run, index: Index) -> None:
        self._run, self._index = run, index

    def of(self, row: Row, contender: Contender) -> dict[str, Any]:
        verdict = json.loads(row.verdict) if row.verdict else None
        puzzle = self._index.record(puzzle_name(row.item))
        puzzle = self._index.record(given_name(row.fingerprint, row.item)) or puzzle
        kept = self._index.record(output_name(row.fingerprint or ""))
        if contender.modality and row.output:
            # A bought output and what was sent for it are in the run, even before media is kept.
            puzzle = puzzle or self._sent_puzzle(row.output)
            kept = kept or (verdict and self._in_place(row.output, verdict["frames_checked"]))
        advice = _NOT_KEPT.format(_BENCH if contender.modality else _SCORE)
        puzzle, media = puzzle or {}, {**_NO_MEDIA, **(kept or {"note": verdict and advice})}
        asked = {"question": puzzle["question"]} if "question" in puzzle else {}
        modality = "text" if asked else _MODALITIES.get(str(media["kind"]), "video")
        offered = puzzle.get("prompts", {}).get(modality)
        sent = self._run.prompt(contender, row.item)
        if row.trace:
            sent, asked["trace"] = self._run.step_prompt(contender, row), shown_trace(row.trace)
        return {
            "item": row.item,
            "task": row.task,
            "level": row.level,
            "sample": row.sample,
            "output": row.output,
            "status": row.status,
            "reason": row.reason,
            "verdict": verdict,
            "prompt": sent or offered,
            "reference": puzzle.get("reference"),
            "puzzle": puzzle.get("puzzle"),
            "puzzle_size": puzzle.get("puzzle_size"),
            "puzzle_padded": puzzle.get("padded", False),
            "media": media,
            **asked,
            **({"puzzle_is_frame0": puzzle["from_frame0"]} if "from_frame0" in puzzle else {}),
        }

    def _sent_puzzle(self, output: str) -> Record | None:
        sent = self._run.sent_picture(output)
        return sent and {"puzzle": sent[0], "padded": sent[1]}

    def _in_place(self, output: str, frames: int) -> Record | None:
        from ..bench.kept.copies import found_in_place  # Late: only this needs a video library.

        return found_in_place(self._run.folder, output, frames)


@contextmanager
def open_exhibits(run: Run) -> Iterator[Exhibits]:
    with read_index(run.folder) as index:
        yield Exhibits(run, index)
