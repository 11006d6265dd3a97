"""The options of `bench` that describe a model. Each holds for all models, or for one."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, Final, TypeVar, get_args

import click

from ..core.errors import UnreadableError, UsageError
from ..core.item import Modality
from ..core.model import ModelSpec
from ..core.money import parse_dollars

Value = TypeVar("Value")
Command = TypeVar("Command", bound=Callable[..., Any])

_SCOPE: Final = re.compile(r"([0-9]{1,3}):(.*)", re.DOTALL)
_OPTIONS: Final = {
    "price": ("USD", "The cost of one generation, in place of the price table."),
    "duration": ("SECONDS", "Of a clip.  [default: the model's]"),
    "resolution": ("SIZE", "Such as 720p, 1K or 832x480.  [default: the model's]"),
    "modality": ("video|image|text", "What the model makes, if its name does not tell."),
    "frames": ("N", "Of a question's clip, sent as pictures.  [default: the clip, or else 32]"),
    "param": ("KEY=VALUE", "A further argument for the provider, as JSON or text."),
    "prompt-template": ("TEXT", "Text around {prompt}; also {task}, {level} and {item}."),
    "prompt-template-file": ("FILE", "The same, from a file."),
}


def model_options(command: Command) -> Command:
    for name, (metavar, text) in reversed(_OPTIONS.items()):
        command = click.option(f"--{name}", multiple=True, metavar=metavar, help=text)(command)
    return command


def take_models(
    names: Sequence[str], options: dict[str, Any], *, timeout: float, dry_run: bool
) -> list[tuple[ModelSpec, str]]:
    """Each model with its prompt template. Removes the options that it reads."""
    count = len(names)
    typed = {name: options.pop(name.replace("-", "_")) for name in _OPTIONS}
    prices = _spread(typed, "price", count, parse_dollars)
    durations = _spread(typed, "duration", count, _seconds)
    resolutions = _spread(typed, "resolution", count, str.strip)
    modalities = _spread(typed, "modality", count, _modality)
    frames = _spread(typed, "frames", count, _count)
    params, templates = _params(typed["param"], count), _templates(typed, count)
    return [
        (
            ModelSpec(
                name=name.strip(),
                modality=modalities[at],
                duration=durations[at],
                resolution=resolutions[at],
                frames=frames[at],
                params=params[at],
                price=prices[at],
                timeout=timeout,
                dry_run=dry_run,
            ),
            templates[at],
        )
        for at, name in enumerate(names)
    ]


def dollars_option(option: str, text: str | None) -> Decimal | None:
    return None if text is None else _parsed(option, text, parse_dollars)


def _spread(
    typed: Mapping[str, Sequence[str]], option: str, count: int, parse: Callable[[str], Value]
) -> list[Value | None]:
    """One value is for all models, as many as there are models are in order, `2:` picks one."""
    scoped = [_scoped(option, text, count) for text in typed[option]]
    plain = [_parsed(option, text, parse) for at, text in scoped if at is None]
    if len(plain) not in (0, 1, count):
        raise UsageError(
            f"--{option} is given {len(plain)} times; give it once, or once for each --model"
        )
    values: list[Value | None] = [None] * count
    if plain:
        values[:] = plain * (count // len(plain))
    picked = [at for at, _ in scoped if at is not None]
    for at, text in scoped:
        if at is not None:
            if picked.count(at) > 1:
                raise UsageError(f"--{option} is given twice for model {at + 1}")
            values[at] = _parsed(option, text, parse)
    return values


def _scoped(option: str, text: str, count: int) -> tuple[int | None, str]:
    found = _SCOPE.fullmatch(text)
    if not found or option == "prompt-template":  # Prose may well begin with a number.
        return None, text
    if not 1 <= int(found[1]) <= count:
        raise UsageError(f"--{option} {text}: `{found[1]}:` picks a --model, and there are {count}")
    return int(found[1]) - 1, found[2]


def _parsed(option: str, text: str, parse: Callable[[str], Value]) -> Value:
    try:
        return parse(text)
    except UsageError as error:
        raise UsageError(f"--{option}: {error}") from None


def _seconds(text: str) -> float:
    try:
        seconds = float(text.strip().removesuffix("s"))
    except ValueError:
        seconds = math.nan
    if not 0 < seconds < math.inf:
        raise UsageError(f"{text!r} is not a number of seconds")
    return seconds


def _count(text: str) -> int:
    if not re.fullmatch(r"0*[1-9][0-9]{0,3}", text.strip()):
        raise UsageError(f"{text!r} is not a whole number from 1 to 9999")
    return int(text)


def _modality(text: str) -> Modality:
    modalities: tuple[Modality, ...] = get_args(Modality)
    for modality in modalities:
        if text.strip().lower() == modality:
            return modality
    raise UsageError(f"{text!r} is not one of {', '.join(modalities)}")


def _params(texts: Sequence[str], count: int) -> list[dict[str, Any]]:
    given: dict[int | None, dict[str, Any]] = {at: {} for at in (None, *range(count))}
    for at, text in (_scoped("param", text, count) for text in texts):
        key, equals, value = text.partition("=")
        if not (key := key.strip()) or not equals:
            raise UsageError("--param takes KEY=VALUE")
        if key in given[at]:
            raise UsageError(f"--param {key} is given twice")
        given[at][key] = _json_or_text(key, value)
    return [{**given[None], **given[at]} for at in range(count)]


def _json_or_text(key: str, text: str) -> Any:
    try:
        value = json.loads({"True": "true", "False": "false"}.get(text, text))
        json.dumps(value, allow_nan=False)
    except (ValueError, RecursionError) as error:
        if text.lstrip().startswith(("[", "{")):
            raise UsageError(
                f"--param {key}: not valid JSON: {error}; put text like this in double quotes"
            ) from None
        return text
    return value


def _templates(typed: Mapping[str, Sequence[str]], count: int) -> list[str]:
    from ..bench.buying.template import PLAIN, tidy

    if typed["prompt-template"] and typed["prompt-template-file"]:
        raise UsageError("give --prompt-template or --prompt-template-file, not both")
    if typed["prompt-template"]:
        templates = _spread(typed, "prompt-template", count, str)
    else:
        templates = _spread(typed, "prompt-template-file", count, _read_template)
    return [PLAIN if template is None else tidy(template) for template in templates]


def _read_template(name: str) -> str:
    from ..core.media.text import read_text

    if (text := read_text(Path(name))) is None:
        raise UnreadableError(name, "a clip or picture, not a prompt template")
    return text
