"""The file NAME.engine.toml, which says how to run an engine."""

import json
import os
import re
import shutil
import sys
import tomllib
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from hackenbush.files import ContentError, FileError, decode, read_file
from hackenbush.messages import did_you_mean, excerpt, phrase_of, sanitize
from hackenbush.plugins.errors import FaultError
from hackenbush.rules import KINDS

_DEFAULTS: dict[str, Any] = {"command": None, "description": "", "plays": [*KINDS], "folder": "."}
_SCRIPT_SUFFIX = re.compile(r"\.(py|sh|js|ts|rb|pl|lua|jl|java|jar|dll)$", re.IGNORECASE)


@dataclass(frozen=True)
class EngineFile:
    """The keys of an engine's file, checked, and with their defaults filled in."""

    command: list[str]
    description: str
    plays: list[str]
    folder: Path
    """Where the command runs. An installed file has this key, and points back with it."""

    def to_toml(self) -> str:
        # TOML reads JSON's strings and lists, but for the one character that JSON leaves bare.
        return "".join(
            f"{key} = {json.dumps(value, ensure_ascii=False, default=str)}\n"
            for key, value in asdict(self).items()
        ).replace("\x7f", r"\u007f")

    def code_files(self) -> list[Path]:
        """Return the program and the scripts that the command names. The rest may be data."""
        program, *arguments = self.command
        scripts = filter(_SCRIPT_SUFFIX.search, arguments)
        # On Windows, a command may leave out the ending of its program.
        files = [self.folder / word for word in (program, f"{program}.exe", *scripts)]
        # Unlike `Path.is_file`, this does not raise for a word that is too long to be a path.
        return list(filter(os.path.isfile, files))

    def find_program(self) -> str:
        """Return the full path of the command's program, or raise `FaultError`."""
        name = self.command[0]
        beside = self.folder / name
        endings = (".exe", ".bat", ".cmd", "") if sys.platform == "win32" else ("",)
        local = next(filter(os.path.isfile, [f"{beside}{ending}" for ending in endings]), None)
        is_path = "/" in name or os.sep in name
        if is_path and local:
            _check_runnable(local)
            return local
        if not is_path and (found := shutil.which(name)):
            return str(Path(found).absolute())
        if not local and len(words := name.split()) > 1:
            raise FaultError(
                "its program {name} is missing. If that is several words, split them: {example}",
                name=excerpt(name, 200),
                example=excerpt(json.dumps(words + self.command[1:], ensure_ascii=False), 200),
            )
        if is_path:
            raise FaultError(
                "its program {name} is missing from {folder}. Build it, or correct the command.",
                name=excerpt(name, 200),
                folder=sanitize(str(self.folder)),
            )
        if local:
            raise FaultError(
                'its program {name} is not on the PATH. To run the one beside it, say "./{name}".',
                name=excerpt(name),
            )
        raise FaultError("its program {name} is not on the PATH.", name=excerpt(name))


def read_engine_file(file: Path) -> EngineFile:
    """Read and check an engine's file, or raise `FaultError`."""
    given = _read_toml(file)
    for key in given:
        if key not in _DEFAULTS:
            raise FaultError(
                "its file has an unknown key, {key}. {hint}",
                key=excerpt(key),
                hint=did_you_mean(key, _DEFAULTS),
            )
    keys = _DEFAULTS | given
    if not _are_words(keys["command"]):
        raise _wrong_value("command", '["./bot", "--fast"]')
    if not isinstance(keys["description"], str):
        raise _wrong_value("description", '"Takes its highest stone."')
    if not _are_words(keys["plays"]) or not set(keys["plays"]) <= set(KINDS):
        raise _wrong_value("plays", json.dumps(KINDS))
    if not _are_words([keys["folder"]]):
        raise _wrong_value("folder", '"build"')
    # A link to the file stands for the file, so the program is looked for beside the original.
    keys["folder"] = Path(os.path.realpath(file)).parent / keys["folder"]
    return EngineFile(**keys)


def _check_runnable(program: str) -> None:
    """Raise `FaultError` for a file that the system is sure to refuse to run."""
    if sys.platform != "win32":
        if not os.access(program, os.X_OK):
            raise FaultError(
                "its program {path} cannot be run: it is not executable. Use chmod +x on it.",
                path=sanitize(program),
            )
        with suppress(OSError), Path(program).open("rb") as file:
            start = file.read(256)
            if not start.startswith(b"#!") and b"\0" not in start:
                raise FaultError(
                    "its program {path} cannot be run: it is a script with no #! line. "
                    "Add one, or put its interpreter first in the command.",
                    path=sanitize(program),
                )


def _read_toml(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(decode(read_file(file)))
    except (FileError, ContentError) as error:
        raise FaultError("{cause}", cause=phrase_of(error)) from None
    except (ValueError, RecursionError) as error:
        raise FaultError("its file is not TOML: {error}.", error=excerpt(str(error), 200)) from None


def _are_words(value: object) -> bool:
    """Tell whether `value` is a list of strings that a command could hold, and is not empty."""
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(word, str) and "\0" not in word for word in value)


def _wrong_value(key: str, example: str) -> FaultError:
    return FaultError(
        "its file needs a line like this: {key} = {example}", key=key, example=example
    )
