"""Childish and misère Hackenbush. The methods of normal play hold for neither, so each is searched.

A search plays the positions themselves, and keeps what it has proved by `Position.key`.
"""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterator
from typing import TypeVar

from hackenbush.messages import HackenbushError
from hackenbush.rules import GROUND, Color, Player, Position, Stone, signs_of, walk_of
from hackenbush.solver import search_tables
from hackenbush.solver.outcomes import Outcome, outcome_of, outcome_when, side_of, wins_by_leaving
from hackenbush.solver.parts import Parts
from hackenbush.values import Value, games
from hackenbush.values.arithmetic import EMPTY, Split, remember
from hackenbush.values.deadline import Deadline, OutOfTimeError, Task

Key = TypeVar("Key")
T = TypeVar("T")

Verdict = tuple[Stone, Value | None, bool]
"""A move, the value that it leaves if the rules have values, and whether it wins."""

childish_values: dict[str, Split] = {}
misere_winners: dict[tuple[str, Player], bool] = {}


class RulesError(HackenbushError, ValueError):
    """There are no such rules, or they have no answer to the question."""


class Variant(ABC):
    """Answers questions under other rules, as `TimedSolver` does for normal play."""

    has_values = False

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self._largest = 1

    def value(self, position: Position) -> Value:
        raise RulesError("These rules give no values. Ask for the outcome or the winning moves.")

    @abstractmethod
    def outcome(self, position: Position) -> Outcome: ...

    @abstractmethod
    def verdicts(self, position: Position, player: Player) -> Iterator[Verdict]:
        """Yield the verdict on each of `moves`, in any order."""

    def moves(self, position: Position, player: Player) -> tuple[Stone, ...]:
        """Return the stones that these rules let `player` take, in name order."""
        return position.moves(player)

    def winning_moves(self, position: Position, player: Player) -> tuple[Stone, ...]:
        winning = {stone for stone, _, wins in self.verdicts(position, Player(player)) if wins}
        return tuple([stone for stone in position.stones if stone in winning])

    def _key(self, position: Position) -> str:
        """Return the key of a position that is to be searched, if it is within the limits."""
        self.deadline.check()
        count = len(position.stones)
        if count > search_tables.MAX_STONES:
            raise OutOfTimeError("{count} stones are too many to search.", count=count)
        self._largest = max(self._largest, count)
        return position.key

    def _remember(self, table: dict[Key, T], key: Key, answer: T) -> T:
        # Keys grow with the position. Four stones take the room of one entry in normal play.
        limit = 4 * search_tables.MAX_TABLE_ENTRIES // self._largest
        return remember(table, limit, key, answer)


class Childish(Variant):
    """A white or black stone may be taken only if nothing else falls. Parts add, as ever."""

    has_values = True

    def value(self, position: Position) -> Value:
        return Value(*self.deadline.run(self._value(position)))

    def outcome(self, position: Position) -> Outcome:
        return outcome_of(self.value(position))

    def moves(self, position: Position, player: Player) -> tuple[Stone, ...]:
        walk = walk_of(position)
        holding = set()
        for index, stone in enumerate(position.stones):
            others_fall = walk.bridge[index] and walk.last[index] - walk.first[index] > 1
            if others_fall and stone.color is not Color.NEUTRAL:
                holding.add(stone.name)
        return tuple([stone for stone in position.moves(player) if stone.name not in holding])

    def verdicts(self, position: Position, player: Player) -> Iterator[Verdict]:
        run = self.deadline.run
        total = run(self._value(position))
        for part in position.parts:
            without = run(games.negative(run(self._value(part))))
            beside = run(games.plus(total, without))
            for stone in self.moves(part, player):
                after = run(self._value(part.play(stone)))
                left = Value(*run(games.plus(beside, after)))
                yield stone, left, wins_by_leaving(left, player)

    def _value(self, position: Position) -> Task[Split]:
        values = []
        for part in position.parts:
            values.append((yield self._part_value(part)))
        total = EMPTY
        # The hot ones come last, since each addition to a hot game walks all of it.
        for value in sorted(values, key=games.is_hot):
            total = yield games.plus(total, value)
        return total

    def _part_value(self, part: Position) -> Task[Split]:
        if len(set(signs_of(part.stones))) == 1:
            # In one colour, the rule forbids no move that anyone would make.
            return Parts(part, self.deadline).value()
        key = self._key(part)
        if key in childish_values:
            return childish_values[key]
        white: list[Split] = []
        black: list[Split] = []
        for options, player in ((white, Player.WHITE), (black, Player.BLACK)):
            for stone in self.moves(part, player):
                self.deadline.check()
                after = part.play(stone)
                options.append(childish_values.get(after.key) or (yield self._value(after)))
        value = yield games.from_options(white, black)
        return self._remember(childish_values, key, value)


class Misere(Variant):
    """Whoever cannot move wins. Parts do not add, so the whole position is searched."""

    def outcome(self, position: Position) -> Outcome:
        white_wins = self.deadline.run(self._wins_first(position, Player.WHITE))
        black_wins = self.deadline.run(self._wins_first(position, Player.BLACK))
        return outcome_when(white_wins, black_wins)

    def verdicts(self, position: Position, player: Player) -> Iterator[Verdict]:
        feet = _feet(position)
        for stone in position.moves(player):
            yield stone, None, self.deadline.run(self._wins_by(position, feet, stone, player))

    def _wins_first(self, position: Position, player: Player) -> Task[bool]:
        feet = _feet(position)
        wins = _wins_by_count(feet, player)
        if wins is not None:
            return wins
        key = self._key(position), player
        if key in misere_winners:
            return misere_winners[key]
        # The stones on the ground come first, since taking one leaves the least to search.
        for stone in sorted(position.moves(player), key=lambda stone: GROUND not in stone.ends):
            if (yield self._wins_by(position, feet, stone, player)):
                return self._remember(misere_winners, key, True)
        return self._remember(misere_winners, key, False)

    def _wins_by(
        self, position: Position, feet: Counter[Color], stone: Stone, player: Player
    ) -> Task[bool]:
        """Whether `player` wins by taking `stone`. It is played only if the count cannot tell."""
        if GROUND in stone.ends:
            feet = feet - Counter([stone.color])
        loses = _wins_by_count(feet, player.opponent)
        if loses is None:
            loses = yield self._wins_first(position.play(stone), player.opponent)
        return not loses


def _feet(position: Position) -> Counter[Color]:
    """Count the stones on the ground."""
    return Counter([stone.color for stone in position.stones if GROUND in stone.ends])


def _wins_by_count(feet: Counter[Color], player: Player) -> bool | None:
    """Whether `player` wins moving first, if the stones on the ground tell.

    With no neutral one among them they always do, which is Stewart's rule.
    """
    fewer = side_of(player) * (feet[Color.BLACK] - feet[Color.WHITE])
    if fewer >= feet[Color.NEUTRAL]:
        return True
    return False if -fewer > feet[Color.NEUTRAL] else None


VARIANTS: dict[str, type[Variant]] = {"childish": Childish, "misere": Misere}
RULES = ("normal", *VARIANTS)
