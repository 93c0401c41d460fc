import re

from tests.support.app import playing


async def test_review_finds_the_deciding_move_and_plays_on_from_it():
    async with playing("oxx/xo", white="exact") as user:
        await user.take("a2")
        await user.turn()
        await user.press("a")
        await user.sees("losing", "best", "So far, move 1 is the last", "a3 leaves 0")
        assert re.search(r"┃\W+a2\W+┃.*│\W+a3\W+│", user.text)
        await user.sees("○  1/2┤", "0┼", "● -1/2┤", "0    1    2")
        await user.press("enter")
        await user.until(lambda: user.moves == [])
        await user.take("a3")
        assert user.moves[0] == "a3"


async def test_review_calls_a_move_deciding_only_when_the_game_is_over():
    async with playing("oxx/xo", white="human") as user:
        for name in ("a2", "b2", "b1", "a1"):
            await user.take(name)
        await user.press("a")
        await user.sees("Move 1 decided the game.")
