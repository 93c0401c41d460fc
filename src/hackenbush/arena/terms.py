"""A contest's terms, and what follows from them: its pairings, positions and seeds.

Throughout the arena, a bot is known by its index in `Terms.bots`. A matchup is two bots that meet,
and a pair is their two games in one round.
"""

from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from hackenbush.arena.sprt import Sprt
from hackenbush.messages import sanitize
from hackenbush.plugins import BotConfig
from hackenbush.plugins.catalog import Plugin, kinds_played, missing_kind
from hackenbush.plugins.errors import OptionError
from hackenbush.positions.fair import fair_position
from hackenbush.positions.grids import GRID_KINDS
from hackenbush.positions.notation import to_line
from hackenbush.rules import (
    KINDS,
    Game,
    Player,
    Position,
    assemble,
    kind_of,
    places_of,
    walk_of,
)

_MAX_BLOCK_ROUNDS = 50
_MAX_CACHED_STONES = 1000
KIND_OF_GRIDS = {"grids": "graphs", "neutral-grids": "neutral"}


class Rules(NamedTuple):
    """The rules of fair play that are in force."""

    no_solver: bool = False
    strict: bool = False
    no_learning: bool = False

    def by_flag(self) -> dict[str, bool]:
        return {
            "--no-solver": self.no_solver,
            "--strict": self.strict,
            "--no-learning": self.no_learning,
        }

    def describe_exempt(self, engines: Sequence[str]) -> str | None:
        """Return a sentence that names the engines, if a rule is set that cannot bind them."""
        deeds = []
        if self.no_solver:
            deeds.append("calling a solver")
        if self.no_learning:
            deeds.append("learning in its own files")
        if not (engines and deeds):
            return None
        names = ", ".join(engines)
        return f"Nothing keeps an engine from {' or '.join(deeds)}. Not covered: {names}."


class Pairing(NamedTuple):
    """One game of the schedule."""

    number: int
    round: int
    white: int
    black: int

    @property
    def bots(self) -> dict[Player, int]:
        return {Player.WHITE: self.white, Player.BLACK: self.black}

    @property
    def pair(self) -> int:
        """The number that it shares with the game in which the bots change sides."""
        return self.number // 2


@dataclass(frozen=True)
class Terms:
    """Who plays, how often, on which positions and by which rules. An exam has no rounds."""

    bots: tuple[BotConfig, ...]
    named: int
    """How many of the bots, from the first, were asked for by name. The rest are submissions."""
    data: Path
    """The folder that holds each strategy's `data_dir`."""
    rules: Rules
    rounds: int = 0
    """In each round, each matchup plays one position twice, once from each side."""
    seed: int = 0
    kind: str = "rows"
    stones: int = 20
    positions: tuple[Position, ...] = ()
    """If there are any, the rounds go through them, and no fair position is played."""
    gauntlet: bool = False
    """Whether the first bot meets each of the others, and they do not meet each other."""
    sprt: Sprt | None = None
    """The test that may end a contest of two bots before its last round."""
    games_folder: Path | None = None
    """Where the games are kept, if they are."""
    reports: tuple[Path, ...] = ()
    """The files that the result is written to."""
    mistakes_file: Path | None = None
    """Where every thrown move is written, if they are."""
    left_out: Mapping[str, str] = field(default_factory=dict)
    """The bots that failed the trial, by their labels, and how."""

    def with_positions(self, positions: Sequence[Position]) -> "Terms":
        """Play as many of these positions as the rounds reach, in place of fair ones."""
        if not positions:
            return self
        played = tuple(positions[: self.rounds])
        widest = max(map(kind_of, played), key=KINDS.index)
        largest = max(len(position.stones) for position in played)
        return replace(self, positions=played, kind=widest, stones=largest)

    @cached_property
    def labels(self) -> list[str]:
        """The bots' names as they are shown: safe to print, and numbered if one is repeated."""
        return numbered(sanitize(bot.name) for bot in self.bots)

    @cached_property
    def entrants(self) -> list[int]:
        """The bots that are not left out."""
        return [bot for bot, label in enumerate(self.labels) if label not in self.left_out]

    @cached_property
    def matchups(self) -> list[tuple[int, int]]:
        if self.gauntlet:
            first, *others = self.entrants
            return [(first, other) for other in others]
        return list(combinations(self.entrants, 2))

    def opponents_of(self, bot: int) -> list[int]:
        return [other if one == bot else one for one, other in self.matchups if bot in (one, other)]

    @cached_property
    def written_positions(self) -> list[str]:
        return [to_line(position) for position in self.positions]

    @cached_property
    def position_groups(self) -> list[int]:
        """For each given position, the index of the first that is the same, if any differ."""
        first_index: dict[str, int] = {}
        groups = []
        for index, line in enumerate(self.written_positions):
            groups.append(first_index.setdefault(line, index))
        return groups if len(first_index) > 1 else []

    def group_of(self, round_: int) -> int:
        """Return the number that a round shares with those that are no separate evidence.

        Several given positions are a sample, which playing them again makes no larger. A contest
        on just one is about that position, and there each round is another try.
        """
        groups = self.position_groups
        return groups[round_ % len(groups)] if groups else round_

    @property
    def output_files(self) -> list[Path]:
        """The files that the command writes, which are no entrant's data."""
        return list(filter(None, [*self.reports, self.mistakes_file]))

    @property
    def games_per_pair(self) -> int:
        return 2 * self.rounds

    @property
    def games(self) -> int:
        return self.games_per_pair * len(self.matchups)

    @property
    def on_grids(self) -> bool:
        return self.kind in GRID_KINDS

    @property
    def plays_kind(self) -> str:
        """The kind of the positions, among those that a strategy's `plays` can name."""
        return KIND_OF_GRIDS.get(self.kind, self.kind)

    def plugin_of(self, bot: int) -> Plugin:
        plugin = self.bots[bot].plugin
        assert plugin
        return plugin

    def describe_positions(self) -> str:
        count = len(self.positions)
        if self.on_grids:
            return f"{self.kind} of {self.stones} stones (balanced by estimate, not proved fair)"
        if not count:
            return f"fair positions ({self.kind}, {self.stones:,} stones)"
        if count == 1:
            return f"the position given ({self.stones:,} stones)"
        return f"the {count:,} positions given (up to {self.stones:,} stones)"

    def check_plays(self, bot: int, plays: Collection[str]) -> None:
        """Raise `OptionError` if a bot that `plays` those kinds cannot play the rounds."""
        played = kinds_played(plays)
        lacking = self._kind_lacking(played)
        if lacking:
            raise OptionError(
                "{name} plays only {played}, and these games need {kind}.",
                name=sanitize(self.bots[bot].name),
                played=", ".join(played),
                kind=lacking,
            )

    def _kind_lacking(self, played: Collection[str]) -> str | None:
        if not self.rounds:
            return None
        if self.positions:
            lacking = (missing_kind(played, position) for position in self.positions)
            return next(filter(None, lacking), None)
        needed = ("neutral", "graphs") if self.plays_kind == "neutral" else (self.plays_kind,)
        return next((kind for kind in needed if kind not in played), None)

    def pairing(self, number: int) -> Pairing:
        round_, matchup = divmod(number // 2, len(self.matchups))
        one, other = self.matchups[matchup]
        if number % 2:
            return Pairing(number, round_, white=other, black=one)
        return Pairing(number, round_, white=one, black=other)

    def blocks(self, jobs: int, played: Container[int]) -> Iterator[list[Pairing]]:
        """Yield runs of one matchup's games, less those whose numbers are in `played`.

        Matchups take turns, so the standings are fair midway.
        """
        size = max(1, min(_MAX_BLOCK_ROUNDS, self.rounds // 4, self.games // (16 * jobs)))
        if self.sprt:
            size = 1  # It counts games in order, so a job that ran far ahead would play in vain.
        for begin in range(0, self.rounds, size):
            rounds = range(begin, min(begin + size, self.rounds))
            for matchup in range(len(self.matchups)):
                numbers = self._game_numbers(matchup, rounds)
                block = [self.pairing(number) for number in numbers if number not in played]
                if block:
                    yield block

    def _game_numbers(self, matchup: int, rounds: range) -> Iterator[int]:
        for round_ in rounds:
            number = 2 * (round_ * len(self.matchups) + matchup)
            yield number
            yield number + 1

    def first_player(self, round_: int) -> Player:
        """Return who starts a round's games. Given positions change theirs at each pass."""
        passes, index = divmod(round_, len(self.positions) or 1)
        return Player.WHITE if (passes + index) % 2 else Player.BLACK

    def new_game(self, round_: int) -> Game:
        first = self.first_player(round_)
        if self.positions:
            return Game(self.positions[round_ % len(self.positions)], first)
        make_start = _cached_fair_start if self.stones <= _MAX_CACHED_STONES else fair_start
        return Game(make_start(self.kind, self.stones, self.seed, round_), first)

    def seed_of(self, pairing: Pairing) -> int:
        """Derive a game's seed from the bots' names, so that adding a bot changes no other game."""
        white = self.labels[pairing.white]
        black = self.labels[pairing.black]
        return _hash_seed(self.seed, pairing.round, white, black)


def numbered(names: Iterable[str]) -> list[str]:
    """Return the names, with a number after each one that has come before."""
    labels = []
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        labels.append(name if seen[name] == 1 else f"{name}#{seen[name]}")
    return labels


def program_version() -> str:
    from importlib.metadata import version  # It would slow the start of every job.

    return version("hackenbush-tui")


def in_written_order(position: Position) -> Position:
    """Reorder the stones as the short notation lists them, so that a report can print it."""
    stones = [position.stones[index] for index in walk_of(position).order]
    return assemble([(*stone.ends, stone.color) for stone in stones], places_of(position))


def fair_start(kind: str, stones: int, seed: int, round_: int) -> Position:
    """Return the position of that round, in any contest with this kind, size and seed."""
    position = fair_position(kind, stones, _hash_seed(seed, round_))
    return position if kind == "rows" else in_written_order(position)


_cached_fair_start = lru_cache(2 * _MAX_BLOCK_ROUNDS)(fair_start)


def _hash_seed(*values: object) -> int:
    return int.from_bytes(blake2b(ascii(values).encode(), digest_size=4).digest())
