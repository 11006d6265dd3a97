"""An event to be shown, and our own sets of them."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from ...core.physics import PhysicsPuzzle


@dataclass(frozen=True)
class Event:
    puzzle: PhysicsPuzzle
    level: str
    matter: str = ""
    """Such as "solid-fluid", where it is known."""


@cache
def own_events(name: str, matter: str = "") -> tuple[Event, ...]:
    assert __package__ is not None
    rows = tomllib.loads(files(__package__).joinpath(f"{name}.toml").read_text("utf-8"))["event"]
    return tuple(Event(PhysicsPuzzle.model_validate(row), row["level"], matter) for row in rows)
