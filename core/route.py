"""What a route in words is walked through."""

from __future__ import annotations

from typing import Literal

from .camera import Record


class RouteKey(Record):
    kind: Literal["route"] = "route"
    example: str
    """One valid route, for the reference solution. No reply is compared with it."""
