"""What one look at a cell says about the digit that it held."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ...core.media import Pixels
from ...core.sudoku import EMPTY, ILLEGIBLE
from ..ocr.interface import Digit, DigitReader
from ..raster import Piece, without
from .look import Look, flat_colour, rim_of
from .mending import mend
from .prints import Comparison, Print, compare
from .settings import GridSettings
from .stirring import contrast_of
from .symbols import Harm

State = Literal["kept", "covered", "marked", "changed"]
"""A mark is ink on the digit that only its coming and going can tell from a pointer."""
BESIDE = (0.6, 1.4)
"""Of a digit's height, for a second digit. A smaller one is a pencil mark."""
MOSTLY_LOST = 0.5
"""Of a digit's ink. The white barrel of a pen could hide less without showing."""
CREASE = 3
"""Times a codec's noise. The lines of a hand are fainter than this, and can read as a digit."""
ABREAST = 0.7
"""Of its own height, a second digit is level with the first for this much."""


@dataclass(frozen=True, slots=True)
class Sighting:
    state: State
    harm: Harm = "unclear"
    digit: int | None = None
    like_thing: bool = False
    shown: float = 0.0
    has_company: bool = False
    """There is other ink in the cell, clear of the digit."""
    reaches_in: bool = False


KEPT = Sighting("kept", shown=1.0)
HIDDEN = Sighting("covered")


@dataclass(frozen=True, slots=True)
class Witness:
    reader: DigitReader
    settings: GridSettings

    def is_sure(self, digit: Digit) -> bool:
        return digit.value > EMPTY and digit.confidence >= self.settings.sure

    def sight(
        self, held: int, old: Print, crop: Pixels, read: Digit, is_ruled: Callable[[], bool]
    ) -> Sighting:
        """For a cell that the reader did not take at once for the digit that it `held`."""
        seen = compare(old, crop, is_ruled, self.settings)
        is_new = read.value != held or not self.is_sure(read)
        if is_new and seen.reaches_in and (change := self._beside_thing(held, old, seen.look)):
            return change
        if seen.on_fill or (seen.blocked and seen.lost <= self.settings.lost_ink):
            return self._under_solid(held, old, seen, read)
        beside = seen.asides + seen.additions
        if seen.lost < 0.5 and (extra := self.digit_among(beside, seen.look, old)):
            return Sighting("marked", "joined", extra)
        (alone,) = self.reader.read_cells([seen.alone()])
        sighting = self._weigh(held, seen, alone)
        is_crowded = any(_is_abreast(part, seen.look, old) for part in seen.asides)
        if sighting.state == "kept" and is_crowded and read.value == ILLEGIBLE:
            return Sighting("marked", like_thing=True, has_company=True)
        return sighting

    def digit_among(self, parts: list[Piece], look: Look, beside: Print) -> int | None:
        """A second digit, of about the same height as the first."""
        crops = []
        for part in parts:
            if _is_abreast(part, look, beside):
                own = np.zeros_like(look.ink)
                part.paste(own)
                shift = np.rint(len(own) / 2 - np.array(part.box.centre[::-1])).astype(int)
                crops.append(np.roll(look.without(without(look.ink, own)), shift, (0, 1)))
        read = self.reader.read_cells(crops) if crops else []
        return next((digit.value for digit in read if self.is_sure(digit)), None)

    def _beside_thing(self, held: int, old: Print, look: Look) -> Sighting | None:
        """A pen that touches a digit accounts only for what lies under it."""
        settings = self.settings
        if (mended := mend(old, look, settings)) is None:
            return None
        (read,) = self.reader.read_cells([mended.restored])
        if self.is_sure(read) and read.value != held and mended.lost > settings.alike:
            return Sighting("changed", "rewritten", read.value)
        is_redrawn = mended.lost > settings.missed_ink and mended.gained > settings.new_ink
        if is_redrawn or mended.lost > settings.lost_ink:
            return Sighting("changed", "defaced" if mended.lost > MOSTLY_LOST else "unclear")
        return None

    def _under_solid(self, held: int, old: Print, seen: Comparison, read: Digit) -> Sighting:
        """Half a digit beside a hand can read as another, and a digit on a disc is no hand."""
        if self.is_sure(read) and read.value == held:
            return Sighting("kept", shown=1.0, has_company=True)
        zone, faint = seen.look.crop[old.zone.at], self.settings.noise
        if self.is_sure(read) and contrast_of(zone) >= CREASE * faint:
            ground, papers = flat_colour(rim_of(zone)), np.array([old.paper, seen.look.paper], int)
            is_on_it = ground is not None and np.abs(papers - ground).max(axis=1).min() > faint
            state: State = "changed" if is_on_it else "marked"
            return Sighting(state, "rewritten", read.value, like_thing=True)
        if seen.reaches_in:
            return Sighting("covered", shown=seen.shown)
        return Sighting("marked", "defaced", like_thing=True)

    def _weigh(self, held: int, seen: Comparison, alone: Digit) -> Sighting:
        settings, company = self.settings, bool(seen.asides)
        is_alike = seen.differs <= settings.alike and seen.likeness >= settings.same_shape
        is_other = self.is_sure(alone) and alone.value != held
        agrees = alone.value == held and (self.is_sure(alone) or seen.differs < settings.unlike)
        is_cut = seen.lost > settings.lost_ink and seen.gained <= settings.alike
        is_cut &= alone.confidence < settings.certain
        if (agrees and not is_cut) or (is_alike and not is_other):
            return Sighting("kept", shown=1.0, has_company=company)
        digit = alone.value if is_other else None
        if seen.lost > settings.lost_ink:
            is_gone = alone.value == EMPTY or seen.lost > 1 - settings.lost_ink
            harm: Harm = "rewritten" if is_other else "erased" if is_gone else "defaced"
            return Sighting("changed", harm, digit)
        if is_other and not (is_alike or seen.is_thing):
            return Sighting("changed", "rewritten", digit)
        like_thing = seen.is_thing if is_other else seen.may_be_thing
        if is_other:
            harm = "unclear" if is_alike else "rewritten"
        else:
            is_no_digit = alone.value == ILLEGIBLE and alone.confidence >= settings.sure
            harm = "defaced" if is_no_digit or seen.differs > settings.unlike else "unclear"
        # So much thin ink on a digit may as well be a second glyph.
        shown = seen.shown if seen.gained < 0.5 else 0.0
        return Sighting("marked", harm, digit, like_thing, shown, company, seen.reaches_in)


def _is_abreast(part: Piece, look: Look, digit: Print) -> bool:
    """Whether it is thin ink that stands where a second digit would."""
    height, first = part.box.size[1], digit.box
    level = min(part.box.bottom, first.bottom) - max(part.box.top, first.top)
    fits = BESIDE[0] <= height / first.size[1] <= BESIDE[1] and level >= ABREAST * height
    return fits and not look.solid[part.box.at].any()
