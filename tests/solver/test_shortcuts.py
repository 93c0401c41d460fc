"""Shapes that recur, moves that are skipped and parts that cancel. None may change an answer."""

from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from hackenbush import Color, Outcome, Player, evaluate, move_values, outcome, winning_moves
from hackenbush.rules import assemble
from hackenbush.solver import TimedSolver, forget, needs_search, search_tables
from hackenbush.solver.edges import edges_of
from hackenbush.solver.shapes import same_shape
from hackenbush.values.deadline import NEVER
from hackenbush_strategies.exact import PROVED_WIN, Exact
from tests.solver.test_against_the_rules import check_move_values, check_winners
from tests.support import oracle
from tests.support.clock import work_clock
from tests.support.oracle import THREE_COLORS, TWO_COLORS
from tests.support.turns import choice_of

WHITE, BLACK, NEUTRAL = Color.WHITE, Color.BLACK, Color.NEUTRAL


def wheel(*rims, spoke=WHITE, rim=BLACK):
    """Spokes from the ground to rims of these lengths."""
    edges, first = [], 1
    for length in rims:
        edges += [(0, first + n, spoke) for n in range(length)]
        edges += [(first + n, first + (n + 1) % length, rim) for n in range(length)]
        first += length
    return assemble(edges)


def raised(position):
    return oracle.on_a_stone(NEUTRAL, position)


def repeated(rng):
    """A few random stones, repeated round a circle, and then perhaps a stone that is not."""
    copies, stones = rng.choice([(2, 5), (3, 3), (3, 4), (4, 3), (5, 2)])
    kinds = rng.randint(1, min(stones - 1, 2))
    edges = []
    for n in range(stones):
        kind, other, turn = n % kinds, rng.randrange(kinds), rng.randrange(copies)
        grounded, color = n == 0 or rng.random() < 0.15, rng.choice(TWO_COLORS)
        for copy in range(copies):
            foot = 0 if grounded else 1 + (copy + turn) % copies + copies * (other if n > 1 else 0)
            edges.append((foot, 1 + copy + copies * kind, color))
    if rng.random() < 0.5:
        edges.append((rng.randint(1, copies), 99, rng.choice(TWO_COLORS)))
    return assemble(edges)


def on_feet(rng):
    """A frame on feet that each carry one stone, and perhaps a load."""
    frame = rng.randint(1, 3)
    edges = [(rng.randint(1, top - 1), top, BLACK) for top in range(2, frame + 1)]
    for knee in range(10, 10 + rng.randint(2, 3)):
        edges.append((0, knee, rng.choice([WHITE, WHITE, BLACK])))
        edges.append((knee, rng.randint(1, frame), rng.choice([BLACK, BLACK, WHITE])))
    joints = sorted({joint for edge in edges for joint in edge[:2]})
    for top in range(20, 20 + rng.randint(0, 4)):
        edges.append((rng.choice(joints), rng.choice([top, rng.randint(1, frame)]), None))
        joints.append(edges[-1][1])
    return assemble([(one, other, color or rng.choice(TWO_COLORS)) for one, other, color in edges])


def on_supports(rng):
    """White stones among joints that black stones hold up."""
    edges = [(0, joint, BLACK) for joint in (1, 2, 3) for _ in range(rng.randint(1, 2))]
    while len(edges) < 11:
        edges.append((rng.randint(0, 3), rng.randint(1, 4), rng.choice([WHITE, WHITE, BLACK])))
    return assemble(edges)


@pytest.fixture
def sharing(monkeypatch):
    """Every graph shares its shapes, however small or irregular."""
    monkeypatch.setattr(search_tables.Graph, "regular", True)
    forget()
    yield
    forget()


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("make", [repeated, on_feet, on_supports])
def test_values_against_the_rules(make, seed, sharing):
    rng = Random(seed)
    position = oracle.renumbered(rng, make(rng))
    assert evaluate(position) == oracle.number(oracle.game_of(position))
    check_move_values(position)


def test_full_tables_drop_their_shapes_too(sharing, monkeypatch):
    monkeypatch.setattr(search_tables, "MAX_TABLE_ENTRIES", 200)
    assert evaluate(wheel(6)) == Fraction(3, 2)
    assert len(search_tables.recent_graphs[-1].shapes) < 100


def test_a_wheel_shares_its_shapes_and_a_random_grid_does_not():
    forget()
    assert evaluate(oracle.renumbered(Random(0), wheel(12))) == 3
    searched = search_tables.recent_graphs[-1]
    assert 0 < len(searched.shapes) < len(searched.knots) * 0.7
    evaluate(oracle.grid(Random(2), 21, TWO_COLORS))
    assert search_tables.recent_graphs[-1].knots
    assert not search_tables.recent_graphs[-1].shapes


@pytest.mark.parametrize("joints", [4, 5, 8, 21])
def test_complete_graphs_are_valued_by_counting(joints):
    edges = [(a, b, WHITE if (a + b) % 2 else BLACK) for a, b in combinations(range(joints), 2)]
    with work_clock():
        assert evaluate(assemble(edges), seconds=0.05) == joints // 2


@pytest.mark.parametrize("seed", range(40))
def test_small_pairs_against_the_rules(seed):
    rng = Random(seed)
    half = oracle.grown(rng, 4, THREE_COLORS, cycles=0.5)
    pair = oracle.side_by_side(half, oracle.renumbered(rng, oracle.negated(half)))
    position = oracle.side_by_side(pair, oracle.grown(rng, seed % 3, THREE_COLORS))
    check_winners(position)
    check_move_values(position)


HALVES = {
    "grid": lambda: oracle.grid(Random(1), 50, TWO_COLORS),
    "three colours": lambda: oracle.grown(Random(3), 50, THREE_COLORS, cycles=0.5, trunks=4),
    "tree": lambda: raised(oracle.grown(Random(2), 49, THREE_COLORS, cycles=0)),
    "wheel": lambda: wheel(25),
    "rims that look alike": lambda: raised(wheel(3, 3, 6, 4, 8)),
}


def less_itself(name):
    half = HALVES[name]()
    return oracle.renumbered(Random(name), oracle.side_by_side(half, oracle.negated(half)))


@pytest.mark.parametrize("name", HALVES)
def test_a_large_position_less_itself_is_zero_at_once(name):
    position = less_itself(name)
    assert needs_search(position)
    with work_clock():
        assert evaluate(position, seconds=0.1) == 0
        assert outcome(position, seconds=0.1) is Outcome.SECOND
        assert TimedSolver(0.2).assess(position).value == 0
        assert winning_moves(position, Player.WHITE, seconds=0.1) == ()


@pytest.mark.parametrize("name", HALVES)
def test_the_mirror_reply_is_found(name):
    position = less_itself(name)
    for stone in Random(0).sample(position.moves(Player.WHITE), 4):
        after = position.play(stone)
        reply = TimedSolver(30).winning_move(after, Player.BLACK)
        assert outcome(after.play(reply), seconds=30) in (Outcome.SECOND, Outcome.BLACK)


def test_a_move_beside_a_pair_wins_at_once():
    position = oracle.side_by_side(less_itself("grid"), assemble([(0, 1, NEUTRAL)]))
    with work_clock():
        assert TimedSolver(0.1).winning_move(position, Player.BLACK).color is NEUTRAL


def test_exact_finds_the_mirror_reply():
    position = less_itself("grid")
    after = position.play(position.moves(Player.WHITE)[10])
    with work_clock():
        choice = choice_of(Exact, after, Player.BLACK, deadline=1)
    assert choice.comment == PROVED_WIN
    assert evaluate(after.play(choice.stone), seconds=30) == 0


def test_parts_that_only_look_alike_are_told_apart():
    six, threes = (edges_of(raised(wheel(*rims)).stones, NEVER) for rims in ([6], [3, 3]))
    assert not same_shape(six, threes, NEVER)
    assert same_shape(threes, threes[::-1], NEVER)


def test_the_moves_of_a_garden_less_itself_are_valued_a_pair_at_a_time():
    garden = assemble([])
    for petals in range(1, 8):
        flower = assemble([(0, 0, WHITE if petals % 2 else BLACK)] * petals)
        for _ in range(petals % 5 + 1):
            flower = raised(flower)
        garden = oracle.side_by_side(garden, flower)
    position = oracle.side_by_side(garden, oracle.negated(garden))
    with work_clock():
        values = move_values(position, Player.WHITE, seconds=1)
    assert list(values) == list(position.moves(Player.WHITE))
    assert not any(value >= 0 for value in values.values())
