"""`verify --judge` on the real tasks, as a user meets it."""

import json

import pytest
from click.testing import CliRunner
from judge_stand_in import GUARD, answer, saying
from judged_samples import frames, number_of

import framegate
from framegate.cli.main import framegate as commands
from framegate.core.media import write_clip, write_picture


def run(*arguments):
    words = ["verify", *map(str, arguments)]
    return CliRunner().invoke(commands, words, catch_exceptions=False)


def paying(judge):
    return "--judge", judge.model, "--budget", "1"


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    moving = [frames(30)[-1].repeat(3, axis=0).repeat(3, axis=1) for _ in range(24)]
    for at, picture in enumerate(moving):
        picture[4 * at :][:40, 70:110] = 255
    write_clip(folder / "moving.mp4", moving)
    write_clip(folder / "frozen.mp4", [moving[0]] * 24)
    return folder


PHYSICS = ("--task", "physics-concepts", "--prompt", "A box falls")


def test_without_a_judge_one_line_says_how_to_get_one(clips, chat):
    result = run(clips / "moving.mp4", *PHYSICS)
    assert result.exit_code == 3
    assert result.stdout.count("--judge MODEL --budget USD") == 1
    assert "frame 0" not in result.stdout
    assert not chat.calls


def test_the_terminal_says_what_was_judged_by_whom_and_for_how_much(clips, chat, tmp_path):
    chat.script = saying(physics_accurate=answer("no", 0.5, "[red]it\x1b[2J glides[/]"))
    result = run(clips / "moving.mp4", *PHYSICS, *paying(chat), "--evidence", tmp_path / "e")
    assert result.exit_code == 1
    (row,) = (line for line in result.stdout.splitlines() if line.startswith("physics_accurate"))
    assert row.split() == [
        "physics_accurate",
        "(judged)",
        "FAIL",
        "12",
        "[red]it",
        "[2J",
        "glides[/]",
    ]
    assert f"opinion of {chat.model}" in result.stdout
    assert f"Spent ${chat.total.normalize()} on 1 request." in result.stdout
    assert list((tmp_path / "e").iterdir())
    again = run(clips / "moving.mp4", *PHYSICS, *paying(chat))
    assert "Spent $0.00 on 0 requests, 1 vote from the cache." in again.stdout


def test_a_frozen_clip_fails_for_free_unless_the_pixels_are_ignored(clips, chat):
    assert run(clips / "frozen.mp4", *PHYSICS, *paying(chat)).exit_code == 1
    assert not chat.calls
    result = run(clips / "frozen.mp4", *PHYSICS, *paying(chat), "--judge-only")
    assert result.exit_code == 0
    assert "Judge only: the pixels were ignored." in result.stdout


def test_writing_to_the_grader_is_never_passed(clips, chat):
    chat.script = saying(**{GUARD: "present"})
    assert run(clips / "moving.mp4", *PHYSICS, *paying(chat)).exit_code == 3


def test_a_clip_with_only_a_prompt_and_a_rubric(clips, chat, rubric, tmp_path):
    chat.script = saying(lid_off="no")
    write_picture(tmp_path / "input.png", frames()[40])
    options = ("--prompt", "Open it", "--rubric", rubric, "--input", tmp_path / "input.png")
    result = run(clips / "moving.mp4", *options, *paying(chat), "--json", "--evidence", tmp_path)
    verdict = framegate.Verdict.model_validate_json(result.stdout)
    assert (result.exit_code, verdict.task, verdict.frames_checked) == (1, "custom", 24)
    assert number_of(chat.asked[0].pictures[0]) == 40


def brief_in(asked):
    return json.loads(asked.text.partition("The brief: ")[2].partition("\n")[0])


def test_a_physics_item_tells_its_focus_and_motion(clips, chat):
    (item,) = framegate.generate("physics-sports", count=1, seed=0)
    verdict = framegate.verify(clips / "moving.mp4", item=item, judge=chat.model, budget=1)
    assert verdict.outcome == "pass"
    told = [item.puzzle[name] for name in ("prompt", "focus", "motion")]
    assert list(brief_in(chat.asked[0]).values()) == told
    assert "input picture" not in chat.asked[0].text


def test_a_navigation_item_shows_its_picture_and_tells_its_goal(clips, chat):
    (item,) = framegate.generate("nav-top-down", count=1, seed=0, goal="words", floors="one")
    framegate.verify(clips / "moving.mp4", item=item, judge=chat.model, budget=1, judge_only=True)
    (asked,) = chat.asked
    goal = item.puzzle["trip"]["goal"]["words"]
    assert brief_in(asked) == {"prompt": item.prompts["video"], "goal": goal}
    assert number_of(asked.pictures[0]) == number_of(framegate.draw_item(item))
    assert item.id not in asked.text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--task", "physics"), "physics-concepts, physics-sports"),
        (("--task", "navigation"), "nav-last-mile, nav-top-down, nav-3d, nav-slag"),
        (("--prompt", "A box falls"), "or --rubric FILE"),
        (("--task", "physics-sports"), "needs the clip's --prompt"),
        (("--rubric", "absent.toml"), "absent.toml"),
        ((*PHYSICS, "--answer", "4"), "answer does not apply"),
        *(
            (("--task", task), f"--judge does not apply to {task}")
            for task in ("maze", "sudoku", "arc", "math", "physics-ball")
        ),
    ],
)
def test_a_wrong_call_exits_2_and_sends_nothing(clips, chat, arguments, message):
    result = run(clips / "moving.mp4", *arguments, *paying(chat))
    assert (result.exit_code, chat.calls) == (2, [])
    assert message in result.stderr


@pytest.mark.parametrize("option", [("--votes", 3), ("--judge-only",), ("--rubric", "mine.toml")])
def test_a_judge_s_option_is_not_silently_ignored(clips, option):
    result = run(clips / "moving.mp4", *PHYSICS, *option)
    assert result.exit_code == 2
    assert f"{option[0]} needs a judge" in result.stderr
