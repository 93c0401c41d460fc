"""From a TOML file to checked settings."""

from dataclasses import fields, replace
from pathlib import Path
from typing import TypeVar

from hackenbush.config import paths
from hackenbush.config.checks import ConfigError, Table, checked, is_too_deep, one_of, table, wrong
from hackenbush.config.keys import DEFAULT_KEYS, RESERVED_KEYS, key_named
from hackenbush.config.settings import (
    DEFAULT_PRESETS,
    GameSettings,
    Preset,
    Settings,
    UiSettings,
)
from hackenbush.files import ContentError, decode, read_file
from hackenbush.i18n import LANGUAGES
from hackenbush.messages import excerpt, sanitize
from hackenbush.positions.lookup import look_up
from hackenbush.positions.notation import NotationError
from hackenbush.rules import HUMAN

_Section = TypeVar("_Section", GameSettings, UiSettings)
_SECTIONS = {"game": GameSettings, "ui": UiSettings}


def load_settings(flag: Path | None = None) -> Settings:
    """Read the file that `--config` names, else `$HACKENBUSH_CONFIG`, else the user's own."""
    path = paths.config_file(flag)
    if not paths.named_config(flag) and not _exists(path):
        return Settings()
    try:
        return replace(settings_from(read_file(path, megabytes=1)), file=path)
    except (ConfigError, ContentError) as error:
        raise ConfigError("{path}: {cause}", path=sanitize(str(path)), cause=str(error)) from None


def settings_from(data: bytes) -> Settings:
    import tomllib

    try:
        document = tomllib.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise ConfigError(
            'not valid TOML: {cause}. A line looks like: white = "greedy"',
            cause=excerpt(str(error), 200),
        ) from None
    _refuse_keys_outside_tables(document)
    top = table("", document, ("game", "ui", "keys", "opponents"))
    return Settings(
        game=_game(_section("game", GameSettings(), top)),
        ui=_ui(_section("ui", UiSettings(), top)),
        keys=_keys(table("keys", top.get("keys", {}), DEFAULT_KEYS)),
        presets=DEFAULT_PRESETS | _presets(table("opponents", top.get("opponents", {}))),
    )


def _exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:
        # Reading it will say what is wrong.
        return True


def _refuse_keys_outside_tables(document: Table) -> None:
    for name, section in _SECTIONS.items():
        for field in fields(section):
            if field.name in document:
                raise wrong(field.name, f"this key belongs under [{name}].")


def _section(name: str, defaults: _Section, top: Table) -> _Section:
    kinds = {field.name: field.type for field in fields(defaults)}
    given = table(name, top.get(name, {}), kinds)
    return replace(defaults, **{k: checked(f"{name}.{k}", v, kinds[k]) for k, v in given.items()})


def _game(game: GameSettings) -> GameSettings:
    try:
        look_up(game.position)
    except NotationError as error:
        raise wrong("game.position", error) from None
    return replace(
        game, white=_name("game.white", game.white), black=_name("game.black", game.black)
    )


def _ui(ui: UiSettings) -> UiSettings:
    return replace(ui, language=one_of("ui.language", ui.language, ("auto", *LANGUAGES)))


def _name(key: str, text: str) -> str:
    name = text.strip().lower()
    if not name or not name.isprintable():
        raise wrong(key, f'"{excerpt(text)}" cannot be a name. Try "greedy".')
    return name


def _keys(given: Table) -> dict[str, tuple[str, ...]]:
    owners: dict[str, str] = {}
    for action, value in given.items():
        where = f"keys.{action}"
        text = checked(where, value, str)
        for written in [text] if len(text) == 1 else filter(str.strip, text.split(",")):
            if written.strip().lower() in RESERVED_KEYS:
                raise wrong(where, f"these keys are reserved: {', '.join(RESERVED_KEYS)}.")
            key = key_named(written.strip() or written)
            if key is None:
                examples = '"z", "ctrl+z", "f2" or "left,h"'
                raise wrong(where, f'"{excerpt(written)}" is not a key. Write it like {examples}.')
            if owners.setdefault(key, action) != action:
                raise wrong(where, f'"{key}" is also the key for {owners[key]}.')
    # A key that the user chose leaves the action that had it by default.
    return {
        action: tuple(key for key, owner in owners.items() if owner == action)
        if action in given
        else tuple(key for key in defaults if key not in owners)
        for action, defaults in DEFAULT_KEYS.items()
    }


def _presets(given: Table) -> dict[str, Preset]:
    named = {_name("opponents", name): value for name, value in given.items()}
    if HUMAN in named:
        raise wrong(f"opponents.{HUMAN}", "this name is reserved for people. Choose another.")
    return {name: _preset(name, value) for name, value in named.items()}


def _preset(name: str, value: object) -> Preset:
    where = f"opponents.{name}"
    ours = table(where, value)
    preset = DEFAULT_PRESETS.get(name, Preset(name))
    if "strategy" in ours:
        key = f"{where}.strategy"
        strategy = _name(key, checked(key, ours.pop("strategy"), str))
        if strategy == HUMAN:
            raise wrong(key, f'"{HUMAN}" is not a strategy. Try "exact".')
        preset = preset if strategy == preset.strategy else Preset(strategy)
    if "seconds" in ours:
        preset = replace(preset, seconds=checked(f"{where}.seconds", ours.pop("seconds"), float))
    if "description" in ours:
        description = checked(f"{where}.description", ours.pop("description"), str)
        preset = replace(preset, description=sanitize(description))
    for option, setting in ours.items():
        if is_too_deep(setting):
            raise wrong(f"{where}.{option}", "its tables or arrays are nested too deeply.")
    return replace(preset, options={**preset.options, **ours})
