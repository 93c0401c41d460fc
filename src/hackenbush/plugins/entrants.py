"""Entrants as they are typed: a name or a plugin's path, with options after a colon.

`names.find_bot` puts these steps together.
"""

import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from zlib import crc32

from hackenbush.messages import excerpt, sanitize
from hackenbush.plugins import MAX_SECONDS, BotConfig, Roster, is_seconds
from hackenbush.plugins.catalog import Plugin, StrategyInfo, is_plugin_file, name_key
from hackenbush.plugins.discovery import plugins_at
from hackenbush.plugins.errors import OptionError, StrategyError, blame
from hackenbush.plugins.options import read_option

# The colon before the first KEY=. That of C:\bots or of runs/12:30/mine.py is followed by a slash.
_OPTIONS_COLON = re.compile(r"(?<=.):(?=[^:/\\=]*=)")
# A string is matched whole, so that the brackets and commas in it do not count.
_TOKEN = re.compile(r"""(?<=[=,[{ ])(?:"(?:\\.|[^"\\])*"|'[^']*')|[][{},]""")


def is_path(text: str) -> bool:
    """Tell whether `text` is written as a path: with a slash, or with a plugin file's ending."""
    has_slash = "/" in text or os.sep in text
    return has_slash or text in (".", "..") or is_plugin_file(Path(text))


def find_path(text: str) -> Path | None:
    """Return the file or folder that `text` names, if there is one. `~` is the home folder."""
    path = os.path.expanduser(text)  # noqa: PTH111 (it never raises)
    return Path(path) if os.path.exists(path) else None  # noqa: PTH110 (nor does this)


def is_entrant(text: str) -> bool:
    """Tell whether `text` has options or is a path, and so is more than a plain name."""
    return bool(_OPTIONS_COLON.search(text)) or is_path(text)


def split_entrant(text: str) -> tuple[str, str]:
    """Return an entrant's name or path, and the text of its options, which may be empty."""
    colon = _OPTIONS_COLON.search(text)
    if not colon or (is_path(text) and find_path(text)):
        return text, ""
    return text[: colon.start()].strip(), text[colon.end() :]


def advice_on(text: str) -> str:
    """Return a sentence on an entrant that was not found, if it looks like a slip of typing."""
    if re.search(r"[:=][^/\\]*$", text):
        return "Options are written as in mine:depth=3,style=deep."
    if is_path(text) or not text:
        return ""
    if os.path.isfile(f"{text}.py"):  # noqa: PTH113 (it never raises)
        return f"To play the file here, write {sanitize(text)}.py."
    if os.path.isdir(text):  # noqa: PTH112 (nor does this)
        return f"To play the folder here, write ./{sanitize(text)}."
    return ""


def bot_at(path: str, roster: Roster) -> BotConfig:
    """Return the bot that plays the one strategy at `path`, with a `data_dir` of its own."""
    plugin = _plugin_at(path)
    offered = _strategies_of(plugin, path)
    if len(offered) > 1:
        raise _several_error(path, "strategies", [info.name for info in offered])
    info = offered[0]
    # Two versions of a learner would otherwise learn from each other's games.
    checksum = crc32(os.fsencode(os.path.normcase(plugin.source)))
    bot = replace(
        roster.bot_from(plugin, info.name),
        name=sanitize(path),
        info=info,
        data_name=f"{info.name}-{checksum:08x}",
    )
    return replace(bot, clashes=tuple(_remarks_on_data(bot, info.name, roster.paths.data)))


def with_options(bot: BotConfig, entrant: str, text: str) -> BotConfig:
    """Return the bot under the name `entrant`, with the options in `text` over its own."""
    name = sanitize(entrant)
    typed = _split_options(name, text)
    bot = replace(bot, name=name)
    if "seconds" in typed:
        bot = replace(bot, seconds=_read_seconds(name, typed.pop("seconds")))
    if not typed:
        return bot
    declared = {option.name.casefold(): option for option in _info_of(bot).options}
    options = {key: value for key, value in bot.options.items() if key.casefold() not in typed}
    for key, value in typed.items():
        if key in declared:
            options[declared[key].name] = read_option(value, declared[key].type)
        else:
            options[key] = value  # Its runner refuses it, as it would one from the config.
    return replace(bot, options=options)


def _plugin_at(text: str) -> Plugin:
    path = find_path(text)
    shown = sanitize(text)
    if not path:
        sentences = f"There is no file or folder {shown}. {advice_on(text)}"
        raise OptionError("{cause}", cause=sentences.rstrip())
    plugins = plugins_at(path) if path.is_dir() or is_plugin_file(path) else []
    if not plugins:
        raise OptionError(
            "{path} is not a .py file, a NAME.engine.toml file, or the folder of a package with "
            "[project.entry-points.hackenbush] in its pyproject.toml.",
            path=shown,
        )
    if len(plugins) > 1:
        raise _several_error(text, "plugins", [plugin.name for plugin in plugins])
    return plugins[0]


def _several_error(path: str, things: str, names: list[str]) -> OptionError:
    return OptionError(
        "{path} holds several {things}: {names}. Give it with --plugin, and name the strategy.",
        path=sanitize(path),
        things=things,
        names=excerpt(", ".join(names), 200),
    )


def _strategies_of(plugin: Plugin, entrant: str) -> list[StrategyInfo]:
    """Import a plugin in a worker, and return its strategies or blame the entrant for its fault."""
    from hackenbush.plugins.subprocess_runner import import_in_workers

    offered = dict(import_in_workers([plugin]))[plugin]
    if isinstance(offered, StrategyError):
        raise blame(entrant, offered)
    return offered


def _info_of(bot: BotConfig) -> StrategyInfo:
    from hackenbush.plugins.loading import pick_strategy

    assert bot.plugin
    if bot.info:
        return bot.info
    offered = _strategies_of(bot.plugin, bot.name)
    return pick_strategy(bot, {name_key(info.name): info for info in offered})


def _remarks_on_data(bot: BotConfig, strategy: str, data: Path) -> Iterator[str]:
    """Warn an author who has trained a strategy by its name, and now enters it by its path."""
    from hackenbush.plugins.runner import data_folder

    learned = data_folder(data, strategy)
    own = data_folder(data, bot.data_name)
    if any(learned.glob("*")) and not own.exists():
        yield f"{bot.name} starts with an empty data_dir. To give it {learned}, copy that to {own}"


def _split_options(entrant: str, text: str) -> dict[str, str]:
    """Return the text of each option's value, by its key without case."""
    typed = {}
    for option in _split_at_commas(entrant, text):
        key, equals, value = option.partition("=")
        key = key.strip().casefold()
        if not (key and equals):
            raise OptionError(
                '{entrant} has "{option}" where KEY=VALUE should stand.',
                entrant=entrant,
                option=excerpt(option),
            )
        if key in typed:
            raise OptionError("{entrant} sets {key} twice.", entrant=entrant, key=excerpt(key))
        typed[key] = value.strip()
    return typed


def _split_at_commas(entrant: str, text: str) -> Iterator[str]:
    depth = 0
    start = 0
    for token in _TOKEN.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth -= 1
        elif token[0] == "," and not depth:
            yield text[start : token.start()]
            start = token.end()
    if depth:
        raise OptionError("{entrant} has a bracket without its partner.", entrant=entrant)
    yield text[start:]


def _read_seconds(entrant: str, text: str) -> float:
    seconds = read_option(text, "float")
    if not is_seconds(seconds):
        raise OptionError(
            "{entrant} cannot take seconds = {value}. Give a number above 0 and up to {limit}.",
            entrant=entrant,
            value=excerpt(text),
            limit=MAX_SECONDS,
        )
    return float(seconds)
