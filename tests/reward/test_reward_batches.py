"""Every form of a batch and of its items gives the same rewards, or an error that says why not."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from reward_samples import TASKS, generator_of, item_of, solution_text, solved_clip, solved_picture

import framegate
from framegate.workflows.reward import pixels
from framegate.workflows.reward.batch import split

CLIP = np.random.default_rng(0).integers(0, 256, (6, 10, 14, 3), np.uint8)
BATCH = np.stack([CLIP, CLIP[::-1]])


def written(batch, layout=None, value_range=None):
    clips = []
    for shot in split(batch, layout, one_item=False):
        clips.append(np.empty(pixels.shape_of(shot), np.uint8))
        pixels.write_shot(shot, clips[-1], value_range)
    return np.stack(clips)


def here(*arguments, **options):
    return framegate.reward(*arguments, workers=0, **options)


@pytest.mark.parametrize("order", [(0, 1, 2, 3, 4), (0, 1, 4, 2, 3), (0, 4, 1, 2, 3)])
@pytest.mark.parametrize("dtype", ["u1", "u2", "i8", "f2", "f4", "f8", ">f4"])
def test_every_layout_and_type_gives_the_same_pixels(order, dtype):
    scale = 1 / 255 if "f" in dtype else 257 if dtype == "u2" else 1
    view = (BATCH.astype(float) * scale).astype(dtype).transpose(order)
    for batch in (view, np.ascontiguousarray(view), np.asfortranarray(view), list(view)):
        np.testing.assert_array_equal(written(batch), BATCH)


@pytest.mark.parametrize(
    ("batch", "layout"),
    [
        ([[Image.fromarray(frame) for frame in clip] for clip in BATCH], None),
        ([[frame.transpose(2, 0, 1) for frame in clip] for clip in BATCH], None),
        ([list(clip) for clip in BATCH], "BTHWC"),
        (BATCH[..., ::-1].copy()[..., ::-1], None),
        (np.concatenate([BATCH, np.full_like(BATCH[..., :1], 255)], axis=4), None),
        (BATCH.transpose(1, 0, 4, 3, 2), "fncwh"),
    ],
)
def test_other_spellings_of_a_batch(batch, layout):
    np.testing.assert_array_equal(written(batch, layout), BATCH)


@pytest.mark.parametrize("dtype", ["uint8", "bfloat16", "float16", "float32", "float64"])
def test_tensors(dtype):
    torch = pytest.importorskip("torch")
    tensor = torch.from_numpy(BATCH).permute(0, 4, 1, 2, 3)
    if dtype != "uint8":
        tensor = (tensor / 255).to(getattr(torch, dtype)).requires_grad_()
    before = tensor.detach().clone()
    for batch in (tensor, tensor.contiguous(), list(tensor)):
        np.testing.assert_array_equal(written(batch), BATCH)
    # What an accelerator is asked to do runs on any device.
    on_device = pixels._from_device(tensor[0].detach().permute(1, 2, 3, 0), pixels._Scale(None))
    np.testing.assert_array_equal(list(on_device), CLIP)
    assert torch.equal(tensor, before)
    clips = torch.from_numpy(solved_clip().copy()).permute(0, 3, 1, 2)[None]
    clips = clips if dtype == "uint8" else (clips / 255).to(tensor.dtype).requires_grad_()
    assert torch.tensor(here(clips, item_of("maze"))).tolist() == [1]


def test_a_range_is_never_guessed():
    for floats, value_range in ((BATCH / 127.5 - 1, (-1, 1)), (BATCH.astype("f4"), (0, 255))):
        np.testing.assert_array_equal(written(floats, value_range=value_range), BATCH)
        with pytest.raises(framegate.UnreadableError, match=r"sample 0 \(maze-.*give value_range"):
            here(floats, item_of("maze"))


@pytest.mark.parametrize(("low", "high", "given"), [(-0.2, 1.2, None), (-1e30, 1e30, (0, 1))])
def test_overshoot_is_clipped(low, high, given):
    floats = np.tile(np.float32([low, 0.2, high]), (1, 2, 8, 8, 1))
    assert (written(floats, value_range=given) == (0, 51, 255)).all()
    assert floats.min() == np.float32(low)


@pytest.mark.parametrize("dtype", ["f2", "f4"])
@pytest.mark.parametrize("bad", [np.nan, np.inf, -np.inf])
def test_a_diverged_sample_earns_the_minimum_and_spares_the_others(bad, dtype):
    batch = (np.stack([solved_clip()] * 2) / np.float32(255)).astype(dtype)
    batch[1, 2, 0, 0], batch[1, -1, -1, -1, -1] = 900, bad
    with pytest.warns(RuntimeWarning, match="1 of 2 samples hold NaN"):
        rewards = here(batch, item_of("maze"), shaped=True)
    assert rewards == [1, 0]
    assert (rewards.passed, rewards.failed, rewards.undecided, rewards.non_finite) == (1, 0, 1, 1)
    assert "NaN" in rewards.verdicts[1].reason


@pytest.mark.sampled(3)
@pytest.mark.parametrize("task", TASKS)
def test_references_earn_the_full_reward_with_the_verdict_of_verify(task, ocr_models):
    item, clip, picture = item_of(task), solved_clip(task), solved_picture(task)
    rewards = here([clip, picture, solution_text(item)], item, shaped=True, length_penalty=1)
    assert rewards == [1, 1, 1]
    assert rewards.verdicts[:2] == [framegate.verify(each, item=item) for each in (clip, picture)]


def test_gated_is_the_default_and_rewards_are_a_plain_list():
    clip = solved_clip()
    rewards = here([clip[:12], clip], item_of("maze"))
    assert json.dumps(rewards) == "[0.0, 1.0]"
    assert pickle.loads(pickle.dumps(rewards)).verdicts == rewards.verdicts
    assert here([], []) == []


def test_a_clip_of_one_frame_is_not_judged_as_a_picture():
    picture, item = solved_picture(), item_of("maze")
    assert here(picture, item) == here([Image.fromarray(picture)], item) == [1]
    assert here(picture[None, None], item) == here([[picture]], item) == [0]


def test_pictures_are_told_from_the_frames_of_one_clip():
    pictures, item = np.stack([solved_picture()] * 2).transpose(0, 3, 1, 2), item_of("maze")
    assert here(pictures, [item] * 2) == here(pictures, item, layout="NCHW") == [1, 1]
    assert here(solved_clip(), item, layout="THWC") == [1]
    for unclear in (pictures, solved_clip(), list(solved_clip())):
        with pytest.raises(framegate.UsageError, match="pictures or the frames of one clip"):
            here(unclear, item)


@pytest.mark.parametrize(
    ("batch", "options", "message"),
    [
        (np.zeros((1, 3, 3, 8, 8)), {}, "ambiguous; give layout"),
        (np.zeros((1, 6, 7, 8, 9)), {}, "1, 3 or 4 channels"),
        (np.zeros((1, 0, 8, 8, 3)), {}, "no frames"),
        (np.zeros(5), {}, "no batch of clips or pictures"),
        (BATCH, {"layout": "BTCHW"}, "read as TCHW, its frames are 3x14 with 10 channels"),
        (BATCH[:, 0], {"layout": "BTHWC"}, "does not have the axes BTHWC"),
        ([Image.new("RGB", (8, 8))], {"layout": "BTHWC"}, "asks for a clip"),
        (BATCH, {"layout": "BTTHW"}, "names each axis once"),
        ([[CLIP[0], CLIP[0, :8]]], {}, "frame 1 is not of the size"),
        ([CLIP, None], {}, "sample 1: a sample is frames or a text, not NoneType"),
        ([Path("clip.mp4")], {}, "framegate.verify reads files"),
        ({"frames": CLIP}, {}, "not dict"),
        (BATCH.astype(complex), {}, "dtype"),
        (BATCH, {"length_penalty": 0.5}, "give shaped=True"),
        (BATCH, {"shaped": True, "length_penalty": float("nan")}, "from 0 to 1"),
        (BATCH, {"shaped": "false"}, "True or False"),
        (BATCH, {"value_range": (1, 1)}, "black and white"),
        (BATCH, {"ocr": "tesseract"}, "unknown OCR engine"),
        (BATCH, {"workers": -1}, "whole number"),
    ],
)
def test_refusals(batch, options, message):
    with pytest.raises((framegate.UsageError, framegate.UnreadableError), match=message):
        framegate.reward(batch, item_of("maze"), **{"workers": 0, **options})


def test_a_text_is_an_answer_in_any_spelling_and_never_a_path(tmp_path):
    item = item_of("arc")
    text, file = solution_text(item), tmp_path / "solution.txt"
    file.write_text(text)
    spellings = [text.replace("\n", end) for end in ("\r\n", "\r", "\u2028", "\u200b\n")]
    assert here(np.array([*spellings, str(file), "", "\ud83d"]), item) == [1, 1, 1, 1, 0, 0, 0]


def test_every_form_of_an_item(tmp_path):
    items = [item_of(task) for task in TASKS]
    texts = [solution_text(item) for item in items]
    folders = [framegate.save_item(item, tmp_path) for item in items]
    as_json = [item.model_dump_json() for item in items]
    dicts = [item.model_dump() for item in items]
    forms = [items, folders, map(str, folders), dicts, np.array(as_json), map(str.encode, as_json)]
    for form in forms:
        assert here(texts, form) == [1] * 4


def test_items_survive_a_parquet_file(tmp_path):
    arrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    items = [item_of(task) for task in ("maze", "sudoku", "arc")]
    columns = {
        "text": [item.model_dump_json() for item in items],
        "struct": [item.model_dump(mode="json", exclude={"settings"}) for item in items],
    }
    parquet.write_table(arrow.table(columns), tmp_path / "set.parquet")
    pictures = [generator_of(item).solution_picture(item) for item in items]
    for column in parquet.read_table(tmp_path / "set.parquet").to_pydict().values():
        assert here(pictures, column) == [1] * 3


@pytest.mark.parametrize(
    ("items", "message"),
    [
        ([item_of("maze")], "2 samples and 1 items"),
        ([item_of("maze"), "{"], "sample 1: the item is not valid JSON"),
        ("Solve the maze. " * 100, "neither an item's folder nor"),
        ("", "neither an item's folder nor"),
        ({"id": ["a", "b"]}, "merged the items"),
        (item_of("maze").model_copy(update={"puzzle": {}}), "not a valid maze puzzle"),
        ([None, None], "not NoneType"),
        (None, "not NoneType"),
    ],
    ids=range(8),
)
def test_wrong_items(items, message):
    with pytest.raises(framegate.UsageError, match=message):
        here(["R", "D"], items)
