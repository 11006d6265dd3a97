"""`command/PROGRAM ARG...`: any local program as a model."""

from __future__ import annotations

import errno
import os
import re
import shutil
import signal
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Final

from ..core.errors import UsageError
from ..core.model import (
    SUFFIXES,
    Delivery,
    FaultKind,
    Form,
    ModelSpec,
    Profile,
    ProviderError,
    Request,
    Size,
    UnfinishedError,
)
from ..core.secrets import redact
from .arguments import as_text, filled, placeholders, split_arguments
from .prices import Rates
from .program import Ending, NotStartedError, run_program, scratch_folder

_OF_REQUEST: Final = (
    *("input", "output", "prompt", "prompt_file"),
    *("seed", "sample", "width", "height", "size"),
)
_MEDIA: Final = "{media}"
"""It becomes several arguments. A parameter of the same name goes before it."""
_OPTIONS: Final = ("duration", "resolution")
_SUFFIXES: Final = {"video": ".mp4", "image": ".png", "text": ".txt"}
_SIZE: Final = re.compile(r"([1-9]\d{0,3})\s*[x\u00d7*]\s*([1-9]\d{0,3})", re.ASCII | re.IGNORECASE)
_START_FAULTS: Final[dict[int | None, FaultKind]] = {
    errno.E2BIG: "rejected",
    **dict.fromkeys((errno.EAGAIN, errno.ENOMEM, errno.EMFILE, errno.ETXTBSY), "busy"),
}
"""Any other cause, such as a missing program or a full disk, would stop every request alike."""
_LEAST_ROOM: Final = 1 << 20
"""Bytes. With less free, hardly any output fits."""
_QUOTED_CHARACTERS: Final = 400
_LONGEST_LABEL: Final = 60


def open_model(spec: ModelSpec, rates: Rates | None = None) -> CommandModel:
    if os.name != "posix":
        raise UsageError("command/ needs process groups, which Windows lacks; use WSL")
    params = dict(spec.params)
    words = split_arguments(spec.name, params.pop("args", []))
    if taken := [name for name in params if name in (*_OF_REQUEST, *_OPTIONS)]:
        raise UsageError(f"{{{taken[0]}}} is filled in by framegate; rename the parameter")
    options = {name: value for name in _OPTIONS if (value := getattr(spec, name)) is not None}
    values = {name: as_text(value) for name, value in (options | params).items()}
    used = placeholders(words)
    takes_media = "media" in used and "media" not in values
    _check_placeholders(placeholders(w for w in words if not (takes_media and w == _MEDIA)), values)
    answers = not options and (takes_media or spec.only_questions)
    modality = spec.modality or (rates and rates.modality) or ("text" if answers else "video")
    if "output" not in used and modality != "text":
        raise UsageError(
            f"the command needs {{output}}, where {words[0]} is to write its {modality}"
        )

    sizes = _sizes(spec.resolution)
    warnings = [
        f"{words[0]} is not told {name}, since its command lacks {{{name}}}"
        for name in values
        if name not in used and not (name == "resolution" and sizes)
    ]
    if not (takes_media or used & {"input", "prompt", "prompt_file"}):
        warnings.append(
            f"{words[0]} sees no puzzle without {{input}}, {{prompt}} or {{prompt_file}}"
        )
    if modality == "text" and "output" in used and not (spec.modality or takes_media or rates):
        warnings.append(f"{words[0]} is taken for a text model; give --modality if it is not one")
    if shutil.which(words[0]) is None:
        missing = f"cannot run {words[0]!r}: there is no such program, or it is not executable"
        if not spec.dry_run:
            raise ProviderError("halt", missing)
        warnings.append(missing)
    sheet: tuple[Form, ...] = ("sheet",) if "input" in used or not takes_media else ()
    profile = Profile(
        modality=modality,
        sizes=sizes,
        frames=_frames(spec) if modality == "video" else None,
        settings={"command": list(words), **options, **({"params": params} if params else {})},
        takes_seed="seed" in used,
        text_to_video="input" not in used,
        warnings=tuple(warnings),
        takes=(*sheet, "pictures", "clips") if takes_media else sheet,
    )
    return CommandModel(profile, words, values, spec.timeout)


def _check_placeholders(used: set[str], values: Mapping[str, str]) -> None:
    for name in sorted(used - {*_OF_REQUEST, *values}):
        if name in _OPTIONS:
            raise UsageError(f"the command uses {{{name}}}, so give --{name}")
        if name == "media":
            raise UsageError(f"{_MEDIA} becomes several arguments, so it must be one by itself")
        known = ", ".join([*_OF_REQUEST, "media", *_OPTIONS])
        raise UsageError(
            f"{{{name}}} is neither a parameter nor one of {known}; "
            f"write {{{{{name}}}}} for the plain text"
        )


def _sizes(resolution: str | None) -> tuple[Size, ...]:
    """Only WIDTHxHEIGHT is a size: programs disagree on how wide 480p is."""
    found = _SIZE.fullmatch((resolution or "").strip())
    return ((int(found[1]), int(found[2])),) if found else ()


def _frames(spec: ModelSpec) -> int | None:
    frames, fps = spec.params.get("frames", spec.params.get("num_frames")), spec.params.get("fps")
    if isinstance(frames, int):
        return frames
    return round(spec.duration * fps) if spec.duration and isinstance(fps, int | float) else None


@dataclass(frozen=True)
class CommandModel:
    profile: Profile
    words: tuple[str, ...]
    values: Mapping[str, str]
    """Of the placeholders that are the same for every request."""
    timeout: float

    def estimate(self, request: Request, /) -> None:
        """The program may well call a paid service, so only its user can say that it is free."""

    def submit(self, request: Request, /) -> Delivery:
        with ExitStack() as stack:
            try:
                folder = stack.enter_context(scratch_folder())
                output = folder / "out" / f"output{_SUFFIXES[self.profile.modality]}"
                arguments = self._prepare(request, folder, output)
                to_file = "output" in placeholders(self.words)
                stdout = None if to_file else stack.enter_context(output.open("wb"))
            except OSError as error:
                raise ProviderError("halt", f"cannot write the program's input: {error}") from error
            try:
                ending = run_program(arguments, timeout=self.timeout, scratch=folder, stdout=stdout)
            except NotStartedError as error:
                kind = _START_FAULTS.get(error.errno, "halt")
                raise ProviderError(
                    kind, f"cannot run {self.words[0]!r}: {error.strerror}"
                ) from None
            if (content := _written(output)) and ending.status == 0:
                return Delivery(content)
            raise UnfinishedError(self._failure(ending), content)

    def poll(self, job: str, /) -> bool:
        return True

    def fetch(self, job: str, /) -> Delivery:
        raise ProviderError("failed", f"a program answers at once, and has no job {job!r}")

    def _prepare(self, request: Request, folder: Path, output: Path) -> list[str]:
        if _is_full(folder):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(folder.parent))
        picture, prompt = folder / "input.png", folder / "prompt.txt"
        if request.picture:
            picture.write_bytes(request.picture)
        prompt.write_bytes(request.prompt.encode(errors="replace"))
        output.parent.mkdir()
        width, height = request.size
        facts = (picture, output, request.prompt, prompt, request.seed, request.sample)
        texts = map(str, (*facts, width, height, f"{width}x{height}"))
        values = {**self.values, **dict(zip(_OF_REQUEST, texts, strict=True))}
        media = list(map(str, _media_files(request, picture)))
        arguments: list[str] = []
        for word in self.words:
            is_media = word == _MEDIA and "media" not in values
            arguments += media if is_media else filled([word], values)
        if any("\0" in argument for argument in arguments):
            raise ProviderError("rejected", "an argument cannot hold NUL; use {prompt_file}")
        return arguments

    def _failure(self, ending: Ending) -> str:
        # Progress bars redraw their line, and only its last state is worth quoting.
        lines = (line.rstrip().rpartition("\r")[2] for line in redact(ending.stderr).split("\n"))
        said = " ".join(" ".join(lines).split())
        if len(said) > _QUOTED_CHARACTERS:
            said = f"...{said[-_QUOTED_CHARACTERS:]}"
        return f"{self.words[0]} {self._fate(ending.status)}{': ' if said else ''}{said}"

    def _fate(self, status: int | None) -> str:
        if status is None:
            return f"was ended after {self.timeout:g} s (see --timeout)"
        if status < 0:
            return f"was ended by signal {-status} ({signal.strsignal(-status)})"
        return f"exited with status {status}{'' if status else ', but wrote no output'}"


def _media_files(request: Request, picture: Path) -> Iterator[Path]:
    """Written beside `picture`, which stands in for them where the item is no question."""
    if request.attachments is None and request.picture:
        yield picture
    for place, attachment in enumerate(request.attachments or (), start=1):
        label = "-".join(re.findall(r"[a-z0-9]+", attachment.label.lower()))[:_LONGEST_LABEL]
        file = picture.with_name(f"{place:03}-{label}{SUFFIXES[attachment.media_type]}")
        file.write_bytes(attachment.content)
        yield file


def _written(output: Path) -> bytes:
    """A lone file beside it will do, since some programs choose the suffix themselves."""
    files = [output] if output.is_file() else [f for f in output.parent.glob("*") if f.is_file()]
    return files[0].read_bytes() if len(files) == 1 else b""


def _is_full(folder: Path) -> bool:
    try:
        usage = shutil.disk_usage(folder.parent)
    except OSError:
        return False
    return usage.total > 0 and usage.free < _LEAST_ROOM  # Some mounts report no size at all.
