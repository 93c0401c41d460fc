from xml.etree import ElementTree

from hackenbush import parse
from hackenbush.drawing.figure import figure_of
from hackenbush.drawing.svg import figure_svg
from tests.support.drawings import drawing


def to_svg(position, **options):
    return figure_svg(figure_of(position, **options))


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
