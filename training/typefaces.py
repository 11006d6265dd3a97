"""The Debian font packages that the digit reader learns from, and those kept from it."""

from __future__ import annotations

import re
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from framegate.vision.raster import Array

# By licence. Each name is a Debian 12 package without its `fonts-`. FE is the font exception.
PRINTED: Final = {
    "OFL": "anonymous-pro arapey averia-sans-gwf b612 bebas-neue cantarell comfortaa "
    "courier-prime crosextra-carlito dosis ebgaramond fantasque-sans firacode gemunu-libre "
    "gfs-didot gfs-neohellenic gnutypewriter inconsolata inter jetbrains-mono junction "
    "league-mono league-spartan lemonada liberation2 linuxlibertine lobster manrope monofur "
    "oldstandard opendin oxygen play quicksand routed-gothic sil-andika sil-charis sora vollkorn "
    "yanone-kaffeesatz",
    "Apache-2.0": "open-sans roboto-slab roboto-unhinted",
    "GPL with FE": "adf-accanthis adf-berenis adf-gillius adf-tribun adf-universalis "
    "freefont-ttf osifont",
    "AGPL with FE": "urw-base35",
    "MIT": "lindenhill",
    "public domain": "ocr-b tuffy",
}
HANDWRITTEN: Final = {
    "OFL": "breip bwht dancingscript dkg-handwriting havana kaushanscript kristi leckerli-one "
    "nanum-extra navilu seto smc-karumbi yozvox-yozfont-standard-kana yusei-magic",
    "GPL": "dustin",
    "GPL with FE": "sjfonts tlwg-purisa-ttf",
}
# Never trained on. Nor are Aileron, DejaVu, Bitstream Vera, STIX, Computer Modern, Latin Modern
# and Rubik, which none of the packages above holds.
HELD_OUT_PRINTED: Final = {
    "OFL": "cabin cardo crosextra-caladea karla lato mononoki national-park quattrocento "
    "sil-gentium-basic yrsa-rasa",
    "Apache-2.0": "clear-sans",
    "BSD": "go",
    "ParaType Free Font": "paratype",
}
HELD_OUT_HANDWRITTEN: Final = {
    "OFL": "comic-neue humor-sans klee smc-chilanka tomsontalks",
    "BSD": "kiloji",
    "GPL with FE": "rufscript",
}
_ONLY: Final = {
    "dustin": "Domestic|Junkyard|Abogado|Penguin",
    "nanum-extra": "Pen|Brush|pen",
    "linuxlibertine": "Libertine_R|Biolinum_R",
    "ocr-b": r"OCRB\.",
    "seto": r"setofont\.",
    "yozvox-yozfont-standard-kana": r"S_i?\.",
}
_UNFIT: Final = re.compile(
    "D050000L|Symbols|Initials|Hairline|Thin|Display|Outline|Shadow|Guides|Inline|SC-?"
)
"""Files that draw pictures, or digits too frail or ornate to read."""
EM: Final = 64


@dataclass(frozen=True)
class Face:
    path: Path
    handwritten: bool

    def glyph(self, text: str) -> Array:
        """Cut out tightly, with ink as 255."""
        return _glyph(self.path, text)


Family = list[Face]


def families(folder: Path, *, held_out: bool) -> list[Family]:
    """Downloads and unpacks into `folder` whichever packages are not there yet."""
    tables = (HELD_OUT_PRINTED, HELD_OUT_HANDWRITTEN) if held_out else (PRINTED, HANDWRITTEN)
    found = []
    for handwritten, table in zip((False, True), tables, strict=True):
        for name in " ".join(table.values()).split():
            by_stem = {
                path.stem: Face(path, handwritten)
                for path in sorted(_unpacked(folder, name).rglob("*.[ot]tf"))
                if not path.is_symlink()
                and re.search(_ONLY.get(name, ""), path.name)
                and not _UNFIT.search(path.name)
            }
            if faces := [face for face in by_stem.values() if _has_digits(face)]:
                # These hold many designs, among them the ones that most puzzles are set in.
                found += [faces] * (4 if name in ("urw-base35", "liberation2", "bwht") else 1)
    return found


def tight(mask: Array) -> Array:
    x, y, width, height = cv2.boundingRect((mask > 24).view(np.uint8))
    return mask[y : y + height, x : x + width] if width else np.zeros((1, 1), np.uint8)


def _unpacked(folder: Path, name: str) -> Path:
    package = f"fonts-{name}"
    if not (folder / package).is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", package], cwd=folder, check=True)
        archive = next(folder.glob(f"{package}_*.deb"))
        subprocess.run(["dpkg", "-x", archive, folder / package], check=True)
        archive.unlink()
    return folder / package


def _has_digits(face: Face) -> bool:
    return len({face.glyph(digit).tobytes() for digit in "123456789"}) == 9


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, EM, layout_engine=ImageFont.Layout.BASIC)


@cache
def _glyph(path: Path, text: str) -> Array:
    page = Image.new("L", (EM * (len(text) + 1), 2 * EM))
    ImageDraw.Draw(page).text((EM // 2, 1.4 * EM), text, 255, _font(path), anchor="ls")
    return tight(np.asarray(page)).copy()
