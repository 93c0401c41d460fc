from hackenbush import parse
from tests.support.app import playing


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
