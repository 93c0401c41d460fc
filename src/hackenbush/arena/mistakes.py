"""Finding a strategy's mistakes: grading its games, and searching for the smallest one.

A mistake is a move that threw a win away. Only what the solver has proved counts.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import combinations, combinations_with_replacement
from time import monotonic
from typing import NamedTuple

from hackenbush.arena.terms import in_written_order
from hackenbush.plugins.catalog import can_play
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.runner import MoveReply, StrategyRunner, play_to_end
from hackenbush.positions.notation import to_line
from hackenbush.quoting import shell_command
from hackenbush.rules import (
    GROUND,
    HUMAN,
    Color,
    Edge,
    Game,
    Player,
    Position,
    Stone,
    assemble,
    fresh_names,
    renamed,
)
from hackenbush.rules.position import without
from hackenbush.solver import OutOfTimeError, TimedSolver, needs_search

MAX_QUOTED_STONES = 500

# The solver's time for all the positions of one game that no formula covers.
GRADING_SECONDS = 2.0
_SECONDS_A_SMALL_POSITION = 0.5
_SECONDS_FOR_A_BETTER_MOVE = 1.0
# The largest sizes at which there are a few thousand positions at most.
_MAX_SMALL_STONES = {"rows": 6, "trees": 5, "graphs": 4, "neutral": 3}
_MAX_FAULTS_IN_A_SEARCH = 3
_MAX_STONES_FOR_PAIRS = 24
_MAX_SENTENCE_POSITION_LENGTH = 80

_Edges = tuple[Edge, ...]


class Mistake(NamedTuple):
    """A move that lost a won position: `player` took `stone`, in a game with this seed."""

    position: Position
    player: Player
    stone: Stone
    seed: int
    comment: str = ""
    better: Stone | None = None
    """A move that wins, if one is known already."""

    @property
    def size(self) -> int:
        return len(self.position.stones)

    def with_fresh_names(self) -> "Mistake":
        """Give the stones the names that they get when the position is read from text."""
        fresh = fresh_names(self.position)
        better = fresh[self.better] if self.better else None
        return self._replace(
            position=renamed(self.position), stone=fresh[self.stone], better=better
        )

    def verdict(self) -> str:
        """Say which stone was taken, and name a winning one if that is found quickly."""
        solver = TimedSolver(_SECONDS_FOR_A_BETTER_MOVE)
        try:
            better = self.better or solver.winning_move(self.position, self.player)
        except OutOfTimeError:
            return f"it takes {self.stone} and loses."
        return f"it takes {self.stone} and loses; {better} wins."

    def command(self, bot_name: str, flags: Sequence[str]) -> str:
        """Return a command that opens the app with the bot about to make this mistake."""
        return open_command(self.position, self.player, self.seed, bot_name, flags)

    def describe(self, bot_name: str, flags: Sequence[str]) -> list[str]:
        """Return a sentence and, unless the position is too large to print, the `command`."""
        player = self.player.value.title()
        if self.size > MAX_QUOTED_STONES:
            return [f"as {player} in a position of {self.size:,} stones, too many to print."]
        where = to_line(self.position)
        if len(where) > _MAX_SENTENCE_POSITION_LENGTH:  # The command has it all the same.
            where = f"a position of {self.size} stones"
        sentence = f"as {player} in {where} {self.verdict()}"
        return [sentence, self.command(bot_name, flags)]


def mistake_at(game: Game, ply: int, seed: int) -> Mistake:
    move = game.moves[ply]
    return Mistake(game.position_at(ply), move.player, move.stone, seed)


def open_command(
    position: Position, player: Player, seed: int, bot_name: str, flags: Sequence[str]
) -> str:
    """Return a command that opens the app with the bot about to move for `player`."""
    start = ["--position", to_line(position), "--first", player.value]
    sides = [f"--{player.value}", bot_name, f"--{player.opponent.value}", HUMAN]
    return shell_command(*start, *sides, "--seed", str(seed), *flags)


class MoveGrades(NamedTuple):
    """The solver's verdict on the moves of one game."""

    won: list[int]
    """The plies at which the player to move was winning."""
    thrown: list[int]
    """Those of them after which they were not."""
    unproved: int
    """The number of plies, from the start, that were too hard to grade."""


class Grader:
    """Grades a game as it is played. Call `observe` at its start and after every move."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._formulas = TimedSolver()
        self._mover_wins: dict[int, bool] = {}  # By ply.

    def observe(self) -> None:
        """Solve the current position if a formula does, and otherwise leave it for `finish`."""
        game = self._game
        if self._mover_wins.get(game.ply - 1) is False:
            self._mover_wins[game.ply] = True  # Every move from a lost position leaves a won one.
        elif self._mover_wins or not needs_search(game.position):
            wins = self._formulas.wins_moving_first(game.position, game.to_move)
            self._mover_wins[game.ply] = wins

    def finish(self, seconds: float = GRADING_SECONDS) -> MoveGrades:
        """Search the positions that were left, the latest and easiest first, while time lasts."""
        game = self._game
        wins = self._mover_wins
        solver = TimedSolver(seconds)
        with suppress(OutOfTimeError):
            for ply in reversed(range(min(wins, default=game.ply + 1))):
                if wins.get(ply + 1) is False:
                    wins[ply] = True  # The move that was played proves it.
                elif solver.seconds_left:
                    wins[ply] = solver.wins_moving_first(game.position_at(ply), game.player_at(ply))
                else:
                    break
        unproved = min(wins, default=game.ply)
        won = [ply for ply in range(unproved, game.ply) if wins[ply]]
        thrown = [ply for ply in won if wins[ply + 1]]
        return MoveGrades(won, thrown, unproved)


class PlayedGame(NamedTuple):
    """A game between two bots that has ended, with the time and the grade of each move."""

    game: Game
    seed: int
    winner: Player
    faults: list[StrategyError]
    """The first of them lost the game."""
    seconds: list[float]
    grades: MoveGrades

    def plies_of(self, player: Player) -> range:
        first_ply = 0 if player is self.game.first else 1
        return range(first_ply, self.game.ply, 2)

    def chances_of(self, player: Player) -> int:
        """Count the won positions in which the player moved."""
        plies = self.plies_of(player)
        return sum(ply in plies for ply in self.grades.won)

    def thrown_by(self, player: Player) -> list[int]:
        """List the plies at which the player lost a won position."""
        plies = self.plies_of(player)
        return [ply for ply in self.grades.thrown if ply in plies]


def play_and_grade(
    game: Game,
    runners: Mapping[Player, StrategyRunner],
    seed: int,
    grading_seconds: float = GRADING_SECONDS,
) -> PlayedGame:
    grader = Grader(game)
    seconds = []

    def on_move(reply: MoveReply) -> None:
        seconds.append(reply.seconds)
        grader.observe()

    grader.observe()
    faults = play_to_end(game, runners, seed, on_move)
    loser = faults[0].player if faults else game.to_move
    assert loser
    return PlayedGame(game, seed, loser.opponent, faults, seconds, grader.finish(grading_seconds))


class Counterexample(NamedTuple):
    """The result of a search: the smallest mistake that was found, if any."""

    mistake: Mistake | None
    """Its stones have the names that they get when its position is read from text."""
    clean_up_to: int
    """The strategy got every position of so many stones right, and all smaller ones."""


class _OutOfBudgetError(Exception):
    """A stage of the search has used up its moves or its time, or has met too many faults."""


class CounterexampleSearch:
    """A search for one bot's smallest mistake, in two stages.

    Each stage asks for at most `max_moves` moves, so that a seed repeats the result. `seconds`
    cuts a stage short only for a strategy that is slow.
    """

    def __init__(self, runner: StrategyRunner, seed: int, max_moves: int, seconds: float) -> None:
        self._runner = runner
        self._seed = seed
        self._max_moves = max_moves
        self._seconds = seconds
        self._moves_left = 0
        self._deadline = 0.0
        self._faults = 0

    def run(self, kind: str, known: Sequence[Mistake]) -> Counterexample:
        """Try small positions in order of size. If all go well, shrink the `known` mistakes."""
        sizes = [mistake.size for mistake in known]
        found = self._try_small_positions(kind, min([_MAX_SMALL_STONES[kind], *sizes]))
        if found.mistake or not known:
            return found
        self._begin_stage()
        shrunk = [self._shrink(mistake.with_fresh_names()) for mistake in known]
        smallest = min(shrunk, key=lambda mistake: mistake.size)
        # A strategy that uses chance may fail under one seed where it passed under another.
        return Counterexample(smallest, min(found.clean_up_to, smallest.size - 1))

    def _try_small_positions(self, kind: str, max_stones: int) -> Counterexample:
        self._begin_stage()
        clean_up_to = 0
        with suppress(_OutOfBudgetError):
            for stones in range(1, max_stones + 1):
                for player in Player:
                    mistake = self._first_mistake(small_positions(kind, stones), player, self._seed)
                    if mistake:
                        return Counterexample(mistake, clean_up_to)
                if not self._faults:
                    clean_up_to = stones
        return Counterexample(None, clean_up_to)

    def _shrink(self, mistake: Mistake) -> Mistake:
        """Remove stones for as long as the strategy still goes wrong."""
        with suppress(_OutOfBudgetError):
            while True:
                positions = _smaller_positions(mistake.position)
                smaller = self._first_mistake(positions, mistake.player, mistake.seed)
                if not smaller:
                    break
                mistake = smaller
        return mistake

    def _begin_stage(self) -> None:
        self._moves_left = self._max_moves
        self._deadline = monotonic() + self._seconds

    def _first_mistake(
        self, positions: Iterator[Position], player: Player, seed: int
    ) -> Mistake | None:
        for position in positions:
            if not self._moves_left or monotonic() > self._deadline:
                raise _OutOfBudgetError
            if self._faults >= _MAX_FAULTS_IN_A_SEARCH:
                raise _OutOfBudgetError
            try:
                mistake = self._ask(position, player, seed)
            except OutOfTimeError:
                continue
            except StrategyError:
                self._faults += 1
                continue
            if mistake:
                return mistake
        return None

    def _ask(self, position: Position, player: Player, seed: int) -> Mistake | None:
        wins = TimedSolver(_SECONDS_A_SMALL_POSITION).winning_moves(position, player)
        if len(wins) in (0, len(position.moves(player))):
            return None  # No move would be a mistake.
        if not can_play(self._runner.load().plays, position):
            return None
        self._moves_left -= 1
        reply = self._runner.choose_first(position, player, seed)
        if reply.stone in wins:
            return None
        return Mistake(position, player, reply.stone, seed, reply.comment)


def _smaller_positions(position: Position) -> Iterator[Position]:
    """Yield the position less one part or stone, then less two stones, which may cancel out."""
    tried: set[frozenset[str]] = set()
    for stones in _removable_stones(position):
        names = frozenset(stone.name for stone in stones)
        if names not in tried:
            tried.add(names)
            yield renamed(without(position, names))
    if len(position.stones) > _MAX_STONES_FOR_PAIRS:
        return
    for one, other in combinations(position.stones, 2):
        # One after the other, since two stones of a cycle bring down what neither would alone.
        left = position.play(one)
        if other in left.stones:
            yield renamed(left.play(other))


def _removable_stones(position: Position) -> Iterator[Sequence[Stone]]:
    """Yield the stones of each part, largest first, and then those that fall with each stone."""
    yield from sorted((part.stones for part in position.parts), key=len, reverse=True)
    yield from map(position.falls, position.stones)


def small_positions(kind: str, stones: int) -> Iterator[Position]:
    """Yield every position of that size, in each order of its parts, since names break ties."""
    for parts in _sequences_of_parts(kind, stones):
        edges: list[Edge] = []
        for part in parts:
            shift = len(edges)
            for foot, head, color in part:
                edges.append((_shifted(foot, shift), _shifted(head, shift), color))
        yield in_written_order(assemble(edges))


def _shifted(joint: int, shift: int) -> int:
    return GROUND if joint == GROUND else joint + shift


def _sequences_of_parts(kind: str, stones: int) -> Iterator[tuple[_Edges, ...]]:
    if not stones:
        yield ()
    for size in range(1, stones + 1):
        for part in _parts(kind, size):
            for rest in _sequences_of_parts(kind, stones - size):
                yield part, *rest


@cache
def _parts(kind: str, stones: int) -> list[_Edges]:
    """List the distinct parts of that size, by adding a stone to each smaller one in every way."""
    if not stones:
        return [()]
    colors = list(Color) if kind == "neutral" else [Color.WHITE, Color.BLACK]
    found: dict[str, _Edges] = {}
    for smaller in _parts(kind, stones - 1):
        for foot, head in _places_for_a_stone(kind, smaller):
            for color in colors:
                part = (*smaller, (foot, head, color))
                position = assemble(part)
                if len(position.parts) == 1:
                    found.setdefault(position.key, part)
    return list(found.values())


def _places_for_a_stone(kind: str, part: _Edges) -> list[tuple[int, int]]:
    top = max((head for _, head, _ in part), default=GROUND)
    if kind == "rows":
        return [(top, top + 1)]
    joints = range(top + 1)
    places = [(foot, top + 1) for foot in joints]
    if kind != "trees":
        places += combinations_with_replacement(joints, 2)
    return places
