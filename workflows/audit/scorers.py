"""Who scores the cases: the task's own verifier, a command or a function."""

from __future__ import annotations

import re
import shlex
import sysconfig
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Final, Protocol

from ...core.errors import UsageError
from .answers import Answer, answer_from
from .command import CommandScorer
from .function import FunctionScorer
from .planting import Needs

_ADDRESS: Final = re.compile(r"([\w.]+|[^{}]+\.py):[\w.]+")


class Scorer(Protocol):
    @property
    def name(self) -> str: ...

    def needs(self) -> Needs: ...

    def score(self, given: Mapping[str, Any], /) -> Answer | None:
        """None if it could not be asked, which only a judge out of budget says."""

    def script(self, given: Mapping[str, Any], saved: Path, /) -> str:
        """Shell lines that score the miss in the folder `saved` again."""


@dataclass(frozen=True)
class OwnVerifier:
    ocr: str | None
    name: str = "framegate verify"

    def needs(self) -> Needs:
        return None

    def score(self, given: Mapping[str, Any]) -> Answer:
        from ...tasks.verify import verify

        return answer_from(verify(**given, ocr=self.ocr), threshold=1)

    def script(self, given: Mapping[str, Any], saved: Path) -> str:
        return verify_script(given, saved, {"ocr": self.ocr})


def verify_script(
    given: Mapping[str, Any], saved: Path, options: Mapping[str, object], *switches: str
) -> str:
    """It works wherever the folder is moved, so that a miss can be sent with a report."""
    texts = {n: v.relative_to(saved) if isinstance(v, Path) else v for n, v in given.items()}
    output = str(texts.pop("output"))
    flags = [f"--{name}={text}" for name, text in {**texts, **options}.items() if text]
    return (
        f'PATH={shlex.quote(sysconfig.get_path("scripts"))}:$PATH\ncd "$(dirname "$0")" &&\n'
        f'{shlex.join(["framegate", "verify", output, *flags, *switches])} "$@"'
    )


@dataclass(frozen=True)
class Scoring:
    scorer: Scorer
    given: Mapping[str, Any]

    def __call__(self) -> Answer | None:
        return self.scorer.score(self.given)


def scorer_from(
    scorer: Callable[..., object] | str | None,
    *,
    ocr: str | None,
    threshold: float,
    timeout: float,
    in_workers: bool,
) -> Scorer:
    if scorer is None:
        return OwnVerifier(ocr)
    if ocr is not None:
        raise UsageError("ocr is for framegate's own verifier, and does not apply to a scorer")
    if callable(scorer):
        return FunctionScorer(scorer, threshold)
    if not isinstance(scorer, str):
        raise UsageError(f"a scorer is a function or text, not {type(scorer).__name__}")
    if _ADDRESS.fullmatch(scorer.strip()):
        return FunctionScorer(scorer.strip(), threshold, timeout if in_workers else None)
    if "{" not in scorer:
        raise UsageError(
            f"the scorer {scorer!r} is not MODULE:FUNCTION, FILE.py:FUNCTION, or a command with "
            "{output} in it"
        )
    return CommandScorer.parse(scorer, threshold, timeout)
