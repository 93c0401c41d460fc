"""Lessons, which are TOML files: the bundled course, and a teacher's own.

The first paint needs `COURSE`, so the reader of the files is imported only when one is read.
"""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from hackenbush.files import FileError, decode, read_file
from hackenbush.messages import HackenbushError, phrase_of, sanitize

if TYPE_CHECKING:
    from hackenbush.course.lessons.lesson import Lesson

COURSE = (
    "rules",
    "counting",
    "zero",
    "half",
    "rows",
    "greedy",
    "trees",
    "simplest",
    "comparing",
    "cycles",
    "safe",
    "held",
    "neutral",
    "nim",
    "mex",
    "colon",
    "fusion",
    "up",
    "flowers",
    "weight",
    "mountain",
)
"""The ids of the bundled lessons. Progress files hold them, so none may ever change."""

SECONDS = 10.0
"""How long the solver may take over one answer or claim."""

# No bundled id has a colon, so a teacher's file cannot take one, whatever its name.
FILE_PREFIX = "file:"


@cache
def bundled_lesson(lesson_id: str) -> "Lesson":
    from hackenbush.course.lessons.lesson import parse_lesson

    path = Path(__file__).with_name("bundled") / f"{lesson_id}.toml"
    return parse_lesson(lesson_id, path.read_text(encoding="utf-8"))


def lesson_id_of(path: Path) -> str:
    """Return the id under which the record knows a teacher's lesson."""
    return FILE_PREFIX + path.stem.lower()


def read_lesson(path: Path) -> "Lesson":
    """Read a teacher's lesson, which may take seconds.

    An error names the file without its folder, since a guest in a browser may see it.
    """
    from hackenbush.course.lessons.lesson import parse_lesson

    name = sanitize(path.name)
    try:
        lesson = parse_lesson(lesson_id_of(path), decode(read_file(path, megabytes=1)))
    except FileError as error:
        reason = phrase_of(error).facts["reason"]
        raise FileError("Cannot read {path}: {reason}.", path=name, reason=reason) from None
    except HackenbushError as error:
        raise HackenbushError("{path}: {cause}", path=name, cause=error) from None
    return replace(lesson, file=path.absolute())


def lesson_files(folder: Path) -> list[Path]:
    """List a folder's lessons by name, without the hidden files that editors leave."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
    except OSError:
        return []
    return sorted(path for path in paths if path.suffix.lower() == ".toml")
