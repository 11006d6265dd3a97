"""A completion as trl gives it: plain text, or a conversation."""

from __future__ import annotations

from typing import Any


def said(completion: Any) -> Any:
    """Of a conversation, the assistant's last words. What a tool replied is no answer."""
    if not isinstance(completion, list | tuple):
        return completion
    own = [turn for turn in completion if turn.get("role", "assistant") == "assistant"]
    content = own[-1].get("content") if own else None
    if isinstance(content, list):
        return "".join(part["text"] for part in content if part.get("type") == "text")
    return content or ""
