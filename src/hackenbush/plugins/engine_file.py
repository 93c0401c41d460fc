"""The file NAME.engine.toml, which says how to run an engine."""

import codecs
import os
import re
import shutil
import sys
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from hackenbush.files import ContentError, FileError, decode, read_file
from hackenbush.messages import HackenbushError, excerpt, one_of, phrase_of, sanitize
from hackenbush.plugins.errors import StrategyError
from hackenbush.rules import KINDS
from hackenbush.toml_files import BACKSLASH_ADVICE, Table, TomlError, blame, parse_toml, toml_value

_SCRIPT_SUFFIX = re.compile(r"\.(py|sh|js|ts|rb|pl|lua|jl|java|jar|dll)$", re.IGNORECASE)
_PROGRAM_ENDINGS = (".exe", ".bat", ".cmd", "") if sys.platform == "win32" else ("",)

# What TOML makes of \b, \t, \n, \f and \r, so that "C:\temp\bot" is valid by accident.
_ESCAPED = re.compile("[\b\t\n\f\r]")
# An argument may have those on purpose, as a script after -c does. These ones are paths.
_PATH_ARGUMENT = re.compile(
    r"""(^|^-[\w-]+=) ([A-Za-z]:|\.\.?|~) [\\\b\t\n\f\r]  # C:\temp, or --book=.\book
    | ^[^ ]+ \.\w{1,4}$                                 # data\net.bin
    | [\b]                                              # nobody means a backspace""",
    re.VERBOSE,
)
# These interpreters pass over a carriage return at the end of their #! line.
_TAKES_CRLF = re.compile(rb"(perl|ruby) +-|env +-S")


def _checked_command(command: list[str]) -> list[str]:
    """Return the command with `~/` expanded, as a shell would."""
    if not command:
        raise HackenbushError("it must not be empty.")
    for index, word in enumerate(command):
        _check_word(word, is_path=index == 0 or bool(_PATH_ARGUMENT.search(word)))
    return [_with_home(word) if word.startswith(("~/", "~\\")) else word for word in command]


def _checked_kinds(kinds: tuple[str, ...]) -> tuple[str, ...]:
    if not kinds:
        raise HackenbushError("it must not be empty.")
    return tuple(one_of(kind, KINDS) for kind in kinds)


def _check_word(word: str, *, is_path: bool) -> None:
    if "\0" in word:
        raise HackenbushError("it cannot hold a null character.")
    if is_path and _ESCAPED.search(word):
        raise HackenbushError("{cause}", cause=BACKSLASH_ADVICE)


def _with_home(path: str) -> str:
    return os.path.expanduser(path)  # noqa: PTH111 (it never raises)


class _EngineTable(Table):
    command: Annotated[list[str], Meta(examples=[["./bot", "--fast"]])]
    description: str = ""
    plays: Annotated[tuple[str, ...], Meta(examples=[KINDS])] = KINDS
    folder: str = ""


@dataclass(frozen=True)
class EngineFile:
    """The keys of an engine's file, once they are checked."""

    command: list[str]
    description: str
    plays: tuple[str, ...]
    folder: Path
    """Where the command runs. An installed file has this key, and points back with it."""

    def to_toml(self) -> str:
        return "".join(f"{key} = {toml_value(value)}\n" for key, value in asdict(self).items())

    def code_files(self) -> list[Path]:
        """Return the program and the scripts that the command names. The rest may be data."""
        program, *arguments = self.command
        scripts = filter(_SCRIPT_SUFFIX.search, arguments)
        # On Windows, a command may leave out the ending of its program.
        files = [self.folder / word for word in (program, f"{program}.exe", *scripts)]
        # Unlike `Path.is_file`, this does not raise for a word that is too long to be a path.
        return list(filter(os.path.isfile, files))

    def find_program(self) -> str:
        """Return the full path of the command's program, or raise `StrategyError`."""
        name = self.command[0]
        program = self._local_program() if _is_path(name) else shutil.which(name)
        if program is None:
            raise self._missing_program()
        if sys.platform != "win32":
            _check_runnable(program)
        return str(Path(program).absolute())

    def _local_program(self) -> str | None:
        stem = self.folder / self.command[0]
        files = [f"{stem}{ending}" for ending in _PROGRAM_ENDINGS]
        return next(filter(os.path.isfile, files), None)

    def _missing_program(self) -> StrategyError:
        name, *arguments = self.command
        if self._local_program():
            return StrategyError(
                'its program {name} is not on the PATH. To run the one beside it, say "./{name}".',
                name=excerpt(name),
            )
        if len(name.split()) > 1:
            return StrategyError(
                "its program {name} is missing. If that is several words, split them: {example}",
                name=excerpt(name, 200),
                example=excerpt(toml_value(name.split() + arguments), 200),
            )
        if _is_path(name):
            return StrategyError(
                "its program {name} is missing from {folder}. Build it, or correct the command.",
                name=excerpt(name, 200),
                folder=sanitize(str(self.folder)),
            )
        return StrategyError("its program {name} is not on the PATH.", name=excerpt(name))


def read_engine_file(file: Path) -> EngineFile:
    """Read and check an engine's file, or raise `StrategyError`."""
    try:
        source = decode(read_file(file))
        table = parse_toml(source, _EngineTable)
        with blame(source, "command"):
            command = _checked_command(table.command)
        with blame(source, "plays"):
            plays = _checked_kinds(table.plays)
        with blame(source, "folder"):
            _check_word(table.folder, is_path=True)
    except (FileError, ContentError) as error:
        raise StrategyError("{cause}", cause=phrase_of(error)) from None
    except TomlError as error:
        raise StrategyError("in its file, {cause}", cause=phrase_of(error)) from None
    # A link to the file stands for the file, so the program is looked for beside the original.
    folder = Path(os.path.realpath(file)).parent / _with_home(table.folder)
    return EngineFile(command, table.description, plays, folder)


def _is_path(program: str) -> bool:
    return "/" in program or os.sep in program


def _check_runnable(program: str) -> None:
    """Raise `StrategyError` for a file that a POSIX system is sure to refuse to run."""
    path = sanitize(program)
    if not os.access(program, os.X_OK):
        raise StrategyError(
            "its program {path} cannot be run: it is not executable. Use chmod +x on it.", path=path
        )
    try:
        with Path(program).open("rb") as file:
            start = file.read(256)
    except OSError:
        # A program may be run without the right to read it.
        return
    if start.startswith(codecs.BOM_UTF8 + b"#!"):
        raise StrategyError(
            "its program {path} cannot be run: a byte order mark stands before its #! line. "
            "Save it as UTF-8 without one.",
            path=path,
        )
    if start.startswith(b"#!"):
        first_line = start.partition(b"\n")[0]
        if first_line.endswith(b"\r") and not _TAKES_CRLF.search(first_line):
            raise StrategyError(
                "its program {path} cannot be run: its #! line has a Windows line end (CRLF). "
                "Save it with LF line ends.",
                path=path,
            )
    elif b"\0" not in start:
        raise StrategyError(
            "its program {path} cannot be run: it is a script with no #! line. "
            "Add one, or put its interpreter first in the command.",
            path=path,
        )
