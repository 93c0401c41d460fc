"""Describing a strategy and its `Options` dataclass, and filling that from what a config says."""

import inspect
import json
import re
import sys
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import MISSING, Field, fields
from enum import Enum
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

from hackenbush.messages import did_you_mean, excerpt, sanitize
from hackenbush.plugins.catalog import OptionInfo, Plugin, StrategyInfo
from hackenbush.plugins.errors import OptionError
from hackenbush.plugins.strategy import Strategy
from hackenbush.rules import KINDS


def describe(strategy: type[Strategy], plugin: Plugin) -> StrategyInfo:
    """Return the facts about a strategy as plain data, which can leave its process."""
    summary = inspect.cleandoc(strategy.__doc__ or "").partition("\n\n")[0]
    version = plugin.version or getattr(sys.modules.get(strategy.__module__), "__version__", "")
    return StrategyInfo(
        name=sanitize(strategy.name),
        description=excerpt(summary, 300),
        source=plugin.source,
        version=excerpt(str(version)),
        plays=frozenset(kind for kind in KINDS if kind in strategy.plays),
        options=describe_options(strategy),
    )


def describe_options(strategy: type[Strategy]) -> tuple[OptionInfo, ...]:
    declared = getattr(strategy, "Options", None)
    if declared is None:
        return ()
    try:
        hints = get_type_hints(declared)
    except NameError:  # Annotations may name what only a type checker imports.
        hints = {}
    return tuple(
        OptionInfo(
            sanitize(field.name),
            _type_text(hints.get(field.name, field.type)),
            _default(field),
            _description(field),
        )
        for field in fields(declared)
        if field.init
    )


def fill_options(strategy: type[Strategy], given: Mapping[str, object], bot: str) -> object:
    """Return the checked instance of `strategy.Options`, or None if it has no options."""
    declared = getattr(strategy, "Options", None)
    if not declared and not given:
        return None
    known = {}
    if declared:
        known = {field.name: field for field in fields(declared) if field.init}
    # A config may write a name in any case.
    spelling = {name.casefold(): name for name in known}
    values = {}
    for key, value in given.items():
        name = key if key in known else spelling.get(key.casefold(), key)
        values[name] = value
    bot = sanitize(bot)
    for key in values:
        if not known:
            raise OptionError(
                "{bot} takes no options, but was given {key}.", bot=bot, key=excerpt(key)
            )
        if key not in known:
            hint = did_you_mean(key, known)
            raise OptionError(
                "{bot} has no option {key}. {hint}", bot=bot, key=excerpt(key), hint=hint
            )
    assert declared
    for key, field in known.items():
        if key not in values and field.default is MISSING and field.default_factory is MISSING:
            raise OptionError("{bot} needs the option {key}.", bot=bot, key=key)
    return _convert(values, declared, bot) if values else declared()


def read_option(text: str, kind: str) -> object:
    """Return the value that someone has typed for an option of the type `OptionInfo.type`.

    It is written as in TOML, but a string needs no quotes, and True and .5 will do.
    """
    kinds = set(kind.split(" | ")) - {"None"}
    value = _read_value(text.lower() if kinds == {"bool"} else text)
    takes_only_text = all(one == "str" or one.startswith("'") for one in kinds)
    return text if takes_only_text and not isinstance(value, str) else value


def _read_value(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return tomllib.loads(f"value = {text}")["value"]
    for number in (int, float):
        with suppress(ValueError):
            return number(text)
    return text


def _convert(values: dict[str, object], declared: type, bot: str) -> object:
    import msgspec

    try:
        return msgspec.convert(values, declared)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$.")
        problem = excerpt(problem.replace("`", "").rstrip("."), 200)
        key = re.split(r"[\[.`]", place)[0]
        if key not in values:
            raise OptionError(
                "{bot} refuses its options: {problem}.", bot=bot, problem=problem
            ) from None
        if problem.startswith("Invalid enum value"):
            problem = f"Expected {_type_text(get_type_hints(declared)[key])}"
        raise OptionError(
            "{bot} cannot take {key} = {value}. {problem}.",
            bot=bot,
            key=key,
            value=excerpt(json.dumps(values[key], default=str, ensure_ascii=False)),
            problem=problem,
        ) from None


def _type_text(hint: object) -> str:
    if get_origin(hint) is Literal:
        text = " | ".join(map(repr, get_args(hint)))
    elif get_origin(hint) in (Union, UnionType):
        text = " | ".join(map(_type_text, get_args(hint)))
    elif isinstance(hint, type) and issubclass(hint, Enum):
        text = " | ".join(repr(member.value) for member in hint)
    else:
        text = hint.__name__ if isinstance(hint, type) else str(hint)
    return excerpt(text.replace("NoneType", "None"), 200)


def _description(field: Field[Any]) -> str:
    return excerpt(" ".join(str(field.metadata.get("description") or "").split()), 200)


def _default(field: Field[Any]) -> object:
    """Return the default as JSON data, since a plugin's own objects cannot leave its process."""
    value = field.default if field.default_factory is MISSING else field.default_factory()
    if value is MISSING:
        return None
    return json.loads(json.dumps(value, default=_to_json, skipkeys=True))


def _to_json(value: object) -> object:
    return value.value if isinstance(value, Enum) else str(value)
