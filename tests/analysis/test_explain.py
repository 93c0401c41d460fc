from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hackenbush import built_in, evaluate, parse
from hackenbush.analysis.explain import UNSOLVED, explain, explain_whole
from hackenbush.analysis.words import decimal
from hackenbush.rules import Color, assemble
from tests.support import oracle
from tests.support.clock import work_clock
from tests.support.graphs import HARD


def steps(text):
    return [str(step) for step in explain(parse(text), 60)]


@given(st.text("ox", min_size=2, max_size=10))
def test_the_terms_of_a_row_add_up_to_its_value(row):
    _, terms, value = steps(row)[0].split(" = ")
    terms = terms.replace("− ", "-").replace("−", "-").replace("+ ", "").split()
    assert len(terms) == len(row)
    assert sum(map(Fraction, terms)) == Fraction(value) == oracle.number(oracle.game_of(parse(row)))


def test_a_tree_goes_branch_by_branch():
    assert steps("o(x;xo)")[1:4] == [
        "a3–a4 ●○ is worth -1/2.",
        "a2 ● is worth -1.",
        "a1 ○ carries −1 − 1/2 = -3/2, and with that is worth 3/8.",
    ]


def test_anything_else_goes_by_the_best_moves():
    assert steps("o:Ax:A") == [
        "{0 | 1} = 1/2",
        "Best for White: a1 (0).",
        "Best for Black: a2 (1).",
        "The simplest number between them is 1/2: it has the fewest binary places.",
    ]
    assert "no number" in steps("eoe")[3]


def test_cycles_go_by_the_counts_where_they_meet():
    assert steps(":Gxox:G")[:3] == [
        "This part is worth -1, since both sides count that.",
        "White counts a1–a3 as −2 + 1 = -1. Black's: a1, a3 (-2). Held twice, by a1, a3: a2 (1).",
        "Black counts a1–a3 as −2 + 1 = -1. Safe: a1, a3 (-2). White's: a2 (1).",
    ]
    assert "count" not in " ".join(steps(":Goxxxo:G"))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (":Gxox:G/oo", "White is sure of −1 + 2 = 1. Taking a2 leaves a count of 0, and wins."),
        (":Goxoxo:G/x", "The count finds a winning move: after a3, White is sure of"),
        (":Goxxo:G/x", "By the count Black is sure of 1 − 1 = 0, and so wins if White starts."),
    ],
)
def test_the_count_says_what_it_proves_of_the_winner(text, reason):
    assert reason in str(explain_whole(parse(text), 60))


def test_the_count_is_silent_where_it_settles_nothing():
    assert "count" not in str(explain_whole(built_in("dog"), 60))


def test_a_neutral_tree_goes_by_the_nim_sum():
    assert steps("e(ee;eee)")[3] == (
        "a1 ◆ carries *2 + *3 = * (the nim-sum: in binary, 10 xor 11 = 01), and with that is "
        "worth *2."
    )
    assert steps("e(ee;ee)")[3] == "a1 ◆ carries *2 + *2 = 0, and with that is worth *."
    assert "any of 0, *, *2, …, *8." in steps("e" * 9)[1]


def test_a_neutral_graph_is_fused_into_a_tree():
    assert steps("0 1 / 1 2 / 2 0 / 2 3 / 3 4 / 4 3 / 4 5")[:7] == [
        "This part is worth *3. Fuse its cycles:",
        "The joints of a1–a3 fuse with the ground. That leaves 3 loops, together worth *.",
        "The 2 joints of a5–a6 fuse into one. That leaves 2 loops, together worth 0.",
        "What is left is a tree with loops. Work from the tips down:",
        "a7 ◆ is worth *.",
        "a4 ◆ carries * + 0 = *, and with that is worth *2.",
        "On the ground, the branches and the loops make *2 + * = *3 (the nim-sum: in binary, "
        "10 xor 01 = 11).",
    ]


def test_three_colours_are_a_mountain_and_a_jungle_and_no_principle_is_repeated():
    said = steps("ox(eo;eo)")
    assert said[0] == "This part is worth 1/2↑↑: 1/2 for its mountain, and ↑↑ for its jungle."
    assert {"a3–a4: {0, * | 0} = ↑*", "a5–a6: {0, * | 0} = ↑*"} < set(said)
    assert sum("a flower for White, of atomic weight 1" in step for step in said) == 2
    assert sum("colon principle" in step for step in said) == 1


@pytest.mark.parametrize(
    ("text", "ending"),
    [
        ("empty", "whoever starts loses."),
        ("ox/x", "All parts: 1/2 − 1 = -1/2. Black wins, whoever starts."),
        ("e/ee/eee", "= 00). Whoever starts loses. Every move spoils a nim-sum of 0, and a reply"),
        ("o/xeo", "All parts: 1 + (-1↑*) = ↑*. Whoever starts wins. The mountain is worth 0"),
        ("ex/eex/eeo/exx", "add: −1 − 1 + 1 − 1 = -2. Black is at least two ahead"),
    ],
)
def test_the_parts_add_up(text, ending):
    assert ending in str(explain_whole(parse(text), 60))


def test_huge_parts_get_short_explanations():
    assert sum(map(len, steps("ox" * 5000))) < 3000
    assert len(steps("o(x;" * 2000 + "o" + ")" * 2000)) < 70
    triangles = "\n".join(
        f"{n} {n + 1}\n{n + 1} {n + 2}\n{n + 2} {n}\n{n} {n + 3}" for n in range(0, 900, 3)
    )
    for text in ("e" * 9000, "e" * 900 + "o", triangles, "o(" + "eo;" * 900 + "ex)"):
        assert sum(map(len, steps(text))) < 6000


def test_without_time_nothing_is_claimed():
    assert explain(parse(HARD), 0) == [UNSOLVED]
    assert "could not be solved" in str(explain_whole(parse(HARD), 0))


def test_what_is_proved_is_said_where_the_value_is_out_of_reach():
    with work_clock():
        flower = explain(parse("eox" * 300), 0.1)
        hill = explain(parse(HARD + "\n64 65 e\n65 66 e"), 0.1)
        garden = str(explain_whole(parse("/".join("e" * n + "oo" for n in range(1, 20))), 0.3))
    assert flower[0] == hill[0] == UNSOLVED
    assert "a flower for White" in str(flower[3])
    assert "a121–a122: ◆◆ = *2" in map(str, hill)
    assert garden.startswith("The whole value is slow to find")
    assert garden.endswith("= 19. White is at least two ahead, which always wins.")


def test_a_value_is_given_even_if_its_moves_are_out_of_reach():
    knot = oracle.grid(Random(1), 40, [Color.WHITE])
    knot = assemble([(*stone.ends, stone.color) for stone in knot.stones] * 20)
    with work_clock():
        said = explain(knot, 0.2)
    assert list(map(str, said)) == [
        "This part is worth 800.",
        "What each stone leaves could not be worked out in time.",
    ]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("oo", ""),
        ("oe", ""),
        ("oxo", "= 0.75"),
        ("oxxxx", "≈ 0.062"),
        ("x" + "o" * 2000, "≈ 0"),
        ("oxxxx" + "ooxx" * 12 + "oox", "≈ 0.1"),
    ],
    ids=range(6),
)
def test_a_decimal_says_whether_it_is_exact(text, shown):
    assert decimal(evaluate(parse(text))).replace("-0", "0") == shown
