"""`vertex/NAME`: on Vertex AI, Veo's clips by long-running operations, and Gemini's answers."""

from __future__ import annotations

import re
import threading
from decimal import Decimal
from typing import Any, Final

import fsspec
from google.genai import Client, types
from google.oauth2.credentials import Credentials

from ..core.errors import UsageError
from ..core.model import Delivery, Model, ModelSpec, Profile, ProviderError, Request
from ..core.money import ZERO
from ..core.urls import protocols
from .google import guessed_modality
from .google.connection import base_url, check_model_id, credential, http_options, setting
from .google.content import TextModel
from .google.faults import fault, tells_of_filter, translated
from .google.jobs import LastReply, read_elsewhere
from .google.params import of_the_output, read_params, validated
from .google.shapes import FRAMES_PER_SECOND, clip, for_size, nearest_ratio
from .prices import Rates

_PARAMS: Final = (
    "aspect_ratio",
    "compression_quality",
    "generate_audio",
    "labels",
    "negative_prompt",
    "output_gcs_uri",
    "person_generation",
)
_DEFAULTS: Final = {
    # No verifier listens, and the audio filter rejects harmless prompts.
    "generate_audio": False,
    "resize_mode": "PAD",
}
_PROJECT_VARIABLES: Final = ("GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT")
_TOKEN_VARIABLES: Final = ("GOOGLE_OAUTH_ACCESS_TOKEN", "CLOUDSDK_AUTH_ACCESS_TOKEN")
_USUAL_LOCATION: Final = "us-central1"
_PROJECT: Final = re.compile(r"[a-z0-9][a-z0-9.:-]*")
_LOCATION: Final = re.compile(r"[a-z0-9-]+")
"""It becomes part of the host's name."""
_OPERATION: Final = re.compile(rf"projects/[^/]+/locations/({_LOCATION.pattern})/.+/operations/.+")
_FREE: Final = re.compile(r"not (be |been )?(charged|billed)|no charge", re.IGNORECASE)


def open_model(spec: ModelSpec, rates: Rates | None) -> Model:
    rates = rates or Rates()
    modality = spec.modality or rates.modality
    if modality == "video" or not (modality or spec.name.startswith(("gemini", "imagen"))):
        return Veo(spec, rates)
    if (modality or guessed_modality(spec.name)) != "text" or spec.name.startswith("veo"):
        raise UsageError(
            f"vertex/ serves only Veo's clips and Gemini's text; use google/ for {spec.name}"
        )
    return Gemini(spec, rates)


class _Clients:
    """One for each location, since a job is known only where it was started."""

    def __init__(self, spec: ModelSpec) -> None:
        self._spec, self._url = spec, base_url("GOOGLE_VERTEX_BASE_URL")
        self._token, self._project = credential(*_TOKEN_VARIABLES), setting(*_PROJECT_VARIABLES)
        self._location = setting("GOOGLE_CLOUD_LOCATION") or _USUAL_LOCATION
        if not spec.dry_run and not _PROJECT.fullmatch(self._project or ""):
            raise UsageError(f"vertex/{spec.name} needs a project's id in GOOGLE_CLOUD_PROJECT")
        if not _LOCATION.fullmatch(self._location):
            raise UsageError(f"GOOGLE_CLOUD_LOCATION must be a region such as {_USUAL_LOCATION}")
        self._clients: dict[str, Client] = {}
        self._lock = threading.Lock()
        if not spec.dry_run:
            self.at(self._location)

    def at(self, location: str | None = None) -> Client:
        if self._spec.dry_run:
            raise fault("halt", "a dry run sends nothing")
        location = location or self._location
        with self._lock:
            if location not in self._clients:
                self._clients[location] = Client(
                    enterprise=True,
                    project=self._project,
                    location=location,
                    # Without a token, the SDK looks for default credentials at the first request.
                    credentials=Credentials(self._token) if self._token else None,  # type: ignore[no-untyped-call]
                    http_options=http_options(self._url, self._spec.timeout),
                )
            return self._clients[location]


class Gemini(TextModel):
    provider = "vertex"
    can_upload = False
    """Vertex has no store for files."""

    def _connect(self, spec: ModelSpec) -> Client | None:
        check_model_id(spec.name)
        clients = _Clients(spec)
        return None if spec.dry_run else clients.at()


class Veo:
    def __init__(self, spec: ModelSpec, rates: Rates) -> None:
        model, self._name = f"vertex/{spec.name}", spec.name
        self._timeout = spec.timeout
        check_model_id(spec.name)
        params = read_params(model, spec.params, _PARAMS)
        self._clip = clip(
            model,
            spec,
            params.get("aspect_ratio"),
            durations=(4, 6, 8),
            usual_duration=8,
            resolutions=("720p", "1080p", "4k"),
        )
        seconds, resolution = self._clip.seconds, self._clip.resolution
        fields: dict[str, Any] = {"duration_seconds": seconds, "resolution": resolution}
        fields |= _DEFAULTS | params
        self._config = validated(
            model, types.GenerateVideosConfig, fields | {"number_of_videos": 1}
        )
        if (bucket := self._config.output_gcs_uri) is not None:
            _check_bucket(model, bucket)
        per_second = for_size(rates.per_second, resolution)
        self._price = None if per_second is None else per_second * seconds
        self.profile = Profile(
            modality="video",
            sizes=tuple(self._clip.shapes.values()),
            frames=seconds * FRAMES_PER_SECOND,
            settings={"duration": seconds, "resolution": resolution}
            | of_the_output(_DEFAULTS | params),
            takes_seed=True,
            poll_seconds=10,
            text_to_video=True,
        )
        self._last = LastReply[types.GenerateVideosOperation]()
        self._clients = _Clients(spec)

    def estimate(self, request: Request, /) -> Decimal | None:
        return self._price

    def submit(self, request: Request, /) -> str:
        source = types.GenerateVideosSource(prompt=request.prompt)
        ratio = nearest_ratio(self._clip.shapes, request.size)
        config = self._config.model_copy(update={"aspect_ratio": ratio, "seed": request.seed})
        if request.picture:
            source.image = types.Image(image_bytes=request.picture, mime_type="image/png")
        else:
            config.resize_mode = None  # It is for a picture only.
        with translated(paid=True):
            operation = self._clients.at().models.generate_videos(
                model=self._name, source=source, config=config
            )
        if not operation.name:
            raise fault("unknown", "the reply names no job")
        return operation.name

    def poll(self, job: str, /) -> bool:
        operation = self._get(job)
        if operation.done:
            self._last.keep(job, operation)
        return bool(operation.done)

    def fetch(self, job: str, /) -> Delivery:
        operation = self._last.take(job, self._get)
        if not operation.done:
            raise fault("busy", "the job has not ended")
        response = operation.response or types.GenerateVideosResponse()
        for video in (made.video for made in response.generated_videos or () if made.video):
            content = video.video_bytes
            if not content and video.uri:
                content = read_elsewhere(video.uri, self._price, self._timeout)
            if content:
                # Veo reports no usage: it bills the seconds that were asked for.
                return Delivery(content, self._price, {"seconds": self._clip.seconds})
        raise _no_clip(operation.error or {}, response)

    def _get(self, job: str) -> types.GenerateVideosOperation:
        named = _OPERATION.fullmatch(job)
        with translated(paid=False):
            operations = self._clients.at(named[1] if named else None).operations
            return operations.get(types.GenerateVideosOperation.model_validate({"name": job}))


def _check_bucket(model: str, uri: str) -> None:
    if protocols(uri) != ["gs"]:
        raise UsageError(f"{model}: output_gcs_uri must start with gs://")
    try:
        fsspec.get_filesystem_class("gs")
    except ImportError:  # It must show before a clip is paid for.
        raise UsageError(f"{model}: output_gcs_uri needs gcsfs: pip install gcsfs") from None


def _no_clip(error: dict[str, Any], response: types.GenerateVideosResponse) -> ProviderError:
    reasons = "; ".join(response.rai_media_filtered_reasons or ())
    cause = reasons or str(error.get("message") or error or "no cause is given")
    # Whether a job without a clip is billed is not documented, so only Google's word frees it.
    cost = ZERO if _FREE.search(cause) else None
    if reasons or response.rai_media_filtered_count or tells_of_filter(cause):
        return fault("refused", f"the clip was filtered: {cause}", cost)
    return fault("failed", f"the job ended without a clip: {cause}", cost)
