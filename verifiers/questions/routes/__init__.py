"""A route in words is read as a list of rooms, and that list is walked."""

from __future__ import annotations

from ....core.route import RouteKey, fault_of
from ..conclusion import conclusion_of, own_words
from ..marking import Marking
from .reading import read_route


def mark_route(reply: str, key: RouteKey, question: str = "") -> Marking:
    """With `question`, an echo of it is not taken for a route."""
    conclusion = conclusion_of(reply, question)
    route = read_route(conclusion, key.rooms, is_slot=conclusion != own_words(reply, question))
    if not route.rooms:
        return Marking(None, False, "the reply holds no route")
    fault = route.flaw or fault_of(route.rooms, key)
    return Marking(route.rooms, fault is None, fault or "")
