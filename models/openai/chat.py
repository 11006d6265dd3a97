"""A text answer from `/chat/completions`."""

from __future__ import annotations

import base64
from decimal import Decimal
from typing import Any, Final

from ...core.errors import UsageError
from ...core.model import Delivery, ModelSpec, Profile, ProviderError, Request, UnfinishedError
from ..http import one_line
from ..pinning import check_params, no_duration, whole_number
from ..prices import Rates
from ..wire import count_at, dig
from .server import Server
from .tokens import TokenPrices, most_picture_tokens, most_text_tokens

_LIMITS: Final = ("max_completion_tokens", "max_tokens")
_DEFAULT_LIMIT: Final = 16_384
"""Thinking counts against it, so it is far more than an answer needs."""
_KNOWN: Final = {
    *_LIMITS,
    *("service_tier", "temperature", "top_p", "top_k", "min_p", "stop", "logit_bias"),
    *("frequency_penalty", "presence_penalty", "repetition_penalty"),
    *("reasoning_effort", "verbosity", "store", "metadata", "user", "safety_identifier"),
}
_STANDARD_TIERS: Final = ("default", "flex", None)
TILED_PICTURE_TOKENS: Final = 50_000
"""gpt-4o-mini counts tiles in its cheap tokens, and up to 48,169 for one picture."""
_COUNTS_TILES: Final = "4o-mini"
_FIXED_PICTURE_TOKENS: Final = 4096
"""Some encoders scale any picture up: InternVL's thirteen tiles take 3,328."""
_CACHE_WRITE_PREMIUM: Final = Decimal("0.25")
"""Newer models bill a prompt that they cache above the input rate."""


class Chat:
    def __init__(self, spec: ModelSpec, rates: Rates | None, warnings: tuple[str, ...]) -> None:
        no_duration(spec)
        if spec.resolution is not None:
            raise UsageError(f"{spec.name} answers in text, so it takes no --resolution")
        check_params(spec.params, rates, _KNOWN)
        self._prices = TokenPrices.of(spec, rates, "output") if rates else None

        limits = [name for name in _LIMITS if name in spec.params] or [_LIMITS[0]]
        if len(limits) > 1:
            raise UsageError(f"give {' or '.join(_LIMITS)}, not both")
        self._limit_name = limits[0]
        self._limit = whole_number(limits[0], spec.params.get(limits[0], _DEFAULT_LIMIT))
        settings = {**spec.params, self._limit_name: self._limit}

        # Left open, the tier is the project's, which may be a dearer one. It changes no output.
        tier = settings.pop("service_tier", "default" if rates else None)
        if rates and tier not in _STANDARD_TIERS:
            raise UsageError(f"the price table does not cover service_tier {tier}; give --price")
        fields = {**settings, "service_tier": tier}
        self._fields = {name: value for name, value in fields.items() if value is not None}

        self.profile = Profile(
            modality="text",
            settings=settings,
            takes_seed=True,
            warnings=warnings,
            takes=("pictures",),  # Servers differ on video, so a clip goes as frames.
        )
        self.counts_tiles = _COUNTS_TILES in spec.name
        self._name, self.server = spec.name, Server(spec)

    def estimate(self, request: Request, /) -> Decimal | None:
        shown = request.attachments
        sizes = [request.size] if shown is None else [picture.size for picture in shown]
        least = TILED_PICTURE_TOKENS if self.counts_tiles else _FIXED_PICTURE_TOKENS
        seen = sum(max(most_picture_tokens(size), least) for size in sizes)
        words = "\n".join([*(f"{picture.label}:" for picture in shown or ()), request.prompt])
        return self.worst(most_text_tokens(words) + (seen and max(seen, TILED_PICTURE_TOKENS)))

    def worst(self, tokens_sent: int) -> Decimal | None:
        if self._prices is None:
            return None
        sent = tokens_sent * self._prices.dearest_in
        return sent * (1 + _CACHE_WRITE_PREMIUM) + self._limit * self._prices.text_out

    def submit(self, request: Request, /) -> Delivery:
        parts = [picture_part(request.picture, "image/png")] if request.attachments is None else []
        for picture in request.attachments or ():
            parts.append({"type": "text", "text": f"{picture.label}:"})
            parts.append(picture_part(picture.content, picture.media_type))
        parts.append({"type": "text", "text": request.prompt})
        return self.send([{"role": "user", "content": parts}], request.seed)

    def send(self, messages: Any, seed: int, **fields: object) -> Delivery:
        body = self.server.buy(
            lambda sdk: (
                sdk.chat.completions.with_raw_response.create(
                    model=self._name,
                    messages=messages,
                    seed=seed,
                    extra_body={**self._fields, **fields},
                ).http_response
            )
        )
        usage = body["usage"] if isinstance(body.get("usage"), dict) else {}
        cost = self._cost(usage)
        return Delivery(self._answer(body, cost).encode(errors="replace"), cost, usage)

    def poll(self, job: str, /) -> bool:
        return True

    def fetch(self, job: str, /) -> Delivery:
        raise ProviderError("failed", f"chat keeps no jobs, so it has none named {job}")

    def _answer(self, body: object, cost: Decimal | None) -> str:
        choice = dig(body, "choices", 0)
        ending, refusal = dig(choice, "finish_reason"), dig(choice, "message", "refusal")
        if refusal or ending == "content_filter":
            reason = one_line(refusal or "a content filter withheld the answer")
            raise ProviderError("refused", reason, cost=cost)
        text = dig(choice, "message", "content")
        if isinstance(text, list):
            text = "".join(str(dig(part, "text") or "") for part in text)
        if ending == "length":
            # The limit is ours, so what it cut off must not be scored as the model's failure.
            reason = f"the answer ran out of tokens; raise the parameter {self._limit_name}"
            raise UnfinishedError(reason, str(text or "").encode(errors="replace"), cost=cost)
        if ending in ("error", "abort") or not isinstance(text, str) or not text.strip():
            reason = one_line(dig(body, "error", "message") or "the reply holds no whole answer")
            raise ProviderError("failed", reason, cost=cost)
        return text

    def _cost(self, usage: object) -> Decimal | None:
        sent, made = count_at(usage, "prompt_tokens"), count_at(usage, "completion_tokens")
        if self._prices is None or not sent or made is None:
            return None
        # Some servers count thinking in the total alone.
        made = max(made, (count_at(usage, "total_tokens") or 0) - sent)
        details = dig(usage, "prompt_tokens_details")
        cached = count_at(details, "cache_write_tokens") or 0
        return (
            self._prices.of_input(sent, count_at(details, "image_tokens"))
            + cached * self._prices.dearest_in * _CACHE_WRITE_PREMIUM
            + made * self._prices.text_out
        )


def picture_part(content: bytes, kind: str) -> dict[str, Any]:
    address = f"data:{kind};base64,{base64.b64encode(content).decode()}"
    return {"type": "image_url", "image_url": {"url": address}}
