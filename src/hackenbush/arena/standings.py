"""Adding results up.

The sums take no more room as the games go on, and do not depend on the order of the games.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hackenbush.arena.mistake_log import LogEntry
from hackenbush.arena.mistakes import MAX_QUOTED_STONES, Counterexample, Mistake
from hackenbush.arena.scores import Tally
from hackenbush.arena.sprt import Evidence
from hackenbush.arena.terms import Pairing, Terms
from hackenbush.plugins.errors import StrategyError
from hackenbush.positions.notation import to_line
from hackenbush.rules import Player, Position

_MAX_MISTAKES_KEPT = 3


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
    is_decisive: bool = False
    """Whether it ended the contest, by deciding its sequential test."""
    log_entries: Sequence[LogEntry] = ()
    """Every thrown move, if those are written to a file."""
    file: Path | None = None
    """The saved game that it was read from, if it was played before a resumption."""


class Pairs(NamedTuple):
    """How many times a bot won both games of a position, one of them, and neither."""

    won: int
    split: int
    lost: int


@dataclass
class Standing:
    """One bot's totals in a contest."""

    name: str
    bot_name: str
    """The name that a command takes. `name` has a number added if the bot entered twice."""
    tally: Tally
    wins_against: Counter[str]
    """It has a key for each bot that this one is to meet."""
    moves: int = 0
    seconds: float = 0
    slowest: float = 0
    overruns: int = 0
    chances: int = 0
    """The positions that it was to move in, and could have won."""
    thrown: int = 0
    ungraded: int = 0
    faults: int = 0
    mistakes: dict[int, Mistake] = field(default_factory=dict)
    """Its earliest mistakes of the smallest size, in order, by the number of their game."""
    first_fault: tuple[int, FaultRecord] | None = None
    counterexample: Counterexample | None = None
    _pairs_by_wins: Counter[int] = field(default_factory=Counter)
    _half_pairs: dict[int, bool] = field(default_factory=dict)
    """Whether it won the one game so far of each unfinished pair."""

    @property
    def wins(self) -> int:
        return self.tally.wins

    @property
    def losses(self) -> int:
        return self.games - self.wins

    @property
    def games(self) -> int:
        return self.tally.games

    @property
    def score(self) -> float:
        return self.tally.score

    @property
    def pairs(self) -> Pairs:
        return Pairs(*(self._pairs_by_wins[wins] for wins in (2, 1, 0)))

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

    def add(self, result: BotResult, pairing: Pairing, group: int, opponent: str) -> None:
        self.tally.add(group, result.won)
        if pairing.pair in self._half_pairs:
            self._pairs_by_wins[self._half_pairs.pop(pairing.pair) + result.won] += 1
        else:
            self._half_pairs[pairing.pair] = result.won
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
            if not self.first_fault or pairing.number < self.first_fault[0]:
                self.first_fault = pairing.number, result.fault

    def add_mistake(self, mistake: Mistake, number: int) -> None:
        mistakes = self.mistakes | {number: mistake}
        least = min(known.size for known in mistakes.values())
        games = sorted(game for game, known in mistakes.items() if known.size == least)
        self.mistakes = {game: mistakes[game] for game in games[:_MAX_MISTAKES_KEPT]}


class Standings:
    """The totals of all entrants."""

    def __init__(self, terms: Terms) -> None:
        self.games = 0
        self.by_bot = {bot: _new_standing(terms, bot) for bot in terms.entrants}
        self.evidence = Evidence()
        """What the pairs so far say in the terms' sequential test, if they have one."""
        self._terms = terms

    @property
    def faults(self) -> int:
        return sum(standing.faults for standing in self.by_bot.values())

    def add(self, result: PairingResult) -> None:
        """Count a game. Under a sequential test, games must come in the order of their numbers."""
        self.games += 1
        pairing = result.pairing
        group = self._terms.group_of(pairing.round)
        standing_of = {player: self.by_bot[bot] for player, bot in pairing.bots.items()}
        for player, own in result.bots.items():
            standing_of[player].add(own, pairing, group, standing_of[player.opponent].name)
        for mistake in result.mistakes:
            standing_of[mistake.player].add_mistake(mistake, pairing.number)
        if self._terms.sprt and self.games % 2 == 0:
            self.evidence = self._terms.sprt.weigh(self.by_bot[0].tally)


def _new_standing(terms: Terms, bot: int) -> Standing:
    opponents = [terms.labels[other] for other in terms.opponents_of(bot)]
    games_a_round = 2 * len(opponents)
    tally = Tally(group_size=None if terms.position_groups else games_a_round)
    wins_against = Counter(dict.fromkeys(opponents, 0))
    return Standing(terms.labels[bot], terms.bots[bot].name, tally, wins_against)
