"""Questions on tiny synchronized clips, whose people are coloured posts that fakes can find."""

import json
import re
from typing import ClassVar
from unittest.mock import patch

import numpy as np
from asked_questions import save

from framegate.core.media import write_clip
from framegate.core.question import ChoiceKey, Medium, Question, Window
from framegate.generators.questions.origins import origin_of

TASK = "spatial-multihop"
FAKES = ("--detector=filmed_questions:Posts", "--embedder=filmed_questions:Colours")
RED, GREEN, BLUE = range(3)
TOGETHER = ((RED, GREEN, BLUE), (GREEN, RED))
APART = ((RED,), (GREEN,))
SECONDS = 4
GRAPH = {
    "identity": [{"label": "P1", "looks": "a <b>red</b> shirt"}, {"label": "P2", "looks": "green"}],
    "anchor_observations": [{"view": "View 1", "observation": "stands on the left"}],
    "temporal_observations": [{"view": "View 2", "start": 1, "end": 2.5, "observation": "waves"}],
    "cross_view_relations": ["The cameras face each other."],
    "question_relevant_facts": ["P1 is the one who waves."],
}
_SHEET = np.full((9, 16, 3), 99, np.uint8)
"""A real one takes longer to draw than most of these tests to run."""


class Posts:
    looked: ClassVar[list[int]] = []

    def detect(self, picture):
        self.looked.append(1)
        for channel in range(3):
            rows, columns = np.nonzero((picture[..., channel] > 200) & (picture.min(axis=2) < 50))
            if len(rows):
                yield columns.min(), rows.min(), columns.max(), rows.max(), 0.99


class Colours:
    def embed(self, crops):
        return [np.eye(3)[crop.mean(axis=(0, 1)).argmax()] for crop in crops]


class Broken:
    def detect(self, picture):
        raise OSError("out of memory")


def film(file, people, fps=5, seconds=SECONDS):
    """The wall's grey is 60 and 20 more for each second."""

    def frame(time):
        picture = np.full((96, 160, 3), round(60 + 20 * time), np.uint8)
        for place, colour in enumerate(people):
            picture[16:80, 16 + 48 * place : 44 + 48 * place] = 255 * np.eye(3)[colour]
        return picture

    write_clip(file, (frame(n / fps) for n in range(round(seconds * fps))), fps=fps)
    return file


def time_shown(picture):
    return (float(picture[:8].mean()) - 60) / 20


def filmed(root, name, views=TOGETHER, *, spare=False, **fields):
    """Saved under `root`/filmed. Each view has its own rate, and the window is 1 to 3 s."""
    media = []
    for place, people in enumerate([*views, *[(RED,)] * spare]):
        clip = root / "originals" / f"{place}-{''.join(map(str, people))}.mp4"
        if not clip.exists():
            film(clip, people, fps=5 + 3 * place)
        role = "clip" if place < len(views) else "spare"
        names = {"file": f"view-{place + 1}.mp4", "label": f"View {place + 1}"}
        media.append(Medium(role=role, origin=origin_of(clip), **names))
    question = Question(
        type="counting",
        text=f"Who waves at 2 s in {name}?",
        options=("green", "red"),
        key=ChoiceKey(letters=("B",)),
        chance=0.5,
        media=media,
        **{"window": Window(start=1, end=3), **fields},
    )
    with patch("framegate.tasks.items.draw_item", lambda item: _SHEET):
        return save(f"{TASK}-{name}", question, root / "filmed")


def step_of(prompt):
    signs = {'"Target:"': "target", "five blocks": "graph", "from the graph": "answer"}
    return next((step for sign, step in signs.items() if sign in prompt), "guided")


def follower(**scripts):
    """A VLM that does as it is told, but for what `scripts` gives by question and step."""

    def reply(prompt):
        matched = re.search(r"(P\d+): View 1, View 2", prompt)
        alone = re.search(r"(?m)(P\d+): View 1$", prompt)
        centre = re.search(r"centred on (P\d+)", prompt)
        usual = {
            "target": "Target: {matched}",
            "graph": json.dumps(GRAPH).replace("P1", centre[1] if centre else "P1"),
            "answer": "Answer: B",
            "guided": "Answer: A",
        }
        said = (usual | scripts.get(re.search(r" in (\w+)\?", prompt)[1], {}))[step_of(prompt)]
        for name, found in (("{matched}", matched), ("{alone}", alone)):
            said = said.replace(name, found[1] if found else "")
        return said

    return reply
