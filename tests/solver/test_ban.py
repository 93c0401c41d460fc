"""Under `--no-solver`, every way to the solver through the public API is a fault."""

import pytest

import hackenbush
from hackenbush import HackenbushError, Player, parse
from hackenbush.solver.ban import SolverBan
from hackenbush.testing import ask, check_strategy
from tests.support.command import posix_only, run_json
from tests.support.engines import write_engine
from tests.support.sample_plugins import write_plugin

POSITION = parse("ox/xo")
RULES = "--no-solver", "--position", "o/x", "--games", 2, "--jobs", 1, "--seconds", 60

CAUGHT = """
import multiprocessing
from hackenbush import evaluate

def value_or_none(position):
    try:
        return evaluate(position)
    except Exception:
        return None
"""


@pytest.fixture
def ban(monkeypatch):
    # So that the ban is lifted afterwards.
    monkeypatch.setenv("HACKENBUSH_SOLVER_BAN", "")
    monkeypatch.setattr(SolverBan, "record", "")
    return SolverBan()


@pytest.mark.parametrize("name", ["evaluate", "outcome", "atomic_weight"])
def test_a_question_about_a_position_is_refused_and_recorded_once(ban, name):
    with pytest.raises(HackenbushError, match=name):
        getattr(hackenbush, name)(POSITION)
    assert f"it called {name}()" in str(ban.take_violation())
    assert ban.take_violation() is None


@pytest.mark.parametrize(
    "call",
    [
        lambda: hackenbush.move_values(POSITION, Player.WHITE),
        lambda: hackenbush.winning_moves(POSITION, Player.WHITE),
        lambda: hackenbush.winning_moves(POSITION, Player.WHITE, rules="childish"),
        lambda: hackenbush.winning_moves(POSITION, Player.WHITE, rules="misere"),
        lambda: ask("exact", POSITION, Player.WHITE),
        lambda: check_strategy("random"),
    ],
)
def test_a_question_about_moves_is_refused_whoever_asks_it(ban, call):
    with pytest.raises(HackenbushError, match="not allowed"):
        call()
    assert ban.take_violation()


def test_the_rest_of_the_api_is_allowed(ban):
    value = hackenbush.Value.parse("^3")
    assert (value + value).atomic_weight == 6
    assert hackenbush.position_of(value)._repr_svg_()
    assert hackenbush.move_eigenvalues(hackenbush.random_position("neutral", 9, 1), Player.WHITE)
    assert ask("greedy", hackenbush.built_in("house"), Player.WHITE)
    assert ban.take_violation() is None


@pytest.mark.parametrize("method", ["spawn", pytest.param("fork", marks=posix_only)])
def test_a_call_that_is_caught_in_a_process_pool_is_a_fault(method, tmp_path):
    choose = f"""
        with multiprocessing.get_context({method!r}).Pool(1) as pool:
            pool.map(value_or_none, [turn.position])
        return turn.moves[0]
    """
    file = write_plugin(tmp_path, "pooled", choose, top=CAUGHT)
    report = run_json("arena", "pooled", "random", "--plugin", file, *RULES)
    [pooled] = [standing for standing in report["standings"] if standing["name"] == "pooled"]
    assert pooled["faults"] == 2
    assert "it called evaluate()" in str(pooled["first_fault"])


def test_an_engine_does_not_inherit_the_ban(tmp_path):
    start = "assert not os.environ.get('HACKENBUSH_SOLVER_BAN'); say('ready')"
    write_engine(tmp_path / "solving", "solving", start=start)
    report = run_json("arena", "solving", "random", "--plugin", tmp_path / "solving", *RULES)
    assert [standing["faults"] for standing in report["standings"]] == [0, 0]
