"""Choosing who plays a side, changing an opponent's options, and reading what it printed."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Log

from hackenbush.analysis.words import SIDES
from hackenbush.config.settings import LADDER
from hackenbush.i18n import _, translate, translate_comment
from hackenbush.messages import HackenbushError, excerpt
from hackenbush.play import Match
from hackenbush.plugins import BotConfig, is_seconds
from hackenbush.plugins.catalog import (
    BrokenPlugin,
    OptionInfo,
    StrategyInfo,
    can_play,
    name_key,
    strategy_named,
)
from hackenbush.plugins.options import read_option
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.rules import HUMAN, Player
from hackenbush.tasks import run_in_thread
from hackenbush.toml_files import toml_value
from hackenbush.tui.dialogs.base import Dialog, ListDialog, PromptDialog
from hackenbush.tui.match_text import shown_name
from hackenbush.tui.text import BAD, QUIET, fitted, glyph, styled
from hackenbush.tui.widgets.inputs import Field, Selector
from hackenbush.tui.widgets.prose import Prose

# A plugin may print without end, and painting every line would hold up the keys.
_LOG_REFRESH_SECONDS = 0.2


class OpponentDialog(ListDialog[str | BrokenPlugin, tuple[Player, str]]):
    """Lists who can play. Its result is a side, and the name of who is to play it."""

    DEFAULT_CSS = """
    OpponentDialog {
        & #dialog { width: 84; height: 24; }
        & Menu { margin: 1 0; }
        & #details { height: 5; }
    }
    """
    OWN_KEYS: ClassVar[Mapping[str, str]] = {
        **ListDialog.OWN_KEYS,
        "tab": "other_side",
        "e": "options",
    }

    def __init__(self, match: Match, reload: Callable[[], None]) -> None:
        super().__init__(
            _("Who plays?"),
            choose=_("Choose"),
            other_side=_("Other side"),
            reload=_("Reload"),
            options=_("Options"),
        )
        self._match = match
        self._opponents = self.app.opponents
        self._reload = reload
        to_move = match.game.to_move
        side = to_move.opponent if to_move in match.people else to_move
        titles = {}
        for player in Player:
            name = shown_name(match.name(player))
            titles[player] = f"{glyph(player)} {translate(SIDES[player])}: {name}"
        self._side = Selector(_("Side"), titles, side, lambda: self.fill(at=self.first_item()))
        self._side.can_focus = False

    def compose_body(self) -> ComposeResult:
        yield self._side
        yield from super().compose_body()

    def on_mount(self) -> None:
        self._opponents.changed.subscribe(self, lambda _nothing: self.fill(at=self.menu.chosen))

    def lines(self) -> Iterator[tuple[str | BrokenPlugin, Content]]:
        catalog = self._opponents.catalog
        installed = map(name_key, catalog.strategies) if catalog else ()
        playing = map(self._match.name, Player)
        own = [*self.app.settings.presets, *self.app.settings.entrants]
        names = dict.fromkeys([HUMAN, *LADDER, *own, *installed, *playing])
        width = max(cell_len(shown_name(name)) for name in names) + 3
        for name in names:
            mark = "▸" if name == self.first_item() else " "
            line = _line(f"{mark} {shown_name(name)}", self._description(name), width)
            yield name, line if self._can_play(name) else line.stylize("dim")
        for plugin in catalog.broken if catalog else ():
            cause = _("Broken: {cause}", cause=plugin.reason)
            yield plugin, _line(f"✗ {plugin.name}", cause, width).stylize("dim")

    def first_item(self) -> str:
        return self._match.name(self._side.chosen)

    def describe(self, item: str | BrokenPlugin) -> Iterator[Content]:
        if isinstance(item, BrokenPlugin):
            yield styled(translate(item.reason), BAD)
            yield styled(item.source, QUIET)
            return
        if not self._can_play(item):
            yield styled(_("It does not play this kind of position."), BAD)
        yield styled(self._description(item))
        bot = self._opponents.config(item)
        info = self._info(item)
        if bot and info:
            options = [f"{option.name} = {_option_text(option, bot)}" for option in info.options]
            options.append(f"seconds = {toml_value(bot.seconds)}")
            yield styled(excerpt(", ".join(options), 150), "$primary")
            for option in info.options:
                if option.description:
                    yield styled(f"{option.name}: {translate_comment(option.description)}")
            yield styled(f"{info.name} · {info.source} {info.version}", QUIET)

    def choose(self, item: str | BrokenPlugin) -> None:
        if isinstance(item, str) and self._can_play(item):
            self.close((self._side.chosen, item))

    async def move(self, way: str) -> None:
        if way in ("left", "right"):
            self.action_other_side()
        else:
            await super().move(way)

    def action_other_side(self) -> None:
        self._side.action_cursor_right()

    def action_reload(self) -> None:
        self._reload()

    async def action_options(self) -> None:
        name = self.menu.chosen
        if not isinstance(name, str):
            return
        bot = self._opponents.config(name)
        info = self._info(name)
        if bot and info:
            await self.app.open(OptionsDialog(bot, info), self._play_adjusted)

    def _play_adjusted(self, bot: BotConfig) -> None:
        self._opponents.adjusted[bot.name] = bot
        self.action_choose()

    def _info(self, name: str) -> StrategyInfo | None:
        bot = self._opponents.config(name)
        catalog = self._opponents.catalog
        if bot is None or catalog is None:
            return None
        return bot.info or strategy_named(bot.strategy, catalog.strategies.values())

    def _can_play(self, name: str) -> bool:
        info = self._info(name)
        return info is None or can_play(info.plays, self._match.game.position)

    def _description(self, name: str) -> str:
        bot = self._opponents.config(name)
        if bot is None:
            return _("A person at this keyboard.")
        if bot.description:
            return translate_comment(bot.description)
        info = self._info(name)
        if info:
            return translate_comment(info.description)
        is_scanned = self._opponents.catalog and not self._opponents.scanning
        return _("Not installed.") if is_scanned else _("Loading…")


def _line(name: str, text: str, name_width: int) -> Content:
    return fitted(styled(name, "bold"), name_width) + " " + styled(excerpt(text, 200))


class _OptionField(Field):
    """A field for a value of one of the types that an option may have."""

    def __init__(self, name: str, kind: str, text: str, about: str) -> None:
        super().__init__(excerpt(f"{name}: {kind}", 25), text)
        self.about = about
        self._kind = kind

    @property
    def value(self) -> object:
        return read_option(self.text, self._kind)


class OptionsDialog(PromptDialog[BotConfig]):
    """A field for each of a bot's options. The plugin checks them before it closes."""

    DEFAULT_CSS = """
    OptionsDialog {
        & Field Prose { width: 26; }
        & #details { height: 4; }
    }
    """

    def __init__(self, bot: BotConfig, info: StrategyInfo) -> None:
        self._bot = bot
        self._options: list[tuple[OptionInfo, _OptionField]] = []
        for option in info.options:
            about = translate_comment(option.description)
            field = _OptionField(option.name, option.type, _option_text(option, bot), about)
            self._options.append((option, field))
        about = _("How long it may think about a move.")
        self._seconds = _OptionField("seconds", "float", toml_value(bot.seconds), about)
        fields = [field for _option, field in self._options]
        heading = _("Options of {name}", name=excerpt(bot.name))
        super().__init__(heading, *fields, self._seconds, confirm=_("Play with these"))

    def compose_body(self) -> ComposeResult:
        note = _("They hold until you quit. To keep them, put them in the config file.")
        yield Prose(styled(note, QUIET))
        yield from super().compose_body()

    def on_descendant_focus(self) -> None:
        """Describe the option that is being edited."""
        for field in self.query(_OptionField):
            if field.input is self.focused:
                self.details.show(field.about)

    def submit(self) -> None:
        seconds = self._seconds.value
        if not is_seconds(seconds):
            raise HackenbushError("The seconds must be a number above 0.")
        # What was not touched keeps the plugin's own default, which TOML may not be able to hold.
        given = {name.casefold() for name in self._bot.options}
        options = {}
        for option, field in self._options:
            is_touched = field.text != _option_text(option, self._bot)
            if field.text and (is_touched or option.name.casefold() in given):
                options[option.name] = field.value
        bot = replace(self._bot, options=options, seconds=float(seconds))
        self.details.show(styled(_("Checking…"), QUIET))
        self.run_exclusive("check", self._check, bot)

    async def _check(self, bot: BotConfig) -> None:
        try:
            with closing(ProcessGroup()) as group:
                runner = SubprocessRunner(bot, self.app.settings.plugin_paths.data, group)
                await run_in_thread(runner.load)
        except HackenbushError as error:
            self.show_error(error)
        else:
            self.close(bot)


def _option_text(option: OptionInfo, bot: BotConfig) -> str:
    """Write a bot's value for an option as the config would have it."""
    given = {name.casefold(): value for name, value in bot.options.items()}
    value = given.get(option.name.casefold(), option.default)
    return "" if value is None else toml_value(value)


class LogDialog(Dialog[None]):
    """Shows the app's log, and follows it as it grows."""

    DEFAULT_CSS = """
    LogDialog {
        & #dialog { width: 100%; height: 100%; }
        & Log, & Log:focus { background: $surface; background-tint: $surface 0%; overflow: auto; }
    }
    """

    def __init__(self) -> None:
        super().__init__(_("Plugin log"), up=_("Scroll"))
        self._log = Log(auto_scroll=False)
        self._shown: list[str] = []

    def compose_body(self) -> ComposeResult:
        yield self._log

    def on_mount(self) -> None:
        self._follow()
        self.set_interval(_LOG_REFRESH_SECONDS, self._follow)

    def action_log(self) -> None:
        self.close()

    def _follow(self) -> None:
        lines = list(self.app.app_log.lines) or [_("No plugin has printed anything.")]
        if lines != self._shown:
            self._shown = lines
            top = len(lines) if self._log.is_vertical_scroll_end else self._log.scroll_y
            self._log.clear().write_lines(lines)
            self._log.scroll_to(y=top, animate=False)
