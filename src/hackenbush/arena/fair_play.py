"""What keeps a contest fair: overruns, `--strict` and `--no-learning`."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from hackenbush.plugins import BotConfig
from hackenbush.plugins.catalog import StrategyInfo
from hackenbush.plugins.errors import StrategyError, blame
from hackenbush.plugins.runner import MoveReply, StrategyRunner, data_folder
from hackenbush.rules import Game

# A bot that thinks until `time_left()` is 0 answers a moment later, and has done nothing wrong.
_LEEWAY_SECONDS = 0.05


def is_overrun(bot: BotConfig, seconds: float) -> bool:
    """Tell whether a move that took so long was over the bot's time."""
    return seconds > bot.seconds + _LEEWAY_SECONDS


def describe_exempt(engines: Sequence[str], *, no_solver: bool, no_learning: bool) -> str | None:
    """Return a sentence that names the engines, if a rule is set that cannot bind them."""
    deeds = ["calling a solver"] * no_solver + ["learning in its own files"] * no_learning
    if not (engines and deeds):
        return None
    return f"Nothing keeps an engine from {' or '.join(deeds)}. Not covered: {', '.join(engines)}."


class DataCopy:
    """A throwaway copy, in `root`, of one strategy's folder in `original_root`."""

    def __init__(self, original_root: Path, root: Path) -> None:
        self.root = root
        self._original_root = original_root
        self._as_copied: dict[Path, tuple[int, int]] | None = None

    def is_intact(self) -> bool:
        """Tell whether the copy has been made, and not been written to since."""
        return self._as_copied == self._files()

    def make(self, strategy_name: str) -> None:
        shutil.rmtree(self.root, ignore_errors=True)
        if (original := data_folder(self._original_root, strategy_name)).is_dir():
            shutil.copytree(original, self.root / original.name, dirs_exist_ok=True)
        self._as_copied = self._files()

    def _files(self) -> dict[Path, tuple[int, int]]:
        stats = {path: path.lstat() for path in self.root.rglob("*") if not path.is_dir()}
        return {path: (stat.st_size, stat.st_mtime_ns) for path, stat in stats.items()}


class _Wrapper(StrategyRunner):
    """Passes each call on to another runner."""

    def __init__(self, runner: StrategyRunner) -> None:
        super().__init__(runner.bot)
        self._runner = runner

    def load(self) -> StrategyInfo:
        return self._runner.load()

    def new_game(self, seed: int | None) -> None:
        self._runner.new_game(seed)

    def setup(self) -> None:
        self._runner.setup()

    def choose(self, game: Game) -> MoveReply:
        return self._runner.choose(game)

    def game_over(self, won: bool) -> None:
        self._runner.game_over(won)

    def end_game(self) -> None:
        self._runner.end_game()

    def close(self) -> None:
        self._runner.close()


class StrictRunner(_Wrapper):
    """Makes an overrun a fault."""

    late_move: MoveReply | None = None

    def choose(self, game: Game) -> MoveReply:
        reply = super().choose(game)
        if is_overrun(self.bot, reply.seconds):
            self.late_move = reply
            # The time taken is left out, so that a seed repeats the message.
            fault = StrategyError(
                "its move took longer than its time limit of {seconds:g} s.",
                seconds=self.bot.seconds,
            )
            raise blame(self.bot.name, fault)
        return reply


class NoLearningRunner(_Wrapper):
    """Tells a bot no result, and undoes what it wrote in `data`, which its runner must use."""

    def __init__(self, runner: StrategyRunner, data: DataCopy) -> None:
        super().__init__(runner)
        self._data = data

    def new_game(self, seed: int | None) -> None:
        if not self._data.is_intact():
            name = self.load().name
            self.close()  # Its process may remember what it wrote, or hold the file open.
            self._data.make(name)
        super().new_game(seed)

    def game_over(self, won: bool) -> None:
        pass
