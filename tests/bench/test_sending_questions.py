"""What each kind of model is sent with a question, and what that may cost."""

import json
import shutil
import sys
from decimal import Decimal

import av
import numpy as np
import pytest
from asked_questions import CHAIN, METADATA, VIEWS, WALK, files_of, pixels, write_ramp
from fake_shop import Shop
from PIL import Image
from standin_vlm import ChatVlm, GeminiVlm, VertexVlm

import framegate
from framegate import Delivery
from framegate.bench.buying import entering, question_files
from framegate.models.google import attachments

EVERY_VLM = pytest.mark.parametrize("kind", [ChatVlm, GeminiVlm, VertexVlm])
NAMES = ("view-a.png", "bridge-1.png", "view-b.png")


@EVERY_VLM
def test_pictures_go_in_order_under_their_labels_and_nothing_else_does(desk, kind):
    Image.new("RGB", (40, 30), "teal").save(desk.views / "view-b.png", "JPEG")
    with kind() as vlm:
        done = desk.bench(vlm, items=desk.views)
    first, bridge, last = ((desk.views / name).read_bytes() for name in NAMES)
    prompt = (desk.views / "prompt.txt").read_text().strip()
    assert vlm.seen == [["View A:", first, "Bridge 1:", bridge, "View B:", last, prompt]]
    body = vlm.paid_calls[0].body.decode()
    assert body.count("image/jpeg") == 1
    assert not [secret for secret in (CHAIN, METADATA, VIEWS, "letters") if secret in body]
    assert "Warning" not in done.output
    assert [row["outcome"] for row in desk.lines("results")] == ["pass"]
    listed = json.loads((desk.run / desk.lines("requests")[0]["input"]).read_text())
    assert [(desk.run / sent["file"]).read_bytes() for sent in listed] == [first, bridge, last]


@pytest.mark.parametrize(
    ("kind", "option", "frames"),
    [
        (ChatVlm, (), np.linspace(0, 59, 32).round().tolist()),
        (ChatVlm, ("--frames", 1), [29]),
        (ChatVlm, ("--frames", 999), list(range(60))),
        (GeminiVlm, ("--frames", 3), [0, 30, 59]),
    ],
)
def test_a_clip_goes_as_frames_spread_over_all_of_it(desk, kind, option, frames):
    write_ramp(desk.walk / "walk.mp4", 60)
    with kind() as vlm:
        desk.bench(vlm, *option, items=desk.walk)
    (parts,) = vlm.seen
    assert [round(pixels(file).mean() / 4) for file in files_of(parts)] == frames
    assert parts[-3] == f"Walk, frame {len(frames)} of {len(frames)}, at {frames[-1] / 10} s:"


@pytest.mark.parametrize(
    ("kind", "room", "uploads"), [(GeminiVlm, 10**6, 0), (GeminiVlm, 1, 1), (VertexVlm, 1, 0)]
)
def test_gemini_gets_the_clip_itself(desk, monkeypatch, kind, room, uploads):
    monkeypatch.setattr(attachments, "MOST_INLINE_BYTES", room)
    write_ramp(desk.walk / "walk.mp4", 40)
    with kind() as vlm:
        desk.bench(vlm, items=desk.walk)
    assert vlm.seen[0][:2] == ["Walk:", (desk.walk / "walk.mp4").read_bytes()]
    assert vlm.rate == 32 / 4
    assert sum(call.method == "DELETE" for call in vlm.calls) == uploads


@EVERY_VLM
def test_the_reservation_covers_every_frame_and_all_the_thinking(desk, kind):
    write_ramp(desk.walk / "walk.mp4", 60, fps=0.25)
    limit = "max_completion_tokens=900" if kind is ChatVlm else "max_output_tokens=900"
    with kind() as vlm:
        arguments = ("--reasoning", "cot", "--param", limit)
        desk.bench(vlm, *arguments, budget="0.001")
        assert not vlm.calls
        desk.bench(vlm, *arguments)
    charges = [
        (Decimal(row["charged"]), Decimal(row["reserved"])) for row in desk.lines("requests")
    ]
    assert [charged for charged, _ in charges] == [bill.amount for bill in vlm.bills]
    assert [charged <= reserved for charged, reserved in charges] == [True, True]


def test_a_program_gets_the_files_and_is_taken_for_a_text_model(desk):
    script = desk.root / "look.py"
    script.write_text(
        "import os, sys\n"
        "print([(os.path.basename(f), os.path.getsize(f)) for f in sys.argv[1:]], '\\nAnswer: B')"
    )
    desk.bench(f"command/{sys.executable} -S {script} {{media}}", "--price", 0)
    said = {row["item"]: (desk.run / row["output"]).read_text() for row in desk.lines("results")}
    shown = [
        (f"00{n}-{name}", (desk.views / name).stat().st_size) for n, name in enumerate(NAMES, 1)
    ]
    assert said[VIEWS].startswith(repr(shown))
    assert said[WALK].startswith(repr([("001-walk.mp4", (desk.walk / "walk.mp4").stat().st_size)]))


def test_a_programs_own_parameter_named_media_still_works(desk):
    desk.bench("command/echo {media}", "--price", 0, "--param", "media=Answer: B")
    assert [row["outcome"] for row in desk.lines("results")] == ["pass", "pass"]
    assert "one by itself" in desk.call("command/echo --in={media}", "--price", 0).output


@pytest.mark.thorough
def test_a_plug_in_gets_a_sheet_that_shows_only_its_variants_evidence(desk, monkeypatch):
    shop = Shop(script=lambda request: Delivery(b"B"))
    monkeypatch.setattr("fake_shop.maze.solution_text", lambda item: "")
    monkeypatch.setattr(entering, "open_model", lambda spec, prices: shop)
    Image.new("RGB", (64, 48), (255, 0, 255)).save(desk.views / "bridge-1.png")
    kinds = ("views", "birds-eye", "no-bridges", "blind")
    desk.bench("fake/shop", *(f"--evidence={kind}" for kind in kinds), items=desk.views)
    own, above, bridgeless, blind = (request.picture for request in shop.requests)
    assert own == (desk.views / "input.png").read_bytes()
    shows_bridge = [(pixels(sheet) == (255, 0, 255)).all(2).any() for sheet in (above, bridgeless)]
    assert shows_bridge == [True, False]
    assert np.ptp(pixels(blind), axis=2).max() < 8  # Only lettering.
    assert {request.attachments for request in shop.requests} == {None}


def test_a_generator_skips_questions_and_still_gets_the_rest(desk):
    refused = desk.call("scripted/honest", "--modality", "image")
    assert refused.exit_code == 2
    assert "a question is answered in words" in refused.output
    framegate.save_item(next(framegate.generate("maze", count=1, seed=0, size=3)), desk.items)
    done = desk.bench("scripted/honest", "--modality", "image")
    assert "skips 1 spatial-predict item: a question is answered in words" in done.stdout
    assert [row["task"] for row in desk.lines("results")] == ["maze"]


@pytest.mark.parametrize("kind", [ChatVlm, GeminiVlm])
def test_missing_files_are_drawn_again_elsewhere_and_are_the_same_request(desk, kind):
    with kind() as vlm:
        desk.bench(vlm)
        for file in (desk.views / "view-b.png", desk.walk / "walk.mp4"):
            file.unlink()
        before = sorted(desk.items.rglob("*"))
        desk.bench(vlm)
        assert len(vlm.seen) == 2
        desk.bench(vlm, out=desk.root / "second")
    assert vlm.seen[2:] == vlm.seen[:2]
    assert sorted(desk.items.rglob("*")) == before


def test_a_dry_run_draws_nothing_and_quotes_the_same(desk, monkeypatch):
    whole = desk.bench("openai/vlm", "--dry-run").stdout
    for file in [*desk.items.rglob("*.png"), desk.walk / "walk.mp4"]:
        file.unlink()
    monkeypatch.setattr(question_files, "write_medium", None)
    assert desk.bench("openai/vlm", "--dry-run").stdout == whole


def test_only_what_a_model_sees_differently_is_bought_again(desk):
    file = desk.views / "view-a.png"
    with ChatVlm() as vlm:
        desk.bench(vlm)
        Image.open(file).copy().save(file, compress_level=0)
        Image.new("RGB", (64, 48)).save(desk.views / "input.png")
        desk.bench(vlm, "--frames", 32)
        assert len(vlm.seen) == 2
        desk.bench(vlm, "--frames", 2)
        Image.new("RGB", (64, 48)).save(file)
        desk.bench(vlm)
    assert [row["item"] for row in desk.lines("requests")[2:]] == [WALK, VIEWS]


def test_a_broken_picture_leaves_its_item_out(desk):
    (desk.views / "view-a.png").write_bytes((desk.views / "view-a.png").read_bytes()[:200])
    with ChatVlm() as vlm:
        assert "view-a.png" in desk.bench(vlm).stdout
    assert [row["item"] for row in desk.lines("requests")] == [WALK]


def test_damage_deep_in_a_clip_costs_nothing_and_is_no_zero(desk):
    file = desk.walk / "walk.mp4"
    write_ramp(file, 60)
    with av.open(file) as clip:
        place = [packet.pos for packet in clip.demux() if packet.pos][-1]
    content = bytearray(file.read_bytes())
    content[place : place + 8] = b"\xff" * 8
    file.write_bytes(content)
    with ChatVlm() as vlm:
        desk.bench(vlm)
    assert len(vlm.seen) == 1
    outcomes = {row["item"]: row["outcome"] for row in desk.lines("results")}
    assert outcomes == {VIEWS: "pass", WALK: "error"}


def test_items_at_a_url_send_their_own_files(desk):
    Image.new("RGB", (64, 48), "teal").save(desk.views / "view-b.png")
    write_ramp(desk.walk / "walk.mp4", 6)
    archive = shutil.make_archive(desk.root / "items", "zip", desk.items)
    with ChatVlm() as vlm:
        desk.bench(vlm)
        desk.bench(vlm, items=f"zip://::{archive}", out=desk.root / "second")
    assert vlm.seen[2:] == vlm.seen[:2]
