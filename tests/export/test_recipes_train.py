"""Exports load in `datasets`, and each recipe trains a real VLM on them."""

import json
import math
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from exported_sets import contents, export, house, put

import framegate

pytestmark = pytest.mark.slow

RECIPES = Path(__file__).resolve().parents[2] / "recipes"
MODEL = "HuggingFaceTB/SmolVLM-256M-Instruct"
SIDE, TOKENS = 128, 4
"""Of each picture, so that a step takes seconds on a CPU."""
DAPO_STEPS = 4


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs Python as a user would, but for telemetry, and returns what it printed."""
    quiet = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_UPDATE_DOWNLOAD_COUNTS": "0"}
    own = {"CUDA_VISIBLE_DEVICES": "", "HF_DATASETS_CACHE": str(tmp_path_factory.mktemp("cache"))}

    def run(*arguments, offline=True, cwd=None):
        env = {**os.environ, **quiet, **own, "HF_HUB_OFFLINE": str(int(offline))}
        call = [sys.executable, *map(str, arguments)]
        done = subprocess.run(call, env=env, cwd=cwd, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]
        return done.stdout

    return run


@pytest.fixture(scope="module")
def model(python, tmp_path_factory):
    """The hub's own weights, with a processor that makes small pictures."""
    patterns = ["*.json", "*.txt", "model.safetensors"]
    download = f"snapshot_download({MODEL!r}, allow_patterns={patterns})"
    fetch = f"from huggingface_hub import snapshot_download; print({download})"
    folder = tmp_path_factory.mktemp("model")
    small = {"size": {"longest_edge": SIDE}, "max_image_size": {"longest_edge": SIDE}}
    changes = {
        "preprocessor_config.json": small | {"do_image_splitting": False},
        "processor_config.json": {"image_seq_len": TOKENS},
    }
    for file in Path(python("-c", fetch, offline=False).splitlines()[-1]).iterdir():
        if change := changes.get(file.name):
            (folder / file.name).write_text(json.dumps(json.loads(file.read_text()) | change))
        else:
            (folder / file.name).symlink_to(file)
    return folder


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("items")
    for task, options in (
        ("spatial-predict", {"type": "occlusion"}),
        ("spatial-predict", {"type": "object_remove"}),
        ("spatial-multiview", {"type": "implicit_attribute"}),
    ):
        for item in framegate.generate(task, count=1, seed=1, **options):
            framegate.save_item(item, folder)
    return folder


def adapter(folder):
    """LoRA's second factors, which start at zero, so that any other value was learnt."""
    from safetensors.numpy import load_file

    weights = load_file(folder / "adapter_model.safetensors")
    learnt = {name: values for name, values in weights.items() if "lora_B" in name}
    assert learnt and all(values.any() for values in learnt.values())
    assert all(np.isfinite(values).all() for values in weights.values())
    assert not any("vision" in name for name in weights)
    return learnt


def steps(folder):
    history = json.loads((folder / "trainer_state.json").read_text())["log_history"]
    taken = [step for step in history if "grad_norm" in step]
    assert all(math.isfinite(step[name]) for step in taken for name in ("loss", "grad_norm")), taken
    return taken


def test_an_export_loads_from_anywhere_and_after_a_move(python, items, tmp_path):
    for number in range(4):
        put(items, f"q{number}", house=house(number // 2), level=("L1", "L2")[number % 2])
    put(tmp_path / "single", "only", house=house(0))
    for format in ("chat", "curriculum", "rl"):
        export(items, tmp_path / "here" / format, "--validation", 0.5, format=format)
    code = (
        "import datasets, json, sys; print(json.dumps([{name: [row['images'][0].size for row in "
        "rows] for name, rows in datasets.load_dataset(path).items()} for path in sys.argv[1:]]))"
    )
    two, three = [[64, 48]] * 2, [[64, 48]] * 3
    expected = [{"train": train, "validation": two} for train in (two, three, two)]
    loaded = python("-c", code, "chat", "curriculum", "rl", cwd=tmp_path / "here")
    assert json.loads(loaded) == expected
    # The cache now knows these names, and must serve neither their old paths nor their old rows.
    shutil.move(tmp_path / "here", tmp_path / "there")
    export(tmp_path / "single", tmp_path / "here/chat")
    paths = [*sorted((tmp_path / "there").iterdir()), tmp_path / "here/chat"]
    assert json.loads(python("-c", code, *paths)) == [*expected, {"train": [[64, 48]]}]


def test_each_task_loads_in_each_format(python, generated, items, tmp_path):
    shutil.copytree(generated, items)
    framegate.save_item(next(framegate.generate("spatial-multihop", count=1, seed=1)), items)
    written = {
        tmp_path / format: export(items, tmp_path / format, "--frames", 2, format=format)["train"]
        for format in ("chat", "curriculum", "rl")
    }
    code = (
        "import datasets, json, sys; print(json.dumps([[row | {'images': [one.size for one in "
        "row['images']]} for row in datasets.load_dataset(at)['train']] for at in sys.argv[1:]]))"
    )
    loaded = json.loads(python("-c", code, *written))
    for rows, sources in zip(loaded, written.values(), strict=True):
        assert len({row["task"] for row in rows}) == 3
        for row, source in zip(rows, sources, strict=True):
            parts = (row.get("messages") or row["prompt"])[0]["content"]
            slots = sum(part["type"] == "image" for part in parts)
            assert (row["id"], len(row["images"])) == (source["id"], slots) and slots
    chats, _, prompts = loaded
    replies, keys = [row["messages"][1:] for row in chats], [row["key"] for row in prompts]
    assert framegate.exact_match_reward(completions=replies, key=keys) == [1] * 4


def test_a_recipe_refuses_what_is_no_export_and_overwrites_nothing(python, items, out):
    put(items, "one", house=house(0))
    export(items, out)
    for data, trained, cause in (
        (items, out / "new", "is no export"),
        (out, out / "README.md", "is no empty folder"),
        (out, out / "new", "export with --format rl"),
    ):
        before = contents(out)
        with pytest.raises(AssertionError, match=cause):
            python(RECIPES / "dapo.py", "--data", data, "--out", trained)
        assert contents(out) == before


def test_lora_learns_from_chats(python, model, generated, out, tmp_path):
    export(generated, out, "--frames", 1, "--validation", 0.1)
    trained = tmp_path / "adapter"
    options = ("--model", model, "--out", trained, "--steps", 3, "--batch", 1)
    python(RECIPES / "lora.py", "--data", out, *options)
    assert [step["loss"] > 0 and step["grad_norm"] > 0 for step in steps(trained)] == [True] * 3
    assert "eval_loss" in (trained / "trainer_state.json").read_text()
    adapter(trained)


def test_lora_takes_one_adapter_through_the_stages(python, model, generated, out, tmp_path):
    rows = export(generated, out, "--frames", 1, format="curriculum")["train"]
    assert [row["stage"] for row in rows] == [1, 2, 2, 2]
    trained = tmp_path / "adapter"
    options = ("--model", model, "--out", trained, "--epochs", 1, "--batch", 1)
    python(RECIPES / "lora.py", "--data", out, *options)
    assert (len(steps(trained / "stage-1")), len(steps(trained))) == (1, 3)
    first, last = adapter(trained / "stage-1"), adapter(trained)
    assert all((first[name] != last[name]).any() for name in first)


def test_dapo_learns_from_rewards_that_differ(python, model, generated, out, tmp_path):
    rows = export(generated, out, format="rl")["train"]
    assert any(row["prompt"][0]["content"][0]["text"] == "Panel:" for row in rows)
    trained = tmp_path / "adapter"
    options = ("--model", model, "--out", trained, "--steps", DAPO_STEPS)
    python(RECIPES / "dapo.py", "--data", out, *options)
    history = steps(trained)
    assert len(history) == DAPO_STEPS >= len(rows)
    assert all(0 <= step["rewards/exact_match_reward/mean"] <= 1 for step in history)
    # A step is one group, so this is the spread of the model's own rewards within it.
    assert any(step["reward_std"] > 0 and step["grad_norm"] > 0.01 for step in history), history
    adapter(trained)
    config = json.loads((trained / "adapter_config.json").read_text())
    assert (config["r"], config["lora_alpha"], config["lora_dropout"]) == (16, 32, 0.05)
