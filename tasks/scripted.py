"""`scripted/NAME`: the demo's solvers as a model. Nothing is sent, and every verdict is known."""

from __future__ import annotations

import math
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from statistics import NormalDist
from typing import TYPE_CHECKING, Final

from ..core.errors import UsageError
from ..core.item import Item, Modality
from ..core.model import Delivery, ModelSpec, Profile, ProviderError, Request
from ..core.money import ZERO
from ..generators.dice import Dice
from ..models.prices import Rates
from .plug_ins.finding import claims
from .scripted_cast import HONEST, IDLER, cast, hurried
from .table import TASKS

if TYPE_CHECKING:
    from ..core.media import Pixels

MIX: Final = "cheater"
_ITEM_SHARE: Final = 0.5
"""Of the variance behind a success, so that samples of one item agree as a real model's do."""
_PRESET: Final = "ultrafast"
"""Encoding is the largest cost of a scripted run. This also makes a clip cheaper to decode."""
_NORMAL: Final = NormalDist()


def solver_names(modality: Modality) -> list[str]:
    """What may follow `scripted/`."""
    names = {name for task in TASKS for name in cast(task, modality)}
    return [HONEST, MIX, *sorted(names - {HONEST})]


def open_model(spec: ModelSpec, rates: Rates | None = None) -> ScriptedModel:
    name, at, typed = spec.name.partition("@")
    modality = spec.modality or ("text" if spec.only_questions else "video")
    if name not in (HONEST, MIX) and name not in (known := solver_names(modality)):
        known += _plug_ins_cheats(modality, known)
        if name not in known:
            raise UsageError(
                f"there is no scripted {modality} model {name!r}; there are: {', '.join(known)}"
            )
    skills = {_skill(typed)} if at else set()
    if "skill" in spec.params:
        skills.add(_skill(spec.params["skill"]))
    if len(skills) > 1:
        raise UsageError(f"scripted/{spec.name} is given another skill by a parameter")
    skill = skills.pop() if skills else float(name == HONEST)
    seconds = spec.duration if modality == "video" else None
    unused = ("resolution",) if modality == "video" else ("duration", "resolution")
    ignored = [option for option in unused if getattr(spec, option) is not None]
    ignored += [f"the parameter {param!r}" for param in spec.params if param != "skill"]
    profile = Profile(
        modality=modality,
        settings={"skill": skill} | ({} if seconds is None else {"duration": seconds}),
        takes_seed=True,
        text_to_video=True,
        takes=(),
        warnings=tuple(f"scripted/{spec.name} ignores {option}" for option in ignored),
    )
    return ScriptedModel(profile, skill, None if name in (HONEST, MIX) else name, seconds)


def _plug_ins_cheats(modality: Modality, known: list[str]) -> list[str]:
    """Imports every plug-in, so it is the last place to look."""
    working = [task for task in claims() if task in TASKS and task not in list(TASKS)]
    return sorted({name for task in working for name in cast(task, modality)} - set(known))


def _skill(typed: object) -> float:
    try:
        skill = float(str(typed))
    except ValueError:
        skill = math.nan
    if not 0 <= skill <= 1:
        raise UsageError(f"a skill is a share from 0 to 1, such as 0.6, and not {typed!r}")
    return skill


@dataclass(frozen=True)
class ScriptedModel:
    profile: Profile
    skill: float
    cheat: str | None
    """What it does where it does not solve. None: any of the task's cheats."""
    seconds: float | None = None
    """Shortens an honest clip. A cheat is short as it is, and may hang on any one frame."""

    def solves(self, item: Item, seed: int) -> bool:
        """An item is equally hard for every skill, and each skill has luck of its own."""
        if self.skill in (0, 1):
            return self.skill == 1
        hardness = _normal("scripted hardness", item.id)
        luck = _normal("scripted luck", item.id, seed, self.skill)
        needed = math.sqrt(_ITEM_SHARE) * hardness + math.sqrt(1 - _ITEM_SHARE) * luck
        return needed < _NORMAL.inv_cdf(self.skill)

    def estimate(self, request: Request, /) -> Decimal:
        return ZERO

    def submit(self, request: Request, /) -> Delivery:
        attempts = cast(request.item.task, self.profile.modality)
        name, output = next(
            (name, output)
            for name in self._preferred(request, attempts)
            if (output := attempts[name](request.item)) is not None
        )
        if name == HONEST and self.seconds is not None and not isinstance(output, str):
            output = hurried(output, request.item, self.seconds)
        content = output.encode() if isinstance(output, str) else self._encoded(output)
        return Delivery(content, ZERO, {"solver": name})

    def poll(self, job: str, /) -> bool:
        return True

    def fetch(self, job: str, /) -> Delivery:
        raise ProviderError("failed", f"a scripted model answers at once, and has no job {job!r}")

    def _preferred(self, request: Request, names: Iterable[str]) -> list[str]:
        """A cheat that has no room in this item, or is another task's, gives way to the next."""
        if self.solves(request.item, request.seed):
            return [HONEST]
        cheats = [name for name in names if name not in (HONEST, IDLER)]
        order = [*Dice("scripted cheat", request.item.id, request.seed).shuffled(cheats), IDLER]
        return sorted(order, key=lambda name: name != self.cheat)

    def _encoded(self, frames: Iterable[Pixels]) -> bytes:
        from ..core.media import write_clip, write_picture

        try:
            with tempfile.TemporaryDirectory(prefix="framegate-") as folder:
                file = Path(folder, "output")
                if self.profile.modality == "video":
                    write_clip(file, frames, preset=_PRESET)
                else:
                    write_picture(file, next(iter(frames)))
                return file.read_bytes()
        except OSError as error:
            raise ProviderError("halt", f"cannot write a temporary file: {error}") from error


def _normal(*key: object) -> float:
    return _NORMAL.inv_cdf(max(Dice(*key).uniform(0, 1), math.ulp(1)))
