"""What holds on every route to Google, through the real SDK: one POST, and an honest cost."""

import os
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal

import google.auth
import pytest
from one_request import PROMPT, buy, fault_of, finish, once, replying, request_for, serving, table
from standin import KEY, Reply
from standin_google import BANANA, OMNI, TEXT, VEO, GoogleStandIn, VertexStandIn, detail, failure

from framegate.core.errors import UsageError
from framegate.core.model import ModelSpec, UnreachableError
from framegate.models import google as gemini
from framegate.models import vertex
from framegate.models.prices import Rates

ROUTES = (OMNI, BANANA, TEXT, VEO)
JOBS = (OMNI, VEO)
OUTPUT = b"??>>~~ both alphabets of base64"
STALL_SECONDS = 0.3


@contextmanager
def clean_environment():
    with pytest.MonkeyPatch.context() as patch:
        for name in [
            n for n in os.environ if n.startswith(("GOOGLE", "GEMINI", "GCLOUD", "CLOUDSDK"))
        ]:
            patch.delenv(name)
        patch.setattr(google.auth, "default", lambda **_: pytest.fail("credentials were sought"))
        yield


@contextmanager
def served(name, **options):
    kind = VertexStandIn if name.startswith("veo") else GoogleStandIn
    options.setdefault("answer", lambda prompt, picture: OUTPUT)
    with clean_environment(), serving(kind(**options)) as standin:
        yield standin


def opened(name, rates=None, **options):
    provider, prefix = (vertex, "vertex") if name.startswith("veo") else (gemini, "google")
    rates = rates or table().find(f"{prefix}/{name}")
    return provider.open_model(ModelSpec(name=name, **options), rates)


def planned(name, rates=None, **options):
    with clean_environment():
        return opened(name, rates, dry_run=True, **options)


def submitted(name, reply):
    with served(name) as standin:
        replying(standin, reply)
        model = opened(name)
        fault = fault_of(model.submit, request_for(model))
    assert len(standin.calls) == 1
    return fault


@pytest.mark.parametrize("name", ROUTES)
def test_the_puzzle_goes_out_whole_and_the_cost_is_the_bill(name):
    with served(name, polls=3) as standin:
        model = opened(name)
        request = request_for(model)
        delivery = buy(model, request)
    [bill], [call] = standin.bills, standin.paid_calls
    assert (bill.prompt, bill.picture, delivery.content) == (PROMPT, request.picture, OUTPUT)
    assert model.estimate(request) >= bill.amount == delivery.cost > 0
    assert str(request.seed).encode() in call.body
    assert b"LLDR" not in call.body


@pytest.mark.parametrize("name", (OMNI, BANANA, TEXT, "gemini-3-pro-image"))
def test_a_provider_that_takes_all_it_may_stays_within_the_estimate(name):
    params = {} if name == OMNI else {"system_instruction": "Be exact. " * 2000}
    with served(name) as standin:
        standin.greedy = True
        model = opened(name, params=params)
        request = request_for(model, prompt="\u8ff7\u5bab" * 5000)
        delivery = buy(model, request)
    assert delivery.content == OUTPUT
    assert delivery.cost == standin.total <= model.estimate(request)
    assert standin.total > model.estimate(request) * Decimal("0.9")


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", ROUTES)
@pytest.mark.parametrize(
    ("injected", "kind"),
    {
        "429": "busy",
        "400": "rejected",
        "bad-key": "halt",
        "quota": "halt",
        "500": "unknown",
        "drop-request": "unknown",
        "500-after": "unknown",
        "drop-reply": "unknown",
        "cut-reply": "unknown",
        "stall": "unknown",
        "filter": "refused",
        "fail": "failed",
    }.items(),
)
def test_a_fault_has_its_kind_and_costs_one_post(name, injected, kind):
    arrived = threading.Event()
    with served(name, faults=once(injected, lambda call: arrived.set() or call.paid)) as standin:
        standin.retry_delay = 7.5
        model = opened(name, timeout=STALL_SECONDS if injected == "stall" else 60)
        fault = fault_of(buy, model)
        arrived.wait(60)  # On a busy machine, the client can time out before the server has read.
    assert (fault.kind, len(standin.paid_calls)) == (kind, 1)
    assert KEY not in repr(fault)
    assert fault.delay == (7.5 if injected == "429" else None)
    if kind in ("refused", "failed"):
        reserved = model.estimate(request_for(model))
        assert standin.total == (reserved if fault.cost is None else fault.cost) <= reserved


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", JOBS)
@pytest.mark.parametrize(
    ("injected", "kind"),
    {
        "429": "busy",
        "bad-key": "halt",
        "400": "unknown",
        "500": "unknown",
        "drop-reply": "unknown",
        "cut-reply": "unknown",
    }.items(),
)
def test_no_fault_while_waiting_loses_the_clip(name, injected, kind):
    with served(name) as standin:
        model = opened(name)
        job = model.submit(request_for(model))
        finish(model, job)
        for struck in {call.path for call in standin.calls if not call.paid}:
            standin.faults = once(injected, lambda call, path=struck: call.path == path)
            assert fault_of(finish, model, job).kind == kind
            assert finish(model, job).content == OUTPUT
    assert len(standin.paid_calls) == 1


@pytest.mark.parametrize("name", JOBS)
def test_a_job_is_resumed_by_its_id_alone(name):
    with served(name, polls=3) as standin:
        first = opened(name)
        job = first.submit(request_for(first))
        assert fault_of(opened(name).fetch, job).kind == "busy"
        assert [opened(name).poll(job) for _ in range(2)] == [False, True]
        delivery = opened(name).fetch(job)
        assert fault_of(first.poll, f"{job}9").kind == "rejected"
    assert (delivery.content, delivery.cost, len(standin.bills)) == (OUTPUT, standin.total, 1)


@pytest.mark.parametrize("name", JOBS)
def test_a_fetch_reuses_only_its_own_poll(name):
    with served(name, answer=lambda prompt, picture: prompt.encode()) as standin:
        model = opened(name)
        one, two = (model.submit(request_for(model, prompt=p)) for p in ("one", "two"))
        assert finish(model, one).content == b"one"
        assert standin.jobs[one].polls == 1
        assert model.poll(one)
        assert model.fetch(two).content == b"two"


@pytest.mark.parametrize("name", ROUTES)
def test_threads_share_a_model(name):
    prompts = [f"puzzle {number}" for number in range(8)]
    with served(name, answer=lambda prompt, picture: prompt.encode(), polls=2) as standin:
        model = opened(name)
        with ThreadPoolExecutor(8) as pool:
            got = list(pool.map(lambda p: buy(model, request_for(model, prompt=p)), prompts))
    assert [delivery.content.decode() for delivery in got] == prompts
    assert sum(delivery.cost for delivery in got) == standin.total


@pytest.mark.parametrize("name", ROUTES)
@pytest.mark.parametrize(("status", "kind"), [(307, "halt"), (303, "unknown")])
def test_a_redirect_takes_neither_the_request_nor_the_key_along(name, status, kind):
    with GoogleStandIn() as elsewhere:
        fault = submitted(
            name, Reply(b"", status, {"location": f"{elsewhere.url}/v1/interactions"})
        )
    assert (fault.kind, elsewhere.calls) == (kind, [])


@pytest.mark.parametrize("name", ROUTES)
def test_a_server_that_is_not_there_has_billed_nothing(name):
    with served(name) as standin, socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        standin.url = f"http://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.MonkeyPatch.context() as patch:
            for variable, value in standin.env().items():
                patch.setenv(variable, value)
            model = opened(name)
            assert isinstance(fault_of(model.submit, request_for(model)), UnreachableError)


def exhausted(message, **violation):
    return failure(
        429, "RESOURCE_EXHAUSTED", message, detail("QuotaFailure", violations=[violation])
    )


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", (OMNI, TEXT))
@pytest.mark.parametrize(
    ("reply", "kind", "delay"),
    [
        (exhausted("Over quota.", quotaId="PerMinute", quotaValue="0"), "halt", None),
        (exhausted("Your prepayment credits are depleted."), "halt", None),
        (exhausted("Your project has exceeded its monthly spending cap."), "halt", None),
        (exhausted("Over quota, limit: 10. Please retry in 12.5s.", quotaValue="10"), "busy", 12.5),
        (exhausted("Please retry in 250ms."), "busy", 0.25),
        (Reply(b"Slow down", 429, {"retry-after": "30"}), "busy", 30),
        (Reply([failure(400, "INVALID_ARGUMENT", "API key expired.").body], 400), "halt", None),
        (failure(400, "FAILED_PRECONDITION", "User location is not supported."), "halt", None),
        (failure(403, "PERMISSION_DENIED", "Requests to this API are blocked."), "halt", None),
        (failure(404, "NOT_FOUND", "No such model."), "halt", None),
        (Reply({"error": {"code": "content_blocked", "message": "No."}}, 400), "refused", None),
        (failure(400, "INVALID_ARGUMENT", "Invalid safety_settings[0]."), "rejected", None),
        (failure(503, "UNAVAILABLE", "The model is overloaded."), "unknown", None),
        (Reply(b"<html>\n" * 900, 502, {"content-type": "text/html"}), "unknown", None),
        (Reply(b"<html>", 200, {"content-type": "text/html"}), "unknown", None),
    ],
)
def test_both_families_of_errors_are_read_alike(name, reply, kind, delay):
    fault = submitted(name, reply)
    assert (fault.kind, fault.delay) == (kind, delay)
    assert "\n" not in fault.message and len(fault.message) < 600


@pytest.mark.parametrize("name", JOBS)
def test_an_accepted_job_without_an_id_stays_charged(name):
    assert submitted(name, Reply({"status": "queued"})).kind == "unknown"


@pytest.mark.parametrize("name", ROUTES)
def test_a_dry_run_needs_no_key_and_plans_the_same(name):
    plan = planned(name)
    request = request_for(plan)
    assert fault_of(plan.submit, request).kind == "halt"
    assert planned(name, Rates()).estimate(request) is None
    with clean_environment(), pytest.raises(UsageError, match=r"GEMINI_API_KEY|CLOUD_PROJECT"):
        opened(name)
    with served(name) as standin:
        model = opened(name)
    assert (plan.profile, plan.estimate(request)) == (model.profile, model.estimate(request))
    assert not standin.calls


@pytest.mark.parametrize("name", ROUTES)
def test_a_model_without_rates_delivers_at_no_known_cost(name):
    with served(name):
        model = opened(name, Rates(), price=Decimal(1))
        delivery = buy(model)
    assert (delivery.content, delivery.cost) == (OUTPUT, None)
    assert model.profile == planned(name).profile


@pytest.mark.parametrize("name", ROUTES)
@pytest.mark.parametrize(
    "params",
    [
        {"candidateCount": 4},
        {"parameters": {"sampleCount": 4}},
        {"generation_config.seed": 1},
        {"response_format": {"duration": "15s"}},
        {"image_config": {"imageSize": "4K"}},
        {"service_tier": "priority"},
        {"tools": [{"google_search": {}}]},
        {"http_options": {"retry_options": {"attempts": 5}}},
        {"automatic_continuation": True},
        {"previous_interaction_id": "other"},
        {"input": "another puzzle"},
        {"last_frame": {"gcs_uri": "gs://bucket/solution.png"}},
        {"system_instruction": {"parts": [{"file_data": {"file_uri": "files/book"}}]}},
        {"max_output_tokens": 0},
        {"max_output_tokens": True},
        {"aspect_ratio": ["16:9"]},
    ],
    ids=str,
)
def test_a_parameter_cannot_raise_the_cost_or_replace_the_puzzle(name, params):
    with pytest.raises(UsageError, match=name):
        planned(name, params=params)


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        (OMNI, {"duration": 16}, "14 or 15 seconds, not 16"),
        (OMNI, {"duration": 4.5}, "not 4.5"),
        (OMNI, {"resolution": "832x480"}, "360p, 720p, 1080p or 4k"),
        (OMNI, {"params": {"max_output_tokens": 1000}}, "57,920"),
        (OMNI, {"params": {"delivery": "post"}}, "inline or uri"),
        (OMNI, {"params": {"labels": 3}}, "labels"),
        (VEO, {"duration": 5}, "4, 6 or 8 seconds"),
        (VEO, {"resolution": "360p"}, "720p, 1080p or 4k"),
        (VEO, {"resolution": "1280x720", "params": {"aspect_ratio": "9:16"}}, "must be 16:9"),
        (VEO, {"modality": "text"}, "only Veo"),
        (BANANA, {"resolution": "720p"}, "512, 1K"),
        (BANANA, {"duration": 4}, "no clips"),
        (BANANA, {"params": {"max_output_tokens": 500}}, "no room"),
        (TEXT, {"resolution": "1K"}, "no resolution"),
        (TEXT, {"params": {"temperature": "warm"}}, "temperature"),
        (TEXT, {"params": {"thinking_level": "hihg"}}, "hihg"),
        (TEXT, {"params": {"thinking_level": "low", "thinking_budget": 9}}, "not both"),
        (TEXT, {"params": {"topP": 0.5, "top_p": 0.9}}, "two values"),
        ("gemini?key=x", {}, "not the id"),
    ],
)
def test_a_wrong_choice_is_named_before_anything_is_sent(name, options, words):
    with pytest.raises(UsageError, match=words):
        planned(name, **options)


@pytest.mark.parametrize(
    ("name", "asked", "listed", "made"),
    [
        ("gemini-omni-9", None, None, "video"),
        ("gemini-nano-banana-9", None, None, "image"),
        ("gemini-9-pro-image", None, None, "image"),
        ("gemini-9", None, None, "text"),
        ("gemini-9", None, "video", "video"),
        ("gemini-omni-9", "image", "text", "image"),
    ],
)
def test_the_route_follows_the_user_then_the_table_then_the_name(name, asked, listed, made):
    assert planned(name, Rates(modality=listed), modality=asked).profile.modality == made


def test_veo_is_sent_to_vertex():
    with pytest.raises(UsageError, match="vertex/"):
        gemini.open_model(ModelSpec(name=VEO, dry_run=True), None)


@pytest.mark.parametrize("name", (OMNI, BANANA, VEO))
def test_the_output_is_asked_for_in_the_shape_of_the_input(name):
    with served(name) as standin:
        model = opened(name)
        for size in model.profile.sizes:
            model.submit(replace(request_for(model), size=size))
            body = standin.calls[-1].json()
            asked = body.get("response_format", {}).get("aspect_ratio") or (
                body.get("parameters") or body["generationConfig"]["imageConfig"]
            ).get("aspectRatio")
            across, down = map(int, asked.split(":"))
            assert across * size[1] == down * size[0]
    [(width, height)] = planned(name, params={"aspectRatio": "9:16"}).profile.sizes
    assert 16 * width == 9 * height


def test_the_sdks_own_switches_do_not_move_the_key():
    with served(TEXT) as standin, VertexStandIn() as other, pytest.MonkeyPatch.context() as patch:
        patch.setenv("GOOGLE_GENAI_USE_VERTEXAI", "true")
        patch.setenv("GOOGLE_VERTEX_BASE_URL", other.url)
        patch.setenv("GOOGLE_API_KEY", "")
        patch.setenv("GEMINI_API_KEY", f" {KEY}\r\n")
        assert buy(opened(TEXT)).content == OUTPUT
    assert (len(standin.calls), other.calls) == (1, [])


@pytest.mark.parametrize(
    ("name", "variable", "value"),
    [
        (TEXT, "GOOGLE_API_KEY", f"{KEY}\nsecond line"),
        (TEXT, "GOOGLE_GEMINI_BASE_URL", "127.0.0.1:8000"),
        (VEO, "GOOGLE_VERTEX_BASE_URL", " "),
        (VEO, "GOOGLE_OAUTH_ACCESS_TOKEN", f"\u201c{KEY}\u201d"),
        (VEO, "GOOGLE_CLOUD_LOCATION", "us central/1"),
        (VEO, "GOOGLE_CLOUD_PROJECT", "My Project"),
    ],
)
def test_a_bad_variable_is_named_and_not_quoted(name, variable, value):
    with served(name), pytest.MonkeyPatch.context() as patch:
        patch.setenv(variable, value)
        with pytest.raises(UsageError, match=variable) as raised:
            opened(name)
    assert KEY not in str(raised.value)
