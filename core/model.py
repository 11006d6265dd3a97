"""What a model must offer to be benchmarked, and how it says what went wrong.

A model never retries a paid request and never waits for a job: the run does both, because only it
knows what has been charged. Its methods are called from several threads at once.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Final, Literal, Protocol

from .errors import FramegateError
from .item import Item, Modality
from .money import ZERO

Size = tuple[int, int]
"""Width and height in pixels."""

SUFFIXES: Final = {
    "image/png": ".png",
    "image/jpeg": ".jpg",
    "video/mp4": ".mp4",
    "video/webm": ".webm",
}
"""By an attachment's media type."""
USUAL_FRAMES: Final = 32
"""Of a question's clip, as VSI-Bench shows open models. More would overflow a modest context."""

FaultKind = Literal["busy", "halt", "rejected", "refused", "failed", "unknown"]
Form = Literal["sheet", "pictures", "clips"]


@dataclass(frozen=True, kw_only=True)
class ModelSpec:
    """What the user asked for. None leaves the choice to the provider's adapter."""

    name: str
    """What follows `provider/`."""
    modality: Modality | None = None
    duration: float | None = None
    """In seconds."""
    resolution: str | None = None
    """Such as `720p`, `1K` or `832x480`, as typed."""
    params: Mapping[str, Any] = field(default_factory=dict)
    """Further arguments for the provider, as JSON values."""
    price: Decimal | None = None
    """Of one generation. If set, the run charges this, and never calls `estimate`."""
    timeout: float = 600
    """Seconds of silence after which a reply counts as lost."""
    dry_run: bool = False
    """Nothing will be sent, so no key is needed."""
    frames: int | None = None
    """How many frames of a question's clip are sent, as pictures."""
    only_questions: bool = False
    """Every item is a question, so a model of which nothing else is known is a text model."""


@dataclass(frozen=True, kw_only=True)
class Profile:
    """What a model makes, once its defaults have been filled in."""

    modality: Modality
    sizes: tuple[Size, ...] = ()
    """The input is padded to the one nearest its own shape. Empty: any shape is kept whole."""
    frames: int | None = None
    """Of a clip, if known."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """All that is sent with every request and can change an output, as JSON values. Outputs are
    reused only under equal settings, so it holds no price, key, address or timeout."""
    takes_seed: bool = False
    poll_seconds: float = 5
    """The longest pause between two polls."""
    warnings: tuple[str, ...] = ()
    text_to_video: bool = False
    """It can work from the prompt alone. Otherwise it skips the tasks that have no picture."""
    takes_picture: bool = True
    """False skips every task whose puzzle is a picture."""
    takes: tuple[Form, ...] = ("sheet",)
    """How it is shown a question. `sheet` is one page in `Request.picture`. `pictures` fills
    `Request.attachments`, in which a clip comes as some of its frames, or whole with `clips`."""


@dataclass(frozen=True, kw_only=True)
class Attachment:
    """One of a question's pictures, or its clip."""

    label: str
    """What the prompt calls it."""
    content: bytes
    """It may be empty in a request that is only to be estimated."""
    media_type: str
    """One of `SUFFIXES`."""
    size: Size
    seconds: float | None = None
    """None for a picture."""
    frames: int = 1


@dataclass(frozen=True, kw_only=True)
class Request:
    item: Item
    """For a scripted model. It holds the key, so none of it may be sent to a real one."""
    sample: int
    prompt: str
    picture: bytes
    """A PNG of `size`. Empty for text to video, where `size` is the shape that is wanted."""
    size: Size
    seed: int
    """From 0 to 2**31 - 1, and different for each sample."""
    attachments: tuple[Attachment, ...] | None = None
    """For a question, in the prompt's order, if the model takes `pictures`. A blind one has none.
    `picture` is then empty, unless the model also takes the `sheet`."""


@dataclass(frozen=True)
class Delivery:
    content: bytes
    """The clip, the picture or the UTF-8 answer, exactly as the provider gave it."""
    cost: Decimal | None = None
    """Worked out from reported usage. None keeps the whole reservation charged."""
    usage: Mapping[str, Any] = field(default_factory=dict)


class ProviderError(FramegateError):
    """Raised by a model. From `submit`, any other exception counts as `unknown`.

    busy      Certainly not billed, and worth sending again, after `delay` seconds if given.
    halt      Not billed, and no request can succeed: a bad key, a spent quota, no such model.
    rejected  This request was turned down, and certainly not billed.
    refused   A content filter withheld the output.
    failed    The job ended, and there will never be an output.
    unknown   It may have been accepted and billed: a timeout, a dropped reply, a 5xx.

    `cost` settles a refused or failed job; None keeps the whole reservation charged. `poll` and
    `fetch` cost nothing, so the run repeats them after `busy` and `unknown`.
    """

    def __init__(
        self,
        kind: FaultKind,
        message: str,
        *,
        cost: Decimal | None = None,
        delay: float | None = None,
    ) -> None:
        super().__init__(kind, message)
        self.kind, self.message, self.cost, self.delay = kind, message, cost, delay

    def __str__(self) -> str:
        return self.message

    @property
    def billed(self) -> Decimal | None:
        """What the request cost, or None if nobody knows."""
        return ZERO if self.kind in ("busy", "halt", "rejected") else self.cost


class UnreachableError(ProviderError):
    """No connection was made. It is `busy`, but a run soon gives up on a server that never was."""

    def __init__(self, message: str) -> None:
        super().__init__("busy", message)


class UnfinishedError(ProviderError):
    """A `failed` job that left something. It was paid for, so it is kept, but never scored."""

    def __init__(self, message: str, content: bytes, *, cost: Decimal | None = None) -> None:
        super().__init__("failed", message, cost=cost)
        self.content = content


class Model(Protocol):
    """Made by a provider: any callable that takes a `ModelSpec`."""

    @property
    def profile(self) -> Profile: ...

    def estimate(self, request: Request, /) -> Decimal | None:
        """The most that this request can cost, in dollars, or None if the model has no price."""

    def submit(self, request: Request, /) -> str | Delivery:
        """Send one paid request. Returns the job's id, or the output if it comes at once."""

    def poll(self, job: str, /) -> bool:
        """Whether the job has ended. The id alone must do, even in a later process."""

    def fetch(self, job: str, /) -> Delivery: ...
