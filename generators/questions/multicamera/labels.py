"""What to call each view, so that a question's "View 2" is the clip that its author meant."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import Final, Literal, get_args

from ....core.question import LETTERS

Numbering = Literal["own", "in its name", "own plus one", "place", "place from zero"]
_NUMBERINGS: Final[tuple[Numbering, ...]] = get_args(Numbering)
_MARK: Final = r"(?:\d{1,3}|(?-i:[A-H]))(?![\w']|[.:]\d)"
_NAMED: Final = re.compile(
    rf"\b(?:(?:view|camera|video)s[ _#-]{{0,2}}({_MARK}(?:(?:,? and |,? or |, ?| ?& ?){_MARK})*)"
    rf"|(?:view|camera|video|cam(?= ))[ _#-]{{0,2}}({_MARK}))",
    re.I,
)
_OWN: Final = re.compile(r"(?:(?:.*[ _-])?view[ _-]?)?(\d{1,3}|[A-H])", re.I)


def views_named(text: str) -> set[str]:
    """Their numbers or letters."""
    lists = (several or one for several, one in _NAMED.findall(text))
    return {_mark(mark) for marks in lists for mark in re.findall(r"\d+|\b[A-H]\b", marks)}


def own_mark(view: str) -> str | None:
    """Of a view that the data itself calls 2, "View 2" or `hall_view2.mp4`."""
    own = _OWN.fullmatch(stem_of(view))
    return _mark(own[1]) if own else None


def stem_of(view: str) -> str:
    return re.sub(r"\.[A-Za-z]\w{1,3}$", "", PurePosixPath(view).name)


def alias(view: str, text: str) -> str:
    """Its name in brackets, if the text calls it so. Unasked, "left" could give an answer away."""
    name = re.escape(stem := stem_of(view))
    called = name if re.search(r"\d", stem) else rf"{name}\W{{1,2}}(?:view|cam(?:era)?)"
    is_used = re.search(rf"(?<!\w)(?:{called}|(?:view|camera) \W?{name})(?!\w)", text, re.I)
    return f" ({stem})" if is_used and not own_mark(view) else ""


class Numberings:
    """The ways of numbering views that fit most of a file's questions.

    Rows whose views have numbers of their own are weighed apart from the rest.
    """

    def __init__(self, rows: Iterable[tuple[Sequence[str], set[str]]]) -> None:
        """Each row gives its views, and those that its question names."""
        self._fits = Counter(
            (bool(_marks(views, "own")), numbering)
            for views, named in rows
            for numbering in _NUMBERINGS
            if _numbers(named) and _numbers(named) <= set(_marks(views, numbering))
        )

    def of(self, views: Sequence[str], *, stated: bool) -> list[Numbering]:
        """A view's own number wins a draw, and always if the row has `stated` it beside a file."""
        has_own = bool(_marks(views, "own"))
        most = max(self._fits[has_own, numbering] for numbering in _NUMBERINGS)
        best = [numbering for numbering in _NUMBERINGS if self._fits[has_own, numbering] == most]
        return ["own"] if has_own and (stated or "own" in best) else best


def marks_for(
    views: Sequence[str], spares: Sequence[str], named: set[str], numberings: Sequence[Numbering]
) -> list[str]:
    """For the views and then the spares. Raises ValueError rather than guess."""
    if not named:
        by_own = numberings[0] == "own" and _marks(views, "own")
        return _continued(by_own or _marks(views, "place"), spares, own=bool(by_own))
    ways = {numbering: _marks(views, numbering) for numbering in numberings}
    if not _numbers(named):
        own = _marks(views, "own")
        ways = {"own": own} if named <= set(own) else {"place": list(LETTERS[: len(views)])}
    fitting = {numbering: marks for numbering, marks in ways.items() if named <= set(marks)}
    listed = f"names view {', '.join(sorted(named))}, and its views are {', '.join(views)}"
    if not fitting:
        raise ValueError(f"the question {listed}; number them alike throughout the file")
    if len({tuple(map(marks.index, sorted(named))) for marks in fitting.values()}) > 1:
        raise ValueError(
            f"the question {listed}, which can be matched in more than one way; "
            'give views as {"1": FILE, "2": FILE}'
        )
    numbering, marks = next(iter(fitting.items()))
    return _continued(marks, spares, own=numbering == "own")


def _continued(marks: list[str], spares: Sequence[str], *, own: bool) -> list[str]:
    if own and len({*marks, *(theirs := _marks(spares, "own"))}) == len(marks) + len(spares):
        return marks + theirs
    last = max(map(int, _numbers(set(marks))), default=len(marks))
    return marks + [str(last + place) for place in range(1, len(spares) + 1)]


def _marks(views: Sequence[str], numbering: Numbering) -> list[str]:
    """Empty if the views cannot be told apart in that way."""
    marks: list[str | None]
    if numbering in ("place", "place from zero"):
        marks = [str(place + (numbering == "place")) for place in range(len(views))]
    elif numbering == "in its name":
        ends = (re.search(r"(\d+)\D*$", stem_of(view)) for view in views)
        marks = [_mark(end[1]) if end else None for end in ends]
    else:
        marks = list(map(own_mark, views))
        if numbering == "own plus one":
            marks = [str(int(mark) + 1) if mark and mark.isdigit() else None for mark in marks]
    found = [mark for mark in marks if mark]
    return found if len(set(found)) == len(views) else []


def _numbers(marks: set[str]) -> set[str]:
    return set(filter(str.isdigit, marks))


def _mark(text: str) -> str:
    return str(int(text)) if text.isdigit() else text.upper()
