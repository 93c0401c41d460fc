"""`puzzle`: find the one winning move."""

from datetime import date
from random import randrange

import click

from hackenbush.cli import output
from hackenbush.cli.options import app_options, json_option, settings_options
from hackenbush.cli.play import open_app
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
@click.option("--rating", type=click.IntRange(0, 4000), metavar="N", help="A rated puzzle near N.")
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
        seed = randrange(1, 10**6) if seed is None and not daily else seed
        output.echo_json(_describe(level, rating, daily, seed))
    elif daily:
        open_app(f"daily('{daily}')")
    else:
        open_app(f"practice({level}, {seed})" if rating is None else f"puzzles({rating}, {seed})")


def _describe(level: int | None, rating: int | None, day: date | None, seed: int | None) -> object:
    from hackenbush.course.puzzles import make_puzzle
    from hackenbush.course.rated import daily_puzzle, puzzle_near

    if day or rating is not None:
        rated = daily_puzzle(day) if day else puzzle_near(rating or 0, seed or 0)
        position, player, solution = rated.position, rated.player, rated.line[0]
        more = {"level": None, "seed": seed, "id": rated.id, "rating": rated.rating}
    else:
        puzzle = make_puzzle(level or 1, seed or 0)
        position, player, solution = puzzle.position, puzzle.player, puzzle.solution
        more = {"level": puzzle.level, "seed": seed}
    return {"position": to_text(position), "player": player.value, "solution": solution.name} | more
