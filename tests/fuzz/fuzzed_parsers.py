"""Each parser's trial: make one damaged input, say what it is, and use it as a command would.

A trial may raise a FramegateError. Anything else that it raises is a finding.
"""

import json
import tomllib
from functools import cache, partial
from pathlib import Path

import numpy as np
from click.testing import CliRunner
from mutations import as_bytes, as_toml, damaged_bytes, damaged_file, damaged_text

import framegate
from framegate.bench.item_set import load_items
from framegate.cli.main import framegate as cli
from framegate.core.arc_files import task_file_text
from framegate.core.money import parse_dollars
from framegate.models import prices
from framegate.rubrics import replies, rubric
from framegate.tasks.items import puzzle_of
from framegate.tasks.table import TASKS

ITEMS = Path(__file__).parents[1] / "released/items"
QUESTION_TASKS = [name for name, task in TASKS.items() if task.is_question]
NOTHING = "I cannot say."
_GATES = ("goal_reached", "looks_real")
_KEYS = {
    "choice": ({"kind": "choice", "letters": ["B"]}, "It is not A, so (B).\nAnswer: B"),
    "number": ({"kind": "number", "value": 2.5, "unit": "m"}, "2 or 3 m.\nAnswer: 250 cm"),
    "count": ({"kind": "number", "value": 3}, "I see 2 and one more.\nAnswer: 3"),
    "name": ({"kind": "name", "name": "red sofa", "rivals": ["blue sofa"]}, "Answer: red sofa"),
    "text": ({"kind": "text", "text": "2 chairs by the door"}, "Answer: 2 chairs by the door"),
    "route": (
        {"kind": "route", "example": "hall, den", "start": "hall", "goal": "den"}
        | {
            "rooms": [{"name": n, "kind": n} for n in ("hall", "den")],
            "doorways": [["hall", "den"]],
        },
        "Answer: 1. hall -> 2. den",
    ),
}
_MATH_KEYS = ("42", "\\frac{3}{4}", "2\\sqrt{3}", "x^2 + 1", "(1, 2)", "[0, 5)", "25\\%", "1,200.5")


def command(*arguments):
    done = CliRunner().invoke(cli, list(map(str, arguments)))
    assert not isinstance(done.exception, Exception), repr(done.exception)
    assert done.exit_code in (0, 1, 2, 3), done.stderr
    assert done.exit_code != 2 or "Error: " in done.stderr, done.output
    return done.exit_code


def verified(output, **arguments):
    verdict = framegate.verify(output, **arguments)
    assert json.loads(verdict.model_dump_json())["outcome"] == verdict.outcome
    return verdict


def written(file, content):
    file.write_bytes(content if isinstance(content, bytes) else as_bytes(content))
    return file


@cache
def released(task):
    record = json.loads((ITEMS / task / "item.json").read_bytes())
    for medium in record["puzzle"].get("media", ()):  # Small views are drawn many times faster.
        medium["cameras"] = [camera | {"size": [32, 24]} for camera in medium["cameras"][:2]]
        medium |= {"frames": 2} if "frames" in medium else {}
    return record


@cache
def solved(task):
    """The least output that takes a verifier all the way through."""
    item, generator = framegate.Item(**released(task)), TASKS[task].generator()
    if "image" in item.prompts:
        return generator.solution_picture(item)
    if TASKS[task].text_only_input:
        return np.random.default_rng(0).integers(0, 256, (3, 48, 64, 3), np.uint8)
    return list(generator.solution_frames(item))[:16:4]


def item_file(task, dice, folder, note):
    content, change = damaged_file(released(task), json.dumps, dice)
    note(change)
    written(folder / "item.json", content)
    stored, nothing = ITEMS / task / "answer.txt", written(folder / "nothing.txt", NOTHING)
    if dice.random() < 0.3:
        assert command("verify", nothing, "--item", folder, "--json") != 0, "nothing passed"
        out = "--out", folder / "run"
        command("bench", folder, "--model", "scripted/honest", "--budget", 0, *out, "--dry-run")
    load_items(folder)
    item = framegate.load_item(folder)
    item.model_dump_json()
    set(TASKS[item.task].identity(puzzle_of(item)))
    if stored.exists():
        assert verified(nothing, item=item).outcome != "pass", "nothing passed"
        verified(stored, item=item)
    if item.puzzle != released(task)["puzzle"]:
        picture = framegate.draw_item(item)
        if task != "math" and task not in QUESTION_TASKS:  # These would need OCR weights.
            if dice.random() < 0.7:
                verified(solved(task), item=item)
            else:
                assert verified(picture, item=item).outcome != "pass", "no attempt passed"


def text_answer(item, answer, dice, folder, note):
    is_garbage = dice.random() < 0.1
    if is_garbage:
        content = dice.randbytes(60)
    else:
        content = as_bytes(damaged_text(answer, dice))
        content = damaged_bytes(content, dice) if dice.random() < 0.2 else content
    note(ascii(content[-200:]))
    verdict = verified(written(folder / "answer.txt", content), item=item)
    assert not (is_garbage and verdict.outcome == "pass"), "garbage passed"


def puzzle_answer(task, dice, folder, note):
    answer = (ITEMS / task / "answer.txt").read_text("utf-8").strip()
    if task == "maze" and dice.random() < 0.5:
        answer = dice.choice(("Answer: 2 down, R x2", "(1,1) -> (1,2) -> (2,2)", "Answer: D2 R2"))
    if task == "arc" and dice.random() < 0.5:
        answer = json.dumps(released(task)["puzzle"]["test"]["output"])
    text_answer(framegate.Item(**released(task)), answer, dice, folder, note)


def question_answer(dice, folder, note):
    key, answer = _KEYS[dice.choice(list(_KEYS))]
    options = ["left", "2 m ahead", "behind"] * (key["kind"] == "choice")
    puzzle = {"type": "any", "text": "Which?", "options": options, "key": key}
    item = framegate.Item(**released("spatial-predict") | {"puzzle": puzzle})
    text_answer(item, answer, dice, folder, note)


def math_key(dice, folder, note):
    key = dice.choice(_MATH_KEYS)
    note(ascii(typed := damaged_text(key, dice))[:200])
    verified(written(folder / "answer.txt", f"Answer: ${key}$"), task="math", answer=typed)
    nothing = written(folder / "nothing.txt", NOTHING)
    assert command("verify", nothing, "--task=math", f"--answer={typed}") != 0, "nothing passed"


def arc_task_file(dice, folder, note):
    task = puzzle_of(framegate.Item(**released("arc")))
    content, change = damaged_file(json.loads(task_file_text(task)), json.dumps, dice)
    note(change)
    key, nothing = written(folder / "task.json", content), written(folder / "no.txt", NOTHING)
    assert command("verify", nothing, "--task", "arc", "--answer", key) != 0, "nothing passed"
    verified(ITEMS / "arc/answer.txt", task="arc", answer=key)


def hint(dice, folder, note):
    name = dice.choice(TASKS["maze"].hints)
    typed = dice.choice(("red", "#00c800", "40,30", "rgb(255, 0, 0)", "hsl(0, 100%, 50%)"))
    note(f"{name} {(typed := damaged_text(typed, dice))!a:.200}")
    picture = np.ascontiguousarray(framegate.draw_item(ITEMS / "maze")[::6, ::6])
    assert verified(picture, task="maze", **{name: typed}).outcome != "pass", "no attempt passed"


@cache
def _table(file):
    return tomllib.loads(file.read_text("utf-8"))


def rubric_file(dice, folder, note):
    ours = Path(rubric.__file__).with_name(dice.choice(("physics.toml", "navigation.toml")))
    content, change = damaged_file(_table(ours), as_toml, dice)
    note(change)
    file = written(folder / "rubric.toml", content)
    if dice.random() < 0.1:
        framegate.verify(solved("physics-sports"), rubric=file).model_dump_json()
    read = rubric.read_rubric(file)
    assert read.digest and 0 < read.fps <= rubric.MOST_FPS
    for task in ("custom", *read.tasks):
        assert all(question.text.encode() for question in read.questions(task, still=True))


def price_file(dice, folder, note):
    ours = _table(Path(prices.__file__).with_suffix(".toml"))
    name = dice.choice([name for name in ours if "/" in name])
    row = ours[name] | {"changes": [{"on": ours["dated"], "per_request": 0.5}]} | {"per_request": 1}
    table = {"dated": ours["dated"], name: dice.choice((ours[name], row))}
    content, change = damaged_file(table, as_toml, dice)
    note(change)
    file = written(folder / "prices.toml", content)
    if dice.random() < 0.03:  # It takes a second.
        command("models", "--prices", file, *dice.choice(((), ("--json",))))
    for rates in prices.load_prices(file).rows.values():
        for amount in (rates.per_request, *rates.per_second.values(), *rates.per_million.values()):
            assert amount is None or 0 <= amount < 10**12, f"a price of {amount}"


def amount(dice, folder, note):
    typed = damaged_text(dice.choice(("5", "0.40", "$1,500.25", "2e-3 USD")), dice)
    note(ascii(typed)[:200])
    if dice.random() < 0.2:
        given = {"--price": "1", "--budget": "1"} | {dice.choice(("--price", "--budget")): typed}
        rest = "--model", "scripted/honest", "--modality=text", "--out", folder / "run", "--dry-run"
        command("bench", ITEMS / "maze", *(f"{flag}={text}" for flag, text in given.items()), *rest)
    assert 0 <= parse_dollars(typed) < 10**12


def judge_reply(dice, folder, note):
    no = {"reason": "It stops short.", "time": 1.5, "verdict": "no"}
    sound = {rubric.GUARD: "none"} | {gate: dict(no) for gate in _GATES}
    content, change = damaged_file(sound, json.dumps, dice)
    note(change)
    vote = replies.read_reply(content.decode(errors="replace"), _GATES, 2.0)
    assert tuple(vote.answers) == _GATES
    for answer in vote.answers.values():
        assert answer.passed is not True, "a no became a yes"
        assert answer.reason.isprintable() and 0 <= (answer.time or 0) <= 2


_SLOW_TO_DRAW = ("nav", "spatial")
TRIALS = {
    # Each with the number of cases that a short run tries.
    **{
        f"item-{task}": (partial(item_file, task), 4 if task.startswith(_SLOW_TO_DRAW) else 10)
        for task in TASKS
    },
    **{
        f"answer-{task}": (partial(puzzle_answer, task), 100)
        for task in ("maze", "sudoku", "arc", "math")
    },
    "answer-question": (question_answer, 200),
    "math-key": (math_key, 30),
    "arc-task-file": (arc_task_file, 50),
    "hint": (hint, 30),
    "rubric": (rubric_file, 100),
    "prices": (price_file, 50),
    "amount": (amount, 100),
    "judge-reply": (judge_reply, 300),
}
