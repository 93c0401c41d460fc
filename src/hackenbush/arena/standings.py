"""Adding results up. The sums take constant room, and do not depend on the order of the games."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

from hackenbush.arena.counterexample import Counterexample, with_fresh_names
from hackenbush.arena.grading import Mistake
from hackenbush.arena.ratings import Z_95, Rating, fit_ratings
from hackenbush.arena.spec import Pairing, TournamentSpec
from hackenbush.plugins.errors import StrategyError
from hackenbush.positions.notation import to_line
from hackenbush.rules import Player, Position

_MISTAKES_KEPT = 3
MAX_QUOTED_STONES = 500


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
    text: str = ""
    """The saved game, if games are kept."""


@dataclass
class Standing:
    """One bot's totals in a tournament."""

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
    """Its smallest mistakes, all of one size, by the number of their game."""
    first_fault: tuple[int, FaultRecord] | None = None
    counterexample: Counterexample | None = None

    @property
    def score(self) -> float:
        return self.wins / max(1, self.wins + self.losses)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for `score`."""
        games, z2 = self.wins + self.losses, Z_95**2
        if not games:
            return 0.0, 1.0
        middle = (self.wins + z2 / 2) / (games + z2)
        reach = Z_95 * sqrt(self.wins * self.losses / games + z2 / 4) / (games + z2)
        return max(0.0, middle - reach), min(1.0, middle + reach)

    @property
    def seconds_per_move(self) -> float | None:
        return self.seconds / self.moves if self.moves else None

    @property
    def clean_up_to(self) -> int:
        return self.counterexample.clean_up_to if self.counterexample else 0

    @property
    def known_mistakes(self) -> list[Mistake]:
        return [self.mistakes[number] for number in sorted(self.mistakes)]

    @property
    def smallest_mistake(self) -> Mistake | None:
        if self.counterexample:
            return self.counterexample.mistake
        return with_fresh_names(self.known_mistakes[0]) if self.mistakes else None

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
        least = min(mistake.size for mistake in mistakes.values())
        numbers = sorted(n for n in mistakes if mistakes[n].size == least)
        self.mistakes = {n: mistakes[n] for n in numbers[:_MISTAKES_KEPT]}


class Standings:
    """The totals of all entrants, by their index in `TournamentSpec.bots`."""

    def __init__(self, spec: TournamentSpec) -> None:
        self.games = 0
        self.rows = {bot: Standing(spec.labels[bot], spec.bots[bot].name) for bot in spec.entrants}

    @property
    def faults(self) -> int:
        return sum(standing.faults for standing in self.rows.values())

    def add(self, result: PairingResult) -> None:
        self.games += 1
        number = result.pairing.number
        rows = {player: self.rows[bot] for player, bot in result.pairing.bots.items()}
        for player, own in result.bots.items():
            rows[player].add(own, number, rows[player.opponent].name)
        for mistake in result.mistakes:
            rows[mistake.player].add_mistake(mistake, number)

    def ranked(self) -> list[Standing]:
        return sorted(self.rows.values(), key=lambda s: (-s.score, s.faults, s.thrown, s.name))

    def rank_of(self, standing: Standing) -> int:
        """Return its rank, which equal scores share: 1, 2, 2, 4."""
        return 1 + sum(other.score > standing.score for other in self.rows.values())

    def ratings(self) -> dict[str, Rating]:
        """Estimate each entrant's rating, and return them by name."""
        rows = self.rows.values()
        wins = [[one.wins_against[other.name] for other in rows] for one in rows]
        return {row.name: rating for row, rating in zip(rows, fit_ratings(wins), strict=True)}
