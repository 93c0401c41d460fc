"""TOML text as typed models, with mistakes named by their line and key.

A model is a dataclass or a `msgspec.Struct` whose fields are the keys of a table. Keys, and the
words of a `Literal` or an `Enum`, may be in any case. A field's type may carry two extras:

    name: Annotated[str, checked_name]
    command: Annotated[list[str], msgspec.Meta(examples=[["./bot"]])]

A function gets the value once its type is right, and returns it or raises `HackenbushError`.
An example is shown when the key is missing, or its value is of the wrong type.
"""

import inspect
import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from enum import EnumType
from functools import cache, lru_cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec

from hackenbush.messages import HackenbushError, Phrase, did_you_mean, excerpt, one_of

KeyPath = tuple[str | int, ...]
"""The way to a value in a TOML document, such as `("step", 2, "answer")`."""

_Model = TypeVar("_Model")

_TABLE = Phrase("a table")
_ARRAY = Phrase("an array")
_TYPE_NAMES: dict[object, Phrase] = {
    bool: Phrase("true or false"),
    **dict.fromkeys((str, Path), Phrase("a string in quotes")),
    int: Phrase("a whole number"),
    float: Phrase("a number"),
}

# What a word processor or a Chinese input method types in place of TOML's signs.
_LOOKALIKES = {
    **dict.fromkeys("“”„＂", '"'),
    **dict.fromkeys("‘’＇", "'"),
    **dict.fromkeys("\u3000\xa0", " "),
    **dict(zip("＝，［］【】＃", "=,[][]#", strict=True)),
}

# Strings and comments are matched whole, so that the brackets and line ends in them do not count.
_TOKEN = re.compile(
    r'''"""(?:\\.|[^\\])*?"{3,5}|\'\'\'.*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#[^\n]*|[][{}\n]''',
    re.DOTALL,
)

BACKSLASH_ADVICE = Phrase(
    "a backslash between double quotes begins an escape, such as \\t for a tab. "
    "Put a Windows path between single quotes, as in 'C:\\bots\\bot.exe'."
)


class TomlError(HackenbushError):
    """The text is not TOML, or does not fit its model. The caller names the file."""


def parse_toml(source: str, model: type[_Model]) -> _Model:
    """Return the model that a TOML text describes, or raise `TomlError`."""
    try:
        document = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        raise _syntax_error(source, error) from None
    result: _Model = convert(source, (), document, model)
    return result


def error_at(source: str, path: KeyPath, cause: Phrase | HackenbushError) -> TomlError:
    """Return an error that gives the line and the key of `path` before the cause."""
    line = line_of(source, path)
    key = ".".join(name for name in path if isinstance(name, str))
    if not key:
        return TomlError("line {line}: {cause}", line=line, cause=cause)
    return TomlError("line {line}: {key}: {cause}", line=line, key=excerpt(key, 80), cause=cause)


# From tables to models. msgspec checks each value. The way down to it is walked here, because
# msgspec neither ignores the case of a key, nor names the key of a dict in its errors.


def convert(source: str, path: KeyPath, value: object, kind: Any) -> Any:
    """Return `value`, which stands at `path` in the source, as a `kind`, or raise `TomlError`."""
    shape = _shape_for(value, kind)
    if isinstance(value, dict) and _is_model(shape):
        value = _as_model(source, path, value, shape)
    elif isinstance(value, dict) and get_origin(shape) is dict:
        value = _as_dict(source, path, value, get_args(shape)[1])
    elif isinstance(value, list) and get_origin(shape) in (list, tuple):
        item_kind = get_args(shape)[0]
        items = [convert(source, (*path, i), item, item_kind) for i, item in enumerate(value)]
        value = get_origin(shape)(items)
    else:
        value = _as_plain_value(source, path, value, kind)
    try:
        for check in filter(callable, _extras(kind)):
            value = check(value)
    except HackenbushError as error:
        raise error_at(source, path, error) from None
    return value


def _as_model(source: str, path: KeyPath, table: dict[str, object], model: type) -> object:
    kinds = _fields(model)
    values = {}
    for key, value in _with_lower_keys(source, path, table).items():
        if key not in kinds:
            raise error_at(source, (*path, key), _unknown_key(key, kinds))
        values[key] = convert(source, (*path, key), value, kinds[key])
    for key in _required_keys(model):
        if key not in values:
            cause = _with_example(Phrase("this key is missing."), kinds[key])
            raise error_at(source, (*path, key), cause)
    return model(**values)


def _as_dict(source: str, path: KeyPath, table: dict[str, object], kind: Any) -> dict[str, Any]:
    lowered = _with_lower_keys(source, path, table)
    return {key: convert(source, (*path, key), value, kind) for key, value in lowered.items()}


def _as_plain_value(source: str, path: KeyPath, value: object, kind: Any) -> Any:
    try:
        choices = _choices(_shape_for(value, kind))
        if choices and isinstance(value, str):
            value = one_of(value, choices)
        return msgspec.convert(value, kind, dec_hook=lambda made, given: made(given))
    except HackenbushError as error:
        raise error_at(source, path, error) from None
    except msgspec.ValidationError:
        cause = Phrase("expected {kind}, found {value}.", kind=_name_of(kind), value=_shown(value))
        raise error_at(source, path, _with_example(cause, kind)) from None


def _with_lower_keys(source: str, path: KeyPath, table: dict[str, object]) -> dict[str, object]:
    lowered = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise error_at(source, (*path, key), Phrase("it is set twice, in different cases."))
        lowered[key.lower()] = value
    return lowered


def _unknown_key(key: str, kinds: Mapping[str, Any]) -> Phrase:
    for table, kind in kinds.items():
        if _is_model(kind) and key in _fields(kind):
            return Phrase("this key belongs under [{table}].", table=table)
    return Phrase("there is no such key. {advice}", advice=did_you_mean(key, kinds))


def _with_example(cause: Phrase, kind: Any) -> Phrase:
    for extra in _extras(kind):
        if isinstance(extra, msgspec.Meta) and extra.examples:
            example = toml_value(extra.examples[0])
            return Phrase("{cause} Write it like {example}.", cause=cause, example=example)
    return cause


def _name_of(kind: Any) -> Phrase:
    shape = _alternatives(kind)[0]
    if _is_model(shape) or get_origin(shape) is dict:
        return _TABLE
    if get_origin(shape) not in (list, tuple):
        return _TYPE_NAMES[str if _choices(shape) else shape]
    if _is_model(get_args(shape)[0]):
        return Phrase("tables with headings in [[double brackets]]")
    return _ARRAY


def _shown(value: object) -> Phrase | str:
    if isinstance(value, dict):
        return _TABLE
    if isinstance(value, list):
        return _ARRAY
    if isinstance(value, str):
        return f'"{excerpt(value)}"'
    if isinstance(value, int) and value.bit_length() > 64:
        return Phrase("a huge number")
    return toml_value(value)


# What a type says.


def _is_model(kind: Any) -> bool:
    return is_dataclass(kind) or msgspec.Struct in getattr(kind, "__mro__", ())


@cache
def _fields(model: Any) -> dict[str, Any]:
    return get_type_hints(model, include_extras=True)


@cache
def _required_keys(model: Any) -> list[str]:
    parameters = inspect.signature(model).parameters
    return [key for key, field in parameters.items() if field.default is field.empty]


def _extras(kind: Any) -> tuple[Any, ...]:
    return get_args(kind)[1:] if get_origin(kind) is Annotated else ()


def _alternatives(kind: Any) -> list[Any]:
    """Return the members of a union, or else the one type, without extras. TOML has no None."""
    if get_origin(kind) is Annotated:
        kind = get_args(kind)[0]
    if get_origin(kind) in (Union, UnionType):
        return [member for member in get_args(kind) if member is not NoneType]
    return [kind]


def _shape_for(value: object, kind: Any) -> Any:
    """Return the member of a union that has the value's type, or else the first."""
    members = _alternatives(kind)
    return next((member for member in members if get_origin(member) is type(value)), members[0])


def _choices(kind: Any) -> Sequence[str]:
    if isinstance(kind, EnumType):
        return [member.value for member in kind]  # type: ignore[var-annotated]
    return get_args(kind) if get_origin(kind) is Literal else ()


# Text that is not TOML.


def _syntax_error(source: str, error: Exception) -> TomlError:
    cause = _likely_cause(source, error)
    if cause:
        return TomlError("line {line}: {cause}", line=_failing_line(source, error), cause=cause)
    return TomlError("this is not TOML: {cause}.", cause=excerpt(str(error), 200))


def _failing_line(source: str, error: Exception) -> int:
    found = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    return int(found[1]) if found else source.rstrip().count("\n") + 1


def _likely_cause(source: str, error: Exception) -> Phrase | None:
    """Return the usual slip that explains tomllib's error, if one does."""
    if str(error).startswith(("Unescaped '\\'", "Invalid hex value", "Escaped character")):
        return BACKSLASH_ADVICE
    number = _failing_line(source, error)
    lines = source.split("\n")
    line = lines[number - 1]
    signs = [sign for sign in line if sign in _LOOKALIKES]
    lines[number - 1] = line.translate(str.maketrans(_LOOKALIKES))
    if signs and _is_toml_up_to(lines, number):
        return _lookalike_advice(signs[0])
    if str(error).startswith("Invalid value"):
        return Phrase('this is not a TOML value. Text needs quotes, as in key = "text".')
    if str(error).startswith(("Invalid statement", "Expected '='")):
        return Phrase('{text} is neither a [heading] nor like key = "text".', text=excerpt(line))
    return None


def _is_toml_up_to(lines: list[str], number: int) -> bool:
    # The spare line sets an error at the end of the text apart from one in its last line.
    source = "\n".join([*lines, "#"])
    try:
        tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        return _failing_line(source, error) > number
    return True


def _lookalike_advice(sign: str) -> Phrase:
    plain = _LOOKALIKES[sign]
    if plain == " ":
        return Phrase("this line has a special space. TOML needs plain ones.")
    if plain in "\"'":
        return Phrase("{sign} is a curly quote. TOML needs {plain}.", sign=sign, plain=plain)
    return Phrase("{sign} is a full-width sign. TOML needs {plain}.", sign=sign, plain=plain)


# Where each key stands, which tomllib does not keep.


def line_of(source: str, path: KeyPath, quote: str = "", repeats: int = 0) -> int:
    """Return the line of the key at `path` in valid TOML, or of the nearest key that holds it.

    With `quote`, it is the line in the key's value that has this text between quotes or backticks,
    after `repeats` earlier copies.
    """
    statements = _statements_by_key(source)
    path = tuple(name.lower() if isinstance(name, str) else name for name in path)
    while path not in statements:
        path = path[:-1]
    line, text = statements[path]
    if quote:
        copies = list(re.finditer(f"(?<=[`\"']){re.escape(quote)}(?=[`\"'])", text))
        if repeats < len(copies):
            line += text.count("\n", 0, copies[repeats].start())
    return line


@lru_cache(maxsize=1)
def _statements_by_key(source: str) -> dict[KeyPath, tuple[int, str]]:
    found: dict[KeyPath, tuple[int, str]] = {(): (1, "")}
    last_index: dict[KeyPath, int] = {}
    table: KeyPath = ()
    for line, text in _statements(source):
        keys = _first_keys(tomllib.loads(text))
        start = text.lstrip()
        if start.startswith("["):
            table = _table_path(keys, start.startswith("[["), last_index)
            path = table
        else:
            path = (*table, *keys)
        for length in range(1, len(path) + 1):
            found.setdefault(path[:length], (line, text))
    return found


def _table_path(keys: list[str], is_array: bool, last_index: dict[KeyPath, int]) -> KeyPath:
    """Return the path that a heading opens, and count it in `last_index` if it is a `[[row]]`."""
    path: KeyPath = ()
    for depth, key in enumerate(keys, 1):
        path = (*path, key)
        if is_array and depth == len(keys):
            last_index[path] = last_index.get(path, -1) + 1
        if path in last_index:
            path = (*path, last_index[path])
    return path


def _statements(source: str) -> Iterator[tuple[int, str]]:
    """Yield each heading, and each key with its value, after the number of its first line."""
    line = 1
    start = 0
    depth = 0
    for token in _TOKEN.finditer(source + "\n"):
        if token[0] in ("[", "{"):
            depth += 1
        elif token[0] in ("]", "}"):
            depth -= 1
        elif token[0] == "\n" and depth == 0:
            text = source[start : token.end()]
            yield line, text
            line += text.count("\n")
            start = token.end()


def _first_keys(value: object) -> list[str]:
    """Return the keys of `a.b = 1` or of `[a.b]`, in lower case."""
    keys = []
    while isinstance(value, dict) and len(value) == 1:
        [(key, value)] = value.items()
        keys.append(key.lower())
    return keys


# Writing.


def toml_key(key: str) -> str:
    """Return a key as TOML, in quotes if it needs them."""
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key)


def toml_value(value: object) -> str:
    """Return a value as one line of TOML, which is also safe to print."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str | Path):
        quoted = json.dumps(str(value), ensure_ascii=False)
        return "".join(sign if sign.isprintable() else f"\\U{ord(sign):08x}" for sign in quoted)
    if isinstance(value, Mapping):
        pairs = [f"{toml_key(key)} = {toml_value(item)}" for key, item in value.items()]
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return str(value)
