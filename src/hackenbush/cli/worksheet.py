"""`worksheet`: exercises and their worked key, as HTML or LaTeX."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from os.path import realpath
from pathlib import Path
from random import randrange

import click

from hackenbush import i18n
from hackenbush.cli import output
from hackenbush.cli.options import config_option, current_settings, seconds_option, shared_flag
from hackenbush.cli.output_file import is_source, is_tex, output_path, write_output
from hackenbush.cli.position_args import PositionArgs, ground_option
from hackenbush.cli.progress_bar import progress_bar
from hackenbush.course.worksheet.exercises import (
    MAX_EXERCISES,
    Exercise,
    near_rating,
    of_level,
    of_lines,
)
from hackenbush.course.worksheet.pages import (
    Worksheet,
    check_sizes,
    make_worksheet,
    needs_unicode_engine,
)
from hackenbush.files import FileError
from hackenbush.messages import excerpt
from hackenbush.solver import OutOfTimeError

_DEFAULT_COUNT = 10
_DEFAULT_SECONDS = 30
_SUFFIXES = ".html", ".tex"


@click.command("worksheet")
@click.option(
    "--output",
    "-o",
    "target",
    required=True,
    metavar="FILE.html|FILE.tex",
    help="The worksheet; - is HTML on standard output.",
)
@click.option("--key", metavar="FILE.html|FILE.tex", help="Write the key to a file of its own.")
@click.option("--no-key", is_flag=True, help="Write no key.")
@click.option("--level", type=click.IntRange(1, 5), help="Practice puzzles.  [default: 1]")
@click.option("--rating", type=click.IntRange(0, 4000), metavar="N", help="Rated puzzles near N.")
@click.option("--file", metavar="PATH", help="Your positions, one a line; - is standard input.")
@ground_option
@click.option(
    "--count",
    type=click.IntRange(1, MAX_EXERCISES),
    metavar="N",
    help=f"How many exercises.  [default: {_DEFAULT_COUNT}, or all of a file]",
)
@click.option("--seed", type=int, help="Which puzzles. It shuffles a file's positions.")
@click.option("--title", metavar="TEXT", help="The heading.  [default: a file's title line]")
@click.option(
    "--colors",
    type=click.Choice(["stones", "textbook"], case_sensitive=False),
    help="White and Black in black ink, or Blue and Red in colour.",
)
@click.option(
    "--lang", type=click.Choice(i18n.LANGUAGES, case_sensitive=False), help="The sheet's language."
)
@seconds_option(f"The time allowed for each exercise.  [default: {_DEFAULT_SECONDS}]")
@config_option
def command(
    target: str,
    key: str | None,
    no_key: bool,
    level: int | None,
    rating: int | None,
    file: str | None,
    ground: tuple[str, ...],
    count: int | None,
    seed: int | None,
    title: str | None,
    colors: str | None,
    lang: str | None,
) -> None:
    """Write exercises, and then their worked key on a page of its own.

    For a file that you can hand out, add --key FILE or --no-key.

    \b
      hackenbush-tui worksheet --level 2 --count 6 --seed 7 -o week1.html
      hackenbush-tui worksheet --file week2.txt -o week2.tex --key key2.tex
    """
    if sum(source is not None for source in (level, rating, file)) > 1:
        raise click.UsageError("Give only one of --level, --rating and --file.")
    if ground and file is None:
        raise click.UsageError("--ground is for the edge lists in a --file.")
    if key is not None and no_key:
        raise click.UsageError("Give only one of --key and --no-key.")
    path = output_path(target, _SUFFIXES, file)
    key_path = None if key is None else _key_path(key, target, file)
    seconds = shared_flag("--seconds") or _DEFAULT_SECONDS
    ui = current_settings(for_app=True).ui

    titles: list[str] = []
    exercises: Iterable[Exercise]
    if file is not None:
        titles, exercises = _read_file(PositionArgs(None, file, list(ground) or None), count, seed)
        total = len(exercises)
    else:
        if seed is None:
            seed = randrange(1, 10**6)
            output.note(f"to get these exercises again, add --seed {seed}")
        if rating is None:
            level = level or 1
        total = count or _DEFAULT_COUNT
        puzzles = of_level(level, seed) if level else near_rating(rating or 0, seed)
        exercises = islice(puzzles, total)
    if title is not None:
        titles[:1] = [title]
    choices = {"level": level, "rating": rating, "count": count, "seed": seed}
    flags = " ".join(f"--{name} {value}" for name, value in choices.items() if value is not None)

    with progress_bar("Exercises", total) as advance:
        sheet = make_worksheet(
            exercises,
            titles,
            flags,
            language=lang or ui.language,
            colors=colors or ui.colors,
            with_key=not no_key,
            seconds=seconds,
            advance=advance,
        )
    if key is None:
        _write([(path, sheet)])
    else:
        # The key goes last, so that a sheet which cannot be written keeps its old key.
        _write([(path, replace(sheet, key=None)), (key_path, replace(sheet, exercises=None))])
    if sheet.unfinished:
        raise OutOfTimeError(
            "The worksheet is written and its answers are proved, but {seconds:g} s were too few "
            "for the working of {names}. The key says so. Allow more with --seconds.",
            seconds=seconds,
            names=", ".join(sheet.unfinished),
        )


def _key_path(key: str, target: str, source: str | None) -> Path | None:
    path = output_path(key, _SUFFIXES, source, "--key")
    # Windows and macOS ignore a name's case.
    same_name = realpath(key).casefold() == realpath(target).casefold()
    if same_name or (path and is_source(path, target)):
        raise click.UsageError("--key and --output need different files.")
    return path


def _read_file(
    file: PositionArgs, count: int | None, seed: int | None
) -> tuple[list[str], list[Exercise]]:
    """Return the file's titles, and its first `count` positions, which a seed shuffles first."""
    titles, positions = file.read_sheet(with_titles=True)
    for title in titles:  # It may be a mistyped position.
        output.note(f"read as words, and not as a position: {excerpt(title)}")
    if count and count > len(positions):
        raise click.UsageError(f"--count is {count}, but the file has only {len(positions)}.")
    exercises = of_lines(positions, seed)[:count]
    with progress_bar("Measuring"):
        check_sizes(exercises)
    return titles, exercises


def _write(files: list[tuple[Path | None, Worksheet]]) -> None:
    needs_xelatex = False
    for path, sheet in files:
        document = sheet.document(latex=is_tex(path))
        try:
            write_output(path, document)
        except FileError:
            if not sheet.exercises:
                output.note(
                    "the new worksheet is written without its key. An old key does not fit it."
                )
            raise
        if is_tex(path) and needs_unicode_engine(document):
            needs_xelatex = True
    if needs_xelatex:
        output.note(
            "some characters are not Latin, and pdflatex prints a box for each. Use xelatex, and "
            "check that its fonts have them."
        )
