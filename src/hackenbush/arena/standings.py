"""Adding results up, and rating the entrants.

The sums take constant room, and do not depend on the order of the games.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import permutations
from math import exp, log, sqrt
from typing import NamedTuple

from hackenbush.arena.mistakes import MAX_QUOTED_STONES, Counterexample, Mistake
from hackenbush.arena.terms import Pairing, Terms
from hackenbush.plugins.errors import StrategyError
from hackenbush.positions.notation import to_line
from hackenbush.rules import Player, Position

_MAX_MISTAKES_KEPT = 3
_Z_95 = 1.959964
_POINTS = 400 / log(10)  # Elo points to a unit of log-odds.
_MAX_STEPS = 100
_PRECISION = 1e-7

_Matrix = list[list[float]]


@dataclass
class FaultRecord:
    """A fault, as a report shows it. Saved games hold these fields by name."""

    cause: str
    details: str
    position: str | None = None
    player: Player | None = None


def record_fault(error: StrategyError, position: Position, player: Player) -> FaultRecord:
    text = to_line(position) if len(position.stones) <= MAX_QUOTED_STONES else None
    return FaultRecord(str(error.cause), error.details, text, player)


@dataclass
class BotResult:
    """How one bot fared in one game. Saved games hold these fields by name."""

    won: bool
    moves: int = 0
    seconds: float = 0
    slowest: float = 0
    overruns: int = 0
    chances: int = 0
    thrown: int = 0
    ungraded: int = 0
    last_thrown: int | None = None
    """The ply of the last move that lost a won position."""
    fault: FaultRecord | None = None


class PairingResult(NamedTuple):
    """The result of one game."""

    pairing: Pairing
    bots: dict[Player, BotResult]
    mistakes: list[Mistake]
    """Each bot's last mistake, unless it is known to have made a smaller one."""
    saved_game: str = ""
    """The game in the saved-game format, if games are kept."""


@dataclass
class Standing:
    """One bot's totals in a contest."""

    name: str
    bot_name: str
    """The name that a command takes. `name` has a number added if the bot entered twice."""
    wins: int = 0
    losses: int = 0
    moves: int = 0
    seconds: float = 0
    slowest: float = 0
    overruns: int = 0
    chances: int = 0
    """The positions that it was to move in, and could have won."""
    thrown: int = 0
    ungraded: int = 0
    faults: int = 0
    wins_against: Counter[str] = field(default_factory=Counter)
    mistakes: dict[int, Mistake] = field(default_factory=dict)
    """Its earliest mistakes of the smallest size, in order, by the number of their game."""
    first_fault: tuple[int, FaultRecord] | None = None
    counterexample: Counterexample | None = None

    @property
    def games(self) -> int:
        return self.wins + self.losses

    @property
    def score(self) -> float:
        return self.wins / max(1, self.games)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for `score`."""
        if not self.games:
            return 0.0, 1.0
        z_squared = _Z_95**2
        weight = self.games + z_squared
        middle = (self.wins + z_squared / 2) / weight
        reach = _Z_95 * sqrt(self.wins * self.losses / self.games + z_squared / 4) / weight
        return max(0.0, middle - reach), min(1.0, middle + reach)

    @property
    def seconds_per_move(self) -> float | None:
        return self.seconds / self.moves if self.moves else None

    @property
    def clean_up_to(self) -> int:
        return self.counterexample.clean_up_to if self.counterexample else 0

    @property
    def smallest_mistake(self) -> Mistake | None:
        if self.counterexample:
            return self.counterexample.mistake
        if self.mistakes:
            return self.mistakes[min(self.mistakes)].with_fresh_names()
        return None

    def add(self, result: BotResult, number: int, opponent: str) -> None:
        self.wins += result.won
        self.losses += not result.won
        self.wins_against[opponent] += result.won
        self.moves += result.moves
        self.seconds += result.seconds
        self.slowest = max(self.slowest, result.slowest)
        self.overruns += result.overruns
        self.chances += result.chances
        self.thrown += result.thrown
        self.ungraded += result.ungraded
        if result.fault:
            self.faults += 1
            if not self.first_fault or number < self.first_fault[0]:
                self.first_fault = number, result.fault

    def add_mistake(self, mistake: Mistake, number: int) -> None:
        mistakes = self.mistakes | {number: mistake}
        least = min(known.size for known in mistakes.values())
        games = sorted(game for game, known in mistakes.items() if known.size == least)
        self.mistakes = {game: mistakes[game] for game in games[:_MAX_MISTAKES_KEPT]}


class Standings:
    """The totals of all entrants."""

    def __init__(self, terms: Terms) -> None:
        self.games = 0
        self.by_bot = {
            bot: Standing(terms.labels[bot], terms.bots[bot].name) for bot in terms.entrants
        }

    @property
    def faults(self) -> int:
        return sum(standing.faults for standing in self.by_bot.values())

    def add(self, result: PairingResult) -> None:
        self.games += 1
        number = result.pairing.number
        standing_of = {player: self.by_bot[bot] for player, bot in result.pairing.bots.items()}
        for player, own in result.bots.items():
            standing_of[player].add(own, number, standing_of[player.opponent].name)
        for mistake in result.mistakes:
            standing_of[mistake.player].add_mistake(mistake, number)


class Rating(NamedTuple):
    """An estimate in Elo points above the entrants' mean, and the reach of its 95% interval."""

    points: int
    margin: int

    @property
    def interval(self) -> tuple[int, int]:
        return self.points - self.margin, self.points + self.margin


def fit_ratings(wins: Sequence[Sequence[int]]) -> list[Rating]:
    """Return the likeliest ratings by the Bradley-Terry model. `wins[a][b]` counts a's against b.

    Each entrant gets one more game, drawn and shared among its opponents, since a perfect score
    would otherwise have no finite rating.
    """
    count = len(wins)
    extra = 0.5 / (count - 1)
    strengths = [0.0] * count
    for _ in range(_MAX_STEPS):  # Newton's method, on the logarithm of the likelihood.
        gradient = [0.0] * count
        # Only differences matter, so the matrix is singular until this constant pins the mean.
        information = [[1 / count] * count for _ in wins]
        for a, b in permutations(range(count), 2):
            games = wins[a][b] + wins[b][a] + 2 * extra
            chance = 1 / (1 + exp(strengths[b] - strengths[a]))
            gradient[a] += wins[a][b] + extra - games * chance
            information[a][a] += games * chance * (1 - chance)
            information[a][b] -= games * chance * (1 - chance)
        inverse = _inverse(information)
        steps = [_dot_product(row, gradient) for row in inverse]
        strengths = [strength + step for strength, step in zip(strengths, steps, strict=True)]
        if max(map(abs, steps)) < _PRECISION:
            break
    errors = [sqrt(inverse[a][a] - 1 / count) for a in range(count)]
    return [
        Rating(round(strength * _POINTS), round(_Z_95 * error * _POINTS))
        for strength, error in zip(strengths, errors, strict=True)
    ]


def _dot_product(one: Sequence[float], other: Sequence[float]) -> float:
    return sum(x * y for x, y in zip(one, other, strict=True))


def _inverse(matrix: _Matrix) -> _Matrix:
    """Invert a positive definite matrix, by Gauss-Jordan elimination."""
    size = len(matrix)
    rows = [row + [0.0] * size for row in matrix]
    for index in range(size):
        rows[index][size + index] = 1.0
    for index in range(size):
        pivot = [entry / rows[index][index] for entry in rows[index]]
        for number, row in enumerate(rows):
            rows[number] = [x - row[index] * p for x, p in zip(row, pivot, strict=True)]
        rows[index] = pivot
    return [row[size:] for row in rows]
