"""A puzzle that is none of our items: what `verify` is given beside `--task`."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Final

from ..core.errors import UnreadableError, UsageError
from ..tasks.table import find_task
from .fingerprint import file_digest, folder_digest
from .transfer import Parcel, on_disk, pack

if TYPE_CHECKING:
    from ..core.verdict import Verdict
    from ..rubrics.wording import Brief

NO_LEVEL: Final = "all"


@dataclass(frozen=True, slots=True)
class Foreign:
    id: str
    task: str
    digest: str
    """Of all that it gives the verifier and the judge. No name or folder enters it."""
    input: Path | Parcel | None = None
    """None if frame 0 is the puzzle."""
    answer: str | Path | Parcel | None = None
    hints: tuple[tuple[str, str], ...] = ()
    prompt: str | None = None
    hints_may_miss: bool = False
    """We worked them out ourselves, so one that fits no mark is dropped, and is no error."""

    def packed(self) -> Foreign:
        """For a worker on another machine."""
        return replace(
            self,
            input=pack(self.input) if isinstance(self.input, Path) else self.input,
            answer=pack(self.answer) if isinstance(self.answer, Path) else self.answer,
        )

    def verify(self, output: Path, ocr: str | None) -> Verdict:
        """Raises UsageError for a fault of the puzzle, and UnreadableError for the output's."""
        from ..tasks.verify import verify

        with ExitStack() as stack:
            files = {
                name: stack.enter_context(on_disk(file))
                for name, file in (("input", self.input), ("answer", self.answer))
                if isinstance(file, Path | Parcel)
            }
            call: dict[str, Any] = {"task": self.task, "ocr": ocr, "answer": self.answer, **files}
            call["prompt"] = self.prompt if find_task(self.task).rubric else None
            hinted: dict[str, Any] = call | dict(self.hints)
            try:
                return verify(output, **hinted)
            except UsageError:
                if not self.hints_may_miss:
                    raise
                return verify(output, **call)
            except UnreadableError as error:
                for name, file in files.items():
                    if Path(error.source) == file != output:
                        raise UsageError(f"its {name} {file.name}: {error.cause}") from None
                raise

    def brief(self) -> Brief:
        """What `verify` would tell a judge."""
        from ..core.media import read_picture
        from ..rubrics.wording import Brief

        facts = {"prompt": self.prompt} if self.prompt else {}
        if self.input is None:
            return Brief(facts)
        with on_disk(self.input) as picture:
            return Brief(facts, read_picture(picture).rgb())


def foreign_puzzle(
    id: str,
    task: str,
    *,
    input: Path | None = None,
    answer: str | Path | None = None,
    hints: Mapping[str, str] | None = None,
    prompt: str | None = None,
    hints_may_miss: bool = False,
) -> Foreign:
    """Raises UsageError if one of its files cannot be read."""
    prompt, given = (prompt or "").strip() or None, tuple(sorted((hints or {}).items()))
    key = _content("answer", answer) if isinstance(answer, Path) else answer
    told = prompt if find_task(task).rubric else None
    parts = [task, input and _content("input", input), key, given, told]
    digest = hashlib.sha256(json.dumps(parts).encode()).hexdigest()
    return Foreign(id, task, digest, input, answer, given, prompt, hints_may_miss)


def _content(role: str, path: Path) -> str:
    try:
        return folder_digest(path) if path.is_dir() else file_digest(path)
    except OSError as error:
        cause = (error.strerror or "no such file").lower()
        raise UsageError(f"its {role} {path.name}: {cause}") from None
