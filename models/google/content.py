"""Gemini's pictures and text answers, which come in the reply to one `generateContent`."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, Final

from google.genai import Client, types

from ...core.errors import UsageError
from ...core.model import Delivery, ModelSpec, Profile, Request, Size, UnfinishedError
from ..pinning import no_duration
from ..prices import Rates
from .attachments import attached
from .connection import connected, gemini_client
from .faults import fault, translated
from .params import read_params, taken, validated
from .shapes import for_size, nearest_ratio, picture_shapes, picture_size
from .tariff import Tariff, Tokens, tallied

_THINKING: Final = ("thinking_level", "thinking_budget", "include_thoughts")
_PARAMS: Final = (
    *_THINKING,
    "max_output_tokens",
    "media_resolution",
    "safety_settings",
    "system_instruction",
    "temperature",
    "top_k",
    "top_p",
)
_TEXT_PARAMS: Final = (
    *_PARAMS,
    "frequency_penalty",
    "presence_penalty",
    "response_json_schema",
    "response_mime_type",
    "stop_sequences",
)
_TEXT_TOKENS: Final = 32_768
"""The default limit, thinking included: half of what the models allow, for a hard puzzle."""
_IMAGE_TOKENS: Final = 8192
"""The default limit: room for long thinking and a few pictures."""
_LEAST_TOKENS_PER_PICTURE: Final = {"512": 747, "1K": 1120, "2K": 1120, "4K": 2000, "8K": 2000}
_FILTERS: Final = frozenset(
    {
        "BLOCKLIST",
        "ESCALATION",
        "IMAGE_PROHIBITED_CONTENT",
        "IMAGE_RECITATION",
        "IMAGE_SAFETY",
        "MODEL_ARMOR",
        "PROHIBITED_CONTENT",
        "RECITATION",
        "SAFETY",
        "SPII",
    }
)
_FINISHED: Final = "STOP"


class _ContentModel(ABC):
    profile: Profile
    provider = "google"

    def __init__(
        self, spec: ModelSpec, params: Mapping[str, Any], tariff: Tariff, **pinned: object
    ) -> None:
        self._name, self._params, self._tariff = spec.name, params, tariff
        self._named = f"{self.provider}/{spec.name}"
        no_duration(spec)
        if "thinking_level" in params and "thinking_budget" in params:
            raise UsageError(f"{self._named} takes thinking_level or thinking_budget, not both")
        fields = dict(params)
        thinking = taken(fields, *_THINKING) or None
        self._config = validated(
            self._named,
            types.GenerateContentConfig,
            {
                **fields,
                **pinned,
                "thinking_config": thinking,
                "candidate_count": 1,
                "automatic_continuation": False,
                "automatic_function_calling": {"disable": True},
            },
        )
        self._client = self._connect(spec)

    def _connect(self, spec: ModelSpec) -> Client | None:
        return gemini_client(spec)

    def estimate(self, request: Request, /) -> Decimal | None:
        limit = self._params["max_output_tokens"]
        # The limit covers thinking, but a budget of its own is counted on top, in case it does not.
        tokens = limit + max(self._params.get("thinking_budget", 0), 0)
        return self._tariff.worst(request, self._params, tokens, self._most_pieces(limit))

    def submit(self, request: Request, /) -> Delivery:
        picture = types.Part.from_bytes(data=request.picture, mime_type="image/png")
        turn = types.Content(role="user", parts=[picture, types.Part(text=request.prompt)])
        return self._generate(turn, self._config_for(request))

    def _generate(self, turn: types.Content, config: types.GenerateContentConfig) -> Delivery:
        with translated(paid=True):
            reply = connected(self._client).models.generate_content(
                model=self._name, contents=turn, config=config
            )
        candidate = reply.candidates[0] if reply.candidates else types.Candidate()
        parts = (candidate.content and candidate.content.parts) or []
        reason = candidate.finish_reason.value if candidate.finish_reason else _FINISHED
        usage = reply.usage_metadata
        tokens = _tokens(usage) if usage else None
        cost = self._tariff.settled(tokens, self._pieces(parts, tokens))
        if content := self._output(parts, finished=reason == _FINISHED):
            reported = usage.model_dump(mode="json", exclude_none=True) if usage else {}
            return Delivery(content, cost, reported)
        if reply.prompt_feedback and (block := reply.prompt_feedback.block_reason):
            raise fault("refused", f"the prompt was blocked: {block.value}", cost)
        if reason in _FILTERS:
            raise fault("refused", f"the output was blocked: {reason}", cost)
        if reason == "PUP_LIMITED_DISABLED" and not parts:
            raise fault("halt", f"Google has restricted this account: {reason}")
        if reason == "MAX_TOKENS":
            limit = self._params["max_output_tokens"]
            cause = f"cut off at {limit:,} tokens; raise max_output_tokens"
            raise UnfinishedError(cause, _words(parts).encode(errors="replace"), cost=cost)
        said = f": {words}" if (words := candidate.finish_message or _words(parts).strip()) else ""
        raise fault("failed", f"no finished {self.profile.modality} came ({reason}){said}", cost)

    def poll(self, job: str, /) -> bool:
        return True

    def fetch(self, job: str, /) -> Delivery:
        raise fault("failed", f"{self._named} answers at once, and has no job {job!r}")

    def _config_for(self, request: Request) -> types.GenerateContentConfig:
        return self._config.model_copy(update={"seed": request.seed}, deep=True)

    @abstractmethod
    def _output(self, parts: Sequence[types.Part], *, finished: bool) -> bytes | None: ...

    @abstractmethod
    def _pieces(self, parts: Sequence[types.Part], tokens: Tokens | None) -> int:
        """How many answers or pictures were billed."""

    def _most_pieces(self, limit: int) -> int:
        return 1


class TextModel(_ContentModel):
    can_upload = True

    def __init__(self, spec: ModelSpec, rates: Rates) -> None:
        model = f"{self.provider}/{spec.name}"
        if spec.resolution is not None:
            raise UsageError(f"{model} answers in text, so it takes no resolution")
        params = {"max_output_tokens": _TEXT_TOKENS} | read_params(model, spec.params, _TEXT_PARAMS)
        self.profile = Profile(
            modality="text", settings=params, takes_seed=True, takes=("pictures", "clips")
        )
        super().__init__(
            spec, params, Tariff("text", rates.per_million), response_modalities=["TEXT"]
        )

    def submit(self, request: Request, /) -> Delivery:
        if request.attachments is None:
            return super().submit(request)
        store = connected(self._client) if self.can_upload else None
        with attached(request.attachments, store) as parts:
            turn = types.Content(role="user", parts=[*parts, types.Part(text=request.prompt)])
            return self._generate(turn, self._config_for(request))

    def _output(self, parts: Sequence[types.Part], *, finished: bool) -> bytes | None:
        """An answer that our limit cut short would be scored as the model's failure."""
        text = _words(parts)
        return text.encode(errors="replace") if finished and text.strip() else None

    def _pieces(self, parts: Sequence[types.Part], tokens: Tokens | None) -> int:
        return int(bool(_words(parts)))


class ImageModel(_ContentModel):
    def __init__(self, spec: ModelSpec, rates: Rates) -> None:
        model = f"google/{spec.name}"
        given = read_params(model, spec.params, (*_PARAMS, "aspect_ratio"))
        self._size = picture_size(model, spec, _LEAST_TOKENS_PER_PICTURE, usual="1K")
        params = {"max_output_tokens": _IMAGE_TOKENS} | given
        settings = {"image_size": self._size, **params}
        self._shapes: Mapping[str, Size] = picture_shapes(model, params.pop("aspect_ratio", None))
        if not self._most_pieces(params["max_output_tokens"]):
            raise UsageError(f"{model}: max_output_tokens leaves no room for one picture")
        tariff = Tariff("image", rates.per_million, for_size(rates.per_image, self._size))
        uncounted = spec.price is None and tariff.by_piece and not rates.per_million
        warning = (
            f"the price of {model} covers pictures alone, and Google also bills the prompt and "
            "the thinking; give their rates with --prices to count them"
        )
        self.profile = Profile(
            modality="image",
            sizes=tuple(self._shapes.values()),
            settings=settings,
            takes_seed=True,
            warnings=(warning,) if uncounted else (),
        )
        super().__init__(spec, params, tariff, response_modalities=["IMAGE"])

    def _config_for(self, request: Request) -> types.GenerateContentConfig:
        config = super()._config_for(request)
        config.image_config = types.ImageConfig(
            aspect_ratio=nearest_ratio(self._shapes, request.size), image_size=self._size
        )
        return config

    def _output(self, parts: Sequence[types.Part], *, finished: bool) -> bytes | None:
        """Drafts are marked as thoughts, and so, at times, is the only picture."""
        pictures = _pictures(parts, drafts=False) or (finished and _pictures(parts, drafts=True))
        return pictures[-1] if pictures else None

    def _pieces(self, parts: Sequence[types.Part], tokens: Tokens | None) -> int:
        shown = len(_pictures(parts, drafts=False)) or min(len(_pictures(parts, drafts=True)), 1)
        return max(shown, self._most_pieces(tokens.output_by_kind.get("image", 0) if tokens else 0))

    def _most_pieces(self, limit: int) -> int:
        return limit // _LEAST_TOKENS_PER_PICTURE[self._size]


def _words(parts: Sequence[types.Part]) -> str:
    return "".join(part.text or "" for part in parts if not part.thought)


def _pictures(parts: Sequence[types.Part], *, drafts: bool) -> list[bytes]:
    blobs = [part.inline_data for part in parts if bool(part.thought) == drafts]
    return [b.data for b in blobs if b and b.data and (b.mime_type or "image").startswith("image")]


def _tokens(usage: types.GenerateContentResponseUsageMetadata) -> Tokens:
    def by_kind(counts: Sequence[types.ModalityTokenCount] | None) -> list[tuple[str, int]]:
        return [(c.modality.value, c.token_count or 0) for c in counts or () if c.modality]

    return Tokens(
        input=usage.prompt_token_count,
        output=usage.candidates_token_count,
        thinking=usage.thoughts_token_count,
        input_by_kind=tallied(by_kind(usage.prompt_tokens_details)),
        output_by_kind=tallied(by_kind(usage.candidates_tokens_details)),
    )
