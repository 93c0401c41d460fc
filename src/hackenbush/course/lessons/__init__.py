"""Lessons, which are TOML files: the bundled course, and a teacher's own."""

from functools import cache
from pathlib import Path

from hackenbush.course.lessons.lesson import Lesson, LessonError, parse_lesson
from hackenbush.files import ContentError, FileError, decode, read_file
from hackenbush.messages import phrase_of, sanitize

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

# No bundled id has a colon, so a teacher's file cannot take one, whatever its name.
FILE_PREFIX = "file:"


@cache
def bundled_lesson(lesson_id: str) -> Lesson:
    path = Path(__file__).with_name("bundled") / f"{lesson_id}.toml"
    return parse_lesson(lesson_id, path.read_text(encoding="utf-8"))


def lesson_id_of(path: Path) -> str:
    return FILE_PREFIX + path.stem.lower()


def read_lesson(path: Path) -> Lesson:
    """Read a teacher's lesson, which may take seconds.

    An error names the file without its folder, since a guest in a browser may see it.
    """
    name = sanitize(path.name)
    try:
        return parse_lesson(lesson_id_of(path), decode(read_file(path, megabytes=1)))
    except FileError as error:
        reason = phrase_of(error).facts["reason"]
        raise LessonError("Cannot read {path}: {reason}.", path=name, reason=reason) from None
    except (LessonError, ContentError) as error:
        raise LessonError("{path}: {cause}", path=name, cause=error) from None


def lesson_files(folder: Path) -> list[Path]:
    """List a folder's lessons by name, without the hidden files that editors leave."""
    try:
        paths = list(folder.iterdir())
    except OSError:
        return []
    return sorted(p for p in paths if p.suffix.lower() == ".toml" and not p.name.startswith("."))
