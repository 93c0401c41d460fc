"""Records that are handed in: exporting one's own, and summing up those of a class."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hackenbush.course.campaign import STAGES
from hackenbush.course.lessons import COURSE, FILE_PREFIX
from hackenbush.course.progress import Progress
from hackenbush.files import ContentError, FileError, decode, read_file, write_atomically
from hackenbush.messages import HackenbushError, sanitize


class Summary(NamedTuple):
    """One student's figures. The fields are the keys of the JSON."""

    name: str
    stages: int
    stars: int
    rating: int | None
    puzzles_solved: int
    puzzles_tried: int
    practice_solved: int
    practice_tried: int
    best_streak: int
    wins: int
    losses: int
    weakest_kind: str | None
    game_rating: int | None
    lessons: dict[str, str]
    """`done` or `hinted`, by the id of each lesson that was finished."""


def summarize(name: str, progress: Progress) -> Summary:
    games = sum(progress.games.values(), Counter[bool]())
    weakness = progress.weakness
    return Summary(
        name,
        stages=sum(progress.stars[stage.id] > 0 for stage in STAGES),
        stars=progress.total_stars,
        rating=round(progress.rating) if progress.rated else None,
        puzzles_solved=progress.rated_solved,
        puzzles_tried=len(progress.rated),
        practice_solved=sum(progress.practice.values()),
        practice_tried=len(progress.practice),
        best_streak=progress.best_streak,
        wins=games[True],
        losses=games[False],
        weakest_kind=weakness.kind if weakness and weakness.is_clear else None,
        game_rating=round(progress.rated_games.rating) if progress.rated_games.begun else None,
        lessons={key: "hinted" if hinted else "done" for key, hinted in progress.lessons.items()},
    )


def student_names(files: Sequence[Path]) -> list[str]:
    """Name each record after its file, or after its path if two files have one name."""
    stems = Counter(path.stem for path in files)
    return [path.stem if stems[path.stem] == 1 else str(path) for path in files]


def added_lessons(summaries: Sequence[Summary]) -> list[str]:
    """List the ids of the teachers' own lessons that any student has finished."""
    ids = {lesson for summary in summaries for lesson in summary.lessons}
    return sorted(lesson for lesson in ids if lesson.startswith(FILE_PREFIX))


def spreadsheet(summaries: Sequence[Summary]) -> list[list[object]]:
    """Return the headings and a row for each student. Each lesson has a column."""
    lessons = [*COURSE, *added_lessons(summaries)]
    figures = [field for field in Summary._fields if field != "lessons"]
    rows: list[list[object]] = [[*figures, *lessons]]
    for summary in summaries:
        numbers = [getattr(summary, field) for field in figures]
        marks = [summary.lessons.get(lesson) for lesson in lessons]
        rows.append(numbers + marks)
    return rows


def read_record(path: Path, *, is_own: bool = False) -> Progress:
    """Read a record, or raise an error that names the file if nothing in it is an entry.

    Only one's own may be missing or empty, as it is until the first lesson or game.
    """
    name = sanitize(str(path))
    try:
        data = b"" if is_own and not path.exists() else read_file(path)
    except ContentError as error:
        raise FileError("{path}: {cause}", path=name, cause=error) from None
    if not is_own:
        # An editor may have changed the encoding. A file that a crash tore is read as it is.
        with suppress(ContentError):
            data = decode(data).encode()
    progress = Progress(path, lambda error: None, data)
    if progress.is_empty and progress.passed_over:
        raise FileError(
            "{path}: This is no record that this release can read. "
            "A student writes one with progress --export NAME.",
            path=name,
        )
    if progress.is_empty and not is_own:
        raise FileError("{path}: This file is empty. Ask for the record again.", path=name)
    return progress


def export_record(own: Path, path: Path) -> None:
    """Copy one's own record to `path`, where it may replace only an earlier export."""
    progress = read_record(own, is_own=True)
    if progress.is_empty:
        raise HackenbushError("There is no record to export yet. Finish a lesson or a game first.")
    data = progress.text().encode()
    # The record only grows, so an earlier export of it is its beginning.
    if path.exists() and not data.startswith(read_file(path)):
        name = sanitize(str(path))
        raise FileError("{path} holds something else. Choose another name.", path=name)
    write_atomically(path, data)
