"""Make, prove and measure the bank of rated puzzles.

    python scripts/make_puzzles.py --add 540 --seed 1    append that many puzzles of each kind
    python scripts/make_puzzles.py --check               prove every puzzle, and print the figures

Deep positions are rare among random ones, so the script searches for them. It recolours, adds or
removes a stone, and usually swaps a part for one whose value restores the balance. It keeps the
change if the rating comes nearer to a band that still has room. It turns down copies, near copies,
pictures with crossings, parts that have been used too often, and any deep puzzle that would put a
rule of thumb ahead of chance.

No decision depends on the clock, so the same bank and seed give the same new puzzles. The count
should be even, to keep the colours equal. Never change or remove a line of the bank: players'
records and the daily puzzles depend on it.
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, cycle, islice, pairwise
from math import inf, log2, prod
from statistics import fmean

import thumb_rules as thumb
from hackenbush import Color, Player, Position, Stone, Value, evaluate, move_values, winning_moves
from hackenbush.arena.terms import in_written_order
from hackenbush.course.puzzles import BANK, Puzzle, all_puzzles, bank_line
from hackenbush.drawing.layout import lay_out
from hackenbush.drawing.picture import Picture
from hackenbush.drawing.routes import Point, outline
from hackenbush.files import write_atomically
from hackenbush.positions.seeded import StableRandom, random_part, side_by_side
from hackenbush.rules import GROUND, KINDS, Edge, assemble, kind_of
from hackenbush_strategies.climber import Climber, climb
from hackenbush_strategies.forester import Forester
from hackenbush_strategies.greedy import Greedy
from hackenbush_strategies.halver import Halver
from hackenbush_strategies.planner import Planner

MIN_RATING = 600
BAND = 100  # Points of rating.
DEEP = 1500  # From this rating up, no rule of thumb may beat chance.
# Rows and trees stop lower, since a rule solves them all.
MAX_RATINGS = {"rows": 1800, "trees": 2000, "graphs": 2400, "neutral": 2400}
POINTS_FOR_FAILING = {Greedy: 150, Climber: 300, Halver: 250, Forester: 250, Planner: 300}
TRIES = 2  # For each bot at each move, since bots break ties by chance.
RULES = {
    "chance": (thumb.by_lot, thumb.BEST),
    "highest": (thumb.by_height, thumb.BEST),
    "lowest": (thumb.by_height, thumb.WORST),
    "best count": (thumb.by_count, thumb.BEST),
    "fewest falling": (thumb.by_falling, thumb.WORST),
    "most falling": (thumb.by_falling, thumb.BEST),
    "first": (thumb.by_name, thumb.WORST),
    "last": (thumb.by_name, thumb.BEST),
}

STONES = range(6, 19)
MIN_CHOICES = 3
MAX_LINE_MOVES = 9
BOARD = (48, 17)
CHANGES_PER_SEARCH = 150
MIN_CHANGES = 2
MAX_IN_COMMON = 10  # Stones.
MAX_USES_OF_A_CYCLE = 12
MAX_USES_OF_A_SOLUTION = 25
SPARE_PARTS = 4000
PATIENCE = 200  # Searches that may fail in a row, before every band gets another place.

OPPOSITE = {Color.WHITE: Color.BLACK, Color.BLACK: Color.WHITE, Color.NEUTRAL: Color.NEUTRAL}


# Proving and rating


@lru_cache(maxsize=20_000)
def only_win(position: Position, player: Player) -> Stone | None:
    """Return the winning move, if there is a real choice of moves and just one of them wins."""
    if len(position.moves(player)) < MIN_CHOICES:
        return None
    wins = winning_moves(position, player)
    return wins[0] if len(wins) == 1 else None


def line_of(position: Position, player: Player) -> tuple[Stone, ...]:
    """Follow the only winning moves, for as long as some reply leaves just one.

    Of such replies, the most testing is the one that leaves the most ways to go wrong.
    """
    win = only_win(position, player)
    if not win:
        return ()
    position = position.play(win)
    after = {reply: position.play(reply) for reply in position.moves(player.opponent)}
    for reply in sorted(after, key=lambda reply: -len(after[reply].moves(player))):
        rest = line_of(after[reply], player)
        if rest:
            return (win, reply, *rest)
    return (win,)


def rating_of(
    position: Position, player: Player, line: Sequence[Stone], *, quick: bool = False
) -> int:
    """Estimate a rating from the bots that fail, the choices to make, and the stones to count.

    `planner` takes most of the time, so a `quick` estimate asks `forester` in its place.
    """
    steps = [position]
    for move, reply in zip(line[::2], line[1::2], strict=False):
        steps.append(steps[-1].play(move).play(reply))
    rating = MIN_RATING + 20.0 * (len(position.stones) - STONES.start)
    rating += 45 * log2(prod(len(step.moves(player)) for step in steps) / MIN_CHOICES)
    for bot, points in POINTS_FOR_FAILING.items():
        asked = Forester if quick and bot is Planner else bot
        rating += points * (1 - prod(success_of(asked, step, player) for step in steps))
    return round(rating)


@lru_cache(maxsize=20_000)
def success_of(bot: Callable[[], Greedy | Climber], position: Position, player: Player) -> float:
    """Return the share of its tries in which a bot finds the only winning move."""
    strategy = bot()
    strategy.options = Greedy.Options()  # The others have none, and ignore these.
    choices = (thumb.choice_of(strategy, position, player, seed) for seed in range(TRIES))
    return fmean(choice == only_win(position, player) for choice in choices)


def thumb_scores(puzzle: Puzzle) -> dict[str, float]:
    """Return the chance that each rule of thumb finds the first move, with ties broken by lot."""
    moves = puzzle.position.moves(puzzle.player)
    scores = {}
    for name, (ranking, places) in RULES.items():
        rule = thumb.picks(ranking(puzzle.position, puzzle.player), places)
        scores[name] = thumb.success(rule, moves, puzzle.solutions)
    return scores


# What a puzzle may look like


def negated(position: Position) -> Position:
    return assemble([(*stone.ends, OPPOSITE[stone.color]) for stone in position.stones])


def keys_of(puzzle: Puzzle) -> set[str]:
    """Return texts of which two puzzles share one if they are copies, or differ in one small part.

    Swapping the colours changes none of them.
    """
    position = puzzle.position if puzzle.player is Player.WHITE else negated(puzzle.position)
    keys = {position.key}
    for part in position.parts:
        if len(position.stones) - len(part.stones) >= MAX_IN_COMMON:
            keys.add("/".join(sorted(other.key for other in position.parts if other is not part)))
    return keys


def cycles_of(position: Position) -> list[str]:
    """Return the keys of the parts with cycles, but for the tiny and the three-coloured."""
    return [p.key for p in position.parts if len(p.stones) > 3 and kind_of(p) == "graphs"]


def solution_of(puzzle: Puzzle) -> str:
    """Return the key of the part in which the first move is made."""
    return next(part.key for part in puzzle.position.parts if puzzle.solution in part.stones)


def is_tidy(position: Position, kind: str) -> bool:
    """Tell whether it is of that kind, small, uncrowded, and not padded with parts that cancel."""
    stones = position.stones
    parts = position.parts
    if len(stones) not in STONES or len(parts) > 5 or kind_of(position) != kind:
        return False
    ends = Counter(joint for stone in stones for joint in stone.ends if joint != GROUND)
    return (
        max(ends.values()) <= 4
        and len({stone.ends for stone in stones}) == len(stones)
        and climb(position)[-1].height <= (8 if kind == "rows" else 6)
        and sum(len(part.stones) == 1 for part in parts) <= 1
        and not any(one.key == negated(other).key for one, other in combinations(parts, 2))
    )


def draws_well(position: Position) -> bool:
    """Tell whether it fits the smallest board, with no two stones crossing."""
    segments = [pair for route in lay_out(position).routes for pair in pairwise(outline(route))]
    has_crossing = any(cross(*one, *other) for one, other in combinations(segments, 2))
    return Picture(position, *BOARD).size == BOARD and not has_crossing


def cross(a: Point, b: Point, c: Point, d: Point) -> bool:
    """Tell whether the segment from `a` to `b` crosses that from `c` to `d`."""

    def side(start: Point, end: Point, point: Point) -> float:
        dx = end[0] - start[0]
        dy = end[1] - start[1]
        return dx * (point[1] - start[1]) - dy * (point[0] - start[0])

    return side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0


# Searching


class Changer:
    """Makes small random changes to positions of one kind."""

    def __init__(self, kind: str, rng: StableRandom) -> None:
        self.kind = kind
        self.rng = rng
        self.colors = list(Color) if kind == "neutral" else [Color.WHITE, Color.BLACK]
        self.spare_parts: defaultdict[Value, list[Position]] = defaultdict(list)
        for _ in range(SPARE_PARTS):
            simpler = rng.pick(KINDS[: KINDS.index(kind) + 1])
            shape = rng.pick((kind, simpler))
            part = assemble(random_part(shape, rng.between(1, 8), rng))
            self.spare_parts[evaluate(part)].append(part)

    def start(self, max_stones: int) -> Position:
        while True:
            stones = self.rng.between(3, max_stones - 4)
            first_size = self.rng.between(3, min(stones, 9))
            sizes = [first_size, stones - first_size]
            parts = [random_part(self.kind, size, self.rng) for size in sizes if size]
            position = self.balanced(side_by_side(parts).parts)
            if is_tidy(position, self.kind):
                return position

    def changed(self, position: Position) -> Position:
        """Recolour, add or remove a stone. As that upsets the balance, often replace a part too."""
        rng = self.rng
        edges = edges_of(position)
        stone = rng.pick(position.stones)
        roll = rng.between(1, 10)
        if roll <= 4:
            color = rng.pick([color for color in self.colors if color is not stone.color])
            edges[position.stones.index(stone)] = (*stone.ends, color)
        elif roll <= 7:
            tip = position.falls(stone)[-1].ends[1]
            joint = tip if self.kind == "rows" else rng.pick(stone.ends)
            edges.append((joint, len(edges) + 1, rng.pick(self.colors)))
        elif roll <= 8:
            edges = edges_of(position.play(position.falls(stone)[-1]))
        parts = rng.shuffled(assemble(edges).parts)
        if roll <= 8 and rng.chance(0.5 if self.kind == "neutral" else 0.1):
            return joined(parts)
        if len(parts) > 1 and rng.chance(0.8):
            parts = parts[1:]
        return self.balanced(parts)

    def balanced(self, parts: Sequence[Position]) -> Position:
        """Add a part, if there is one, with which White's best move so far leaves exactly 0."""
        values = move_values(joined(parts), Player.WHITE).values()
        spares = self.spare_parts.get(-max(values)) if values else None
        if spares:
            parts = self.rng.shuffled([*parts, self.rng.pick(spares)])
        return joined(parts)


def edges_of(position: Position) -> list[Edge]:
    return [(*stone.ends, stone.color) for stone in position.stones]


def joined(parts: Sequence[Position]) -> Position:
    return in_written_order(side_by_side(edges_of(assemble(edges_of(part))) for part in parts))


class BankBuilder:
    """Fills each band of ratings with its share of new puzzles of one kind."""

    def __init__(self, kind: str, count: int, bank: Sequence[Puzzle], seed: int) -> None:
        self.kind = kind
        self.rng = StableRandom(f"{kind} {len(bank)} {seed}")
        self.changer = Changer(kind, self.rng)
        self.keys = {key for puzzle in bank for key in keys_of(puzzle)}
        self.bands = range(MIN_RATING, MAX_RATINGS[kind], BAND)
        # There is some room to spare, since the last places would take very long to fill.
        self.wanted = Counter(islice(cycle(self.bands), count + count // 12))
        # For each band, how far each rule of thumb is ahead of chance so far.
        self.leads: defaultdict[int, dict[str, float]] = defaultdict(dict)
        self.deep: list[Position] = []
        # A few small parts fool every bot. Without limits, most deep graphs would have one trick.
        self.cycles: Counter[str] = Counter()
        self.solutions: Counter[str] = Counter()

    def puzzles(self) -> Iterator[Puzzle]:
        """Yield new puzzles for ever. White is to move in all of them."""
        while True:
            puzzle = self.find()
            if puzzle:
                self.accept(puzzle)
                yield puzzle
            else:
                self.wanted.update(self.bands)  # There are only so many small puzzles.

    def find(self) -> Puzzle | None:
        """Search in the bands that have room, until a puzzle is found or patience runs out."""
        targets = list(self.wanted.elements())
        for _ in range(PATIENCE if targets else 0):
            puzzle = self.search(self.rng.pick(targets))
            if puzzle:
                return puzzle
        return None

    def accept(self, puzzle: Puzzle) -> None:
        """Count a new puzzle against its band and against the limits on repeats."""
        self.keys |= keys_of(puzzle)
        self.cycles.update(cycles_of(puzzle.position))
        self.leads[band_of(puzzle)] = self.leads_with(puzzle)
        self.wanted -= Counter([band_of(puzzle)])
        if puzzle.rating >= DEEP:
            self.deep.append(puzzle.position)
            self.solutions[solution_of(puzzle)] += 1

    def search(self, band: int) -> Puzzle | None:
        """Keep each change that comes nearer to `band`, until some band wants the puzzle."""
        max_stones = min(STONES[-1], 9 + (band - MIN_RATING) // BAND)
        # Deep positions are rare, but less so near another.
        if band >= DEEP and self.rng.chance(min(0.8, len(self.deep) / 20)):
            position = self.rng.pick(self.deep)
            changes_due = MIN_CHANGES
        else:
            position = self.changer.start(max_stones)
            changes_due = 0
        distance = inf
        for _ in range(CHANGES_PER_SEARCH):
            trial = self.changer.changed(position)
            puzzle = self.candidate(trial) if len(trial.stones) <= max_stones else None
            if not puzzle:
                continue
            quick_rating = puzzle.rating
            if changes_due <= 0 and self.is_wanted(puzzle):
                puzzle = replace(puzzle, rating=rating_of(trial, Player.WHITE, puzzle.line))
                if self.is_wanted(puzzle) and draws_well(trial):
                    return puzzle
            trial_distance = abs(quick_rating - band - BAND / 2)
            if band >= DEEP:
                trial_distance += 300 * self.lead(puzzle)
            if trial_distance <= distance + 30:  # A small step back can get round a dead end.
                position = trial
                distance = trial_distance
                changes_due -= 1
        return None

    def candidate(self, position: Position) -> Puzzle | None:
        """Return the position as a puzzle with a quick rating, unless it cannot be used."""
        if not is_tidy(position, self.kind):
            return None
        if any(self.cycles[key] >= MAX_USES_OF_A_CYCLE for key in cycles_of(position)):
            return None
        line = line_of(position, Player.WHITE)
        if not 0 < len(line) <= MAX_LINE_MOVES:
            return None
        rating = rating_of(position, Player.WHITE, line, quick=True)
        puzzle = Puzzle(position, Player.WHITE, line, rating=rating)
        return puzzle if self.solutions[solution_of(puzzle)] < MAX_USES_OF_A_SOLUTION else None

    def is_wanted(self, puzzle: Puzzle) -> bool:
        return (
            band_of(puzzle) in self.wanted
            and (puzzle.rating < DEEP or self.lead(puzzle) <= 0)
            and self.keys.isdisjoint(keys_of(puzzle))
        )

    def lead(self, puzzle: Puzzle) -> float:
        return max(self.leads_with(puzzle).values())

    def leads_with(self, puzzle: Puzzle) -> dict[str, float]:
        scores = thumb_scores(puzzle)
        leads = self.leads[band_of(puzzle)]
        return {rule: leads.get(rule, 0) + (scores[rule] - scores["chance"]) for rule in scores}


def band_of(puzzle: Puzzle) -> int:
    return puzzle.rating // BAND * BAND


def for_black(puzzle: Puzzle) -> Puzzle:
    position = negated(puzzle.position)
    line = tuple(position.stone(stone.name) for stone in puzzle.line)
    return replace(puzzle, position=position, player=Player.BLACK, line=line)


# The commands


def add(count: int, seed: int) -> None:
    bank = list(all_puzzles())
    new = []
    for kind in KINDS:
        puzzles = BankBuilder(kind, count, bank, seed).puzzles()
        for number, puzzle in enumerate(islice(puzzles, count), 1):
            new.append(puzzle if number % 2 else for_black(puzzle))
            print(f"{kind} {number}/{count}: {puzzle.rating}", file=sys.stderr)
    for number, puzzle in enumerate(StableRandom(str(seed)).shuffled(new), len(bank) + 1):
        bank.append(replace(puzzle, id=str(number)))
    write_atomically(BANK, "".join(f"{bank_line(puzzle)}\n" for puzzle in bank))


def check() -> None:
    bank = list(all_puzzles())
    wrong = [p.id for p in bank if line_of(p.position, p.player) != p.line]
    if wrong:
        sys.exit(f"The solver finds another line for these puzzles: {', '.join(wrong)}")
    print(f"All {len(bank)} puzzles are proved.\n")
    deep = [puzzle for puzzle in bank if puzzle.rating >= DEEP]
    groups = {}
    for low in range(MIN_RATING, max(MAX_RATINGS.values()), 300):
        groups[f"{low}–{low + 299}"] = [p for p in bank if low <= p.rating < low + 300]
    for kind in KINDS:
        groups[f"{kind}, {DEEP} up"] = [p for p in deep if kind_of(p.position) == kind]
    groups[f"all, {DEEP} up"] = deep
    rules = list(thumb_scores(bank[0]))
    print("| Puzzles | count |", " | ".join(rules), "|")
    print("|---" * (len(rules) + 2) + "|")
    for title, puzzles in groups.items():
        scores = list(map(thumb_scores, puzzles))
        shares = (f"{fmean(score[rule] for score in scores):.0%}" for rule in rules)
        print(f"| {title} | {len(puzzles)} |", " | ".join(shares), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--add", type=int, metavar="COUNT")
    task.add_argument("--check", action="store_true")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.check:
        check()
    else:
        add(arguments.add, arguments.seed)
