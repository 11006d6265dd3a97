"""Gemini Omni's clips, made by background interactions."""

from __future__ import annotations

import base64
import re
from decimal import Decimal
from typing import Any, Final

from google.genai import interactions, types

from ...core.errors import UsageError
from ...core.model import Delivery, ModelSpec, Profile, Request
from ..prices import Rates
from ..wire import decode_base64
from .connection import connected, gemini_client
from .faults import StatusError, fault, tells_of_filter, translated
from .jobs import LastReply, read_elsewhere
from .params import of_the_output, read_params, taken, validated
from .shapes import FRAMES_PER_SECOND, clip, for_size, nearest_ratio
from .tariff import Tariff, Tokens, tallied

_PARAMS: Final = (
    "aspect_ratio",
    "delivery",
    "labels",
    "max_output_tokens",
    "safety_settings",
    "thinking_level",
)
_TASK: Final = "image_to_video"
"""Left to itself, the model may take the puzzle for a reference and not for the first frame."""
_SPARE_TOKENS: Final = 8192
"""What the limit leaves beside the clip, for thinking and for a clip a little longer than asked."""
_ENDED: Final = frozenset(
    {
        "budget_exceeded",
        "cancelled",
        "completed",
        "failed",
        "incomplete",
        "requires_action",
        "requires_continuation",
    }
)
"""Any other status is waited on: giving a job up is what cannot be undone."""
_FILE: Final = re.compile(r"(?:https?://[^?#]*/v\d\w*/)?(files/[\w-]+)(?::download)?(?:\?.*)?")
_GONE: Final = (403, 404, 410)
"""The Files API answers 403 for a file that has expired."""


class Omni:
    def __init__(self, spec: ModelSpec, rates: Rates) -> None:
        model = f"google/{spec.name}"
        given = read_params(model, spec.params, _PARAMS)
        self._timeout = spec.timeout
        self._params = params = dict(given)
        self._clip = clip(
            model,
            spec,
            params.pop("aspect_ratio", None),
            durations=range(3, 16),
            usual_duration=10,
            resolutions=("360p", "720p", "1080p", "4k"),
        )
        seconds, resolution = self._clip.seconds, self._clip.resolution
        # Inline delivery is meant for 4 MB at most.
        delivery = params.pop("delivery", "uri")
        if delivery not in ("inline", "uri"):
            raise UsageError(f"{model}: delivery must be inline or uri, not {delivery!r}")
        clip_tokens = seconds * (for_size(rates.tokens_per_second, resolution) or 0)
        if clip_tokens:
            params.setdefault("max_output_tokens", clip_tokens + _SPARE_TOKENS)
        self._limit: int | None = params.get("max_output_tokens")
        if self._limit is not None and self._limit < clip_tokens:
            raise UsageError(f"{model}: max_output_tokens must hold the clip's {clip_tokens:,}")
        per_second = for_size(rates.per_second, resolution)
        per_clip = None if per_second is None else per_second * seconds
        # Rates by the token bound nothing if the clip's tokens are not known.
        self._tariff = Tariff("video", rates.per_million if clip_tokens else {}, per_clip)
        shape = {"duration": f"{seconds}s", "resolution": resolution}
        generation = taken(params, "max_output_tokens", "thinking_level")
        self._body: dict[str, Any] = {
            **params,
            "model": spec.name,
            "background": True,  # The SDK never continues such a job by further requests.
            "store": True,
            "response_format": {"type": "video", "delivery": delivery, **shape},
            "generation_config": {**generation, "video_config": {"task": _TASK}},
        }
        validated(model, interactions.CreateModelInteraction, self._body)
        self.profile = Profile(
            modality="video",
            sizes=tuple(self._clip.shapes.values()),
            frames=seconds * FRAMES_PER_SECOND,
            settings={**shape, "duration": seconds, "task": _TASK, **of_the_output(given)},
            takes_seed=True,
            text_to_video=True,
        )
        self._last = LastReply[interactions.Interaction]()
        # Google's examples for Omni all use this version.
        self._client = gemini_client(spec, "v1beta")
        if self._client:
            _ = self._client.interactions  # Built on first use, and without a lock.

    def estimate(self, request: Request, /) -> Decimal | None:
        return self._tariff.worst(request, self._params, self._limit or 0, pieces=1)

    def submit(self, request: Request, /) -> str | Delivery:
        content = [{"type": "text", "text": request.prompt}]
        generation = self._body["generation_config"] | {"seed": request.seed}
        if request.picture:
            picture = base64.b64encode(request.picture).decode()
            content.insert(0, {"type": "image", "data": picture, "mime_type": "image/png"})
        else:
            generation["video_config"] = {"task": "text_to_video"}
        ratio = nearest_ratio(self._clip.shapes, request.size)
        body: dict[str, Any] = self._body | {
            "input": [{"type": "user_input", "content": content}],
            "response_format": self._body["response_format"] | {"aspect_ratio": ratio},
            "generation_config": generation,
        }
        with translated(paid=True):
            reply = connected(self._client).interactions.create(**body)
            inline = reply.output_video and reply.output_video.data
            if inline and (reply.status == "completed" or not reply.id):
                return self._delivery(reply)
            if reply.id:
                return str(reply.id)
        raise fault("unknown", "the reply names no job")

    def poll(self, job: str, /) -> bool:
        with translated(paid=False):
            reply = self._get(job)
            if reply.status not in _ENDED:
                return False
            video = reply.output_video
            file = _FILE.fullmatch(video.uri or "") if video and not video.data else None
            if file and self._state(file[1]) == types.FileState.PROCESSING:
                return False
        self._last.keep(job, reply)
        return True

    def fetch(self, job: str, /) -> Delivery:
        with translated(paid=False):
            reply = self._last.take(job, self._get)
            if reply.status not in _ENDED:
                raise fault("busy", f"the job has not ended: {reply.status}")
            return self._delivery(reply)

    def _get(self, job: str) -> interactions.Interaction:
        return connected(self._client).interactions.get(job)

    def _delivery(self, reply: interactions.Interaction) -> Delivery:
        video = reply.output_video
        made = bool(video and (video.data or video.uri))
        tokens = _tokens(reply.usage) if reply.usage else None
        billed = made or bool(tokens and tokens.output_by_kind.get("video"))
        cost = self._tariff.settled(tokens, pieces=int(billed))
        # A clip that stopped short would be scored as the model's failure.
        if video is None or not made or reply.status != "completed":
            cause = _cause(reply)
            kind: Final = "refused" if tells_of_filter(cause) else "failed"
            message = f"the job is {reply.status}, without a finished clip"
            raise fault(kind, f"{message}: {cause}" if cause else message, cost)
        if video.data:
            content = decode_base64(video.data.replace("-", "+").replace("_", "/"), cost)
        else:
            content = self._download(video.uri or "", cost)
        usage = reply.usage.model_dump(mode="json", exclude_none=True) if reply.usage else {}
        return Delivery(content, cost, usage)

    def _download(self, uri: str, cost: Decimal | None) -> bytes:
        """Only the file's id is taken from `uri`, so the key goes to the configured host."""
        file = _FILE.fullmatch(uri)
        if file is None:
            return read_elsewhere(uri, cost, self._timeout)
        try:
            with translated(paid=False):
                return connected(self._client).files.download(file=file[1]) or b""
        except StatusError as error:
            if error.status not in _GONE and (error.status, error.kind) != (400, "unknown"):
                raise
            if self._state(file[1]) in (None, types.FileState.FAILED):
                raise fault("failed", f"the clip's file is lost; {error}", cost) from None
            raise fault("unknown", f"the clip cannot be downloaded yet; {error}") from None

    def _state(self, file: str) -> types.FileState | None:
        """None if Google no longer has the file."""
        try:
            with translated(paid=False):
                state = connected(self._client).files.get(name=file).state
        except StatusError as error:
            if error.status in _GONE:
                return None
            raise
        return state or types.FileState.STATE_UNSPECIFIED


def _cause(reply: interactions.Interaction) -> str:
    """The errors, or else what the model said in place of a clip."""
    errors = [*(reply.errors or ()), *(getattr(step, "error", None) for step in reply.steps or ())]
    causes = [f"{e.message or 'error'} ({e.code})" if e.code else e.message for e in errors if e]
    if undeclared := (reply.model_extra or {}).get("error"):
        causes.append(str(undeclared))
    return "; ".join(filter(None, causes)) or reply.output_text or ""


def _tokens(usage: interactions.Usage) -> Tokens:
    def by_kind(counts: list[interactions.ModalityTokens] | None) -> list[tuple[str, int]]:
        return [(count.modality, count.tokens or 0) for count in counts or () if count.modality]

    return Tokens(
        input=usage.total_input_tokens,
        output=usage.total_output_tokens,
        thinking=usage.total_thought_tokens,
        input_by_kind=tallied(by_kind(usage.input_tokens_by_modality)),
        output_by_kind=tallied(by_kind(usage.output_tokens_by_modality)),
    )
