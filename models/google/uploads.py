"""A clip in Gemini's file store, for as long as one request needs it."""

from __future__ import annotations

import io
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Final

from google.genai import Client, types

from ...core.model import FaultKind, ProviderError
from .faults import translated

_PATIENCE: Final = 300.0
"""Seconds. A clip of a few minutes is ready within one."""
_FIRST_PAUSE: Final = 0.1
_LONGEST_PAUSE: Final = 5.0


@contextmanager
def uploaded(client: Client, clip: bytes, media_type: str = "video/mp4") -> Iterator[str]:
    """The file's URI, once it can be used. It has no name of ours, and is deleted afterwards."""
    with _unbilled():
        file = client.files.upload(file=io.BytesIO(clip), config={"mime_type": media_type})
    name = file.name or ""
    try:
        deadline, pause = time.monotonic() + _PATIENCE, _FIRST_PAUSE
        while file.state == types.FileState.PROCESSING and time.monotonic() < deadline:
            time.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)
            with _unbilled():
                file = client.files.get(name=name)
        if file.state != types.FileState.ACTIVE or not file.uri:
            state = file.state.value if file.state else "in no known state"
            raise ProviderError("rejected", f"the uploaded clip cannot be used: it is {state}")
        yield file.uri
    finally:
        # What cannot be deleted expires in two days.
        with suppress(ProviderError), translated(paid=False):
            client.files.delete(name=name)


@contextmanager
def _unbilled() -> Iterator[None]:
    """Files are free, so even a lost reply leaves nothing charged."""
    try:
        with translated(paid=False):
            yield
    except ProviderError as error:
        kind: FaultKind = "halt" if error.kind == "halt" else "rejected"
        raise ProviderError(kind, f"the upload failed: {error}", delay=error.delay) from None
