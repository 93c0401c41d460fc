"""`progress`: print or export the player's record, or tabulate those of a class."""

import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import click
from rich.cells import cell_len

from hackenbush.cli import output
from hackenbush.cli.options import json_option
from hackenbush.cli.output_file import explain_write_error
from hackenbush.config import paths
from hackenbush.course.campaign import STAGES
from hackenbush.course.lessons import COURSE, FILE_PREFIX, bundled_lesson
from hackenbush.course.progress import Progress
from hackenbush.files import ContentError, FileError, decode, read_file, write_atomically
from hackenbush.messages import HackenbushError, excerpt, sanitize
from hackenbush.quoting import csv_text

_LEGEND = "✓ done   h done with hints   · not done"


class _Record(NamedTuple):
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
    lessons: dict[str, str]


@click.command("progress", short_help="Print your record, or a table of a class's.")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path), metavar="[FILE]...")
@click.option("--export", metavar="NAME", help="Write your record as NAME.jsonl, to hand in.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet.")
@json_option
def command(files: tuple[Path, ...], export: str | None, as_csv: bool, as_json: bool) -> None:
    """Print your record, or a table with a row for each FILE that a student has exported."""
    if (export is not None) + as_csv + as_json > 1 or (export is not None and files):
        raise click.UsageError("Give only one of --json, --csv and --export, which takes no FILE.")
    own = paths.progress_file()
    if export is not None:
        _export(own, export)
        return
    records = _class_records(files) if files else [_record("you", _read(own, missing_ok=True))]
    if as_json:
        output.echo_json([record._asdict() for record in records])
    elif as_csv:
        output.echo_csv(csv_text(_csv_rows(records)))
    elif records:
        output.echo("\n".join(_class_table(records) if files else _own_lines(records[0])))
    if len(records) < len(files):
        sys.exit(2)


def _export(own: Path, name: str) -> None:
    if not name.strip():
        raise click.UsageError("--export needs a name, such as your own.")
    if _read(own, missing_ok=True).is_empty:
        raise HackenbushError("There is no record to export yet. Finish a lesson or a game first.")
    data, path = read_file(own), Path(name.removesuffix(".jsonl") + ".jsonl")
    text, shown = data.decode(errors="replace"), sanitize(str(path))
    # The record only grows, so an earlier export of it is its beginning.
    if path.exists() and not text.encode().startswith(read_file(path)):
        raise FileError("{path} holds something else. Choose another name.", path=shown)
    with explain_write_error(path):
        write_atomically(path, text)
    output.echo(f"Wrote {shown}.")


def _read(path: Path, *, missing_ok: bool = False) -> Progress:
    data = b"" if missing_ok and not path.exists() else read_file(path)
    # An editor may have changed the encoding. A file that a crash tore is read as it is.
    with suppress(ContentError):
        data = decode(data).encode()
    progress = Progress(path, lambda error: None, data)
    if progress.passed_over and progress.is_empty and not missing_ok:
        raise ContentError("This is no record. A student writes one with progress --export NAME.")
    if progress.passed_over:
        output.note(f"{path}: lines that could not be read: {progress.passed_over}.")
    return progress


def _class_records(files: Sequence[Path]) -> list[_Record]:
    """Read every file that can be read, so that one bad file does not hold up the class."""
    stems, records = Counter(path.stem for path in files), []
    for path in files:
        try:
            records.append(_record(path.stem if stems[path.stem] == 1 else str(path), _read(path)))
        except ContentError as error:
            output.error(HackenbushError("{path}: {cause}", path=path, cause=error))
        except FileError as error:
            output.error(error)
    return records


def _record(name: str, progress: Progress) -> _Record:
    games = sum(progress.games.values(), Counter[bool]())
    return _Record(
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
        lessons={key: "hinted" if hinted else "done" for key, hinted in progress.lessons.items()},
    )


def _added_lessons(records: Sequence[_Record]) -> list[str]:
    ids = {lesson for record in records for lesson in record.lessons}
    return sorted(lesson for lesson in ids if lesson.startswith(FILE_PREFIX))


def _csv_rows(records: Sequence[_Record]) -> Sequence[Sequence[object]]:
    lessons = [*COURSE, *_added_lessons(records)]
    rows = [[*record[:-1], *map(record.lessons.get, lessons)] for record in records]
    return [[*_Record._fields[:-1], *lessons], *rows]


def _mark(record: _Record, lesson_id: str) -> str:
    return {"done": "✓", "hinted": "h", None: "·"}[record.lessons.get(lesson_id)]


def _figures(record: _Record) -> dict[str, str]:
    return {
        "Stages": f"{record.stages}/{len(STAGES)}",
        "Stars": str(record.stars),
        "Rating": str(record.rating or "-"),
        "Puzzles": f"{record.puzzles_solved}/{record.puzzles_tried}",
        "Games": f"{record.wins}-{record.losses}",
    }


def _own_lines(record: _Record) -> list[str]:
    figures = _figures(record) | {
        "Practice": f"{record.practice_solved}/{record.practice_tried}",
        "Best streak": str(record.best_streak),
    }
    titles = {name: f"{n}. {bundled_lesson(name).title['en']}" for n, name in enumerate(COURSE, 1)}
    titles |= {name: excerpt(name.removeprefix(FILE_PREFIX)) for name in _added_lessons([record])}
    lessons = [f"{_mark(record, name)} {title}" for name, title in titles.items()]
    return [*_aligned(list(figures.items())), "", *lessons, "", _LEGEND]


def _class_table(records: Sequence[_Record]) -> list[str]:
    added = _added_lessons(records)
    names = [excerpt(lesson.removeprefix(FILE_PREFIX)) for lesson in added]
    rows = [["Name", *_figures(records[0]), f"Lessons 1-{len(COURSE)}", *names]]
    for record in records:
        course = "".join(
            " " * (index % 5 == 0) + _mark(record, name) for index, name in enumerate(COURSE)
        )
        marks = [_mark(record, lesson) for lesson in added]
        rows.append([sanitize(record.name), *_figures(record).values(), course.strip(), *marks])
    return [*_aligned(rows), "", _LEGEND]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(cell_len, column)) + 2 for column in zip(*rows, strict=True)]
    return [
        "".join(
            cell + " " * (w - cell_len(cell)) for cell, w in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
