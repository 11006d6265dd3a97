"""A row's way to name a module without importing it."""

from __future__ import annotations

from collections.abc import Callable
from importlib import import_module
from typing import Any


def lazy(module: str, name: str | None = None) -> Callable[[], Any]:
    def load() -> Any:
        loaded = import_module(f"..{module}", __package__)
        return getattr(loaded, name) if name else loaded

    return load
