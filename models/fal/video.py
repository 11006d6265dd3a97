"""A clip from one of fal's image-to-video or text-to-video endpoints."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Final

from ...core.errors import UsageError
from ...core.model import Delivery, ModelSpec, Profile, Request, Size
from ..pinning import clip_frames, rate_per_second, whole_number
from ..prices import Rates
from .arguments import INPUT, fill, user_arguments
from .queue import Queue

_DEFAULT_SECONDS: Final = 5
_DEFAULT_RESOLUTION: Final = "720p"
_WAN_FPS: Final = 16
"""Wan 2.2 is billed at this rate, whatever rate it is played at."""
_WAN_FRAMES: Final = range(17, 161 + 1)
_WAN_DEFAULTS: Final = {
    "frames_per_second": _WAN_FPS,
    # Left on, these rewrite the prompt and add frames that the model never made.
    "enable_prompt_expansion": False,
    "interpolator_model": "none",
    "num_interpolated_frames": 0,
}
_WAN_KNOWN: Final = {
    *_WAN_DEFAULTS,
    *("num_frames", "resolution", "num_inference_steps", "guidance_scale_2", "shift"),
    *("video_quality", "video_write_mode", "adjust_fps_for_interpolation"),
}
_KNOWN: Final = {"duration", "resolution", "cfg_scale", "enable_prompt_expansion"}
# Exactly these ratios, since an endpoint crops to the ratio and then scales by itself.
_SHAPES: Final[dict[str, Size]] = {"16:9": (1280, 720), "9:16": (720, 1280), "1:1": (960, 960)}


@dataclass(frozen=True, kw_only=True)
class _Family:
    """How a line of endpoints names its arguments."""

    pattern: str = ""
    picture: str = "image_url"
    resolutions: tuple[str, ...] = ()
    """Empty if they are not known."""
    seconds: range | None = range(1, 60 + 1)
    """None if the length is given in frames."""
    ratios: tuple[str, ...] = tuple(_SHAPES)
    takes_ratio: bool = True
    takes_seed: bool = True


_FAMILIES: Final = (
    _Family(pattern=r"/wan/v2\.2-a14b/", resolutions=("480p", "580p", "720p"), seconds=None),
    _Family(
        pattern=r"/wan-3\.",
        picture="start_image_url",
        resolutions=("480p", "720p", "1080p"),
        seconds=range(2, 30 + 1),
    ),
    _Family(
        pattern=r"^kling/v4/",
        picture="start_image_url",
        resolutions=("720p", "1080p"),
        seconds=range(3, 30 + 1),
        takes_ratio=False,
        takes_seed=False,
    ),
)
_UNKNOWN_FAMILY: Final = _Family(ratios=("16:9", "9:16"))


class Video:
    def __init__(self, spec: ModelSpec, rates: Rates | None) -> None:
        known = (family for family in _FAMILIES if re.search(family.pattern, spec.name.lower()))
        self._family = family = next(known, _UNKNOWN_FAMILY)
        text_only = "text-to-video" in spec.name
        picture = {} if text_only else {family.picture: INPUT}
        asked = user_arguments(spec, rates, picture, _KNOWN if family.seconds else _WAN_KNOWN)
        if text_only and any(value in (INPUT, [INPUT]) for value in asked.values()):
            raise UsageError(f"{spec.name} takes no picture, so {INPUT} stands for nothing")
        resolution = _resolution(spec, family)
        frames = None
        if family.seconds:
            seconds = Decimal(whole := _seconds(spec, family.seconds))
            # A parameter keeps its spelling: endpoints variously want 8, "8" and "8s".
            self._arguments: dict[str, Any] = {"duration": whole, **asked}
        else:
            frames = _wan_frames(spec)
            seconds = Decimal(frames) / _WAN_FPS
            self._arguments = {**_WAN_DEFAULTS, **asked, "num_frames": frames}
        self._arguments["resolution"] = resolution

        rate = rate_per_second(spec, rates, resolution)
        self._cost = None if rate is None else rate * seconds
        guess = (
            f"the arguments of {spec.name} are a guess, and fal ignores those that it does not "
            "know; check duration, resolution and aspect_ratio against its API page"
        )
        self.profile = Profile(
            modality="video",
            sizes=tuple(_SHAPES[ratio] for ratio in family.ratios),
            frames=frames,
            settings={
                **self._arguments,
                "duration": (frames - 1) / _WAN_FPS if frames else int(seconds),
            },
            takes_seed=family.takes_seed,
            text_to_video=text_only,
            takes_picture=not text_only,
            warnings=(guess,) if family is _UNKNOWN_FAMILY else (),
        )
        self._queue = Queue(spec)

    def estimate(self, request: Request, /) -> Decimal | None:
        return self._cost

    def submit(self, request: Request, /) -> str:
        arguments = fill(self._arguments, request, seeded=self._family.takes_seed)
        if self._family.takes_ratio or not request.picture:
            arguments["aspect_ratio"] = {size: name for name, size in _SHAPES.items()}[request.size]
        return self._queue.submit(arguments)

    def poll(self, job: str, /) -> bool:
        return self._queue.ended(job)

    def fetch(self, job: str, /) -> Delivery:
        result, usage = self._queue.result(job)
        return Delivery(self._queue.output(result.get("video"), self._cost), self._cost, usage)


def _resolution(spec: ModelSpec, family: _Family) -> str:
    if "resolution" in spec.params:
        if spec.resolution is not None:
            raise UsageError("give --resolution or the parameter resolution, not both")
        resolution = str(spec.params["resolution"])
    else:
        resolution = (spec.resolution or _DEFAULT_RESOLUTION).strip().lower()
    if family.resolutions:
        if resolution not in family.resolutions:
            choices = ", ".join(family.resolutions)
            raise UsageError(f"{spec.name} takes a resolution of {choices}, not {resolution!r}")
    elif not re.fullmatch(r"\d{3,4}p|\dk", resolution, re.IGNORECASE):
        raise UsageError(f"{spec.name} takes a resolution such as 720p, not {resolution!r}")
    return resolution


def _seconds(spec: ModelSpec, allowed: range) -> int:
    asked: object = _DEFAULT_SECONDS if spec.duration is None else spec.duration
    if "duration" in spec.params:
        if spec.duration is not None:
            raise UsageError("give --duration or the parameter duration, not both")
        asked = str(spec.params["duration"]).removesuffix("s")
    return whole_number(f"the duration of {spec.name}", asked, allowed[0], allowed[-1])


def _wan_frames(spec: ModelSpec) -> int:
    frames = clip_frames(spec, _WAN_FPS, _DEFAULT_SECONDS)
    if frames not in _WAN_FRAMES:
        least, most = _WAN_FRAMES[0], _WAN_FRAMES[-1]
        raise UsageError(
            f"{spec.name} makes {least} to {most} frames ({least // _WAN_FPS} to "
            f"{most // _WAN_FPS} seconds), not {frames}"
        )
    return frames
