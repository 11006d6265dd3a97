"""A question's record: its words, what is shown with it, and its key."""

from __future__ import annotations

from string import ascii_uppercase
from typing import Annotated, Any, ClassVar, Final, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from .camera import Camera, Record
from .cast import Person
from .change import Change
from .extents import HOUSE_SPAN, check_together, check_view
from .house import House
from .route import RouteKey

LETTERS: Final = ascii_uppercase
Frame = Literal["camera", "object", "world"]
Role = Literal["anchor", "bridge", "birds-eye", "clip", "outcome", "spare"]
"""Several clips are synchronized views. A spare is one more, which the question does not need."""
Evidence = Literal[
    "views",
    "no-bridges",
    "birds-eye",
    "metadata",
    "outcome",
    "blind",
    "one-view",
    "all-views",
    "window",
]
Labels = Literal["geometry", "simulation", "published", "model-labelled", "authored"]


class _Sparse(Record):
    """Runs know a question by its JSON, so a field that only some use is left out when empty."""

    _OPTIONAL: ClassVar[tuple[str, ...]] = ()

    @model_serializer(mode="wrap")
    def _without_empty_fields(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        fields: dict[str, Any] = dump(self)
        return {name: one for name, one in fields.items() if one or name not in self._OPTIONAL}


class Window(Record):
    """In seconds from a clip's first frame."""

    start: float = Field(ge=0)
    end: float = Field(le=1e9)

    @model_validator(mode="after")
    def _ends_after_it_starts(self) -> Self:
        if self.end <= self.start:
            raise ValueError(f"the window ends at {self.end:g} s, but starts at {self.start:g} s")
        return self


class ChoiceKey(Record):
    kind: Literal["choice"] = "choice"
    letters: tuple[str, ...] = Field(min_length=1)
    several: bool = False
    """The question says that more than one option may be right."""


class NumberKey(Record):
    kind: Literal["number"] = "number"
    value: float
    unit: str = ""
    """That the question asks for, such as "m". Empty for a count."""


class NameKey(Record):
    """One thing among known others."""

    kind: Literal["name"] = "name"
    name: str
    """Its colour and its noun, such as "teal armchair"."""
    rivals: tuple[str, ...] = ()
    """The names of all the other things that a reply might mean."""
    given: tuple[str, ...] = ()
    """Those of the rivals that the question itself names, and that a reply may repeat."""


class TextKey(Record):
    """Free text, from an import or a draft. Rules settle only the plain cases."""

    kind: Literal["text"] = "text"
    text: str = Field(min_length=1)


Key = Annotated[ChoiceKey | NumberKey | NameKey | TextKey | RouteKey, Field(discriminator="kind")]


class Origin(Record):
    """Where an imported picture or clip came from."""

    path: str
    sha256: str
    row: int | None = None
    place: int | None = None
    """In a table that embeds its pictures: the row, and the picture's place in it."""


class Medium(_Sparse):
    """A picture or a clip in the item's folder. Ours can be drawn again from the house."""

    _OPTIONAL = ("frames", "part")

    file: str = Field(pattern=r"^\w[\w.-]*$")
    role: Role
    label: str
    """What the question calls it, such as "View A"."""
    cameras: tuple[Camera, ...] = ()
    """One for a picture, or one for each frame."""
    fps: float | None = Field(default=None, gt=0, le=1e6)
    origin: Origin | None = None
    frames: int | None = Field(default=None, gt=0, le=100_000)
    """Of a clip from one fixed camera."""
    part: Window | None = None
    """The file holds only this stretch of the origin, or of what the camera films."""


class Twin(Record):
    """A scene that one view cannot tell from the real one, and in which the answer is another."""

    view: str
    """That view's label."""
    letter: str
    people: dict[int, Person | None] = Field(default_factory=dict)
    """Those who differ, by their place in the cast. None is absent, and a new place is added."""
    cameras: dict[str, Camera] = Field(default_factory=dict)
    """Those that stand elsewhere, by their view's label."""


class Question(_Sparse):
    _OPTIONAL = ("window", "cast", "twins")

    type: str
    frame: Frame | None = None
    """In which its directions are given, if it has any."""
    text: str
    options: tuple[str, ...] = Field(default=(), max_length=len(LETTERS))
    key: Key
    chance: float | None = Field(default=None, ge=0, le=1)
    """What an even guess scores. None if there is nothing to guess among."""
    labels: Labels = "geometry"
    """Where the key comes from."""
    chain: tuple[str, ...] = ()
    """The steps of reasoning that lead to the key. They are never sent."""
    media: tuple[Medium, ...] = ()
    metadata: str | None = None
    """The scene's geometry as text, before any change."""
    evidence: Evidence = "views"
    """What is shown, unless a run asks for something else."""
    house: House | None = None
    change: Change | None = None
    change_words: str = ""
    """The change as the question tells it."""
    window: Window | None = None
    """The stretch of its clips that holds all the evidence."""
    cast: tuple[Person, ...] = ()
    twins: tuple[Twin, ...] = ()
    """One for each camera: the proof that no single view answers it. They are never sent."""

    @model_validator(mode="after")
    def _key_is_an_option(self) -> Self:
        if isinstance(self.key, ChoiceKey):
            lettered = set(LETTERS[: len(self.options)])
            if not set(self.key.letters) <= lettered:
                raise ValueError(f"the key {', '.join(self.key.letters)} is not among the options")
            if len(self.key.letters) > 1 and not self.key.several:
                raise ValueError("the key has several letters, but the question asks for one")
        return self

    @model_validator(mode="after")
    def _is_in_its_house(self) -> Self:
        if self.house is not None:
            corner = self.house.corner
            for camera in (camera for medium in self.media for camera in medium.cameras):
                check_view(camera, corner)
            stops = [stop.place for person in self.cast for stop in person.stops]
            check_together([corner, *stops], HOUSE_SPAN, "the people and the house")
        return self


def chance_among(options: int, *, several: bool = False) -> float:
    """With `several`, of any set that is not empty."""
    return 1 / (2**options - 1 if several else options)
