"""Putting a run's results before its judge, a few at a time, and storing each answer at once."""

from __future__ import annotations

import threading
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Final, Generic, Literal, TypeVar

from ...core.errors import FramegateError
from ...core.item import Item
from ...core.verdict import Verdict
from ..budget import Budget
from ..buying.brake import Brake
from ..foreign import Foreign
from ..pool import Failure
from ..results import Status
from ..transfer import DownloadError, Parcel, Remote, on_disk
from ..walk import storable
from .counsel import AT_ONCE, Counsel, is_final
from .judgements import enter_judge, keep_judgement

Key = TypeVar("Key")
Fate = Literal["judged", "kept", "unanswered", "unasked"]
_STANDING: Final = """
SELECT results.status, results.verdict, judgements.status, final FROM results
LEFT JOIN judgements ON result = id AND judge = ? WHERE id = ?
"""


@dataclass(frozen=True)
class Matter:
    """A stored result, and where to find what it is about."""

    result: int
    output: Path | Remote | Parcel
    item: Callable[[], Item | Foreign]


class Referee(Generic[Key]):
    """Samples with the same bytes have one result, about which the judge is asked once."""

    def __init__(self, counsel: Counsel, budget: Budget, brake: Brake, at_once: int = AT_ONCE):
        self.counsel, self._budget, self._brake = counsel, budget, brake
        counsel.meter, choice = budget, counsel.judging.choice
        with budget.transaction() as database:
            self.judge = enter_judge(database, choice.model, choice.only, counsel.judging.identity)
        self.fates: Counter[Fate] = Counter()
        """Of the samples that needed the judge."""
        self.troubles: Counter[str] = Counter()
        """Why outputs could not be shown to it."""
        self._at_once = at_once
        self._waiting: deque[tuple[Key, Matter]] = deque()
        self._asking: dict[int, list[Key]] = {}
        self._heard: dict[int, tuple[Status, Fate]] = {}
        self._ended: SimpleQueue[tuple[int, Status, Fate]] = SimpleQueue()

    @property
    def backlog(self) -> int:
        return len(self._waiting) + len(self._asking)

    def add(self, key: Key, matter: Matter) -> None:
        self._waiting.append((key, matter))

    def work(self, timeout: float) -> list[tuple[Key, Status]]:
        """The samples that it is done with, each with the status that the run now gives it."""
        done: list[tuple[Key, Status]] = []
        while self._waiting and len(self._asking) < self._at_once and not self._brake.interrupted:
            key, matter = self._waiting.popleft()
            if status := self._begin(key, matter):
                done.append((key, status))
        return done + self._collect(0 if done else timeout)

    def drain(self) -> None:
        """Takes in the replies that are paid for, unless the user will not wait."""
        while self._asking and not self._brake.impatient:
            self._collect(0.02)

    def _begin(self, key: Key, matter: Matter) -> Status | None:
        """The status, if there is nothing to wait for."""
        if matter.result in self._asking:
            self._asking[matter.result].append(key)
            return None
        if heard := self._heard.get(matter.result):
            self.fates[heard[1]] += 1
            return heard[0]
        with self._budget.transaction() as database:
            found = database.execute(_STANDING, (self.judge.id, matter.result)).fetchone()
        measured: Status = found[0]
        stored, judged, final = found[1:]
        if final:
            self.fates["kept"] += 1
            return judged  # type: ignore[no-any-return]
        verdict = Verdict.model_validate_json(stored) if stored else None
        if verdict is None or not self.counsel.judging.wanted(verdict):
            return "undecided" if verdict and self.judge.alone else measured
        if self.counsel.stopped or self._brake.pulled:
            self.fates["unasked"] += 1
            return "undecided"
        self._asking[matter.result] = [key]
        arguments = matter, verdict, judged is not None
        threading.Thread(target=self._fly, args=arguments, daemon=True).start()
        return None

    def _fly(self, matter: Matter, verdict: Verdict, again: bool) -> None:
        ending: tuple[Status, Fate] = "undecided", "unasked"
        try:
            ending = self._ask(matter, verdict, again) or ending
        except (FramegateError, DownloadError, OSError) as error:
            self.troubles[storable(getattr(error, "cause", None) or str(error))] += 1
        except BaseException as error:  # Ours, or the disk's: what is paid for might be lost.
            self._brake.pull(storable(Failure.of(error).reason))
        if self.counsel.fault:
            self._brake.pull(self.counsel.fault)
        self._ended.put((matter.result, *ending))

    def _ask(self, matter: Matter, verdict: Verdict, again: bool) -> tuple[Status, Fate] | None:
        with on_disk(matter.output) as output:
            judged = self.counsel.ask(verdict, output, matter.item(), again=again)
        if judged is None:
            return None
        with self._budget.transaction() as database:
            keep_judgement(database, matter.result, self.judge, judged, final=is_final(judged))
        if is_final(judged):
            return judged.outcome, "judged"
        return judged.outcome, "unanswered" if self.counsel.needed is None else "unasked"

    def _collect(self, timeout: float) -> list[tuple[Key, Status]]:
        done: list[tuple[Key, Status]] = []
        with suppress(Empty):
            while self._asking:
                result, status, fate = self._ended.get(timeout=0 if done else timeout)
                keys = self._asking.pop(result)
                self._heard[result] = status, fate
                self.fates[fate] += len(keys)
                done += [(key, status) for key in keys]
        return done
