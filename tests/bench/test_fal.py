"""What `fal/` sends and to whom, what it refuses to send, and how it reads the queue's replies."""

import base64
from decimal import Decimal

import pytest
from one_request import (
    PROMPT,
    SEED,
    buy,
    dollars,
    fault_of,
    finish,
    opened,
    planned,
    png,
    replying,
    request_for,
    serving,
)
from standin import KEY, Reply
from standin_fal import FalStandIn, invalid

from framegate.core.errors import UsageError
from framegate.models.prices import Rates

WAN, WAN_3, KLING, QWEN = FalStandIn.models
OTHER = "fal/acme/new/image-to-video"


@pytest.fixture
def standin():
    with serving(FalStandIn()) as server:
        yield server


def uri(size):
    return f"data:image/png;base64,{base64.b64encode(png(size)).decode()}"


def is_result(call):
    return "/requests/" in call.path and not call.path.endswith("/status")


def test_wan_gets_the_picture_inline_with_retries_and_rerouting_off(standin):
    model = opened(WAN, params={"negative_prompt": "cuts"})
    assert buy(model, request_for(model, 1)).usage == {"billable_units": "5.0625"}
    call = standin.calls[0]
    assert call.headers["x-fal-no-retry"] == "1"
    assert call.headers["x-app-fal-disable-fallback"] == "true"
    assert call.json() == {
        "prompt": PROMPT,
        "image_url": uri((720, 1280)),
        "aspect_ratio": "9:16",
        "resolution": "720p",
        "num_frames": 81,
        "frames_per_second": 16,
        "enable_prompt_expansion": False,
        "interpolator_model": "none",
        "num_interpolated_frames": 0,
        "negative_prompt": "cuts",
        "seed": SEED,
    }


def test_each_shape_has_exactly_the_ratio_that_is_asked_for(standin):
    model = opened(WAN_3)
    for shape, (width, height) in enumerate(model.profile.sizes):
        model.submit(request_for(model, shape))
        across, down = map(int, standin.calls[-1].json()["aspect_ratio"].split(":"))
        assert width * down == height * across


@pytest.mark.parametrize(
    ("name", "options", "cost"),
    [
        (WAN, {"duration": 10, "resolution": "480P"}, "0.4025"),
        (WAN, {"params": {"num_frames": 161, "frames_per_second": 60}}, "0.805"),
        (WAN_3, {}, "0.50"),
        (WAN_3, {"params": {"duration": "30", "resolution": "1080p"}}, "6"),
        (KLING, {"duration": 10.0}, "1.57"),
        (QWEN, {}, "0.03"),
        (QWEN, {"resolution": "2k"}, "0.12"),
        (QWEN, {"resolution": "1024x1024"}, "0.06"),
    ],
)
def test_whatever_sets_the_cost_is_counted_in(standin, name, options, cost):
    model = opened(name, **options)
    assert model.estimate(request_for(model)) == buy(model).cost == standin.total == Decimal(cost)


def test_a_picture_is_settled_by_the_size_that_came(standin):
    made = {"url": uri((8, 8)), "width": 2000, "height": 1001}
    replying(standin, Reply({"images": [made]}), is_result)
    delivery = buy(opened(QWEN))
    assert (delivery.content, delivery.cost) == (png((8, 8)), Decimal("0.09"))


def test_the_dearest_tier_bounds_a_picture_whose_tier_cannot_be_pinned():
    model = planned("fal/acme/new/edit", Rates(per_image={"1K": 1, "4K": 3}))
    assert model.estimate(request_for(model)) == 3
    assert model.profile.warnings


def test_an_unknown_endpoint_takes_its_own_names_and_spellings(standin):
    replying(standin, Reply({"request_id": "a"}))
    params = {"first_frame_url": "@input", "duration": "8s", "negative_prompt": None}
    model = opened(OTHER, Rates(per_second={"720p": "0.1"}), params=params)
    model.submit(request_for(model))
    sent = standin.calls[0].json()
    assert (sent["first_frame_url"], sent["duration"]) == (uri((1280, 720)), "8s")
    assert not {"image_url", "negative_prompt"} & sent.keys()
    assert model.estimate(request_for(model)) == Decimal("0.8")
    assert "a guess" in model.profile.warnings[0]


def test_the_key_goes_to_no_url_that_a_reply_names(standin):
    with FalStandIn() as files:
        files.jobs, standin.elsewhere = standin.jobs, files.url
        assert buy(opened(WAN)).content == b"output"
    assert [call.path for call in files.calls] == ["/files/job-1"]
    assert KEY not in str(files.calls)


def test_a_workflow_s_jobs_lie_under_three_names(standin):
    replying(standin, Reply({"status": "IN_QUEUE"}, 202))
    assert not opened("fal/workflows/ann/clips/run", modality="video").poll("a")
    assert standin.calls[0].path == "/workflows/ann/clips/requests/a/status"


@pytest.mark.parametrize(
    ("reply", "kind", "cost"),
    [
        (invalid("duration", "Too long", "less_than"), "failed", None),
        (invalid("prompt", "Flagged", "content_policy_violation"), "refused", None),
        (Reply({"detail": [{"msg": "No", "type": "generation_timeout"}]}, 504), "failed", "0"),
        (Reply({"detail": "Bad gateway"}, 502), "unknown", None),
        (Reply({"detail": "Not found"}, 404), "failed", None),
        (Reply({"video": None}), "failed", None),
        (Reply({"video": {"url": "file:///clip.mp4"}}), "failed", "0.405"),
        (Reply({"video": {"url": "data:video/mp4;base64,AAAA", "file_size": 9}}), "unknown", None),
    ],
)
def test_a_result_without_a_whole_clip(standin, reply, kind, cost):
    replying(standin, reply, is_result)
    error = fault_of(buy, opened(WAN))
    assert (error.kind, error.cost) == (kind, dollars(cost))


@pytest.mark.parametrize(
    ("status", "kind"), [(401, "unknown"), (404, "rejected"), (206, "unknown")]
)
def test_a_file_host_s_fault_is_not_the_key_s(standin, status, kind):
    replying(standin, Reply(b"part", status), lambda call: call.path.startswith("/files/"))
    assert fault_of(buy, opened(WAN)).kind == kind


def test_a_422_may_be_billed_even_when_it_comes_at_once(standin):
    error = fault_of(buy, opened(KLING, params={"image_url": "@input"}))
    assert (error.kind, error.cost) == ("failed", None)
    assert error.message == "start_image_url: Field required"


def test_an_expired_job_is_denied(standin):
    model = opened(WAN)
    job = model.submit(request_for(model))
    standin.jobs.clear()
    assert fault_of(finish, model, job).kind == "rejected"


def test_an_endpoint_that_fal_lacks_halts(standin):
    assert fault_of(buy, opened(OTHER)).kind == "halt"


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        (WAN, {"duration": 10.5}, "17 to 161 frames"),
        (WAN, {"duration": 0.5}, "17 to 161 frames"),
        (WAN, {"resolution": "1080p"}, "480p, 580p, 720p"),
        (WAN, {"resolution": "580p", "rates": Rates(per_second={"720p": 1})}, "give --price"),
        (WAN, {"params": {"end_image_url": "x"}}, "replace the puzzle"),
        (WAN, {"params": {"image_url": "x"}, "price": Decimal(1)}, "replace the puzzle"),
        (WAN, {"params": {"aspect_ratio": "4:3"}}, "padded"),
        (WAN, {"params": {"prompt": "@input"}}, "named like image_url"),
        (WAN, {"params": {"seed": 1}}, "use --seed"),
        (KLING, {"duration": 5.5}, "whole number from 3 to 30"),
        (KLING, {"duration": float("inf")}, "whole number"),
        (KLING, {"params": {"duration": "auto"}}, "whole number"),
        (KLING, {"params": {"duration": None}}, "whole number"),
        (KLING, {"duration": 5, "params": {"duration": 10}}, "not both"),
        (KLING, {"resolution": "720p", "params": {"resolution": "1080p"}}, "not both"),
        (KLING, {"params": {"generate_audio": True}}, "give --price"),
        (QWEN, {"params": {"num_images": 4}}, "one output"),
        (QWEN, {"duration": 5}, "no --duration"),
        (QWEN, {"rates": Rates(per_million={"image": 30})}, "give --price"),
        (OTHER, {"resolution": "big"}, "such as 720p"),
        ("fal/acme/new/text-to-image", {}, "never see the puzzle"),
        ("fal/acme/new", {}, "--modality"),
        ("fal/acme/video", {"modality": "text"}, "--modality"),
        ("fal/wan", {}, "not a fal endpoint"),
        ("fal/acme/../video", {}, "not a fal endpoint"),
    ],
)
def test_refused_before_anything_is_sent(name, options, cause):
    with pytest.raises(UsageError, match=cause):
        planned(name, **options)


def test_only_a_dry_run_opens_without_a_key(standin, monkeypatch):
    monkeypatch.delenv("FAL_KEY")
    assert planned(WAN).profile.frames == 81
    with pytest.raises(UsageError, match="set FAL_KEY"):
        opened(WAN)


def test_the_key_crosses_no_network_in_the_clear(standin, monkeypatch):
    monkeypatch.setenv("FAL_QUEUE_RUN_HOST", "http://queue.invalid")
    with pytest.raises(UsageError, match="only on loopback"):
        opened(WAN)
