"""What a tournament is to be, and what follows from that: its pairings, positions and seeds."""

from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from itertools import combinations
from typing import NamedTuple

from hackenbush.messages import sanitize
from hackenbush.plugins import BotConfig, PluginPaths
from hackenbush.plugins.catalog import kinds_played, missing_kind
from hackenbush.plugins.errors import OptionError
from hackenbush.positions import fair_position
from hackenbush.rules import Game, Player, Position, assemble, has_neutral, shape_of, walk_of

_MAX_BLOCK_ROUNDS = 50
_MAX_CACHED_STONES = 1000


class Pairing(NamedTuple):
    """One game of the schedule. Each bot is given by its index in `TournamentSpec.bots`."""

    number: int
    round: int
    white: int
    black: int

    @property
    def bots(self) -> dict[Player, int]:
        return {Player.WHITE: self.white, Player.BLACK: self.black}


@dataclass(frozen=True)
class TournamentSpec:
    """Who plays in a tournament, how often, and on which positions. An exam has no rounds."""

    bots: tuple[BotConfig, ...]
    plugin_paths: PluginPaths
    rounds: int = 0
    """In each round, each pair plays one position twice, once from each side."""
    seed: int = 0
    kind: str = "rows"
    stones: int = 20
    positions: tuple[Position, ...] = ()
    """If there are any, the rounds go through them, and no fair position is played."""
    no_solver: bool = False
    strict: bool = False
    no_learning: bool = False
    keep_games: bool = False
    left_out: frozenset[str] = frozenset()
    """The labels of the bots that play no game."""

    @cached_property
    def labels(self) -> list[str]:
        """The bots' names as they are shown: safe to print, and numbered if one is repeated."""
        names = [sanitize(bot.name) for bot in self.bots]
        return [
            f"{name}#{names[:index].count(name) + 1}" if name in names[:index] else name
            for index, name in enumerate(names)
        ]

    @cached_property
    def entrants(self) -> list[int]:
        return [bot for bot, label in enumerate(self.labels) if label not in self.left_out]

    @cached_property
    def pairs(self) -> list[tuple[int, int]]:
        return list(combinations(self.entrants, 2))

    @property
    def games(self) -> int:
        return 2 * self.rounds * len(self.pairs)

    def check_plays(self, bot: int, plays: Collection[str]) -> None:
        """Raise `OptionError` if a bot that `plays` those kinds cannot play the rounds."""
        played = kinds_played(plays)
        if self.positions:
            lacking = [missing_kind(played, position) for position in self.positions]
        else:
            needed = ("neutral", "graphs") if self.kind == "neutral" else (self.kind,)
            lacking = [kind for kind in needed if kind not in played]
        if self.rounds and (kind := next(filter(None, lacking), None)):
            raise OptionError(
                "{name} plays only {played}, and these games need {kind}.",
                name=sanitize(self.bots[bot].name),
                played=", ".join(played),
                kind=kind,
            )

    def pairing(self, number: int) -> Pairing:
        round_, index = divmod(number // 2, len(self.pairs))
        pair = self.pairs[index]
        return Pairing(number, round_, *(pair[::-1] if number % 2 else pair))

    def blocks(self, jobs: int, played: Container[int]) -> Iterator[list[Pairing]]:
        """Yield runs of one pair's games, less those whose numbers are in `played`.

        Pairs take turns, so the standings are fair midway.
        """
        pairs = len(self.pairs)
        size = max(1, min(_MAX_BLOCK_ROUNDS, self.rounds // 4, self.games // (16 * jobs)))
        for begin in range(0, self.rounds, size):
            rounds = range(begin, min(begin + size, self.rounds))
            for index in range(pairs):
                numbers = (2 * (r * pairs + index) + swap for r in rounds for swap in (0, 1))
                if block := [self.pairing(n) for n in numbers if n not in played]:
                    yield block

    def new_game(self, round_: int) -> Game:
        """Return a round's game. Given positions change their first player at each pass."""
        passes, index = divmod(round_, len(self.positions) or 1)
        first = Player.WHITE if (passes + index) % 2 else Player.BLACK
        if self.positions:
            return Game(self.positions[index], first)
        make = _cached_fair_start if self.stones <= _MAX_CACHED_STONES else _fair_start
        return Game(make(self.kind, self.stones, _hash_seed(self.seed, round_)), first)

    def seed_of(self, pairing: Pairing) -> int:
        """Derive a game's seed from the bots' names, so that adding a bot changes no other game."""
        names = self.labels[pairing.white], self.labels[pairing.black]
        return _hash_seed(self.seed, pairing.round, *names)


def kind_of(position: Position) -> str:
    return "neutral" if has_neutral(position) else shape_of(position)


def in_written_order(position: Position) -> Position:
    """Reorder the stones as the short notation lists them, so that a report can print it."""
    stones = [position.stones[index] for index in walk_of(position).order]
    return assemble([(*stone.ends, stone.color) for stone in stones])


def _fair_start(kind: str, stones: int, seed: int) -> Position:
    position = fair_position(kind, stones, seed)
    return position if kind == "rows" else in_written_order(position)


_cached_fair_start = lru_cache(2 * _MAX_BLOCK_ROUNDS)(_fair_start)


def _hash_seed(*values: object) -> int:
    return int.from_bytes(blake2b(ascii(values).encode(), digest_size=4).digest())
