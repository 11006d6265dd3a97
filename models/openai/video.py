"""A clip from `/videos`, as vLLM-Omni and SGLang serve it for Wan and its relatives."""

from __future__ import annotations

import re
from decimal import Decimal
from typing import Any, Final
from urllib.parse import quote

import httpx2

from ...core.model import Delivery, FaultKind, ModelSpec, Profile, ProviderError, Request, Size
from ..pinning import (
    check_params,
    clip_frames,
    pick_sizes,
    rate_per_second,
    size_text,
    whole_number,
)
from ..prices import Rates
from ..wire import dig, download, json_of, whole_output
from .server import Server, fault, form_fields, is_filtered, message_of

_TIERS: Final[dict[str, tuple[Size, ...]]] = {
    "480p": ((832, 480), (480, 832)),
    "720p": ((1280, 720), (720, 1280)),
    "1080p": ((1920, 1088), (1088, 1920)),
}
_WAN_FPS: Final = 16
_DEFAULT_SECONDS: Final = 5
_KNOWN: Final = {
    *("num_frames", "fps", "negative_prompt", "num_inference_steps"),
    *("guidance_scale", "guidance_scale_2", "true_cfg_scale", "flow_shift", "boundary_ratio"),
}
_NEEDS_PICTURE: Final = re.compile(r"(?<![a-z])i2v|image-to-video", re.IGNORECASE)
"""Not `ti2v`, which names a model that does both."""
_ENDED_WELL: Final = ("completed", "succeeded", "success", "done")
_ENDED_BADLY: Final = ("failed", "cancelled", "canceled", "deleted", "expired")


class Video:
    def __init__(self, spec: ModelSpec, rates: Rates | None) -> None:
        check_params(spec.params, rates, _KNOWN)
        resolution, sizes = pick_sizes(spec, _TIERS, "480p")
        fps = whole_number("fps", spec.params.get("fps", _WAN_FPS), 1, 120)
        frames = clip_frames(spec, fps, _DEFAULT_SECONDS)
        # For a server that knows only OpenAI's field. The other two put `num_frames` first.
        seconds = max(round(frames / fps), 1)
        self._fields = {**spec.params, "num_frames": frames, "fps": fps, "seconds": str(seconds)}

        rate = rate_per_second(spec, rates, resolution)
        billed = max(Decimal(frames) / fps, Decimal(seconds))
        self._cost = None if rate is None else rate * billed
        self.profile = Profile(
            modality="video",
            sizes=sizes,
            frames=frames,
            settings={"duration": (frames - 1) / fps, "resolution": resolution, **self._fields},
            takes_seed=True,
            text_to_video=not _NEEDS_PICTURE.search(spec.name),
        )
        self._name, self._server = spec.name, Server(spec)

    def estimate(self, request: Request, /) -> Decimal | None:
        return self._cost

    def submit(self, request: Request, /) -> str:
        fields = form_fields(self._fields) | {
            "model": self._name,
            "prompt": request.prompt,
            "size": size_text(request.size),
            "seed": request.seed,
        }
        picture = ("input_reference", ("input.png", request.picture, "image/png"))
        # By path, because the SDK's `videos` is deprecated with Sora and these servers are not.
        body = self._server.buy(
            lambda sdk: sdk.post(
                "/videos",
                cast_to=httpx2.Response,
                body=fields,
                files=[picture] if request.picture else [],
                options={
                    "headers": {"Content-Type": "multipart/form-data"},
                    "security": {"bearer_auth": True},
                },
            )
        )
        if not isinstance(job := body.get("id"), str) or not job:
            raise ProviderError("unknown", "the reply names no job")
        return job

    def poll(self, job: str, /) -> bool:
        return bool(self._state(job)["status"] in _ENDED_WELL)

    def fetch(self, job: str, /) -> Delivery:
        reply = self._server.get(f"{_path(job)}/content", follow=True)
        if reply.is_success:
            return Delivery(whole_output(reply), self._cost)
        # One status covers failed, forgotten and unfinished jobs, so ask which it is.
        state = self._state(job)
        if state["status"] not in _ENDED_WELL:
            raise ProviderError("unknown", "the job has not ended")
        if reply.status_code in (400, 404) and isinstance(url := state.get("url"), str):
            # SGLang has moved the clip to its bucket.
            return Delivery(download(self._server.keyless, url, self._cost), self._cost)
        if _is_gone(reply):
            raise ProviderError("failed", f"the clip is gone: {message_of(reply)}", cost=self._cost)
        raise fault(reply, paid=False)

    def _state(self, job: str) -> dict[str, Any]:
        """The record of a job that has an output, or may yet have one."""
        reply = self._server.get(_path(job))
        body = json_of(reply)
        status = dig(body, "status")
        # SGLang says so in a 200, and vLLM-Omni under the failure's own status, even a 429.
        if status in _ENDED_BADLY:
            reason = message_of(reply) if dig(body, "error") else "no reason was given"
            kind: FaultKind = "refused" if is_filtered(body) else "failed"
            raise ProviderError(kind, f"the job ended as {status}: {reason}")
        if _is_gone(reply):
            # Not `failed`, which is final: behind a balancer, the next replica may know it.
            raise ProviderError("rejected", "the server has forgotten the job; was it restarted?")
        if reply.status_code == httpx2.codes.UNPROCESSABLE_CONTENT:
            raise ProviderError("failed", f"the job failed: {message_of(reply)}")
        if not reply.is_success:
            raise fault(reply, paid=False)
        if not isinstance(body, dict) or not isinstance(status, str):
            raise ProviderError("unknown", "the reply gives no status")
        return body


def _path(job: str) -> str:
    return f"/videos/{quote(job, safe='')}"


def _is_gone(reply: httpx2.Response) -> bool:
    """A bare "Not Found" is a proxy's or a wrong address's, and says nothing of the job."""
    return reply.status_code in (404, 410) and message_of(reply) != "Not Found"
