"""Replies on disk, one file each. A cache that is damaged or cannot be written only misses."""

from __future__ import annotations

import hashlib
import json
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Final

from ..models.judge import Clip, Inquiry

CACHE_VARIABLE: Final = "FRAMEGATE_JUDGE_CACHE"


def digest_of(inquiry: Inquiry, *settings: str) -> str:
    """Of all that the judge is shown, so the output's name and wrapping play no part."""
    rates = [part.fps for part in inquiry.parts if isinstance(part, Clip)]
    seen = [hashlib.sha256(each.jpeg).hexdigest() for each in inquiry.stills + inquiry.frames]
    return hashlib.sha256(json.dumps([settings, inquiry.words, rates, seen]).encode()).hexdigest()


class ReplyCache:
    def __init__(self) -> None:
        self._folder = _folder()

    def read(self, digest: str, vote: int) -> str | None:
        try:
            seal, _, reply = self._path(digest, vote).read_bytes().partition(b"\n")
        except OSError:
            return None
        return reply.decode(errors="replace") if seal == _seal(digest, vote, reply) else None

    def write(self, digest: str, vote: int, reply: bytes) -> bool:
        path = self._path(digest, vote)
        partial = path.with_name(f".{os.urandom(8).hex()}.partial")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(_seal(digest, vote, reply) + b"\n" + reply)
            partial.replace(path)
        except OSError:
            with suppress(OSError):
                partial.unlink()
            return False
        return True

    def _path(self, digest: str, vote: int) -> Path:
        return self._folder / digest[:2] / f"{digest}-{vote}.txt"


def _seal(digest: str, vote: int, reply: bytes) -> bytes:
    """Ties a file to its name, so that neither damage nor a mix-up of files is believed."""
    return hashlib.sha256(f"{digest} {vote} ".encode() + reply).hexdigest().encode()


def _folder() -> Path:
    if named := os.environ.get(CACHE_VARIABLE, "").strip():
        return Path(named).expanduser().absolute()
    usual = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or usual
    return Path(base).expanduser().absolute() / "framegate" / "judge"
