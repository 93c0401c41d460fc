"""Strategies for an event loop. Plugins, and pluggy too, are loaded only when first needed."""

from collections.abc import Callable
from contextlib import closing
from typing import TYPE_CHECKING

from hackenbush.rules import Game
from hackenbush.strategy.catalog import Catalog
from hackenbush.strategy.contestant import Question
from hackenbush.strategy.opponent import Opponent, Sources
from hackenbush.strategy.process.background import Lane, on_loop
from hackenbush.strategy.process.child import Brood, Result
from hackenbush.strategy.process.output import OnOutput, discard

if TYPE_CHECKING:
    from hackenbush.strategy.contract import Choice
    from hackenbush.strategy.worker import Worker


class Engine:
    """One side of one game, in a worker process that is kept between moves.

    Its methods raise `StrategyError` or `OptionError`. After that, or a cancelled call, the next
    call starts a fresh worker, which reads the plugin's files anew. `on_output` gets what the
    plugin prints, a plain line at a time, on the event loop.
    """

    def __init__(
        self, opponent: Opponent, sources: Sources, *, seed: int | None, on_output: OnOutput
    ) -> None:
        def hire(brood: Brood) -> "Worker":
            from hackenbush.strategy.worker import Worker

            worker = Worker(opponent, sources, brood)
            worker.new_game(seed)
            return worker

        self._lane = Lane(hire, on_output)

    async def choose(self, game: Game) -> "Choice":
        """A legal stone for the player to move, who must have one."""
        question = Question.of(game)
        answer = await self._run(lambda worker: worker.choose(question))
        from hackenbush.strategy.contract import Choice

        return Choice(answer.stone, answer.comment)

    async def game_over(self, won: bool) -> None:
        await self._run(lambda worker: worker.game_over(won))

    def close(self) -> None:
        """Kill the worker at once. Calls that are under way end as if cancelled."""
        self._lane.close()

    async def _run(self, job: "Callable[[Worker], Result]") -> Result:
        try:
            return await self._lane.run(job)
        except Exception:
            self._lane.reset()
            raise


async def survey(
    sources: Sources, on_output: OnOutput, on_progress: Callable[[Catalog], None] | None = None
) -> Catalog:
    """Every strategy and every broken plugin.

    A plugin that hangs holds the result up until its time limit. `on_progress` gets the catalog
    so far, each time that another has answered.
    """
    progress = on_loop(on_progress) if on_progress else None

    def work(brood: Brood) -> Catalog:
        from hackenbush.strategy.probing import list_plugins, take_stock

        return take_stock(list_plugins(sources, brood), brood, progress)

    with closing(Lane[Brood](lambda brood: brood, on_output)) as lane:
        return await lane.run(work)


async def check_opponent(opponent: Opponent, sources: Sources) -> None:
    """Raises `OptionError` for a bad option or name, and `StrategyError` for a broken plugin."""
    with closing(Engine(opponent, sources, seed=None, on_output=discard)) as engine:
        await engine._run(lambda worker: worker.load())
