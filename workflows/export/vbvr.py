"""Items in the layout of VBVR-Bench, so that its runners can generate for them."""

from __future__ import annotations

import shutil
from collections import Counter, defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Final, NamedTuple

from ...bench.buying.puzzle_files import PuzzleFiles
from ...bench.cores import available_cores
from ...bench.item_set import local_items, scan_items
from ...bench.sets import Member, by_task, member_of, whole_fingerprint
from ...core.errors import FramegateError, UnreadableError, UsageError
from ...core.item import Item, read_item, write_item
from ...core.media import Pixels, read_frames, write_clip, write_picture
from ...report.text import counted
from ...tasks.items import PROMPT_FILE, SOLUTION_CLIP
from ...tasks.table import find_task
from ..progress import Progress, silent
from ..spreading import spreading
from .folder import check_free, whole

SPLIT: Final = "Out-of-Domain_50"
"""Runners look only here and in `In-Domain_50`, which is for the tasks that VBVR trains on."""
FIRST_FRAME: Final = "first_frame.png"
FINAL_FRAME: Final = "final_frame.png"
GROUND_TRUTH: Final = "ground_truth.mp4"


class _Found(NamedTuple):
    order: tuple[int, int, str]
    member: Member
    folder: Path


class _Outcome(NamedTuple):
    id: str
    hindrance: str = ""
    is_edited: bool = False
    is_reused: bool = False


@dataclass
class Exported:
    counts: Counter[str] = field(default_factory=Counter)
    """By task."""
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """Ids, by reason."""
    edited: int = 0
    reused: int = 0
    fingerprint: str | None = None


def export_vbvr(
    sources: Sequence[Path | str], out: Path, workers: int | None, progress: Progress = silent
) -> Exported:
    """Nothing appears at `out` until all is written."""
    check_free(out)
    result = Exported()
    with ExitStack() as stack:
        roots = [stack.enter_context(local_items(source)) for source in sources]
        found = _find(roots, result)
        folder = stack.enter_context(whole(out))
        drafts = folder / "drafts"
        with spreading(min(workers or available_cores(), len(found))) as spreader:
            # Navigation is slow, so it goes first and no core ends alone on it.
            ids = sorted(found, key=lambda id: find_task(found[id].member.task).rubric is None)
            jobs = ((found[id].folder, drafts / id) for id in ids)
            for done, outcome in enumerate(spreader.map(_write, jobs), start=1):
                if outcome.hindrance:
                    result.left_out[outcome.hindrance].append(outcome.id)
                    del found[outcome.id]
                result.edited += outcome.is_edited
                result.reused += outcome.is_reused
                progress("Exporting", done, len(ids))
        if not found:
            reasons = (f"{why} ({counted(len(v), 'item')})" for why, v in result.left_out.items())
            raise UsageError(f"nothing is left to export: {'; '.join(reasons)}")
        for _, member, _ in sorted(found.values()):
            home = folder / SPLIT / member.task
            home.mkdir(parents=True, exist_ok=True)
            (drafts / member.id).rename(home / f"{result.counts[member.task]:05d}")
            result.counts[member.task] += 1
        shutil.rmtree(drafts)
    result.fingerprint = whole_fingerprint(by_task(one.member for one in found.values()))
    return result


def describe_export(result: Exported, out: Path) -> Iterator[str]:
    yield f"Wrote {counted(result.counts.total(), 'item')} to {out / SPLIT}"
    yield from (f"  {task}: {count:,}" for task, count in sorted(result.counts.items()))
    if result.edited:
        yield f"Kept {counted(result.edited, f'edited {PROMPT_FILE} file')}"
    if result.reused:
        yield f"Copied {counted(result.reused, 'solution')} from the items' folders"
    for reason, ids in sorted(result.left_out.items()):
        yield f"Left out {counted(len(ids), 'item')}, such as {min(ids)}: {reason}"
    yield f"Set fingerprint: {result.fingerprint}"
    yield f"Give {out} to a VBVR runner, and then: framegate score CLIPS --items {out} --out RUN"


def _find(roots: Sequence[Path], result: Exported) -> dict[str, _Found]:
    """By id, each once."""
    found: dict[str, _Found] = {}
    seen: dict[str, tuple[Member, Path]] = {}
    for folder, item in (one for root in roots for one in scan_items(root)):
        if isinstance(item, UnreadableError):
            result.left_out[f"{Path(item.source).name}: {item.cause}"].append(folder.name)
            continue
        member = member_of(item)
        if item.id in seen:
            if (first := seen[item.id])[0].digest != member.digest:
                raise UsageError(
                    f"{folder}: has the id {item.id}, as has another item in {first[1]}"
                )
            continue
        seen[item.id] = member, folder
        if hindrance := _hindrance(item):
            result.left_out[hindrance].append(item.id)
        else:
            found[item.id] = _Found((item.seed, item.index, item.id), member, folder)
    return found


def _hindrance(item: Item) -> str:
    if find_task(item.task).text_only_input:
        return f"{item.task} is text to video, and has no first frame or ground truth"
    return "" if "video" in item.prompts else f"{item.task} is not answered with a clip"


def _write(job: tuple[Path, Path]) -> _Outcome:
    source, folder = job
    files = PuzzleFiles(source, read_item(source))
    folder.mkdir(parents=True)
    try:
        (folder / PROMPT_FILE).write_bytes(files.prompt("video").encode() + b"\n")
        (folder / FIRST_FRAME).write_bytes(files.picture)
        last = _copy_solution(source / SOLUTION_CLIP, folder / GROUND_TRUTH)
        if not (is_reused := last is not None):
            frames = find_task(files.item.task).generator().solution_frames(files.item)
            write_clip(folder / GROUND_TRUTH, frames)
    except FramegateError as error:
        if isinstance(error, UnreadableError):
            return _Outcome(folder.name, f"{Path(error.source).name}: {error.cause}")
        return _Outcome(folder.name, str(error))
    write_picture(
        folder / FINAL_FRAME, _last_frame(folder / GROUND_TRUTH) if last is None else last
    )
    write_item(files.item, folder)
    return _Outcome(folder.name, "", files.edited_prompt is not None, is_reused)


def _copy_solution(clip: Path, copy: Path) -> Pixels | None:
    """Its last frame, or None if there is no whole clip to copy."""
    with suppress(UnreadableError):
        last = _last_frame(clip)
        shutil.copyfile(clip, copy)
        return last
    return None


def _last_frame(clip: Path) -> Pixels:
    """Not `solution.png`, which is what an image model draws."""
    return deque(read_frames(clip), maxlen=1)[0].rgb()
