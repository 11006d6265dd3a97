"""What a generator drew of each question's change, found in a run or a folder of outputs."""

from __future__ import annotations

import re
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Final

from ...core.briefing import NoSuchEvidenceError
from ...core.errors import UnreadableError, UsageError
from ...core.media import read_frames, write_picture
from ..database import DATABASE_FILE, OUTPUTS_FOLDER
from ..kept.index import output_name, read_index
from ..matching import match_outputs
from ..runs import read_run

_QUESTION: Final = "spatial-predict-"
_EDIT: Final = "spatial-edit-"

_Found = tuple[str, str, Path]
"""An edit's id, the sample, and its output."""


class Outcomes:
    """The first readable sample stands for an item, whatever its verdict, as a user would see."""

    def __init__(self, place: Path, questions: Iterable[str], items: Path, scratch: Path) -> None:
        if not place.is_dir():
            raise UnreadableError(place, "not a run or a folder of outputs")
        asked = {
            _EDIT + id.removeprefix(_QUESTION): id for id in questions if id.startswith(_QUESTION)
        }
        is_run = (place / DATABASE_FILE).exists()
        found = _in_run(place, asked) if is_run else _in_folder(place, asked, items, scratch)
        self._scratch = scratch
        self._outputs: dict[str, list[Path]] = defaultdict(list)
        for edit, _, output in sorted(found, key=_in_order):
            self._outputs[asked[edit]].append(output)
        if not self._outputs:
            raise UsageError(
                f"{place}: holds no output for these questions; make its items with `framegate "
                "generate spatial-edit --source ITEMS`, and keep a `score` run's --media"
            )

    def picture(self, question: str) -> Path:
        """The picture, or the clip's last frame, as a PNG of pixels alone."""
        file, outputs = self._scratch / f"{question}.outcome.png", self._outputs.get(question)
        if outputs is None:
            raise NoSuchEvidenceError("--outcomes has no output for the question")
        while outputs and not file.exists():
            try:
                write_picture(file, deque(read_frames(outputs[0]), maxlen=1)[0].rgb())
            except UnreadableError:
                del outputs[0]
        if not outputs:
            raise NoSuchEvidenceError("the question's output in --outcomes cannot be read")
        return file


def _in_order(found: _Found) -> tuple[str, Path]:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), found[1]), found[2]


def _in_folder(folder: Path, edits: Mapping[str, str], items: Path, run: Path) -> Iterator[_Found]:
    for output in match_outputs(folder, edits, items=items, run=run).outputs:
        yield output.item, output.sample, output.path


def _in_run(folder: Path, edits: Mapping[str, str]) -> list[_Found]:
    by_model: dict[int, list[_Found]] = defaultdict(list)
    with read_run(folder) as run, read_index(folder) as index:
        for contender in run.contenders():
            for row in run.measured_rows(contender):
                if row.item not in edits:
                    continue
                output = row.output
                if contender.modality is None:  # A `score` run knows only its own copies.
                    kept = index.record(output_name(row.fingerprint or "")) or {}
                    output = kept.get("original") or kept.get("src")
                if output:
                    by_model[contender.id].append((row.item, row.sample or "", folder / output))
    if len(by_model) > 1:
        homes = " or ".join(found[0][2].parent.name for found in by_model.values())
        raise UsageError(
            f"{folder}: holds the outputs of {len(by_model)} models; name the folder of one in "
            f"{folder / OUTPUTS_FOLDER}: {homes}"
        )
    return next(iter(by_model.values()), [])
