"""Every fault on every route of `openai/` and `fal/`, through the real clients."""

import socket

import pytest
from one_request import (
    PROMPT,
    buy,
    fault_of,
    finish,
    once,
    opened,
    replying,
    request_for,
    serving,
)
from standin import KEY, REPLY_LOST, Reply
from standin_fal import FalStandIn
from standin_openai import METERED_CHAT, WAN, OpenAIStandIn

from framegate.core.model import UnreachableError

ROUTES = (*OpenAIStandIn.models, f"openai/{METERED_CHAT}", *FalStandIn.models)
WITH_JOBS = (f"openai/{WAN}", *FalStandIn.models)
KINDS = {
    "429": "busy",
    "500": "unknown",
    "400": "rejected",
    "bad-key": "halt",
    "quota": "halt",
    "drop-request": "unknown",
    **dict.fromkeys(REPLY_LOST, "unknown"),
    "filter": "refused",
    "fail": "failed",
}


def standin_for(name, **options):
    return serving((FalStandIn if name.startswith("fal/") else OpenAIStandIn)(**options))


@pytest.mark.parametrize("name", ROUTES)
def test_a_request_is_billed_once_and_settled_at_the_bill(name):
    with standin_for(name, answer=lambda prompt, _: prompt.encode(), polls=3) as standin:
        model = opened(name)
        for shape in range(len(model.profile.sizes) or 1):
            request = request_for(model, shape)
            delivery = buy(model, request)
            bill = standin.bills[shape]
            assert (bill.prompt, bill.picture) == (PROMPT, request.picture)
            assert delivery.content == PROMPT.encode()
            if name in standin.prices:
                assert model.estimate(request) is delivery.cost is None
                assert str(bill.amount) == standin.prices[name]
            else:
                assert model.estimate(request) >= bill.amount == delivery.cost > 0
            assert len(standin.paid_calls) == shape + 1
    assert not any(b"LLDR" in call.body for call in standin.calls)


@pytest.mark.sampled(8)
@pytest.mark.parametrize("fault", KINDS)
@pytest.mark.parametrize("name", ROUTES)
def test_a_fault_of_a_paid_request(name, fault):
    with standin_for(name, faults=lambda call: fault if call.paid else None) as standin:
        standin.retry_delay = 7.5
        model = opened(name, timeout=0.1 if fault == "stall" else 60)
        error = fault_of(buy, model)
        assert error.kind == KINDS[fault]
        # A request that timed out may not have been read yet.
        assert len(standin.paid_calls) == 1 or (fault == "stall" and not standin.paid_calls)
    assert error.delay == (7.5 if fault == "429" else None)
    assert error.cost in (None, standin.total)
    assert KEY not in error.message
    if error.kind in ("busy", "halt", "rejected"):
        assert not standin.bills


@pytest.mark.sampled(4)
@pytest.mark.parametrize("fault", ["429", "500", "400", "drop-request", "drop-reply", "cut-reply"])
@pytest.mark.parametrize("name", [WITH_JOBS[0], WITH_JOBS[1], WITH_JOBS[-1]])
def test_no_fault_of_a_free_call_loses_the_job(name, fault):
    with standin_for(name, answer=lambda *_: b"the whole output") as standin:
        model = opened(name)
        job = model.submit(request_for(model))
        finish(model, job)
        for path in {call.path for call in standin.calls if not call.paid}:
            standin.faults = once(fault, lambda call, path=path: call.path == path)
            assert fault_of(finish, model, job).kind == ("busy" if fault == "429" else "unknown")
            assert finish(model, job).content == b"the whole output"
        assert len(standin.paid_calls) == 1


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", WITH_JOBS)
def test_the_id_alone_resumes_a_job(name):
    with standin_for(name, polls=2) as standin:
        first = opened(name)
        job = first.submit(request_for(first))
        assert not first.poll(job)
        assert fault_of(opened(name).fetch, "../" + job).kind == "rejected"
        delivery = finish(opened(name), job)
        assert delivery.content == b"output"
        assert delivery.cost == (None if name in standin.prices else standin.total)
        assert len(standin.paid_calls) == 1


@pytest.mark.parametrize("name", WITH_JOBS[:2])
def test_an_unfinished_job_is_not_given_up(name):
    with standin_for(name, polls=5):
        model = opened(name)
        assert fault_of(model.fetch, model.submit(request_for(model))).kind == "unknown"


@pytest.mark.parametrize("name", WITH_JOBS[:2])
@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (Reply(b"<html>nginx</html>", 404), "unknown"),
        (Reply(b"<html>Sign in</html>"), "unknown"),
        (Reply({"detail": "Bad key"}, 401), "halt"),
    ],
)
def test_a_proxy_s_page_does_not_end_a_job(name, reply, kind):
    with standin_for(name) as standin:
        model = opened(name)
        job = model.submit(request_for(model))
        reply.headers = {"content-type": "text/html"}
        replying(standin, reply)
        assert fault_of(model.poll, job).kind == fault_of(model.fetch, job).kind == kind


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", ROUTES[:6])
@pytest.mark.parametrize(("status", "kind"), [(200, "unknown"), (303, "unknown"), (307, "halt")])
def test_a_redirect_or_a_page_is_not_followed_by_another_request(name, status, kind):
    with standin_for(name) as standin:
        replying(standin, Reply(b"<html>", status, {"location": f"{standin.url}/again"}))
        assert fault_of(buy, opened(name)).kind == kind
        assert len(standin.calls) == 1


@pytest.mark.parametrize("name", [ROUTES[0], ROUTES[-1]])
def test_a_server_that_is_down_has_billed_nothing(name):
    # Bound but not listening, so the port is ours and refuses.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        with standin_for(name), pytest.MonkeyPatch.context() as patch:
            for variable in ("OPENAI_BASE_URL", "FAL_QUEUE_RUN_HOST"):
                patch.setenv(variable, f"http://127.0.0.1:{closed.getsockname()[1]}")
            assert isinstance(fault_of(buy, opened(name)), UnreachableError)
