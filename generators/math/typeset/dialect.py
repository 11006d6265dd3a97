"""The LaTeX of competition archives, respelled in the part of it that ziamath draws right."""

from __future__ import annotations

import re
from typing import Final

from .shapes import TypesetError

_LETTERS_END: Final = r"(?![a-zA-Z])"
_SYNONYMS: Final = {
    "bold": r"\mathbf",
    "Bbb": r"\mathbb",
    "mbox": r"\text",
    "textrm": r"\text",
    "textnormal": r"\text",
    "emph": r"\textit",
    "hdots": r"\ldots",
    "dotsc": r"\ldots",
    "dotsb": r"\cdots",
    "dotsm": r"\cdots",
    "o": r"\varnothing",
    "nonumber": "",
    "notag": "",
    "overarc": r"\overparen",
}
_RESPELLINGS: Final = (
    (r"(?<!\\)%", r"\\%"),
    (r"\\\\\s*\[[\d.]+[a-z]{2}\]", r"\\\\"),
    (r"\\hspace\*?\{[^{}]*\}", r"\\quad "),
    (r"\\label\{[^{}]*\}|\\(?:begin|end)\{(?:equation\*?|displaymath)\}", ""),
    (r"\\(begin|end)\{(?:align|aligned|split)\}", r"\\\1{align*}"),
    (r"\\begin\{eqnarray\*?\}", r"\\begin{array}{rcl}"),
    (r"\\begin\{gather(?:ed|\*)?\}", r"\\begin{array}{c}"),
    (r"\\end\{(?:eqnarray\*?|gather(?:ed|\*)?)\}", r"\\end{array}"),
    (r"\\\\\s*(?=\\end\{)", ""),
    # The space keeps ziamath from its own rewriting, which stops at the first closing brace.
    (r"\\binom\{", r"\\binom {"),
    (r"(\\(?:math(?:bb|bf|cal|frak|rm|scr)|text))(?:\s+(\w)|([^\w\s{\\]))", r"\1{\2\3}"),
    (r"(\\(?:text[a-z]*|operatorname))\s+\{", r"\1{"),
    (r"(\\text\{[^{}$]*)\$([^$]*)\$", r"\1}\2\\text{"),
    (r"\\text\{\}", ""),
    (r"\\not\s*=", r"\\neq "),
    (r"\\not\s*\\in" + _LETTERS_END, r"\\notin "),
    (r"\\not\s*\\equiv", "\N{NOT IDENTICAL TO}"),
    (r"\\not\s*(?:\||\\mid)", r"\\nmid "),
    # A thousands' comma takes no space after it. Three digits that begin with 0 are no list.
    (r"(?<=\d),(?:\\!\s*(?=\d)|(?=0\d\d(?!\d)))", "{,}"),
)
_DEEPEST: Final = 9
"""ziamath lays a row out twice, so its time at least doubles with each level."""
_NESTING: Final = r"(?P<opens>\{|\\(?:left|begin)\b)|(?P<closes>\}|\\(?:right|end)\b)"


def standard_latex(latex: str) -> str:
    top_level_split(latex, "$^")
    latex = re.sub(r"\\([a-zA-Z]+|.)", lambda m: _SYNONYMS.get(m[1], m[0]), latex)
    for pattern, replacement in _RESPELLINGS:
        latex = re.sub(pattern, replacement, latex)
    return " ".join(latex.split())


def top_level_split(latex: str, separator: str, *, keep: bool = False) -> list[str]:
    """Split outside all braces, fences and environments, which have to be balanced."""
    parts, start, depth = [], 0, 0
    for token in re.finditer(rf"{_NESTING}|(?P<splits>{separator})|\\.", latex, re.DOTALL):
        depth += (token.lastgroup == "opens") - (token.lastgroup == "closes")
        if depth > _DEEPEST:
            raise TypesetError("a formula that is nested too deeply")
        if depth < 0:
            break
        if token.lastgroup == "splits" and depth == 0:
            parts.append(latex[start : token.end() if keep else token.start()])
            start = token.end()
    if depth:
        raise TypesetError("unbalanced braces")
    return [*parts, latex[start:]]
