"""What a caller may fix about a math item."""

from __future__ import annotations

import re
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from ..aspects import Aspect
from ..spelling import path_in_full
from .problems import Level
from .published.catalogue import DATA_SETS, MIX
from .word_problems import SOURCE


class MathOptions(BaseModel):
    """Whatever is left unset varies from item to item."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    level: Level | None = None
    aspect: Aspect = "16:9"
    source: str | None = Field(default=None, min_length=1)
    """A published set, `mmgr` for the paper's mix, or a path. Unset is our own word problems."""
    data: str | None = Field(default=None, min_length=1)
    """Where a published source's files are. Unset downloads them."""

    _spell_path = field_validator("source", "data", mode="before")(path_in_full)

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
