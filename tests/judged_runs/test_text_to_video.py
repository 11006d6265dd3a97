"""A task without a picture is sent none, and a model that cannot attempt an item skips it."""

import sys

import pytest
from fake_shop import Shop
from judged_folders import ClipShop, clip
from one_request import serving
from standin_fal import FalStandIn
from standin_google import OMNI, VEO, GoogleStandIn, VertexStandIn
from standin_openai import WAN, OpenAIStandIn

import framegate
from framegate.bench.buying import entering

PAID = "--price", "0.5", "--budget", 5


@pytest.mark.parametrize(
    ("provider", "model", "marks"),
    [
        (GoogleStandIn, f"google/{OMNI}", [b"text_to_video"]),
        (VertexStandIn, f"vertex/{VEO}", [b"16:9"]),
        (OpenAIStandIn, f"openai/{WAN.replace('I2V', 'T2V')}", [b"832x480"]),
        (FalStandIn, "fal/kling/v4/text-to-video", [b"16:9"]),
    ],
)
def test_each_provider_is_sent_the_prompt_alone(folders, monkeypatch, provider, model, marks):
    monkeypatch.setattr("standin_openai.WAN", WAN.replace("I2V", "T2V"))
    item = next(framegate.generate("physics-sports", count=1, seed=0))
    assert (framegate.save_item(item, folders.items) / "input.png").exists()
    with serving(provider(answer=lambda prompt, picture: clip())) as server:
        folders.bench("--model", model, *PAID)
    (bill,), (call,) = server.bills, server.paid_calls
    assert (bill.prompt, bill.picture) == (item.prompts["video"], b"")
    assert all(mark in call.body for mark in marks)
    assert not any(word in call.body.lower() for word in (b"image", b"png", b"resizemode"))
    assert folders.outcomes == ["undecided"]
    assert folders.lines("requests")[0]["input"] is None


def test_a_program_and_a_scripted_model_need_no_picture(folders):
    (source,) = folders.physics(1)
    copy = "import shutil,sys;shutil.copy(*sys.argv[1:3])"
    program = f"command/{sys.executable} -c '{copy}' {source} {{output}} {{prompt}}"
    folders.bench("--model", program, "--model", "scripted/idler", *PAID)
    assert folders.outcomes == ["fail", "undecided"]


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        ("fal/kling/v4/image-to-video", "this model needs a picture"),
        ("openai/Wan2.2-I2V-A14B", "this model needs a picture"),
        ("command/true {input} {output}", "this model needs a picture"),
        ("openai/gpt-image-2.6-flare", "no prompt for image models"),
    ],
)
def test_a_model_that_can_attempt_nothing_is_refused(folders, model, cause):
    folders.physics(1)
    said = folders.bench("--model", model, *PAID, "--dry-run", status=2)
    assert "can attempt none of these items" in said and cause in said


def test_a_text_to_video_endpoint_is_not_sent_a_puzzle(folders):
    framegate.save_item(next(framegate.generate("maze", count=1, seed=0, size=3)), folders.items)
    said = folders.bench("--model", "fal/kling/v4/text-to-video", *PAID, "--dry-run", status=2)
    assert "would never see the puzzle" in said


def test_one_models_skipping_takes_nothing_from_another(folders, monkeypatch):
    folders.physics(2)
    framegate.save_item(next(framegate.generate("maze", count=1, seed=0, size=3)), folders.items)
    shops = {
        "fake/released": ClipShop(),
        "fake/chat": Shop(modality="text"),
        "fake/both": ClipShop(text_to_video=True),
    }
    monkeypatch.setattr(entering, "open_model", lambda spec, prices: shops[spec.name])
    models = [word for name in shops for word in ("--model", name)]
    for _ in range(2):
        said = folders.bench(*models, "--budget", 5, "--precision", 0.1)
    assert "fake/released skips 2 physics-concepts items" in said
    assert "fake/chat skips 2 physics-concepts items: there is no prompt for text" in said
    assert "not bought" not in said
    sent = [sorted(bool(request.picture) for request in shop.requests) for shop in shops.values()]
    assert sent == [[True], [True], [False, False, True]]
