"""Draws the gallery's pictures again: an item of each task, beside its reference solution."""

from __future__ import annotations

import sys
from pathlib import Path

import numpy as np
from PIL import Image

import framegate
from framegate.tasks.table import TASKS

HEIGHT, SHEET_HEIGHT, GAP = 360, 720, 8
CHOICES: dict[str, dict[str, str]] = {
    "nav-top-down": {"floors": "one", "distance": "long", "goal": "marked", "quality": "high"},
    "nav-3d": {"floors": "several", "distance": "long", "goal": "marked", "quality": "high"},
    "nav-slag": {"floors": "one", "distance": "long", "goal": "words", "quality": "medium"},
    "nav-last-mile": {"floors": "one", "distance": "long", "goal": "marked", "quality": "high"},
    "physics-concepts": {},
    "physics-sports": {},
    "physics-ball": {"level": "hard"},
    "spatial-predict": {"type": "object_move_agent"},
    "spatial-multihop": {"type": "reference_retrieval", "level": "easy"},
    "spatial-multiview": {"type": "implicit_attribute"},
}


def pictures_of(task: str) -> list[np.ndarray]:
    item = next(framegate.generate(task, **CHOICES.get(task, {"level": "medium"})))
    print(f"{task}: {item.prompts.get('video') or item.prompts['text']}")
    row, puzzle = TASKS[task], framegate.draw_item(item)
    if row.text_only_input or row.is_question:
        return [puzzle]
    if task not in ("nav-last-mile", "physics-ball"):
        return [puzzle, row.generator().solution_picture(item)]
    frames = list(row.generator().solution_frames(item))
    if task == "nav-last-mile":
        return [puzzle, frames[2 * len(frames) // 3]]
    exposures = np.array(frames[::3], np.int16)
    boldest = np.abs(exposures - np.median(exposures, axis=0)).sum(axis=3).argmax(axis=0)
    return [puzzle, np.take_along_axis(exposures, boldest[None, ..., None], 0)[0].astype(np.uint8)]


def main() -> None:
    for task in sys.argv[1:] or TASKS:
        panels, height = [], SHEET_HEIGHT if TASKS[task].is_question else HEIGHT
        for pixels in pictures_of(task):
            size = round(pixels.shape[1] * height / pixels.shape[0]), height
            panels.append(np.array(Image.fromarray(pixels).resize(size, Image.Resampling.LANCZOS)))
            panels.append(np.full((height, GAP, 3), 128, np.uint8))
        file = Path(__file__).with_name(f"{task}.webp")
        Image.fromarray(np.hstack(panels[:-1])).save(file, quality=88)


if __name__ == "__main__":
    main()
