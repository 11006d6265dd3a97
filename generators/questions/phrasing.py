"""Turns of phrase that every question task needs."""

from __future__ import annotations

from collections.abc import Iterable


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def listing(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last
