"""What a caller may fix about a math item."""

from __future__ import annotations

import os
import re
from typing import Final, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from .problems import Level
from .published.catalogue import DATA_SETS, MIX
from .word_problems import SOURCE

Aspect = Literal["1:1", "16:9", "9:16"]
PICTURE_SIZES: Final[dict[Aspect, tuple[int, int]]] = {
    "1:1": (720, 720),
    "16:9": (1280, 720),
    "9:16": (720, 1280),
}


class MathOptions(BaseModel):
    """Whatever is left unset varies from item to item."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    aspect: Aspect = "16:9"
    source: str | None = Field(default=None, min_length=1)
    """A published set, `mmgr` for the paper's mix, or a path. Unset is our own word problems."""
    data: str | None = Field(default=None, min_length=1)
    """Where a published source's files are. Unset downloads them."""

    @field_validator("source", "data", mode="before")
    @classmethod
    def _spell_path(cls, value: object) -> object:
        # Absolute, so that Path("gsm8k") stays a folder.
        return os.path.abspath(value) if isinstance(value, os.PathLike) else value  # noqa: PTH100

    @field_validator("source")
    @classmethod
    def _spell_name(cls, source: str | None) -> str | None:
        """`MATH-500` and `AIME 2024` are how the sets call themselves."""
        if source is None or source == SOURCE:
            return None
        names = {name.replace("-", ""): name for name in (*DATA_SETS, MIX)}
        return names.get(re.sub(r"[-_ ]|20(?=2[45]$)", "", source.lower()), source)

    @model_validator(mode="after")
    def _data_has_a_source(self) -> Self:
        if self.data and self.source not in (*DATA_SETS, MIX):
            raise ValueError(f"data needs a source that names it: {', '.join(DATA_SETS)} or {MIX}")
        return self
