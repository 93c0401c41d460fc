"""The contract: what `plugins check` and `hackenbush.testing` hold a strategy to."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from time import monotonic

from hackenbush.arena.mistakes import (
    CounterexampleSearch,
    Mistake,
    PlayedGame,
    mistake_at,
    play_and_grade,
)
from hackenbush.arena.terms import in_written_order
from hackenbush.plugins import BotConfig
from hackenbush.plugins.catalog import can_play, kinds_played
from hackenbush.plugins.errors import StrategyError
from hackenbush.plugins.runner import QUIT_AFTER_RESULT_SECONDS, InProcessRunner, StrategyRunner
from hackenbush.plugins.strategy import Strategy, Turn
from hackenbush.positions.built_in import BUILT_IN, CLASSIC
from hackenbush.positions.fair import fair_position
from hackenbush.positions.notation import parse
from hackenbush.positions.seeded import random_position
from hackenbush.rules import SHAPES, Color, Game, Player, Position, Stone, assemble

# A slow strategy plays fewer games of each kind, though always one for each colour.
_SECONDS_A_KIND = 4.0
_RANDOM_POSITIONS = 8
_REPLAYED_GAMES = 8
_MISTAKES_SHRUNK = 3
_SEARCH_MOVES = 500
_SEARCH_SECONDS = 2.0
_RESERVED_OPTIONS = ("strategy", "seconds", "description")

# Where code that works on ordinary boards tends to break: a last stone, a side with none, a
# fork, a loop, parallel stones, a cycle through the ground, and nothing but neutral stones.
_CORNER_CASES = {
    "rows": ("oxo/xox", "o", "x", "ooo/o", "xxx/x", "o/x"),
    "trees": ("o(x;o)/x(o;x)", "o(o;o;x)", "x(x(o;x);o)"),
    "graphs": (":Aox:A/x:Box:B", "o:Ax:A/x:Bo:B", ":Ao:A/:Ax:A", "o:Aox:Bx:A/xo"),
    "neutral": ("oex/xe", "e", "ee/e", "e(o;x;e)", ":Aeee:A/eo"),
}


@dataclass
class ContractCheck:
    """The check of one bot. Iterate over `stages` to run it, and then read the other fields."""

    runner: StrategyRunner
    seed: int = 0
    chances: int = 0
    """The positions in which the bot was to move, and could have won."""
    mistakes: list[Mistake] = field(default_factory=list)
    slowest: float = 0
    ignored_quit: bool = False
    remarks: list[str] = field(default_factory=list)

    def stages(self) -> Iterator[tuple[str, str]]:
        """Yield each stage's name and summary as it passes, or raise `StrategyError`."""
        info = self.runner.load()
        all_games = []
        for kind in kinds_played(info.plays):
            games = list(self._play_kind(kind, info.plays))
            moves = sum(len(played.plies_of(player)) for played, player in games)
            all_games += games
            yield kind, f"{moves} legal moves in {len(games)} games, as White and as Black"
        longest = sorted(all_games, key=lambda entry: -entry[0].game.ply)[:_REPLAYED_GAMES]
        self._ask_out_of_order(*longest[0])
        yield "undo", "it can join late, and go on after moves are taken back"
        if self._repeats(longest):
            yield "seed", "the same seed gives the same games"
        self._add_remarks([option.name for option in info.options])

    def smallest_mistake(self) -> Mistake | None:
        """Search for the bot's smallest mistake, if it made any in the stages."""
        if not self.mistakes:
            return None
        known = sorted(self.mistakes, key=lambda mistake: mistake.size)[:_MISTAKES_SHRUNK]
        search = CounterexampleSearch(self.runner, self.seed, _SEARCH_MOVES, _SEARCH_SECONDS)
        return search.run("rows", known).mistake

    def _play_kind(self, kind: str, plays: Collection[str]) -> Iterator[tuple[PlayedGame, Player]]:
        """Play and grade the games of one kind. Yield each with the player that the bot was."""
        deadline = monotonic() + _SECONDS_A_KIND
        for number, start in enumerate(map(in_written_order, _positions(kind, self.seed))):
            if not can_play(plays, start):
                continue
            for player in Player:
                first = player.opponent if number % 3 == 2 else player
                played = self._play(Game(start, first), player, self.seed + number)
                self.chances += played.chances_of(player)
                for ply in played.thrown_by(player):
                    self.mistakes.append(mistake_at(played.game, ply, played.seed))
                yield played, player
            if monotonic() > deadline:
                break

    def _play(self, game: Game, player: Player, seed: int) -> PlayedGame:
        runners = {player: self.runner, player.opponent: random_mover(seed)}
        played = play_and_grade(game, runners, seed)
        if played.faults:
            raise _in_game(played.faults[0], game.position, player, seed)
        self.slowest = max([self.slowest, *played.seconds])
        self.ignored_quit |= self.runner.ignored_quit
        return played

    def _ask_out_of_order(self, played: PlayedGame, player: Player) -> None:
        """Ask one instance about the end of a game, then its start, then its middle."""
        game = played.game.copy()
        plies = played.plies_of(player)
        self.runner.new_game(played.seed)
        for ply in (plies[-1], plies[0], plies[len(plies) // 2]):
            game.go_to(ply)
            try:
                self.slowest = max(self.slowest, self.runner.choose(game).seconds)
            except StrategyError as error:
                raise _in_game(error, game.position, player, played.seed) from error.__cause__
        self.runner.end_game()

    def _repeats(self, games: list[tuple[PlayedGame, Player]]) -> bool:
        """Tell whether the bot plays `games` again move for move, and add a remark if not."""
        # Play that depends on memory addresses would repeat within one process.
        self.runner.close()
        self.runner.load()
        deadline = monotonic() + _SECONDS_A_KIND
        for played, player in games:
            game = played.game
            again = self._play(Game(game.start, game.first), player, played.seed).game
            if [move.stone for move in again.moves] != [move.stone for move in game.moves]:
                self.remarks.append(
                    "It does not repeat its games under a seed. That is to be expected if it "
                    "learns or watches the clock. Otherwise, take all its chance from turn.rng (in "
                    "an engine, from the seed of go), and do not depend on id() or on the order "
                    "of a set of your own objects."
                )
                return False
            if monotonic() > deadline:
                break
        return True

    def _add_remarks(self, options: list[str]) -> None:
        allowed = self.runner.bot.seconds
        if self.slowest > allowed:
            self.remarks.append(
                f"Its slowest move took {self.slowest:.2f} s of the {allowed:g} s allowed. "
                "A second later it would have been stopped: watch turn.time_left() (in an engine, "
                "the milliseconds of go)."
            )
        if self.ignored_quit:
            self.remarks.append(
                f"It was still running {QUIT_AFTER_RESULT_SECONDS:g} s after quit, and was killed. "
                "That wait slows every game: exit at quit, or at the end of the input."
            )
        self.remarks += [
            f"A config cannot set its option {name}, since that key is the app's own. Rename it."
            for name in options
            if name in _RESERVED_OPTIONS
        ]


def _in_game(error: StrategyError, position: Position, player: Player, seed: int) -> StrategyError:
    """Add to a fault what is needed to repeat it."""
    error.position = position
    error.player = player
    error.seed = seed
    return error


def random_mover(seed: int) -> StrategyRunner:
    """Return the opponent in the games of the check, and of a contest's trial."""
    rng = Random(seed)

    class RandomMover(Strategy):
        """Takes any of its stones."""

        name = "random"

        def choose(self, turn: Turn) -> Stone:
            return rng.choice(turn.moves)

    return InProcessRunner(RandomMover, BotConfig("random", "random", {}, 1), Path())


def _positions(kind: str, seed: int) -> Iterator[Position]:
    yield from map(parse, _CORNER_CASES[kind])
    for number in range(_RANDOM_POSITIONS):
        stones = 7 + number
        if kind != "neutral":
            yield fair_position(kind, stones, seed + number)
            continue
        # Of each shape, for the strategies that take neutral stones but not every shape.
        shaped = random_position(SHAPES[number % len(SHAPES)], stones - 1, seed + number)
        yield _with_every_third_stone_neutral(shaped)
    if kind == "rows":
        yield BUILT_IN[CLASSIC].position


def _with_every_third_stone_neutral(position: Position) -> Position:
    edges = []
    for index, stone in enumerate(position.stones):
        color = stone.color if index % 3 else Color.NEUTRAL
        edges.append((*stone.ends, color))
    return assemble(edges)
