"""Short ways to put a text or a board to the math rules."""

from framegate.core.math import MathPuzzle
from framegate.core.writing import Writing, WrittenLine
from framegate.verifiers.math.rules import judge
from framegate.verifiers.math.text import writing_of

LEFT_OUT = "left out"


def judge_text(text, key="18", problem=None):
    return judge(writing_of(text), MathPuzzle(answer=key, problem=problem), method="text", frames=0)


def judge_board(*lines, key="18", problem=None, frames=100, **writing):
    puzzle = MathPuzzle(answer=key, problem=problem)
    return judge(Writing(lines, **writing), puzzle, method="ocr", frames=frames)


def line(text, row=0, *, sure=0.99, frame=None, x=100, **more):
    """Rows are 50 pixels and 10 frames apart."""
    box = (x, 100 + 50 * row, x + 200, 140 + 50 * row)
    frame = 10 + 10 * row if frame is None else frame
    return WrittenLine(text, (sure,) * len(text), frame, box=box, **more)


def board(*texts):
    return [line(text, row) for row, text in enumerate(texts)]


def answer(judged):
    return judged.gates[0].passed


def steps(judged):
    return judged.gates[1].passed if len(judged.gates) > 1 else LEFT_OUT
