"""LaTeX is drawn as it reads, or refused."""

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from framegate.generators.math.typeset import TypesetError, escaped, fit, parse, rasterise
from framegate.generators.math.typeset.tokens import tokens


def drawn(text, width=1200, size=40):
    return rasterise(*fit(parse(text), width, 2000, [size]))


def blots(text):
    """The left, top, width and height of each piece of ink, from left to right."""
    stats = cv2.connectedComponentsWithStats((drawn(text) > 60).astype(np.uint8))[2]
    return sorted(tuple(row[:4]) for row in stats[1:])


@pytest.mark.parametrize(
    ("text", "formulas"),
    [
        ("It costs $5 and then $7.50 more.", []),
        ("It costs $5. Let $x$ be the tip.", ["x"]),
        (r"It costs \$5, or $\$6$.", [r"\$6"]),
        ("A $9$-mile walk, $2 + 3$ times", ["9", "2 + 3"]),
        (r"$2 \cdot x $and $ y $", [r"2 \cdot x ", " y "]),
        (r"\(a\) \[b \\[2pt] c\] $$d$$", ["a", r"b \\[2pt] c", "d"]),
    ],
)
def test_money_is_told_from_mathematics(text, formulas):
    assert [content for kind, content in tokens(text) if kind in ("inline", "display")] == formulas


@given(st.text("ab1 $%&#_{}~^\\()", max_size=30))
def test_plain_text_prints_as_it_is(plain):
    assert "".join(content or " " for _, content in tokens(escaped(plain))).split() == plain.split()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (r"$\mathbb N$", r"${\mathbb{N}}$"),
        (r"$a \not= b$", r"\(a \neq b\)"),
        (r"$10,\!080$", r"$10{,}080$"),
        (r"$50%$", r"$50\%$"),
        (r"$\text{if $x$ is}$", r"$\text{if }x\text{ is}$"),
        (r"[i]good[/i] [b]day[/b]", r"\emph{good} \textbf{day}"),
        ("[list=1][*]a[*]b[/list]", r"\begin{enumerate}\item a \item b\end{enumerate}"),
        ("[list=1][*]a[*]B[/list]", "1. a\n2. B"),
        ("a line that\ngoes on", "a line that goes on"),
        (r"\begin{align}a&=b\\\end{align}", r"\[\begin{aligned}a&=b\end{aligned}\]"),
    ],
)
def test_two_spellings_give_one_picture(one, other):
    assert np.array_equal(drawn(one), drawn(other))


def test_a_fraction_is_stacked_and_a_binomial_has_no_bar():
    bar, *digits = blots(r"$\dfrac{1}{7}$")
    top, bottom = sorted(digit[1] for digit in digits)
    assert bar[3] <= 4 and top < bar[1] < bottom
    assert len(blots(r"$\dbinom{1}{7}$")) == 4


def test_an_exponent_is_raised_and_smaller():
    base, exponent = blots("$8^8$")
    assert exponent[1] < base[1] and exponent[3] < 0.85 * base[3]


@pytest.mark.parametrize("kind", ["pmatrix", "bmatrix", "vmatrix"])
def test_tall_brackets_enclose_their_matrix(kind):
    left, *entries, right, _ = blots(rf"$\begin{{{kind}}}1\\2\\3\\4\\5\\7\end{{{kind}}}^2$")
    top, bottom = min(e[1] for e in entries), max(e[1] + e[3] for e in entries)
    assert len(entries) == 6
    assert min(left[3], right[3]) > 0.95 * (bottom - top)


@pytest.mark.parametrize(
    ("latex", "pieces"),
    [
        (r"\overrightarrow{C\,O\,C}", 4),
        (r"\mathop{\text{C}}7", 2),
        (r"1+3\text-7", 5),
        (r"\binom{2^{3}}{7}^2", 6),
        (r"\boxed{7}", 2),
        (r"\widehat{O\,C}", 3),
        (r"7\phantom{3}", 1),
    ],
)
def test_no_part_of_a_formula_is_lost(latex, pieces):
    assert len(blots(f"${latex}$")) == pieces


@pytest.mark.parametrize("kind", ["tabular", "array"])
def test_a_table_has_its_rules(kind):
    body = r"\hline 1 & 2 & 3 \\ \hline 5 & \multicolumn{2}{c|}{7} \\ \hline"
    paper = drawn(rf"\begin{{{kind}}}{{|l|c|r|}}{body}\end{{{kind}}}") < 60
    regions = cv2.connectedComponents(np.pad(paper, 2, constant_values=1).astype(np.uint8), None, 4)
    assert regions[0] == 1 + 1 + 5  # The ink, the outside and the cells.


def test_a_long_formula_wraps_and_loses_nothing():
    text = "$" + "+".join("7" * 60) + "$"
    ink = drawn(text, width=600) > 60
    assert ink.shape[1] <= 600 and len(ink) > 200
    assert cv2.connectedComponents(ink.astype(np.uint8))[0] - 1 == 60 + 59


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"$\nosuchcommand x$", "cannot be typeset"),
        (r"$\frac{1}{2$", "unbalanced"),
        (r"Find \frac{1}{2}$ of it.", "dollar sign"),
        ("Points A_{1} and more", "dollar sign"),
        ("\N{CJK UNIFIED IDEOGRAPH-864E}", "font lacks"),
        (r"$A=\left[\begin{array}{c|c}1&2\end{array}\right]$", "ruled array"),
        (r"\begin{tabular}{c}1&2\end{tabular}", "more cells"),
        ("$" + "{" * 40 + "1" + "}" * 40 + "$", "nested too deeply"),
        ("word " * 3000, "too long"),
    ],
    ids=range(9),
)
def test_what_cannot_be_drawn_faithfully_is_refused(text, cause):
    with pytest.raises(TypesetError, match=cause):
        drawn(text)


_FRAGMENTS = r"""$ $ $ $$ \( \) { } ^ _ & \\ x 12 , + \frac \sqrt \left( \right) \binom \text \not
\begin{cases} \end{cases} \begin{tabular}{cc} \end{tabular} \hline \item [i] [/i] [*] \emph{"""


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*_FRAGMENTS.split(), " ", "\n"]), max_size=10), st.booleans())
def test_any_text_is_drawn_within_its_width_or_refused(fragments, as_formula):
    text = "".join(fragments)
    try:
        mask = drawn(f"${text}$" if as_formula else text, width=500, size=20)
    except TypesetError:
        return
    assert mask.shape[1] <= 500
