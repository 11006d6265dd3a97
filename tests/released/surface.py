"""The public surface as lines of `what: detail`, which `surface.txt` pins.

    python tests/released/surface.py

records what was added. It refuses while anything that was recorded is broken.
"""

import ast
import dataclasses
import enum
import inspect
import re
import sys
from importlib import import_module
from pathlib import Path

import click
from pydantic import BaseModel

import framegate
from framegate import testing
from framegate.cli.main import framegate as cli

PINNED = Path(__file__).with_name("surface.txt")
RECORD = "python tests/released/surface.py"
_PAGES = {"review": "server", "drafts": "drafts", "authoring": "authoring"}
_REQUIRED = "required"
_Kind = inspect.Parameter


def present():
    lines = [*_names(framegate), *_names(testing), *_command("framegate", cli), *_routes()]
    return dict(sorted(lines))


def pinned():
    lines = (line.partition(": ") for line in PINNED.read_text("utf-8").splitlines())
    return {what: detail for what, _, detail in lines}


def breaks(then, now):
    """What would stop a call that used to work."""
    found = [f"{what} is gone" for what in then.keys() - now.keys()]
    found += [
        f"{what} was '{then[what]}', and is '{now[what]}'"
        for what in then.keys() & now.keys()
        if not _still_allows(then[what], now[what])
    ]
    found += [
        f"{what} is new and required"
        for what in now.keys() - then.keys()
        if _REQUIRED in now[what].split("; ") and re.sub(r"(\(| )[^( ]*$", "", what) in then
    ]
    return sorted(found)


def _still_allows(then, now):
    """Each trait stays, but a requirement may be dropped."""
    old, new = set(then.split("; ")), set(now.split("; "))
    return old - {_REQUIRED} <= new and (_REQUIRED in old or _REQUIRED not in new)


def _names(module):
    for name in module.__all__:
        value, path = getattr(module, name), f"{module.__name__}.{name}"
        if inspect.isclass(value):
            yield from _class(path, value)
        elif inspect.isroutine(value):
            yield from _function(path, value)
        else:
            yield path, "value"


def _class(path, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("framegate")]
    bases = [base for base in kind.__mro__[1:] if base in ours or issubclass(base, Exception)]
    shown = [base.__name__ for base in bases if base in ours and base.__name__ in framegate.__all__]
    shown += [base.__name__ for base in bases if base.__module__ == "builtins"]
    yield path, "; ".join(["class", *(f"a {name}" for name in shown)])
    fields = set()
    if issubclass(kind, BaseModel):
        fields = {*kind.model_fields, "model_config"}
        for name, field in kind.model_fields.items():
            default = _default(field.get_default(call_default_factory=True))
            yield f"{path}({name})", f"by name; {_REQUIRED if field.is_required() else default}"
    elif dataclasses.is_dataclass(kind):
        fields = {field.name for field in dataclasses.fields(kind)}
        yield from _parameters(path, inspect.signature(kind).parameters.values())
    elif hasattr(kind, "_fields"):
        fields = set(kind._fields)
        yield from _parameters(path, inspect.signature(kind).parameters.values())
    elif getattr(kind.__init__, "__module__", "").startswith("framegate"):
        yield from _parameters(path, [*inspect.signature(kind.__init__).parameters.values()][1:])
    members = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for name in members - fields:
        if name.startswith("_") and name not in ("__call__", "__enter__", "__iter__", "__len__"):
            continue
        if inspect.isroutine(member := getattr(kind, name, None)):
            yield from _function(f"{path}.{name}", member)
        else:
            yield f"{path}.{name}", "attribute"


def _function(path, function):
    yield path, "function"
    parameters = inspect.signature(function).parameters.values()
    yield from _parameters(path, [one for one in parameters if one.name != "self"])


def _parameters(path, parameters):
    for place, one in enumerate(parameters, 1):
        if one.kind in (_Kind.VAR_POSITIONAL, _Kind.VAR_KEYWORD):
            yield f"{path}({'*' if one.kind is _Kind.VAR_POSITIONAL else '**'})", "any"
            continue
        traits = [f"place {place}"] * (one.kind is not _Kind.KEYWORD_ONLY)
        traits += ["by name"] * (one.kind is not _Kind.POSITIONAL_ONLY)
        traits += [_REQUIRED if one.default is _Kind.empty else _default(one.default)]
        name = place if one.kind is _Kind.POSITIONAL_ONLY else one.name
        yield f"{path}({name})", "; ".join(traits)


def _default(value):
    if isinstance(value, Path):
        value = value.as_posix()
    if inspect.isroutine(value) or " at 0x" in repr(value) or repr(value) == "<factory>":
        return "has a default"
    return f"default {None if isinstance(value, enum.Enum) else value!r}"  # Click's "unset".


def _command(path, command):
    yield path, "command"
    places = [one for one in command.params if isinstance(one, click.Argument)]
    for one in command.params:
        traits = [*_values(one), *["repeats"] * (one.multiple or one.nargs == -1)]
        # An unset flag's default differs between releases of click.
        default = one.default is True if "flag" in traits else one.default
        traits += [_REQUIRED if one.required else _default(default)]
        if one in places:
            names = [f"<{places.index(one) + 1}>"]
            traits.insert(0, f"the {one.name}")
        else:
            names = [*one.opts, *one.secondary_opts]
        yield from ((f"{path} {name}", "; ".join(traits)) for name in names)
    for name, inner in getattr(command, "commands", {}).items():
        yield from _command(f"{path} {name}", inner)


def _values(parameter):
    kind = parameter.type
    if getattr(parameter, "is_flag", False):
        return ["flag"]
    if isinstance(kind, click.Choice):
        return [f"takes {choice}" for choice in kind.choices]
    if isinstance(kind, click.IntRange | click.FloatRange):
        return [f"{kind.name} from {kind.min} to {kind.max}"]
    return [kind.name]


def _routes():
    """Each server matches `method, parts` in its `route`."""
    for page, module in _PAGES.items():
        tree = ast.parse(inspect.getsource(import_module(f"framegate.report.review.{module}")))
        for node in ast.walk(tree):
            match node:
                case ast.MatchSequence([ast.MatchValue(method), ast.MatchSequence(parts)]):
                    words = (p.value.value if isinstance(p, ast.MatchValue) else "*" for p in parts)
                    yield f"{page} page {method.value} /{'/'.join(words)}", "route"


if __name__ == "__main__":
    now = present()
    if PINNED.exists() and (broken := breaks(pinned(), now)):
        sys.exit("\n".join(["Not recorded, since these break released calls:", *broken]))
    PINNED.write_bytes("".join(f"{what}: {detail}\n" for what, detail in now.items()).encode())
