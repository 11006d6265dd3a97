"""One puzzle with its prompts, as stored in `item.json`."""

from __future__ import annotations

from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Modality = Literal["video", "image", "text"]


class Item(BaseModel):
    """A puzzle. It depends only on its task, settings, seed and index."""

    model_config = ConfigDict(frozen=True)

    schema_version: int = 1
    id: str
    task: str
    level: str
    seed: int
    index: int
    settings: dict[str, Any] = Field(default_factory=dict)
    """The generator's options, and what it drew for this item."""
    prompts: dict[Modality, str]
    puzzle: dict[str, Any]
    """The task's own record, such as `MazePuzzle`, as JSON. It is all that a verifier needs."""
