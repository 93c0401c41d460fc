"""Make, prove and measure the bank of the hard exam.

    python scripts/make_hard_puzzles.py --add 20 --kind neutral   add puzzles
    python scripts/make_hard_puzzles.py --check [COUNT]           prove all, or the exam's sample
    python scripts/make_hard_puzzles.py --rules                   print how rules of thumb fare

In few positions do only one or two moves win, and a rule of thumb finds most of those. So the
script takes a lattice, solves all its subsets at once, and looks through those that lack only a
few stones. It turns down any that would put one of `selecting_rules` ahead of chance, or that the
solver finds easy. It keeps one at most, so no two puzzles are near copies. The solver, which has
no code in common with that search, must find the same winning moves.

A proof is easy if it takes less of the processor's time than `--effort`, so a second run gives
another bank. At the default, a puzzle takes about two seconds to find.
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from statistics import fmean
from time import process_time
from typing import NamedTuple, TypeVar

import thumb_rules as thumb
from all_subsets import AllSubsets, Subset
from hackenbush import Color, Outcome, OutOfTimeError, Player, Position, Stone
from hackenbush.arena.exam import sample
from hackenbush.arena.hard_puzzles import HARD_BANK, ROW, hard_puzzles
from hackenbush.course.puzzles import Puzzle, spell_edges
from hackenbush.files import write_atomically
from hackenbush.positions.grids import random_lattice
from hackenbush.positions.seeded import StableRandom
from hackenbush.rules import GROUND, Edge, FloatingStoneError, assemble, kind_of, places_of
from hackenbush.rules.stone import OPPOSITE
from hackenbush.solver import forget, outcome, winning_moves
from hackenbush_strategies.planner import Planner
from thumb_rules import BEST, WORST, Picks, picks

T = TypeVar("T")
Rules = Iterator[tuple[str, Picks]]
RuleSet = Callable[[Position, Player], Rules]


class Recipe(NamedTuple):
    """What the puzzles of one kind are made from."""

    stones: tuple[int, ...]
    max_missing: int


RECIPES = {"graphs": Recipe((26, 27, 28), 3), "neutral": Recipe((23, 24), 4)}
MAX_WINS = 2
MIN_MOVES = 10
MAX_LEAD = 1.5  # The puzzles of one kind that a rule may solve, beyond those that chance would.
MAX_SAFE_STONES = 3
MORE_NEUTRALS = (0, 0, 5, 7)  # With few, a coloured stone may win. With many, a neutral one.
MIN_NEUTRAL_SHARE = 0.7
MAX_RECOLORINGS = 40
# For each lattice and size: the drafts to try, those to choose among, and those to prove.
MAX_DRAFTS = 150
MAX_CHOICES = 20
MAX_PROOFS = 2
MAX_SECONDS = 2


# Rules of thumb

# The names of the rules that take the best and the worst move of each ranking. The quickest to
# turn a position down come first.
RANKINGS: dict[thumb.Ranking, tuple[str, str]] = {
    thumb.by_height: ("highest", "lowest"),
    thumb.by_distance: ("farthest", "nearest"),
    thumb.by_rule_for_rows: ("halver", "halver's worst"),
    thumb.by_name: ("last name", "first name"),
    thumb.by_neutral: ("neutral first", "own colour first"),
    thumb.by_exposure: ("most exposed", "least exposed"),
    thumb.by_count: ("best count", "worst count"),
    thumb.by_falling: ("most falling", "fewest falling"),
    thumb.by_rule_for_trees: ("forester", "forester's worst"),
}


def selecting_rules(position: Position, player: Player) -> Rules:
    """Yield the rules that must not get ahead of chance."""
    yield from quick_rules(position, player)
    yield from planner_rule(position, player)


def quick_rules(position: Position, player: Player) -> Rules:
    for ranking, (best, worst) in RANKINGS.items():
        merits = ranking(position, player)
        yield best, picks(merits, BEST)
        yield worst, picks(merits, WORST)


def planner_rule(position: Position, player: Player) -> Rules:
    choice = thumb.choice_of(Planner(), position, player, seed=0)
    yield "planner", [stone == choice for stone in position.moves(player)]


def broad_rules(position: Position, player: Player) -> Rules:
    """Yield the rules that are only leaned against, as too few positions would defeat them."""
    heights = thumb.by_height(position, player)
    half = len(heights) // 2
    yield "upper half", picks(heights, slice(half))
    yield "lower half", picks(heights, slice(half, None))
    yield "second highest", picks(heights, slice(1, 2))
    worths = thumb.by_rule_for_trees(position, player)
    yield "forester's second", picks(worths, slice(1, 2))
    yield "forester's best three", picks(worths, slice(3))


def unseen_rules(position: Position, player: Player) -> Rules:
    """Yield rules that have no say in the bank, to show how it stands up to a new one."""
    moves = position.moves(player)
    heights = thumb.by_height(position, player)
    third = len(moves) // 3
    yield "third highest", picks(heights, slice(2, 3))
    yield "middle third", picks(heights, slice(third, -third))
    yield "halver's second", picks(thumb.by_rule_for_rows(position, player), slice(1, 2))
    yield "forester's fourth", picks(thumb.by_rule_for_trees(position, player), slice(3, 4))
    exposures = thumb.by_exposure(position, player)
    yield "any exposed", picks([exposure > 0 for exposure in exposures], BEST)
    yield "any but a leg", picks([height > 1 for height in heights], BEST)
    for whose, side in (("own", player), ("opposing", player.opponent)):
        others = position.moves(side)
        touched = [sum(touch(stone, other) for other in others) for stone in moves]
        yield f"most {whose} neighbours", picks(touched, BEST)
        yield f"fewest {whose} neighbours", picks(touched, WORST)


def touch(one: Stone, other: Stone) -> bool:
    return one != other and any(joint in other.ends for joint in one.ends if joint != GROUND)


def chance_rule(position: Position, player: Player) -> Rules:
    yield "chance", picks(thumb.by_lot(position, player), BEST)


def scores_in(puzzle: Puzzle, rules: RuleSet) -> Iterator[tuple[str, float]]:
    """Yield each rule's name, and the chance that it solves the puzzle."""
    moves = puzzle.position.moves(puzzle.player)
    for name, rule in rules(puzzle.position, puzzle.player):
        yield name, thumb.success(rule, moves, puzzle.solutions)


def leads_in(puzzle: Puzzle, rules: RuleSet) -> Iterator[tuple[str, float]]:
    """Yield each rule's name, and how far it is ahead of chance in the puzzle."""
    chance = len(puzzle.solutions) / len(puzzle.position.moves(puzzle.player))
    return ((name, score - chance) for name, score in scores_in(puzzle, rules))


# Lattices


def edges_of(stones: Iterable[Stone], lattice: Position) -> list[Edge]:
    """Return the edges of some of a lattice's stones, with their joints numbered by place."""
    numbers = {joint: round(y * ROW + x) for joint, (x, y) in places_of(lattice).items()}
    numbers[GROUND] = GROUND
    return [(numbers[stone.ends[0]], numbers[stone.ends[1]], stone.color) for stone in stones]


def recolored(lattice: Position, stone: Stone, color: Color) -> Position:
    edges = [(*old.ends, color if old == stone else old.color) for old in lattice.stones]
    return assemble(edges, places_of(lattice))


def safe_stones(lattice: Position) -> list[Stone]:
    """Return the stones above the legs that their own colour joins to the ground."""
    safe = []
    for player in Player:
        exposures = zip(lattice.moves(player), thumb.by_exposure(lattice, player), strict=True)
        safe += [stone for stone, exposure in exposures if not exposure]
    return [stone for stone in safe if GROUND not in stone.ends]


def two_color_lattice(stones: int, effort: float, rng: StableRandom) -> Position | None:
    """Recolour a lattice until it has few safe stones, and its winner takes a while to prove."""
    lattice = random_lattice("grids", stones, rng).position()
    for _ in range(MAX_RECOLORINGS):
        to_change = safe_stones(lattice)
        if len(to_change) <= MAX_SAFE_STONES:
            try:
                winner, seconds = timed(outcome, lattice, seconds=0.4)
            except OutOfTimeError:
                return lattice
            if seconds >= effort:
                return lattice
            leader = Player.BLACK if winner is Outcome.BLACK else Player.WHITE
            to_change = list(lattice.moves(leader))
        stone = rng.pick(to_change)
        lattice = recolored(lattice, stone, OPPOSITE[stone.color])
    return None


def three_color_lattice(stones: int, rng: StableRandom) -> Position:
    """Return a lattice on neutral legs, perhaps with more neutral stones than the arena's have."""
    lattice = random_lattice("neutral-grids", stones, rng).position()
    colored = [stone for stone in lattice.stones if stone.color is not Color.NEUTRAL]
    for stone in rng.shuffled(colored)[: rng.pick(MORE_NEUTRALS)]:
        lattice = recolored(lattice, stone, Color.NEUTRAL)
    return lattice


def is_usable(puzzle: Puzzle) -> bool:
    """Tell whether it is one part with enough moves, and no great help to "neutral first".

    Puzzles in which only neutral stones win, though many moves are not neutral, are so common that
    they would soon leave that rule no room for others.
    """
    neutrals = thumb.by_neutral(puzzle.position, puzzle.player)
    if len(puzzle.position.parts) > 1 or len(neutrals) < MIN_MOVES:
        return False
    only_neutrals_win = all(stone.color is Color.NEUTRAL for stone in puzzle.solutions)
    return not only_neutrals_win or fmean(neutrals) >= MIN_NEUTRAL_SHARE


def timed(question: Callable[..., T], *arguments: object, seconds: float) -> tuple[T, float]:
    """Ask the solver from nothing, and return its answer and the processor's seconds."""
    forget()
    began = process_time()
    answer = question(*arguments, seconds=seconds)
    return answer, process_time() - began


# Searching


class Draft(NamedTuple):
    """A puzzle that is not yet in the bank, and its edges as the bank would have them."""

    puzzle: Puzzle
    edges: list[Edge]


class BankBuilder:
    """Finds puzzles of one kind, and keeps count of how far each rule is ahead of chance."""

    def __init__(self, kind: str, effort: float, known: list[Puzzle]) -> None:
        self.kind = kind
        self.effort = effort
        self.recipe = RECIPES[kind]
        self.rng = StableRandom(f"hard exam {kind} {len(known)}")
        self.leads: defaultdict[str, float] = defaultdict(float)
        for puzzle in known:
            self.count(puzzle)

    def count(self, puzzle: Puzzle) -> None:
        for name, lead in (*leads_in(puzzle, selecting_rules), *leads_in(puzzle, broad_rules)):
            self.leads[name] += lead

    def next_line(self) -> str:
        """Find a puzzle, count it, and return its line of the bank."""
        while True:
            lattice = self.lattice()
            if lattice is None:
                continue
            with suppress(OutOfTimeError):  # Too dear to prove, as its other subsets would be.
                for draft in self.best_drafts(lattice):
                    line = self.prove(draft)
                    if line:
                        self.count(draft.puzzle)
                        return line

    def lattice(self) -> Position | None:
        stones = self.rng.pick(self.recipe.stones)
        if self.kind == "neutral":
            return three_color_lattice(stones, self.rng)
        return two_color_lattice(stones, self.effort, self.rng)

    def best_drafts(self, lattice: Position) -> Iterator[Draft]:
        """Yield a few drafts of each size that the rules allow, the largest first."""
        subsets = AllSubsets(lattice)
        for missing in range(self.recipe.max_missing + 1):
            drafts = self.drafts(lattice, subsets.without(missing, MAX_WINS))
            allowed = (draft for draft in drafts if self.allows(draft, quick_rules))
            best = sorted(islice(allowed, MAX_CHOICES), key=self.drawback)[:MAX_PROOFS]
            yield from (draft for draft in best if self.allows(draft, planner_rule))

    def drafts(self, lattice: Position, solved: Iterable[Subset]) -> Iterator[Draft]:
        """Yield some of the subsets as drafts."""
        legs = {stone for stone in lattice.stones if GROUND in stone.ends}
        found = list(solved)
        if self.kind == "neutral":  # With three legs, the solver needs little search.
            found = [subset for subset in found if legs.isdisjoint(subset.missing)]
        found = self.rng.shuffled(found)
        # Wins by a leg are by far the most common with three colours, and would crowd out the rest.
        found.sort(key=lambda subset: not legs.isdisjoint(subset.wins))
        for subset in found[:MAX_DRAFTS]:
            with suppress(FloatingStoneError):
                draft = self.draft_of(subset, lattice)
                if is_usable(draft.puzzle):
                    yield draft

    def draft_of(self, subset: Subset, lattice: Position) -> Draft:
        """Put the subset's stones in any order, so that a stone's name says nothing about it."""
        stones = self.rng.shuffled([s for s in lattice.stones if s not in subset.missing])
        edges = edges_of(stones, lattice)
        position = assemble(edges)
        first, *others = (position.stones[stones.index(win)] for win in subset.wins)
        puzzle = Puzzle(position, subset.player, (first,), other_solutions=tuple(others))
        return Draft(puzzle, edges)

    def allows(self, draft: Draft, rules: RuleSet) -> bool:
        leads = leads_in(draft.puzzle, rules)
        return all(lead <= max(0, MAX_LEAD - self.leads[name]) for name, lead in leads)

    def drawback(self, draft: Draft) -> float:
        """Return how much a draft helps the rules that are ahead of chance."""
        leads = (*leads_in(draft.puzzle, quick_rules), *leads_in(draft.puzzle, broad_rules))
        return sum(lead * max(0, self.leads[name]) for name, lead in leads)

    def prove(self, draft: Draft) -> str | None:
        """Return the draft's line of the bank, unless the solver finds it easy."""
        puzzle = draft.puzzle
        wins, seconds = timed(winning_moves, puzzle.position, puzzle.player, seconds=MAX_SECONDS)
        stones = spell_edges(draft.edges)
        if set(wins) != set(puzzle.solutions):
            sys.exit(f"The solver and the subsets disagree for {puzzle.player.value} in {stones}.")
        if seconds < self.effort:
            return None
        names = ",".join(stone.name for stone in wins)
        return f"{1000 * seconds:.0f} {puzzle.player.value} {stones} {names}"


# The commands


def add(kind: str, count: int, effort: float) -> None:
    lines = HARD_BANK.read_text(encoding="ascii").splitlines()
    known = [puzzle for puzzle in hard_puzzles() if kind_of(puzzle.position) == kind]
    builder = BankBuilder(kind, effort, known)
    for number in range(count):
        lines.append(builder.next_line())
        lines.sort(key=lambda line: int(line.split()[0]))
        write_atomically(HARD_BANK, "".join(f"{line}\n" for line in lines))
        print(f"{kind} {number + 1}/{count}", file=sys.stderr)


def check(count: int) -> None:
    puzzles = sample(list(hard_puzzles()), count)
    wrong = [p.id for p in puzzles if winning_moves(p.position, p.player) != p.solutions]
    if wrong:
        sys.exit(f"The solver finds other winning moves in these puzzles: {', '.join(wrong)}")
    print(f"{len(puzzles)} hard puzzles are proved.")


def print_rules() -> None:
    """Print each rule's share of each kind, and of the whole bank."""
    puzzles = list(hard_puzzles())
    groups = [[p for p in puzzles if kind_of(p.position) == kind] for kind in RECIPES]
    print("| Rule | Selection |", " | ".join(RECIPES), "| all |")
    print("|---" * (len(RECIPES) + 3) + "|")
    selections = {
        "": chance_rule,
        "held to chance": selecting_rules,
        "leaned against": broad_rules,
        "none": unseen_rules,
    }
    for selection, rules in selections.items():
        scores = {puzzle.id: dict(scores_in(puzzle, rules)) for puzzle in puzzles}
        for name in scores[puzzles[0].id]:
            shares = (fmean(scores[p.id][name] for p in group) for group in (*groups, puzzles))
            print(f"| {name} | {selection} |", " | ".join(f"{s:.1%}" for s in shares), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--add", type=int, metavar="COUNT")
    task.add_argument("--check", type=int, nargs="?", const=sys.maxsize, metavar="COUNT")
    task.add_argument("--rules", action="store_true")
    parser.add_argument("--kind", choices=list(RECIPES), default="neutral")
    parser.add_argument("--effort", type=float, default=0.1, metavar="SECONDS")
    arguments = parser.parse_args()
    if arguments.rules:
        print_rules()
    elif arguments.check:
        check(arguments.check)
    elif arguments.add:
        add(arguments.kind, arguments.add, arguments.effort)
    else:
        parser.error("COUNT must be above 0.")
