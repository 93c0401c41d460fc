"""The opponents that the screens can offer, and the participant for each of their names."""

from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import App
from textual.signal import Signal

from hackenbush.config import Settings
from hackenbush.config.opponents import bundled_opponent
from hackenbush.i18n import _
from hackenbush.messages import HackenbushError
from hackenbush.play import Bot, Participant, Person
from hackenbush.plugins import BotConfig
from hackenbush.rules import HUMAN
from hackenbush.tasks import on_loop, run_in_thread
from hackenbush.tui.log import AppLog

if TYPE_CHECKING:
    from hackenbush.plugins.catalog import Catalog
    from hackenbush.processes.rpc import ProcessGroup

_MAX_WARNINGS = 3
# Long enough to see what a move brought down before the reply comes.
_MIN_MOVE_SECONDS = 0.7


class Opponents:
    """Who can play a side: the config's opponents, and the strategies of the plugins found.

    The code that looks for plugins is imported when it is used, to keep it from the first paint.
    """

    bot_class = Bot
    scans_once = False
    """Whether `catalog` is final, so that a new worker need not look for its plugin again."""

    def __init__(self, app: App[Any], settings: Settings, seed: int | None, log: AppLog) -> None:
        self.catalog: Catalog | None = None
        self.scanning = False
        self.changed: Signal[None] = Signal(app, "opponents")
        self.adjusted: dict[str, BotConfig] = {}
        """The bots whose options were changed in the picker, by name."""
        self.min_move_seconds = _MIN_MOVE_SECONDS if settings.ui.animation else 0
        self._roster = settings.roster
        self._seed = seed
        self._log = log

    def config(self, name: str) -> BotConfig | None:
        """Return what is known so far of the bot of that name, or None for `human`."""
        from hackenbush.plugins.names import find_bot

        name = _spelling(name)
        if name == HUMAN:
            return None
        bot = self._roster.entrants.get(name) or self._roster.preset(name)
        if self.catalog:
            with suppress(HackenbushError):  # Its plugin is missing, broken or not yet imported.
                bot = find_bot(name, self._roster, catalog=self.catalog)
        return self._with_adjustments(bot)

    def participant(self, name: str) -> Participant:
        """Return a person, or the bot of that name."""
        name = _spelling(name)

        def find(group: "ProcessGroup") -> BotConfig:
            from hackenbush.plugins.names import find_bot

            catalog = self.catalog if self.scans_once else None
            return self._with_adjustments(find_bot(name, self._roster, group, catalog))

        return Person() if name == HUMAN else self._bot(name, find)

    def bundled(self, name: str, seconds: float) -> Bot:
        """Return one of the app's opponents as it comes, whatever else has its name."""
        return self._bot(name, lambda _group: bundled_opponent(name, seconds))

    async def scan(self) -> None:
        """Find the plugins, and tell of those that are broken."""
        from hackenbush.processes.rpc import ProcessGroup

        log = self._log
        group = ProcessGroup(on_loop(partial(log.write, "")))
        on_progress = on_loop(self._update)

        def scan_in_thread() -> "Catalog":
            from hackenbush.plugins.names import scan_plugins

            return scan_plugins(self._roster.paths, group, on_progress)

        self.scanning = True
        try:
            with closing(group):
                catalog = await run_in_thread(scan_in_thread)
        except HackenbushError as error:
            self.scanning = False
            log.report(error)
            return
        self.scanning = False
        self._update(catalog)
        for count, plugin in enumerate(catalog.broken):
            text = _(
                "The plugin “{name}” is broken: {cause}", name=plugin.name, cause=plugin.reason
            )
            log.write(plugin.name, f"{plugin.details}\n{text}".strip())
            if count < _MAX_WARNINGS:
                log.warn(text)

    def _bot(self, name: str, find: Callable[["ProcessGroup"], BotConfig]) -> Bot:
        on_output = partial(self._log.write, name)
        data = self._roster.paths.data
        return self.bot_class(name, find, data, self._seed, on_output, self._log.report)

    def _with_adjustments(self, bot: BotConfig) -> BotConfig:
        adjusted = self.adjusted.get(bot.name, bot)
        return replace(bot, options=adjusted.options, seconds=adjusted.seconds)

    def _update(self, catalog: "Catalog") -> None:
        self.catalog = catalog
        self.changed.publish(None)


def _spelling(name: str) -> str:
    """Return a name in lower case, unless it may be a path or have options, where case counts."""
    name = name.strip()
    return name if any(sign in name for sign in "./\\:") else name.lower()
