"""The terms of an expression are labelled wherever it is drawn."""

from xml.etree import ElementTree

import pytest
from rich.cells import cell_len
from textual.events import Paste

from hackenbush.drawing.export import figure_svg
from hackenbush.drawing.figure import figure_of
from hackenbush.drawing.picture import Picture
from hackenbush.drawing.rows import Rows
from hackenbush.positions.lookup import look_up
from tests.support.app import playing

AWKWARD = "白:{<树>&\ufffe\x1b\u0301} - " + "○●" * 20 + " + empty"


def lines(drawing, position):
    columns, height = drawing.size
    standing = set(position.stones)
    return ["".join(c.text for c in drawing.line(y, 0, columns, standing)) for y in range(height)]


def test_a_figure_has_each_label_as_text():
    figure = ElementTree.fromstring(figure_svg(figure_of(look_up(AWKWARD).position)))
    first, second = (text.text for text in figure.iterfind(".//{*}text"))
    assert first == "白:{<树>&?\\x1b\u0301}"
    assert second == "− " + "○●" * 13 + "○…"


@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_label_takes_one_column_for_each_cell(ascii_only):
    position = look_up(AWKWARD).position
    rows = Rows(position, 100, 20, labelled=False, ascii_only=ascii_only)
    for drawing in (rows, Picture(position, 100, 20, ascii_only=ascii_only)):
        text = lines(drawing, position)
        assert {cell_len(line) for line in text} == {drawing.size[0]}
        assert any("o:{<?>&?\\x1b?}" in line for line in text)


def test_a_label_in_a_picture_is_under_its_own_term():
    position = look_up("oxox - cat + value(1/1024)").position
    picture = Picture(position, 60, 30)
    ground = lines(picture, position)[-1]
    for label, name in (("oxox", "a1"), ("− cat", "c1"), ("+ value", "d1")):
        x, _ = picture.marker(position.stone(name))
        assert ground.index(label) - 3 <= x <= ground.index(label) + 16


@pytest.mark.parametrize("height", [7, 12, 40])
def test_rows_make_room_for_their_labels(height):
    position = look_up("ox/x - o + xx").position
    rows = Rows(position, 60, height, labelled=False)
    text = lines(rows, position)
    starts = [line.split("╌")[0].strip() if "╌" in line else line.strip()[:1] for line in text]
    starts = [start for start in starts if start[-1:].isalpha()]
    assert starts == ["ox/x", "a", "b", "− o", "c", "+ xx", "d"]
    for stone in position.stones:
        assert rows.stone_at(*rows.marker(stone), position.stones) is stone
    for y in (y for y, line in enumerate(text) if "╌" in line):
        assert not any(rows.stone_at(x, y, position.stones) for x in range(60))


async def test_terms_fit_the_smallest_screen_and_come_through_the_editor_and_a_new_game():
    async with playing("house - dog", "human") as user:
        await user.sees("· house - dog", "█ house █", "█ − dog █")
        await user.app.screen.run_action("editor")
        await user.sees("Editor")
        user.app.screen._area.rewrite("oxox - value(5/8)")
        await user.press("ctrl+g")
        await user.sees("· oxox - value(5/8)", "oxox ╌", "− value(5/8) ╌")

        await user.press("n")
        await user.sees("New game")
        user.app.screen.post_message(Paste("zero - ox\n"))
        await user.sees("− ox ╌")
        await user.press("enter")
        await user.sees("· zero - ox")
