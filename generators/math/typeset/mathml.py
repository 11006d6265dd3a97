"""LaTeX to MathML, with the structure and spacing that TeX would give it."""

from __future__ import annotations

import unicodedata
from typing import Final
from xml.etree.ElementTree import Element, fromstring

_MEDIUM: Final = "0.17em"
_HAIR: Final = "0.06em"
_SPACED: Final = frozenset("⊂⊃⟂∩∪∨∧×÷≢∤")  # noqa: RUF001
"""Operators that ziamath sets with no room round them."""
_SIGNS: Final = frozenset("+−±∓")  # noqa: RUF001
_SIGN_FOLLOWS: Final = frozenset("([{⌊⌈⟨,;=<>≤≥≠≡")
_SCRIPTS: Final = {"msub": 1, "msup": 1, "msubsup": 2}
_WORDS: Final = frozenset({"mo", "mi"})
_COLUMN_GAP: Final = "0.6em"


def to_mathml(latex: str, *, display: bool) -> Element:
    from ziamath.tex import tex2mml

    # Given a string, ziamath would tidy its hyphens with a pattern that swallows whole formulas.
    root = fromstring(tex2mml(latex, inline=not display))
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    for element in list(root.iter()):
        _fence_binomials(element)
        _mend(element)
        if element.tag in ("mrow", "mtd"):
            _space(element)
    return root


def _fence_binomials(parent: Element) -> None:
    """Their brackets come at one fixed size, whatever they hold."""
    for place in range(len(parent) - 3, -1, -1):
        three = parent[place : place + 3]
        if len(three) == 3 and three[1].get("linethickness") == "0" and three[0].get("minsize"):
            three[0].attrib, three[2].attrib = {"stretchy": "true"}, {"stretchy": "true"}
            parent[place : place + 3] = [_row(three)]


def _mend(element: Element) -> None:
    if element.tag == "mo" and len(element):
        element.tag = "mrow"
    elif element.tag == "mstyle" and len(element) > 1:
        element[:] = [_row(list(element))]
    elif element.tag == "mtable":
        element.attrib.setdefault("columnspacing", _COLUMN_GAP)
    elif (scripts := _SCRIPTS.get(element.tag)) and len(element) > scripts + 1:
        # A matrix arrives as three siblings: its fences and what they hold.
        element[:] = [_row(element[:-scripts]), *element[-scripts:]]


def _space(row: Element) -> None:
    children = list(row)
    for before, child, after in zip(
        [None, *children], children, [*children[1:], None], strict=False
    ):
        text, previous = child.text or "", "" if before is None else before.text or ""
        if child.tag in _WORDS and text in _SPACED and len(children) > 1:
            child.tag = "mo"
            child.attrib |= {"lspace": _MEDIUM, "rspace": _MEDIUM}
        elif child.tag == "mo" and text in _SIGNS and previous in _SIGN_FOLLOWS:
            child.attrib |= {"lspace": "0", "rspace": "0"}
        elif _is_name(child) and after is not None and after.tag != "mo":
            # Such as `\log_2 d` and `a \bmod 3`.
            row.insert(list(row).index(after), Element("mspace", width=_MEDIUM))
            if text == "mod" and previous not in _SIGN_FOLLOWS:
                row.insert(list(row).index(child), Element("mspace", width=_MEDIUM))
        elif child.tag == "msub" and after is not None and after.tag != "mo":
            # A subscript is tucked under its letter, and would touch the next one.
            row.insert(list(row).index(after), Element("mspace", width=_HAIR))


def _is_name(element: Element) -> bool:
    scripted = element.tag in _SCRIPTS
    word = element[0] if scripted else element
    text = unicodedata.normalize("NFKC", word.text or "")
    return word.tag in (_WORDS if scripted else {"mo"}) and len(text) > 1 and text.isalpha()


def _row(children: list[Element]) -> Element:
    row = Element("mrow")
    row.extend(children)
    return row
