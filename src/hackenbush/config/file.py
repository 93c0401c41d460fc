"""The config file: reading it, the start that `config init` writes, and what is in force."""

import re
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from hackenbush.config.settings import (
    DEFAULT_KEYS,
    DEFAULT_PRESETS,
    FROM_CONFIG,
    ConfigError,
    GameSettings,
    Preset,
    Settings,
    UiSettings,
    checked_name,
    checked_seconds,
)
from hackenbush.files import ContentError, decode, read_file
from hackenbush.i18n import locale_language
from hackenbush.messages import Phrase, did_you_mean, excerpt, sanitize
from hackenbush.rules import HUMAN
from hackenbush.toml_files import TomlError, convert, error_at, parse_toml, toml_key, toml_value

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


def _checked_strategy(text: str) -> str:
    name = checked_name(text)
    if name == HUMAN:
        raise ConfigError('"human" is not a strategy. Try "exact".')
    return name


def _checked_option(value: object, depth: int = 0) -> object:
    if isinstance(value, dict | list):
        if depth == _MAX_OPTION_DEPTH:
            raise ConfigError("its tables or arrays are nested too deeply.")
        for item in value.values() if isinstance(value, dict) else value:
            _checked_option(item, depth + 1)
    return value


_Options = dict[str, Annotated[Any, _checked_option]]


@dataclass(frozen=True)
class _ConfigFile:
    """The tables of the file."""

    game: GameSettings = field(default_factory=GameSettings)
    ui: UiSettings = field(default_factory=UiSettings)
    keys: dict[str, Annotated[str, _keys_in]] = field(default_factory=dict)
    opponents: dict[str, _Options] = field(default_factory=dict)


# The keys of an opponent's table that belong to the preset. All others are options.
_PRESET_KEYS = {
    "strategy": Annotated[str, _checked_strategy],
    "seconds": Annotated[float, checked_seconds],
    "description": Annotated[str, sanitize],
}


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
    file = convert(source, (), document, _ConfigFile)
    presets = dict(DEFAULT_PRESETS)
    written = []
    for name in ("game", "ui", "keys"):
        written += [f"{name}.{key.lower()}" for key in document.get(name, {})]
    for heading, table in file.opponents.items():
        name = _preset_name(source, heading)
        presets[name] = _preset(source, heading, table, DEFAULT_PRESETS.get(name, Preset(name)))
        written += [f"opponents.{name}.{key}" for key in table]
    keys = _all_keys(source, file.keys)
    return Settings(file.game, file.ui, keys, presets, sources=dict.fromkeys(written, FROM_CONFIG))


def _all_keys(source: str, chosen: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """Return the keys of every action. A chosen key leaves the action that had it by default."""
    owners: dict[str, str] = {}
    for action, keys in chosen.items():
        if action not in DEFAULT_KEYS:
            advice = did_you_mean(action, DEFAULT_KEYS)
            cause = Phrase("there is no such key. {advice}", advice=advice)
            raise error_at(source, ("keys", action), cause)
        for key in keys:
            if key in owners:
                cause = Phrase('"{key}" is also the key for {other}.', key=key, other=owners[key])
                raise error_at(source, ("keys", action), cause)
            owners[key] = action
    all_keys = {}
    for action, defaults in DEFAULT_KEYS.items():
        defaults_left = tuple(key for key in defaults if key not in owners)
        all_keys[action] = chosen.get(action, defaults_left)
    return all_keys


def _preset_name(source: str, heading: str) -> str:
    path = ("opponents", heading)
    name: str = convert(source, path, heading, Annotated[str, checked_name])
    if name == HUMAN:
        raise error_at(source, path, Phrase("this name is reserved for people. Choose another."))
    return name


def _preset(source: str, heading: str, table: Mapping[str, object], base: Preset) -> Preset:
    """Return `base` with what the table sets. Another strategy keeps nothing of it."""
    own = {}
    options = {}
    for key, value in table.items():
        if key in _PRESET_KEYS:
            own[key] = convert(source, ("opponents", heading, key), value, _PRESET_KEYS[key])
        else:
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
        own = {key: getattr(preset, key) for key in _PRESET_KEYS if getattr(preset, key)}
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
