"""TOML text as typed models, with mistakes named by their line and key.

msgspec checks a file against its model, which is a `Table`. Keys may be in any case. A field may
carry an example, which is shown when the key is missing or its value is of the wrong type:

    command: Annotated[list[str], msgspec.Meta(examples=[["./bot"]])]

What a type cannot say, the caller checks afterwards, inside `with blame(source, key)`.
"""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, get_args, get_type_hints

import msgspec

from hackenbush.messages import HackenbushError, Phrase, did_you_mean, excerpt

KeyPath = tuple[str | int, ...]
"""The way to a value in a TOML document, such as `("step", 2, "answer")`."""

_Model = TypeVar("_Model")

# Deeper tables are the value of a strategy's option, and keep the case of their keys.
_LEVELS_OF_KEYS = 3

# By msgspec's name for each. Of several that would do, a message names the first.
_TYPE_NAMES = {
    "str": Phrase("a string in quotes"),
    "float": Phrase("a number"),
    "int": Phrase("a whole number"),
    "bool": Phrase("true or false"),
    "object": Phrase("a table"),
    "array": Phrase("an array"),
}
_MSGSPEC_ERROR = re.compile(r"(?s)(?P<problem>.*?)(?: - at `\$(?P<place>[\w.\[\]]*)`)?")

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


class Table(msgspec.Struct, forbid_unknown_fields=True):
    """A model whose fields are all the keys that a table may have."""


def parse_toml(source: str, model: type[_Model]) -> _Model:
    """Return the model that a TOML text describes, or raise `TomlError`."""
    try:
        document = tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        raise _syntax_error(source, error) from None
    return convert(source, (), _with_lower_keys(source, (), document, _LEVELS_OF_KEYS), model)


def convert(source: str, path: KeyPath, table: dict[str, Any], model: type[_Model]) -> _Model:
    """Return the table that stands at `path` in the source as a model, or raise `TomlError`."""
    try:
        return msgspec.convert(table, model)
    except msgspec.ValidationError as error:
        inner_path, cause = _explain(error, table, model)
        raise error_at(source, (*path, *inner_path), cause) from None


@contextmanager
def blame(source: str, *path: str | int) -> Iterator[None]:
    """Give an error in the block the line and the key of `path`."""
    try:
        yield
    except HackenbushError as error:
        raise error_at(source, path, error) from None


def error_at(source: str, path: KeyPath, cause: Phrase | HackenbushError) -> TomlError:
    """Return an error that gives the line and the key of `path` before the cause."""
    line = line_of(source, path)
    key = ".".join(name for name in path if isinstance(name, str))
    if not key:
        return TomlError("line {line}: {cause}", line=line, cause=cause)
    return TomlError("line {line}: {key}: {cause}", line=line, key=excerpt(key, 80), cause=cause)


def _with_lower_keys(source: str, path: KeyPath, value: Any, levels: int) -> Any:
    if levels and isinstance(value, list) and isinstance(path[-1], str):
        return [_with_lower_keys(source, (*path, i), row, levels) for i, row in enumerate(value)]
    if not (levels and isinstance(value, dict)):
        return value
    lowered = {}
    for key, item in value.items():
        if key.lower() in lowered:
            raise error_at(source, (*path, key), Phrase("it is set twice, in different cases."))
        lowered[key.lower()] = _with_lower_keys(source, (*path, key.lower()), item, levels - 1)
    return lowered


# TOML that does not fit its model.


def _explain(error: Exception, table: dict[str, Any], model: type) -> tuple[KeyPath, Phrase]:
    """Turn an error such as "Expected `str`, got `int` - at `$.step[2].text`" into our words."""
    found = _MSGSPEC_ERROR.fullmatch(str(error))
    assert found
    problem = found["problem"]
    place = found["place"] or ""
    path: KeyPath = tuple(int(s) if s.isdigit() else s for s in re.findall(r"\w+", place))
    quoted = problem.partition("`")[2].removesuffix("`")
    if problem.startswith("Object contains unknown field"):
        return (*path, quoted), _unknown_key(quoted, _keys_of(_type_at(model, path)))
    if problem.startswith("Object missing required field"):
        path = (*path, quoted)
        return path, _with_example(Phrase("this key is missing."), _type_at(model, path))
    if not problem.startswith("Expected"):
        return path, Phrase("{cause}", cause=f"{excerpt(problem, 80)}.")

    value: Any = table
    for step in path:
        value = value[step]
    expected = quoted.partition("`")[0].split(" | ")
    if place.endswith("[...]"):
        # msgspec does not say which key of a dict it means. Ours hold strings, or else tables.
        wanted = str if "str" in expected else dict
        key = next(key for key in value if not isinstance(value[key], wanted))
        path = (*path, key)
        value = value[key]
    return path, _wrong_type(expected, value, _type_at(model, path))


def _unknown_key(key: str, keys: Mapping[str, Any]) -> Phrase:
    for table, kind in keys.items():
        if isinstance(kind, type) and key in _keys_of(kind):
            return Phrase("this key belongs under [{table}].", table=table)
    return Phrase("there is no such key. {advice}", advice=did_you_mean(key, keys))


def _wrong_type(expected: list[str], value: object, kind: Any) -> Phrase:
    name = next(_TYPE_NAMES[name] for name in _TYPE_NAMES if name in expected)
    if "array" in expected and _keys_of(kind):
        name = Phrase("tables with headings in [[double brackets]]")
    cause = Phrase("expected {kind}, found {value}.", kind=name, value=_shown(value))
    return _with_example(cause, kind)


def _with_example(cause: Phrase, kind: Any) -> Phrase:
    for extra in get_args(kind):
        if isinstance(extra, msgspec.Meta) and extra.examples:
            example = toml_value(extra.examples[0])
            return Phrase("{cause} Write it like {example}.", cause=cause, example=example)
    return cause


def _shown(value: object) -> Phrase | str:
    if isinstance(value, dict):
        return _TYPE_NAMES["object"]
    if isinstance(value, list):
        return _TYPE_NAMES["array"]
    if isinstance(value, str):
        return f'"{excerpt(value)}"'
    if isinstance(value, int) and value.bit_length() > 64:
        return Phrase("a huge number")
    return toml_value(value)


def _type_at(model: type, path: KeyPath) -> Any:
    """Return the type of the last key of `path`, or None if the model does not name that key."""
    kind: Any = model
    for step in path:
        if isinstance(step, str):
            kind = _keys_of(kind).get(step)
    return kind


def _keys_of(kind: Any) -> dict[str, Any]:
    """Return the keys, with their types, of a table or of the tables in an array."""
    for member in (kind, *get_args(kind)):
        if isinstance(member, type) and issubclass(member, msgspec.Struct):
            return get_type_hints(member, include_extras=True)
    return {}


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
        if re.search(r"(?i)=\s*(?:true|false)\s*(?:#|$)", line):
            return Phrase("write true and false in lower case.")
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
