"""The network's estimates: marked as such, prompt, and never in the place of a proof."""

import re
import subprocess
import sys

import pytest

from hackenbush.analysis.advice import Advice, advise
from hackenbush.analysis.estimates import Estimate, ask_network, estimate
from hackenbush.messages import HackenbushError
from hackenbush.rules import Player
from hackenbush.solver import OutOfTimeError, TimedSolver, winning_moves
from hackenbush.values import Value
from tests.support.app import playing
from tests.support.estimates import FakeSolver, grid_game, lattice


@pytest.fixture
def solver(monkeypatch):
    return FakeSolver(monkeypatch)


def small_game(moves=0):
    """Ten stones, which the solver really proves once they are within its reach."""
    return grid_game(moves, width=3, height=2)


async def comes_to_rest(user):
    await user.until(lambda: not user.app.screen_stack[0].sidebar.analysis.busy)


async def test_the_panel_estimates_before_the_solver_gives_up_and_then_shows_the_proof(solver):
    solver.reach = 0
    solver.may_finish.clear()
    async with playing(setup=small_game()) as user:
        await user.sees("Estimate: Black 95%", "Value between -2 and 3", "Still solving")
        solver.reach = 10
        solver.may_finish.set()
        await user.sees("whoever starts")
        assert "Estimate" not in user.text


async def test_a_move_is_estimated_while_the_solver_is_busy_with_the_last(solver):
    solver.may_finish.clear()
    async with playing(setup=grid_game(0), evaluation="preview") as user:
        await user.sees("Estimate: White 55%")
        await user.point_at("a63")
        await user.sees("Estimate: White 58%")
        await user.press("enter")
        await user.until(lambda: "White 55%" not in user.text)
        await user.sees("Estimate: White 58%", "Solving…")


async def test_bounds_that_settle_the_winner_leave_no_room_for_an_estimate(solver):
    solver.bounds = (Value(), Value.parse("3"))
    async with playing(setup=grid_game(0)) as user:
        await user.sees("White wins from here")
        await comes_to_rest(user)
        assert solver.estimated == []
        await user.press("enter")
        await user.sees("Estimate: White")


@pytest.mark.parametrize(("chance", "percent"), [(0, 1), (0.004, 1), (0.625, 62), (1, 99)])
def test_an_estimate_is_never_certain(chance, percent):
    found = Estimate(Player.WHITE, chance, ())
    assert [found.percent(player) for player in Player] == [percent, 100 - percent]


async def test_what_is_proved_at_a_glance_is_never_estimated(solver):
    async with playing(setup=small_game(3)) as user:
        await user.press("t")
        await user.sees("Hint:")
        await user.press("a")
        await user.until(lambda: "Judging" not in user.text)
        await comes_to_rest(user)
        assert "stimate" not in user.text
    assert solver.estimated == []


async def test_without_spoilers_only_a_hint_asks_the_network_and_it_gives_no_chance(solver):
    async with playing(setup=grid_game(2), evaluation="hidden") as user:
        await comes_to_rest(user)
        assert solver.estimated == []
        await user.press("t")
        await user.sees("Estimate, not proved: a2 looks best.")
        assert "%" not in user.text
        await user.press("e")
        await user.sees("Estimate: White 60%")
        await user.press("e", "e")
        assert "%" not in user.text


async def test_a_stage_gives_no_estimate(solver):
    solver.reach = 0
    async with playing(action="stage(14)") as user:
        await user.press("t", "t")
        await user.sees("No move could be proved in time.")
    assert solver.estimated == []


@pytest.mark.parametrize("moves_on", [False, True])
async def test_a_proved_hint_replaces_the_estimate_but_leaves_a_cursor_that_was_moved(
    solver, moves_on
):
    solver.reach = 0
    solver.may_finish.clear()
    async with playing(setup=small_game(1)) as user:
        board = user.app.screen.board
        guess = board.choices[0]
        proved = advise(board.position, Player.WHITE, 60).stone
        other = next(stone for stone in board.choices if stone not in (guess, proved))
        assert guess != proved
        await user.press("t")
        await user.sees(f"Estimate, not proved: {guess} looks best. White has a chance of 4%.")
        assert board.cursor == guess
        if moves_on:
            await user.point_at(other.name)
        solver.reach = 10
        solver.may_finish.set()
        await user.sees("Hint:", proved.name)
        assert board.cursor == (other if moves_on else proved)


def test_a_hint_passes_over_estimated_moves_that_are_proved_to_lose(monkeypatch):
    def give_up(*_arguments):
        raise OutOfTimeError("The solver ran out of time.")

    position = lattice(3, 2)
    player = next(player for player in Player if winning_moves(position, player))
    winning = winning_moves(position, player)
    losing = [stone for stone in position.moves(player) if stone not in winning]
    assert losing
    monkeypatch.setattr(TimedSolver, "move_results", give_up)
    monkeypatch.setattr(TimedSolver, "winning_move", give_up)
    assert advise(position, player, 60, [*losing, *winning]) == Advice(True, winning[0])
    monkeypatch.setattr(TimedSolver, "wins_moving_first", give_up)
    assert advise(position, player, 60, [*losing, *winning]) == Advice(None, losing[0])


async def test_the_review_opens_at_the_estimated_turning_point_and_calls_nothing_losing(solver):
    solver.may_finish.clear()
    async with playing(setup=grid_game(20)) as user:
        await user.press("a")
        await user.sees(
            "12. ○ Human took",
            "By estimate, that gives the lead away. a1 looks better.",
            "By estimate, move 12 was the last to give the lead away. Judging move 20…",
            "≈ doubtful",
            "▒ estimate",
        )
        solver.may_finish.set()
        await user.until(lambda: "Judging" not in user.text)
        await user.press("left")
        await user.sees("By estimate, White then has a chance of 8", "not proved")
        review = user.app.screen_stack[0].game_review()
        assert (review.losing_moves, review.accuracy(Player.WHITE)) == (set(), (0, 0))


async def test_proofs_replace_the_reviews_estimates(solver):
    solver.reach = 0
    solver.may_finish.clear()
    async with playing(setup=small_game(4)) as user:
        await user.press("a")
        await user.sees("▒ estimate", "≈9")
        solver.reach = 10
        solver.may_finish.set()
        await user.until(lambda: "Judging" not in user.text)
        assert not re.search("stimate|[%≈▒]", user.text)


async def test_the_result_names_an_estimated_turning_point_as_one(solver):
    solver.reach = 0
    async with playing(setup=grid_game(99)) as user:
        await user.press("enter")
        await user.sees("Game over", "Estimated turning point: move", "(0/0)")


async def test_a_network_that_fails_gives_no_estimate():
    async def lose_the_process(*_call):
        raise HackenbushError("A child process ended with status {status}.", status=-9)

    assert await estimate(lose_the_process, lattice(3, 2), Player.WHITE) is None


def test_the_network_takes_no_position_that_is_too_large_for_it(monkeypatch):
    monkeypatch.setattr("hackenbush_strategies.neural.search.MAX_STONES", 9)
    assert ask_network(lattice(3, 2), Player.WHITE) is None


def test_the_real_network_answers_without_numpy_in_the_apps_process(pytestconfig):
    program = (
        "import asyncio, sys\n"
        "from tests.support.app import playing\n"
        "from tests.support.estimates import unsolved_game\n"
        "async def main():\n"
        "    async with playing(setup=unsolved_game()) as user:\n"
        "        await user.sees('Estimate: ')\n"
        "asyncio.run(main())\n"
        "print([name for name in ('numpy', 'hackenbush_strategies') if name in sys.modules])"
    )
    root = pytestconfig.rootpath
    result = subprocess.run([sys.executable, "-c", program], cwd=root, capture_output=True)
    assert (result.stdout.strip(), result.stderr) == (b"[]", b"")
