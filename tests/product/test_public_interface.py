"""What `import framegate` offers, and how it refuses a wrong call."""

import subprocess
import sys

import numpy as np
import pytest

import framegate
from framegate.core.media import read_picture
from framegate.generators import maze


@pytest.fixture(scope="module")
def item():
    return next(framegate.generate("maze", count=1, seed=0, size=4))


def test_public_names_are_these_and_all_resolve():
    assert set(framegate.__all__) == {
        *("verify", "generate", "load_item", "save_item", "draw_item", "Item", "Gate", "Verdict"),
        *("FramegateError", "UsageError", "UnreadableError", "MissingEngineError"),
        *("Model", "ModelSpec", "Profile", "Request", "Delivery", "ProviderError"),
        "TaskSpec",
        *("reward", "Rewards", "flow_grpo_reward", "trl_reward", "compute_score"),
        "exact_match_reward",
    }
    assert all(getattr(framegate, name).__name__ == name for name in framegate.__all__)
    assert not hasattr(framegate, "verfy")


@pytest.mark.parametrize(
    "code",
    [
        "import framegate; framegate.Item, framegate.Verdict",
        "from framegate.cli.main import framegate as cli; cli(['--help'], standalone_mode=False)",
        "from framegate.cli.main import framegate as c; c(['score', '-h'], standalone_mode=False)",
        # The parent of a scoring run waits for its own imports before any worker starts.
        "import framegate.workflows.score",
    ],
)
def test_start_up_loads_no_heavy_library(code):
    check = "import sys; sys.exit(str({'cv2', 'numpy', 'av', 'PIL'} & set(sys.modules) or '') or 0)"
    done = subprocess.run([sys.executable, "-c", f"{code}\n{check}"], capture_output=True)
    assert done.returncode == 0, done.stderr


def test_a_larger_count_extends_a_smaller_one():
    three = list(framegate.generate("maze", count=3, seed=5))
    assert list(framegate.generate("maze", count=2, seed=np.int64(5))) == three[:2]
    assert not {i.id for i in three} & {i.id for i in framegate.generate("maze", count=3, seed=6)}


@pytest.mark.parametrize(
    ("task", "arguments", "message"),
    [
        ("mazes", {}, "unknown task 'mazes'; the tasks are: maze"),
        ("maze", {"count": -1}, "count cannot be negative"),
        ("maze", {"seed": "1"}, "seed must be a whole number"),
        ("maze", {"colour": "red"}, "no option 'colour'; its options are: level, size"),
        ("maze", {"level": "extreme"}, "level: Input should be 'easy'"),
        ("maze", {"level": "easy", "size": 12}, "size 12 is hard, not easy"),
    ],
)
def test_generate_refuses_at_the_call(task, arguments, message):
    with pytest.raises(framegate.UsageError, match=message):
        framegate.generate(task, **arguments)


def test_a_saved_item_loads_back_with_its_picture(item, tmp_path):
    folder = framegate.save_item(item, str(tmp_path), prompt="text")
    assert folder == tmp_path / "maze" / item.id
    assert {file.name for file in folder.iterdir()} == {"item.json", "prompt.txt", "input.png"}
    assert framegate.load_item(folder) == item
    assert (folder / "prompt.txt").read_text("utf-8").strip() == item.prompts["text"].strip()
    assert np.array_equal(read_picture(folder / "input.png").rgb(), framegate.draw_item(item))


def test_saving_never_swaps_the_puzzle_behind_an_id(item, tmp_path):
    folder = framegate.save_item(item, tmp_path)
    impostor = next(framegate.generate("maze", seed=1)).model_copy(update={"id": item.id})
    with pytest.raises(framegate.UsageError, match="a different puzzle"):
        framegate.save_item(impostor, tmp_path)
    assert framegate.load_item(folder) == item


def test_every_way_to_give_the_puzzle_is_recorded(item, tmp_path):
    folder = framegate.save_item(item, tmp_path)
    frames = list(maze.solution_frames(item))[::4]
    verdicts = [
        framegate.verify(frames, item=item),
        framegate.verify(np.stack(frames), item=str(folder), task="maze"),
        framegate.verify(frames, task="maze", input=folder / "input.png"),
        framegate.verify(frames, task="maze"),
    ]
    assert [verdict.puzzle_source for verdict in verdicts] == ["item", "item", "input", "frame0"]
    assert {(verdict.outcome, verdict.frames_checked) for verdict in verdicts} == {("pass", 48)}


def test_text_is_an_answer_only_in_a_text_file(item, tmp_path):
    for name in ("answer.md", "answer.mp4"):
        (tmp_path / name).write_text(maze.solution_text(item))
    assert framegate.verify(tmp_path / "answer.md", item=item).outcome == "pass"
    with pytest.raises(framegate.UnreadableError, match=r"answer\.mp4"):
        framegate.verify(tmp_path / "answer.mp4", item=item)
    with pytest.raises(framegate.UsageError, match="only be judged with its item"):
        framegate.verify(tmp_path / "answer.md", task="maze")


@pytest.mark.parametrize(
    ("with_item", "arguments", "message"),
    [
        (False, {}, "give an item, or a task"),
        (False, {"input": "puzzle.png"}, "give an item, or a task"),
        (False, {"task": "chess"}, "unknown task"),
        (False, {"item": 7}, "an Item or its folder"),
        (False, {"task": "maze", "answer": "RRD"}, "answer does not apply to maze"),
        (False, {"task": "maze", "agent": (3, 4)}, "agent is a colour name"),
        (True, {"task": "sudoku"}, "is a maze"),
        (True, {"input": "puzzle.png"}, "either item or input"),
        (True, {"answer": "RRD"}, "either item or answer"),
        (True, {"goal": "red"}, "either item or goal"),
    ],
)
def test_verify_refuses_before_it_reads_anything(item, with_item, arguments, message):
    with pytest.raises(framegate.UsageError, match=message):
        framegate.verify("absent.mp4", **({"item": item} if with_item else {}), **arguments)
