"""The signs, commands and words that the math rules know."""

from __future__ import annotations

from fractions import Fraction


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _table(kind: str, **spellings: str) -> dict[str, tuple[str, str]]:
    """In each value, the first spelling is the one that the others stand for."""
    return {s: (kind, row.split()[0]) for row in spellings.values() for s in row.split()}


SIGNS = {
    **_table(
        "op",
        plus="+",
        minus="- \u2212 \u2013",
        times="* \u00d7 · ⋅ ∙ \u2217 ✕ ✖ \\times \\cdot \\ast",
        over="/ \u2044 \u2215",
        divided="÷ \\div",
        either="± \\pm",
        power="^ **",
        index="_",
        union="\\cup \u222a",
    ),
    **_table(
        "rel",
        equal="= == ═",
        near="≈ ≒ ≃ \\approx \\simeq \\doteq",
        unequal="≠ != =/= \\neq \\ne \\not",
        less="< \\lt",
        more="> \\gt",
        most="≤ <= ⩽ \\le \\leq \\leqslant",
        least="≥ >= ⩾ \\ge \\geq \\geqslant",
        congruent="≡ ≅ \\equiv \\cong \\sim",
        member="∈ \\in",
    ),
    **_table("open", round="(", square="[", group="{", set="\\{ \\lbrace"),
    **_table("close", round=")", square="]", group="}", set="\\} \\rbrace"),
    **_table("open", floor="⌊ \\lfloor", ceiling="⌈ \\lceil", vector="⟨ \\langle"),
    **_table("close", floor="⌋ \\rfloor", ceiling="⌉ \\rceil", vector="⟩ \\rangle"),
    **_table("bar", bar="| \\vert \\lvert \\rvert"),
    **_table("post", factorial="!", percent="% \\%", mille="‰ \\permil \\textperthousand"),
    **_table("post", degree="° ˚ \\degree \\textdegree"),
    **_table("const", pi="pi π \\pi", infinity="oo ∞ \\infty"),
    **_table(
        "func", root="sqrt √ \\sqrt", cube="cbrt ∛", binomial="binom \\binom \\dbinom \\tbinom"
    ),
    **_table("func", fraction="frac \\frac \\dfrac \\tfrac \\cfrac", repeating="bar \\overline"),
    **_table("box", box="box \\boxed \\fbox \\framebox"),
    **_table("comma", comma=", 、", colon=":"),
    **_table("stop", stop=". 。 ; — ← \\quad \\qquad \\\\ \\[ \\] •", question="?"),
    **_table(
        "stop",
        arrow="→ -> => ==> ⇒ ⟹ ⟶ ⇔ \\to \\rightarrow \\Rightarrow \\implies \\iff "
        "\\Longrightarrow \\longrightarrow \\Leftrightarrow \\Longleftrightarrow",
    ),
    **_table("word", so="therefore ∴ \\therefore", since="because ∵ \\because"),
    **_table("word", tick="✓ ✔ ✅ ☑ \\checkmark", cross="✗ ✘ ❌", mod="mod \\mod \\bmod \\pmod"),
    **_table("other", dots="… ... ⋯ \\ldots \\cdots \\dots \\dotsb \\dotsm \\dotsc"),
    **_table(
        "other", angle="∠ \\angle", triangle="△ \\triangle", empty="∅ \\emptyset \\varnothing"
    ),
}
del SIGNS["box"], SIGNS["bar"], SIGNS["oo"]
FUNCTIONS = words("sin cos tan cot sec csc arcsin arccos arctan sinh cosh tanh log ln exp gcd lcm")
GREEK = words(
    "alpha beta gamma delta epsilon varepsilon theta lambda mu nu rho sigma tau phi varphi psi "
    "omega ell"
)
SILENT = words(
    r"\left \right \big \Big \bigg \Bigg \bigl \bigr \Bigl \Bigr \displaystyle \textstyle \, \; "
    r"\: \! \( \) \$ $ € £ ¥ ₹ ~ & ` \bf \rm \it \limits \nonumber \notag \Large \large \LARGE "
    r"\huge \Huge \allowbreak \thinspace \euro \pounds USD EUR GBP \textdollar \ufe0f"
) | {"\\ ", '"', "“", "”", "\ufe0f"}
PROSE_COMMANDS = words(r"\text \textrm \textnormal \textit \textbf \textsf \mbox \mathrm \hbox")
STYLE_COMMANDS = words(r"\mathbf \boldsymbol \bm \mathit \mathsf \underline \operatorname \emph")
SHORT_WORDS = words(
    "am an as at be by do go he if in is it me my no of on or pm so to up us we st nd rd th "
    "cm mm km kg mg ml ft yd mi lb lbs oz hr hrs mo yr yrs wk sq mph kph kmh dm rad deg min sec "
    "per ans and not the for but try why"
)
SCALES = {
    "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12,
    "dozen": 12, "lakh": 10**5, "crore": 10**7,
}  # fmt: skip
SCALES |= {f"{word}s": size for word, size in SCALES.items()}
SCALES |= {"doz": 12, "grand": 10**3, "mil": 10**6, "万": 10**4, "亿": 10**8}
NUMBER_WORDS = {
    word: value
    for value, word in enumerate(
        "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "  # noqa: SIM905
        "fifteen sixteen seventeen eighteen nineteen twenty".split()
    )
}
UNIT_LETTERS = words("m g h s L l N V J W K C F")

_MEASURES: dict[str, dict[str, int | Fraction]] = {
    "time": {
        "second s sec 秒": 1, "minute min 分钟": 60, "hour h hr 小时": 3600, "day 天": 86400,
        "week wk": 604800,
    },
    "calendar": {"month mo": 1, "year yr": 12, "decade": 120},
    "metric length": {
        "millimeter millimetre mm 毫米": 1, "centimeter centimetre cm 厘米": 10, "dm 分米": 100,
        "meter metre m 米": 1000, "kilometer kilometre km 千米 公里": 10**6,
    },
    "length": {"inch inche": 1, "foot feet ft": 12, "yard yd": 36, "mile mi": 63360},
    "metric mass": {"milligram mg": 1, "gram g 克": 1000, "kilogram kg 千克": 10**6},
    "mass": {"ounce oz": 1, "pound lb": 16, "ton": 32000},
    "metric volume": {"milliliter millilitre ml 毫升": 1, "liter litre l 升": 1000},
    "volume": {"cup": 1, "pint": 2, "quart": 4, "gallon": 16},
    "money": {"cent penny pennie": 1, "nickel": 5, "dime": 10, "quarter": 25, "dollar": 100},
}  # fmt: skip
MEASURES = {
    name: (family, Fraction(size))
    for family, units in _MEASURES.items()
    for names, size in units.items()
    for name in names.split()
}


def measure(word: str) -> tuple[str, Fraction] | None:
    """The family of a unit, and its size within that family."""
    return MEASURES.get(word) or MEASURES.get(word.removesuffix("s"))
