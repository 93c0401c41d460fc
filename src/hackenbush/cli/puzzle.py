"""`puzzle`: find the one winning move."""

from datetime import date
from random import randrange

import click

from hackenbush.cli import output
from hackenbush.cli.options import app_options, json_option, settings_options
from hackenbush.cli.play import open_app
from hackenbush.course.puzzles import MAX_RATING, daily_puzzle, make_puzzle, puzzle_near
from hackenbush.messages import excerpt
from hackenbush.positions.notation import to_text


def _day(text: str) -> date:
    try:
        return date.today() if text == "today" else date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{excerpt(text)} is no date. Write it like {date.today()}.") from None


@click.command("puzzle", short_help="Open a puzzle, or print one.")
@click.option(
    "--level", type=click.IntRange(1, 5), help="Practice, from 1 to 5.  [default: your last]"
)
@click.option(
    "--rating", type=click.IntRange(0, MAX_RATING), metavar="N", help="A rated puzzle near N."
)
@click.option(
    "--daily",
    type=_day,
    is_flag=False,
    flag_value="today",
    metavar="[YYYY-MM-DD]",
    help="The puzzle of today, or of that date.",
)
@click.option("--seed", type=int, help="Which puzzle.  [default: the next that you have not tried]")
@json_option
@app_options
@settings_options
def command(
    level: int | None, rating: int | None, daily: date | None, seed: int | None, as_json: bool
) -> None:
    """Open a position with exactly one winning move. With --json, print it and its solution."""
    if sum(choice is not None for choice in (level, rating, daily)) > 1:
        raise click.UsageError("Give only one of --level, --rating and --daily.")
    if daily and seed is not None:
        raise click.UsageError("The date alone chooses the daily puzzle, so leave --seed out.")
    if as_json:
        _print_puzzle(level, rating, daily, randrange(1, 10**6) if seed is None else seed)
    elif daily:
        open_app(f"daily('{daily}')")
    elif rating is not None:
        open_app(f"puzzles({rating}, {seed})")
    else:
        open_app(f"practice({level}, {seed})")


def _print_puzzle(level: int | None, rating: int | None, day: date | None, seed: int) -> None:
    if day:
        puzzle = daily_puzzle(day)
    elif rating is not None:
        puzzle = puzzle_near(rating, seed)
    else:
        level = level or 1
        puzzle = make_puzzle(level, seed)
    facts = {
        "position": to_text(puzzle.position),
        "player": puzzle.player.value,
        "solution": puzzle.solution.name,
        "level": level,
        "seed": None if day else seed,
    }
    if puzzle.id:
        facts |= {"id": puzzle.id, "rating": puzzle.rating}
    output.echo_json(facts)
