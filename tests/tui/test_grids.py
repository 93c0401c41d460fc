"""Large pictures: choosing one, seeing all of it, and reaching each of its stones."""

import asyncio

import pytest

from hackenbush import Player, fair_position, parse
from hackenbush.arena.terms import fair_start
from hackenbush.drawing.layout import lay_out
from hackenbush.drawing.picture import Picture
from hackenbush.positions.grids import GRID_KINDS, random_lattice
from hackenbush.positions.notation import to_line
from hackenbush.positions.seeded import StableRandom
from hackenbush.tui.board.cursor import step
from tests.support.app import playing

BOARD_AT_80_BY_24 = (50, 19)
TO_GRIDS = ("n", *["down"] * 5)


def pictures():
    for seed in range(6):
        position = random_lattice(GRID_KINDS[seed % 2], 64, StableRandom(seed)).position()
        yield position, Picture(position, *BOARD_AT_80_BY_24, ascii_only=seed > 3)


def test_64_stones_fit_whole_and_a_click_finds_each():
    for position, picture in pictures():
        assert picture.size == BOARD_AT_80_BY_24
        clicked = [picture.stone_at(*picture.marker(s), position.stones) for s in position.stones]
        assert clicked == list(position.stones)


def test_a_name_fits_between_two_upright_stones():
    for _position, picture in pictures():
        columns = sorted({x for x, _y in picture.joints})
        assert columns[1] - columns[0] > len("[●a64]")


@pytest.mark.parametrize("player", Player)
def test_arrows_lead_from_each_of_a_sides_stones_to_every_other(player):
    for position, picture in pictures():
        moves = position.moves(player)
        ways = ((0, -1), (0, 1), (-1, 0), (1, 0))
        neighbors = {stone: {step(stone, way, moves, picture) for way in ways} for stone in moves}
        for start in moves:
            reached = [start]
            for stone in reached:
                reached += neighbors[stone].difference(reached)
            assert len(reached) == len(moves)


@pytest.mark.parametrize("kind", GRID_KINDS)
def test_a_grid_that_is_read_back_from_its_line_is_still_a_lattice(kind):
    position = fair_start(kind, 24, seed=0, round_=0)
    for _ in range(6):
        routes = lay_out(parse(to_line(position))).routes
        # Different steps of a square lattice cannot cross.
        assert len(set(map(frozenset, routes))) == len(position.stones)
        for (x0, y0), (x1, y1) in routes:
            assert sorted([abs(x1 - x0), abs(y1 - y0)]) == pytest.approx([0, 1])
        position = position.play(position.stones[-1])


async def test_a_grid_is_played_against_neural():
    async with playing() as user:
        await user.press(*TO_GRIDS, "tab", "tab", "1", "2", "tab", "7")
        await user.sees("Balanced only by estimate.", "Opponent    [neural]")
        assert "can win" not in user.text
        await user.press("enter")
        await user.sees("random grids 12 #7", "● You  vs  ○ neural")
        assert user.match.game.start == fair_position("grids", 12, 7)


async def test_keys_work_while_a_grid_is_made_and_enter_waits_for_it(monkeypatch):
    may_finish = asyncio.Event()

    async def call_when_allowed(_process, function, *arguments):
        await may_finish.wait()
        return function(*arguments)

    monkeypatch.setattr("hackenbush.processes.background.BackgroundProcess.call", call_when_allowed)
    async with playing() as user:
        await user.press(*TO_GRIDS, "down")
        await user.sees("Making the grid…", "Stones      64")
        await user.press("tab", "right", "tab", "7", "enter")
        await user.sees("Give a whole number from 8 to 200.")
        await user.press("backspace", "9", "enter")
        await user.sees("Making the grid…")
        may_finish.set()
        await user.sees("neutral grids 9 #", "○ greedy")
