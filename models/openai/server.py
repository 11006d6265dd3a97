"""The SDK's client, set to send each request once, and what its errors mean."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Callable, Mapping
from typing import Any, Final

import httpx2
import openai

from ...core.errors import UsageError
from ...core.model import ModelSpec, ProviderError
from ..http import one_line, status_fault, transport_fault
from ..wire import connect, dig, json_of, parse_address, read_key

_OPENAI: Final = "https://api.openai.com/v1"
_NO_KEY: Final = "EMPTY"
"""The SDK insists on a key, and a server of one's own often has none."""
_HOPELESS: Final = re.compile(
    r"insufficient_quota|billing_\w+|\w+_(spend|usage)_limit_\w+|credit_balance_\w+"
    r"|invalid_api_key|model_not_found"
)
_FILTERED: Final = re.compile(r"moderation_blocked|content_policy_violation|content_?filter", re.I)


class Server:
    def __init__(self, spec: ModelSpec) -> None:
        address = os.environ.get("OPENAI_BASE_URL", "").strip() or _OPENAI
        url = parse_address("OPENAI_BASE_URL", address)
        key = "" if spec.dry_run else read_key("OPENAI_API_KEY")
        if not (key or spec.dry_run) and url.host == httpx2.URL(_OPENAI).host:
            raise UsageError("set OPENAI_API_KEY, or OPENAI_BASE_URL for a server of your own")
        self.url = url
        self.keyless = connect(spec.timeout)
        """The SDK adds the key to each of its own requests, and leaves none in here."""
        self.sdk = openai.OpenAI(
            api_key=key or _NO_KEY,
            base_url=address,
            timeout=spec.timeout,
            max_retries=0,
            http_client=self.keyless,
        )

    def buy(self, send: Callable[[openai.OpenAI], httpx2.Response]) -> dict[str, Any]:
        """Sends one paid request, and returns the JSON of its success."""
        reply = self._exchange(send)
        if not reply.is_success:
            raise fault(reply, paid=True)
        if not isinstance(body := json_of(reply), dict):
            raise ProviderError("unknown", "the reply is not a JSON object")
        return body

    def get(self, path: str, *, follow: bool = False) -> httpx2.Response:
        """The reply, whatever its status. A redirect to another host drops the key."""
        options: openai.RequestOptions = {
            "follow_redirects": follow,
            "security": {"bearer_auth": True},
        }
        return self._exchange(lambda sdk: sdk.get(path, cast_to=httpx2.Response, options=options))

    def _exchange(self, send: Callable[[openai.OpenAI], httpx2.Response]) -> httpx2.Response:
        try:
            return send(self.sdk)
        except openai.APIStatusError as error:
            return error.response
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            raise transport_fault(error) from None


def fault(reply: httpx2.Response, *, paid: bool) -> ProviderError:
    error = status_fault(reply.status_code, message_of(reply), reply.headers, paid=paid)
    if not reply.is_client_error:
        return error
    body = json_of(reply)
    # A spent quota comes as a 429 or a 400, and vLLM-Omni's wrong model as a 400.
    hopeless = any(_HOPELESS.fullmatch(code) for code in _codes(body))
    if hopeless or "Model mismatch" in error.message:
        return ProviderError("halt", error.message)
    if paid and is_filtered(body):
        return ProviderError("refused", error.message)
    if error.kind == "rejected" and not paid:
        # The job was bought, whatever is said of this question about it.
        return ProviderError("unknown", error.message)
    return error


def is_filtered(body: object) -> bool:
    return any(_FILTERED.fullmatch(code) for code in _codes(body))


def message_of(reply: httpx2.Response) -> str:
    body = json_of(reply)
    places = (("error", "message"), ("error",), ("detail",), ("detail", 0, "msg"), ("message",))
    said = (text for place in places if isinstance(text := dig(body, *place), str) and text)
    return one_line(next(said, reply.reason_phrase))


def form_fields(fields: Mapping[str, Any]) -> dict[str, Any]:
    """vLLM-Omni and SGLang read a nested value as JSON, where the SDK would send brackets."""
    return {
        name: json.dumps(value) if isinstance(value, dict | list) else value
        for name, value in fields.items()
        if value is not None
    }


def _codes(body: object) -> list[str]:
    return [str(dig(body, "error", field)) for field in ("code", "type")]
