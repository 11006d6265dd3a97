"""The kinds of question that are drafted, and the file of templates for them."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Final, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from ...core.errors import UnreadableError
from ...core.item import first_problem
from ...core.media.text import read_text
from ..rubric import Text

Kind = Literal[
    "constrained_localization", "reference_retrieval", "route_planning", "counterfactual"
]
Level = Literal["easy", "hard"]
KINDS: Final[tuple[Kind, ...]] = get_args(Kind)
LEVELS: Final[tuple[Level, ...]] = get_args(Level)
CHOICE_KINDS: Final[tuple[Kind, ...]] = ("constrained_localization", "counterfactual")
"""The others are answered in the replier's own words."""
_MOST_SHAPES: Final = 20
"""All of a kind's are sent, so that the model can take one that fits the clip."""

_Shapes = Annotated[
    tuple[Text, ...],
    Field(min_length=1, max_length=_MOST_SHAPES),
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]


class Template(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    about: Text
    easy: _Shapes
    hard: _Shapes

    def shapes(self, level: Level) -> tuple[str, ...]:
        return self.easy if level == "easy" else self.hard


Templates = Mapping[Kind, Template]


def load_templates(own: Path | None = None) -> Templates:
    """Each field of the user's file replaces ours."""
    ours = _laid_over({}, Path(__file__).with_name("templates.toml"))
    return ours if own is None else _laid_over(ours, own)


def kind_named(typed: str) -> Kind | None:
    name = "_".join(typed.lower().replace("-", " ").split())
    return next((kind for kind in KINDS if kind == name), None)


def _laid_over(under: Templates, path: Path) -> Templates:
    if (text := read_text(path)) is None:
        raise UnreadableError(path, "a clip or picture, not a file of templates")
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise UnreadableError(path, f"not valid TOML: {error}") from None
    headings = ", ".join(f"[{kind}]" for kind in KINDS)
    if not any(tables.values()):
        raise UnreadableError(path, f"holds no template; they go under {headings}")
    given: dict[Kind, Template] = {}
    for name, table in tables.items():
        if (kind := kind_named(name)) is None or not isinstance(table, dict):
            raise UnreadableError(path, f"{name!r} is not one of the tables {headings}")
        fields = {field.lower(): value for field, value in table.items()}
        if kind in given or len(fields) < len(table):
            raise UnreadableError(path, f"[{kind}] or one of its fields is given twice")
        if strangers := sorted(fields.keys() - Template.model_fields.keys()):
            cause = f"[{name}] has no field {strangers[0]!r}; it has about, easy and hard"
            raise UnreadableError(path, cause)
        try:
            given[kind] = Template.model_validate(dict(under.get(kind, ())) | fields)
        except ValidationError as error:
            raise UnreadableError(path, f"[{name}] {first_problem(error)}") from None
    return {**under, **given}
