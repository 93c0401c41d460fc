"""The config file: reading it, the start that `config init` writes, and what is in force."""

import re
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

from msgspec import Struct, defstruct

from hackenbush.config.settings import (
    DEFAULT_KEYS,
    DEFAULT_PRESETS,
    FROM_CONFIG,
    Colors,
    ConfigError,
    GameSettings,
    Preset,
    Reveal,
    Settings,
    Theme,
    UiSettings,
)
from hackenbush.files import ContentError, decode, read_file
from hackenbush.i18n import LANGUAGES, locale_language
from hackenbush.messages import excerpt, one_of, sanitize
from hackenbush.plugins import MAX_SECONDS, is_seconds
from hackenbush.positions.lookup import look_up
from hackenbush.rules import HUMAN
from hackenbush.toml_files import Table, TomlError, blame, convert, parse_toml, toml_key, toml_value

_RESERVED_KEYS = ("escape", "ctrl+c", "ctrl+q")
_KEY_NAMES = "enter|space|tab|backspace|delete|insert|home|end|pageup|pagedown|left|right|up|down"
_KEY = re.compile(rf"((ctrl|shift|alt)\+)*({_KEY_NAMES}|comma|f[1-9]|f1[0-2]|[a-z0-9])")

# An option is pickled for a worker, which takes a recursive call for each level.
_MAX_OPTION_DEPTH = 20

_COMMENT_COLUMN = 30


def _keys_in(text: str) -> tuple[str, ...]:
    """Return the keys of a text such as `left,h`. One character alone is a key, even a comma."""
    written = [text] if len(text) == 1 else [key.strip() for key in text.split(",")]
    return tuple(dict.fromkeys(_key_named(key) for key in written if key))


def _key_named(text: str) -> str:
    """Return the usual spelling of a key. Only a single character keeps its case."""
    if len(text) == 1 and text.isprintable():
        return {" ": "space", ",": "comma"}.get(text, text)
    key = text.lower()
    if key in _RESERVED_KEYS:
        raise ConfigError("these keys are reserved: {keys}.", keys=", ".join(_RESERVED_KEYS))
    if not _KEY.fullmatch(key):
        raise ConfigError(
            '"{text}" is not a key. Write it like "z", "ctrl+z", "f2" or "left,h".',
            text=excerpt(text),
        )
    if re.fullmatch(r"shift\+[a-z]", key):
        return key[-1].upper()
    *modifiers, base = key.split("+")
    return "+".join([*sorted(set(modifiers)), base])


def _checked_position(text: str) -> str:
    look_up(text)
    return text


def _checked_seconds(seconds: float) -> float:
    if not is_seconds(seconds):
        raise ConfigError("give a number of seconds above 0 and up to {limit}.", limit=MAX_SECONDS)
    return float(seconds)


def _checked_name(text: str) -> str:
    """Return an opponent's name in its usual spelling."""
    name = text.strip().lower()
    if not name or not name.isprintable():
        raise ConfigError('"{text}" cannot be a name. Try "greedy".', text=excerpt(text))
    return name


def _checked_strategy(text: str) -> str:
    name = _checked_name(text)
    if name == HUMAN:
        raise ConfigError('"human" is not a strategy. Try "exact".')
    return name


def _check_option(value: object, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth == _MAX_OPTION_DEPTH:
            raise ConfigError("its tables or arrays are nested too deeply.")
        for item in value.values() if isinstance(value, dict) else value:
            _check_option(item, depth + 1)


# What a value must be beyond its type. Each returns the value in its usual spelling.
_CHECKS: dict[str, Callable[[Any], Any]] = {
    "position": _checked_position,
    "white": _checked_name,
    "black": _checked_name,
    "first": partial(one_of, choices=("white", "black")),
    "seconds_per_move": _checked_seconds,
    "theme": partial(one_of, choices=get_args(Theme)),
    "language": partial(one_of, choices=("auto", *LANGUAGES)),
    "evaluation": partial(one_of, choices=get_args(Reveal)),
    "colors": partial(one_of, choices=get_args(Colors)),
}
# The keys of an opponent's table that belong to the preset. All others are options.
_PRESET_CHECKS: dict[str, Callable[[Any], Any]] = {
    "strategy": _checked_strategy,
    "seconds": _checked_seconds,
    "description": sanitize,
}


def _table_like(defaults: Mapping[str, object]) -> Any:
    """Return the model of a table that may have these keys, each of its default's type."""
    keys = [(key, type(default), default) for key, default in defaults.items()]
    return defstruct("Table", keys, bases=(Table,))


_TABLES = [
    ("game", _table_like(asdict(GameSettings())), None),
    ("ui", _table_like(asdict(UiSettings())), None),
    ("keys", _table_like(dict.fromkeys(DEFAULT_KEYS, "")), None),
    ("opponents", dict[str, dict[str, Any]], None),
]
_ConfigFile = defstruct("_ConfigFile", _TABLES, bases=(Table,))


class _PresetTable(Struct):
    strategy: str = ""
    seconds: float = 0
    description: str = ""


def read_config(path: Path) -> Settings:
    """Return the settings of a config file, or raise an error that names it."""
    try:
        settings = settings_from(read_file(path, megabytes=1))
    except (TomlError, ContentError) as error:
        raise ConfigError("{path}: {cause}", path=sanitize(str(path)), cause=error) from None
    return replace(settings, file=path)


def settings_from(data: bytes) -> Settings:
    """Return the settings that a config file's bytes give."""
    source = decode(data)
    document = parse_toml(source, dict[str, Any])
    convert(source, (), document, _ConfigFile)
    keys = _all_keys(source, document.get("keys", {}))
    written = [f"keys.{action}" for action in document.get("keys", {})]

    presets = dict(DEFAULT_PRESETS)
    for heading, table in document.get("opponents", {}).items():
        with blame(source, "opponents", heading):
            name = _checked_name(heading)
            if name == HUMAN:
                raise ConfigError("this name is reserved for people. Choose another.")
        presets[name] = _preset(source, heading, table, DEFAULT_PRESETS.get(name, Preset(name)))
        written += [f"opponents.{name}.{key}" for key in table]

    settings = Settings(keys=keys, presets=presets, sources=dict.fromkeys(written, FROM_CONFIG))
    for heading in ("game", "ui"):
        for key, value in document.get(heading, {}).items():
            with blame(source, heading, key):
                checked = _CHECKS[key](value) if key in _CHECKS else value
            settings = settings.with_value(f"{heading}.{key}", checked, FROM_CONFIG)
    return settings


def _all_keys(source: str, table: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """Return the keys of every action. A chosen key leaves the action that had it by default."""
    chosen = {}
    owners: dict[str, str] = {}
    for action, text in table.items():
        with blame(source, "keys", action):
            chosen[action] = _keys_in(text)
            for key in chosen[action]:
                if key in owners:
                    other = owners[key]
                    raise ConfigError('"{key}" is also the key for {other}.', key=key, other=other)
                owners[key] = action
    all_keys = {}
    for action, defaults in DEFAULT_KEYS.items():
        defaults_left = tuple(key for key in defaults if key not in owners)
        all_keys[action] = chosen.get(action, defaults_left)
    return all_keys


def _preset(source: str, heading: str, table: dict[str, Any], base: Preset) -> Preset:
    """Return `base` with what the table sets. Another strategy keeps nothing of it."""
    convert(source, ("opponents", heading), table, _PresetTable)
    own = {}
    options = {}
    for key, value in table.items():
        with blame(source, "opponents", heading, key):
            if key in _PRESET_CHECKS:
                own[key] = _PRESET_CHECKS[key](value)
            else:
                _check_option(value)
                options[key] = value
    if own.get("strategy", base.strategy) != base.strategy:
        base = Preset(own["strategy"])
    return replace(base, **own, options={**base.options, **options})


def default_config() -> str:
    """Return the start of a config file, which has every default as a comment."""
    return Path(__file__).with_name("default.toml").read_text(encoding="utf-8")


def to_toml(settings: Settings) -> str:
    """Return the settings as a config file, with a comment on where each value comes from."""
    tables: dict[tuple[str, ...], Mapping[str, object]] = {
        ("game",): asdict(settings.game),
        ("ui",): asdict(settings.ui),
        ("keys",): {action: ",".join(keys) for action, keys in settings.keys.items()},
    }
    for name, preset in settings.presets.items():
        own = {key: getattr(preset, key) for key in _PRESET_CHECKS if getattr(preset, key)}
        tables["opponents", name] = {**own, **preset.options}

    paragraphs = []
    for path, table in tables.items():
        lines = [f"[{'.'.join(map(toml_key, path))}]"]
        for key, value in table.items():
            pair = f"{toml_key(key)} = {toml_value(value)}"
            lines.append(f"{pair:{_COMMENT_COLUMN}} # {_origin(settings, '.'.join([*path, key]))}")
        paragraphs.append("\n".join(lines))
    return "\n\n".join(paragraphs)


def _origin(settings: Settings, key: str) -> str:
    """Say where a value comes from, and what the app makes of it if that is not plain."""
    source = settings.sources.get(key, "default")
    table, _, name = key.partition(".")
    if key == "game.position" and settings.swaps_colors:
        return f"{source}, with its colours swapped so that you can win as White"
    if key == "ui.language" and settings.ui.language == "auto":
        return f"{source}; the locale gives {locale_language()}"
    if table == "keys" and source == "default" and settings.keys[name] != DEFAULT_KEYS[name]:
        return "default, less what the config gives to another action"
    return source
