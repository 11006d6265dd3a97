"""The outputs of one model or several on another benchmark, matched to its puzzles."""

from __future__ import annotations

import filecmp
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...core.errors import UsageError
from ...tasks.items import PROMPT_FILE
from ..foreign import Foreign, foreign_puzzle
from ..matching import Output
from ..results import Origin
from ..roster import Roster, Told
from ..trees import LocalTree
from . import names
from .catalogue import Catalogue
from .claims import Claim, Claims, model_names
from .companions import is_like_solution
from .plain import frame_folders
from .puzzles import TASK, Puzzle, implied_puzzle, name_splits
from .survey import Survey


def implied_puzzles(outputs: Survey, task: str | None) -> list[Puzzle]:
    """Empty unless most outputs are in a layout, since one odd name proves none."""
    files = [f for f in outputs.media if not names.is_reference(f.relative_to(outputs.root))]
    found = [puzzle for file in files if (puzzle := implied_puzzle(outputs, file))]
    if task not in (None, "maze"):  # Anyone may call a Sudoku easy_0001.
        found = [one for one in found if one.layout != names.VR_BENCH or TASK in one.facets]
    is_telling = any(puzzle.layout == names.MINIVEO3 for puzzle in found)  # Its references abound.
    return found if is_telling or 2 * len(found) > len(files) else []


def benchmark_roster(
    outputs: Survey, items: Survey, puzzles: Sequence[Puzzle], told: Told, where: object
) -> Roster:
    roster = Roster(outputs.tree)
    name_splits(puzzles, items, outputs)
    catalogue = Catalogue(roster, items, puzzles, told)
    catalogue.check(where)
    claims = _claims(roster, outputs, items, catalogue)
    models = model_names({claim.model for claim in claims.values()})
    for file, claim in claims.items():
        if (id := catalogue.ids.get(claim.puzzle)) is not None:
            origin = Origin(models[claim.model], roster.groups[id])
            sent = _as_sent(outputs, file, claim, roster.foreign.get(id))
            roster.matches.outputs.append(
                Output(id, claim.sample, file, outputs.name(file), origin, sent)
            )
    roster.expect(list(roster.places), models.values())
    roster.reading = f"Recognised the {catalogue.layout} layout."
    roster.set_aside = _set_aside(catalogue, list(claims.values()))
    if hinted := sum(puzzle.hints_may_miss for puzzle in roster.foreign.values()):
        roster.notes.append(f"Puzzles whose state file gave --agent and --goal: {hinted:,}.")
    roster.notes += _copies(
        outputs, items, {f: c for f, c in claims.items() if c.puzzle in catalogue.ids}
    )
    return roster


def _claims(
    roster: Roster, outputs: Survey, items: Survey, catalogue: Catalogue
) -> dict[Path, Claim]:
    """Every other file is listed as not matched, but for the benchmark's own."""
    own = {items.tree.real(file) for puzzle in catalogue.puzzles for file in puzzle.files}
    frames = frame_folders(outputs, by_number=False)
    reader, claims, refused = Claims(outputs, catalogue.named), {}, dict(outputs.others())
    for file in dict.fromkeys(f.parent if f.parent in frames else f for f in outputs.media):
        real = outputs.tree.real(file)
        claim = (
            "a puzzle or a reference, and no model's output"
            if real in own or _is_benchmarks(outputs, file)
            else reader.of(file)
        )
        if isinstance(claim, str):
            refused[file] = claim
        elif _answers_another(outputs, items, file, claim.puzzle):
            refused[file] = "it lies beside another puzzle of the same name"
        else:
            claims[file] = claim
    filmed = {(file.parent, claim.puzzle) for file, claim in claims.items() if names.is_clip(file)}
    for file in [file for file in claims if names.is_picture(file)]:
        if (file.parent, claims[file].puzzle) in filmed:
            refused[file] = "a picture beside its clip, such as the input or a thumbnail"
            del claims[file]
    like = {file for file, claim in claims.items() if is_like_solution(Path(claim.sample))}
    answered = {(claim.model, claim.puzzle) for file, claim in claims.items() if file not in like}
    for file in [file for file in like if (claims[file].model, claims[file].puzzle) in answered]:
        refused[file] = "named like the reference solution of another output"
        del claims[file]
    roster.matches.unmatched += sorted(
        (outputs.name(file), why)
        for file, why in refused.items()
        if outputs.tree.real(file) not in own or file.is_symlink()
    )
    return claims


def _is_benchmarks(outputs: Survey, file: Path) -> bool:
    """A copy of the benchmark may lie among the outputs, whatever `--items` names."""
    folder, trail = file.parent, outputs.trail(file)
    if names.is_reference(Path(*trail[max(len(outputs.above) - 1, 0) :])):
        return True
    is_at_home = outputs.first_frame_in(folder)
    if is_at_home and not names.MADE.fullmatch(file.stem) and not file.stem.startswith(trail[-2]):
        return True
    siblings = {"videos": ("images", "states"), "images": ("states",)}.get(trail[-2], ())
    beside = folder.parent if folder != outputs.root else folder.resolve().parent
    return bool(names.VR_BENCH_ID.match(file.stem)) and any(
        beside / name in outputs.folders or (beside / name).is_dir() for name in siblings
    )


def _answers_another(outputs: Survey, items: Survey, file: Path, puzzle: Puzzle) -> bool:
    """MiniVeo3 writes an output beside its picture, and numbers every set from the start."""
    if not (puzzle.layout == names.MINIVEO3 and puzzle.picture):
        return False
    beside = file.with_name(puzzle.picture.name)
    with suppress(OSError):
        return outputs.holds(beside) and not filecmp.cmp(
            outputs.local(beside), items.local(puzzle.picture), shallow=False
        )
    return False


def _as_sent(outputs: Survey, file: Path, claim: Claim, puzzle: Foreign | None) -> Foreign | None:
    """Where there are no items, the copy of the puzzle that a runner left beside its output."""
    if puzzle is None or puzzle.input is not None:
        return None
    for folder in (one for one in file.parents if one.is_relative_to(claim.home)):
        copy = folder / names.QUESTION_FOLDER
        if picture := outputs.first_frame_in(copy):
            with suppress(UsageError):
                return foreign_puzzle(
                    puzzle.id,
                    puzzle.task,
                    input=outputs.local(picture),
                    hints=dict(puzzle.hints),
                    prompt=outputs.text(copy / PROMPT_FILE) or puzzle.prompt,
                )
    return None


def _set_aside(catalogue: Catalogue, claims: Sequence[Claim]) -> list[str]:
    items = Counter(catalogue.aside.values())
    outputs = Counter(catalogue.aside.get(claim.puzzle) for claim in claims)
    return [
        f"{name} (items: {count:,}, outputs: {outputs[name, why]:,}): {why}"
        for (name, why), count in sorted(items.items())
    ]


def _copies(outputs: Survey, items: Survey, claims: dict[Path, Claim]) -> list[str]:
    """They count, since that is how an installation is checked, but not unremarked."""
    if not (isinstance(outputs.tree, LocalTree) and isinstance(items.tree, LocalTree)):
        return []
    copies = []
    for file, claim in claims.items():
        with suppress(OSError):
            if any(filecmp.cmp(file, own, shallow=False) for own in claim.puzzle.files):
                copies.append(outputs.name(file))
    remark = "Warning: some outputs are byte for byte the benchmark's own files, and count"
    return [f"{remark}: {len(copies):,}, such as {copies[0]}"] if copies else []
