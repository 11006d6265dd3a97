"""`level` picks among the 24 cells, as it does among every other task's items."""

import pytest

import framegate
from framegate.generators.navigation.cells import cells_of
from framegate.generators.navigation.options import NavigationOptions


@pytest.mark.parametrize(("level", "count"), [("easy", 6), ("medium", 12), ("hard", 6)])
def test_a_level_keeps_only_its_cells(level, count):
    assert [cell.level for cell in cells_of(NavigationOptions(level=level))] == [level] * count


def test_a_level_that_other_options_rule_out_is_refused():
    with pytest.raises(framegate.UsageError, match="no easy trip"):
        next(framegate.generate("nav-3d", level="easy", floors="several"))
