import re
from itertools import islice, pairwise
from xml.etree import ElementTree

import pytest

from hackenbush import Color, built_in, parse
from hackenbush.course.puzzles import all_puzzles
from hackenbush.drawing.export import figure_svg, figure_tikz
from hackenbush.drawing.figure import Style, figure_of
from hackenbush.drawing.routes import distance_to, outline
from tests.support.drawings import drawing


@pytest.mark.parametrize("colored", [False, True])
def test_patterns_tell_the_stones_apart_without_their_colour(colored):
    style = Style(colored, patterned=True)
    patterns = {tuple((pen.width, pen.dash) for pen in style.pens(color)) for color in Color}
    assert len(patterns) == 3


def test_svg_and_tikz_draw_the_same_lines():
    figure = figure_of(built_in("flowers"), Style(patterned=True), labels=True)
    paths = ElementTree.fromstring(figure_svg(figure, standalone=True)).iterfind(".//{*}path[@id]")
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


def to_svg(position, **options):
    return figure_svg(figure_of(position, **options), standalone=True)


def elements(figure, tag):
    return ElementTree.fromstring(figure).findall(f".//{{*}}{tag}")


def test_every_stone_joint_and_label_is_inside_the_frame():
    for seed in range(60):
        position = drawing(seed)
        figure = to_svg(position, labels=True)
        names = [stone.name for stone in position.stones]
        paths = {
            path.get("id"): path.get("d") for path in elements(figure, "path") if path.get("id")
        }
        assert list(paths) == [text.text for text in elements(figure, "text")] == names
        assert len(set(paths.values())) == len(names)
        joints = elements(figure, "circle")
        assert len(joints) == len(
            {joint for stone in position.stones for joint in stone.ends} - {0}
        )

        left, top, width, height = map(float, ElementTree.fromstring(figure).get("viewBox").split())
        for element in [*joints, *elements(figure, "text")]:
            assert left < float(element.get("x") or element.get("cx")) < left + width
            assert top < float(element.get("y") or element.get("cy")) < top + height


def test_white_is_blue_black_is_red_and_neutral_is_green():
    strokes = [bytes.fromhex(p.get("stroke")[1:]) for p in elements(to_svg(parse("oxe")), "path")]
    assert ["RGB"[rgb.index(max(rgb))] for rgb in strokes[:3]] == ["B", "R", "G"]


def test_notes_that_would_collide_take_different_lines_and_stay_text():
    notes = ["<a long & wide note>", "another long note", "1"]
    texts = elements(to_svg(parse("o/o/o"), notes=notes, caption="all"), "text")
    assert [text.text for text in texts] == [*notes, "all"]
    first, second, third, caption = (float(text.get("y")) for text in texts)
    assert first == third < second < caption


def test_a_notebook_gets_a_figure_of_bounded_size():
    small, tall = (ElementTree.fromstring(parse("ox" * n)._repr_svg_()) for n in (1, 20))
    assert [text.text for text in small.iterfind(".//{*}text")] == ["a1", "a2"]
    assert (tall.get("height"), tall.find(".//{*}text")) == ("420", None)
    assert parse("ox" * 100)._repr_svg_() is None
    assert parse(":Go" + "(:Ax:A)" * 500)._repr_svg_() is None
