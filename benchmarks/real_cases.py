"""Finds the real outputs, which are not part of this repository."""

from __future__ import annotations

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import framegate

SHARED = Path(os.environ.get("FRAMEGATE_SHARED", Path(__file__).resolve().parents[2] / "shared"))
JUDGED_TASKS = {"navigation": "nav-last-mile", "physics": "physics-concepts"}
"""The task that asks the questions for each folder of cases that name only a family."""


@dataclass(frozen=True)
class RealCase:
    folder: Path
    output: Path
    input: Path | None
    labels: dict[str, Any]

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def is_clip(self) -> bool:
        return self.output.suffix not in (".png", ".jpg", ".jpeg", ".webp")

    def verify(self, ocr: str | None = None) -> framegate.Verdict:
        task, answer = self.labels["task"], self.labels.get("answer")
        if task in JUDGED_TASKS:
            task, prompt = JUDGED_TASKS[task], self.labels["prompt"]
            return framegate.verify(self.output, task=task, input=self.input, prompt=prompt)
        if task == "arc":
            answer, ocr = self.folder / answer, None
        return framegate.verify(self.output, task=task, input=self.input, answer=answer, ocr=ocr)


def real_cases(task: str) -> list[RealCase]:
    folders = sorted(path.parent for path in (SHARED / "real" / task).glob("*/case.json"))
    if not folders:
        print(f"No real outputs in {SHARED}; set FRAMEGATE_SHARED.", file=sys.stderr)
    return [
        RealCase(
            folder,
            next(folder.glob("output.*"), folder / "frames"),
            next(folder.glob("input.png"), None),
            json.loads((folder / "case.json").read_text(encoding="utf-8")),
        )
        for folder in folders
    ]
