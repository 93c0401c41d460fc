import pytest
from rich.cells import cell_len

from hackenbush import parse, to_text
from tests.support.app import User, make_app, playing


async def test_the_editor_types_builds_saves_and_plays(desk):
    (desk / "position.txt").write_text("precious")
    async with playing("ox", white="human") as user:
        await user.press("d", "q")
        await user.sees("line 1, column 3: q is not a stone")
        await user.press("backspace", "x")
        await user.sees("Value 1/4")
        await user.press("tab", "o", "X", "c", "u", "x", "d", "f", "k", "f")
        await user.sees("Stones: 6")
        await user.press("ctrl+s", "enter")
        await user.sees("That file exists")
        assert (desk / "position.txt").read_text() == "precious"
        await user.press(*"mine.txt", "enter")
        await user.sees("--file mine.txt")
        await user.press("enter")
        await user.until(lambda: len(user.match.game.start.stones) == 6)
        assert user.match.game.start == parse((desk / "mine.txt").read_text())
        await user.press("y")
        assert parse(user.app.clipboard) == user.match.game.start


async def test_the_editor_keeps_a_draft():
    async with playing("ox") as user:
        await user.press("d", *"/xxo", "escape", "d")
        await user.sees("ox/xxo")
        await user.press("escape", "n", "down", "enter", "d")
        await user.sees("oxxoxxoxxo")


async def click_on_text(user, text):
    y, line = next((y, line) for y, line in enumerate(user.text.split("\n")) if text in line)
    await user.click(cell_len(line[: line.index(text)]), y)


def on_screen(user, cell):
    board = user.app.screen.board
    return board.content_region.offset + cell - board.scroll_offset


def joints(user):
    """Where the joints are, from left to right and from the top down to the ground."""
    return sorted(on_screen(user, cell) for cell in user.app.screen.board.sketch.joints)


@pytest.mark.parametrize(
    ("size", "touch"), [((80, 24), False), ((40, 24), False), ((40, 35), True)]
)
async def test_the_mouse_alone_draws_a_position_and_plays_it(size, touch):
    app = make_app(white="human")
    app.touch = touch
    async with app.run_test(size=size) as pilot:
        user = User(pilot)
        await user.press("d")
        await click_on_text(user, "Clear")
        await user.sees("Stones: 0", "Click the ground")
        board = app.screen.board.content_region
        ground = board.bottom - 1
        await user.click(board.x + 6, ground)
        await click_on_text(user, "Black")
        await user.click(board.x + 18, ground)
        left, _, right, _ = joints(user)
        await click_on_text(user, "Neutral")
        await user.click(*left)
        top = joints(user)[0]
        assert top.x == left.x

        await click_on_text(user, "Join")
        await user.click(*top)
        await user.sees("[+]", "the other end")
        await user.click(*right)
        await user.click(board.x + 30, ground)
        await user.click(*right)
        await user.sees("Stones: 5")
        assert {top, left, right} <= set(joints(user))

        await click_on_text(user, "Recolour")
        await click_on_text(user, "Black")
        await user.click(left.x, ground - 1)
        await click_on_text(user, "Remove")
        await user.click(left.x, left.y - 1)
        await user.sees("Stones: 4")
        await click_on_text(user, "Clear")
        await click_on_text(user, "Undo")
        await user.sees("Stones: 4")
        assert {top, left, right} <= set(joints(user))
        await click_on_text(user, "Play")
        drawn = parse("0 a black\n0 b black\n0 b neutral\nb c neutral")
        assert user.match.game.start.key == drawn.key


async def test_rows_stand_up_for_the_mouse_and_are_played_as_rows():
    async with playing("ox/x", white="human") as user:
        await user.press("d")
        await user.sees("Click the board to stand the rows upright")
        await user.click(50, 10)
        await user.sees("These are the same rows, upright.", "Click the ground or a joint")
        await user.click(*joints(user)[0])
        await click_on_text(user, "Play")
        assert to_text(user.match.game.start) == "○●○/●"


async def test_a_click_leaves_a_wrong_text_alone_and_clear_mends_it(desk):
    async with playing("house") as user:
        await user.press("d", "q")
        text = user.app.screen.bookmark().text
        await user.click(50, 10)
        assert user.app.screen.bookmark().text == text
        await click_on_text(user, "Clear")
        await user.click(50, 14)
        await click_on_text(user, "Save")
        await click_on_text(user, "enter Save")
        assert parse((desk / "position.txt").read_text()) == parse("o")


async def test_enter_while_joining_starts_no_game():
    async with playing("o/x") as user:
        await user.press("d", "tab", "f", "n", "enter")
        await user.sees("Editor", "Stones: 3")
        await click_on_text(user, "Join")
        await user.click(*joints(user)[0])
        await user.press("enter")
        await user.sees("Editor", "the other end")
        await user.press("escape")
        await user.sees("Editor", "Click two joints")


async def test_keys_move_no_joint_of_a_picture():
    async with playing("house", size=(120, 40)) as user:
        await user.press("d", "tab")
        before = set(joints(user))
        await user.press("c", "x")
        assert before < set(joints(user))


async def test_ctrl_a_selects_the_text(desk):
    async with playing("ox/xo") as user:
        await user.press("d", "ctrl+a", "e")
        await user.sees("Stones: 1")
        await user.press("tab", "ctrl+a", "x", "x")
        await user.sees("Value -2")
        await user.press("ctrl+s", *"wrong", "ctrl+a", *"right", "enter")
        assert (desk / "right").read_text() == "xx\n"


async def test_undo_may_shorten_a_text_that_scrolls():
    async with playing("x") as user:
        await user.press("d", "tab", *"X" * 20)
        await user.sees("Stones: 21")
        await user.press(*"u" * 20)
        await user.sees("Stones: 1 ")
        await user.press(*"r" * 20, "D", "u")
        await user.sees("Stones: 21")
