"""SDK clients that send a request once, and the key to one host."""

from __future__ import annotations

import math
import os
import re
import ssl
from functools import cache
from typing import Any, Final

import httpx2
from google.genai import Client, types

from ...core.errors import UsageError
from ...core.model import ModelSpec, ProviderError
from ..wire import parse_address, read_key, whole_output

_GEMINI_URL: Final = "https://generativelanguage.googleapis.com/"
_KEY_VARIABLES: Final = ("GOOGLE_API_KEY", "GEMINI_API_KEY")
"""In the SDK's own order."""
_KEY_HEADER: Final = "x-goog-api-key"
_MODEL_ID: Final = re.compile(r"(?!.*\.\.)\w[\w./@-]*", re.ASCII)


class Transport(httpx2.Client):
    """The SDK's own client follows every redirect: it would POST again, and pass the key on."""

    def __init__(self, home: str | None, timeout: float) -> None:
        self._home = _origin(httpx2.URL(home)) if home else None
        super().__init__(
            verify=_trust(),
            timeout=timeout,
            # A kept connection may close under a POST, whose fate is then unknown and charged.
            limits=httpx2.Limits(max_connections=None, max_keepalive_connections=0),
            event_hooks={"request": [self._keep_key_home]},
        )

    def send(self, request: httpx2.Request, **options: Any) -> httpx2.Response:
        options["follow_redirects"] = request.method == "GET"
        reply = super().send(request, **options)
        if reply.is_success and request.url.path.endswith(":download"):
            whole_output(reply)
        return reply

    def _keep_key_home(self, request: httpx2.Request) -> None:
        if _origin(request.url) != self._home:
            request.headers.pop(_KEY_HEADER, None)


def gemini_client(spec: ModelSpec, api_version: str | None = None) -> Client | None:
    """None in a dry run."""
    check_model_id(spec.name)
    url = gemini_address()
    if spec.dry_run:
        return None
    key = credential(*_KEY_VARIABLES)
    if key is None:
        raise UsageError(f"google/{spec.name} needs a key: set GEMINI_API_KEY")
    options = http_options(url, spec.timeout)
    if not setting("GOOGLE_GENAI_API_VERSION"):
        options.api_version = api_version
    # Said outright, or GOOGLE_GENAI_USE_VERTEXAI would send the key to another service.
    return Client(enterprise=False, api_key=key, http_options=options)


def gemini_address() -> str:
    return base_url("GOOGLE_GEMINI_BASE_URL") or _GEMINI_URL


def http_options(url: str | None, timeout: float) -> types.HttpOptions:
    return types.HttpOptions(
        base_url=url,
        timeout=math.ceil(timeout * 1000),
        retry_options=types.HttpRetryOptions(attempts=1),
        httpx_client=Transport(url, timeout),
        # Never used, but the SDK would read all the certificates again for each of them.
        async_client_args={"verify": _trust(), "ssl": _trust()},
    )


def connected(client: Client | None) -> Client:
    if client is None:
        raise ProviderError("halt", "a dry run sends nothing")
    return client


def check_model_id(name: str) -> None:
    if not _MODEL_ID.fullmatch(name):
        raise UsageError(f"{name!r} is not the id of a Google model")


def setting(*variables: str) -> str | None:
    return next(filter(None, (os.environ.get(name, "").strip() for name in variables)), None)


def credential(*variables: str) -> str | None:
    return next(filter(None, map(read_key, variables)), None)


def base_url(variable: str) -> str | None:
    # Not `setting`: the SDK reads the variable too, and takes spaces for an address.
    typed = os.environ.get(variable)
    return str(parse_address(variable, typed.strip())) if typed else None


def _origin(url: httpx2.URL) -> tuple[str, str, int | None]:
    return url.scheme, url.host, url.port


@cache
def _trust() -> ssl.SSLContext:
    return httpx2.create_ssl_context()
