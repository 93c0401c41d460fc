from itertools import product

import pytest

from hackenbush import evaluate, parse
from hackenbush.drawing.rows import Rows


def shown_value(row):
    position = parse(row)
    rows = Rows(position, 48, 17, labelled=False)
    rows.values = {"a": evaluate(position)}
    _, y = rows.marker(position.stones[0])
    cells = rows.line(y, 0, 48, position.stones)
    return "".join(cell.text for cell in cells if cell.stone is None).split()[1]


def test_a_row_has_room_for_its_number_and_its_star():
    assert [shown_value(row) for row in ("xoe", "xxoe", "xoo")] == ["-1/2*", "-3/2*", "-1/4"]


@pytest.mark.parametrize("length", range(1, 6))
def test_no_value_of_a_short_row_is_cut(length):
    rows = ["".join(stones) for stones in product("oxe", repeat=length)]
    assert [row for row in rows if "…" in shown_value(row)] == []
