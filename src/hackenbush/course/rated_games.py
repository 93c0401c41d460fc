"""Rated games: whom a player meets, on what, and how the results make a rating.

scripts/fit_tiers.py writes the tiers.
"""

import os
from collections.abc import Collection, Mapping
from datetime import date
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from hackenbush.course.puzzles import START_RATING, next_rating
from hackenbush.positions.seeded import StableRandom
from hackenbush.rules import Game, Player, Position

TIERS = Path(__file__).with_name("tiers.txt")

_NEAR = 100  # Points of rating.
_BOARD_AT_80_BY_24 = (50, 19)
# The smallest tiers have only a few dozen positions, so in the end one may have to come again.
_MAX_TRIES = 30


class Tier(NamedTuple):
    """An opponent on positions of one kind and size, which the player can always win."""

    opponent: str
    kind: str
    stones: int
    rating: int = 0
    """An estimate of the rating at which a player wins half of these games."""

    def new_game(self, seed: int) -> Game:
        """Return a game that whoever starts is proved to be able to win. It may take a second."""
        from hackenbush.positions.winnable import winnable_grids, winnable_position

        player = Player.WHITE if seed % 2 else Player.BLACK
        if self.kind == "grids":
            position = winnable_grids(self.stones, seed, player)
        else:
            position = winnable_position(self.kind, self.stones, seed, player, player)
        return Game(position, player)


@cache
def all_tiers() -> list[Tier]:
    lines = TIERS.read_text(encoding="ascii").splitlines()
    rows = map(str.split, lines)
    return [Tier(name, kind, int(stones), int(rating)) for name, kind, stones, rating in rows]


def tier_near(rating: float, seed: int) -> Tier:
    """Return one of the tiers closest to `rating`."""
    reach = min(abs(tier.rating - rating) for tier in all_tiers()) + _NEAR
    near = [tier for tier in all_tiers() if abs(tier.rating - rating) <= reach]
    return StableRandom(f"tier {seed}").pick(near)


def fresh_game(rating: float, played: Collection[str]) -> tuple[str, Tier, Game]:
    """Return the id, the tier and the start of a new game for a player of that rating.

    An id begins with a checksum of its position, so the ids of those `played` tell which to avoid.
    """
    seen = {game_id.partition("-")[0] for game_id in played}
    for _ in range(_MAX_TRIES):
        token = os.urandom(8).hex()
        seed = int(token, 16)
        tier = tier_near(rating, seed)
        game = tier.new_game(seed)
        as_white = game.start if game.first is Player.WHITE else -game.start
        checksum = f"{crc32(as_white.key.encode()):08x}"
        if checksum not in seen and _fits_the_screen(game.start):
            break
    return f"{checksum}-{token}", tier, game


def _fits_the_screen(position: Position) -> bool:
    from hackenbush.drawing.picture import Picture

    return Picture(position, *_BOARD_AT_80_BY_24).size == _BOARD_AT_80_BY_24


class When(NamedTuple):
    """When something was recorded."""

    line: int
    day: date | None
    """None in a line that an older release wrote."""


class RatingChange(NamedTuple):
    """What one puzzle or game did to a rating."""

    when: When
    before: float
    after: float

    @property
    def is_gain(self) -> bool:
        return self.after > self.before


def rating_after(changes: dict[str, RatingChange]) -> float:
    last = next(reversed(changes.values()), None)
    return last.after if last else START_RATING


class RatedGames:
    """The rated games of a record. Each counts as lost from its first move, until it is won.

    So no way of leaving a game dodges a loss, and whoever comes back to it can still win.
    """

    def __init__(self, results: Mapping[str, bool]) -> None:
        """`results` tells whether each finished game was won, by its id. It may still grow."""
        self.begun: dict[str, tuple[When, int]] = {}
        """When each game was begun and its tier's rating, by its id."""
        self._results = results

    @property
    def rating(self) -> float:
        return rating_after(self.changes())

    def changes(self) -> dict[str, RatingChange]:
        """Return what each game has done to the rating, by its id, the earliest first."""
        changes: dict[str, RatingChange] = {}
        before: float = START_RATING
        for game_id, (when, tier_rating) in self.begun.items():
            won = self._results.get(game_id, False)
            after = next_rating(before, len(changes), tier_rating, won)
            changes[game_id] = RatingChange(when, before, after)
            before = after
        return changes

    def stakes(self, game_id: str, tier_rating: int) -> tuple[int, int, int]:
        """Return the rating before a game, after a win and after a loss. It need not have begun."""
        changes = self.changes()
        if game_id in changes:
            before = changes[game_id].before
            earlier = list(changes).index(game_id)
        else:
            before = self.rating
            earlier = len(changes)
        win, loss = (next_rating(before, earlier, tier_rating, won) for won in (True, False))
        return round(before), round(win), round(loss)
