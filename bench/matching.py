"""Which file under a folder of outputs is which item's sample."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Final

from ..core.item import SUITE_FILE, SUITE_JOURNAL
from ..tasks.items import PUZZLE_FILES, SOLUTION_FILES
from .database import DATABASE_FILE, RUN_FILES, RUN_FOLDERS
from .results import NO_ORIGIN, Origin
from .trees import LocalTree, Tree, real_place
from .walk import Listing, storable

if TYPE_CHECKING:
    from .foreign import Foreign

DEFAULT_SAMPLE: Final = "0"
PATH_ENDING: Final = ".path.png"
READING_ENDING: Final = ".reading.png"
"""Every set of evidence has one of these two overviews, beside any `<name>.<gate>.png`."""

PICTURE_SUFFIXES: Final = frozenset({".png", ".jpg", ".jpeg", ".webp"})
CLIP_SUFFIXES: Final = frozenset({".mp4", ".mov", ".webm", ".mkv"})
# Runners leave these beside their outputs, under the same stem. Any other extension is a sample,
# since media is recognised by content.
_SIDECARS: Final = frozenset(
    {".json", ".jsonl", ".yaml", ".yml", ".toml", ".csv", ".log"}
    | {".part", ".partial", ".crdownload", ".tmp"}
)


@dataclass(frozen=True, slots=True)
class Output:
    item: str
    sample: str
    path: Path
    name: str
    """The path below the outputs folder, with forward slashes."""
    origin: Origin = NO_ORIGIN
    puzzle: Foreign | None = None
    """As this output's model was given it, which may differ from its item's other samples."""

    @property
    def is_reference(self) -> bool:
        return self.path.name in SOLUTION_FILES and self.path.parent.name == self.item

    @property
    def is_picture(self) -> bool:
        return self.path.suffix.lower() in PICTURE_SUFFIXES


@dataclass
class Matches:
    outputs: list[Output] = field(default_factory=list)
    unmatched: list[tuple[str, str]] = field(default_factory=list)
    """(name, why)."""


def match_outputs(
    outputs: Path | Tree,
    ids: Container[str],
    *,
    items: Path | str,
    run: Path,
    media: Callable[[str], Container[str]] = lambda id: (),
) -> Matches:
    """Find `<id>.<ext>`, `<id>_<sample>.<ext>`, `<id>/<sample>.<ext>` and folders of frames.

    `media` gives the names of an item's own pictures and clips, which in its folder are no outputs.
    """
    tree = LocalTree(outputs) if isinstance(outputs, Path) else outputs
    root = tree.root
    strays = [(storable(name), "its name leads out of the folder") for name in tree.strays]
    matches = Matches(unmatched=strays)
    real_root, real_items, real_run = tree.real(root), real_place(items), run.resolve()
    of_runs: set[Path] = set()
    for listing in tree.walk():
        here = tree.real(listing.path)
        # Someone who scores a folder that happens to hold the items means the model's outputs.
        # Counting the reference solutions among them would be a false pass.
        in_items = real_root in real_items.parents and here.is_relative_to(real_items)
        if here == real_run != real_root:
            listing.folders.clear()
            continue
        if here == real_run or DATABASE_FILE in listing.files:
            listing.files = [name for name in listing.files if name not in RUN_FILES]
            of_runs.update(listing.path / name for name in RUN_FOLDERS)
        if listing.path in of_runs:
            listing.files = [
                name for name in listing.files if claim_by_name(Path(name).stem, None, ids)
            ]
        if listing.problem:
            matches.unmatched.append((_name(listing.path, root), listing.problem))
        folder = listing.path.name if listing.path.name in ids else here.name
        owner = folder if folder in ids else None
        if owner:
            listing = _without(listing, media(owner))
        listing.files = [name for name in listing.files if name not in (SUITE_FILE, SUITE_JOURNAL)]
        evidence = evidence_in(listing)
        for name in listing.files:
            if name in evidence:
                matches.unmatched.append((_name(listing.path / name, root), "an evidence picture"))
            elif not (owner and (name in PUZZLE_FILES or (in_items and name in SOLUTION_FILES))):
                _match_file(matches, listing.path / name, root, owner, ids)
        for name in list(listing.folders):
            path = listing.path / name
            claim = claim_by_name(name, owner, ids)
            if not claim or tree.real(path) == real_run:
                continue
            if _holds_frames(_without(tree.list_folder(path), media(name)), ids):
                listing.folders.remove(name)
                matches.outputs.append(Output(*claim, path, _name(path, root)))
    return matches


def _without(listing: Listing, names: Container[str]) -> Listing:
    """It shares the list of folders, by which a walk is steered."""
    return replace(listing, files=[name for name in listing.files if name not in names])


def _match_file(
    matches: Matches, path: Path, root: Path, owner: str | None, ids: Container[str]
) -> None:
    name = _name(path, root)
    claim = claim_by_name(path.name if path.name in ids else path.stem, owner, ids)
    if claim is None or path.name.startswith("."):
        matches.unmatched.append((name, "no item has this id"))
    elif path.suffix.lower() in _SIDECARS:
        matches.unmatched.append((name, f"a {storable(path.suffix)} file is not an output"))
    else:
        matches.outputs.append(Output(*claim, path, name))


def claim_by_name(stem: str, owner: str | None, ids: Container[str]) -> tuple[str, str] | None:
    """(item, sample). Ids may hold underscores, so the longest that fits wins."""
    head = stem
    while head:
        if head in ids:
            return head, storable(stem[len(head) + 1 :]) or DEFAULT_SAMPLE
        head = head.rpartition("_")[0]
    return (owner, storable(stem)) if owner else None


def _holds_frames(listing: Listing, ids: Container[str]) -> bool:
    files = [PurePath(name) for name in listing.files]
    evidence = evidence_in(listing)
    pictures = [f for f in files if f.suffix.lower() in PICTURE_SUFFIXES and f.name not in evidence]
    if (
        not pictures
        or listing.folders
        or any(file.suffix.lower() in CLIP_SUFFIXES for file in files)
    ):
        return False
    # Pictures straight in `<id>/` are an image model's samples, unless their names say otherwise.
    return listing.path.name not in ids or all(
        picture.name.lower().startswith("frame") for picture in pictures
    )


def evidence_in(listing: Listing) -> set[str]:
    """Our own drawings carry their output's name, and would count as further samples of it."""
    names = set(listing.files)
    return {
        name
        for name in names
        if name.endswith(".png")
        for stem in [name.removesuffix(".png").rpartition(".")[0]]
        if stem + PATH_ENDING in names or stem + READING_ENDING in names
    }


def _name(path: Path, root: Path) -> str:
    return storable(path.relative_to(root).as_posix())
