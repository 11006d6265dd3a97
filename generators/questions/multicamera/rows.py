"""Finding the rows in a file of any nesting, and reading their views, times and categories."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Final

from ....core.question import Window
from ..published import Fields, text_in, tidy

UNRATED: Final = "unrated"
UNCATEGORISED: Final = "uncategorised"
SAMPLE: Final = ("sample_name", "sample", "scene_name", "scene", "scene_id", "sample_id")
_VIEWS: Final = ("views", "selected_views", "videos", "clips", "video")
_WRAPPERS: Final = ("data", "questions", "samples", "annotations", "qa", "qa_pairs", "test")
"""Keys that hold rows, and name no sample."""
_ABOUT_THE_FILE: Final = ("info", "meta", "metadata", "version", "license")
_DEEPEST: Final = 6
_CLOCK: Final = re.compile(
    r"(?:(?:(\d{1,3}):)?(\d{1,4}):(?=[0-5]?\d(?!\d)))?(\d{1,9}(?:\.\d+)?(?:[eE][-+]?0?\d)?) ?s?"
)
_AROUND_A_MOMENT: Final = 1.0
"""Seconds on either side of a window that has no length, since times may be whole seconds."""
_LEVELS: Final = ("static", "dynamic")
_ANSWERING: Final = re.compile(r"question|.*answer.*|ground_truth|(?:choice_?|option_?)?[a-h]")
_TRUTHS: Final = {"true": True, "1": True, "yes": True, "false": False, "0": False, "no": False}


def rows_in(node: object) -> Iterator[Fields]:
    """Each has a sample if a key above it names one, and the fields that stand beside its list."""
    return _rows(node, "", {}, _DEEPEST)


def views_in(fields: Fields) -> dict[str, str]:
    """Each view's name, and its file or else its name again, in the order in which they come."""
    given = next((fields[name] for name in _VIEWS if fields.get(name) not in (None, "")), None)
    if isinstance(given, str):
        given = [view.strip(" '\"") for view in re.split("[,;]", given.strip("[]"))]
    if isinstance(given, dict):
        pairs = [(name, given[name]) for name in sorted(given, key=_naturally)]
    else:
        pairs = [(view, view) for view in (given if isinstance(given, list) else [given])]
    views = {_view(name): _view(file) for name, file in pairs}
    if not views or len(views) < len(pairs):
        raise ValueError("views should list one camera or more, each once")
    return views


def without_point(text: str) -> str:
    """A spreadsheet or pandas may have written 2 as 2.0."""
    return re.sub(r"^(\d+)\.0+$", r"\1", text)


def window_in(fields: Fields) -> Window | None:
    start, end = (
        _seconds(text_in(fields, f"timestamp_{name}", f"{name}_time", name, needed=False), name)
        for name in ("start", "end")
    )
    if not start and not end:
        return None
    if start is None or end is None:
        raise ValueError("timestamp_start and timestamp_end should be given together")
    if start == end:
        start, end = max(start - _AROUND_A_MOMENT, 0), end + _AROUND_A_MOMENT
    return Window(start=start, end=end)


def level_in(fields: Fields) -> str:
    """The field's name is not known, so any will do that says static or dynamic."""
    said = set()
    for name, value in fields.items():
        word, flag = str(value).strip().lower(), name.removeprefix("is_")
        if word in _LEVELS and not _ANSWERING.fullmatch(name):
            said.add(word)
        elif flag in _LEVELS and word in _TRUTHS:
            said.add(_LEVELS[(flag == "dynamic") == _TRUTHS[word]])
    if len(said) == 1:
        return said.pop()
    return text_in(fields, "level", "difficulty", needed=False).lower() or UNRATED


def type_named(category: str) -> str:
    """Ours where it is recognised. The paper calls the explicit ones "with view index" too."""
    words = " ".join(re.findall(r"[^\W_]+", category.lower().replace("w/o", "without")))
    if re.search(r"\bcount(?:ing)?\b", words):
        return "counting"
    if re.search(r"\b(?:camera|relative) pose\b", words):
        return "camera_pose"
    if subject := re.search(r"\b(attribute|distance)\b", words):
        is_plain = words in ("attribute identification", "relative distance")
        if is_plain or re.search(r"\bimplicit\b|\b(?:without|no) view", words):
            return f"implicit_{subject[1]}"
        if re.search(r"\bexplicit\b|\bview ind(?:ex|ices)", words):
            return f"explicit_{subject[1]}"
    return words.replace(" ", "_") or UNCATEGORISED


def _rows(node: object, sample: str, shared: Fields, depth: int) -> Iterator[Fields]:
    if isinstance(node, list) and depth:
        for one in node:
            yield from _rows(one, sample, shared, depth - 1)
        return
    fields = _spelled_alike(node) if isinstance(node, dict) else {}
    if not isinstance(node, dict) or not depth or _is_row(fields):
        # What is no row at all is passed on too, to be refused by name.
        row = {**shared, **fields}
        yield row if any(row.get(name) for name in SAMPLE) else row | {SAMPLE[0]: sample}
    elif wrappers := [name for name in _WRAPPERS if isinstance(fields.get(name), list | dict)]:
        beside = {name: one for name, one in fields.items() if name not in wrappers}
        for name in wrappers:
            yield from _rows(fields[name], sample, {**shared, **beside}, depth - 1)
    else:
        # Sorted, since the order of an object's keys means nothing.
        for key in sorted(node, key=_naturally):
            if key.lower() not in _ABOUT_THE_FILE:
                yield from _rows(node[key], sample or tidy(key), shared, depth - 1)


def _naturally(key: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), key)


def _view(value: object) -> str:
    return without_point(tidy(text_in({"views": value}, "views"))).replace("\\", "/")


def _is_row(fields: Fields) -> bool:
    return not fields or any(name in fields for name in ("question", "correct_answer", "answer"))


def _spelled_alike(node: Mapping[str, object]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in node.items():
        name = re.sub(r"[ -]", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", tidy(key))).lower()
        if fields.setdefault(name, value) != value and _ANSWERING.fullmatch(name):
            raise ValueError(f"the key {key!r} is given twice in a row, with different values")
    return fields


def _seconds(text: str, name: str) -> float | None:
    if not text:
        return None
    if not (clock := _CLOCK.fullmatch(text)):
        raise ValueError(f"timestamp_{name} should be seconds or mm:ss, and is {text!r}")
    return 3600 * int(clock[1] or 0) + 60 * int(clock[2] or 0) + float(clock[3])
