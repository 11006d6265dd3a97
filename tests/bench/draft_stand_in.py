"""A script for the loopback judges that drafts questions, takes blind tests and grades."""

import json
import re
from itertools import count

import numpy as np
from click.testing import CliRunner
from judge_stand_in import saying

from framegate.cli.main import framegate
from framegate.core.media import write_clip

CHOICES = ("constrained_localization", "counterfactual")
THINGS = ["lamp", "vase", "stool", "rug", "kettle", "mirror", "fern", "crate", "easel"]
KEY, GUESSABLE = "the red box", "Surely"
WRONG = ["the blue cup", "the green jar", "the white pot"]


def written(kind, level, number, /, **changes):
    thing, other = THINGS[number % 9], THINGS[number // 9 % 9]
    return {
        "kind": kind,
        "level": level,
        "question": f"Past {thing} {number}, what is behind the {other} on shelf {number}?",
        "chain": [f"The {thing} is seen at 1 s.", "The red box is behind it."],
        "answer": KEY,
        "wrong_answers": WRONG if kind in CHOICES else [],
    } | changes


def options_in(asked):
    return {text: letter for letter, text in re.findall(r"^([A-H])\. (.+)$", asked.text, re.M)}


def is_drafting(asked):
    return bool(asked.schema) and "questions" in asked.schema["properties"]


def guess(asked):
    """Right only if the question's words give it away."""
    answer = KEY if GUESSABLE in asked.text else WRONG[0]
    return f"Let me think.\n\n**Answer:** {options_in(asked).get(answer, answer)}"


class Author:
    """`alter` changes a request's list of drafts, or returns the whole reply."""

    def __init__(self, alter=lambda drafts: None, blind=guess, grade=lambda asked: "no"):
        self.alter, self.blind, self.grade, self._numbers = alter, blind, grade, count()

    def __call__(self, asked):
        if asked.schema is None:
            return self.blind(asked)
        if not is_drafting(asked):
            return saying(self.grade(asked))(asked)
        wanted = re.findall(r"Write (\d+) of kind (\w+) at level (\w+)", asked.text)
        drafts = [
            written(kind, level, next(self._numbers))
            for many, kind, level in wanted
            for _ in range(int(many))
        ]
        return self.alter(drafts) or {"questions": drafts}


def film(path, shade=0):
    frames = np.full((12, 48, 64, 3), 40 + 20 * shade, np.uint8)
    for number, frame in enumerate(frames):
        frame[16:32, 4 * number : 4 * number + 12] = (220, 30, 30)
    write_clip(path, frames, fps=6)
    return path


def run(*arguments):
    return CliRunner().invoke(framegate, list(map(str, arguments)))


def draft(server, folder, *options, budget=5, out="drafts", status=0):
    """Of the clips in `folder/videos`."""
    named = "--model", server.model, "--budget", budget, "--out", folder / out
    result = run("draft", folder / "videos", *named, *options)
    assert result.exit_code == status, result.output
    return result


def record(folder):
    result = run("review", folder / "drafts", "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def states(folder):
    return [one["state"] for one in record(folder)["drafts"]]
