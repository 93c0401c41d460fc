"""`progress`: print or export the player's record, or tabulate those of a class."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click
from rich.console import Console
from rich.table import Table
from rich.text import Text

from hackenbush.cli import output
from hackenbush.cli.options import json_option
from hackenbush.cli.output_file import explain_write_error
from hackenbush.config import paths
from hackenbush.course import gradebook
from hackenbush.course.campaign import STAGES
from hackenbush.course.gradebook import Summary
from hackenbush.course.lessons import COURSE, FILE_PREFIX, bundled_lesson
from hackenbush.course.weakness import LESSONS
from hackenbush.files import FileError
from hackenbush.messages import excerpt, sanitize
from hackenbush.quoting import csv_text

_MARKS = {"done": "✓", "hinted": "h", None: "·"}
_LEGEND = "✓ done   h done with hints   · not done"
_MARKS_IN_A_GROUP = 5


@click.command("progress")
@click.argument("files", nargs=-1, type=click.Path(path_type=Path), metavar="[FILE]...")
@click.option("--export", metavar="NAME", help="Write your record as NAME.jsonl, to hand in.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet.")
@json_option
def command(files: tuple[Path, ...], export: str | None, as_csv: bool, as_json: bool) -> None:
    """Print your record, or a table with a row for each FILE that a student has exported."""
    if (export is not None) + as_csv + as_json > 1 or (export is not None and files):
        raise click.UsageError("Give only one of --json, --csv and --export, which takes no FILE.")
    if export is not None:
        _export(export)
        return
    summaries = _read_class(files) if files else [_read("you", paths.progress_file(), is_own=True)]
    if as_json:
        output.echo_json([summary._asdict() for summary in summaries])
    elif as_csv:
        output.echo_csv(csv_text(gradebook.spreadsheet(summaries)))
    elif not files:
        _print_own(summaries[0])
    elif summaries:
        _print_class(summaries)
    if len(summaries) < len(files):
        sys.exit(2)


def _export(name: str) -> None:
    if not name.strip():
        raise click.UsageError("--export needs a name, such as your own.")
    path = Path(name.removesuffix(".jsonl") + ".jsonl")
    with explain_write_error(path):
        gradebook.export_record(paths.progress_file(), path)
    output.echo(f"Wrote {sanitize(str(path))}.")


def _read(name: str, path: Path, *, is_own: bool = False) -> Summary:
    progress = gradebook.read_record(path, is_own=is_own)
    if progress.passed_over:
        output.note(f"{path}: lines that could not be read: {progress.passed_over}.")
    return gradebook.summarize(name, progress)


def _read_class(files: Sequence[Path]) -> list[Summary]:
    """Read every file that can be read, so that one bad file does not hold up the class."""
    summaries = []
    for name, path in zip(gradebook.student_names(files), files, strict=True):
        try:
            summaries.append(_read(name, path))
        except FileError as error:
            output.error(error)
    return summaries


def _print_own(summary: Summary) -> None:
    figures = _figures(summary)
    figures["Practice"] = f"{summary.practice_solved}/{summary.practice_tried}"
    figures["Best streak"] = str(summary.best_streak)
    if summary.weakest_kind:
        number = COURSE.index(LESSONS[summary.weakest_kind]) + 1
        figures["Weakest"] += f" (see lesson {number})"
    _print_table(list(figures.items()))
    output.echo()
    for number, lesson in enumerate(COURSE, 1):
        output.echo(f"{_mark(summary, lesson)} {number}. {bundled_lesson(lesson).title['en']}")
    for lesson in gradebook.added_lessons([summary]):
        output.echo(f"{_mark(summary, lesson)} {_file_name(lesson)}")
    output.echo(f"\n{_LEGEND}")


def _print_class(summaries: Sequence[Summary]) -> None:
    added = gradebook.added_lessons(summaries)
    rows = [["Name", *_figures(summaries[0]), f"Lessons 1-{len(COURSE)}", *map(_file_name, added)]]
    for summary in summaries:
        figures = _figures(summary).values()
        marks = [_mark(summary, lesson) for lesson in added]
        rows.append([sanitize(summary.name), *figures, _course_marks(summary), *marks])
    _print_table(rows)
    output.echo(f"\n{_LEGEND}")


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    table = Table.grid(padding=(0, 2))
    for row in rows:
        table.add_row(*map(Text, row))
    # However narrow the terminal, no name or figure may be cut short.
    for line in Console(width=sys.maxsize).render_lines(table, pad=False):
        output.echo("".join(segment.text for segment in line).rstrip())


def _figures(summary: Summary) -> dict[str, str]:
    return {
        "Stages": f"{summary.stages}/{len(STAGES)}",
        "Stars": str(summary.stars),
        "Rating": str(summary.rating or "-"),
        "Puzzles": f"{summary.puzzles_solved}/{summary.puzzles_tried}",
        "Games": f"{summary.wins}-{summary.losses}",
        "Game rating": str(summary.game_rating or "-"),
        "Weakest": summary.weakest_kind or "-",
    }


def _course_marks(summary: Summary) -> str:
    marks = "".join(_mark(summary, lesson) for lesson in COURSE)
    starts = range(0, len(marks), _MARKS_IN_A_GROUP)
    return " ".join(marks[start : start + _MARKS_IN_A_GROUP] for start in starts)


def _mark(summary: Summary, lesson_id: str) -> str:
    return _MARKS[summary.lessons.get(lesson_id)]


def _file_name(lesson_id: str) -> str:
    return excerpt(lesson_id.removeprefix(FILE_PREFIX))
