"""What the board shows: its colours, the names of stones, the review's graph and the gallery."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import pytest
from rich.color import Color as RichColor
from textual.filter import Monochrome

from hackenbush import Color, parse
from hackenbush.config import Settings
from hackenbush.drawing.cells import Ink
from hackenbush.drawing.picture import Picture, thumbnail
from hackenbush.drawing.rows import Rows
from hackenbush.positions.built_in import BUILT_IN
from hackenbush.solver import evaluate
from hackenbush.tui.board.painter import Marks, Painter
from hackenbush.tui.theme import board_colors
from hackenbush.tui.widgets.value_graph import _height
from tests.support.app import make_app, playing
from tests.support.vision import difference, seen

SYSTEMS = {"16": "standard", "256": "256"}
PLAINLY = 20  # Ten times the least difference that can be seen.


def board_text(user):
    board = user.app.screen.board.region
    return "\n".join(line[: board.right] for line in user.text.split("\n")[board.y : board.bottom])


def inks(user, sign):
    segments = [segment for strip in user.strips for segment in strip if sign in segment.text]
    return {segment.style.color.get_truecolor().hex for segment in segments}


def look_of(stone, drawing, colors, marks, sight):
    """Each character of the stone and beside it, with its two colours as they are seen."""
    painter, (middle, _) = Painter(drawing, colors, signs=colors.gray), drawing.marker(stone)
    look = []
    for y in drawing.extent(stone):
        strip = painter.line(marks, y, middle - 7, middle + 8)
        for text, style, _ in Monochrome().apply(strip, None) if colors.gray else strip:
            look += [(sign, seen(style.color, sight), seen(style.bgcolor, sight)) for sign in text]
    return look


def differ(one, other):
    def shown(cell):
        return cell[2:] if cell[0] == " " else cell[1:]

    return any(
        (a[0] != b[0] and (a[1] != a[2] or b[1] != b[2]))
        or any(difference(x, y) > 12 for x, y in zip(shown(a), shown(b), strict=False))
        for a, b in zip(one, other, strict=True)
    )


@pytest.mark.parametrize("sight", ["all", "256", "16", "NO_COLOR", "deuteranopia", "protanopia"])
@pytest.mark.parametrize("scheme", ["stones", "textbook"])
def test_sides_and_marks_stay_distinct(scheme, sight):
    colors = board_colors(scheme, SYSTEMS.get(sight, "truecolor"), no_color=sight == "NO_COLOR")
    for one, other in combinations([colors.board, *map(colors.of, Color)], 2):
        assert difference(*(seen(RichColor.parse(c), sight) for c in (one, other))) > PLAINLY

    for letter in "oxe":
        position = parse(letter * 2)
        foot, tip = position.stones
        plain = Marks(frozenset(position.stones))
        states = [
            plain,
            replace(plain, cursor=tip, doomed=frozenset([tip])),
            replace(plain, cursor=foot, doomed=plain.standing),
            replace(plain, advised=tip),
            Marks(),
        ]
        rows = Rows(position, 48, 17, labelled=False)
        for drawing in (Picture(position, 48, 17), rows):
            looks = [look_of(tip, drawing, colors, marks, sight) for marks in states]
            if drawing is not rows:
                # The lowest line of the tip holds the top of the foot.
                looks = [look[:-15] for look in looks]
            assert all(differ(one, other) for one, other in combinations(looks, 2))


def test_the_colours_follow_what_the_terminal_can_show(monkeypatch):
    assert not make_app().board_colors.few
    monkeypatch.delenv("COLORTERM")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("rich.console.WINDOWS", False)
    monkeypatch.setattr("textual.constants.COLOR_SYSTEM", "auto")
    assert make_app().board_colors.few
    monkeypatch.setenv("NO_COLOR", "1")
    assert make_app().board_colors.gray


async def test_stones_are_solid_and_the_colours_switch_at_once_with_their_words():
    async with playing() as user:
        await user.sees("Black wins, whoever starts", "147/512")
        assert "▗▄▖ ▗▄▖" in board_text(user)
        assert "#ffffff" in inks(user, "○") & inks(user, "▄")
        assert "#0c0e12" in inks(user, "●") & inks(user, "▄")
        await user.press("ctrl+p", *"textbook", "enter")
        await user.sees("Red wins, whoever starts")
        assert "#4d8dff" in inks(user, "○") & inks(user, "▄")
        assert "#ff5c4d" in inks(user, "●") & inks(user, "▄")
        assert "#0c0e12" not in inks(user, "●")
        await user.take("a1")
        await user.sees("a1 is blue, and Red is to move.")


@pytest.mark.parametrize(
    ("scheme", "row"), [("stones", "○●●○"), ("textbook", "○" * 9 + "●"), ("stones", "○●" * 8)]
)
async def test_the_characters_alone_tell_white_from_black(scheme, row):
    async with playing(f"{row}/○○", colors=scheme) as user:
        await user.sees("● You  vs  ○ greedy")
        rows = [re.findall("[○●]", line) for line in board_text(user).split("\n")]
        assert ["".join(signs) for signs in rows if signs] == [row, "○○"]


async def test_a_stone_that_a_message_names_is_named_in_the_picture():
    async with playing("house", white="human") as user:
        assert "b2" not in board_text(user)
        await user.take("b3")
        await user.sees("b3 is white")
        assert "b3" in board_text(user)
        await user.press(":")
        assert all(stone.name in board_text(user) for stone in user.match.game.start.stones)
        await user.press("b", "2", "enter")
        assert "×b2" in board_text(user)
        assert f"[○{user.app.screen.board.cursor.name}]" in board_text(user)
        assert "a1" not in board_text(user)


@pytest.mark.parametrize("ascii_only", [False, True])
def test_a_thumbnail_fills_its_room_and_keeps_its_colours(ascii_only):
    for built_in in (built_in for built_in in BUILT_IN.values() if not built_in.notation):
        lines = thumbnail(built_in.position, 18, 9, ascii_only=ascii_only)
        drawn = {
            (x, y): cell
            for y, line in enumerate(lines)
            for x, cell in enumerate(line)
            if cell.ink is Ink.LINE
        }
        xs, ys = zip(*drawn, strict=True)
        assert max(ys) == 8
        assert max(xs) - min(xs) >= 14 or min(ys) == 0
        assert {c.stone.color for c in drawn.values()} == {
            s.color for s in built_in.position.stones
        }


async def test_the_gallery_is_chosen_by_keys_or_the_mouse():
    settings = Settings(keys={**Settings().keys, "right": ("z",)})
    async with playing(white="human", settings=settings) as user:
        await user.app.screen.run_action("gallery")
        await user.sees("[ house ]", "orchard")
        await user.press("z", "j", "down")
        await user.sees("[ giraffe ]", "balloons")
        await user.pilot.click(user.app.screen.query("Thumbnail").last())
        await user.sees("Hackenbush · balloons")
        assert user.match.game.start == BUILT_IN["balloons"].position
        assert len(user.match.people) == 2


def test_a_bar_reaches_the_line_of_its_value():
    ticks = [Fraction(1, 16), Fraction(1, 2), Fraction(4)]
    heights = {text: _height(evaluate(parse(text)), ticks) for text in ("oxxxx", "xo", "oooo", "e")}
    assert heights == {"oxxxx": 1, "xo": -2, "oooo": 3, "e": 0}
    assert 0.5 <= _height(evaluate(parse("eo/e")), ticks) < 1
