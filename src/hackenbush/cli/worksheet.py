"""`worksheet`: exercises and their worked key, as HTML or LaTeX."""

from itertools import islice
from random import randrange

import click

from hackenbush import i18n
from hackenbush.cli import output
from hackenbush.cli.options import config_option, current_settings, seconds_option, shared_flag
from hackenbush.cli.output_file import is_tex, output_path, write_output
from hackenbush.cli.position_args import PositionArgs, ground_option
from hackenbush.course.worksheet.exercises import (
    MAX_EXERCISES,
    Exercise,
    WorkedAnswer,
    answer,
    near_rating,
    of_level,
    random_for,
)
from hackenbush.course.worksheet.html import to_html
from hackenbush.course.worksheet.latex import needs_unicode_engine, to_latex
from hackenbush.course.worksheet.pages import fits_a_page, make_worksheet
from hackenbush.messages import HackenbushError, excerpt
from hackenbush.solver import OutOfTimeError

_DEFAULT_COUNT = 10
_DEFAULT_SECONDS = 30

_Exercises = dict[str, Exercise]  # Each under the words by which an error names it.


@click.command("worksheet", short_help="Write exercises and their key, as HTML or LaTeX.")
@click.option(
    "--output",
    "-o",
    "target",
    required=True,
    metavar="FILE.html|FILE.tex",
    help="The worksheet; - is HTML on standard output.",
)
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

    \b
      hackenbush-tui worksheet --level 2 --count 6 --seed 7 -o week1.html
      hackenbush-tui worksheet --file week2.txt -o week2.tex
    """
    if sum(source is not None for source in (level, rating, file)) > 1:
        raise click.UsageError("Give only one of --level, --rating and --file.")
    if ground and file is None:
        raise click.UsageError("--ground is for the edge lists in a --file.")
    ui = current_settings(for_app=True).ui
    path = output_path(target, (".html", ".tex"), file)
    seconds = shared_flag("--seconds") or _DEFAULT_SECONDS

    titles: list[str] = []
    if file is None:
        if seed is None:
            seed = randrange(1, 10**6)
            output.note(f"to get these exercises again, add --seed {seed}")
        level = (level or 1) if rating is None else None
        puzzles = of_level(level, seed) if level else near_rating(rating or 0, seed)
        chosen = islice(puzzles, count or _DEFAULT_COUNT)
        exercises = {f"exercise {number}": one for number, one in enumerate(chosen, 1)}
    else:
        titles, exercises = _from_file(PositionArgs(None, file, list(ground) or None), count, seed)
    if title is not None:
        titles[:1] = [title]
    answers = {name: _answer(name, exercise, seconds) for name, exercise in exercises.items()}

    language, colors = lang or ui.language, colors or ui.colors
    language = i18n.locale_language() if language == "auto" else language
    i18n.set_language(language)
    i18n.set_colors(colors)
    solved = list(zip(exercises.values(), answers.values(), strict=True))
    choices = {"level": level, "rating": rating, "count": count, "seed": seed}
    flags = " ".join(f"--{name} {value}" for name, value in choices.items() if value is not None)
    sheet = make_worksheet(solved, titles, flags, language=language, colored=colors == "textbook")
    document = to_latex(sheet) if is_tex(path) else to_html(sheet)
    write_output(path, document)

    if is_tex(path) and needs_unicode_engine(document):
        output.note(
            "some characters are not Latin, and pdflatex prints a box for each. Use xelatex, and "
            "check that its fonts have them."
        )
    if unfinished := [name for name, found in answers.items() if not found.is_complete]:
        raise OutOfTimeError(
            "The worksheet is written and its answers are proved, but {seconds:g} s were too few "
            "for the working of {names}. The key says so. Allow more with --seconds.",
            seconds=seconds,
            names=", ".join(unfinished),
        )


def _from_file(
    file: PositionArgs, count: int | None, seed: int | None
) -> tuple[list[str], _Exercises]:
    """The file's titles, and its first `count` positions, which a seed shuffles beforehand."""
    titles, positions = file.read_sheet(with_titles=True)
    for title in titles:  # It may be a mistyped position.
        output.note(f"read as words, and not as a position: {excerpt(title)}")
    lines = list(positions)
    if count and count > len(lines):
        raise click.UsageError(f"--count is {count}, but the file has only {len(lines)}.")
    if seed is not None:
        lines = random_for(seed).shuffled(lines)
    for line in lines[:count]:
        if not fits_a_page(positions[line]):
            raise HackenbushError(
                "The position in line {line} is too large for a page: its stones' names could not "
                "be read.",
                line=line,
            )
    return titles, {f"line {line}": Exercise(positions[line]) for line in lines[:count]}


def _answer(name: str, exercise: Exercise, seconds: float) -> WorkedAnswer:
    try:
        return answer(exercise, seconds)
    except OutOfTimeError:
        raise OutOfTimeError(
            "Nothing was written, since {name} could not be solved in {seconds:g} s. "
            "Leave it out, or allow more with --seconds.",
            name=name,
            seconds=seconds,
        ) from None
