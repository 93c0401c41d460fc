"""Checks of TOML values, with messages in TOML's own words."""

from collections.abc import Iterable
from typing import Any, Literal, TypeGuard, get_args, get_origin

from hackenbush.messages import HackenbushError, did_you_mean, excerpt

MAX_SECONDS = 1_000_000

Table = dict[str, Any]

_WANTED: dict[object, str] = {
    bool: "true or false",
    str: "a string in quotes",
    dict: "a table",
    float: f"a number of seconds above 0 and up to {MAX_SECONDS}",
}


class ConfigError(HackenbushError):
    """The config file cannot be used."""


def wrong(key: str, problem: object) -> ConfigError:
    return ConfigError("{key}: {problem}", key=excerpt(key, 80), problem=problem)


def checked(key: str, value: object, kind: object) -> Any:
    """`value`, if it is a `kind`. Words from a fixed list may be in any case."""
    if get_origin(kind) is Literal:
        word = checked(key, value, str).strip().lower()
        if word not in get_args(kind):
            advice = did_you_mean(word, get_args(kind))
            raise wrong(key, f"{_shown(value)} is not possible here. {advice}")
        return word
    if kind is float:
        if is_seconds(value):
            return float(value)
    elif type(value) is kind:
        return value
    raise wrong(key, f"expected {_WANTED[kind]}, found {_shown(value)}.")


def is_seconds(value: object) -> TypeGuard[float]:
    if isinstance(value, bool) or not isinstance(value, int | float):
        return False
    return 0 < value <= MAX_SECONDS


def is_too_deep(value: object, levels: int = 20) -> bool:
    """Options are pickled for the worker, and pickle recurses."""
    if not isinstance(value, dict | list):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(is_too_deep(item, levels - 1) for item in items)


def table(key: str, value: object, known: Iterable[str] | None = None) -> Table:
    """A table with its keys in lower case, and all of them `known`."""
    prefix = f"{key}." if key else ""
    lowered: Table = {}
    for name, item in checked(key, value, dict).items():
        if name.lower() in lowered:
            raise wrong(prefix + name, "it is set twice, in different cases.")
        if known is not None and name.lower() not in known:
            raise wrong(prefix + name, f"there is no such key. {did_you_mean(name, known)}")
        lowered[name.lower()] = item
    return lowered


def _shown(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return f'"{excerpt(value)}"'
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "an array"
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    return str(value)
