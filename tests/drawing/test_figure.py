import re
from itertools import islice, pairwise
from xml.etree import ElementTree

import pytest

from hackenbush import Color, built_in, parse
from hackenbush.course.puzzles import all_puzzles
from hackenbush.drawing.figure import Style, figure_of
from hackenbush.drawing.routes import distance_to, outline
from hackenbush.drawing.svg import figure_svg
from hackenbush.drawing.tikz import figure_tikz


@pytest.mark.parametrize("colored", [False, True])
def test_patterns_tell_the_stones_apart_without_their_colour(colored):
    style = Style(colored, patterned=True)
    patterns = {tuple((pen.width, pen.dash) for pen in style.pens(color)) for color in Color}
    assert len(patterns) == 3


def test_svg_and_tikz_draw_the_same_lines():
    figure = figure_of(built_in("flowers"), Style(patterned=True), labels=True)
    paths = ElementTree.fromstring(figure_svg(figure)).iterfind(".//{*}path[@id]")
    in_svg = {path.get("id"): re.findall(r"(-?[\d.]+),(-?[\d.]+)", path.get("d")) for path in paths}
    lines = re.findall(r"\] (.*); % (\w+)", figure_tikz(figure, 4 / 3))
    in_tikz = {name: re.findall(r"\((.*?),(.*?)\)", path) for path, name in lines}
    assert len(in_svg) == len(figure.stones)
    for name, points in in_svg.items():
        assert [(float(x), -float(y)) for x, y in in_tikz[name]] == [
            (float(x), float(y)) for x, y in points
        ]


def test_stones_are_shortened_toward_the_room_and_letters_are_not():
    tall = parse("oxoxo")
    full, short = (figure_of(tall, labels=True, room=(500, height)) for height in (500, 200))
    assert [figure.joints[-1] for figure in (full, short)] == [(0, -300), (0, -200)]
    assert [text.size for text in short.texts] == [text.size for text in full.texts]


def test_however_little_the_room_each_name_is_nearest_to_its_own_stone():
    puzzles = [puzzle.position for puzzle in islice(all_puzzles(), 0, 1100, 30)]
    for position in [*puzzles, *map(built_in, ["house", "windmill", "sailboat", "castle"])]:
        figure = figure_of(position, labels=True, room=(1, 1))
        for text in figure.texts:
            middle = text.x, text.y - text.size * 0.35
            _, nearest = min(
                (distance_to(middle, *segment), stone.name)
                for stone in figure.stones
                for segment in pairwise(outline(stone.route))
            )
            assert nearest == text.words
