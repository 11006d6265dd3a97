"""What each format's rows hold."""

import json
from collections import Counter

import numpy as np
import pytest
from exported_sets import CHAIN, call, export, house, manifest, person, put, refused, words
from filmed_questions import BLUE, GREEN, RED, film, time_shown
from PIL import Image
from standin_vlm import ChatVlm

import framegate
from framegate.core.question import Medium, NumberKey, TextKey, Window
from framegate.generators.questions.origins import origin_of
from framegate.workflows.export.formats import FORMATS
from framegate.workflows.export.order import FORMAT_NAMES

MULTIVIEW = "spatial-multiview"
CAST = [person((1, 3, 5), lag) for lag in (-0.1, 0.1)]


def filmed(items, id, *, seconds=(6, 6, 6), part=None, **fields):
    """Each view has one post of its own colour, and its own rate. The last is a spare."""
    media = []
    for place, (colour, length) in enumerate(zip((RED, GREEN, BLUE), seconds, strict=True)):
        clip = film(items.parent / f"{id}-{place}.mp4", [colour], 10 + 5 * place, length)
        names = {"file": f"view-{place + 1}.mp4", "label": f"View {place + 1}"}
        role = "spare" if colour == BLUE else "clip"
        media.append(Medium(role=role, origin=origin_of(clip), part=part, **names))
    return put(items, id, task=MULTIVIEW, level="dynamic", media=media, labels="authored", **fields)


def as_parts(out, row):
    pictures = iter((out / "train" / name).read_bytes() for name in row["file_names"])
    return [part.get("text") or next(pictures) for part in row["messages"][0]["content"]]


def test_the_command_offers_every_format():
    assert tuple(FORMATS) == FORMAT_NAMES


def test_a_chat_is_what_bench_sends_to_the_byte(desk, out):
    filmed(desk.items, "views", window=Window(start=1, end=3))
    prompt = desk.views / "prompt.txt"
    prompt.write_text(prompt.read_text().replace("Where is", "Whereabouts is"))
    with ChatVlm() as vlm:
        desk.bench(vlm, "--reasoning", "cot", "--frames", 3)
    rows = export(desk.items, out, "--frames", 3, "--allow", "standard")["train"]
    assert len(rows) == 3 and any("Whereabouts" in words(row["messages"][0]) for row in rows)
    assert {tuple(as_parts(out, row)) for row in rows} == set(map(tuple, vlm.seen))


def test_a_reply_is_the_chain_and_the_answer_and_passes(items, out):
    folder = put(items, "one", house=house(0))
    (row,) = export(items, out)["train"]
    reply = words(row["messages"][1])
    assert reply.splitlines() == [*CHAIN, "Answer: B"] and row["reasoning"] == "cot"
    (out / "reply.txt").write_text(reply)
    assert framegate.verify(out / "reply.txt", item=folder).outcome == "pass"


def test_a_question_without_a_chain_is_not_asked_to_think(items, out):
    put(items, "bare", house=house(0), chain=())
    done = call(items, "--format", "chat", "--out", out, "--no-benchmark")
    assert "No chain of reasoning in 1 row" in done.stdout
    asked, reply = json.loads((out / "train/metadata.jsonl").read_text())["messages"]
    assert "step" not in words(asked) and words(reply) == "Answer: B"


def test_what_makes_no_honest_row_is_left_out_by_name(items, out):
    put(items, "good", house=house(0))
    put(items, "blind", house=house(0), evidence="blind")
    put(items, "muddled", house=house(0), chain=("<think>It never ends.",))
    framegate.save_item(next(framegate.generate("maze", count=1, size=3)), items)
    assert [row["id"] for row in export(items, out)["train"]] == ["good"]
    reasons = {ids[0].partition("-")[0]: why for why, ids in manifest(out)["left_out"].items()}
    assert "withholds" in reasons["blind"] and "verifier" in reasons["muddled"]
    assert "takes no maze" in reasons["maze"]
    assert "nothing is left" in refused(items / "maze", out.with_name("none"))


@pytest.fixture
def levels(items):
    for number in range(6):
        put(items, f"basic-{number}", house=house(number), type="rare" if number == 0 else "usual")
    for number in range(8):
        put(items, f"later-{number}", house=house(number), level=("L2", "L3")[number % 2])
    return items


def test_a_curriculum_replays_a_share_of_every_basic_type(levels, out):
    rows = export(levels, out, format="curriculum")["train"]
    assert [row["stage"] for row in rows] == [1] * 6 + [2] * 10
    assert {row["level"] for row in rows[:6]} == {"L1"}
    assert Counter((row["level"], row["replayed"]) for row in rows[6:]) == {
        ("L2", False): 4,
        ("L3", False): 4,
        ("L1", True): 2,
    }
    assert {row["type"] for row in rows if row["replayed"]} == {"rare", "usual"}
    other = export(levels, out.with_name("other"), "--seed", 1, format="curriculum")["train"]
    assert [row["id"] for row in other] != [row["id"] for row in rows]


@pytest.mark.parametrize(("share", "replayed"), [(0, 0), (0.01, 1), (0.9, 6)])
def test_a_replay_repeats_no_row_twice(levels, out, share, replayed):
    rows = export(levels, out, "--replay", share, format="curriculum")["train"]
    again = [row["id"] for row in rows if row["replayed"]]
    assert len(set(again)) == len(again) == replayed


def test_each_task_has_its_basic_level_and_a_stage_may_not_be_empty(items, out):
    put(items, "easy", house=house(0), task="spatial-multihop", level="easy")
    assert "all of those left to train on are basic" in refused(items, out, format="curriculum")
    put(items, "hard", house=house(0), task="spatial-multihop", level="hard")
    put(items, "unrated", house=house(0), task="spatial-multihop", level="unrated")
    for level in ("static", "dynamic"):
        put(items, level, house=house(0), task=MULTIVIEW, level=level)
    rows = export(items, out, "--replay", 0, format="curriculum")["train"]
    assert len(rows) == 5
    assert {row["id"] for row in rows if row["stage"] == 1} == {"easy", "static"}


def test_an_rl_prompt_is_the_same_whatever_the_key(items, out):
    asked = {"house": house(0), "text": "How far is it?", "options": ()}
    put(items, "near", key=NumberKey(value=1.25, unit="m"), chain=("It is 1.25 m.",), **asked)
    put(items, "far", key=NumberKey(value=7.5, unit="m"), **asked)
    put(items, "free", key=TextKey(text="by the wall"), **asked)
    far, near = export(items, out, format="rl")["train"]
    assert (far["prompt"], far["file_names"]) == (near["prompt"], near["file_names"])
    assert (far["answer"], near["answer"]) == ("7.5 m", "1.25 m")
    assert CHAIN[0] not in json.dumps(far)
    keys = [far["key"], near["key"]]
    assert framegate.exact_match_reward(completions=["Answer: 750 cm"] * 2, key=keys) == [1, 0]
    assert list(manifest(out)["left_out"].values()) == [["free"]]


def read_panel(out, row):
    """Each tile's post and the time that its wall shows, as rows of columns."""
    (name,) = row["file_names"]
    page = np.asarray(Image.open(out / "train" / name))
    assert page.shape[0] == 2 * 136
    tiles = [[page[32 + 136 * r :, 8 + 248 * c :][:96, :160] for c in range(4)] for r in range(2)]
    posts = [{int(tile[48, 30].argmax()) for tile in one} for one in tiles]
    return posts, np.array([[time_shown(tile) for tile in one] for one in tiles])


@pytest.mark.parametrize(
    ("fields", "times", "lead"),
    [
        ({"window": Window(start=2, end=5)}, (2, 3, 4, 5), 0),
        ({"window": Window(start=2, end=5), "evidence": "window"}, (2, 3, 3.9, 4.9), 0),
        ({"window": Window(start=1, end=4), "part": Window(start=1, end=6)}, (1, 2, 3, 4), 1),
        ({"seconds": (6, 3.1, 6)}, (0, 1, 2, 3), 0),
        ({"window": Window(start=2.9, end=6.5)}, (2.9, 3.9, 4.9, 5.9), 0),
        ({"window": Window(start=0.5, end=5.6), "cast": CAST}, (1, 3, 3.9, 5), 0),
    ],
    ids=["window", "cut files", "offset", "no window", "rounded end", "pauses"],
)
def test_a_panel_shows_each_view_at_the_times_that_its_prompt_names(
    items, out, fields, times, lead
):
    filmed(items, "views", **fields)
    (row,) = export(items, out, format="rl")["train"]
    posts, shown = read_panel(out, row)
    assert posts == [{RED}, {GREEN}]
    assert np.abs(shown - lead - times).max() < 0.16
    prompt = words(row["prompt"][0])
    assert "are View 1, View 2. " in prompt and "View 3" not in prompt
    assert "at {:g} s, {:g} s, {:g} s and {:g} s".format(*times) in prompt
    assert "in this order" not in prompt and "is cut" not in prompt and "B. ahead" in prompt


def test_a_window_beyond_a_view_is_refused(items, out):
    filmed(items, "views", seconds=(6, 2, 6), window=Window(start=1, end=5))
    assert "view-2.mp4: ends at 1.9 s" in refused(items, out, format="rl")
