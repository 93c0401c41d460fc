from random import Random

import pytest
from rich.cells import cell_len

from hackenbush import Color, parse, random_position
from hackenbush.drawing.cells import QUADRANTS, Ink, solid_stroke
from hackenbush.drawing.picture import Picture
from hackenbush.positions.built_in import BUILT_IN
from hackenbush.positions.fair import fair_position
from hackenbush.rules import KINDS
from tests.support.drawings import drawing, from_pairs, grid

MARKERS = {Color.WHITE: "o", Color.BLACK: "x", Color.NEUTRAL: "e"}


def cells(picture, standing):
    columns, lines = picture.size
    return [picture.line(y, 0, columns, standing) for y in range(lines)]


def text(picture, standing):
    return ["".join(cell.text for cell in line).rstrip() for line in cells(picture, standing)]


def check_markers(position, picture, ascii_only=False, every=1):
    standing = set(position.stones)
    markers = {picture.marker(stone) for stone in position.stones}
    assert len(markers) == len(position.stones)
    for x, y in markers:
        assert (x + 1, y) not in markers
        assert 0 < x < picture.size[0] - 1
        assert 0 <= y < picture.size[1] - 1
    for stone in position.stones[::every]:
        x, y = picture.marker(stone)
        (marker,) = picture.line(y, x, x + 1, standing)
        assert (marker.ink, marker.stone) == (Ink.MARKER, stone)
        assert marker.text in (MARKERS[stone.color] if ascii_only else QUADRANTS[1:])
        assert picture.stone_at(x, y, standing) == stone
        assert y in picture.extent(stone)


def test_every_stone_has_a_marker_with_room_for_the_cursor():
    for seed in range(200):
        position = drawing(seed)
        rng = Random(-seed)
        width = rng.randint(0, rng.choice([3, 140]))
        height = rng.randint(0, rng.choice([3, 52]))
        ascii_only = seed % 4 < 2
        picture = Picture(position, width, height, ascii_only=ascii_only)
        assert picture.size[0] >= width
        assert picture.size[1] >= height
        check_markers(position, picture, ascii_only)


def test_a_move_erases_what_falls_and_nothing_else():
    for seed in range(50):
        position = drawing(seed)
        ascii_only = seed % 4 < 2
        picture = Picture(position, 48, 17, ascii_only=ascii_only)
        stone = Random(seed).choice(position.stones)
        left = set(position.play(stone).stones)
        touched = {y for fallen in position.falls(stone) for y in picture.extent(fallen)}
        before, after = cells(picture, set(position.stones)), cells(picture, left)
        assert {cell.stone for line in after for cell in line} - {None} == left
        assert all(before[y] == after[y] for y in range(len(before)) if y not in touched)
        for character in {cell.text for line in before[:-1] for cell in line}:
            assert cell_len(character) == len(character) == 1
            assert character.isascii() if ascii_only else character in QUADRANTS


def test_a_small_picture_in_ascii():
    position = parse("o(x;e)")
    assert text(Picture(position, 11, 9, ascii_only=True), position.stones) == [
        " +       +",
        "  \\     /",
        "   x   e",
        "    \\ /",
        "     +",
        "     |",
        "     o",
        "     |",
        "===========",
    ]


def test_lines_are_solid_and_meet_in_joints_that_outlast_them():
    position = parse("0 1 white\n1 2 black\n0 2 white")
    picture = Picture(position, 11, 5)
    assert text(picture, position.stones)[:3] == [" ▄▀▀▀▀▀▀▀▄", " █       █", " █       █"]
    left = position.play(position.stone("a2")).stones
    assert text(picture, left)[0] == " ▄       ▄"
    for standing in (position.stones, left):
        top = cells(picture, standing)[0]
        assert [x for x, cell in enumerate(top) if cell.behind is Ink.JOINT] == [1, 9]


@pytest.mark.parametrize("name", [name for name in BUILT_IN if not BUILT_IN[name].notation])
def test_every_joint_of_the_gallery_is_seen(name):
    position = BUILT_IN[name].position
    lines = cells(Picture(position, 48, 17), position.stones)
    joints = sum(Ink.JOINT in (cell.ink, cell.behind) for line in lines for cell in line)
    assert joints == len({joint for stone in position.stones for joint in stone.ends}) - 1


def test_each_foot_has_the_letter_of_its_part_while_it_stands():
    position = BUILT_IN["house"].position
    picture = Picture(position, 48, 17)
    feet = [stone for stone in position.stones if 0 in stone.ends]
    for standing in (feet, feet[1:]):
        ground = text(picture, standing)[-1]
        letters = {x: sign for x, sign in enumerate(ground) if sign != "█"}
        assert letters == {picture.marker(foot)[0]: foot.name[0] for foot in standing}
    assert len(set(letters.values())) > 1


def test_long_letters_do_not_run_together():
    position = parse("/".join("o" * 30))
    ground = text(Picture(position, 40, 9), position.stones)[-1]
    assert ground.replace("█", " ").split() == [stone.name[:-1] for stone in position.stones]


def test_the_empty_position_is_bare_ground():
    assert text(Picture(parse("empty"), 5, 2), ()) == ["", "█████"]


def test_a_long_line_is_unbroken_across_tiles():
    position = from_pairs([(0, 1), (1, 2)], {1: (0, 1), 2: (11, 6)})
    stone = position.stone("a2")
    picture = Picture(position, 300, 100)
    lines = cells(picture, {stone})
    columns = {x for line in lines[:-1] for x, cell in enumerate(line) if cell.text != " "}
    assert len(columns) == max(columns) - min(columns) + 1 > 30


def test_a_click_beside_a_stone_means_it_and_one_on_nothing_means_nothing():
    position = parse("o")
    (stone,) = position.stones
    picture = Picture(position, 20, 9)
    x, y = picture.marker(stone)
    found = [picture.stone_at(x + dx, y + 1, {stone}) for dx in range(-2, 3)]
    assert found == [None, stone, stone, stone, None]
    assert picture.stone_at(x, y, ()) is None
    assert picture.stone_at(x, 8, {stone}) is None
    assert picture.stone_at(-5, 99, {stone}) is None


@pytest.mark.parametrize("viewport", [(36, 13), (48, 17), (140, 52)])
@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_positions_need_no_scrolling(name, viewport):
    position = BUILT_IN[name].position
    picture = Picture(position, *viewport)
    assert picture.size == viewport
    check_markers(position, picture)


@pytest.mark.parametrize("kind", KINDS)
def test_games_of_the_usual_size_fit_80_by_24(kind):
    sizes = [Picture(fair_position(kind, 16, seed), 48, 17).size for seed in range(20)]
    assert set(sizes) == {(48, 17)}


def test_the_picture_grows_and_stays_centred():
    position = parse("ox/xo/ox")
    spans = []
    for width, height in [(36, 13), (140, 52)]:
        picture = Picture(position, width, height)
        left, right = (picture.marker(position.stone(name))[0] for name in ("a1", "c1"))
        assert abs(left + right - width) <= 2
        spans.append(right - left)
    assert spans[1] > 2 * spans[0]


def test_equal_positions_with_other_places_get_other_pictures():
    one, other = (from_pairs([(0, 1), (1, 2)], {1: (0, 1), 2: (x, 2)}) for x in (-1, 1))
    assert one == other
    assert text(Picture(one, 30, 9), one.stones) != text(Picture(other, 30, 9), one.stones)


LARGE = {
    "star": lambda: from_pairs([(0, 1)] + [(1, joint) for joint in range(2, 1500)]),
    "parallel": lambda: from_pairs([(0, 1)] + [(1, 2)] * 400),
    "loops": lambda: from_pairs([(0, 1)] + [(1, 1)] * 400),
    "complete": lambda: from_pairs([(a, b) for b in range(40) for a in range(b)]),
    "grid": lambda: from_pairs(grid(30, 30)),
    "one spot": lambda: from_pairs(grid(20, 20), dict.fromkeys(range(1, 401), (3, 3))),
    "forest": lambda: random_position("trees", 3000, 1),
}


@pytest.mark.parametrize("name", LARGE)
def test_large_pictures_scroll_and_show_every_marker(name):
    position = LARGE[name]()
    picture = Picture(position, 48, 17)
    assert picture.size != (48, 17)
    check_markers(position, picture, every=97)


def test_only_what_is_in_view_is_drawn(monkeypatch):
    drawn = []

    def counted(*arguments):
        drawn.append(arguments)
        return solid_stroke(*arguments)

    monkeypatch.setattr("hackenbush.drawing.picture.solid_stroke", counted)
    position = from_pairs(grid(70, 70))
    picture = Picture(position, 48, 17)
    assert not drawn
    for y in range(100, 117):
        picture.line(y, 200, 248, position.stones[:0])
    assert 0 < len(drawn) < len(position.stones) / 5
