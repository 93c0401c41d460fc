"""The place where a strategy's own code is called, and where its answers are checked."""

import os
import re
from pathlib import Path
from random import Random
from time import monotonic, perf_counter
from zlib import crc32

from hackenbush.messages import excerpt
from hackenbush.plugins.catalog import is_device_name
from hackenbush.plugins.errors import FaultError
from hackenbush.plugins.runner import MoveReply
from hackenbush.plugins.strategy import Choice, Strategy, Turn
from hackenbush.rules import Game, Player, Position, Stone, can_take

_COMMENT_LENGTH = 300


class StrategyInstance:
    """A strategy that is set up for one game. Whatever its code raises comes through."""

    def __init__(
        self, strategy_class: type[Strategy], options: object, data_dir: Path, seed: int | None
    ) -> None:
        self._seed = Random().getrandbits(64) if seed is None else seed
        self.strategy = strategy_class()
        # Not by assignment, which a strategy that is a frozen dataclass would refuse.
        vars(self.strategy).update(options=options, _data_dir=data_dir)
        self.strategy.setup()

    def choose(self, game: Game, seconds: float) -> MoveReply:
        """Ask the strategy for its move. An answer that is no legal move is a `FaultError`."""
        position, player = game.position, game.to_move
        history = tuple([(move.player, move.stone) for move in game.played])
        began, deadline = perf_counter(), monotonic() + seconds
        # The history is left out of the seed, so that `move` repeats what a game did.
        colors = "".join([stone.color._value_ for stone in position.stones])
        rng = Random(f"{self._seed} {player._value_} {colors}")
        moves = position.moves(player)
        turn = Turn(position, player, moves, game.start, history, rng, deadline, seconds)
        stone, comment = _check_answer(self.strategy.choose(turn), position, player)
        return MoveReply(stone, comment, perf_counter() - began)

    def quit_engine(self) -> bool:
        """End the strategy's process, if it is an engine. Return whether it had to be killed."""
        # Not by `isinstance`, for which every worker would have to import the engines' code.
        connection = vars(self.strategy).get("_engine_connection")
        return connection is not None and connection.quit()


def data_folder(root: Path, name: str) -> Path:
    """Return a strategy's folder, which is right inside `root` whatever its name holds."""
    safe = re.sub(r"[^\w-]", "_", name)[:40]
    # Newer versions of Windows let some of the devices' names through, so one may be in use.
    if safe == name and (not is_device_name(name) or os.path.isdir(root / name)):  # noqa: PTH112
        return root / name
    return root / f"{safe}-{crc32(ascii(name).encode()):08x}"


def _check_answer(answer: object, position: Position, player: Player) -> tuple[Stone, str]:
    stone, comment = (answer.stone, answer.comment) if isinstance(answer, Choice) else (answer, "")
    if not isinstance(stone, Stone):
        raise FaultError(
            "it returned {given}, not one of the stones in turn.moves.",
            given=excerpt(repr(stone), 60),
        )
    for here in position.stones:
        if here.name == stone.name and (here is stone or here == stone):
            break
    else:
        raise FaultError(
            "it returned a stone that is not in this position: {name}.",
            name=excerpt(str(stone.name)),
        )
    if not can_take(player, here):
        raise FaultError("it returned {name}, which is its opponent's stone.", name=here.name)
    if type(comment) is not str or len(comment) > _COMMENT_LENGTH or not comment.isprintable():
        comment = excerpt(str(comment), _COMMENT_LENGTH) if comment else ""
    return here, comment
