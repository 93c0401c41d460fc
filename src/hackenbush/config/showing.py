"""Settings as TOML: the commented start, and what is in force."""

import json
import re
from collections.abc import Mapping
from dataclasses import asdict
from pathlib import Path

from hackenbush.config.settings import Settings


def default_config() -> str:
    return Path(__file__).with_name("default.toml").read_text(encoding="utf-8")


def to_toml(settings: Settings) -> str:
    tables: dict[str, Mapping[str, object]] = {
        "game": asdict(settings.game),
        "ui": asdict(settings.ui),
        "keys": {binding: ",".join(keys) for binding, keys in settings.keys.items()},
    }
    for name, preset in settings.presets.items():
        ours = {key: value for key, value in asdict(preset).items() if value and key != "options"}
        tables[f"opponents.{_key(name)}"] = {**ours, **preset.options}
    return "\n\n".join("\n".join([f"[{name}]", *_pairs(table)]) for name, table in tables.items())


def _pairs(table: Mapping[str, object]) -> list[str]:
    return [f"{_key(key)} = {toml_value(value)}" for key, value in table.items()]


def _key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key)


def toml_value(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        quoted = json.dumps(value, ensure_ascii=False)
        return "".join(c if c.isprintable() else f"\\U{ord(c):08x}" for c in quoted)
    if isinstance(value, Mapping):
        return "{" + ", ".join(_pairs(value)) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return str(value)
