"""The opponent picker."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from textual.app import ComposeResult
from textual.content import Content

from hackenbush.analysis.words import SIDES
from hackenbush.config.settings import LADDER
from hackenbush.i18n import _, translate, translate_comment
from hackenbush.messages import excerpt
from hackenbush.play import Match
from hackenbush.plugins.bot_config import BotConfig
from hackenbush.plugins.catalog import (
    BrokenPlugin,
    StrategyInfo,
    can_play,
    name_key,
    strategy_named,
)
from hackenbush.rules import HUMAN, Player
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.dialogs.options import OptionsDialog, option_descriptions, option_texts
from hackenbush.tui.text import BAD, QUIET, fitted, glyph, styled
from hackenbush.tui.widgets.inputs import Menu, Selector
from hackenbush.tui.widgets.prose import Prose


class OpponentDialog(Dialog[tuple[Player, str]]):
    """Lists who can play. Its result is a side, and the name of who is to play it."""

    DEFAULT_CSS = """
    OpponentDialog {
        & #dialog { width: 84; height: 24; }
        & Menu { height: 1fr; max-height: 100%; margin: 1 0; }
        & Prose { height: 5; }
    }
    """
    OWN_KEYS: ClassVar[Mapping[str, str]] = {**Dialog.OWN_KEYS, "tab": "other_side", "e": "options"}

    def __init__(self, match: Match, reload: Callable[[], None]) -> None:
        super().__init__()
        self.heading = _("Who plays?")
        self._match = match
        self._opponents = self.app.opponents
        self.action_reload = reload
        to_move = match.game.to_move
        side = to_move.opponent if to_move in match.people else to_move
        titles = {
            p: f"{glyph(p)} {translate(SIDES[p])}: {excerpt(match.name(p), 12)}" for p in Player
        }
        self._side = Selector(_("Side"), titles, side)
        self._side.can_focus = False
        self._menu: Menu[str | BrokenPlugin] = Menu()
        self._details = Prose()
        self._listed_side: Player | None = None

    def compose_body(self) -> ComposeResult:
        yield from (self._side, self._menu, self._details)

    def on_mount(self) -> None:
        self._opponents.changed.subscribe(self, lambda _nothing: self._fill(self._menu.chosen))
        self.on_selector_changed()
        self.set_footer(
            choose=_("Choose"),
            other_side=_("Other side"),
            reload=_("Reload"),
            options=_("Options"),
            back=_("Close"),
        )

    def on_selector_changed(self) -> None:
        if self._listed_side is not self._side.chosen:
            self._listed_side = self._side.chosen
            self._fill(self._match.name(self._side.chosen))

    def on_option_list_option_highlighted(self) -> None:
        self._details.show(*self._describe(self._menu.chosen))

    def action_other_side(self) -> None:
        self._side.action_cursor_right()
        self.on_selector_changed()

    async def action_right(self) -> None:
        self.action_other_side()

    action_left = action_right

    def action_choose(self) -> None:
        if isinstance(name := self._menu.chosen, str) and self._can_play(name):
            self.close((self._side.chosen, name))

    async def action_options(self) -> None:
        def adjusted(bot: BotConfig) -> None:
            self._opponents.adjusted[bot.name] = bot
            self.action_choose()

        name = self._menu.chosen
        if isinstance(name, str) and (info := self._info(name)):
            bot = self._opponents.config(name)
            assert bot is not None
            await self.app.open(OptionsDialog(bot, info), adjusted)

    def _fill(self, at: str | BrokenPlugin | None) -> None:
        catalog = self._opponents.catalog
        installed = map(name_key, catalog.strategies) if catalog else ()
        playing = map(self._match.name, Player)
        names = dict.fromkeys([HUMAN, *LADDER, *self.app.settings.presets, *installed, *playing])
        width = min(max(map(len, names)), 18) + 2
        items: list[str | BrokenPlugin] = [*names, *(catalog.broken if catalog else ())]
        self._menu.fill(((item, self._line(item, width)) for item in items), at)
        self.on_option_list_option_highlighted()

    def _line(self, item: str | BrokenPlugin, width: int) -> Content:
        if isinstance(item, BrokenPlugin):
            name, text = "✗ " + item.name, _("Broken: {cause}", cause=item.reason)
        else:
            playing = item == self._match.name(self._side.chosen)
            name, text = ("▸ " if playing else "  ") + item, self._description(item)
        line = fitted(styled(name, "bold"), width + 1) + " " + styled(excerpt(text, 200))
        return line if isinstance(item, str) and self._can_play(item) else line.stylize("dim")

    def _info(self, name: str) -> StrategyInfo | None:
        bot, catalog = self._opponents.config(name), self._opponents.catalog
        if bot is None or catalog is None:
            return None
        return strategy_named(bot.strategy, catalog.strategies.values())

    def _can_play(self, name: str) -> bool:
        info = self._info(name)
        return info is None or can_play(info.plays, self._match.game.position)

    def _description(self, name: str) -> str:
        bot, info = self._opponents.config(name), self._info(name)
        if bot is None:
            return _("A person at this keyboard.")
        if bot.description or info:
            return translate_comment(bot.description or (info.description if info else ""))
        done = self._opponents.catalog and not self._opponents.scanning
        return _("Not installed.") if done else _("Loading…")

    def _describe(self, item: str | BrokenPlugin | None) -> list[Content]:
        if isinstance(item, BrokenPlugin):
            return [styled(translate(item.reason), BAD), styled(item.source, QUIET)]
        lines = [styled(self._description(item))] if item else []
        if item and (info := self._info(item)) and (bot := self._opponents.config(item)):
            if not self._can_play(item):
                lines.insert(0, styled(_("It does not play this kind of position."), BAD))
            options = [f"{name} = {text}" for name, text in option_texts(bot, info).items()]
            lines.append(styled(excerpt(", ".join(options), 150), "$primary"))
            lines += [styled(f"{name}: {text}") for name, text in option_descriptions(info).items()]
            lines.append(styled(f"{info.name} · {info.source} {info.version}", QUIET))
        return lines
