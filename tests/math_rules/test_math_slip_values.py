"""The value by which a planted slip is known to differ from the key."""

from fractions import Fraction

import pytest

from framegate.generators.math.attempts.slips import value_of


@pytest.mark.parametrize(
    ("number", "value"),
    [("3^{7}", 2187), ("2^{4}", 16), (r"\frac{2}{3}", Fraction(2, 3)), ("1.5", Fraction(3, 2))],
)
def test_a_minus_negates_the_whole_number(number, value):
    assert (value_of(number), value_of(f"-{number}")) == (value, -value)
