"""Every sentence of an explanation is true.

Each template has a check, which rebuilds what the sentence speaks of from the names in it. Winners,
numbers and fused nimbers come from the oracle, and other values from the solver.
"""

import re
from collections import Counter
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import count, product
from operator import xor
from random import Random

import pytest

from hackenbush import Player, Position, Stone, Value, evaluate, move_values, parse
from hackenbush.analysis import explain_text as principles
from hackenbush.analysis.explain import explain, explain_whole
from hackenbush.messages import Phrase
from hackenbush.rules import Color
from tests.support import oracle

SIGNS = {"White": 1, "Black": -1}
GLYPHS = {"○": Color.WHITE, "●": Color.BLACK, "◆": Color.NEUTRAL}
RARE = [
    *["o:Ao:A/x:Bx:B", "o/xe/ee", "e/e", "eo/eeo", "0 1 / 0 1 / 1 2"],
    *[":Gxox:G/o", "x:Aox/x:A/oo", ":Goxoxo:G/x", ":Gxooox:G/oo", "o:Axox:A"],
]
"""Positions whose sentences few seeds lead to."""
CHECKS = {}


def checks(*starts):
    """Register the check for the templates that start so."""
    return lambda function: CHECKS.update(dict.fromkeys(starts, function))


def says(text, value):
    """Whether `text` is `value`, or an estimate with its number and its atomic weight."""
    found = re.match(r"≈(?:(\S+?)\+)?\(?(.+?)\)?·([↑↓])", text)
    if found:
        weight = Value.parse(found[2]) * (1 if found[3] == "↑" else -1)
        return (Fraction(found[1] or 0), weight) == (value.number, value.atomic_weight)
    return Value.parse(text) == value


def pieces(text, separator):
    """Split `text`, but not inside braces."""
    found = [""]
    for piece in re.split(f"({separator})", text):
        if re.fullmatch(separator, piece) and found[-1].count("{") == found[-1].count("}"):
            found.append("")
        else:
            found[-1] += piece
    return found


def says_sum(claim, terms):
    """Whether `claim` adds up exactly these values, in some order, and its binary is theirs."""
    if isinstance(claim, Phrase):
        *heaps, total = (int(word, 2) for word in re.findall("[01]+", claim.facts["binary"]))
        assert Counter(Value.parse(f"*{heap}") for heap in heaps) == Counter(filter(None, terms))
        assert reduce(xor, heaps) == total
        claim = claim.facts["sum"]
    *left, total = claim.split(" = ")
    waiting = list(terms)
    for text in (
        pieces(left[0].replace("− ", "+ -").replace("−", "-"), r" \+ ") if left else [total]
    ):
        text = text[1:-1] if text[0] == "(" else text
        # An exact term may pass for an estimate, so the values without a name go first.
        waiting.sort(key=lambda term: term.name is not None)
        waiting.remove(next(term for term in waiting if says(text, term)))
    return not waiting and says(total, sum(terms, Value()))


def named(position, text):
    stones = []
    for run in text.split(", "):
        letter, first, last = re.fullmatch(r"([a-z]+)(\d+)(?:–\1(\d+))?", run).groups()
        stones += [
            position.stone(f"{letter}{n}") for n in range(int(first), int(last or first) + 1)
        ]
    return stones


def joints_of(stones):
    return {joint for stone in stones for joint in stone.ends}


def merged(stones, joints, into=0):
    return Position(
        Stone(s.name, s.color, tuple(into if joint in joints else joint for joint in s.ends))
        for s in stones
    )


def standing_on(position, stone):
    """What falls with `stone`, set on the ground."""
    return merged([s for s in position.falls(stone) if s != stone], stone.ends)


def split(position):
    colored = {stone for stone in oracle.game_of(position) if stone[3]}
    mountain = [position.stone(name) for name, *_ in sorted(oracle.after(colored, None))]
    jungle = [stone for stone in position.stones if stone not in mountain]
    return Position(mountain), merged(jungle, joints_of(mountain))


def number_of(position):
    assert Color.NEUTRAL not in {stone.color for stone in position.stones}
    return oracle.number(oracle.game_of(position))


@cache
def mex_of(game):
    """The nimber of a neutral game, by the rules alone."""
    left = set(map(mex_of, oracle.options(game, 1)))
    return next(n for n in count() if n not in left)


def wins(position, side):
    """Whether `side` wins moving first, and whether it wins moving second."""
    game = oracle.game_of(position)
    return oracle.wins_first(game, SIGNS[str(side)]), not oracle.wins_first(game, -SIGNS[str(side)])


def best_values(position, player):
    values = set(move_values(position, player).values())
    side = 1 if player is Player.WHITE else -1
    return {one for one in values if not any(side * (other - one) > 0 for other in values)}


class Reader:
    """Follows an explanation, as a student with a pencil would."""

    def __init__(self, position):
        self.whole = self.part = position
        self.mountain, self.jungle = split(position)
        self.fused = position
        self.lead = None
        self.uncounted = set()
        self.seen = set()

    def read(self, phrase):
        if phrase in vars(principles).values():
            return
        (start,) = (start for start in CHECKS if phrase.template.startswith(start))
        self.seen.add(start)
        assert CHECKS[start](self, **phrase.facts), str(phrase)


@checks("{one} {other}")
def _(reader, one, other):
    reader.read(one)
    reader.read(other)
    return True


@checks("{names}: {result}")
def _(reader, names, result):
    stones = {stone.name for stone in named(reader.whole, names)}
    parts = reader.mountain.parts + reader.jungle.parts
    (reader.part,) = (part for part in parts if {stone.name for stone in part.stones} == stones)
    reader.fused = reader.part
    reader.read(result)
    return True


@checks("{stones} = {value}", "{stones} = {terms}", "This tree is", "This part is worth {value}. ")
def _(reader, value, stones=None, terms=None):
    row_fits = stones is None or evaluate(parse(stones)) == evaluate(reader.part)
    terms_fit = terms is None or Value.parse(terms.replace("−", "-")) == number_of(reader.part)
    return row_fits and terms_fit and says(value, evaluate(reader.part))


@checks("Stones count 1")
def _(reader, name):
    below = reader.part.play(reader.part.stone(name)).stones
    return {stone.color for stone in below} == set(oracle.TWO_COLORS) - {
        reader.part.stone(name).color
    }


@checks("This row is a nim heap")
def _(reader, options):
    left = set(move_values(reader.part, Player.WHITE).values())
    mex = mex_of(oracle.game_of(reader.part))
    listed = {Value.parse(text) for text in options.split(", ") if text != "…"}
    return (listed < left if "…" in options else listed == left) and says(
        f"*{mex}", evaluate(reader.part)
    )


@checks("{names} {stones} is worth", "{names} {stones} carries")
def _(reader, names, stones, value, sum="0"):
    branch = named(reader.fused, names)
    assert [stone.color for stone in branch] == [GLYPHS[glyph] for glyph in stones]
    foot = joints_of(reader.fused.play(branch[0]).stones) | {0}
    load = standing_on(reader.fused, branch[-1])
    return says_sum(sum, terms_on_the_ground(load)) and says(
        value, evaluate(merged(reader.fused.falls(branch[0]), foot))
    )


def terms_on_the_ground(position):
    """The value of each branch, and one value for all the loops."""
    loops = [stone for stone in position.stones if stone.ends == (0, 0)]
    branches = [evaluate(part) for part in position.parts if part.stones[0] not in loops]
    return branches + [evaluate(Position(loops))] * (bool(loops) or not branches)


@checks("{names} is a loop", "{names} are", "The joints of", "The {joints} joints")
def _(reader, names, loops=1, value="*", joints=None):
    before, stones = reader.fused, named(reader.fused, names)
    ends = joints_of(stones)
    reader.fused = merged(before.stones, ends, min(ends))
    assert all(before.falls(stone) == (stone,) for stone in stones)
    assert mex_of(oracle.game_of(reader.fused)) == mex_of(oracle.game_of(before))
    return (
        loops == len(stones) == sum(stone.ends == (min(ends),) * 2 for stone in reader.fused.stones)
        and joints in (None, len(ends))
        and (len(ends) == 1 or (joints is None) == (0 in ends))
        and says(value, evaluate(merged(stones, ends)))
    )


@checks("What is left is a tree")
def _(reader):
    tree = [stone for stone in reader.fused.stones if len(set(stone.ends)) == 2]
    return len(joints_of(tree)) == len(tree) + 1


@checks("On the ground")
def _(reader, sum):
    return says_sum(sum, terms_on_the_ground(reader.fused))


@checks("{form} = {value}")
def _(reader, form, value):
    actual = evaluate(reader.part)
    for player, side in zip(Player, pieces(form[1:-1], r" \| "), strict=True):
        left = move_values(reader.part, player).values()
        texts = [text for text in pieces(side, ", ") if text not in ("", "…")]
        # The canonical form's options may be a move and its reversal away.
        assert all(any(says(t, v) for v in (*left, *actual.options(player))) for t in texts)
    is_exact = not re.search("[≈…]", form)
    return says(value, actual) and (not is_exact or Value.parse(form) == actual)


def check_best_moves(reader, player, moves):
    left, best = move_values(reader.part, player), best_values(reader.part, player)
    listed = [move.split(" ", 1) for move in pieces(moves, ", ") if move != "…"]
    values = [left[reader.part.stone(name)] for name, _ in listed]
    assert all(says(text[1:-1], value) for (_, text), value in zip(listed, values, strict=True))
    return set(values) < best if moves.endswith("…") else set(values) == best


CHECKS["Best for {White}"] = lambda reader, moves: check_best_moves(reader, Player.WHITE, moves)
CHECKS["Best for {Black}"] = lambda reader, moves: check_best_moves(reader, Player.BLACK, moves)
CHECKS["{White} has no move"] = lambda reader: not reader.part.moves(Player.WHITE)
CHECKS["{Black} has no move"] = lambda reader: not reader.part.moves(Player.BLACK)


def simplest_number(part):
    """The first number, by birthday, that no move of either side reaches. Else None."""
    white, black = (best_values(part, player) for player in Player)
    row, guess = "", Value()
    while len(row) <= len(part.stones):
        too_low, too_high = any(v >= guess for v in white), any(v <= guess for v in black)
        if too_low == too_high:
            return None if too_low else guess
        row += "o" if too_low else "x"
        guess = evaluate(parse(row))
    return None


@checks("No number lies between")
def _(reader, value):
    return simplest_number(reader.part) is None and says(value, evaluate(reader.part))


@checks("{value} is the simplest number")
def _(reader, value):
    return says(value, simplest_number(reader.part))


@checks("The simplest number between them is {value}: the whole")
def _(reader, value):
    return int(value) == simplest_number(reader.part)


@checks("The simplest number between them is {value}: it has")
def _(reader, value):
    return "/" in value and says(value, simplest_number(reader.part))


@checks("This part is worth {value}, since")
def _(reader, value):
    return Fraction(value) == number_of(reader.part)


def summands(text):
    """The terms and the total of a sum of numbers, which must be right."""
    *left, total = text.replace("− ", "-").replace("−", "-").replace("+ ", "").split(" = ")
    terms = [Fraction(term) for term in (left[0].split() if left else [total])]
    assert sum(terms) == Fraction(total)
    return terms, Fraction(total)


def set_down(position, stones):
    """These stones, with the one joint that they hang from as the ground, and that joint."""
    others = {stone for stone in oracle.game_of(position) if position.stone(stone[0]) not in stones}
    below = {joint for _, *ends, _ in oracle.after(others, None) for joint in ends}
    (root,) = joints_of(stones) & (below | {0})
    return merged(stones, {root}), root


def is_sure_of(side, position, value):
    return SIGNS[str(side)] * (number_of(position) - Fraction(value)) >= 0


def lead_in_parts(side, position, text):
    terms, total = summands(text)
    assert all(is_sure_of(side, *pair) for pair in zip(position.parts, terms, strict=True))
    return SIGNS[str(side)] * total


@checks("The count shows it")
def _(reader, side, sum):
    reader.side = side
    return lead_in_parts(side, reader.whole, sum) > 0 and all(wins(reader.whole, side))


@checks("By the count")
def _(reader, side, sum, other):
    is_level = lead_in_parts(side, reader.whole, sum) == 0
    return is_level and side != other and wins(reader.whole, side)[1]


@checks("Taking {name} leaves a count")
def _(reader, name, value):
    left = reader.whole.play(reader.whole.stone(name))
    winning = oracle.winning_names(reader.whole, SIGNS[str(reader.side)])
    return is_sure_of(reader.side, left, value) and name in winning


@checks("The count finds")
def _(reader, name, side, sum):
    reader.part = reader.whole.play(reader.whole.stone(name))
    winning = oracle.winning_names(reader.whole, SIGNS[str(side)])
    return lead_in_parts(side, reader.part, sum) >= 0 and name in winning


@checks("{side} counts {names}")
def _(reader, side, names, sum):
    assert not reader.uncounted
    reader.side = side
    reader.knot, _ = set_down(reader.part, named(reader.part, names))
    own = {stone for stone in oracle.game_of(reader.knot) if stone[3] == SIGNS[str(side)]}
    reader.safe = [reader.knot.stone(name) for name, *_ in oracle.after(own, None)]
    reader.uncounted = set(reader.knot.stones)
    reader.free = set(reader.knot.stones)
    terms, total = summands(sum)
    reader.terms = list(filter(None, terms))
    return is_sure_of(side, reader.knot, total)


def tick_off(reader, names, value):
    """Return the stones of a term, which uses up them and its place in the sum."""
    stones = named(reader.knot, names)
    assert set(stones) <= reader.uncounted
    reader.uncounted -= set(stones)
    if Fraction(value):
        reader.terms.remove(Fraction(value))
    assert reader.uncounted or not reader.terms
    return stones


def own_share(reader, value):
    return SIGNS[str(reader.side)] * Fraction(value)


def is_own(reader, stone):
    return oracle.SIGNS[stone.color] == SIGNS[str(reader.side)]


@checks("Safe: ")
def _(reader, names, value):
    stones = tick_off(reader, names, value)
    return set(stones) <= set(reader.safe) and own_share(reader, value) == len(stones)


@checks("{side}'s: ")
def _(reader, side, names, value):
    stones = tick_off(reader, names, value)
    are_theirs = side != reader.side and not any(is_own(reader, stone) for stone in stones)
    return are_theirs and own_share(reader, value) == -len(stones)


@checks("Branch: ")
def _(reader, names, value):
    branch, joint = set_down(reader.knot, tick_off(reader, names, value))
    counts_in_full = joint in joints_of(reader.safe) or own_share(reader, value) <= 0
    return counts_in_full and is_sure_of(reader.side, branch, value)


@checks("Not held: ")
def _(reader, names, value):
    return set(tick_off(reader, names, value)).isdisjoint(reader.safe) and value == "0"


def is_held(times, reader, supports, what, value):
    if isinstance(what, Phrase):
        branch, joint = set_down(reader.knot, tick_off(reader, what.facts["names"], value))
        ends, worth = {joint}, min(1, own_share(reader, number_of(branch)))
    else:
        (stone,) = tick_off(reader, what, value)
        assert is_own(reader, stone)
        ends, worth = set(stone.ends), 1
    supports = named(reader.knot, supports)
    for support in supports:
        reader.free.remove(support)
        (top,) = set(support.ends) - joints_of(reader.safe) - {0}
        assert top in ends
        assert not is_own(reader, support)
    return len(supports) == times and 0 < own_share(reader, value) <= Fraction(times, 2) * worth


CHECKS["Held once"] = partial(is_held, 1)
CHECKS["Held twice"] = partial(is_held, 2)


@checks("By the rule for trees")
def _(reader, names, load, value):
    stalk = named(reader.part, names)
    tree, _ = set_down(reader.part, reader.part.falls(stalk[0]))
    row = "".join("o" if stone.color is Color.WHITE else "x" for stone in stalk)
    row += next(
        rest for rest in rows_up_to(9) if evaluate(parse(rest or "empty")) == Fraction(load)
    )
    return (
        is_sure_of(reader.side, standing_on(reader.part, stalk[-1]), load)
        and is_sure_of(reader.side, tree, value)
        and Fraction(value) == number_of(parse(row))
    )


def rows_up_to(length):
    return ("".join(row) for n in range(length + 1) for row in product("ox", repeat=n))


@checks("This part is worth {value}: ")
def _(reader, value, mountain, jungle):
    return (
        says(value, evaluate(reader.mountain) + evaluate(reader.jungle))
        and says(value, evaluate(reader.whole))
        and Fraction(mountain) == number_of(reader.mountain)
        and says(jungle, evaluate(reader.jungle))
    )


@checks("The mountain is what")
def _(reader, names):
    return set(named(reader.whole, names)) == set(reader.mountain.stones)


@checks("The jungle is the rest")
def _(reader, names):
    return named(reader.jungle, names) == list(reader.jungle.stones)


@checks("The stem {stem} carries {names}", "The stem {stem} carries the mountain")
def _(reader, stem, names, value):
    stem = named(reader.part, stem)
    load = standing_on(reader.part, stem[-1])
    assert {stone.color for stone in stem} == {Color.NEUTRAL}
    assert (
        len(stem) + len(load.stones) == len(reader.part.stones) == len(reader.part.falls(stem[0]))
    )
    petals, _ = split(load)
    reader.lead = number_of(petals)
    return set(named(load, names)) == set(petals.stones) and Fraction(value) == reader.lead


@checks("{side} leads there")
def _(reader, side, weight):
    sign = SIGNS[str(side)]
    return reader.lead * sign > 0 and weight == sign == evaluate(reader.part).atomic_weight


@checks("Its atomic weight", "The atomic weight is {weight}")
def _(reader, weight):
    return says(weight, evaluate(reader.part).atomic_weight)


@checks("All parts")
def _(reader, sum, verdict):
    outcome = {"White": "white", "Black": "black", "wins": "first", "loses": "second"}
    word = re.search("White|Black|wins$|loses$", str(verdict))[0]
    terms = list(map(evaluate, reader.whole.parts))
    return says_sum(sum, terms) and outcome[word] == oracle.outcome(reader.whole)


@checks("The mountain is worth {value}")
def _(reader, value, side):
    return Fraction(value) == number_of(reader.mountain) and all(wins(reader.whole, side))


@checks("The mountain is worth 0")
def _(reader):
    same_winner = oracle.outcome(reader.whole) == oracle.outcome(reader.jungle)
    return number_of(reader.mountain) == 0 and same_winner


@checks("That is a game of nim")
def _(reader, sum):
    is_neutral = {stone.color for stone in reader.jungle.stones} == {Color.NEUTRAL}
    return is_neutral and says_sum(sum, list(map(evaluate, reader.jungle.parts)))


@checks("The winning moves are")
def _(reader):
    left = move_values(reader.whole, Player.WHITE)
    return set() != oracle.winning_names(reader.whole, 1) == {s.name for s in left if not left[s]}


@checks("Every move spoils")
def _(reader):
    afterwards = map(reader.whole.play, reader.whole.stones)
    return all(evaluate(p) != 0 and 0 in move_values(p, Player.WHITE).values() for p in afterwards)


@checks("Atomic weights add")
def _(reader, sum):
    weights = [evaluate(part).atomic_weight for part in reader.jungle.parts]
    return says_sum(sum, weights) and sum.endswith(f"= {evaluate(reader.whole).atomic_weight}")


@checks("{side} is at least two ahead")
def _(reader, side):
    lead = SIGNS[str(side)] * evaluate(reader.whole).atomic_weight
    return lead >= 2 and all(wins(reader.whole, side))


@checks("{side} is at least one ahead")
def _(reader, side):
    lead = SIGNS[str(side)] * evaluate(reader.whole).atomic_weight
    return lead >= 1 and wins(reader.whole, side)[0]


@checks("Neither side is one ahead")
def _(reader):
    weight = evaluate(reader.whole).atomic_weight
    return not (weight >= 1 or weight <= -1)


def seeded_position(seed):
    rng = Random(seed)
    colors = rng.choice([[Color.NEUTRAL], oracle.TWO_COLORS, *[oracle.THREE_COLORS] * 3])
    trunks = rng.randrange(4) if Color.NEUTRAL in colors else 0
    return oracle.grown(rng, rng.randint(3, 9), colors, rng.choice([0, 0.2, 0.5]), trunks)


@pytest.mark.parametrize(
    "seeds", [range(100), pytest.param(range(100, 1500), marks=pytest.mark.slow)], ids=str
)
def test_every_sentence_is_true(seeds):
    seen = set()
    for position in [*map(parse, RARE), *map(seeded_position, seeds)]:
        explained = [(part, explain(part, 60)) for part in position.parts]
        for subject, phrases in [*explained, (position, [explain_whole(position, 60)])]:
            reader = Reader(subject)
            for phrase in phrases:
                reader.read(phrase)
            assert not reader.uncounted
            seen |= reader.seen
    assert seen == set(CHECKS)


@pytest.mark.parametrize(
    ("principle", "text"),
    [(principles.STAR, "e"), (principles.UP, "eo/e"), (principles.DOWN, "ex/e")],
)
def test_the_values_that_the_principles_define(principle, text):
    (definition,) = principle.facts.values()
    assert {*map(Value.parse, definition.split(" = "))} == {evaluate(parse(text))}
