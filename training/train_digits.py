"""Trains the embedded digit reader on openly licensed fonts and synthetic pen strokes.

    python training/train_digits.py --fonts FOLDER

Needs torch and onnx, and apt-get and dpkg to fetch the font packages that typefaces.py names.
"""

from __future__ import annotations

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random

import cv2
import numpy as np
import torch
from cells import Cells
from network import Calibrated, Examples, Network, calibrate, fit, load, save
from screens import on_screens
from typefaces import families

from framegate.core.sudoku import ILLEGIBLE
from framegate.vision.ocr.cell_ink import find_ink
from framegate.vision.ocr.embedded import NO_DIGIT, WEIGHTS, facts_of, view_of
from framegate.vision.raster import Array

Draw = Callable[[int], list[tuple[Array, int]]]


def examples(draw: Draw, count: int) -> Examples:
    """What the reader's own preparation makes of `count` cells, less the plainly blank ones."""
    views, facts, classes = [], [], []
    for _ in range(count // 50):
        pictures, labels = zip(*draw(50), strict=True)
        for ink, label in zip(find_ink(pictures), labels, strict=True):
            if ink is not None:
                views.append(np.rint(view_of(ink) * 127).astype(np.int8))
                facts.append(facts_of(ink))
                classes.append(NO_DIGIT if label == ILLEGIBLE else label)
    stacked = torch.from_numpy(np.stack(views)[:, None])
    return Examples(stacked, torch.tensor(facts), torch.tensor(classes))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, required=True, help="where packages are unpacked")
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    parser.add_argument("--cells", type=int, default=330_000)
    parser.add_argument("--steps", type=int, default=15_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="the first stage's weights, to skip that stage")
    options = parser.parse_args()

    # One thread, so that sums are made in the same order on every run.
    torch.set_num_threads(1)
    cv2.setNumThreads(0)
    torch.set_flush_denormal(True)
    seen, unseen = (families(options.fonts, held_out=held_out) for held_out in (False, True))
    if options.resume is None:
        torch.manual_seed(options.seed)
        cells = Cells(seen, f"train {options.seed}")
        first = examples(lambda count: [cells.any() for _ in range(count)], options.cells)
        save(Calibrated(fit(Network(), first, options.steps, 4e-3), 1.0), options.out)

    # The second stage is short and gentle, and adds what only clips of screens have.
    torch.manual_seed(options.seed)
    second, held_out = (
        partial(on_screens, Cells(fonts, f"{name} {options.seed}"), Random(options.seed))
        for fonts, name in ((seen, "refine"), (unseen, "calibrate"))
    )
    network = load(options.resume or options.out)
    network = fit(network, examples(second, options.cells // 4), options.steps // 10, 4e-4)
    save(calibrate(network, examples(held_out, max(2000, options.cells // 30))), options.out)
    print(f"wrote {options.out}, {options.out.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
