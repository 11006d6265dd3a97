"""Measures the digit readers side by side, on cells that none of them was trained on.

    python benchmarks/digits.py --fonts FOLDER [--engines embedded ppocr]

The held-out font packages are fetched into FOLDER with apt-get, unless they are there already.
"""

from __future__ import annotations

import argparse
import sys
import time
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from random import Random

import av
import cv2
import numpy as np
from bounds import share
from PIL import Image, ImageDraw
from real_cases import real_cases

from framegate.core.errors import FramegateError
from framegate.core.media import Pixels
from framegate.core.sudoku import EMPTY, ILLEGIBLE
from framegate.generators.lettering import BUILT_IN, typeface
from framegate.vision.grid import cell_crops, find_grid
from framegate.vision.ocr.engines import digit_reader

sys.path.append(str(Path(__file__).resolve().parents[1] / "training"))
from cells import Cells
from typefaces import families

Labelled = list[tuple[Pixels, int]]
SYNTHETIC = {
    "print": "Print, degraded",
    "hand font": "Handwriting fonts, degraded",
    "pen": "Pen strokes, degraded",
    "blank": "Blanks with lines, specks, show-through",
    "plain mark": "Scribbles, cursors, several digits",
    "subtle mark": "Letters; overlaid, struck or cut digits",
}
BANDS = ((0.7, 0.9), (0.9, 0.99), (0.99, 1.0))
NOWHERE = np.zeros((0, 0, 3), np.uint8)


@dataclass(frozen=True)
class Readings:
    truth: np.ndarray
    value: np.ndarray
    confidence: np.ndarray
    seconds: float

    def summary(self) -> str:
        missed = self.value != self.truth
        false_digits, false_blanks = missed & (self.value > 0), missed & (self.value == EMPTY)
        return f"{1 - missed.mean():.1%}, {false_digits.sum()}, {false_blanks.sum()}"


def read(engine: str, cells: Labelled) -> Readings:
    reader, (pictures, truth) = digit_reader(engine), zip(*cells, strict=True)
    start = time.process_time()
    digits = reader.read_cells(pictures)
    seconds = time.process_time() - start
    values, confidences = np.array([(digit.value, digit.confidence) for digit in digits]).T
    # A grid that was not found counts as unread, not as blank.
    values[[not picture.size for picture in pictures]] = ILLEGIBLE
    return Readings(np.array(truth), values, confidences, seconds)


def photographs(*, by_hand: bool) -> Labelled:
    cells: Labelled = []
    for case in real_cases("sudoku-photos"):
        if not case.labels["borderline"] and by_hand == ("hand" in case.labels["style"]):
            truth = np.ravel(case.labels["expected"]["reading"]["final"]).tolist()
            photo = np.asarray(Image.open(case.output).convert("RGB"))
            grid = find_grid(photo)
            crops = cell_crops(photo, grid) if grid else []
            cells += zip(
                crops if len(crops) == len(truth) else [NOWHERE] * len(truth), truth, strict=True
            )
    return cells


def through_h264(fonts: list[str], count: int, dice: Random) -> Labelled:
    """Rows of 1 to 9, drawn by none of the code that made the training cells."""
    cells: Labelled = []
    while len(cells) < count:
        pitch = 2 * dice.randint(16, 50)
        paper, ink = (tuple(dice.randint(*ends) for _ in "rgb") for ends in ((200, 255), (0, 120)))
        paper, ink = (ink, paper) if dice.random() < 0.25 else (paper, ink)
        row = Image.new("RGB", (9 * pitch, pitch), paper)
        draw = ImageDraw.Draw(row)
        face = typeface(dice.choice(fonts), dice.randint(max(14, pitch // 5), pitch))
        for at in range(9):
            draw.rectangle((at * pitch, 0, (at + 1) * pitch, pitch), outline=ink, width=3)
            draw.text(((at + 0.5) * pitch, pitch / 2), str(at + 1), ink, face, "mm")
        for at, cell in enumerate(np.split(_encoded(np.asarray(row)), 9, axis=1)):
            cells.append((cell[2:-2, 2:-2], at + 1))
    return cells[:count]


def _encoded(picture: Pixels) -> Pixels:
    file = BytesIO()
    with av.open(file, "w", "mp4") as clip:
        stream = clip.add_stream("libx264", 24, options={"crf": "30", "threads": "1"})
        stream.height, stream.width = picture.shape[:2]
        clip.mux([*stream.encode(av.VideoFrame.from_ndarray(picture)), *stream.encode()])
    file.seek(0)
    with av.open(file, "r") as clip:
        return next(clip.decode(video=0)).to_ndarray(format="rgb24")


def calibration(readings: list[Readings], low: float, high: float, *, illegible: bool) -> str:
    truth, value, confidence = np.hstack([(r.truth, r.value, r.confidence) for r in readings])
    chosen = (value == ILLEGIBLE) if illegible else (value > 0)
    chosen &= (low <= confidence) & ((confidence < high) | (high == 1))
    if not chosen.any():
        return "none"
    right = int((truth == value)[chosen].sum())
    return f"says {confidence[chosen].mean():.1%}, right in {share(right, int(chosen.sum()))}"


def table(heads: list[str], rows: list[list[str]]) -> None:
    for row in (heads, ["---"] * len(heads), *rows):
        print("|", " | ".join(row), "|")
    print()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, required=True)
    parser.add_argument("--engines", nargs="+", default=["embedded", "ppocr"])
    parser.add_argument("--count", type=int, default=1000, help="cells of each synthetic kind")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    cv2.setNumThreads(0)
    try:
        for engine in options.engines:
            print(dict(digit_reader(engine).versions))
    except FramegateError as error:
        sys.exit(str(error))

    held_out = families(options.fonts, held_out=True)
    printed = [str(face.path) for faces in held_out for face in faces if not face.handwritten]
    cells, dice = Cells(held_out, f"benchmark {options.seed}"), Random(options.seed)
    encoded = "Print through H.264"
    sets = {
        "Photographs, print": photographs(by_hand=False),
        "Photographs, with handwriting": photographs(by_hand=True),
        encoded: through_h264([*BUILT_IN * 5, *printed], options.count, dice),
        **{
            name: [cells.draw(kind) for _ in range(options.count)]
            for kind, name in SYNTHETIC.items()
        },
    }
    sets = {name: labelled for name, labelled in sets.items() if labelled}
    found = [{name: read(engine, sets[name]) for name in sets} for engine in options.engines]

    print("\nEach entry: share right, false digits, false blanks.\n")
    rows = [[name, str(len(sets[name])), *(by[name].summary() for by in found)] for name in sets]
    times = [by[encoded].seconds for by in found]
    speed = [f"{1e3 * each / options.count:.2f} ms ({each / times[0]:.0f}x)" for each in times]
    table(["Cells", "Count", *options.engines], [*rows, ["CPU time a digit", "", *speed]])

    pooled = [[by[name] for name in SYNTHETIC.values()] for by in found]
    rows = [
        [
            f"{'Illegible' if illegible else 'A digit'}, {low} to {high}",
            *(calibration(readings, low, high, illegible=illegible) for readings in pooled),
        ]
        for illegible, bands in ((False, BANDS), (True, ((0, 0.3), (0.3, 0.7), *BANDS)))
        for low, high in bands
    ]
    table(["Reading and confidence", *options.engines], rows)


if __name__ == "__main__":
    main()
