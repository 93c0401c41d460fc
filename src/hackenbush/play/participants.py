"""Whoever plays a side of a match. A new kind of player is a new subclass of `Participant`."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, NamedTuple

from hackenbush.messages import HackenbushError, excerpt
from hackenbush.plugins import BotConfig
from hackenbush.rules import HUMAN, Game, Move, Stone
from hackenbush.tasks import log_exceptions, on_loop, run_in_thread, start_task

if TYPE_CHECKING:
    from hackenbush.plugins.runner import MoveReply
    from hackenbush.plugins.subprocess_runner import SubprocessRunner
    from hackenbush.processes.rpc import ProcessGroup

FRIEND = "friend"


class MoveRequest(NamedTuple):
    """A match's request for one move. Once the match has withdrawn it, replies are ignored."""

    game: Game
    answer: Callable[[Stone, str], None]
    """Plays a stone, with a comment. After `IllegalMoveError` the request is still open."""
    fail: Callable[[HackenbushError], None]
    """Says why there will be no move."""
    min_seconds: float = 0
    """A program should take this long. An instant reply would hide the move before it."""


class Participant(ABC):
    """Whoever plays one side of a match. It is called on the event loop, so it must not block."""

    name: str
    """What the history and saved games call it."""

    @abstractmethod
    def request_move(self, request: MoveRequest) -> None:
        """Begin to choose a move, and give it later to `request.answer`."""

    @abstractmethod
    def cancel_request(self) -> None:
        """Stop choosing: the move is no longer wanted."""

    def on_move(self, move: Move) -> None:  # noqa: B027
        """Hear of a move that either side has made."""

    def on_game_over(self, won: bool) -> None:  # noqa: B027
        """Hear the result."""

    def close(self) -> None:  # noqa: B027
        """Release what it holds. It must still be able to answer a later request."""


class _Human(Participant):
    """Someone whose moves are passed to `take`."""

    _request: MoveRequest | None = None

    def request_move(self, request: MoveRequest) -> None:
        self._request = request

    def cancel_request(self) -> None:
        self._request = None

    def take(self, stone: Stone) -> None:
        assert self._request, "it is not this person's turn"
        self._request.answer(stone, "")


class Person(_Human):
    """Someone at this keyboard. The screen passes on their moves."""

    name = HUMAN


class Friend(_Human):
    """Someone at another app. A live game's session passes on their moves."""

    name = FRIEND


class Bot(Participant):
    """A strategy, in a worker process that is kept between moves.

    A fault, a cancelled request and `close` each kill the worker. The next request starts a new
    one, which reads the plugin's files anew. For that, `find` is called in a thread to look the
    bot up. `on_output` gets each line that the plugin prints, and `on_error` a fault in its
    `game_over`.
    """

    def __init__(
        self,
        name: str,
        find: Callable[["ProcessGroup"], BotConfig],
        data: Path,
        seed: int | None = None,
        on_output: Callable[[str], None] = lambda line: None,
        on_error: Callable[[HackenbushError], None] = lambda error: None,
    ) -> None:
        self.name = name
        self._find = find
        self._data = data
        self._seed = seed
        self._on_output = on_output
        self._on_error = on_error
        self._task: asyncio.Task[None] | None = None
        self._idle: tuple[ProcessGroup, SubprocessRunner] | None = None
        """The worker between moves. While it thinks, it belongs to the call of `choose`."""

    async def choose(self, game: Game) -> "MoveReply":
        """Return the strategy's move, or raise `StrategyError` or `OptionError`."""
        from hackenbush.processes.rpc import ProcessGroup

        group, runner = self._idle or (ProcessGroup(on_loop(self._on_output)), None)
        self._idle = None
        snapshot = game.copy()
        try:
            ready = runner or await run_in_thread(lambda: self._new_runner(group))
            reply = await run_in_thread(lambda: ready.choose(snapshot))
        except BaseException:
            group.close()
            raise
        self._idle = group, ready
        return reply

    def request_move(self, request: MoveRequest) -> None:
        self._task = start_task(self._answer(request))

    def cancel_request(self) -> None:
        if self._task:
            self._task.cancel()

    def on_game_over(self, won: bool) -> None:
        """Let the strategy save what it has learned. Neither `close` nor quitting cuts it short."""
        if not self._idle:
            return
        group, runner = self._idle
        self._idle = None
        report = on_loop(self._on_error)

        def tell_strategy() -> None:
            with group, log_exceptions():
                try:
                    runner.game_over(won)
                except HackenbushError as error:
                    report(error)

        # Python waits for this thread before it exits, since it is no daemon.
        Thread(target=tell_strategy).start()

    def close(self) -> None:
        self.cancel_request()
        if self._idle:
            group, _runner = self._idle
            group.close()
        self._idle = None

    def _new_runner(self, group: "ProcessGroup") -> "SubprocessRunner":
        # This import is slow enough to hold up a key, so it is made in a thread.
        from hackenbush.plugins.subprocess_runner import SubprocessRunner

        runner = SubprocessRunner(self._find(group), self._data, group)
        runner.new_game(self._seed)
        return runner

    async def _answer(self, request: MoveRequest) -> None:
        clock = asyncio.get_running_loop().time
        due = clock() + request.min_seconds
        try:
            reply = await self.choose(request.game)
            await asyncio.sleep(due - clock())
            request.answer(reply.stone, reply.comment)
        except HackenbushError as error:
            request.fail(error)
        except Exception as error:
            # An error of our own must not leave the bot thinking for ever.
            request.fail(HackenbushError("{cause}", cause=excerpt(repr(error), 200)))
            raise


class Scripted(Participant):
    """Plays its part of a fixed line of moves. Once the game leaves the line, `fallback` plays."""

    def __init__(self, line: Sequence[Stone], fallback: Participant) -> None:
        self.name = fallback.name
        self._line = line
        self._fallback = fallback
        self._timer: asyncio.TimerHandle | None = None

    def request_move(self, request: MoveRequest) -> None:
        played = [move.stone for move in request.game.played]
        if len(played) < len(self._line) and played == list(self._line[: len(played)]):
            stone = self._line[len(played)]
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(request.min_seconds, request.answer, stone, "")
        else:
            self._fallback.request_move(request)

    def cancel_request(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._fallback.cancel_request()

    def close(self) -> None:
        self.cancel_request()
        self._fallback.close()
