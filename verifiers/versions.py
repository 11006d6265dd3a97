"""Names everything that can change a verdict, so that a run knows when to score again."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

DIGEST_LENGTH = 12


def versions_of(
    settings: object, *, code: Iterable[str], libraries: Iterable[str]
) -> dict[str, str]:
    """The verifier's version is a digest of its source, so nobody has to remember to raise it."""
    root = Path(__file__).parent.parent
    sources = sorted(path for folder in code for path in (root / folder).rglob("*.py"))
    sources += sorted(Path(__file__).parent.glob("*.py"))
    text = b"".join(path.read_bytes().replace(b"\r\n", b"\n") for path in sources)
    return {
        "verifier": _digest(text),
        "settings": _digest(repr(settings).encode()),
        **{name: str(import_module(name).__version__) for name in libraries},
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:DIGEST_LENGTH]
