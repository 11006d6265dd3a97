"""Reads a Sudoku output: every frame is watched, and a cell is read only when it changes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache, partial

import numpy as np

from ...core.media import Frame, Pixels
from ...core.sudoku import EMPTY
from ...core.sudoku_grid import Cell, as_digits, as_rows
from ..grid import cell_crops, runs_on
from ..grid.lattice import CROP_SIDES
from ..ocr.interface import DigitReader
from .blank import Blank
from .camera import Camera
from .clue import Clue
from .look import paper_of
from .plate import Plate
from .resolution import sheet_for
from .settings import GridSettings
from .sightings import Sighting, Witness
from .stirring import Stirring
from .symbols import Damage, Ending, GridReading
from .view import View, grey_of

SEARCH_REST = 12
"""Frames between searches for the grid, once the puzzle is known to be damaged."""
UNREAD = 256
"""Looks at blanks that are kept before they are read together."""


def read_grid(
    frames: Iterator[Frame],
    plate: Plate,
    reader: DigitReader,
    settings: GridSettings,
    *,
    still: bool,
) -> GridReading:
    watch = _Watch(next(frames), plate, Witness(reader, settings), still=still)
    count = 1
    for frame in frames:
        count += 1
        if cells := watch.view.advance(frame):
            watch.examine(cells)
    return watch.finish(count)


class _Watch:
    def __init__(self, frame: Frame, plate: Plate, witness: Witness, *, still: bool) -> None:
        self._plate, self._witness, settings = plate, witness, witness.settings
        camera = Camera(plate.lattice, CROP_SIDES[0], settings)
        camera.open_on(grey_of(frame.planes[0]), (plate.rgb.shape[1], plate.rgb.shape[0]))
        sheet = sheet_for(plate, camera.lattice.pitch, settings, still=still)
        self.view = View(frame, camera, sheet, settings)
        given, digits = sheet.flatten(plate.rgb, plate.lattice), as_digits(plate.clues)
        self._clues: dict[Cell, Clue] = {}
        self._blanks: dict[Cell, Blank] = {}
        for cell, inside in self.view.insides.items():
            if digits.get(cell, EMPTY) > EMPTY:
                self._clues[cell] = Clue(cell, digits[cell], given[inside], witness)
            else:
                self._blanks[cell] = Blank(cell, paper_of(given[inside]), witness)
        self._stirring = Stirring(settings)
        self._damage: Damage | None = None
        self._searched = -SEARCH_REST
        self._unread = 0
        self.examine(self.view.cells)

    def examine(self, cells: Iterable[Cell]) -> None:
        view, settings = self.view, self._witness.settings
        if view.wide and view.camera.held < settings.lines_held and self._search():
            cells = view.cells
        changed, sightings = self._sight(cells)
        # A jump by a whole cell leaves the lines where they were, and only the clues show it.
        accused = sum(sighting.state in ("changed", "marked") for sighting in sightings.values())
        if view.wide and accused >= 2 + len(self._clues) // 8 and self._search():
            changed, sightings = self._sight(view.cells)
        frame = view.frame.index
        for cell in changed:
            crop = self._stirring.take(cell, view.crop(cell))
            if cell in self._clues:
                self._note(self._clues[cell].record(sightings[cell], crop, view))
            else:
                self._blanks[cell].see(crop, frame)
                self._unread += 1
        for cell in view.out_of_view:
            self._stirring.forget(cell)
            if cell in self._clues:
                self._note(self._clues[cell].lose_sight(view))
            else:
                self._blanks[cell].see(None, frame)
        if view.wide and self._is_gone():
            self._note(Damage("gone", frame, place=_middle(view)))
        if self._unread > UNREAD:
            self._read_blanks()

    def finish(self, frames: int) -> GridReading:
        view, plate = self.view, self._plate
        if view.camera.held < self._witness.settings.lines_held and self._search(insist=True):
            self.examine(view.cells)
        if frames > 1:
            view.catch_up()
            for cell, blank in self._blanks.items():
                blank.refresh(view.crop(cell))
        self._read_blanks(to_the_end=True)
        for clue in self._clues.values():
            self._note(clue.finish())
        lattice = view.camera.lattice
        last, given = grey_of(view.frame.planes[0]), grey_of(plate.rgb)
        if runs_on(last, lattice) and not runs_on(given, plate.lattice):
            self._note(Damage("grown", frames - 1, place=_middle(view)))
        endings = self._endings()
        steps = [step for blank in self._blanks.values() for step in blank.steps(frames)]
        middles = lattice.project(np.array(view.cells)[:, ::-1] + 0.5).round().astype(int).tolist()
        return GridReading(
            plate.clues,
            as_rows({cell: end.value for cell, end in endings.items()}, lattice.size),
            plate.box,
            frames,
            self._damage,
            {cell: end.last_shown for cell, end in sorted(endings.items()) if end.is_hidden},
            frozenset(cell for cell, end in endings.items() if end.is_unsure),
            tuple(sorted(steps, key=lambda step: step.settled)),
            {cell: (x, y) for cell, (x, y) in zip(view.cells, middles, strict=True)},
            tuple((round(x), round(y)) for x, y in lattice.corners.tolist()),
            *view.camera.travel(),
        )

    def _sight(self, cells: Iterable[Cell]) -> tuple[list[Cell], dict[Cell, Sighting]]:
        view, has_changed = self.view, self._stirring.has_changed
        changed = [c for c in cells if c not in view.out_of_view and has_changed(c, view.crop(c))]
        crops = {cell: view.crop(cell) for cell in changed if cell in self._clues}
        digits = self._witness.reader.read_cells(list(crops.values())) if crops else []
        return changed, {
            cell: self._clues[cell].sight(crop, digit, view)
            for (cell, crop), digit in zip(crops.items(), digits, strict=True)
        }

    def _search(self, *, insist: bool = False) -> bool:
        frame = self.view.frame.index
        is_damaged = self._damage is not None and self._damage.harm != "unclear"
        rest = SEARCH_REST if is_damaged and not insist else 1
        if frame - self._searched < rest:
            return False
        self._searched = frame
        return self.view.search()

    def _is_gone(self) -> bool:
        settings = self._witness.settings
        if self.view.camera.held >= settings.lines_held:
            return False
        kept = sum(clue.last.state == "kept" for clue in self._clues.values())
        # In frame 0 the lattice was fitted to whatever is there, so its lines prove nothing.
        is_lost = self.view.frame.index == 0 or self.view.camera.sees_another
        is_lost = is_lost or self.view.lines_in_place() < settings.by_chance
        return is_lost and kept <= settings.remnant * len(self._clues)

    def _note(self, damage: Damage | None) -> None:
        self._damage = min(filter(None, (self._damage, damage)), key=_precedence, default=None)

    def _read_blanks(self, *, to_the_end: bool = False) -> None:
        spells = [
            spell
            for blank in self._blanks.values()
            for spell in blank.spells
            if spell.read is None and (to_the_end or spell.last is not None)
        ]
        digits = self._witness.reader.read_cells([spell.crop for spell in spells])
        for spell, digit in zip(spells, digits, strict=True):
            spell.read = digit
        for blank in self._blanks.values():
            blank.forget_repeats()
        self._unread = 0

    def _endings(self) -> dict[Cell, Ending]:
        view, lattice = self.view, self.view.camera.lattice
        close_ups = cache(lambda: cell_crops(view.frame.rgb(), lattice))

        def close_up(cell: Cell) -> Pixels:
            return close_ups()[cell[0] * lattice.size + cell[1]]

        endings = {cell: clue.ending() for cell, clue in self._clues.items()}
        for cell, blank in self._blanks.items():
            endings[cell] = blank.ending(partial(view.is_ruled, cell), partial(close_up, cell))
        return endings


def _precedence(damage: Damage) -> tuple[bool, int, bool]:
    """Certain before unclear, then the earliest, then the whole puzzle before one clue."""
    return damage.harm == "unclear", damage.frame, damage.harm != "gone"


def _middle(view: View) -> tuple[int, int]:
    x, y = np.clip(view.camera.lattice.corners.mean(axis=0), 0, view.frame.size).tolist()
    return round(x), round(y)
