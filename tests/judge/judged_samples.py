"""Small outputs and verdicts for the judge's tests."""

import io
from decimal import Decimal

import numpy as np
from PIL import Image

import framegate
from framegate import Gate, Verdict
from framegate.core.meter import Purse
from framegate.tasks.judging import JudgeChoice, open_judge

PROMPT = "A lid is lifted off a jar"
RUBRIC = """\
version = 3
about = "The clip should show a jar being opened."

[gates.jar_kept]
kind = "integrity"
question = "Does the jar keep its shape?"

[gates.lid_off]
question = "Is the lid off at the end?"
picture = "Is the lid off?"
"""
_SHADES_PER_FRAME = 4


def frames(count=48):
    """Each frame's shade tells its number."""
    return [np.full((48, 64, 3), _SHADES_PER_FRAME * at, np.uint8) for at in range(count)]


def number_of(picture):
    pixels = Image.open(io.BytesIO(picture)) if isinstance(picture, bytes) else picture
    return round(np.asarray(pixels).mean() / _SHADES_PER_FRAME)


def judged(judge, rubric, output=None, /, **options):
    options = {"prompt": PROMPT, "judge": judge.model, "budget": 1, **options}
    return framegate.verify(frames() if output is None else output, rubric=rubric, **options)


def passed(verdict):
    return {gate.name: gate.passed for gate in verdict.gates}


def spent(verdict):
    return Decimal(verdict.reading["judge"]["spent"])


def opened(judge, budget="1", **choice):
    purse = Purse(Decimal(budget))
    return open_judge(JudgeChoice(judge.model, **choice), purse), purse


def measured(task="nav-3d", *, blame=None, suspects=(), count=48, **results):
    """A verdict by pixels, with the gates that are named."""
    gates = [
        Gate(name=name, kind="process", passed=result, method="pixels", frame=blame, reason="dim")
        for name, result in results.items()
    ]
    return Verdict.from_gates(
        task,
        gates,
        frames_checked=count,
        metrics={"progress": 0.5},
        reading={"suspects": list(suspects)},
        versions={"verifier": "1"},
    )
