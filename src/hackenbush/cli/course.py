"""`campaign`, `puzzle` and `lesson`: open a part of the course, or print it.

Each imports what it alone needs when it runs, so that it does not slow the others' start.
"""

import sys
from collections import Counter
from datetime import date
from pathlib import Path
from random import randrange

import click

from hackenbush.cli import output
from hackenbush.cli.options import (
    app_options,
    config_option,
    json_option,
    seconds_option,
    settings_options,
    shared_flag,
)
from hackenbush.cli.play import open_app
from hackenbush.config import paths
from hackenbush.course.lessons import SECONDS, read_lesson
from hackenbush.course.puzzles import MAX_RATING, Puzzle, daily_puzzle, make_puzzle, puzzle_near
from hackenbush.messages import excerpt, sanitize
from hackenbush.positions.notation import to_text


@click.command
@json_option
@app_options
@settings_options
def campaign(as_json: bool) -> None:
    """Play the campaign, from three stones to pictures. With --json, list its stages."""
    if not as_json:
        open_app("campaign")
        return
    from hackenbush.course.campaign import STAGES

    output.echo_json(
        [
            {
                "id": stage.id,
                "position": to_text(stage.position),
                "player": stage.player.value,
                "first": stage.first.value,
                "opponent": stage.opponent,
            }
            for stage in STAGES
        ]
    )


def _day(text: str) -> date:
    try:
        return date.today() if text == "today" else date.fromisoformat(text)
    except ValueError:
        raise ValueError(f"{excerpt(text)} is no date. Write it like {date.today()}.") from None


@click.command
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
@click.option("--missed", is_flag=True, help="The puzzles that you missed. --json lists them.")
@click.option("--seed", type=int, help="Which puzzle.  [default: the next that you have not tried]")
@json_option
@app_options
@settings_options
def puzzle(
    level: int | None,
    rating: int | None,
    daily: date | None,
    missed: bool,
    seed: int | None,
    as_json: bool,
) -> None:
    """Open a position with exactly one winning move. With --json, print it and its solution."""
    if sum(choice is not None for choice in (level, rating, daily)) + missed > 1:
        raise click.UsageError("Give only one of --level, --rating, --daily and --missed.")
    if missed and seed is not None:
        raise click.UsageError("Your record chooses the missed puzzles, so leave --seed out.")
    if daily and seed is not None:
        raise click.UsageError("The date alone chooses the daily puzzle, so leave --seed out.")
    if as_json and missed:
        _print_misses()
    elif as_json:
        _print_puzzle(level, rating, daily, randrange(1, 10**6) if seed is None else seed)
    elif missed:
        open_app("missed")
    elif daily:
        open_app("daily", str(daily))
    elif rating is not None:
        open_app("puzzles", rating, seed)
    else:
        open_app("practice", level, seed)


def _print_puzzle(level: int | None, rating: int | None, day: date | None, seed: int) -> None:
    if day:
        chosen = daily_puzzle(day)
    elif rating is not None:
        chosen = puzzle_near(rating, seed)
    else:
        level = level or 1
        chosen = make_puzzle(level, seed)
    output.echo_json(_puzzle_facts(chosen, level, None if day else seed))


def _print_misses() -> None:
    from hackenbush.course.gradebook import read_record
    from hackenbush.course.misses import PracticePuzzle

    today = date.today()
    listed = []
    for miss in read_record(paths.progress_file(), is_own=True).misses.by_date(today):
        missed = miss.source.puzzle()
        level, seed = miss.source if isinstance(miss.source, PracticePuzzle) else (None, None)
        facts = _puzzle_facts(missed, level, seed)
        facts["solutions"] = [stone.name for stone in missed.solutions]
        facts["from_game"] = missed.is_from_game
        facts["due"] = miss.due(today).isoformat()
        listed.append(facts)
    output.echo_json(listed)


def _puzzle_facts(chosen: Puzzle, level: int | None, seed: int | None) -> dict[str, object]:
    facts: dict[str, object] = {
        "position": to_text(chosen.position),
        "player": chosen.player.value,
        "solution": chosen.solution.name,
        "level": level,
        "seed": seed,
    }
    if chosen.id:
        facts |= {"id": chosen.id, "rating": chosen.rating}
    return facts


@click.command
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--check", is_flag=True, help="Prove its claims and tasks, and open nothing.")
@app_options
@config_option
@seconds_option(f"How long each proof may take.  [default: {SECONDS:g}]")
def lesson(file: Path, check: bool) -> None:
    """Open the lesson in FILE. With --check, prove it, and exit with 1 if something is false."""
    if check:
        sys.exit(_check(file, shared_flag("--seconds") or SECONDS))
    open_app("lesson", read_lesson(file))


def _check(file: Path, seconds: float) -> int:
    """Print all that was not proved and then the totals, and return the exit status."""
    from hackenbush.cli.progress_bar import progress_bar
    from hackenbush.course.lessons.check import MISTAKES, Result, check_lesson

    checked = read_lesson(file)
    name = sanitize(str(file))
    counts: Counter[Result] = Counter()
    with progress_bar("Proving", prints_results=True):
        for result, line, remark in check_lesson(checked, seconds):
            counts[result] += 1
            if result is not Result.PROVED:
                why = remark or f"the solver needs over {seconds:g} s. Try --seconds."
                output.echo(f"{name}:{line}: {result.value}: {why}")
    shown = [result for result in Result if counts[result] or result is Result.PROVED]
    totals = ", ".join(f"{counts[result]} {result.value}" for result in shown)
    output.echo(f"Steps: {len(checked.steps)}. Claims and tasks: {totals}.")
    if any(counts[result] for result in MISTAKES):
        return output.FAILED
    return output.OUT_OF_TIME if counts[Result.OUT_OF_TIME] else 0
