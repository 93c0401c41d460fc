"""Changing an opponent's options for this run."""

import tomllib
from contextlib import closing
from dataclasses import replace

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from hackenbush.config.checks import is_seconds
from hackenbush.config.showing import toml_value
from hackenbush.i18n import _, translate, translate_comment
from hackenbush.messages import HackenbushError, excerpt
from hackenbush.plugins.bot_config import BotConfig
from hackenbush.plugins.catalog import StrategyInfo
from hackenbush.plugins.subprocess_runner import SubprocessRunner
from hackenbush.processes.rpc import ProcessGroup
from hackenbush.tasks import run_in_thread
from hackenbush.tui.dialogs.base import Dialog
from hackenbush.tui.text import BAD, QUIET, styled
from hackenbush.tui.widgets.inputs import Field
from hackenbush.tui.widgets.prose import Prose

_SECONDS = "seconds"


def option_texts(bot: BotConfig, info: StrategyInfo) -> dict[str, str]:
    """Each option as the config would have it, and the time for a move."""
    given = {name.casefold(): value for name, value in bot.options.items()}
    values = {o.name: given.get(o.name.casefold(), o.default) for o in info.options}
    values[_SECONDS] = bot.seconds
    return {name: "" if value is None else toml_value(value) for name, value in values.items()}


def option_descriptions(info: StrategyInfo) -> dict[str, str]:
    """What each option does, if its author says."""
    return {o.name: translate_comment(o.description) for o in info.options if o.description}


class OptionsDialog(Dialog[BotConfig]):
    """A field for each of a bot's options. The plugin checks them before it closes."""

    DEFAULT_CSS = """
    OptionsDialog {
        & #dialog { width: 60; }
        & VerticalScroll { height: auto; max-height: 10; margin: 1 0; }
        & Field Prose { width: 26; }
        & #message { height: 4; }
    }
    """

    def __init__(self, bot: BotConfig, info: StrategyInfo) -> None:
        super().__init__()
        self.heading = _("Options of {name}", name=excerpt(bot.name))
        self._bot = bot
        self._types = {option.name: option.type for option in info.options} | {_SECONDS: "float"}
        self._before = option_texts(bot, info)
        self._fields = {
            name: Field(excerpt(f"{name}: {self._types[name]}", 25), text)
            for name, text in self._before.items()
        }
        self._descriptions = option_descriptions(info) | {
            _SECONDS: _("How long it may think about a move.")
        }
        self._message = Prose(id="message")

    def compose_body(self) -> ComposeResult:
        note = _("They hold until you quit. To keep them, put them in the config file.")
        yield Prose(styled(note, QUIET))
        yield VerticalScroll(*self._fields.values(), can_focus=False)
        yield self._message

    def on_mount(self) -> None:
        self.set_footer(choose=_("Play with these"), back=_("Cancel"))

    def on_descendant_focus(self) -> None:
        """Describe the option that is being edited."""
        for name, field in self._fields.items():
            if field.input is self.focused:
                self._message.show(self._descriptions.get(name, ""))

    def action_choose(self) -> None:
        texts = {name: field.input.value.strip() for name, field in self._fields.items()}
        seconds = _value(texts.pop(_SECONDS), "float")
        if not is_seconds(seconds):
            self._message.show(styled(_("The seconds must be a number above 0."), BAD))
            return
        # What was not touched keeps the plugin's own default, which TOML may not be able to hold.
        given = {name.casefold() for name in self._bot.options}
        options = {
            name: _value(text, self._types[name])
            for name, text in texts.items()
            if text and (text != self._before[name] or name.casefold() in given)
        }
        bot = replace(self._bot, options=options, seconds=float(seconds))
        self._message.show(styled(_("Checking…"), QUIET))
        self.run_exclusive("check", self._check, bot)

    async def _check(self, bot: BotConfig) -> None:
        try:
            with closing(ProcessGroup()) as group:
                await run_in_thread(
                    SubprocessRunner(bot, self.app.settings.plugin_paths, group).load
                )
        except HackenbushError as error:
            self._message.show(styled(translate(error), BAD))
        else:
            self.close(bot)


def _value(text: str, kind: str) -> object:
    """A TOML value, but a string needs no quotes and True will do for true."""
    try:
        value = tomllib.loads(f"value = {text.lower() if kind == 'bool' else text}")["value"]
    except (ValueError, RecursionError):
        return text
    return text if kind == "str" and not isinstance(value, str) else value
