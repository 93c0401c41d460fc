"""`lesson`: open a lesson file, or prove it."""

import sys
from collections import Counter
from pathlib import Path

import click

from hackenbush.cli import output
from hackenbush.cli.options import app_options, config_option, seconds_option, shared_flag
from hackenbush.cli.play import open_app
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.course.lessons import read_lesson
from hackenbush.course.lessons.answers import SECONDS
from hackenbush.course.lessons.check import MISTAKES, Result, check_lesson
from hackenbush.course.lessons.lesson import Lesson
from hackenbush.messages import sanitize


@click.command("lesson", short_help="Open a lesson file, or prove it.")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Prove its claims and tasks, and open nothing.")
@app_options
@config_option
@seconds_option(f"How long each proof may take.  [default: {SECONDS:g}]")
def command(file: Path, check: bool) -> None:
    """Open the lesson in FILE. With --check, prove it, and exit with 1 if something is false."""
    lesson = read_lesson(file)
    if check:
        sys.exit(_check(lesson, sanitize(str(file)), shared_flag("--seconds") or SECONDS))
    open_app("lesson", lesson)


def _check(lesson: Lesson, name: str, seconds: float) -> int:
    """Print all that was not proved and then the totals, and return the exit status."""
    counts: Counter[Result] = Counter()
    with progress_bar("Proving", None, prints_results=True) as advance:
        for result, line, remark in check_lesson(lesson, seconds):
            counts[result] += 1
            if result is not Result.PROVED:
                why = remark or f"the solver needs over {seconds:g} s. Try --seconds."
                output.echo(f"{name}:{line}: {result.value}: {why}")
            advance()
    shown = [result for result in Result if counts[result] or result is Result.PROVED]
    totals = ", ".join(f"{counts[result]} {result.value}" for result in shown)
    output.echo(f"Steps: {len(lesson.steps)}. Claims and tasks: {totals}.")
    if any(counts[result] for result in MISTAKES):
        return output.FAILED
    return output.OUT_OF_TIME if counts[Result.OUT_OF_TIME] else 0
